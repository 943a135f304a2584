// Leaves out the copies that nobody could tell from their originals.
//
// A root is *kept* if its value is changed, or goes on to something that is kept. One that is not
// may share the bytes of its source and own nothing, provided that the source stays as it is for as
// long as the root, or any view of it, is needed. That is a loan which turns back into a copy
// instead of being an error. A struct, variant or closure made only of such roots is one too:
//
//   let row = grid[i];  sum += row[0];          no copy
//   items.any(|item| item.name == wanted)       no count on `wanted`, and no allocation
module selfhost.flow.lending

use selfhost.check.typed.ExprKind;
use selfhost.flow.accesses.Use;
use selfhost.flow.exposure;
use selfhost.flow.getters.lend_result;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lent_captures;
use selfhost.flow.lent_sources.owns_nothing;
use selfhost.flow.lent_variables.only_walks;
use selfhost.flow.lent_variables.starts_variable;
use selfhost.flow.loans.Loans;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.receivers.Need;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.sights.Look;
use selfhost.flow.summaries.is_lent;
use selfhost.flow.tracing.Loan;
use selfhost.support.table.Table;
use selfhost.types.shape.Ownership;

/// Past these a copy is simply made, so that the work stays linear.
pub const MOST_SOURCES: Int = 64;
const LONGEST_CHAIN: Int = 6;
const MOST_STRETCHES: Int = 16;
const WORK_PER_STATEMENT: Int = 256;

/// `root` shares bytes with something in, or reached through, the root that lists it.
type Dependant = { root: PlaceId; next: Int; }

pub type Lending = {
  is_kept: Table[PlaceId, Bool];
  first_dependant: Table[PlaceId, Int];
  dependants: Vec[Dependant];
  /// The statements that make the root in hand and its parts, and the loans that they rely on.
  makers: Vec[StatementId];
  sources: Vec[Loan];
  /// The borrows through which those are read.
  looks: Vec[Look];
  /// The statements that make closures whose captures are lent.
  lent_closures: Vec[StatementId];
  /// The variable in hand, and its relays.
  family: Vec[PlaceId];
  /// The loans by holder: the last one's position, and for each the one before.
  last_held: Vec[Int];
  earlier_held: Vec[Int];
}

pub fn Lending.new() -> Lending {
  Lending{
    is_kept: Table[PlaceId, Bool].new(),
    first_dependant: Table[PlaceId, Int].new(),
    dependants: Vec[Dependant].new(),
    makers: Vec[StatementId].new(),
    sources: Vec[Loan].new(),
    looks: Vec[Look].new(),
    lent_closures: Vec[StatementId].new(),
    family: Vec[PlaceId].new(),
    last_held: Vec[Int].new(),
    earlier_held: Vec[Int].new(),
  }
}

/// Finds the roots that are kept. A value only ever goes on to a root that is made later.
pub fn Lending.find_kept(&mut self, scene: &Scene, findings: &Findings) {
  let graph = scene.graph;
  self.is_kept.refill(graph.places.len(), true);
  var index = graph.statements.len();
  while index > 0 {
    index -= 1;
    let statement = &graph.statements.items[index];
    if may_lend(&statement.action) {
      let is_copy = !graph.places[statement.place].varies
        && statement.action is Action.Take(_, _)
        && findings.fates.items[index] == Fate.Copy
        && !scene.is_exposed(statement.place);
      self.judge(scene, findings, statement.place, is_copy);
    }
  }
  for position in 0..graph.parameter_count {
    self.judge(scene, findings, parameter_place(position), false);
  }
}

/// True for a root that varies only in that each branch of its initialiser makes it.
fn is_chosen(scene: &Scene, root: PlaceId) -> Bool {
  (
    scene.graph.is_temporary(root)
      || (
        scene.graph.places[root].step is Step.Variable(local)
          && !scene.body.locals[local].is_changed
      )
  )
    && !scene.graph.is_parameter(root)
    && scene.accesses.changes_of(root).all(|access| match access.kind {
      Use.Write => access.place == root && makes_a_copy(scene, access.statement),
      Use.Take | Use.Drop | Use.End => true,
      _ => false,
    })
}

fn makes_a_copy(scene: &Scene, id: StatementId) -> Bool {
  scene.graph.statements[id].action is Action.Take(_, _) | Action.Construct(_, _)
    || owns_nothing(scene, id)
}

fn may_lend(action: &Action) -> Bool {
  match *action {
    Action.Take(_, _) | Action.Construct(_, _) | Action.BoxClosure(_) => true,
    _ => false,
  }
}

/// A copy that is moved on may as well be made there, where perhaps only some paths lead.
fn Lending.judge(&mut self, scene: &Scene, findings: &Findings, root: PlaceId, is_copy: Bool) {
  let place = &scene.graph.places[root];
  if place.depth > 0
    || (place.varies && !is_chosen(scene, root))
    || root == RESULT
    || !scene.facts.is_lendable(scene.program, place.type_id)
  {
    return;
  }
  for access in scene.accesses.of(root) {
    // To move a string out is not worth a copy of all that is around it.
    let is_moved = access.kind == Use.Take
      && !is_copy
      && findings.moves(access.statement)
      && scene.shape(access.place).ownership == scene.shape(root).ownership;
    if access.kind == Use.Consume || is_moved {
      let statement = &scene.graph.statements[access.statement];
      if !may_lend(&statement.action) { return; }
      if self.is_kept[statement.place]
        && !(scene.graph.is_parameter(root) && only_walks(scene, findings, access.statement))
      {
        return;
      }
    }
  }
  self.is_kept[root] = false;
}

pub fn Lending.decide(&mut self, scene: &Scene, loans: &mut Loans, findings: &mut Findings) {
  let graph = scene.graph;
  mark_lent(scene, findings);
  if scene.facts.is_lender(scene.instance) {
    if scene.program.instances[scene.instance].traits.lends { return lend_all(scene, findings); }
    lend_result(scene, findings);
  }
  mark_literals(scene, findings);
  self.find_kept(scene, findings);
  self.first_dependant.refill(graph.places.len(), -1);
  self.dependants.clear();
  self.lent_closures.clear();
  self.last_held.clear();
  self.last_held.resize(loans.origins.slots.len(), -1);
  self.earlier_held.clear();
  for index in 0..loans.list.len() {
    let holder = loans.list[index].holder.index;
    self.earlier_held.push(self.last_held[holder]);
    self.last_held[holder] = index;
  }
  var index = graph.statements.len() as Int32;
  let budget = MOST_STRETCHES * graph.statements.len();
  let most_work = loans.work + WORK_PER_STATEMENT * (graph.statements.len() + WORK_PER_STATEMENT);
  while index > 0 && loans.stretches.len() < budget && loans.work < most_work {
    index -= 1;
    let id = StatementId{ index: index };
    let statement = &graph.statements[id];
    if starts_variable(scene, id) && !findings.is_lent[statement.place] {
      self.lend_variable(scene, loans, statement.place, findings);
    }
    if !may_lend(&statement.action) || findings.is_lent[statement.place] { continue; }
    if self.lend_captures(scene, loans, id, findings) { continue; }
    if !self.is_kept[statement.place] && !is_part(scene, statement.place) {
      self.try_to_lend(scene, loans, id, findings);
    }
  }
}

/// Marks the roots that are lent by agreement with a caller or a callee.
fn mark_lent(scene: &Scene, findings: &mut Findings) {
  for position in 0..scene.graph.parameter_count {
    findings.is_lent[parameter_place(position)] =
      is_lent(scene.summaries.lent[scene.instance], position);
  }
  for id in scene.accesses.calls {
    let statement = &scene.graph.statements[id];
    if statement.action is Action.Call(callee, _) && scene.facts.is_lender(callee) {
      findings.is_lent[statement.place] = true;
    }
  }
}

/// Marks the temporaries that only hold a literal, for a borrow of it.
fn mark_literals(scene: &Scene, findings: &mut Findings) {
  for statement in scene.graph.statements.items {
    if statement.action is Action.Use(Operand.Constant(value))
      && scene.body.exprs[value].kind is ExprKind.Text(_)
      && scene.graph.is_temporary(statement.place)
      && statement.place != RESULT
      && !scene.graph.places[statement.place].varies
      && scene.accesses.of(statement.place)
        .all(|access| access.kind != Use.Consume && access.kind != Use.Take)
    {
      findings.is_lent[statement.place] = true;
    }
  }
}

/// In a `#[lends]` function, every value is on its way to the result.
fn lend_all(scene: &Scene, findings: &mut Findings) {
  for id in scene.graph.statements.ids() { findings.fates[id] = Fate.Lend; }
  for place in scene.graph.places.ids() {
    if !scene.graph.is_parameter(place) { findings.is_lent[place] = true; }
  }
}

/// True if `root` goes into something else, and so is lent only together with that.
fn is_part(scene: &Scene, root: PlaceId) -> Bool {
  for access in scene.accesses.of(root) {
    if access.kind == Use.Consume { return true; }
  }
  false
}

fn Lending.try_to_lend(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  findings: &mut Findings,
) {
  let root = scene.graph.statements[maker].place;
  // A move out of an owner costs nothing as it is, unless another branch copies.
  if scene.graph.statements[maker].action is Action.Take(source, _)
    && !scene.graph.places[root].varies
    && findings.fates[maker] == Fate.Move
    && self.is_kept[scene.graph.root(source)]
    && !findings.is_lent[scene.graph.root(source)]
  {
    return;
  }
  self.forget_sources();
  for access in scene.accesses.changes_of(root) {
    if access.kind != Use.Write || !may_lend(&scene.graph.statements[access.statement].action) {
      continue;
    }
    if access.statement.index > maker.index || !self.find_sources(scene, loans, access.statement) {
      return;
    }
  }
  if !self.add_all_users(scene, loans, &*findings) { return; }
  let has_environment =
    self.makers.any(|made| scene.graph.statements[made].action is Action.BoxClosure(_));
  if has_environment && !stays_in_frame(scene, loans, findings, root) { return; }
  self.lend_if_undisturbed(scene, loans, findings);
}

pub fn Lending.forget_sources(&mut self) {
  self.makers.clear();
  self.sources.clear();
  self.looks.clear();
}

/// Makes the users of all that the makers make the holders in hand.
pub fn Lending.add_all_users(&self, scene: &Scene, loans: &mut Loans, findings: &Findings) -> Bool {
  loans.clear_holders(scene);
  for maker in self.makers {
    if !self.add_users(scene, loans, findings, scene.graph.statements[maker].place, 0) {
      return false;
    }
    if lent_temporary(scene, findings, maker) is Some(result) {
      loans.add_holder(scene, findings, result);
    }
  }
  true
}

/// A getter's result shares the same bytes on its way to the `maker` that takes it.
fn lent_temporary(scene: &Scene, findings: &Findings, maker: StatementId) -> Option[PlaceId] {
  if scene.graph.statements[maker].action is Action.Take(source, _) {
    let root = scene.graph.root(source);
    if scene.graph.is_temporary(root) && findings.is_lent[root] { return Some(root); }
  }
  None
}

/// Lends what the makers make, if the sources stay as they are while the holders in hand need them.
pub fn Lending.lend_if_undisturbed(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  findings: &mut Findings,
) -> Bool {
  for statement in self.makers {
    if scene.accesses.has_raw_access
      && has_address_taken(scene, scene.graph.statements[statement].place)
    {
      return false;
    }
    // The drops of a resource were judged with this part gone, so no conflict would show them.
    if scene.graph.statements[statement].action is Action.Take(source, _)
      && findings.moves(statement)
      && scene.shape(scene.graph.root(source)).ownership == Ownership.Resource
    {
      return false;
    }
  }
  let is_costly = self.makers.any(
    |maker| scene.shape(scene.graph.statements[maker].place).ownership == Ownership.Owning,
  );
  // The makers' own moves are no threat to the loans, if they all become lendings.
  for source in self.sources {
    loans.find_conflicts(scene, findings, source, source.statement);
    for conflict in loans.conflicts {
      let is_harmless = self.makers.contains(&conflict.statement)
        || (
          conflict.fault == Fault.Changed
            && is_costly
            && loans.receivers.spares(scene, conflict.statement, source, Need.Lending)
        );
      if !is_harmless { return false; }
    }
  }
  for position in 0..self.makers.len() {
    let root = scene.graph.statements[self.makers[position]].place;
    findings.fates[self.makers[position]] = Fate.Lend;
    findings.is_lent[root] = true;
    self.add_dependant(scene, root);
    if lent_temporary(scene, &*findings, self.makers[position]) is Some(result) {
      self.add_dependant(scene, result);
    }
  }
  true
}

fn has_address_taken(scene: &Scene, root: PlaceId) -> Bool {
  scene.accesses.of(root)
    .any(|access| scene.graph.statements[access.statement].action is Action.AddressOf(_))
}

pub fn Lending.add_dependant(&mut self, scene: &Scene, root: PlaceId) {
  for source in self.sources {
    let lender = scene.graph.root(source.place);
    let latest = self.first_dependant[lender];
    if lender == root || (latest >= 0 && self.dependants[latest].root == root) { continue; }
    self.dependants.push(Dependant{ root: root, next: latest });
    self.first_dependant[lender] = self.dependants.len() - 1;
  }
}

/// The roots that are lent something in `root`.
pub fn Lending.dependants_of(&self, root: PlaceId) -> Vec[PlaceId] {
  var roots = Vec[PlaceId].new();
  var index = self.first_dependant[root];
  while index >= 0 {
    roots.push(self.dependants[index].root);
    index = self.dependants[index].next;
  }
  roots
}

/// True if no clone of a function value in `root` outlasts the call that it is lent to.
fn stays_in_frame(scene: &Scene, loans: &mut Loans, findings: &Findings, root: PlaceId) -> Bool {
  let range = loans.origins.ranges[root];
  if range.start == HEAP.index { return false; }
  loans.origins.start_search();
  for position in 0..range.count as Int { loans.origins.add_start(range.at(position)); }
  loans.origins.search(Direction.Forwards, NO_RANGE);
  for slot in loans.origins.found {
    // A clone that is dropped later would still look at the frame's count.
    let holder = loans.origins.slots[slot].root;
    let is_borrow =
      scene.shape(holder).is_bitwise || scene.graph.places[holder].step is Step.Address(_);
    if slot == HEAP || holder == RESULT || scene.graph.is_parameter(holder) { return false; }
    if holder != root && !is_borrow && !findings.is_lent[holder] { return false; }
  }
  loans.add_found(scene, findings);
  true
}

/// Adds as holders `root`, its views, and what shares its bytes. False if that leads too far.
pub fn Lending.add_users(
  &self,
  scene: &Scene,
  loans: &mut Loans,
  findings: &Findings,
  root: PlaceId,
  depth: Int,
) -> Bool {
  if depth > LONGEST_CHAIN { return false; }
  loans.add_holder(scene, findings, root);
  for access in scene.accesses.of(root) {
    if access.kind is Use.Share | Use.Change
      && !loans.add_views(scene, findings, access.statement)
    {
      return false;
    }
  }
  for dependant in self.dependants_of(root) {
    if !self.add_users(scene, loans, findings, dependant, depth + 1) { return false; }
  }
  true
}
