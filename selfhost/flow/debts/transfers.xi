// Which statements move a debt from one root to another.
module selfhost.flow.debts.transfers

use selfhost.flow.accesses.Use;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.drops.home_of;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;

/// The roots whose values, or a part of one, the statement moves into its own root.
pub fn givers(scene: &Scene, findings: &Findings, id: StatementId) -> Vec[PlaceId] {
  let graph = scene.graph;
  let statement = &graph.statements[id];
  var roots = Vec[PlaceId].new();
  if !graph.is_root(statement.place)
    || findings.is_lent[statement.place]
    || graph.is_global(statement.place)
    || !scene.facts.is_lendable(scene.program, graph.type_of(statement.place))
  {
    return roots;
  }
  match statement.action {
    Action.Take(source, _) if findings.fates[id] == Fate.Move => roots.push(graph.root(source)),
    Action.Use(Operand.Place(value)) if graph.is_temporary(value) => roots.push(value),
    Action.Construct(_, fields) if !scene.shape(statement.place).is_view => {
      for field in graph.operands.slice(fields) {
        if field is Operand.Place(part) && !scene.shape(part).is_bitwise { roots.push(part); }
      }
    }
    _ => {}
  }
  roots
}

/// True if the statement may move a debt. One flag speaks for a whole value, so all of its parts
/// must be in debt.
pub fn Debts.is_handed_on(&self, scene: &Scene, findings: &Findings, id: StatementId) -> Bool {
  let roots = givers(scene, findings, id);
  !roots.is_empty()
    && roots.all(|root| self.has(root))
    && is_at_home(scene, scene.graph.statements[id].place, id)
}

/// True if `root` belongs to the very confined block that the statement is in. A debt stays within
/// one, since to change its flag from another would be an act.
pub fn is_at_home(scene: &Scene, root: PlaceId, id: StatementId) -> Bool {
  scene.body.regions.len() == 0 || scene.home_of(id) == home_of(scene.graph, scene.accesses, root)
}
