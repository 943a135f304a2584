// Chooses, for a plain binding that is borrowed, between a copy and the payload itself.
//
// A copy frees the subject to change, but a borrow of it ends with the arm. So a function that
// returns a view starts with the payload, and any other with a copy. If that breaks a rule, the
// graph is built again with the other choice.
module selfhost.flow.bindings

use selfhost.check.program.Program;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.LocalKind;
use selfhost.check.typed.PatternKind;
use selfhost.flow.graph.Step;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Problem;
use selfhost.flow.scene.Scene;
use selfhost.types.types.InstanceId;

/// The bindings that start as their payloads.
pub fn borrowed_bindings(program: &Program, instance: InstanceId) -> Vec[LocalId] {
  let body = &program.instances[instance].body;
  var bindings = Vec[LocalId].new();
  if !program.types.shape(body.result).is_view { return bindings; }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Borrow(place, false) {
      var base = place;
      while body.exprs[base].kind is ExprKind.Field(whole, _) | ExprKind.Element(whole, _)
        | ExprKind.Unwrap(whole, _, _)
      {
        base = whole;
      }
      if body.exprs[base].kind is ExprKind.Local(local) && body.locals[local].kind == LocalKind.Binding
        && !bindings.contains(&local)
      {
        bindings.push(local);
      }
    }
  }
  bindings
}

/// The binding whose other form might avoid `problem`.
pub fn blamed_binding(scene: &Scene, problem: &Problem, in_place: Slice[LocalId]) -> Option[LocalId] {
  if problem.fault == Fault.Ended && !problem.is_returned
    && scene.graph.places[scene.graph.root(problem.place)].step is Step.Variable(local)
    && scene.body.locals[local].kind == LocalKind.Binding
  {
    return Some(local);
  }
  for pattern in scene.body.patterns.items {
    if pattern.span == problem.cause && pattern.kind is PatternKind.Bind(local) && in_place.contains(&local) {
      return Some(local);
    }
  }
  None
}
