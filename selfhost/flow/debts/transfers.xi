// Which statements move a debt from one root to another.
module selfhost.flow.debts.transfers

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.debts.vectors.Shuffle;
use selfhost.flow.debts.vectors.shuffle_at;
use selfhost.flow.drops.home_of;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.lending.MOST_SOURCES;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;

pub enum Manner {
  /// The receiver is one giver, or a part of it.
  Moved(source: PlaceId),
  /// Each giver is a field, with its own bits in the receiver's flag.
  Fields,
  /// The givers are in debt as the receiver only if they all wholly are.
  Together,
  /// Likewise, as the elements of a new vector.
  Listed,
  /// The giver is one more element.
  Pushed,
  /// The receiver is an element of the giver, or of a vector in it.
  Popped(vector: PlaceId),
}

pub type Transfer = { receiver: PlaceId; givers: Vec[PlaceId]; manner: Manner; }

/// None unless the statement moves the values of some roots, or a part of one, into a root.
pub fn transfer_at(scene: &Scene, findings: &Findings, id: StatementId) -> Option[Transfer] {
  let graph = scene.graph;
  let statement = &graph.statements[id];
  let shuffle = shuffle_at(scene, id);
  let receiver = if shuffle is Some((Shuffle.Push, vector)) { vector } else { statement.place };
  if !graph.is_root(receiver)
    || findings.is_lent[receiver]
    || graph.is_global(receiver)
    || !scene.facts.is_lendable(scene.program, graph.type_of(receiver))
  {
    return None;
  }
  let division = scene.facts.divisions[graph.type_of(receiver)];
  let (operands, manner) = match statement.action {
    Action.Take(source, _) if findings.fates[id] == Fate.Move =>
      return Some(Transfer{ receiver, givers: [graph.root(source)], manner: Manner.Moved(source) }),
    Action.Use(Operand.Place(value)) if graph.is_temporary(value) =>
      return Some(Transfer{ receiver, givers: [value], manner: Manner.Moved(value) }),
    _ if scene.shape(receiver).is_view => return None,
    Action.Construct(_, fields) if division.is_split => (fields, Manner.Fields),
    Action.Construct(_, parts) | Action.Array(parts) => (parts, Manner.Together),
    Action.VecOf(_, elements) if division.count == 2 => (elements, Manner.Listed),
    Action.Call(_, arguments) if shuffle is Some((Shuffle.Push, _)) => (arguments, Manner.Pushed),
    _ if shuffle is Some((_, vector)) => {
      return Some(Transfer{
        receiver,
        givers: [graph.root(vector)],
        manner: Manner.Popped(vector),
      });
    }
    _ => return None,
  };
  if operands.len() > MOST_SOURCES { return None; }
  var givers = Vec[PlaceId].new();
  for operand in graph.operands.slice(operands) {
    if operand is Operand.Place(part) && !scene.shape(part).is_bitwise { givers.push(part); }
  }
  if givers.is_empty() { None } else { Some(Transfer{ receiver, givers, manner }) }
}

/// The root that the statement may move a debt to.
pub fn Debts.handed_to(
  &self,
  scene: &Scene,
  findings: &Findings,
  id: StatementId,
) -> Option[PlaceId] {
  let transfer = transfer_at(scene, findings, id)?;
  let is_handed_on = if transfer.manner == Manner.Fields {
    transfer.givers.any(|root| self.has(root))
  } else {
    transfer.givers.all(|root| self.has(root))
  };
  if is_handed_on && is_at_home(scene, transfer.receiver, id) {
    Some(transfer.receiver)
  } else {
    None
  }
}

/// The root that the call which `borrow` is for may move an element in debt to.
pub fn Debts.shuffled_to(
  &self,
  scene: &Scene,
  findings: &Findings,
  borrow: Access,
) -> Option[PlaceId] {
  if borrow.kind != Use.Change { return None; }
  let call = StatementId{ index: borrow.statement.index + 1 };
  shuffle_at(scene, call)?;
  self.handed_to(scene, findings, call)
}

/// True if `borrow` is for a `push` that may leave its vector in debt.
pub fn Debts.pushes_on_credit(&self, scene: &Scene, findings: &Findings, borrow: Access) -> Bool {
  self.shuffled_to(scene, findings, borrow) == Some(borrow.place)
}

/// True if `root` belongs to the very confined block that the statement is in. A debt stays within
/// one, since to change its flag from another would be an act.
pub fn is_at_home(scene: &Scene, root: PlaceId, id: StatementId) -> Bool {
  scene.body.regions.len() == 0 || scene.home_of(id) == home_of(scene.graph, scene.accesses, root)
}
