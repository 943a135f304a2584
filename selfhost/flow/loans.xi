// Checks that nothing disturbs a place while it is lent.
//
// A loan's *holders* are the roots that may come to hold it, as `origins` tells. Its *extent* is
// what can be reached from its statement while some holder is still needed. Each access to its root
// in that extent must agree with it:
//
//   first = &v[0]     the loan of `v` is held by `first`
//   v.push(3)         in the extent, and a change: an error
//   print(*first)     the extent ends here
module selfhost.flow.loans

use selfhost.check.typed.GlobalId;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.exposure.Threat;
use selfhost.flow.facts.Role;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.groups.Marks;
use selfhost.flow.liveness.Liveness;
use selfhost.flow.liveness.Stretch;
use selfhost.flow.liveness.stretch_at;
use selfhost.flow.liveness.tidy;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.origins.Range;
use selfhost.flow.origins.SlotId;
use selfhost.flow.paths.Overlap;
use selfhost.flow.receivers.Receivers;
use selfhost.flow.remains.is_own_number;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.WHOLE;
use selfhost.flow.sights.field_below;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.flow.tracing.trace;
use selfhost.support.pool.Run;
use selfhost.types.shape.Ownership;

/// An access that a loan forbids, and the use that keeps the loan alive there.
pub type Conflict = { fault: Fault; statement: StatementId; next_use: StatementId; }

/// Past this, a walk is cheaper than looking up each change in each holder's life.
const MOST_LOOKUPS: Int = 32;

pub type Loans = {
  origins: Origins;
  list: Vec[Loan];
  /// By statement: its first loan, or where that would be.
  starts: Vec[Int32];
  /// For each `Threat`, the statements that may run it.
  threats: [2]Vec[StatementId];

  /// Where each root is needed, worked out when it is first asked for.
  liveness: Liveness;
  has_life: Marks;
  lives: Vec[Run[Stretch]];
  stretches: Vec[Stretch];
  life: Vec[Stretch];
  /// Whether a root is touched during a holder's life.
  meetings: Map[(PlaceId, PlaceId), Bool];
  /// The holders in hand, and where any of them is needed; each is moved from the one list into the
  /// other only for a walk.
  is_holder: Marks;
  holders: Vec[PlaceId];
  held: Vec[Stretch];
  is_entered: Marks;
  waiting: Vec[Int32];
  conflicts: Vec[Conflict];
  /// How many accesses have been judged, so that a search for copies to spare can give up.
  work: Int;
  receivers: Receivers;
}

pub fn Loans.new() -> Loans {
  Loans{
    origins: Origins.new(),
    list: Vec[Loan].new(),
    starts: Vec[Int32].new(),
    threats: [Vec[StatementId].new(), Vec[StatementId].new()],
    liveness: Liveness.new(),
    has_life: Marks.new(),
    lives: Vec[Run[Stretch]].new(),
    stretches: Vec[Stretch].new(),
    life: Vec[Stretch].new(),
    meetings: Map[(PlaceId, PlaceId), Bool].new(),
    is_holder: Marks.new(),
    holders: Vec[PlaceId].new(),
    held: Vec[Stretch].new(),
    is_entered: Marks.new(),
    waiting: Vec[Int32].new(),
    conflicts: Vec[Conflict].new(),
    work: 0,
    receivers: Receivers.new(),
  }
}

pub fn Loans.fill(&mut self, scene: &Scene) {
  trace(scene, &mut self.origins, &mut self.list);
  self.starts.clear();
  for index in 0..self.list.len() {
    while self.starts.len() <= self.list[index].statement.index as Int {
      self.starts.push(index as Int32);
    }
  }
  self.starts.resize(scene.graph.statements.len() + 1, self.list.len() as Int32);
  self.list_threats(scene, Threat.Foreign);
  self.list_threats(scene, Threat.Cell);
  let count = scene.graph.places.len();
  self.has_life.reset(count);
  if !self.meetings.is_empty() { self.meetings.clear(); }
  self.stretches.clear();
  if self.lives.len() < count { self.lives.resize(count, Run[Stretch].empty()); }
}

fn Loans.list_threats(&mut self, scene: &Scene, threat: Threat) {
  let found = &mut self.threats[threat as Int];
  found.clear();
  if !scene.may_run(threat) { return; }
  for id in scene.graph.statements.ids() { if scene.is_threat(id, threat) { found.push(id); } }
}

fn Loans.made_by(&self, statement: StatementId) -> Slice[Loan] {
  self.list.slice(self.starts[statement.index], self.starts[statement.index + 1])
}

// Holders.

pub fn Loans.clear_holders(&mut self, scene: &Scene) {
  self.is_holder.reset(scene.graph.places.len());
  self.holders.clear();
  self.held.clear();
}

pub fn Loans.add_holder(&mut self, scene: &Scene, findings: &Findings, root: PlaceId) {
  if !self.is_holder.insert(root.index) { return; }
  if self.has_life.insert(root.index) { self.find_life(scene, findings, root, false); }
  self.holders.push(root);
}

/// Makes `root` the only holder. It needs its source to pay for the assignment of a part, too.
pub fn Loans.hold_by_debtor(&mut self, scene: &Scene, findings: &Findings, root: PlaceId) {
  self.clear_holders(scene);
  self.has_life.insert(root.index);
  if !self.meetings.is_empty() { self.meetings.clear(); }
  self.find_life(scene, findings, root, true);
  self.add_holder(scene, findings, root);
}

fn Loans.life_of(&self, root: PlaceId) -> Slice[Stretch] {
  let life = self.lives[root.index];
  self.stretches.slice(life.start, life.start + life.count)
}

/// A drop needs the views in a value only if it may run the program's own code. A lent value has its
/// own bytes, so its numbers need no source. A raw pointer into it may be used until its drop.
fn Loans.find_life(&mut self, scene: &Scene, findings: &Findings, root: PlaceId, is_debtor: Bool) {
  let is_resource = scene.shape(root).ownership == Ownership.Resource;
  let may_hold_views = self.origins.ranges[root].count > 0;
  let is_exposed = !may_hold_views && scene.may_run(Threat.Foreign) && scene.is_exposed(root);
  for access in scene.accesses.of(root) {
    match access.kind {
      Use.Write | Use.Declare if access.place == root =>
        self.liveness.add_definition(access.statement),
      Use.End => {}
      Use.Read if !may_hold_views && is_own_number(scene, access.place) => {}
      Use.Write | Use.Drop if is_debtor && access.place != root =>
        self.liveness.add_use(access.statement),
      Use.Write if !scene.graph.places[access.place].is_indirect => {}
      Use.Drop if is_exposed => self.liveness.add_use(access.statement),
      Use.Drop if !is_resource || findings.fates[access.statement] == Fate.Needless => {}
      _ => self.liveness.add_use(access.statement),
    }
  }
  let start = self.stretches.len();
  self.life.clear();
  self.liveness.solve(scene.graph, scene.accesses, &mut self.life);
  tidy(&mut self.life);
  self.stretches.extend(&self.life);
  let count = self.life.len();
  self.lives[root.index] = Run[Stretch]{ start: start as Int32, count: count as Int32 };
}

/// Adds the holders of the slots that the last search found. Gives one that outlives the call.
pub fn Loans.add_found(&mut self, scene: &Scene, findings: &Findings) -> Option[SlotId] {
  var outside: Option[SlotId] = None;
  for position in 0..self.origins.found.len() {
    let slot = self.origins.found[position];
    if self.origins.is_outside(scene, slot) {
      if outside != Some(HEAP) { outside = Some(slot); }
    } else {
      self.add_holder(scene, findings, self.origins.slots[slot].root);
    }
  }
  outside
}

/// Adds the holders of `loan`. A view that is copied and then put back does not lend to itself.
pub fn Loans.add_holders(
  &mut self,
  scene: &Scene,
  findings: &Findings,
  loan: Loan,
) -> Option[SlotId] {
  if loan.terms is Terms.Watch(_) {
    self.add_holder(scene, findings, scene.graph.statements[loan.statement].place);
    return None;
  }
  if loan.holder == HEAP && loan.terms is Terms.Behind(_) { return None; }
  var avoided = NO_RANGE;
  if loan.terms is Terms.Behind(slot) {
    avoided = Range{ start: slot.index, count: 1, is_merged: false };
  }
  if avoided.contains(loan.holder) { return None; }
  self.origins.start_search();
  self.origins.add_start(loan.holder);
  if loan.holder != HEAP && !self.is_only_exchanged(scene, loan) {
    self.origins.search(Direction.Forwards, avoided);
  }
  self.add_found(scene, findings)
}

/// Adds the holders of the loans that the statement makes. False if one outlives the call.
pub fn Loans.add_views(&mut self, scene: &Scene, findings: &Findings, borrow: StatementId) -> Bool {
  for index in self.starts[borrow.index]..self.starts[borrow.index + 1] {
    if self.add_holders(scene, findings, self.list[index]).is_some() { return false; }
  }
  true
}

/// True if the view that `loan` lends leaves its place, and so is not in two at once.
fn Loans.is_only_exchanged(&self, scene: &Scene, loan: Loan) -> Bool {
  let uses = scene.accesses.of(self.origins.slots[loan.holder].root);
  loan.terms is Terms.Behind(_)
    && uses.len() == 2
    && scene.graph.statements[uses[0].statement].action is Action.Borrow(_, true)
    && scene.graph.statements[uses[1].statement].action is Action.Call(callee, _)
    && scene.facts.roles[callee] == Role.Exchanger
}

/// Makes the holders in hand last until the function returns.
pub fn Loans.hold_for_ever(&mut self, scene: &Scene) {
  let last = StatementId{ index: scene.graph.statements.len() as Int32 - 1 };
  self.holders.clear();
  self.held.clear();
  for block in scene.graph.order {
    let statements = scene.graph.blocks[block].statements;
    self.held.push(Stretch{ start: statements.start, end: statements.end, next_use: last });
  }
}

// Extents.

/// Lists in `conflicts` what disturbs `loan` after `from`, while the holders in hand are needed.
pub fn Loans.find_conflicts(
  &mut self,
  scene: &Scene,
  findings: &Findings,
  loan: Loan,
  from: StatementId,
) {
  self.conflicts.clear();
  if self.held.is_empty()
    && (self.is_plainly_safe(scene, findings, loan, from) || self.is_never_met(scene, loan))
  {
    return;
  }
  while let Some(holder) = self.holders.pop() {
    let life = self.lives[holder.index];
    self.held.extend(self.stretches.slice(life.start, life.start + life.count));
  }
  tidy(&mut self.held);
  self.is_entered.reset(scene.graph.blocks.len());
  self.waiting.push(from.index + 1);
  while let Some(start) = self.waiting.pop() {
    let block = scene.accesses.blocks[StatementId{ index: start }];
    let end = scene.graph.blocks[block].statements.end;
    var point = start;
    while point < end && stretch_at(&self.held, point) is Some(stretch) {
      let rest = Stretch{ start: point, ..stretch };
      if !self.inspect(scene, findings, loan, rest) { break; }
      point = stretch.end;
    }
    if point < end { continue; }
    for next in scene.accesses.successors.of(block.index) {
      if self.is_entered.insert(next.index) {
        self.waiting.push(scene.graph.blocks[next].statements.start);
      }
    }
  }
}

/// True for a shared loan of a local that nothing later changes while a holder is needed. That is
/// nearly every loan, and it costs no walk.
fn Loans.is_plainly_safe(
  &self,
  scene: &Scene,
  findings: &Findings,
  loan: Loan,
  from: StatementId,
) -> Bool {
  let place = &scene.graph.places[loan.place];
  if !findings.extractions.is_empty()
    || loan.is_mutable
    || loan.terms != Terms.Place
    || place.is_indirect
    || scene.graph.is_global(loan.place)
  {
    return false;
  }
  let changes = scene.accesses.changes_of(place.root);
  let first = first_from(changes, scene.accesses.earliest_after(from));
  if (changes.len() - first) * self.holders.len() > MOST_LOOKUPS { return false; }
  for position in first..changes.len() {
    for holder in self.holders {
      if stretch_at(self.life_of(holder), changes[position].statement.index).is_some() {
        return false;
      }
    }
  }
  true
}

/// True if a busy root is touched nowhere in any holder's life. All its loans share the answer, as
/// when each of many branches points one borrow at it.
fn Loans.is_never_met(&mut self, scene: &Scene, loan: Loan) -> Bool {
  let root = scene.graph.root(loan.place);
  let accesses = scene.accesses.of(root);
  if accesses.len() <= MOST_LOOKUPS || loan.terms != Terms.Place || scene.graph.is_global(root) {
    return false;
  }
  for holder in self.holders {
    if !self.meetings.contains_key(&(root, holder)) {
      let meets = self.life_of(holder)
        .any(
          |stretch| accesses.get(first_from(accesses, stretch.start)) is Some(access)
            && access.statement.index < stretch.end,
        );
      self.meetings.insert((root, holder), meets);
    }
    if self.meetings[(root, holder)] { return false; }
  }
  true
}

/// Checks the accesses in one stretch. False if one of them ends the loan.
fn Loans.inspect(
  &mut self,
  scene: &Scene,
  findings: &Findings,
  loan: Loan,
  stretch: Stretch,
) -> Bool {
  if loan.terms is Terms.Exposed(threat) { return self.inspect_threats(threat, stretch); }
  let root = scene.graph.root(loan.place);
  if loan.terms is Terms.Global(global) {
    self.inspect_calls(scene, findings, global, loan.is_mutable, stretch);
  } elif scene.graph.places[root].step is Step.Global(global) {
    self.inspect_calls(scene, findings, global, loan.is_mutable, stretch);
  }
  if root == NO_PLACE { return true; }
  let accesses = scene.accesses.of(root);
  for position in first_from(accesses, stretch.start)..accesses.len() {
    let access = accesses[position];
    if access.statement.index >= stretch.end { break; }
    self.work += 1;
    if access.kind == Use.Write {
      if self.is_ended_by(scene, loan, access.place) { return false; }
      // A statement writes last, when the holders that it reads are done with.
      if stretch_at(&self.held, access.statement.index + 1).is_none() { continue; }
    }
    if self.judge(scene, findings, loan, access) is Some(fault) {
      self.conflicts.push(Conflict{
        fault,
        statement: access.statement,
        next_use: stretch.next_use,
      });
    }
  }
  true
}

/// The first conflict stands for those that follow it.
fn Loans.inspect_threats(&mut self, threat: Threat, stretch: Stretch) -> Bool {
  let threats = &self.threats[threat as Int];
  let first = threats.partition_point(|id| id.index < stretch.start);
  if threats.get(first) is Some(statement) && statement.index < stretch.end {
    self.conflicts.push(Conflict{ fault: Fault.Ended, statement, next_use: stretch.next_use });
    return false;
  }
  true
}

fn Loans.inspect_calls(
  &mut self,
  scene: &Scene,
  findings: &Findings,
  global: GlobalId,
  is_mutable: Bool,
  stretch: Stretch,
) {
  let calls = &scene.accesses.calls;
  let first = match calls.binary_search(&StatementId{ index: stretch.start }) {
    Ok(position) | Err(position) => position,
  };
  for position in first..calls.len() {
    let statement = calls[position];
    if statement.index >= stretch.end { break; }
    if findings.fates[statement] != Fate.Copy { continue; }
    let usage = scene.summaries.effects.usage_by(scene, statement, global);
    if usage.is_changed || (usage.is_used && is_mutable) {
      let fault = Fault.GlobalUsed(global, usage.is_changed);
      self.conflicts.push(Conflict{ fault, statement, next_use: stretch.next_use });
    }
  }
}

/// True if writing `place` replaces the pointer that the loan lies behind, so ending it.
fn Loans.is_ended_by(&self, scene: &Scene, loan: Loan, place: PlaceId) -> Bool {
  let graph = scene.graph;
  if graph.has_element(place) { return false; }
  match loan.terms {
    Terms.Behind(slot) => {
      let range = self.origins.ranges[place];
      range.contains(slot) && (!range.is_merged || graph.is_root(place))
    }
    Terms.Place => {
      graph.dereferences_after(loan.place, graph.places[place].depth)
        && graph.overlap(place, loan.place) == Overlap.Contains
    }
    _ => false,
  }
}

/// What is wrong with `access` while `loan` lasts.
fn Loans.judge(
  &self,
  scene: &Scene,
  findings: &Findings,
  loan: Loan,
  access: Access,
) -> Option[Fault] {
  let graph = scene.graph;
  let fate = findings.fates[access.statement];
  let fault = match access.kind {
    Use.Touch | Use.Declare | Use.Replace => return None,
    Use.Drop if fate == Fate.Needless => return None,
    Use.Take if fate == Fate.Move || fate == Fate.Extract => Fault.Moved,
    Use.Share if fate == Fate.Extract => Fault.Changed,
    Use.Read | Use.Inspect | Use.Take | Use.Share => Fault.Read,
    Use.Consume => Fault.Moved,
    Use.Change | Use.Write | Use.Drop => Fault.Changed,
    Use.End => Fault.Ended,
  };
  if loan.field != WHOLE {
    let field = field_below(scene, access.place, loan.depth(graph));
    if field != WHOLE && field != loan.field { return None; }
  }
  if loan.terms is Terms.Behind(slot) {
    return self.judge_behind(scene, loan, slot, access, fault);
  }
  let overlap = graph.overlap(access.place, loan.place);
  if overlap == Overlap.Apart { return None; }
  if loan.terms is Terms.Watch(whole) {
    let depth = graph.places[loan.place].depth;
    if fault != Fault.Changed && fault != Fault.Ended { return None; }
    if !whole {
      return if overlap == Overlap.Contains { Some(Fault.SubjectReplaced) } else { None };
    }
    return if graph.dereferences_after(access.place, depth)
      && !self.is_matched_through(scene, loan)
    {
      None
    } else {
      Some(Fault.ChangedInGuard)
    };
  }
  if overlap == Overlap.Contains {
    if access.kind == Use.Inspect { return None; }
    if graph.dereferences_after(loan.place, graph.places[access.place].depth) {
      let is_shallow = access.kind == Use.Write
        || access.kind == Use.End
        || (access.kind == Use.Drop && scene.shape(access.place).ownership != Ownership.Resource);
      if is_shallow { return None; }
      let pointer = self.origins.ranges[graph.pointer_to(loan.place).unwrap()].at(0);
      if self.copy_of(access.statement, pointer) == Some(true) { return Some(Fault.Changed); }
    }
  }
  if fault != Fault.Read || loan.is_mutable { Some(fault) } else { None }
}

/// True if the patterns of a `match` may look behind a borrow in its subject.
fn Loans.is_matched_through(&self, scene: &Scene, loan: Loan) -> Bool {
  scene.shape(loan.place).is_view
}

/// Whether the statement copies the view in `slot`, and if so whether the copy is written through.
fn Loans.copy_of(&self, statement: StatementId, slot: SlotId) -> Option[Bool] {
  for loan in self.made_by(statement) {
    if loan.terms == Terms.Behind(slot) { return Some(loan.is_mutable); }
  }
  None
}

/// A loan of what lies behind `slot` minds only those who go through that slot, or copy it.
fn Loans.judge_behind(
  &self,
  scene: &Scene,
  loan: Loan,
  slot: SlotId,
  access: Access,
  fault: Fault,
) -> Option[Fault] {
  let graph = scene.graph;
  if graph.overlap(access.place, loan.place) == Overlap.Apart { return None; }
  if self.copy_of(access.statement, slot) is Some(is_mutable) {
    if is_mutable { return Some(Fault.Changed); }
    return if loan.is_mutable { Some(Fault.Read) } else { None };
  }
  if access.kind == Use.Drop
    && scene.shape(access.place).ownership == Ownership.Resource
    && self.origins.ranges[access.place].contains(slot)
  {
    return Some(fault);
  }
  var current = access.place;
  while graph.pointer_to(current) is Some(pointer) {
    let range = self.origins.ranges[pointer];
    if range.count > 0
      && range.at(0) == slot
      && graph.places[pointer].depth >= graph.places[loan.place].depth
    {
      return if fault != Fault.Read || loan.is_mutable { Some(fault) } else { None };
    }
    current = pointer;
  }
  None
}
