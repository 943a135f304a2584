// Accepts a call of a method whose `self` is only inferred to be `&mut`, while a field that the
// method never changes is borrowed:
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

/// A call, and the place that it has as its first argument: `&mut place`, or with `is_passed` the
/// `&mut` that is in the place.
type Handover = { callee: InstanceId; place: PlaceId; is_passed: Bool; }

/// True if `statement` only hands such a method a value, whose field with `borrowed` in it stays.
pub fn spares(scene: &Scene, statement: StatementId, borrowed: PlaceId) -> Bool {
  let graph = scene.graph;
  if handover(scene, statement) is Some(call)
    && scene.program.instances[call.callee].traits.infers_receiver
    && graph.root(call.place) == graph.root(borrowed)
    && graph.overlap(call.place, borrowed) == Overlap.Contains
  {
    let depth = graph.places[call.place].depth + 1 + call.is_passed as Int32;
    let field = &graph.places[graph.ancestor(borrowed, depth)];
    return field.depth == depth
      && !may_change(scene, call.callee, field.step, &mut Set[InstanceId].new());
  }
  false
}

fn handover(scene: &Scene, id: StatementId) -> Option[Handover] {
  let statement = &scene.graph.statements[id];
  let (place, is_passed) = match statement.action {
    Action.Call(_, _) => {
      let (callee, place) = receiver_of(scene, id)?;
      return Some(Handover{ callee, place, is_passed: true });
    }
    Action.Borrow(source, true) => (source, false),
    Action.Use(Operand.Place(source)) => (source, true),
    _ => return None,
  };
  let uses = scene.accesses.of(statement.place);
  if uses.len() != 2 || !scene.graph.is_temporary(statement.place) { return None; }
  let (callee, receiver) = receiver_of(scene, uses[1].statement)?;
  if receiver == statement.place { Some(Handover{ callee, place, is_passed }) } else { None }
}

/// The callee and first argument of a call, if that is a `&mut`.
fn receiver_of(scene: &Scene, id: StatementId) -> Option[(InstanceId, PlaceId)] {
  if scene.graph.statements[id].action is Action.Call(callee, arguments)
    && scene.graph.operands.slice(arguments).first() is Some(Operand.Place(receiver))
    && scene.program.types.kind(scene.graph.type_of(receiver)) is Type.Borrow(_, true)
  {
    return Some((callee, receiver));
  }
  None
}

/// True if `method`, or one that it hands its `self` to, may change `field` of that.
fn may_change(outer: &Scene, method: InstanceId, field: Step, seen: &mut Set[InstanceId]) -> Bool {
  if !(field is Step.Field(_, _)) { return true; }
  if !seen.insert(method) { return false; }
  var graph = Graph.new();
  var accesses = Accesses.new();
  build(outer.program, outer.facts, method, &Forms.new(outer.program, method), &mut graph);
  accesses.fill(outer.program, outer.summaries, &graph);
  let scene = Scene.new(outer.program, outer.summaries, method, &graph, &accesses);
  if accesses.has_raw_access { return true; }
  for access in accesses.of(parameter_place(0)) {
    if only_reads(&scene, access) { continue; }
    if graph.places[access.place].depth > 1 {
      if graph.places[graph.ancestor(access.place, 2)].step == field { return true; }
    } elif !(
      handover(&scene, access.statement) is Some(call)
        && call.place == access.place
        && !may_change(outer, call.callee, field, seen)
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
