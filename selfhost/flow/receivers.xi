// Accepts a call that is given a `&mut` while a field that it never changes is borrowed, if the
// source does not show both borrows: the `self` is inferred, or the field is only a loop's or a
// `match`'s subject.
//
//   fn Graph.visit(self, node: Int) { seen[node] = true; for next in edges[node] { visit(next); } }
//
// The callees are read only when such a call would otherwise be an error.
module selfhost.flow.receivers

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.accesses.Use;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.paths.Overlap;
use selfhost.flow.scene.Scene;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// A call, and the place that it has at `position`: `&mut place`, or with `is_passed` the `&mut` that
/// is in the place.
type Handover = { callee: InstanceId; position: Int; place: PlaceId; is_passed: Bool; }

/// True if `statement` only hands a callee a value, whose field with `borrowed` in it stays.
pub fn spares(scene: &Scene, statement: StatementId, borrowed: PlaceId, is_subject: Bool) -> Bool {
  let graph = scene.graph;
  if handover(scene, statement, graph.root(borrowed)) is Some(call)
    && (
      is_subject
        || (call.position == 0 && scene.program.instances[call.callee].traits.infers_receiver)
    )
    && graph.overlap(call.place, borrowed) == Overlap.Contains
  {
    let depth = graph.places[call.place].depth + 1 + call.is_passed as Int32;
    let field = &graph.places[graph.ancestor(borrowed, depth)];
    return field.depth == depth
      && !may_change(scene, call, field.step, &mut Set[(InstanceId, Int)].new());
  }
  false
}

/// What the statement does, if that is only to hand a `&mut` of some part of `root` to a call.
fn handover(scene: &Scene, id: StatementId, root: PlaceId) -> Option[Handover] {
  let statement = &scene.graph.statements[id];
  let (place, is_passed) = match statement.action {
    Action.Call(_, _) => return mutable_argument(scene, id, root),
    Action.Borrow(source, true) => (source, false),
    Action.Use(Operand.Place(source)) => (source, true),
    _ => return None,
  };
  let uses = scene.accesses.of(statement.place);
  if uses.len() != 2
    || !scene.graph.is_temporary(statement.place)
    || scene.graph.root(place) != root
  {
    return None;
  }
  let call = mutable_argument(scene, uses[1].statement, statement.place)?;
  if call.place == statement.place { Some(Handover{ place, is_passed, ..call }) } else { None }
}

/// The one argument of a call that lies in `root`, if it is a `&mut`.
fn mutable_argument(scene: &Scene, id: StatementId, root: PlaceId) -> Option[Handover] {
  var found: Option[Handover] = None;
  if scene.graph.statements[id].action is Action.Call(callee, arguments) {
    for position in 0..arguments.len() {
      if scene.graph.operands.at(arguments, position) is Operand.Place(place)
        && scene.graph.root(place) == root
        && scene.facts.slots[scene.graph.type_of(place)].count > 0
      {
        if found.is_some()
          || !(scene.program.types.kind(scene.graph.type_of(place)) is Type.Borrow(_, true))
        {
          return None;
        }
        found = Some(Handover{ callee, position, place, is_passed: true });
      }
    }
  }
  found
}

/// True if the callee, or one that it hands the value to, may change `field` of that.
fn may_change(
  outer: &Scene,
  given: Handover,
  field: Step,
  seen: &mut Set[(InstanceId, Int)],
) -> Bool {
  let (method, parameter) = (given.callee, parameter_place(given.position));
  if !(field is Step.Field(_, _)) { return true; }
  if !seen.insert((method, given.position)) { return false; }
  var graph = Graph.new();
  var accesses = Accesses.new();
  build(outer.program, outer.facts, method, &Forms.new(outer.program, method), &mut graph);
  accesses.fill(outer.program, outer.summaries, method, &graph);
  let scene = Scene.new(outer.program, outer.summaries, method, &graph, &accesses);
  if accesses.has_raw_access { return true; }
  for access in accesses.of(parameter) {
    if only_reads(&scene, access) { continue; }
    if graph.places[access.place].depth > 1 {
      if graph.places[graph.ancestor(access.place, 2)].step == field { return true; }
    } elif !(
      handover(&scene, access.statement, parameter) is Some(call)
        && call.place == access.place
        && !may_change(outer, call, field, seen)
    ) {
      return true;
    }
  }
  false
}

/// A view that is read may be written through afterwards.
fn only_reads(scene: &Scene, access: Access) -> Bool {
  match access.kind {
    Use.Inspect | Use.Touch | Use.End => true,
    Use.Read | Use.Take | Use.Share =>
      scene.facts.slots[scene.graph.type_of(access.place)].exclusive() == 0,
    _ => false,
  }
}
