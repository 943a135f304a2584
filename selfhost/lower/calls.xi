// The statements that call: a named function, a function value, a method of a `dyn`, or C.
module selfhost.lower.calls

use selfhost.check.typed.ExternId;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Value;
use selfhost.lower.crossings;
use selfhost.lower.data.VTABLE_METHODS;
use selfhost.lower.foreign.Argument;
use selfhost.lower.foreign;
use selfhost.lower.locations.Parts;
use selfhost.lower.translator.Translator;
use selfhost.support.pool.Run;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// Where a callee may build a large result for `place`, or `NO_VALUE` if it needs room of its own.
/// A fault must not leave half a value in a variable from outside its block.
pub fn Translator.destination(&mut self, place: PlaceId) -> Value {
  if !self.plan.layouts.is_large(self.graph.type_of(place)) || !self.is_out_of_reach(place) {
    return NO_VALUE;
  }
  if self.nest.is_written_within(self.graph.root(place)) { return NO_VALUE; }
  self.out.address_of(self.locate(place))
}

pub fn Translator.deliver(&mut self, place: PlaceId, destination: Value, value: Parts) {
  if place != NO_PLACE && (destination == NO_VALUE || value.first() != destination) {
    self.assign(place, value);
  }
}

fn Translator.pass_all(&mut self, arguments: Run[Operand]) {
  for argument in self.graph.operands.slice(arguments) {
    var value = self.operand(argument);
    if argument is Operand.Place(place)
      && self.plan.layouts.is_large(self.graph.type_of(place))
      && !self.stays_put(place)
    {
      let copy = self.out.temporary(self.graph.type_of(place));
      self.out.write(copy, value);
      value = self.out.read(copy);
    }
    self.out.pass(value);
  }
}

/// Whether the bytes of a place cannot change during a call.
fn Translator.stays_put(&self, id: PlaceId) -> Bool {
  var place = &self.graph.places[id];
  if !place.is_indirect { return self.is_out_of_reach(id); }
  while !(place.step is Step.Deref) { place = &self.graph.places[place.parent]; }
  let pointer = &self.graph.places[place.parent];
  !(pointer.step is Step.Address(_))
    && self.types.kind(pointer.type_id) is Type.Borrow(target, false)
    && !self.types.shape(target).holds_cell
}

pub fn Translator.call(&mut self, place: PlaceId, instance: InstanceId, arguments: Run[Operand]) {
  self.test_crossings(instance, arguments);
  let mark = self.out.arguments.len();
  self.pass_all(arguments);
  let destination = self.destination(place);
  self.deliver(place, destination, self.out.finish_instance_call(mark, instance, destination));
}

pub fn Translator.call_value(&mut self, place: PlaceId, callee: Operand, arguments: Run[Operand]) {
  let result = match self.types.kind(self.type_of(callee)) {
    Type.Function(_, result) => result,
    _ => unreachable(),
  };
  let function = self.operand(callee);
  let mark = self.out.arguments.len();
  self.pass_all(arguments);
  let destination = self.destination(place);
  let value = self.out.finish_call(mark, function.first(), result, destination, function.second());
  self.deliver(place, destination, value);
}

pub fn Translator.call_dynamic(&mut self, place: PlaceId, slot: Int, arguments: Run[Operand]) {
  let receiver = self.operand(self.graph.operands.at(arguments, 0));
  let mark = self.out.arguments.len();
  self.out.pass(Parts.one(receiver.first()));
  self.pass_all(arguments.skip(1));
  let method = self.out.load_word(receiver.second(), VTABLE_METHODS + slot * 8);
  let destination = self.destination(place);
  let value = self.out.finish_call(mark, method, self.graph.type_of(place), destination, NO_VALUE);
  self.deliver(place, destination, value);
}

pub fn Translator.call_c(&mut self, place: PlaceId, id: ExternId, operands: Run[Operand]) {
  let function = self.out.program.externs[id];
  var arguments = Vec[Argument].new();
  for operand in self.graph.operands.slice(operands) {
    arguments.push(Argument{ value: self.operand(operand), type_id: self.type_of(operand) });
  }
  let callee = self.out.builder.symbol_address(self.plan.externs[id]);
  let value = self.out.call_c(callee, &arguments, function.result, function.is_variadic);
  self.deliver(place, NO_VALUE, value);
}
