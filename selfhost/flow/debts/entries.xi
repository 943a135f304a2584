// Lists the statements that bear on a flag, and finds which debtors may be only partly in debt.
module selfhost.flow.debts.entries

use selfhost.flow.accesses.Use;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.transfers.Manner;
use selfhost.flow.debts.transfers.Transfer;
use selfhost.flow.debts.transfers.transfer_at;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Credit;

/// What a root owes once the statement has written it.
pub enum Owed {
  Nothing,
  Copy(source: PlaceId),
  AsMuchAs(transfer: Transfer),
  AsTheCallSays(may_stay: Bool),
}

/// A statement that writes a debtor, may write a debt, or calls on credit. If it writes a field of
/// a debtor, `replaced` has the bits of that.
pub type Entry = { statement: StatementId; owed: Owed; replaced: Int32; credit: Credit; }

pub fn list_entries(scene: &Scene, findings: &Findings, debts: &Debts) -> Vec[Entry] {
  var entries = Vec[Entry].new();
  if debts.debtors.is_empty() && scene.facts.credits.is_empty() { return entries; }
  for id in scene.graph.statements.ids() {
    let credit = scene.credit_of(id);
    if credit.is_none() && debts.debtors.is_empty() { continue; }
    let owed = if credit is Some(terms) && terms.result.is_some() {
      Owed.AsTheCallSays(debts.incurred.contains(&id))
    } elif scene.graph.statements[id].action is Action.Take(source, _)
      && debts.incurred.contains(&id)
    {
      Owed.Copy(source)
    } elif transfer_at(scene, findings, id) is Some(transfer)
      && transfer.givers.any(|root| debts.has(root))
    {
      Owed.AsMuchAs(transfer)
    } else {
      Owed.Nothing
    };
    let place = scene.graph.statements[id].place;
    let root = scene.graph.root(place);
    let is_written = debts.has(root) && scene.accesses.has(root, id, Use.Write);
    if owed is Owed.Nothing && !is_written && credit.is_none() { continue; }
    var entry = Entry{ statement: id, owed, replaced: 0, credit: Credit.none() };
    if credit is Some(terms) { entry.credit = terms.clone(); }
    if is_written && place != root && scene.extent_of(place).place == place {
      entry.replaced = scene.bits_of(place);
    }
    entries.push(entry);
  }
  entries
}

/// The roots whose parts may not all be in debt together.
pub fn find_mixed(graph: &Graph, debts: &Debts, entries: Slice[Entry]) -> Set[PlaceId] {
  var waiting = Vec[PlaceId].new();
  var receivers = Map[PlaceId, Vec[PlaceId]].new();
  for debtor in debts.debtors {
    if debtor.payments.any(|payment| payment.parts != WHOLLY) { waiting.push(debtor.root); }
  }
  for entry in entries {
    let root = graph.root(graph.statements[entry.statement].place);
    if entry.replaced != 0 && entry.replaced != WHOLLY { waiting.push(root); }
    match entry.owed {
      Owed.AsTheCallSays(true) if entry.credit.is_mixed => waiting.push(root),
      Owed.AsMuchAs(transfer) => match transfer.manner {
        Manner.Together | Manner.Popped(_) => {}
        Manner.Moved(_) | Manner.Fields if transfer.givers.len() == 1 =>
          receivers.get_or_insert(transfer.givers[0], Vec[PlaceId].new()).push(root),
        _ => waiting.push(transfer.receiver),
      },
      _ => {}
    }
  }
  var mixed = Set[PlaceId].new();
  while let Some(root) = waiting.pop() {
    if debts.has(root) && mixed.insert(root) && receivers.get_ref(&root) is Some(later) {
      waiting.extend(later);
    }
  }
  mixed
}
