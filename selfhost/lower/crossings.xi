// The run-time tests of function values that may not go to another thread. Each is stopped before
// it can run there; one that an argument shows is stopped sooner, at the call that would send it.
module selfhost.lower.crossings

use selfhost.check.program.InstanceKind;
use selfhost.flow.graph.Operand;
use selfhost.flow.sharing.Bound;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.locations.Location;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.lower.translator.Translator;
use selfhost.support.pool.Run;
use selfhost.types.hooks.Hook;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub fn Translator.test_crossings(&mut self, callee: InstanceId, arguments: Run[Operand]) {
  let bounded = &self.out.program.instances[callee];
  if bounded.must_send.is_empty() && bounded.must_sync.is_empty() { return; }
  for argument in self.graph.operands.slice(arguments) {
    if argument is Operand.Place(place) {
      let type_id = self.graph.type_of(place);
      if !self.types.shape(type_id).holds_function { continue; }
      if bounded.must_send.contains(&type_id) { self.test_parts(self.locate(place), Bound.Send); }
      if bounded.must_sync.contains(&type_id) { self.test_parts(self.locate(place), Bound.Sync); }
    }
  }
}

/// True if the type is only its fields, each always there.
fn is_record(types: &Types, id: TypeId) -> Bool {
  match types.kind(id) {
    Type.Closure(_) | Type.Tuple(_) => true,
    Type.Data(data, _) => !types.data[data].is_enum && !types.data[data].in_library,
    _ => false,
  }
}

fn Translator.test_parts(&mut self, value: Location, bound: Bound) {
  if !self.types.shape(value.type_id).holds_function { return; }
  if is_record(self.types, value.type_id) {
    for index in 0..self.types.fields_of(value.type_id, 0).len() {
      self.test_parts(self.out.field(value, 0, index), bound);
    }
  } elif self.types.kind(value.type_id) is Type.Function(_, _) {
    let code = self.out.read(value).first();
    for symbol in self.unfit_code(value.type_id, bound) {
      if symbol == NO_SYMBOL { continue; }
      let difference =
        self.out.builder.binary(Binary.Xor, code, self.out.builder.symbol_address(symbol));
      self.out.panic_if(self.out.test(Condition.Equal, difference, 0), Hook.PanicCrossing, []);
    }
  }
}

/// The code of each value of a `fn` type that does not meet `bound`.
fn Translator.unfit_code(&self, type_id: TypeId, bound: Bound) -> Vec[SymbolId] {
  let crossings = &self.summaries.crossings;
  var unfit = Vec[SymbolId].new();
  if crossings.functions.get_ref(&(type_id, bound)) is Some(verdict) {
    for captures in verdict.unfit { unfit.push(self.plan.glue_of(Glue.CallClosure, captures)); }
  }
  for target in self.summaries.facts.targets_of(type_id) {
    if !crossings.first_thread_only.contains(&target) { continue; }
    let instance = &self.out.program.instances[target];
    if instance.kind is InstanceKind.Closure(_) {
      let captures = self.types.target(instance.body.locals.items[0].type_id).unwrap();
      unfit.push(self.plan.glue_of(Glue.CallClosure, captures));
    } else {
      unfit.push(self.plan.functions[target]);
    }
  }
  unfit
}

pub fn Emitter.thread_number(&mut self) -> Value { self.call_hook(Hook.ThreadNumber, []).first() }

/// Panics on any thread but the one with this number.
pub fn Emitter.require_thread(&mut self, number: Value) {
  let is_other = self.builder.compare(Condition.NotEqual, self.thread_number(), number);
  self.panic_if(is_other, Hook.PanicCrossing, []);
}
