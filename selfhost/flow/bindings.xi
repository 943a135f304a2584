// Chooses the form of a binding that could have two.
//
// A plain binding that is borrowed may be a copy or the payload itself. A copy frees the subject to
// change, but a borrow of it ends with the arm. So a function that returns a view starts with the
// payload, and any other with a copy. An owning binding that is moved on stays in its subject until
// then, unless the subject is replaced first:
//
//   while let Some(link) = rest { rest = link.next.take(); keep(link); }
//
// If the first form breaks a rule, the graph is built again with the other.
module selfhost.flow.bindings

use selfhost.check.program.Program;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.LocalKind;
use selfhost.check.typed.PatternKind;
use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.paths.Overlap;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Later;
use selfhost.flow.scene.Problem;
use selfhost.flow.scene.Scene;
use selfhost.source.span.Span;
use selfhost.types.types.InstanceId;

pub type Forms = {
  /// Plain bindings that refer to their payload, and owning ones that take it at once.
  in_place: Set[LocalId];
  moved_out: Set[LocalId];
  reconsidered: Set[LocalId];
}

pub fn Forms.new(program: &Program, instance: InstanceId) -> Forms {
  let body = &program.instances[instance].body;
  var forms = Forms{
    in_place: Set[LocalId].new(),
    moved_out: Set[LocalId].new(),
    reconsidered: Set[LocalId].new(),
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
  if (problem.fault == Fault.Ended || problem.fault == Fault.Changed)
    && problem.later != Later.Return
    && scene.graph.places[scene.graph.root(problem.place)].step is Step.Variable(local)
    && scene.body.locals[local].kind == LocalKind.Binding
    && self.reconsidered.insert(local)
  {
    return self.in_place.insert(local);
  }
  // In `link = node.borrow().next`, only the guard's drop still needs the old node.
  let is_held_by_drop = problem.fault == Fault.Changed && problem.later is Later.Drop(_);
  let bound_at = if is_held_by_drop { watch_over(scene, problem) } else { problem.cause };
  for pattern in scene.body.patterns.items {
    if pattern.span == bound_at
      && pattern.kind is PatternKind.Bind(local)
      && self.reconsidered.insert(local)
    {
      let is_moved = (is_held_by_drop && bound_at != problem.cause)
        || (problem.fault == Fault.SubjectReplaced && is_taken_from(scene, problem.place));
      if is_moved { self.moved_out.insert(local); }
      let was_in_place = self.in_place.contains(&local);
      self.in_place.remove(&local);
      return is_moved || was_in_place;
    }
  }
  false
}

/// Where the latest binding that stands for the lent place was bound; else the loan's own span.
fn watch_over(scene: &Scene, problem: &Problem) -> Span {
  let graph = scene.graph;
  var span = problem.cause;
  for statement in graph.statements.items {
    if statement.action is Action.Watch(payload, false)
      && graph.root(payload) == graph.root(problem.place)
      && statement.span.start.offset < problem.cause.start.offset
      && graph.overlap(payload, problem.place) is Overlap.Same | Overlap.Contains
    {
      span = statement.span;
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
