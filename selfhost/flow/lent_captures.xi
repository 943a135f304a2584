// Lends a closure its captures even though it is kept, as by an iterator:
//
//   (0..3).map(|i| table[i]).sum()              no copy of `table`
//
// A flag in the closure then stops its drop and its copy from touching them. Its last slot shows
// every root that it or a copy of it gets into, and those hold the loans.
module selfhost.flow.lent_captures

use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.lending.Lending;
use selfhost.flow.lending.MOST_SOURCES;
use selfhost.flow.loans.Loans;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.slots.lent_flag;

/// False unless `maker` makes a closure, and its captures can be lent wherever it goes.
pub fn Lending.lend_captures(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  findings: &mut Findings,
) -> Bool {
  let statement = &scene.graph.statements[maker];
  let type_id = scene.graph.type_of(statement.place);
  let captures = match statement.action {
    Action.Construct(_, fields) if lent_flag(&scene.program.types, type_id).is_some() => fields,
    _ => return false,
  };
  if !scene.facts.is_lendable(scene.program, type_id) { return false; }
  self.forget_sources();
  for capture in scene.graph.operands.slice(captures) {
    if capture is Operand.Place(part)
      && !scene.shape(part).is_bitwise
      && !self.find_sources(scene, loans, scene.accesses.of(part)[0].statement)
    {
      return false;
    }
  }
  let holders = match receivers(scene, loans, statement.place) {
    Some(roots) => roots,
    None => return false,
  };
  loans.clear_holders(scene);
  for position in 0..self.makers.len() {
    loans.add_holder(scene, findings, scene.graph.statements[self.makers[position]].place);
  }
  for holder in holders {
    if !self.add_users(scene, loans, findings, holder, 0) { return false; }
  }
  if !self.lend_if_undisturbed(scene, loans, findings) { return false; }
  for holder in holders { self.add_dependant(scene, holder); }
  findings.fates[maker] = Fate.LendCaptures;
  self.lent_closures.push(maker);
  true
}

/// The roots that a closure may get into, unless it can outlast the function.
fn receivers(scene: &Scene, loans: &mut Loans, closure: PlaceId) -> Option[Vec[PlaceId]] {
  let range = loans.origins.ranges[closure];
  loans.origins.start_search();
  loans.origins.add_start(range.at(range.count - 1));
  loans.origins.search(Direction.Forwards, NO_RANGE);
  if loans.origins.found.len() > MOST_SOURCES { return None; }
  var roots = Vec[PlaceId].new();
  for slot in loans.origins.found {
    let root = loans.origins.slots[slot].root;
    if slot == HEAP || root == RESULT || scene.graph.is_parameter(root) { return None; }
    roots.push(root);
  }
  Some(roots)
}
