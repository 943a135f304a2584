// Function values: a code address and an environment.
//
// An environment above zero is the address of a counted block, which holds a closure's captures.
// Any other is uncounted, and its low 63 bits are the address by which C can call the function, or
// zero. So a named function reaches C as a plain address even through a parameter.
module selfhost.lower.closures

use selfhost.check.program.Program;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprKind;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.facts.closure_body;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.emitter.procedure_signature;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.lower.plan.Plan;
use selfhost.source.span.NOWHERE;
use selfhost.types.hooks.Hook;
use selfhost.types.types.TypeId;
use selfhost.types.types.UNIT;

pub const UNCOUNTED: Int = 1 << 63;

// An environment's words, after its count. With no copier, copies of the value share it.
const ENVIRONMENT_DROPPER: Int = 8;
const ENVIRONMENT_COPIER: Int = 16;
const ENVIRONMENT_HEADER: Int = 24;
// A guarded or pinned closure has two more: whether it is running, and the thread that made it.
const ENVIRONMENT_RUNNING: Int = 24;
const ENVIRONMENT_THREAD: Int = 32;
const LONG_HEADER: Int = 40;

type Environment = { captures_offset: Int; size: Int; align: Int; }

/// A function value can be called through a shared borrow, so a closure could be entered again
/// while it has a capture borrowed, or half changed. That harms nothing if all are numbers.
pub fn is_guarded(program: &Program, captures: TypeId) -> Bool {
  changes_captures(program, closure_body(&program.types, captures))
    && program.types.fields_of(captures, 0).any(|field| !field.type_id.is_primitive())
}

/// For a `Function` or `CFunction` node, its code, and its address for C if it has one.
pub fn Plan.named_function(&self, expr: Expr) -> (SymbolId, SymbolId) {
  match expr.kind {
    ExprKind.Function(instance) => (self.functions[instance], self.entries_from_c[instance]),
    ExprKind.CFunction(id) => (self.glue_of(Glue.CallPointer, expr.type_id), self.externs[id]),
    _ => unreachable(),
  }
}

pub fn Emitter.uncounted_function(&mut self, code: SymbolId, c_address: SymbolId) -> Parts {
  let environment = if c_address == NO_SYMBOL {
    self.word(0)
  } else {
    self.builder.binary_constant(Binary.Or, self.builder.symbol_address(c_address), UNCOUNTED)
  };
  Parts.two(self.builder.symbol_address(code), environment)
}

pub fn Emitter.function_from_c(&mut self, address: Value, id: TypeId) -> Parts {
  let code = self.builder.symbol_address(self.plan.glue_of(Glue.CallPointer, id));
  Parts.two(code, self.builder.binary_constant(Binary.Or, address, UNCOUNTED))
}

pub fn Emitter.function_to_c(&mut self, function: Parts) -> Value {
  self.panic_if(self.test(Condition.Greater, function.second(), 0), Hook.PanicCallback, []);
  self.builder.binary_constant(Binary.And, function.second(), ~UNCOUNTED)
}

/// True if only the thread that makes the closure may call, copy or drop it.
fn Emitter.is_pinned(&self, captures: TypeId) -> Bool {
  self.size_of(captures) > 0 && self.summaries.crossings.pinned.contains(&captures)
}

fn Emitter.require_maker(&mut self, block: Value, captures: TypeId) {
  if self.is_pinned(captures) { self.require_thread(self.load_word(block, ENVIRONMENT_THREAD)); }
}

fn Emitter.environment_of(&self, captures: TypeId) -> Environment {
  let shape = self.types.shape(captures);
  let align = shape.align.max(8);
  let is_long = is_guarded(self.program, captures) || self.is_pinned(captures);
  let header = if is_long { LONG_HEADER } else { ENVIRONMENT_HEADER };
  let offset = header.next_multiple_of(align);
  let size = (offset + shape.size).next_multiple_of(align);
  Environment{ captures_offset: offset, size: size, align: align }
}

fn Emitter.captures_in(&self, block: Value, captures: TypeId) -> Location {
  Location.at(block, UNIT).part(self.environment_of(captures).captures_offset, captures)
}

/// A lent environment is in the frame, and its first count is never given back.
pub fn Emitter.box_closure(&mut self, value: Parts, captures: TypeId, is_lent: Bool) -> Parts {
  let code = self.plan.glue_of(Glue.CallClosure, captures);
  if self.size_of(captures) == 0 {
    return self.uncounted_function(
      code,
      self.plan.entries_from_c[closure_body(self.types, captures)],
    );
  }
  let block = self.new_environment(captures, is_lent);
  self.write(self.captures_in(block, captures), value);
  Parts.two(self.builder.symbol_address(code), block)
}

fn Emitter.new_environment(&mut self, captures: TypeId, is_lent: Bool) -> Value {
  let environment = self.environment_of(captures);
  let block = if is_lent {
    self.builder.slot(environment.size, environment.align)
  } else {
    let size = self.word(environment.size);
    self.call_hook(Hook.Allocate, [size, self.word(environment.align)]).first()
  };
  self.store_word(block, 0, self.word(1));
  let dropper = self.plan.glue_of(Glue.DropEnvironment, captures);
  self.store_word(block, ENVIRONMENT_DROPPER, self.builder.symbol_address(dropper));
  let copier = self.plan.glue_of(Glue.CopyEnvironment, captures);
  let is_shared = self.summaries.is_shared_by_copies(self.program, captures);
  let address = if is_shared { self.word(0) } else { self.builder.symbol_address(copier) };
  self.store_word(block, ENVIRONMENT_COPIER, address);
  if is_guarded(self.program, captures) {
    self.store_word(block, ENVIRONMENT_RUNNING, self.word(0));
  }
  if self.is_pinned(captures) { self.store_word(block, ENVIRONMENT_THREAD, self.thread_number()); }
  block
}

pub fn Emitter.drop_function(&mut self, function: Parts) {
  if !self.has_environments() { return; }
  let block = function.second();
  let end = self.start_if(self.test(Condition.Greater, block, 0));
  let kept = self.start_if(self.call_hook(Hook.ReleaseCount, [block]).first());
  self.builder.call(self.load_word(block, ENVIRONMENT_DROPPER), [block], []);
  self.rejoin(kept);
  self.rejoin(end);
}

pub fn Emitter.retain_function(&mut self, function: Parts) {
  let end = self.start_if(self.test(Condition.Greater, function.second(), 0));
  self.call_hook(Hook.RetainCount, [function.second()]);
  self.rejoin(end);
}

pub fn Emitter.clone_function(&mut self, function: Parts) -> Parts {
  if !self.has_environments() { return function; }
  let block = function.second();
  let copy = self.builder.variable(Machine.I64);
  self.builder.set(copy, block);
  let end = self.start_if(self.test(Condition.Greater, block, 0));
  let copier = self.load_word(block, ENVIRONMENT_COPIER);
  let choice = self.start_choice(self.test(Condition.Equal, copier, 0));
  self.call_hook(Hook.RetainCount, [block]);
  self.otherwise(choice);
  self.builder.set(copy, self.builder.call(copier, [block], [Machine.I64]).at(0));
  self.rejoin(choice.end);
  self.rejoin(end);
  Parts.two(function.first(), self.builder.get(copy))
}

fn Emitter.has_environments(&self) -> Bool { self.program.hooks[Hook.Allocate as Int].is_some() }

pub fn Emitter.define_drop_environment(&mut self, symbol: SymbolId, captures: TypeId) {
  self.begin(symbol, procedure_signature(1), NOWHERE);
  let block = self.builder.parameter(0);
  let environment = self.environment_of(captures);
  self.require_maker(block, captures);
  self.drop_value(self.captures_in(block, captures));
  let size = self.word(environment.size);
  self.call_hook(Hook.Deallocate, [block, size, self.word(environment.align)]);
  self.builder.return_with([]);
}

pub fn Emitter.define_copy_environment(&mut self, symbol: SymbolId, captures: TypeId) {
  var signature = procedure_signature(1);
  signature.results.push(Format.I64);
  self.begin(symbol, signature, NOWHERE);
  let original = self.captures_in(self.builder.parameter(0), captures);
  // Only `spawn` captures a resource, and it never copies its closure.
  if self.types.shape(captures).is_unique() { return self.builder.unreachable(); }
  self.require_maker(self.builder.parameter(0), captures);
  if is_guarded(self.program, captures) { self.refuse_if_running(self.builder.parameter(0)); }
  let block = self.new_environment(captures, false);
  self.clone_into(self.captures_in(block, captures), original);
  self.builder.return_with([block]);
}

/// Passes the arguments on to the closure's body, after the address of its captures.
pub fn Emitter.define_call_closure(&mut self, symbol: SymbolId, captures: TypeId) {
  let instance = closure_body(self.types, captures);
  let body = &self.program.instances[instance].body;
  var signature = Signature.new(Convention.Xiom);
  for index in 1..body.parameter_count {
    self.add_parameter(&mut signature, body.locals.items[index].type_id, false);
  }
  self.add_hidden_parameters(&mut signature, &self.summaries.facts.own_credit(instance));
  let count = signature.parameters.len();
  self.add_result(&mut signature, body.result);
  let last = signature.parameters.len();
  signature.parameters.push(Parameter.plain(Format.I64));
  self.begin(symbol, signature, NOWHERE);
  let block = self.builder.parameter(last);
  self.require_maker(block, captures);
  let is_guarded = is_guarded(self.program, captures);
  let ticket = if is_guarded { self.start_running(block) } else { NO_VALUE };
  let mark = self.arguments.len();
  self.pass(Parts.one(self.address_of(self.captures_in(block, captures))));
  for index in 0..count { self.pass(Parts.one(self.builder.parameter(index))); }
  let destination = if last > count { self.builder.parameter(count) } else { NO_VALUE };
  let returned = self.finish_instance_call(mark, instance, destination);
  if is_guarded && self.builder.is_open() { self.stop_running(block, ticket); }
  self.return_value(body.result, returned);
}

fn Emitter.refuse_if_running(&mut self, block: Value) {
  let running = self.load_word(block, ENVIRONMENT_RUNNING);
  self.panic_if(self.test(Condition.NotEqual, running, 0), Hook.PanicReentry, []);
}

/// Gives the ticket of `Hook.HoldFlag`, in a program that can recover from a fault.
fn Emitter.start_running(&mut self, block: Value) -> Value {
  self.refuse_if_running(block);
  self.store_word(block, ENVIRONMENT_RUNNING, self.word(1));
  if self.program.hooks[Hook.HoldFlag as Int].is_none() { return NO_VALUE; }
  let flag = self.builder.binary_constant(Binary.Add, block, ENVIRONMENT_RUNNING);
  self.call_hook(Hook.HoldFlag, [flag]).first()
}

fn Emitter.stop_running(&mut self, block: Value, ticket: Value) {
  if ticket != NO_VALUE { self.call_hook(Hook.ReturnFlag, [ticket]); }
  self.store_word(block, ENVIRONMENT_RUNNING, self.word(0));
}
