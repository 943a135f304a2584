// Makes random programs that always end, out of the shapes that the passes look for.
module generator

use selfhost.ir.builder.Builder;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.AliasClass;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Passing;
use selfhost.ir.signature.Signature;
use selfhost.ir.variables.Variable;
use selfhost.source.span.NOWHERE;

const NUMBERS: [20]Int = [
  0, 0, 1, 1, 2, 3, 4, 7, 8, 10, 16, 31, 32, 63, 255, -1, 1000003, 0xffffffff, 0x7fffffffffffffff,
  0x8000000000000000,
];
const OPERATORS: [17]Binary = [
  Binary.Add, Binary.Add, Binary.Add, Binary.Subtract, Binary.Subtract, Binary.Multiply, Binary.And,
  Binary.And, Binary.Or, Binary.Xor, Binary.ShiftLeft, Binary.ShiftRightSigned,
  Binary.ShiftRightUnsigned, Binary.DivideSigned, Binary.DivideUnsigned, Binary.RemainderSigned,
  Binary.RemainderUnsigned,
];
const CONDITIONS: [10]Condition = [
  Condition.Equal, Condition.NotEqual, Condition.Less, Condition.LessEqual, Condition.Greater,
  Condition.GreaterEqual, Condition.Below, Condition.BelowEqual, Condition.Above,
  Condition.AboveEqual,
];
const FORMATS: [8]Format = [
  Format.I8, Format.U8, Format.I16, Format.U16, Format.I32, Format.I32, Format.I64, Format.I64,
];
const SLOT_SIZE: Int = 24;

/// Every function takes an array with its length before it, a record of `SLOT_SIZE` bytes, and two numbers.
pub type Generator = {
  program: Program;
  functions: Vec[Function];
  builder: Builder;
  state: UInt;
  report: SymbolId;
  variables: Vec[Variable];
  counters: Vec[Variable];
  records: Vec[Value];
  exits: Vec[BlockId];
}

pub fn generate(seed: Int) -> Generator {
  var generator: Generator;
  generator.builder = Builder.new();
  generator.state = seed as UInt;
  generator.report = generator.program.declare("report", Definition.ImportedFunction);
  for _ in 0..3 { generator.add_function(); }
  generator.program.export(generator.functions[2].symbol);
  generator
}

fn Generator.below(&mut self, limit: Int) -> Int {
  self.state = self.state * 6364136223846793005 + 1442695040888963407;
  (self.state >> 33) as Int % limit
}

fn Generator.add_function(&mut self) {
  var signature = Signature.new(Convention.Xiom);
  for _ in 0..4 { signature.parameters.push(Parameter.plain(Format.I64)); }
  if self.below(2) == 0 { signature.parameters[0].passing = Passing.Exclusive(128); }
  if self.below(2) == 0 { signature.parameters[1].passing = Passing.Exclusive(SLOT_SIZE as Int32); }
  signature.results.push(Format.I64);
  let symbol = self.program.declare("f" + self.functions.len().to_str(), Definition.Function);
  self.builder.begin(symbol, signature, NOWHERE);
  self.variables.clear();
  for index in 0..4 {
    self.variables.push(self.builder.variable(Type.I64));
    let start = if index < 2 { self.builder.parameter(2 + index) } else { self.constant(Type.I64) };
    self.builder.set(self.variables[index], start);
  }
  self.records = [self.builder.parameter(1)];
  for _ in 0..2 {
    let slot = self.builder.slot(SLOT_SIZE, 8);
    self.builder.zero(slot, SLOT_SIZE);
    self.records.push(slot);
  }
  self.statements(self.below(4));
  self.builder.return_with([self.expression(Type.I64, 3)]);
  self.builder.finish();
  self.functions.push(self.builder.function.clone());
}

fn Generator.constant(&mut self, ty: Type) -> Value {
  let bits = NUMBERS[self.below(NUMBERS.len())];
  self.builder.constant(ty, bits)
}

fn Generator.convert(&mut self, value: Value, ty: Type) -> Value {
  if self.builder.type_of(value) == ty { return value; }
  let widening = if self.below(2) == 0 { Unary.SignExtend } else { Unary.ZeroExtend };
  self.builder.unary(if ty == Type.I32 { Unary.Truncate } else { widening }, ty, value)
}

fn Generator.variable(&mut self) -> Value {
  let index = self.below(self.variables.len() + 2 * self.counters.len());
  let count = self.variables.len();
  self.builder.get(if index < count {
    self.variables[index]
  } else {
    self.counters[(index - count) / 2]
  })
}

fn Generator.any_type(&mut self) -> Type { if self.below(4) == 0 { Type.I32 } else { Type.I64 } }

fn Generator.expression(&mut self, ty: Type, depth: Int) -> Value {
  let value = match self.below(if depth > 0 { 12 } else { 4 }) {
    0 => self.constant(ty),
    1 | 2 => self.variable(),
    3 => {
      let (base, access) = self.field();
      self.builder.load(base, access)
    }
    4 => {
      let (base, access) = self.element();
      self.builder.load(base, access)
    }
    5 => self.condition(depth - 1),
    _ => self.arithmetic(self.any_type(), depth),
  };
  self.convert(value, ty)
}

fn Generator.arithmetic(&mut self, ty: Type, depth: Int) -> Value {
  let operator = OPERATORS[self.below(OPERATORS.len())];
  let left = self.expression(ty, depth - 1);
  var right = if self.below(2) == 0 { self.constant(ty) } else { self.expression(ty, depth - 1) };
  if operator.is_division() {
    let width = 1 + self.below(ty.bits() - 2);
    right = self.builder.constant(ty, 1 + (self.state >> 1) as Int % (1 << width));
  }
  self.builder.binary(operator, left, right)
}

fn Generator.condition(&mut self, depth: Int) -> Value {
  let ty = self.any_type();
  let condition = CONDITIONS[self.below(CONDITIONS.len())];
  if self.below(10) == 0 {
    let operator = if self.below(2) == 0 {
      Binary.RemainderSigned
    } else {
      Binary.RemainderUnsigned
    };
    let dividend = self.expression(ty, depth);
    let remainder = self.builder.binary_constant(operator, dividend, 1 + self.below(12));
    return self.builder.compare(CONDITIONS[self.below(2)], remainder, self.builder.constant(ty, 0));
  }
  let left = self.expression(ty, depth);
  let right = self.expression(ty, 0);
  self.builder.compare(condition, left, right)
}

fn Generator.record(&mut self) -> Value {
  let index = self.below(self.records.len());
  self.records[index]
}

fn Generator.field(&mut self) -> (Value, Access) {
  let format = FORMATS[self.below(FORMATS.len())];
  let offset = self.below(SLOT_SIZE / format.size()) * format.size();
  (self.record(), Access.new(format, offset, AliasClass{ index: 2 }))
}

/// An element of the array, behind a bounds check.
fn Generator.element(&mut self) -> (Value, Access) {
  var index = self.variable();
  if self.counters.is_empty() || self.below(4) == 0 {
    index = self.builder.binary_constant(Binary.And, index, 7);
  } else {
    index = self.builder.get(self.counters[self.counters.len() - 1]);
  }
  if self.below(6) == 0 { index = self.builder.binary_constant(Binary.Multiply, index, 2); }
  if self.below(4) == 0 {
    let row = self.builder.binary_constant(Binary.And, self.builder.parameter(3), 3);
    index = self.builder.binary(Binary.Add, row, index);
  }
  index = self.builder.offset(index, self.below(3));
  let array = self.builder.parameter(0);
  let length = self.builder.load(array, Access.new(Format.I64, -8, AliasClass{ index: 3 }));
  let outside = self.builder.block();
  let inside = self.builder.block();
  self.builder.branch(self.builder.compare(Condition.AboveEqual, index, length), outside, inside);
  self.builder.enter(outside);
  self.builder.call(self.builder.symbol_address(self.report), [index], Slice[Type].empty());
  self.builder.unreachable();
  self.builder.enter(inside);
  let offset = self.builder.binary_constant(Binary.Multiply, index, 8);
  let class = if self.below(8) == 0 { ANY_CLASS } else { AliasClass{ index: 1 } };
  (self.builder.binary(Binary.Add, array, offset), Access.new(Format.I64, 0, class))
}

fn Generator.statements(&mut self, depth: Int) {
  for _ in 0..1 + self.below(3) { self.statement(depth); }
}

fn Generator.assign(&mut self, value: Value) {
  let index = self.below(self.variables.len());
  self.builder.set(self.variables[index], value);
}

fn Generator.statement(&mut self, depth: Int) {
  match self.below(if depth > 0 { 17 } else { 9 }) {
    0 | 1 => self.assign(self.expression(Type.I64, 2)),
    2 => self.assign(self.constant(Type.I64)),
    3 | 4 => {
      let (base, access) = if self.below(2) == 0 { self.field() } else { self.element() };
      let value = self.expression(access.format.ty(), 2);
      self.builder.store(base, access, value);
    }
    5 => {
      let start = self.below(3) * self.below(5);
      let size = SLOT_SIZE - start - self.below(2) * self.below(12);
      let to = self.record();
      let from = self.record();
      self.builder.copy(self.builder.offset(to, start), self.builder.offset(from, start), size);
    }
    6 => {
      if self.below(2) == 0 { self.builder.mark_cold(); }
      self.call();
    }
    7 => {
      let variable = self.variables[self.below(4)];
      let step = self.below(3) - 1;
      self.builder.set(variable, self.builder.offset(self.builder.get(variable), step));
    }
    8 => if self.exits.last() is Some(exit) { self.leave_if(self.condition(1), exit); },
    9 | 10 | 11 => self.choice(depth - 1),
    12 => self.switch(depth - 1),
    13 => self.scope(depth - 1),
    _ => self.counted_loop(depth - 1),
  }
}

fn Generator.scope(&mut self, depth: Int) {
  let slot = self.builder.slot(SLOT_SIZE, 8);
  self.builder.start_slot(slot);
  let source = self.record();
  self.builder.copy(slot, source, SLOT_SIZE);
  self.records.push(slot);
  self.statements(depth);
  self.records.pop();
  self.builder.end_slot(slot);
}

fn Generator.call(&mut self) {
  let number = self.expression(Type.I64, 1);
  let index = self.below(self.functions.len() + 1);
  if index == self.functions.len() {
    self.builder.call(self.builder.symbol_address(self.report), [number], Slice[Type].empty());
    return;
  }
  let arguments = [self.builder.parameter(0), self.record(), number, self.variable()];
  let callee = self.builder.symbol_address(self.functions[index].symbol);
  self.assign(self.builder.call(callee, &arguments, [Type.I64]).at(0));
}

fn Generator.leave_if(&mut self, condition: Value, exit: BlockId) {
  let next = self.builder.block();
  self.builder.branch(condition, exit, next);
  self.builder.enter(next);
}

fn Generator.arms(&mut self, blocks: Slice[BlockId], depth: Int) {
  let join = self.builder.block();
  for block in blocks {
    self.builder.enter(block);
    if self.below(4) > 0 { self.statements(depth); }
    self.builder.jump(join);
  }
  self.builder.enter(join);
}

fn Generator.choice(&mut self, depth: Int) {
  let blocks = [self.builder.block(), self.builder.block()];
  let condition = self.condition(self.below(2));
  self.builder.branch(condition, blocks[0], blocks[1]);
  self.arms(&blocks, depth);
}

/// A switch or a chain of tests, to arms that are shared, or that only pick a number.
fn Generator.switch(&mut self, depth: Int) {
  var arms = Vec[BlockId].new();
  for _ in 0..2 + self.below(3) { arms.push(self.builder.block()); }
  var cases = Vec[Int].new();
  var targets = Vec[BlockId].new();
  for case in -1..7 {
    if self.below(2) == 0 { continue; }
    cases.push(case);
    targets.push(arms[self.below(arms.len())]);
  }
  let value = self.small();
  if self.below(2) == 0 {
    self.builder.switch(value, &cases, &targets, arms[0]);
  } else {
    for index in 0..cases.len() {
      let case = self.builder.constant(Type.I64, cases[index]);
      self.leave_if(self.builder.compare(Condition.Equal, value, case), targets[index]);
    }
    self.builder.jump(arms[0]);
  }
  if self.below(2) == 0 { return self.arms(&arms, depth); }
  let join = self.builder.block();
  for arm in arms {
    self.builder.enter(arm);
    self.builder.set(self.variables[0], self.builder.constant(Type.I64, self.below(40)));
    self.builder.jump(join);
  }
  self.builder.enter(join);
}

fn Generator.small(&mut self) -> Value {
  if self.below(2) == 0 { return self.builder.constant(Type.I64, self.below(15)); }
  let value = self.variable();
  self.builder.offset(self.builder.binary_constant(Binary.And, value, 15), -self.below(2))
}

fn Generator.counted_loop(&mut self, depth: Int) {
  let counter = self.builder.variable(Type.I64);
  self.builder.set(counter, self.small());
  let limit = self.builder.binary_constant(Binary.And, self.small(), 15);
  // The conditions that end the loop: two for counting down, and three for counting up.
  let kind = self.below(5);
  let ending = if kind == 4 { Condition.AboveEqual } else { CONDITIONS[2 + kind] };
  let header = self.builder.block();
  let latch = self.builder.block();
  let exit = self.builder.block();
  self.builder.jump(header);
  self.builder.enter(header);
  self.leave_if(self.builder.compare(ending, self.builder.get(counter), limit), exit);
  self.counters.push(counter);
  self.exits.push(if self.below(2) == 0 { exit } else { latch });
  self.statements(depth);
  self.exits.pop();
  self.counters.pop();
  self.builder.jump(latch);
  self.builder.enter(latch);
  let step = (1 + self.below(2) * self.below(3)) * if kind < 2 { -1 } else { 1 };
  self.builder.set(counter, self.builder.offset(self.builder.get(counter), step));
  self.builder.jump(header);
  self.builder.enter(exit);
}
