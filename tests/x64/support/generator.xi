// Makes random functions of the IR: many variables, loops, switches, calls, cold paths and memory.
module generator

use interpreter.float_bits;
use selfhost.ir.builder.Builder;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Atomic;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.ir.variables.Variable;
use selfhost.source.span.NOWHERE;

const TYPES: [6]Type = [Type.I64, Type.I64, Type.I64, Type.I32, Type.F64, Type.F32];
const FORMATS: [6]Format = [Format.I8, Format.U8, Format.I16, Format.U16, Format.I32, Format.I64];
const MEMORY_SIZE: Int = 512;

pub type Generator = {
  state: Int;
  builder: Builder;
  /// Of the functions made so far, which the next may call.
  signatures: Vec[Signature];
  variables: Vec[(Variable, Type)];
  memory: Value;
  calls_left: Int;
}

pub fn Generator.new(seed: Int) -> Generator {
  Generator{
    state: seed,
    builder: Builder.new(),
    signatures: Vec[Signature].new(),
    variables: Vec[(Variable, Type)].new(),
    memory: NO_VALUE,
    calls_left: 0,
  }
}

fn Generator.below(&mut self, limit: Int) -> Int {
  self.state = self.state * 6364136223846793005 + 1442695040888963407;
  (self.state >> 33 & 0x7FFF_FFFF) % limit
}

fn Generator.pick[T](&mut self, choices: Slice[T]) -> T { choices[self.below(choices.len())] }

pub fn Generator.number(&mut self, ty: Type) -> Int {
  if ty.is_float() { return ty.wrap(float_bits(ty, (self.below(41) - 20) as Float64 / 4.0)); }
  let random = self.below(1 << 30);
  ty.wrap(match self.below(4) {
    0 => self.below(10),
    1 =>
      self.pick[Int]([-1, -128, 127, 128, 255, 0xFFFF, 0xFFFF_FFFF, 1 << 31, -(1 << 31), 1 << 63]),
    2 => random - (1 << 29),
    _ => self.state,
  })
}

/// The first result is an `I64` that depends on every variable and on all the memory.
pub fn Generator.function(&mut self) -> Function {
  var signature = Signature.new(Convention.Xiom);
  for _ in 0..self.pick[Int]([0, 1, 2, 4, 8, 26]) {
    signature.parameters.push(Parameter.plain(self.pick[Type](&TYPES).format()));
  }
  signature.results.push(Format.I64);
  for _ in 0..self.below(4) { signature.results.push(self.pick[Type](&TYPES).format()); }
  self.builder.begin(SymbolId{ index: self.signatures.len() as Int32 }, signature.clone(), NOWHERE);
  self.memory = NO_VALUE;
  self.declare_variables(&signature);
  self.calls_left = if self.signatures.is_empty() { 0 } else { self.below(4) };
  if self.below(3) == 0 { self.leave_early(&signature); }
  if self.below(3) > 0 {
    self.memory = self.builder.slot(self.pick[Int]([MEMORY_SIZE, MEMORY_SIZE, 9000]), 8);
    self.builder.zero(self.memory, MEMORY_SIZE);
  }
  for _ in 0..1 + self.below(6) { self.statement(3); }
  self.leave(&signature);
  self.builder.finish();
  self.signatures.push(signature);
  self.builder.function.clone()
}

fn Generator.declare_variables(&mut self, signature: &Signature) {
  self.variables.clear();
  for index in 0..signature.parameters.len() { self.declare(self.builder.parameter(index)); }
  for ty in TYPES.slice(2, 6) { self.declare(self.constant(ty)); }
  for _ in 0..self.pick[Int]([0, 3, 10, 20, 60]) {
    self.declare(self.expression(self.pick[Type](&TYPES), 1));
  }
}

fn Generator.declare(&mut self, value: Value) {
  let ty = self.builder.type_of(value);
  let variable = self.builder.variable(ty);
  self.builder.set(variable, value);
  self.variables.push((variable, ty));
}

fn Generator.leave_early(&mut self, signature: &Signature) {
  let (early, rest) = (self.builder.block(), self.builder.block());
  self.builder.branch(self.truth(1), early, rest);
  self.builder.enter(early);
  self.leave(signature);
  self.builder.enter(rest);
}

fn Generator.leave(&mut self, signature: &Signature) {
  var sum = self.builder.constant(Type.I64, 0);
  for index in 0..self.variables.len() {
    if self.below(4) > 0 { sum = self.mix(sum, self.builder.get(self.variables[index].0)); }
  }
  if self.memory != NO_VALUE {
    for word in 0..MEMORY_SIZE / 8 {
      sum =
        self.mix(sum, self.builder.load(self.memory, Access.new(Format.I64, word * 8, ANY_CLASS)));
    }
  }
  var results = [sum];
  for format in signature.results.slice(1, signature.results.len()) {
    results.push(self.read(format.ty()));
  }
  self.builder.return_with(&results);
}

fn Generator.mix(&mut self, sum: Value, value: Value) -> Value {
  let scaled = self.builder.binary_constant(Binary.Multiply, sum, 31);
  self.builder.binary(Binary.Add, scaled, self.convert(value, Type.I64))
}

/// Keeps the bits of a float, but for those of NaN, which depend on the order of operands.
fn Generator.convert(&mut self, value: Value, to: Type) -> Value {
  let from = self.builder.type_of(value);
  if from == to { return value; }
  if from.is_float() && to.is_integer() && self.below(3) > 0 {
    let is_number = self.builder.compare(Condition.FloatEqual, value, value);
    let number = self.builder.select(is_number, value, self.builder.constant(from, 0));
    let bits =
      self.builder.unary(Unary.BitCast, if from == Type.F32 { Type.I32 } else { Type.I64 }, number);
    return self.convert(bits, to);
  }
  let operator = match (from.is_float(), to.is_float()) {
    (true, true) => Unary.FloatConvert,
    (true, false) => Unary.FloatToInteger,
    (false, true) => if from.bits() == to.bits() && self.below(4) == 0 {
      Unary.BitCast
    } else {
      Unary.IntegerToFloat
    },
    _ => if to == Type.I32 {
      Unary.Truncate
    } else {
      self.pick[Unary]([Unary.SignExtend, Unary.ZeroExtend])
    },
  };
  self.builder.unary(operator, to, value)
}

fn Generator.constant(&mut self, ty: Type) -> Value { self.builder.constant(ty, self.number(ty)) }

fn Generator.variable(&mut self, ty: Type) -> Variable {
  loop {
    let (variable, its_type) = self.variables[self.below(self.variables.len())];
    if its_type == ty { return variable; }
  }
}

fn Generator.read(&mut self, ty: Type) -> Value { self.builder.get(self.variable(ty)) }

fn Generator.expression(&mut self, ty: Type, depth: Int) -> Value {
  if depth == 0 { return if self.below(4) == 0 { self.constant(ty) } else { self.read(ty) }; }
  let deeper = self.below(depth);
  match self.below(12) {
    0 => self.convert(self.expression(self.pick[Type](&TYPES), deeper), ty),
    1 => self.builder.select(
      self.truth(deeper),
      self.expression(ty, deeper),
      self.expression(ty, deeper),
    ),
    2 | 3 if self.memory != NO_VALUE => {
      let format = if ty == Type.I32 { FORMATS[self.below(5)] } else { ty.format() };
      self.builder.load(self.address(), Access.new(format, self.below(64), ANY_CLASS))
    }
    4 => self.unary(ty, self.expression(ty, deeper)),
    5 if ty == Type.I32 => self.truth(deeper),
    7 if ty.is_integer() => {
      let bit = self.builder.binary(Binary.ShiftLeft, self.builder.constant(ty, 1), self.read(ty));
      let word = self.expression(ty, deeper);
      if self.below(2) == 0 { return self.builder.binary(Binary.Or, bit, word); }
      self.builder.binary(Binary.And, word, self.builder.unary(Unary.Not, ty, bit))
    }
    6 if ty.is_float() => {
      let (a, b) = (self.expression(ty, deeper), self.expression(ty, deeper));
      let truth = self.builder.compare(self.condition(ty), a, b);
      if self.below(2) == 0 {
        self.builder.select(truth, a, b)
      } else {
        self.builder.select(truth, b, a)
      }
    }
    _ => self.binary(ty, self.expression(ty, depth - 1), self.expression(ty, deeper)),
  }
}

fn Generator.unary(&mut self, ty: Type, operand: Value) -> Value {
  let operators = [
    Unary.FloatNegate, Unary.FloatAbsolute, Unary.SquareRoot, Unary.Negate, Unary.Not,
    Unary.CountOnes,
    Unary.LeadingZeros, Unary.TrailingZeros, Unary.SwapBytes, Unary.SignExtend8, Unary.SignExtend16,
  ];
  let index = if ty.is_float() {
    self.below(3)
  } else {
    3 + self.below(if ty == Type.I32 { 8 } else { 6 })
  };
  self.builder.unary(operators[index], ty, operand)
}

fn Generator.binary(&mut self, ty: Type, left: Value, right: Value) -> Value {
  let operators = [
    Binary.FloatAdd, Binary.FloatSubtract, Binary.FloatMultiply, Binary.FloatDivide,
    Binary.Add, Binary.Add, Binary.Add, Binary.Subtract, Binary.Subtract, Binary.Multiply,
    Binary.And,
    Binary.Or, Binary.Xor, Binary.Xor, Binary.ShiftLeft, Binary.ShiftRightSigned,
    Binary.ShiftRightUnsigned, Binary.RotateLeft, Binary.DivideSigned, Binary.DivideUnsigned,
    Binary.RemainderSigned, Binary.RemainderUnsigned, Binary.MultiplyHighSigned,
    Binary.MultiplyHighUnsigned,
  ];
  let index = if ty.is_float() {
    self.below(4)
  } else {
    4 + self.below(if ty == Type.I32 { 18 } else { 20 })
  };
  let operator = operators[index];
  if !operator.is_division() { return self.builder.binary(operator, left, right); }
  let small = self.builder.binary_constant(Binary.And, right, 0xFFF);
  self.builder.binary(operator, left, self.builder.binary_constant(Binary.Add, small, 1))
}

fn Generator.condition(&mut self, ty: Type) -> Condition {
  let conditions = [
    Condition.FloatEqual, Condition.FloatNotEqual, Condition.FloatLess, Condition.FloatLessEqual,
    Condition.Equal, Condition.NotEqual, Condition.Less, Condition.LessEqual, Condition.Below,
    Condition.BelowEqual,
  ];
  let condition = conditions[if ty.is_float() { self.below(4) } else { 4 + self.below(6) }];
  if self.below(2) == 0 { condition } else { condition.swapped() }
}

fn Generator.truth(&mut self, depth: Int) -> Value {
  let ty = self.pick[Type](&TYPES);
  let left = self.expression(ty, depth);
  let right = if self.below(5) == 0 {
    self.builder.constant(ty, 0)
  } else {
    self.expression(ty, self.below(depth + 1))
  };
  if ty.is_integer() && self.below(8) == 0 {
    let operator = self.pick[Overflow]([
      Overflow.AddSigned, Overflow.AddUnsigned, Overflow.SubtractSigned, Overflow.SubtractUnsigned,
      Overflow.MultiplySigned, Overflow.MultiplyUnsigned,
    ]);
    return self.builder.emit(Op.Overflows(operator), Type.I32, left, right, NO_VALUE);
  }
  if ty.is_integer() && self.below(8) == 0 { return self.bit_test(ty, left, right); }
  let truth = self.builder.compare(self.condition(ty), left, right);
  if self.below(6) == 0 { self.builder.binary_constant(Binary.Xor, truth, 1) } else { truth }
}

fn Generator.bit_test(&mut self, ty: Type, word: Value, number: Value) -> Value {
  let one = self.builder.constant(ty, 1);
  let bit = if self.below(2) == 0 {
    self.builder.binary(Binary.And, self.builder.binary(Binary.ShiftRightSigned, word, number), one)
  } else {
    self.builder.binary(Binary.And, word, self.builder.binary(Binary.ShiftLeft, one, number))
  };
  self.builder.compare(self.condition(ty), bit, self.builder.constant(ty, self.below(2)))
}

/// A place with at least 300 bytes of the memory after it.
fn Generator.address(&mut self) -> Value {
  let base = self.builder.offset(self.memory, self.below(3) * 16);
  if self.below(3) == 0 { return base; }
  let small = self.builder.binary_constant(Binary.And, self.read(Type.I64), 7);
  let index = self.builder.offset(small, self.below(2));
  self.builder.binary(
    Binary.Add,
    base,
    self.builder.binary_constant(Binary.ShiftLeft, index, self.below(5)),
  )
}

fn Generator.assign(&mut self, value: Value) {
  self.builder.set(self.variable(self.builder.type_of(value)), value);
}

fn Generator.statement(&mut self, depth: Int) {
  let ty = self.pick[Type](&TYPES);
  match self.below(14) {
    0 | 1 if depth > 0 => self.choose(depth),
    2 | 3 if depth > 0 => self.repeat(depth),
    4 if depth > 0 => self.switch(depth),
    5 | 6 if self.calls_left > 0 => self.call(),
    7 | 8 if self.memory != NO_VALUE => self.write(),
    10 => {
      let (truth, other) = (self.truth(1), self.pick[Type](&TYPES));
      let (a, b, c, d) = (self.read(ty), self.constant(ty), self.read(other), self.read(other));
      self.assign(self.builder.select(truth, a, b));
      self.assign(self.builder.select(truth, c, d));
    }
    9 => {
      let (first, second) = (self.variable(ty), self.variable(ty));
      let held = self.builder.get(first);
      self.builder.set(first, self.builder.get(second));
      self.builder.set(second, held);
    }
    _ => self.assign(self.expression(ty, self.below(4))),
  }
}

fn Generator.arm(&mut self, block: BlockId, depth: Int, after: BlockId) {
  self.builder.enter(block);
  if self.below(5) == 0 { self.builder.mark_cold(); }
  for _ in 0..self.below(5) { self.statement(depth - 1); }
  self.builder.jump(after);
}

fn Generator.choose(&mut self, depth: Int) {
  let (first, after) = (self.builder.block(), self.builder.block());
  let second = if self.below(2) == 0 { after } else { self.builder.block() };
  self.builder.branch(self.truth(2), first, second);
  self.arm(first, depth, after);
  if second != after { self.arm(second, depth, after); }
  self.builder.enter(after);
}

fn Generator.repeat(&mut self, depth: Int) {
  let counter = self.builder.variable(Type.I64);
  self.builder.set(counter, self.builder.constant(Type.I64, 0));
  let (body, latch, after) = (self.builder.block(), self.builder.block(), self.builder.block());
  self.builder.jump(body);
  self.builder.enter(body);
  if self.below(4) == 0 { self.switch(depth); }
  for _ in 0..1 + self.below(6) { self.statement(depth - 1); }
  if self.below(3) == 0 {
    self.builder.branch(self.truth(1), latch, after);
  } else {
    self.builder.jump(latch);
  }
  self.builder.enter(latch);
  let next = self.builder.offset(self.builder.get(counter), 1);
  self.builder.set(counter, next);
  let limit = self.builder.constant(Type.I64, 2 + self.below(2));
  self.builder.branch(self.builder.compare(Condition.Less, next, limit), body, after);
  self.builder.enter(after);
}

fn Generator.switch(&mut self, depth: Int) {
  let ty = self.pick[Type]([Type.I32, Type.I64]);
  let step = self.pick[Int]([1, 1, 2, 1000, if ty == Type.I64 { 1 << 40 } else { 1 << 20 }]);
  let low = self.below(12) - 6;
  let small = self.builder.binary_constant(Binary.And, self.expression(ty, 1), 15);
  let shifted = self.builder.binary_constant(Binary.Add, small, low);
  let subject = self.builder.binary_constant(Binary.Multiply, shifted, step);
  let arms = [
    self.builder.block(),
    self.builder.block(),
    self.builder.block(),
    self.builder.block(),
  ];
  var (cases, targets) = (Vec[Int].new(), Vec[BlockId].new());
  for case in 1..self.pick[Int]([3, 6, 14]) {
    if self.below(5) == 0 { continue; }
    cases.push((case + low) * step);
    targets.push(self.pick[BlockId](&arms));
  }
  self.builder.switch(subject, &cases, &targets, self.pick[BlockId](&arms));
  for index in 0..3 { self.arm(arms[index], depth, arms[3]); }
  self.builder.enter(arms[3]);
}

/// Calls one of the first few functions, so that chains of calls stay short.
fn Generator.call(&mut self) {
  self.calls_left -= 1;
  let index = self.below((self.signatures.len() + 9) / 10);
  let signature = self.signatures[index].clone();
  var (arguments, types) = (Vec[Value].new(), Vec[Type].new());
  for parameter in signature.parameters {
    arguments.push(self.expression(parameter.format.ty(), self.below(2)));
  }
  for format in signature.results { types.push(format.ty()); }
  let callee = self.builder.symbol_address(SymbolId{ index: index as Int32 });
  let chosen = if self.below(4) == 0 {
    self.builder.select(self.truth(0), callee, callee)
  } else {
    callee
  };
  for output in self.builder.call(chosen, &arguments, &types) {
    if self.below(4) > 0 { self.assign(output); }
  }
}

fn Generator.write(&mut self) {
  let access = Access.new(self.pick[Format](&FORMATS), self.below(64), ANY_CLASS);
  let (address, ty) = (self.address(), access.format.ty());
  let length = self.builder.constant(Type.I64, self.below(self.pick[Int]([20, 70, 300])));
  match self.below(7) {
    0 => { self.builder.emit(Op.MoveMemory(false), Type.Void, address, self.address(), length); }
    1 => {
      let byte = self.builder.constant(Type.I32, self.pick[Int]([0, 0, 1, 255]));
      self.builder.emit(Op.FillMemory(false), Type.Void, address, byte, length);
    }
    2 => {
      let operator = self.pick[Atomic]([Atomic.Add, Atomic.Swap, Atomic.CompareSwap]);
      let new = if operator == Atomic.CompareSwap { self.read(ty) } else { NO_VALUE };
      self.assign(self.builder.emit(
        Op.Atomic(operator),
        ty,
        self.memory,
        self.expression(ty, 0),
        new,
      ));
    }
    3 | 4 => {
      let changed = self.binary(ty, self.builder.load(address, access), self.expression(ty, 0));
      self.builder.store(address, access, changed);
    }
    5 => for index in 0..self.below(9) {
      let offset = access.offset + (index * access.format.size()) as Int32;
      self.builder.store(address, Access{ offset, ..access }, self.constant(ty));
    },
    _ => self.builder.store(address, access, self.expression(ty, self.below(3))),
  }
}
