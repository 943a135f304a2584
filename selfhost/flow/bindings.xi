// Chooses the form of a binding that could have two.
//
// A plain binding that is borrowed may be a copy or the payload itself. A copy frees the subject to
// change, but a borrow of it ends with the arm. So a function that returns a view starts with the
// payload, and any other with a copy. An owning binding that is moved on stays in its subject until
// then, unless the subject is replaced first:
//
//   while let Some(link) = rest { rest = link.next.take(); keep(link); }
//
// If the first form breaks a rule, the graph is built again with the other. The same goes for a
// function value with state, which is first borrowed for its call.
module selfhost.flow.bindings

use selfhost.check.program.Program;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.LocalKind;
use selfhost.check.typed.PatternKind;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.paths.Overlap;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Later;
use selfhost.flow.scene.Problem;
use selfhost.flow.scene.Scene;
use selfhost.flow.sharing.Bound;
use selfhost.source.span.Span;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;

/// The assignment of a subject is looked for among so many changes to its root.
const REACH: Int = 64;

pub type Forms = {
  /// Plain bindings that refer to their payload, and owning ones that take it at once.
  in_place: Set[LocalId];
  moved_out: Set[LocalId];
  reconsidered: Set[LocalId];
  /// Function values that are called through an alias, since the call may replace them.
  aliased: Set[ExprId];
  /// Borrows in place of which an heir is given the value.
  bequests: Set[ExprId];
  /// A binding behind a borrow is a name for its payload, not its address, so that it can be moved
  /// from before its subject is assigned. Only for a body that is sound with addresses.
  names_payloads: Bool;
}

pub fn Forms.new(program: &Program, instance: InstanceId) -> Forms {
  let body = &program.instances[instance].body;
  var forms = Forms{
    in_place: Set[LocalId].new(),
    moved_out: Set[LocalId].new(),
    reconsidered: Set[LocalId].new(),
    aliased: Set[ExprId].new(),
    bequests: Set[ExprId].new(),
    names_payloads: false,
  };
  if !program.types.shape(body.result).is_view { return forms; }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Borrow(place, false) {
      var base = place;
      while body.exprs[base].kind is ExprKind.Field(whole, _) | ExprKind.Element(whole, _)
      | ExprKind.Unwrap(whole, _, _) {
        base = whole;
      }
      if body.exprs[base].kind is ExprKind.Local(local) { forms.in_place.insert(local); }
    }
  }
  forms
}

/// Gives its other form to a binding that may be to blame for `problem`. False if there is none.
pub fn Forms.reconsider(&mut self, scene: &Scene, problem: &Problem) -> Bool {
  if replaced_callee(scene, problem) is Some(callee) { return self.aliased.insert(callee); }
  if (problem.fault == Fault.Ended || problem.fault == Fault.Changed)
    && problem.later != Later.Return
    && scene.graph.places[scene.graph.root(problem.place)].step is Step.Variable(local)
    && scene.body.locals[local].kind == LocalKind.Binding
    && self.reconsidered.insert(local)
  {
    return self.in_place.insert(local);
  }
  let holder = early_owner(scene, problem);
  let bound_at = holder.unwrap_or(problem.cause);
  for pattern in scene.body.patterns.items {
    if pattern.span == bound_at
      && pattern.kind is PatternKind.Bind(local)
      && self.reconsidered.insert(local)
    {
      let is_moved = holder.is_some()
        || (problem.fault == Fault.SubjectReplaced && is_taken_from(scene, problem.place));
      if is_moved { self.moved_out.insert(local); }
      let was_in_place = self.in_place.contains(&local);
      self.in_place.remove(&local);
      return is_moved || was_in_place;
    }
  }
  false
}

/// True if a binding is read out of a subject that is assigned soon afterwards.
pub fn reads_a_replaced_payload(scene: &Scene, findings: &Findings) -> Bool {
  let graph = scene.graph;
  for id in scene.accesses.calls {
    if graph.statements[id].action is Action.Take(source, _)
      && graph.places[graph.root(source)].step is Step.Address(_)
      && scene.shape(source).ownership == Ownership.Owning
      && !findings.moves(id)
    {
      let payload = outermost_payload(scene, source);
      let changes = scene.accesses.changes_of(graph.root(payload));
      let first = first_from(changes, id.index);
      for access in changes.slice(first, changes.len().min(first + REACH)) {
        if access.kind == Use.Replace && graph.overlap(access.place, payload) == Overlap.Contains {
          return true;
        }
      }
    }
  }
  false
}

/// The place that `place` lies in, by way of the addresses of bindings.
fn outermost_payload(scene: &Scene, place: PlaceId) -> PlaceId {
  let root = scene.graph.root(place);
  if scene.graph.places[root].step is Step.Address(_)
    && scene.graph.statements[scene.accesses.of(root)[0].statement].action is Action.Borrow(
      payload,
      _,
    )
  {
    return outermost_payload(scene, payload);
  }
  place
}

/// The function value whose call is to blame, if it may be called while nothing borrows it. Its
/// result must not lend from it, and no other thread may get it meanwhile.
fn replaced_callee(scene: &Scene, problem: &Problem) -> Option[ExprId] {
  let types = &scene.program.types;
  let type_id = scene.graph.type_of(problem.place);
  if types.kind(type_id) is Type.Function(_, returned)
    && !types.shape(returned).is_view
    && !scene.summaries.crossings.functions.contains_key(&(type_id, Bound.Send))
  {
    for expr in scene.body.exprs.items {
      if expr.kind is ExprKind.CallValue(callee, _)
        && scene.body.exprs[callee].span == problem.cause
      {
        return Some(callee);
      }
    }
  }
  None
}

/// Where a binding was bound that must own its value from the start: a resource of an or-pattern,
/// or the `node` of `link = node.borrow().next`, which the guard's drop still needs.
fn early_owner(scene: &Scene, problem: &Problem) -> Option[Span] {
  let graph = scene.graph;
  let root = graph.root(problem.place);
  if problem.fault == Fault.CannotMoveOut && graph.places[root].step is Step.Address(_) {
    let binding = &graph.statements[scene.accesses.of(root)[0].statement];
    let is_joined = binding.action is Action.Borrow(source, _)
      && graph.places[graph.root(source)].varies
      && graph.places[graph.root(source)].step is Step.Address(_);
    if is_joined { return Some(binding.span); }
  }
  var span: Option[Span] = None;
  if problem.fault != Fault.Changed || !(problem.later is Later.Drop(_)) { return span; }
  for statement in graph.statements.items {
    if statement.action is Action.Watch(payload, false)
      && graph.root(payload) == root
      && statement.span.start.offset < problem.cause.start.offset
      && graph.overlap(payload, problem.place) is Overlap.Same | Overlap.Contains
    {
      span = Some(statement.span);
    }
  }
  span
}

fn is_taken_from(scene: &Scene, payload: PlaceId) -> Bool {
  for access in scene.accesses.of(scene.graph.root(payload)) {
    let overlap = scene.graph.overlap(access.place, payload);
    if access.kind == Use.Take && (overlap == Overlap.Same || overlap == Overlap.Inside) {
      return true;
    }
  }
  false
}
