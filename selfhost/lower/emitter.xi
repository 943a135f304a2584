// What every kind of lowered function shares: the IR builder, structured branches, and calls by
// the XIOM convention.
//
// A small value is passed and returned as its pieces. A large one is passed as the address of bytes
// that stay put during the call. After the arguments come the address for a large result, and then
// the environment of a function value, which a named function simply does not read.
module selfhost.lower.emitter

use selfhost.check.program.Inlining;
use selfhost.check.program.Program;
use selfhost.flow.shown.Credit;
use selfhost.flow.summaries.Summaries;
use selfhost.ir.builder.Builder;
use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Passing;
use selfhost.ir.signature.Signature;
use selfhost.ir.variables.Variable;
use selfhost.lower.arithmetic;
use selfhost.lower.conversions;
use selfhost.lower.layout.Layouts;
use selfhost.lower.locations.Parts;
use selfhost.lower.plan.Plan;
use selfhost.lower.wide;
use selfhost.source.span.Position;
use selfhost.types.hooks.Hook;
use selfhost.types.types.INT;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub type Emitter = {
  plan: &Plan;
  program: &Program;
  summaries: &Summaries;
  types: &Types;
  layouts: &Layouts;
  builder: Builder;
  checks_overflow: Bool;
  /// The values of the registers that are written only once.
  fixed: Vec[Value];
  temporaries: Vec[Value];
  /// A stack of the arguments of the calls being made.
  arguments: Vec[Value];
  results: Vec[Machine];
}

/// The two blocks still to be entered in an `if` with an `else`.
pub type Choice = { otherwise: BlockId; end: BlockId; }

/// A loop that is being emitted, whose `index` counts up.
pub type Counter = { index: Value; variable: Variable; head: BlockId; end: BlockId; }

pub fn Emitter.new(plan: &Plan, program: &Program, summaries: &Summaries) -> Emitter {
  Emitter{
    plan: plan,
    program: program,
    summaries: summaries,
    types: &program.types,
    layouts: &plan.layouts,
    builder: Builder.new(),
    checks_overflow: false,
    fixed: Vec[Value].new(),
    temporaries: Vec[Value].new(),
    arguments: Vec[Value].new(),
    results: Vec[Machine].new(),
  }
}

pub fn Emitter.begin(&mut self, symbol: SymbolId, signature: Signature, position: Position) {
  self.builder.begin(symbol, signature, position);
  self.checks_overflow = false;
  self.fixed.clear();
  self.temporaries.clear();
}

pub fn Emitter.size_of(&self, id: TypeId) -> Int { self.types.shape(id).size }

pub fn Emitter.is_bitwise(&self, id: TypeId) -> Bool { self.types.shape(id).is_bitwise }

pub fn Emitter.word(&mut self, value: Int) -> Value { self.builder.constant(Machine.I64, value) }

pub fn Emitter.truth(&mut self, value: Bool) -> Value {
  self.builder.constant(Machine.I32, value as Int)
}

/// Compares with a constant.
pub fn Emitter.test(&mut self, condition: Condition, value: Value, constant: Int) -> Value {
  let ty = self.builder.type_of(value);
  self.builder.compare(condition, value, self.builder.constant(ty, constant))
}

/// Reads a word that no type of the program describes.
pub fn Emitter.load_word(&mut self, base: Value, offset: Int) -> Value {
  self.builder.load(base, Access.new(Format.I64, offset, ANY_CLASS))
}

pub fn Emitter.store_word(&mut self, base: Value, offset: Int, value: Value) {
  self.builder.store(base, Access.new(Format.I64, offset, ANY_CLASS), value);
}

/// What is emitted until `rejoin` of the result runs only if `condition` holds.
pub fn Emitter.start_if(&mut self, condition: Value) -> BlockId {
  let then = self.builder.block();
  let end = self.builder.block();
  self.builder.branch(condition, then, end);
  self.builder.enter(then);
  end
}

pub fn Emitter.start_choice(&mut self, condition: Value) -> Choice {
  Choice{ otherwise: self.start_if(condition), end: self.builder.block() }
}

pub fn Emitter.otherwise(&mut self, choice: Choice) {
  if self.builder.is_open() { self.builder.jump(choice.end); }
  self.builder.enter(choice.otherwise);
}

pub fn Emitter.rejoin(&mut self, end: BlockId) {
  if self.builder.is_open() { self.builder.jump(end); }
  self.builder.enter(end);
}

/// What is emitted until `end_count` runs for each index in `0..count`.
pub fn Emitter.start_count(&mut self, count: Value) -> Counter {
  let variable = self.builder.variable(Machine.I64);
  self.builder.set(variable, self.word(0));
  let head = self.builder.block();
  self.rejoin(head);
  let index = self.builder.get(variable);
  let end = self.start_if(self.builder.compare(Condition.Less, index, count));
  Counter{ index: index, variable: variable, head: head, end: end }
}

pub fn Emitter.end_count(&mut self, counter: Counter) {
  self.builder.set(counter.variable, self.builder.binary_constant(Binary.Add, counter.index, 1));
  self.builder.jump(counter.head);
  self.builder.enter(counter.end);
}

pub fn Emitter.panic_if(&mut self, condition: Value, hook: Hook, arguments: Slice[Value]) {
  let end = self.start_if(condition);
  self.call_hook(hook, arguments);
  self.builder.unreachable();
  self.builder.enter(end);
}

pub fn Emitter.pass(&mut self, value: Parts) {
  for index in 0..value.len() { self.arguments.push(value.values[index]); }
}

/// Calls with the arguments passed since `mark`. A large result goes to `destination` or, if that
/// is `NO_VALUE`, to a temporary. `environment` is `NO_VALUE` but for a function value.
pub fn Emitter.finish_call(
  &mut self,
  mark: Int,
  callee: Value,
  result: TypeId,
  destination: Value,
  environment: Value,
) -> Parts {
  var value = Parts.none();
  if self.layouts.is_large(result) {
    value.push(if destination == NO_VALUE {
      self.address_of(self.temporary(result))
    } else {
      destination
    });
    self.pass(value);
  }
  if environment != NO_VALUE { self.arguments.push(environment); }
  self.results.clear();
  for piece in self.layouts.pieces_of(result) { self.results.push(piece.format.ty()); }
  let arguments = self.arguments.slice(mark, self.arguments.len());
  let outputs = self.builder.call(callee, arguments, &self.results);
  self.arguments.truncate(mark);
  for index in 0..outputs.len() { value.push(outputs.at(index)); }
  value
}

pub fn Emitter.finish_instance_call(
  &mut self,
  mark: Int,
  instance: InstanceId,
  destination: Value,
) -> Parts {
  let callee = &self.program.instances[instance];
  if callee.traits.inlining == Inlining.Cold { self.builder.mark_cold(); }
  let address = self.builder.symbol_address(self.plan.functions[instance]);
  self.finish_call(mark, address, callee.body.result, destination, NO_VALUE)
}

pub fn Emitter.call_instance(&mut self, instance: InstanceId, arguments: Slice[Value]) -> Parts {
  let mark = self.arguments.len();
  self.arguments.extend(arguments);
  self.finish_instance_call(mark, instance, NO_VALUE)
}

pub fn Emitter.call_hook(&mut self, hook: Hook, arguments: Slice[Value]) -> Parts {
  self.call_instance(self.program.hook(hook), arguments)
}

/// Calls a function that returns nothing.
pub fn Emitter.call_procedure(&mut self, symbol: SymbolId, arguments: Slice[Value]) {
  self.builder.call(self.builder.symbol_address(symbol), arguments, []);
}

/// With `promises`, the optimiser is told what the rules of borrowing guarantee.
pub fn Emitter.add_parameter(&self, signature: &mut Signature, id: TypeId, promises: Bool) {
  if self.layouts.is_large(id) {
    let passing = if promises && self.is_bitwise(id) {
      self.borrow_passing(id, false)
    } else {
      Passing.Plain
    };
    signature.parameters.push(Parameter{ format: Format.I64, passing: passing });
  } elif promises && self.types.kind(id) is Type.Borrow(target, mutable) && self.size_of(id) == 8 {
    let passing = self.borrow_passing(target, mutable);
    signature.parameters.push(Parameter{ format: Format.I64, passing: passing });
  } else {
    for piece in self.layouts.pieces_of(id) {
      signature.parameters.push(Parameter.plain(piece.format));
    }
  }
}

/// Those that `flow/debts/flags.xi` describes.
pub fn Emitter.add_hidden_parameters(&self, signature: &mut Signature, credit: &Credit) {
  for _ in credit.positions() { self.add_parameter(signature, INT, false); }
  if credit.result.is_some() { signature.parameters.push(Parameter.plain(Format.I64)); }
}

fn Emitter.borrow_passing(&self, target: TypeId, mutable: Bool) -> Passing {
  let shape = self.types.shape(target);
  let size = shape.size.min(1 << 30) as Int32;
  if shape.holds_cell {
    Passing.Plain
  } elif mutable {
    Passing.Exclusive(size)
  } else {
    Passing.Frozen(size)
  }
}

pub fn Emitter.add_result(&self, signature: &mut Signature, id: TypeId) {
  if self.layouts.is_large(id) {
    let passing = self.borrow_passing(id, true);
    signature.parameters.push(Parameter{ format: Format.I64, passing: passing });
  }
  for piece in self.layouts.pieces_of(id) { signature.results.push(piece.format); }
}

/// Takes the parameter of type `id` that starts at scalar number `next`, and moves that on.
pub fn Emitter.receive(&self, id: TypeId, next: &mut Int) -> Parts {
  let count = if self.layouts.is_large(id) { 1 } else { self.layouts.pieces_of(id).len() };
  var value = Parts.none();
  for index in 0..count { value.push(self.builder.parameter(*next + index)); }
  *next += count;
  value
}

/// A large value is already where the caller wants it.
pub fn Emitter.return_value(&mut self, id: TypeId, value: Parts) {
  self.builder.return_with(value.values.slice(0, self.layouts.pieces_of(id).len()));
}

/// The signature of a function that takes `count` words and returns nothing.
pub fn procedure_signature(count: Int) -> Signature {
  var signature = Signature.new(Convention.Xiom);
  signature.parameters.resize(count, Parameter.plain(Format.I64));
  signature
}
