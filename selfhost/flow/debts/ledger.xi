// Puts off each copy that lending could not rule out, until somebody could tell.
//
// A *debtor* is a root that may share the bytes of a source, and then *owes* a copy. A flag says at
// run time whether it does. The debt goes wherever the value moves, into and out of calls too, and
// is *paid* just before the value or its source changes. One that is dropped unpaid frees nothing:
//
//   let row = grid[i];                  row = bytes of grid[i];  owes = true
//   if row.len() > 9 {
//     grid.clear();                     CloneOwed(row, owes);  owes = false;  clear(grid)
//   }
//   print(row);                         DropIf(row, !owes)
//
// A root is a debtor only if some path spares its copy. Any other pays as soon as it has the value.
module selfhost.flow.debts.ledger

use selfhost.flow.accesses.Use;
use selfhost.flow.debts.courses.find_loops;
use selfhost.flow.debts.creditors;
use selfhost.flow.debts.payments.Payment;
use selfhost.flow.debts.payments;
use selfhost.flow.exposure;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Credit;
use selfhost.flow.shown.Shown;
use selfhost.support.table.Ids;
use selfhost.types.types.Type;

/// Past this much work for each statement, the remaining copies are simply made.
const STEPS_PER_STATEMENT: Int = 64;

pub type Debtor = {
  root: PlaceId;
  payments: Vec[Payment];
  /// Some path drops the value unpaid, or takes the debt out of the function.
  is_spared: Bool;
  /// The roots that it may hand a debt on to.
  successors: Vec[PlaceId];
  /// What it may share its bytes with, outside the function.
  shown: Shown;
}

/// `incurred` has the copies that are put off, and the calls whose results may stay in debt.
pub type Debts = {
  debtors: Vec[Debtor];
  positions: Map[PlaceId, Int];
  incurred: Set[StatementId];
}

pub type Ledger = {
  scene: &Scene;
  findings: &Findings;
  loans: &mut Loans;
  lending: &mut Lending;
  /// The function's own.
  credit: &Credit;
  debts: Debts;
  loops: Vec[Ids[StatementId]];
  steps_left: Int;
}

pub fn Debts.new() -> Debts {
  Debts{
    debtors: Vec[Debtor].new(),
    positions: Map[PlaceId, Int].new(),
    incurred: Set[StatementId].new(),
  }
}

pub fn Debts.has(&self, root: PlaceId) -> Bool { self.positions.contains_key(&root) }

fn Debts.add(&mut self, root: PlaceId) {
  if self.has(root) { return; }
  self.positions.insert(root, self.debtors.len());
  self.debtors.push(Debtor{
    root: root,
    payments: Vec[Payment].new(),
    is_spared: false,
    successors: Vec[PlaceId].new(),
    shown: Shown.nothing(),
  });
}

pub fn find_debts(
  scene: &Scene,
  findings: &Findings,
  loans: &mut Loans,
  lending: &mut Lending,
  credit: &Credit,
) -> Debts {
  let steps_left = STEPS_PER_STATEMENT * (scene.graph.statements.len() + STEPS_PER_STATEMENT);
  var ledger = Ledger{
    scene,
    findings,
    loans,
    lending,
    credit,
    debts: Debts.new(),
    loops: Vec[Ids[StatementId]].new(),
    steps_left,
  };
  ledger.find_debtors();
  if ledger.debts.debtors.is_empty() || !shows_every_use(scene) { return Debts.new(); }
  ledger.loops = find_loops(scene);
  // Most copies are stored at once, which shows with no look at their sources.
  ledger.weigh(false);
  ledger.weigh(true);
  ledger.debts
}

/// False if a value could be reached, or changed, with no statement to show it.
fn shows_every_use(scene: &Scene) -> Bool {
  scene.follows_pointers()
    || (
      !scene.accesses.has_raw_access
        && scene.graph.places.items.none(
          |place| scene.program.types.kind(place.type_id) is Type.Pointer(_, _),
        )
    )
}

fn Ledger.find_debtors(&mut self) {
  let scene = self.scene;
  for position in self.credit.positions() { self.debts.add(parameter_place(position)); }
  for id in scene.accesses.calls {
    let root = scene.graph.statements[id].place;
    if self.may_incur(id)
      && (self.may_owe(root) || self.is_plain_part(root))
      && self.has_known_creditors(id)
    {
      self.debts.incurred.insert(id);
      self.debts.add(root);
    }
  }
  var next = 0;
  while next < self.debts.debtors.len() {
    for access in scene.accesses.changes_of(self.debts.debtors[next].root) {
      let next_root = match access.kind {
        Use.Take | Use.Consume => self.debts.handed_to(scene, self.findings, access.statement),
        _ => self.debts.shuffled_to(scene, self.findings, access),
      };
      if next_root is Some(receiver) && (self.may_owe(receiver) || self.is_plain_part(receiver)) {
        self.debts.add(receiver);
      }
    }
    next += 1;
  }
}

fn Ledger.may_incur(&self, id: StatementId) -> Bool {
  let scene = self.scene;
  if scene.graph.statements[id].action is Action.Take(source, _) {
    let (fate, root) = (self.findings.fates[id], scene.graph.root(source));
    return fate == Fate.Copy || (fate == Fate.Move && self.findings.is_lent[root]);
  }
  scene.credit_of(id) is Some(credit) && credit.result.is_some()
}

fn Ledger.may_owe(&self, root: PlaceId) -> Bool {
  self.scene.facts.may_owe(self.scene.program, self.scene.graph.type_of(root))
    && !self.findings.is_lent[root]
    && (root != RESULT || self.credit.result.is_some())
}

/// A string is cheap to copy, but must be in debt for a value that holds it to be.
fn Ledger.is_plain_part(&self, root: PlaceId) -> Bool {
  let scene = self.scene;
  scene.graph.is_temporary(root)
    && scene.accesses.changes_of(root).any(|access| {
      let statement = &scene.graph.statements[access.statement];
      access.kind == Use.Consume
        && statement.action is Action.Construct(_, _)
        && self.may_owe(statement.place)
    })
}

/// The statements that may leave `root` in debt.
pub fn Ledger.indebting_writes(&mut self, root: PlaceId) -> Vec[StatementId] {
  self.steps_left -= self.scene.accesses.changes_of(root).len();
  var writes = Vec[StatementId].new();
  for access in self.scene.accesses.changes_of(root) {
    let id = access.statement;
    if access.kind == Use.Write
      && access.place == root
      && (
        self.debts.incurred.contains(&id)
          || self.debts.handed_to(self.scene, self.findings, id).is_some()
      )
    {
      writes.push(id);
    }
    if self.debts.pushes_on_credit(self.scene, self.findings, access) {
      writes.push(StatementId{ index: id.index + 1 });
    }
  }
  writes
}

/// Finds each debtor's payments, and keeps only those debtors that may be spared theirs.
fn Ledger.weigh(&mut self, minds_sources: Bool) {
  if self.debts.debtors.is_empty() { return; }
  for position in 0..self.debts.debtors.len() {
    let root = self.debts.debtors[position].root;
    var due = self.payments_for_changes(root);
    var shown = Shown.nothing();
    let is_known = !minds_sources || self.add_payments_for_sources(root, &mut due, &mut shown);
    let course = if is_known { self.course_of(root, &due) } else { None };
    let debtor = &mut self.debts.debtors[position];
    debtor.shown = shown;
    debtor.is_spared = false;
    debtor.successors.clear();
    if let Some(found) = course {
      debtor.payments = found.payments.to_vec();
      debtor.is_spared = found.is_spared;
      debtor.successors = found.successors.to_vec();
    }
  }
  self.keep_spared();
}

/// Keeps the debtors on a way from where a debt is incurred to where it is spared.
fn Ledger.keep_spared(&mut self) {
  let scene = self.scene;
  var predecessors = Map[PlaceId, Vec[PlaceId]].new();
  var waiting = Vec[PlaceId].new();
  for debtor in self.debts.debtors {
    if debtor.is_spared { waiting.push(debtor.root); }
    for next in debtor.successors {
      predecessors.get_or_insert(next, Vec[PlaceId].new()).push(debtor.root);
    }
  }
  var spared = Set[PlaceId].new();
  while let Some(root) = waiting.pop() {
    if spared.insert(root) && predecessors.get_ref(&root) is Some(earlier) {
      waiting.extend(earlier);
    }
  }
  var kept = Debts.new();
  for id in scene.accesses.calls {
    let root = scene.graph.statements[id].place;
    if self.debts.incurred.contains(&id) && spared.contains(&root) {
      kept.incurred.insert(id);
      waiting.push(root);
    }
  }
  for position in self.credit.positions() { waiting.push(parameter_place(position)); }
  while let Some(root) = waiting.pop() {
    if !spared.contains(&root) || kept.has(root) { continue; }
    let debtor = &self.debts.debtors[self.debts.positions[root]];
    waiting.extend(&debtor.successors);
    kept.positions.insert(root, kept.debtors.len());
    kept.debtors.push(debtor.clone());
  }
  self.pay_for_pushes(&mut kept);
  self.debts = kept;
}

/// A vector pays for a push after all, if the new element turns out to be no debtor.
fn Ledger.pay_for_pushes(&self, kept: &mut Debts) {
  let (scene, findings) = (self.scene, self.findings);
  for position in 0..kept.debtors.len() {
    for access in scene.accesses.changes_of(kept.debtors[position].root) {
      if self.debts.pushes_on_credit(scene, findings, access)
        && !kept.pushes_on_credit(scene, findings, access)
      {
        kept.debtors[position].payments.push(Payment.always(access.statement));
      }
    }
  }
}
