// Checks each `let` that has no initialiser.
module selfhost.flow.assignments

use selfhost.check.typed.LocalKind;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Step;
use selfhost.flow.liveness.stretch_at;
use selfhost.flow.moves.Moves;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;

/// Checks that a `let` is assigned before each read, and never twice.
pub fn Moves.check_assignments(
  &mut self,
  scene: &Scene,
  accesses: Slice[Access],
  findings: &mut Findings,
) {
  let root = accesses[0].place;
  for access in accesses {
    if access.place == root && (access.kind == Use.Write || access.kind == Use.Declare) {
      self.liveness.add_definition(access.statement);
    } elif access.place != root || (access.kind != Use.Drop && access.kind != Use.End) {
      self.liveness.add_use(access.statement);
    }
  }
  self.solve(scene);
  let declared = accesses[0].statement;
  if stretch_at(&self.needed, declared.index + 1) is Some(stretch) {
    findings.report(Fault.Unassigned, root, scene.span(stretch.next_use), scene.span(declared));
  }
  if !(
    scene.graph.places[root].step is Step.Variable(local)
      && scene.body.locals[local].kind == LocalKind.Let
  ) {
    return;
  }
  self.liveness.add_definition(declared);
  for access in accesses {
    if access.place == root && access.kind == Use.Write { self.liveness.add_use(access.statement); }
  }
  self.solve(scene);
  for access in accesses {
    if access.place == root
      && access.kind == Use.Write
      && stretch_at(&self.needed, access.statement.index + 1) is Some(stretch)
    {
      let first = scene.span(access.statement);
      return findings.report(Fault.Reassigned, root, scene.span(stretch.next_use), first);
    }
  }
}
