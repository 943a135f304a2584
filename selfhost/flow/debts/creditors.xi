// Finds all that a debtor may share its bytes with. A source that is lent, or in debt itself,
// stands for its own sources too.
module selfhost.flow.debts.creditors

use selfhost.flow.accesses.Use;
use selfhost.flow.debts.ledger.Ledger;
use selfhost.flow.debts.vectors.Shuffle;
use selfhost.flow.debts.vectors.shuffle_at;
use selfhost.flow.exposure.Threat;
use selfhost.flow.getters.global_of;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lending.MOST_SOURCES;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.shown.WHOLE;
use selfhost.flow.sights.Look;
use selfhost.flow.sights.add_sights;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.flow.views.add_new;

/// `shown` is None if they cannot be named to a caller.
pub type Creditors = { loans: Vec[Loan]; shown: Option[Shown]; }

pub fn Creditors.are_none(&self) -> Bool {
  self.loans.is_empty() && self.shown is Some(shown) && shown.len() == 0
}

/// False if what the statement reads could change with no statement to show it.
pub fn Ledger.has_known_creditors(&mut self, id: StatementId) -> Bool {
  self.lending.forget_sources();
  self.add_direct_sources(id, &mut Vec[PlaceId].new())
}

/// None if there are too many.
pub fn Ledger.creditors_of(&mut self, debtor: PlaceId) -> Option[Creditors] {
  let scene = self.scene;
  self.lending.forget_sources();
  self.lending.mind_pointers_to(scene, debtor);
  var (roots, values) = ([debtor], Vec[Int].new());
  var (next_root, next_loan) = (0, 0);
  while roots.get(next_root) is Some(root) {
    next_root += 1;
    if self.steps_left <= 0 { return None; }
    let position = (root.index - parameter_place(0).index) as Int;
    if scene.graph.is_parameter(root)
      && (
        self.findings.is_lent[root] || (self.credit.has_parameter(position) && self.debts.has(root))
      )
    {
      values.push(position);
    }
    for id in self.sharing_writes(root) {
      if !self.add_direct_sources(id, &mut roots) || roots.len() > MOST_SOURCES { return None; }
    }
    while self.lending.sources.get(next_loan) is Some(loan) {
      next_loan += 1;
      if is_of_cell_guard(scene, loan) {
        let look = Look{ slot: self.loans.origins.ranges[loan.place].at(0), field: WHOLE };
        if !self.lending.add_held(scene, self.loans, loan.statement, look) { return None; }
      } elif self.is_in_own_bytes(loan) {
        add_new(&mut roots, scene.graph.root(loan.place));
      }
    }
  }
  var loans = self.lending.sources.clone();
  // A lent root has nothing to free, and no other root depends on where it lies.
  loans.retain(|loan| {
    let root = scene.graph.root(loan.place);
    !(self.is_in_own_bytes(*loan) && (root == debtor || self.owns_nothing(root)))
  });
  let shown = self.shown_by(&loans, values);
  Some(Creditors{ loans, shown })
}

/// What such a guard shows outlasts it, for as long as the cell stays and nothing writes there.
pub fn is_of_cell_guard(scene: &Scene, loan: Loan) -> Bool {
  loan.terms == Terms.Place
    && scene.graph.is_root(loan.place)
    && scene.facts.cell_guards.contains(&scene.graph.type_of(loan.place))
}

fn Ledger.owns_nothing(&self, root: PlaceId) -> Bool {
  let scene = self.scene;
  self.findings.is_lent[root]
    || (
      scene.graph.is_temporary(root)
        && !scene.graph.places[root].varies
        && self.findings.fates[scene.accesses.of(root)[0].statement] == Fate.LendCaptures
    )
}

fn Ledger.is_in_own_bytes(&self, loan: Loan) -> Bool {
  loan.terms == Terms.Place && !self.scene.graph.places[loan.place].is_indirect
}

/// The statements that may give `root` bytes which it does not own.
fn Ledger.sharing_writes(&mut self, root: PlaceId) -> Vec[StatementId] {
  let scene = self.scene;
  if self.debts.has(root) { return self.indebting_writes(root); }
  var writes = Vec[StatementId].new();
  if self.findings.is_lent[root] {
    self.steps_left -= scene.accesses.changes_of(root).len();
    for access in scene.accesses.changes_of(root) {
      if access.kind == Use.Write { writes.push(access.statement); }
    }
  }
  // It may hold any closure whose captures are lent.
  if scene.facts.slots[scene.graph.type_of(root)].functions != 0 {
    writes.extend(&self.lending.lent_closures);
  }
  writes
}

/// Adds the loans of what the statement reads, and the `roots` whose values it takes over.
fn Ledger.add_direct_sources(&mut self, id: StatementId, roots: &mut Vec[PlaceId]) -> Bool {
  let scene = self.scene;
  var parts = Vec[Operand].new();
  match scene.graph.statements[id].action {
    Action.Take(source, _) if self.findings.fates[id] == Fate.Move =>
      parts.push(Operand.Place(source)),
    Action.Take(source, _) => return self.lending.add_sources(scene, self.loans, id, source),
    Action.Use(part) | Action.BoxClosure(part) => parts.push(part),
    Action.Array(elements) | Action.VecOf(_, elements) =>
      parts.extend(scene.graph.operands.slice(elements)),
    _ if shuffle_at(scene, id) is Some((shuffle, vector)) => parts.push(if shuffle == Shuffle.Push {
      scene.graph.operand_of(id, 1)
    } else {
      Operand.Place(vector)
    }),
    Action.Construct(_, fields) if self.findings.fates[id] != Fate.Lend =>
      parts.extend(scene.graph.operands.slice(fields)),
    Action.Construct(_, fields) => {
      for field in scene.graph.operands.slice(fields) {
        if field is Operand.Place(part)
          && !scene.shape(part).is_bitwise
          && !self.lending.add_sources(scene, self.loans, id, part)
        {
          return false;
        }
      }
    }
    Action.Call(callee, _) if scene.facts.lenders.get_ref(&callee) is Some(shown) =>
      return self.lending.add_shown(scene, self.loans, id, shown, id),
    _ if scene.credit_of(id) is Some(credit) && credit.result is Some(shown) => {
      if !self.lending.add_shown(scene, self.loans, id, &shown, id) { return false; }
      for position in shown.values {
        match scene.graph.operand_of(id, position) {
          Operand.Place(lent) if !credit.has_parameter(position) => {
            if !self.lending.add_sources(scene, self.loans, id, lent) { return false; }
          }
          given => parts.push(given),
        }
      }
    }
    _ => {}
  }
  for part in parts {
    if part is Operand.Place(place) && !scene.shape(place).is_bitwise {
      add_new(roots, scene.graph.root(place));
    }
  }
  true
}

/// The sources in hand that a caller has: those behind its borrows, its `values`, and globals.
fn Ledger.shown_by(&mut self, loans: Slice[Loan], values: Vec[Int]) -> Option[Shown] {
  let scene = self.scene;
  var shown = Shown{ values, ..Shown.nothing() };
  add_sights(&mut shown, scene, &mut self.loans.origins, &self.lending.looks);
  let origins = &self.loans.origins;
  if origins.found.any(|slot| origins.slots[slot].is_merged) { return None; }
  for loan in loans {
    if loan.terms == Terms.Exposed(Threat.Cell) || is_of_cell_guard(scene, loan) {
      shown.is_in_cell = true;
    }
    if loan.terms is Terms.Global(global) { shown.add_global(global); }
    if global_of(scene, loan.place) is Some(global) { shown.add_global(global); }
  }
  if shown.len() > MOST_SOURCES { None } else { Some(shown) }
}
