// Takes a value that leaves an `unsafe` block out of the arena, in time that its size pays for.
//
// This is what keeps the arena empty between blocks. It need not be complete, since the runtime
// keeps whatever is still alive when a block ends; so it stops at shared contents, and at a depth
// that could exhaust the stack.
module selfhost.lower.move_out

use selfhost.check.program.Program;
use selfhost.flow.slots.lent_flag;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.emitter.procedure_signature;
use selfhost.lower.glue;
use selfhost.lower.locations.Location;
use selfhost.lower.plan.Glue;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.source.span.NOWHERE;
use selfhost.types.hooks.Hook;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub const DEEPEST_MOVE: Int = 128;

pub fn can_move_out(program: &Program, id: TypeId) -> Bool {
  let types = &program.types;
  if types.shape(id).is_bitwise { return false; }
  match types.kind(id) {
    Type.Array(_, _) | Type.Tuple(_) => true,
    Type.Closure(_) => lent_flag(types, id).is_none(),
    Type.Data(data, _) =>
      !types.data[data].is_shared && !types.shape(id).is_view && !program.is_boxed_dyn(id),
    _ => false,
  }
}

pub fn Emitter.move_out(&mut self, location: Location, depth: Value) {
  let mover = self.plan.glue_of(Glue.MoveOut, location.type_id);
  if mover != NO_SYMBOL { self.call_procedure(mover, [self.address_of(location), depth]); }
}

pub fn Emitter.define_move_out(&mut self, symbol: SymbolId, id: TypeId) {
  self.begin(symbol, procedure_signature(2), NOWHERE);
  let location = Location.at(self.builder.parameter(0), id);
  let depth = self.builder.parameter(1);
  let known = self.program.known;
  if id == known.text {
    self.call_hook(Hook.MoveTextOut, [self.address_of(location)]);
  } elif self.types.data_of(id) == Some(known.vector) {
    self.move_contents_out(location, self.read_scalar(self.field(location, 0, 1)), depth);
  } elif self.types.data_of(id) == Some(known.boxed) {
    self.move_contents_out(location, self.word(1), depth);
  } elif self.types.kind(id) is Type.Array(element, _) {
    self.move_elements_out(location, element, self.word(self.types.array_length(id)), depth);
  } else {
    self.move_parts_out(location, depth);
  }
  self.builder.return_with([]);
}

/// A container whose own storage is not in the arena came from outside, and is not walked.
fn Emitter.move_contents_out(&mut self, container: Location, count: Value, depth: Value) {
  let pointer = self.field(container, 0, 0);
  let old = self.read_scalar(pointer);
  let moved = self.call_hook(Hook.MoveOut, [old]);
  self.write(pointer, moved);
  let has_moved = self.builder.compare(Condition.NotEqual, moved.first(), old);
  let may_descend = self.test(Condition.Greater, depth, 0);
  let end = self.start_if(self.builder.binary(Binary.And, has_moved, may_descend));
  let element = self.types.target(pointer.type_id).unwrap();
  let deeper = self.builder.binary_constant(Binary.Subtract, depth, 1);
  self.move_elements_out(Location.at(moved.first(), element), element, count, deeper);
  self.rejoin(end);
}

fn Emitter.move_elements_out(
  &mut self,
  start: Location,
  element: TypeId,
  count: Value,
  depth: Value,
) {
  if self.plan.glue_of(Glue.MoveOut, element) == NO_SYMBOL { return; }
  let counter = self.start_count(count);
  self.move_out(self.element(start, element, counter.index), depth);
  self.end_count(counter);
}

fn Emitter.move_parts_out(&mut self, location: Location, depth: Value) {
  let variants = self.switch_variants(location);
  for position in 0..variants.numbers.len() {
    let variant = self.enter_variant(&variants, position);
    for index in 0..self.field_count(location, variant) {
      self.move_out(self.field(location, variant, index), depth);
    }
  }
  self.rejoin(variants.end);
}
