// Lends to a variable that is assigned again and again, but never changed in place:
//
//   var best = rows[0];
//   for row in rows { if row.len() > best.len() { best = row; } }
module selfhost.flow.lent_variables

use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.types.shape.Ownership;

/// True if the statement gives its first value to an owning `var` that is changed later.
pub fn starts_variable(scene: &Scene, id: StatementId) -> Bool {
  let root = scene.graph.statements[id].place;
  let place = &scene.graph.places[root];
  place.varies
    && !place.type_id.is_primitive()
    && place.step is Step.Variable(local)
    && scene.body.locals[local].is_changed
    && scene.shape(root).ownership == Ownership.Owning
    && scene.facts.is_lendable(scene.program, place.type_id)
    && !scene.graph.is_parameter(root)
    && scene.accesses.of(root)[0].statement == id
}

pub fn Lending.lend_variable(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  root: PlaceId,
  findings: &mut Findings,
) {
  let changes = scene.accesses.changes_of(root);
  if scene.body.regions.len() > 0 || changes.any(|access| access.kind == Use.Change) { return; }
  self.makers.clear();
  self.sources.clear();
  var is_moved_on = false;
  for access in changes {
    match access.kind {
      Use.Write if access.place == root && self.find_sources(scene, loans, access.statement) => {}
      Use.Take => is_moved_on = is_moved_on || findings.moves(access.statement),
      Use.Drop if access.place == root => {}
      Use.End => {}
      _ => return,
    }
  }
  var (copies, moves) = (0, 0);
  for maker in self.makers {
    match scene.graph.statements[maker].action {
      Action.Take(_, _) if findings.fates[maker] == Fate.Copy => copies += 1,
      Action.Take(source, _) if !findings.is_lent[scene.graph.root(source)] => moves += 1,
      Action.Take(_, _) => copies += 1,
      Action.BoxClosure(_) => return,
      _ => {}
    }
  }
  // A value that would only have moved through the variable must not be copied.
  if copies == 0 || (moves > 0 && is_moved_on) { return; }
  // A root that is declared later has been lent already, with no thought for this one.
  for source in self.sources {
    let lender = scene.graph.root(source.place);
    if lender == root || (findings.is_lent[lender] && !scene.graph.is_parameter(lender)) { return; }
  }
  if self.add_all_users(scene, loans, &*findings) {
    self.lend_if_undisturbed(scene, loans, findings);
  }
}
