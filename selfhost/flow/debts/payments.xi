// Finds where a debtor must have its own copy: before it is changed or given away for good, and
// before a source changes while the debtor, or a view of it, is still needed.
module selfhost.flow.debts.payments

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.debts.creditors;
use selfhost.flow.debts.ledger.Ledger;
use selfhost.flow.debts.transfers.is_at_home;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.receivers.Need;
use selfhost.flow.remains.is_own_number;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.tracing.Loan;

/// Nothing is due while `unless` is in debt: that source then frees nothing when it goes.
pub type Payment = { before: StatementId; unless: PlaceId; }

pub fn Payment.always(before: StatementId) -> Payment { Payment{ before, unless: NO_PLACE } }

pub fn Ledger.payments_for_changes(&self, root: PlaceId) -> Vec[Payment] {
  var due = Vec[Payment].new();
  for access in self.scene.accesses.of(root) {
    if self.needs_an_owner(access) { due.push(Payment.always(access.statement)); }
  }
  due
}

fn Ledger.needs_an_owner(&self, access: Access) -> Bool {
  let (scene, id) = (self.scene, access.statement);
  match access.kind {
    _ if is_own_number(scene, access.place) => false,
    Use.Change | Use.Replace => true,
    Use.Write | Use.Drop => !scene.graph.is_root(access.place),
    Use.Take if self.findings.fates[id] == Fate.Move =>
      !is_at_home(scene, scene.graph.statements[id].place, id),
    Use.Take | Use.Share => self.findings.fates[id] == Fate.Extract,
    Use.Consume if self.findings.consumes(access) =>
      !self.debts.is_handed_on(scene, self.findings, id) && !is_passed_on_credit(scene, access),
    _ => false,
  }
}

pub fn is_passed_on_credit(scene: &Scene, access: Access) -> Bool {
  if scene.credit_of(access.statement) is Some(credit) {
    for position in credit.positions() {
      if scene.graph.operand_of(access.statement, position) == Operand.Place(access.place) {
        return true;
      }
    }
  }
  false
}

/// Also fills `shown`. False if `root` had better not be a debtor.
pub fn Ledger.add_payments_for_sources(
  &mut self,
  root: PlaceId,
  due: &mut Vec[Payment],
  shown: &mut Shown,
) -> Bool {
  let scene = self.scene;
  let creditors = match self.creditors_of(root) {
    Some(found) if !found.are_none() => found,
    _ => return false,
  };
  if root == RESULT {
    match creditors.shown {
      Some(found) if self.credit.allows(&found) => *shown = found,
      _ => return false,
    }
  }
  self.loans.hold_by_debtor(scene, self.findings, root);
  self.steps_left -= self.loans.life.len();
  for id in self.indebting_writes(root) { due.extend(&self.disturbances(&creditors.loans, id)); }
  self.add_payments_for_views(root, &creditors.loans, due)
    && self.are_dependants_undisturbed(root, &creditors.loans)
    && self.steps_left > 0
}

/// A view goes on pointing into the source after a payment, so that must come before the view.
fn Ledger.add_payments_for_views(
  &mut self,
  root: PlaceId,
  sources: Slice[Loan],
  due: &mut Vec[Payment],
) -> Bool {
  let scene = self.scene;
  for access in scene.accesses.of(root) {
    if access.kind != Use.Share { continue; }
    self.loans.clear_holders(scene);
    if !self.loans.add_views(scene, self.findings, access.statement) { return false; }
    if !self.disturbances(sources, access.statement).is_empty() {
      due.push(Payment.always(access.statement));
    }
  }
  true
}

/// False if a source changes while a root that is lent a part of `root` is needed.
fn Ledger.are_dependants_undisturbed(&mut self, root: PlaceId, sources: Slice[Loan]) -> Bool {
  let scene = self.scene;
  for dependant in self.lending.dependants_of(root) {
    self.loans.clear_holders(scene);
    if !self.lending.add_users(scene, self.loans, self.findings, dependant, 0) { return false; }
    for access in scene.accesses.changes_of(dependant) {
      if access.kind == Use.Write && !self.disturbances(sources, access.statement).is_empty() {
        return false;
      }
    }
  }
  true
}

/// What may change the `sources` after `from`, while the holders in hand are needed.
fn Ledger.disturbances(&mut self, sources: Slice[Loan], from: StatementId) -> Vec[Payment] {
  let scene = self.scene;
  var found = Vec[Payment].new();
  for source in sources {
    if self.steps_left <= 0 { break; }
    self.loans.find_conflicts(scene, self.findings, source, from);
    self.steps_left -= 1 + self.loans.held.len();
    let lender = scene.graph.root(source.place);
    let unless = if self.debts.has(lender) { lender } else { NO_PLACE };
    for conflict in self.loans.conflicts {
      if conflict.fault != Fault.Changed
        || !self.loans.receivers.spares(scene, conflict.statement, source, Need.Lending)
      {
        found.push(Payment{ before: self.start_of_change(conflict.statement), unless });
      }
    }
  }
  found
}

/// An assignment may follow a move out of the old value, which only a binding's address shows.
fn Ledger.start_of_change(&self, change: StatementId) -> StatementId {
  let (graph, take) = (self.scene.graph, StatementId{ index: (change.index - 2).max(0) });
  let is_emptied = self.findings.fates[take] == Fate.Extract
    && graph.statements[take].action is Action.Take(_, _)
    && graph.statements.items[take.index + 1].action is Action.Use(Operand.Place(old))
    && !graph.is_temporary(old);
  if is_emptied { take } else { change }
}
