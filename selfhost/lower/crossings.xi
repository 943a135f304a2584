// The run-time test of the function values in an argument that must be `Send` or `Sync`.
module selfhost.lower.crossings

use selfhost.flow.graph.Operand;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.lower.locations.Location;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.lower.translator.Translator;
use selfhost.safety.hidden.Callable;
use selfhost.safety.hidden.candidates;
use selfhost.safety.hidden.is_record;
use selfhost.safety.sharing.Bound;
use selfhost.support.pool.Run;
use selfhost.types.hooks.Hook;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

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

fn Translator.test_parts(&mut self, value: Location, bound: Bound) {
  let program = self.out.program;
  if !self.types.shape(value.type_id).holds_function { return; }
  if is_record(program, value.type_id) {
    for index in 0..self.types.fields_of(value.type_id, 0).len() {
      self.test_parts(self.out.field(value, 0, index), bound);
    }
  } elif self.types.kind(value.type_id) is Type.Function(_, _) {
    let code = self.out.read(value).first();
    for callable in candidates(program, self.summaries, value.type_id, bound).unfit {
      let symbol = match callable {
        Callable.Named(instance) => self.plan.functions[instance],
        Callable.Closure(captures) => self.plan.glue_of(Glue.CallClosure, captures),
      };
      if symbol == NO_SYMBOL { continue; }
      let difference =
        self.out.builder.binary(Binary.Xor, code, self.out.builder.symbol_address(symbol));
      self.out.panic_if(self.out.test(Condition.Equal, difference, 0), Hook.PanicCrossing, []);
    }
  }
}
