// Finds which parts of its parameters a function's views show, down to the field of a struct:
//
//   fn Graph.next(&self, node: Int) -> Vec[Int] { self.edges[node] }        only `self.edges`
//
// A caller may then change the other fields while it reads the result.
module selfhost.flow.sights

use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.NO_EDGE;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.origins.SlotId;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.shown.Sight;
use selfhost.flow.shown.WHOLE;
use selfhost.types.types.Type;

/// A slot through which a value is read, and which field of its referent that lies in.
pub type Look = { slot: SlotId; field: Int32; }

/// None if no borrow leads to `place`.
pub fn look_at(scene: &Scene, origins: &Origins, place: PlaceId) -> Option[Look] {
  let pointer = scene.graph.pointer_to(place)?;
  Some(Look{ slot: origins.ranges[pointer].at(0), field: field_behind(scene, pointer, place) })
}

/// The caller's look for a callee's sight. A constant has none.
pub fn look_for(scene: &Scene, origins: &Origins, call: StatementId, sight: Sight) -> Option[Look] {
  match scene.graph.operand_of(call, sight.position) {
    Operand.Place(argument) =>
      Some(Look{ slot: origins.ranges[argument].at(sight.offset), field: sight.field }),
    _ => None,
  }
}

/// The field that `place` lies in, of a struct that `pointer` borrows.
fn field_behind(scene: &Scene, pointer: PlaceId, place: PlaceId) -> Int32 {
  if scene.graph.root(place) == pointer
    && scene.program.types.kind(scene.graph.type_of(pointer)) is Type.Borrow(_, _)
    && !(scene.graph.places[pointer].step is Step.Address(_))
  {
    return field_below(scene, place, 1);
  }
  WHOLE
}

/// The field that `place` lies in, if its ancestor at `depth` is a struct.
pub fn field_below(scene: &Scene, place: PlaceId, depth: Int32) -> Int32 {
  let part = &scene.graph.places[scene.graph.ancestor(place, depth + 1)];
  if part.depth == depth + 1
    && part.step is Step.Field(_, field)
    && scene.shape(part.parent).variants.len() == 1
  {
    return field;
  }
  WHOLE
}

/// Searches back from the `looks`, and leaves what it finds in `origins`.
pub fn add_sights(shown: &mut Shown, scene: &Scene, origins: &mut Origins, looks: Slice[Look]) {
  origins.start_search();
  for look in looks {
    origins.add_start(look.slot);
    add_sight(shown, scene, &*origins, look);
  }
  origins.search(Direction.Backwards, NO_RANGE);
  for slot in origins.found {
    var next = origins.slots[slot].first_in;
    while next != NO_EDGE {
      let edge = origins.edges[next];
      var field = WHOLE;
      if scene.graph.statements[edge.statement].action is Action.Borrow(place, _) {
        field = field_behind(scene, origins.slots[edge.from].root, place);
      }
      add_sight(shown, scene, &*origins, Look{ slot: edge.from, field });
      next = edge.next_in;
    }
  }
}

fn add_sight(shown: &mut Shown, scene: &Scene, origins: &Origins, look: Look) {
  let slot = &origins.slots[look.slot];
  if !scene.graph.is_parameter(slot.root) { return; }
  let position = (slot.root.index - parameter_place(0).index) as Int;
  let offset = (look.slot.index - origins.ranges[slot.root].start) as Int;
  let is_exact = offset == 0 && !slot.is_merged && !scene.graph.places[slot.root].varies;
  shown.add_sight(Sight{ position, offset, field: if is_exact { look.field } else { WHOLE } });
}
