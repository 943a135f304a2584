// Finds where a debtor must have its own copy: before it is changed or given away for good, and
// before a source changes while the debtor, or a view of it, is still needed.
module selfhost.flow.debts.payments

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.debts.creditors.is_of_cell_guard;
use selfhost.flow.debts.ledger.Ledger;
use selfhost.flow.debts.parts.ELEMENTS;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.parts.bits;
use selfhost.flow.debts.storage.is_unseen_by;
use selfhost.flow.debts.storage.may_hold;
use selfhost.flow.debts.transfers.is_at_home;
use selfhost.flow.debts.vectors.Shuffle;
use selfhost.flow.debts.vectors.has_own_elements;
use selfhost.flow.debts.vectors.shuffle_by;
use selfhost.flow.exposure.Threat;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.receivers.Need;
use selfhost.flow.remains.is_own_number;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.tracing.Loan;

pub type Payment = { before: StatementId; parts: Int32; unless: Option[Excuse]; }

/// Nothing is due while these parts of a source are in debt, as it then frees none of them.
pub type Excuse = { lender: PlaceId; parts: Int32; }

pub fn Payment.always(before: StatementId) -> Payment {
  Payment{ before, parts: WHOLLY, unless: None }
}

pub fn Ledger.payments_for_changes(&self, root: PlaceId) -> Vec[Payment] {
  var due = Vec[Payment].new();
  for access in self.scene.accesses.of(root) {
    if !self.needs_an_owner(access) { continue; }
    let parts = self.parts_to_own(access);
    if parts != 0 { due.push(Payment{ parts, ..Payment.always(access.statement) }); }
  }
  due
}

fn Ledger.parts_to_own(&self, change: Access) -> Int32 {
  let scene = self.scene;
  let is_handed_on = self.debts.shuffled_to(scene, self.findings, change).is_some();
  match shuffle_by(scene, change) {
    Some(Shuffle.Push | Shuffle.Pop) if is_handed_on => 0,
    Some(shuffle) if is_handed_on || shuffle == Shuffle.Reorder =>
      1 << scene.extent_of(change.place).first,
    _ if change.kind != Use.Take && has_costly_rest(scene, change.place) =>
      scene.bits_of(change.place),
    _ => WHOLLY,
  }
}

/// True if something else in the root of `place` would be worth leaving in debt.
fn has_costly_rest(scene: &Scene, place: PlaceId) -> Bool {
  var part = scene.graph.places[scene.extent_of(place).place];
  while part.step is Step.Field(variant, own) {
    let fields = scene.program.types.fields_of(scene.graph.type_of(part.parent), variant);
    for index in 0..fields.len() {
      if index != own as Int && scene.facts.may_owe(scene.program, fields[index].type_id) {
        return true;
      }
    }
    part = scene.graph.places[part.parent];
  }
  false
}

fn Ledger.needs_an_owner(&self, access: Access) -> Bool {
  let (scene, id) = (self.scene, access.statement);
  match access.kind {
    _ if is_own_number(scene, access.place) => false,
    Use.Change | Use.Replace => scene.extent_of(access.place).count > 0,
    Use.Write | Use.Drop => scene.extent_of(access.place).place != access.place,
    Use.Take if self.findings.fates[id] == Fate.Move =>
      !is_at_home(scene, scene.graph.statements[id].place, id),
    Use.Take | Use.Share => self.findings.fates[id] == Fate.Extract,
    Use.Consume if self.findings.consumes(access) => {
      self.debts.handed_to(scene, self.findings, id).is_none()
        && !is_passed_on_credit(scene, access)
    }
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
  for id in self.indebting_writes(root) {
    due.extend(&self.disturbances(root, &creditors.loans, id));
  }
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
    if access.kind != Use.Share && shuffle_by(scene, access) != Some(Shuffle.Reorder) { continue; }
    self.loans.clear_holders(scene);
    if !self.loans.add_views(scene, self.findings, access.statement) { return false; }
    if !self.disturbances(root, sources, access.statement).is_empty() {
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
      if access.kind == Use.Write
        && !self.disturbances(root, sources, access.statement).is_empty()
      {
        return false;
      }
    }
  }
  true
}

/// What may change the `sources` after `from`, while the holders in hand are needed.
fn Ledger.disturbances(
  &mut self,
  debtor: PlaceId,
  sources: Slice[Loan],
  from: StatementId,
) -> Vec[Payment] {
  let scene = self.scene;
  var (found, waiting) = (Vec[Payment].new(), Vec[Loan].new());
  for source in sources { waiting.push(Loan{ statement: from, ..source }); }
  while self.steps_left > 0 && waiting.pop() is Some(source) {
    let work = self.loans.work;
    self.loans.find_conflicts(scene, self.findings, source, source.statement);
    self.steps_left -= 1 + self.loans.held.len() + (self.loans.work - work) / 4;
    let lender = scene.graph.root(source.place);
    let unless = self.excuse_of(debtor, source);
    for conflict in self.loans.conflicts {
      if is_of_cell_guard(scene, source)
        && scene.graph.statements[conflict.statement].action is Action.Drop | Action.End
      {
        waiting.push(Loan.against(Threat.Cell, conflict.statement));
        continue;
      }
      let is_harmless = (unless.is_some() && finds_it_empty(scene, conflict.statement, lender))
        || (
          conflict.fault == Fault.Changed
            && (
              is_unseen_by(scene, conflict.statement, scene.graph.type_of(debtor))
                || self.loans.receivers.spares(scene, conflict.statement, source, Need.Lending)
            )
        );
      if !is_harmless {
        found.push(Payment{ unless, ..Payment.always(self.start_of_change(conflict.statement)) });
      }
    }
  }
  found
}

fn Ledger.excuse_of(&self, debtor: PlaceId, source: Loan) -> Option[Excuse] {
  let scene = self.scene;
  let lender = scene.graph.root(source.place);
  if !self.debts.has(lender) { return None; }
  let extent = scene.extent_of(source.place);
  var parts = bits(extent.first, extent.count);
  let lent = scene.graph.type_of(extent.place);
  if has_own_elements(scene, source.place)
    && !may_hold(&scene.program.types, scene.graph.type_of(debtor), lent)
  {
    parts = ELEMENTS << extent.first;
  }
  Some(Excuse{ lender, parts })
}

/// True if the statement only fills or ends `root`, whose last value has been dropped or moved.
fn finds_it_empty(scene: &Scene, id: StatementId, root: PlaceId) -> Bool {
  let accesses = scene.accesses.of(root);
  let first = first_from(accesses, id.index);
  accesses.get(first) is Some(access)
    && access.statement == id
    && access.place == root
    && access.kind is Use.Write | Use.End
    && (first == 0 || accesses[first - 1].kind != Use.Replace)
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
