// Accepts a call that is given a `&mut` while a field that it never changes is borrowed, if the
// source does not show both borrows: the `self` is inferred, or the field is only a loop's or a
// `match`'s subject.
//
//   fn Graph.visit(self, node: Int) { seen[node] = true; for next in edges[node] { visit(next); } }
//
// Such a call does not end a lending either. The callees are read only when it would otherwise be an
// error or cost a copy.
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
use selfhost.flow.shown.WHOLE;
use selfhost.flow.tracing.Loan;
use selfhost.flow.views.add_new;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// A function's `&mut` parameter.
type Receiver = { callee: InstanceId; position: Int; }

/// What a call gives its receiver: `&mut place`, or with `is_passed` the `&mut` that is in the place.
type Handover = { receiver: Receiver; place: PlaceId; is_passed: Bool; }

/// The fields that a function changes itself, and to whom it hands the whole value.
type Changes = { fields: Vec[Step]; handovers: Vec[Receiver]; }

pub type Receivers = { known: Map[Receiver, Option[Changes]]; }

/// Why the field must stay as it is.
pub enum Need { Borrow, Subject, Lending }

/// A copy is simply made if more callees than this would have to be read.
const MOST_CALLEES: Int = 64;

pub fn Receivers.new() -> Receivers { Receivers{ known: Map[Receiver, Option[Changes]].new() } }

/// True if `statement` only hands a callee a value, whose field that is lent stays.
pub fn Receivers.spares(
  &mut self,
  scene: &Scene,
  statement: StatementId,
  loan: Loan,
  need: Need,
) -> Bool {
  let graph = scene.graph;
  if handover(scene, statement, graph.root(loan.place)) is Some(call)
    && (need != Need.Borrow || is_inferred(scene, call.receiver))
    && graph.overlap(call.place, loan.place) != Overlap.Apart
    && lent_field(graph, loan, graph.places[call.place].depth + call.is_passed as Int32) is Some(
      field,
    )
  {
    let most = if need == Need.Lending { MOST_CALLEES } else { Int.max_value() };
    return !self.may_change(scene, call.receiver, field, most);
  }
  false
}

/// The one field that `loan` needs, of the value that is `depth` steps from its root.
fn lent_field(graph: &Graph, loan: Loan, depth: Int32) -> Option[Step] {
  if loan.field != WHOLE && loan.depth(graph) == depth { return Some(Step.Field(0, loan.field)); }
  let part = &graph.places[graph.ancestor(loan.place, depth + 1)];
  if part.depth == depth + 1 && part.step is Step.Field(_, _) { Some(part.step) } else { None }
}

fn is_inferred(scene: &Scene, receiver: Receiver) -> Bool {
  receiver.position == 0 && scene.program.instances[receiver.callee].traits.infers_receiver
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
        found = Some(Handover{ receiver: Receiver{ callee, position }, place, is_passed: true });
      }
    }
  }
  found
}

/// True if the callee, or one that it hands the value to, may change `field` of that.
fn Receivers.may_change(&mut self, scene: &Scene, given: Receiver, field: Step, most: Int) -> Bool {
  var seen = Set[Receiver].new();
  var waiting = [given];
  while let Some(receiver) = waiting.pop() {
    if !seen.insert(receiver) { continue; }
    if seen.len() > most { return true; }
    if !self.known.contains_key(&receiver) {
      self.known.insert(receiver, changes_by(scene, receiver));
    }
    match self.known.get_ref(&receiver).unwrap() {
      Some(changes) if !changes.fields.contains(&field) => waiting.extend(&changes.handovers),
      _ => return true,
    }
  }
  false
}

/// None if it may change any part.
fn changes_by(outer: &Scene, receiver: Receiver) -> Option[Changes] {
  let (method, parameter) = (receiver.callee, parameter_place(receiver.position));
  var graph = Graph.new();
  var accesses = Accesses.new();
  build(outer.program, outer.facts, method, &Forms.new(outer.program, method), &mut graph);
  accesses.fill(outer.program, outer.summaries, method, &graph);
  let scene = Scene.new(outer.program, outer.summaries, method, &graph, &accesses);
  if accesses.has_raw_access { return None; }
  var changes = Changes{ fields: Vec[Step].new(), handovers: Vec[Receiver].new() };
  for access in accesses.of(parameter) {
    if only_reads(&scene, access) { continue; }
    if graph.places[access.place].depth > 1 {
      add_new(&mut changes.fields, graph.places[graph.ancestor(access.place, 2)].step);
    } else {
      let call = handover(&scene, access.statement, parameter)?;
      if call.place != access.place { return None; }
      changes.handovers.push(call.receiver);
    }
  }
  Some(changes)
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
