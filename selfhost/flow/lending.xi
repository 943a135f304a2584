// Leaves out the copies that nobody could tell from their originals.
//
// A root is *kept* if its value is changed, or goes on to something that is kept. One that is not
// may share the bytes of its source and own nothing, provided that the source stays as it is for as
// long as the root, or any view of it, is needed. That is a loan which turns back into a copy
// instead of being an error. A struct, variant or closure made only of such roots is one too:
//
//   let row = grid[i];  sum += row[0];          no copy
//   items.any(|item| item.name == wanted)       no count on `wanted`, and no allocation
//
// A closure that is kept, as by an iterator, can still be lent its captures, if its slot shows every
// root that it or a copy of it gets into:
//
//   (0..3).map(|i| table[i]).sum()              no copy of `table`
module selfhost.flow.lending

use selfhost.check.program.InstanceKind;
use selfhost.check.typed.ExprKind;
use selfhost.flow.accesses.Use;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.loans.Loans;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.SlotId;
use selfhost.flow.paths.Pointer;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.slots.lent_flag;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.support.table.Table;
use selfhost.types.shape.Ownership;

/// Past these a copy is simply made, so that the work stays linear.
const MOST_SOURCES: Int = 64;
const LONGEST_CHAIN: Int = 6;
const MOST_STRETCHES: Int = 16;

/// `root` shares bytes with something in, or reached through, the root that lists it.
type Dependant = { root: PlaceId; next: Int; }

pub type Lending = {
  is_kept: Table[PlaceId, Bool];
  first_dependant: Table[PlaceId, Int];
  dependants: Vec[Dependant];
  /// The statements that make the root in hand and its parts, and the loans that they rely on.
  makers: Vec[StatementId];
  sources: Vec[Loan];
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
      let is_copy =
        statement.action is Action.Take(_, _) && findings.fates.items[index] == Fate.Copy;
      self.judge(scene, findings, statement.place, is_copy);
    }
  }
  for position in 0..graph.parameter_count {
    self.judge(scene, findings, parameter_place(position), false);
  }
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
    || place.varies
    || root == RESULT
    || !scene.facts.is_lendable(scene.program, place.type_id)
  {
    return;
  }
  for access in scene.accesses.of(root) {
    let is_moved = access.kind == Use.Take && !is_copy && findings.moves(access.statement);
    if access.kind == Use.Consume || is_moved {
      let statement = &scene.graph.statements[access.statement];
      if !may_lend(&statement.action) || self.is_kept[statement.place] { return; }
    }
  }
  self.is_kept[root] = false;
}

pub fn Lending.decide(&mut self, scene: &Scene, loans: &mut Loans, findings: &mut Findings) {
  let graph = scene.graph;
  mark_lent(scene, findings);
  if scene.facts.is_lender(scene.instance) { return lend_all(scene, findings); }
  mark_literals(scene, findings);
  self.find_kept(scene, findings);
  self.first_dependant.refill(graph.places.len(), -1);
  self.dependants.clear();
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
  while index > 0 && loans.stretches.len() < budget {
    index -= 1;
    let id = StatementId{ index: index };
    let statement = &graph.statements[id];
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
    findings.is_lent[parameter_place(position)] = scene.summaries.is_lent(scene.instance, position);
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
  // A move out of an owner costs nothing as it is.
  if scene.graph.statements[maker].action is Action.Take(source, _)
    && findings.fates[maker] == Fate.Move
    && self.is_kept[scene.graph.root(source)]
    && !findings.is_lent[scene.graph.root(source)]
  {
    return;
  }
  self.makers.clear();
  self.sources.clear();
  if !self.find_sources(scene, loans, maker) { return; }
  loans.clear_holders(scene);
  var has_environment = false;
  for statement in self.makers {
    if !self.add_users(scene, loans, findings, scene.graph.statements[statement].place, 0) {
      return;
    }
    if scene.graph.statements[statement].action is Action.BoxClosure(_) { has_environment = true; }
  }
  if has_environment && !stays_in_frame(scene, loans, findings, root) { return; }
  self.lend_if_undisturbed(scene, loans, findings);
}

/// Lends what the makers make, if the sources stay as they are while the holders in hand need them.
fn Lending.lend_if_undisturbed(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  findings: &mut Findings,
) -> Bool {
  for statement in self.makers {
    // The drops of a resource were judged with this part gone, so no conflict would show them.
    if scene.graph.statements[statement].action is Action.Take(source, _)
      && findings.moves(statement)
      && scene.shape(scene.graph.root(source)).ownership == Ownership.Resource
    {
      return false;
    }
  }
  // The makers' own moves are no threat to the loans, if they all become lendings.
  for source in self.sources {
    loans.find_conflicts(scene, findings, source, source.statement);
    for conflict in loans.conflicts {
      if !self.makers.contains(&conflict.statement) { return false; }
    }
  }
  for position in 0..self.makers.len() {
    let root = scene.graph.statements[self.makers[position]].place;
    findings.fates[self.makers[position]] = Fate.Lend;
    findings.is_lent[root] = true;
    self.add_dependant(scene, root);
  }
  true
}

fn Lending.add_dependant(&mut self, scene: &Scene, root: PlaceId) {
  for source in self.sources {
    let lender = scene.graph.root(source.place);
    let latest = self.first_dependant[lender];
    if lender == root || (latest >= 0 && self.dependants[latest].root == root) { continue; }
    self.dependants.push(Dependant{ root: root, next: latest });
    self.first_dependant[lender] = self.dependants.len() - 1;
  }
}

/// False unless `maker` makes a closure, and its captures can be lent wherever it goes.
fn Lending.lend_captures(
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
  self.makers.clear();
  self.sources.clear();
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

/// Lists the statements that make a root, and their loans. False if one of them must own.
fn Lending.find_sources(&mut self, scene: &Scene, loans: &mut Loans, maker: StatementId) -> Bool {
  self.makers.push(maker);
  if self.makers.len() + self.sources.len() > MOST_SOURCES { return false; }
  match scene.graph.statements[maker].action {
    Action.Take(source, _) => {
      let whole = scene.graph.root(source);
      if !scene.graph.is_temporary(whole)
        || scene.graph.places[source].is_indirect
        || whole == RESULT
      {
        return self.add_sources(scene, loans, maker, source);
      }
      // A temporary ends too soon to lend, so look to where it came from.
      let earlier = scene.accesses.of(whole)[0].statement;
      match scene.graph.statements[earlier].action {
        Action.Call(callee, arguments) if scene.facts.is_lender(callee) => {
          self.add_shown(scene, loans, maker, scene.graph.operands.at(arguments, 0))
        }
        Action.Take(_, _) if !self.is_kept[whole] => self.find_sources(scene, loans, earlier),
        _ => self.add_sources(scene, loans, maker, source),
      }
    }
    Action.BoxClosure(closure) => self.find_part(scene, loans, closure),
    Action.Construct(_, fields) => {
      if scene.program.own_drop(scene.graph.type_of(scene.graph.statements[maker].place))
        .is_some()
      {
        return false;
      }
      for field in scene.graph.operands.slice(fields) {
        if !self.find_part(scene, loans, field) { return false; }
      }
      true
    }
    _ => false,
  }
}

fn Lending.find_part(&mut self, scene: &Scene, loans: &mut Loans, operand: Operand) -> Bool {
  if operand is Operand.Place(part) && !scene.shape(part).is_bitwise {
    return !self.is_kept[part]
      && self.find_sources(scene, loans, scene.accesses.of(part)[0].statement);
  }
  true
}

/// Adds the loans that keep `source` as it is: its own, and those of the borrows that lead to it.
fn Lending.add_sources(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  source: PlaceId,
) -> Bool {
  let graph = scene.graph;
  if !is_watchable(scene, source) { return false; }
  self.sources.push(Loan{
    statement: maker,
    place: source,
    terms: Terms.Place,
    is_mutable: false,
    holder: HEAP,
  });
  match graph.pointer_to(source) {
    Some(pointer) => self.add_held(loans, maker, loans.origins.ranges[pointer].at(0)),
    None => true,
  }
}

/// Adds the loans of what a borrow shows; of a `Slice` or an iterator, that is the elements.
fn Lending.add_shown(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  borrow: Operand,
) -> Bool {
  if !scene.accesses.has_raw_access
    && borrow is Operand.Place(place)
    && scene.program.types.target(scene.graph.type_of(place)) is Some(target)
  {
    let shape = scene.program.types.shape(target);
    let slot = loans.origins.ranges[place].at((shape.is_view && shape.is_bitwise) as Int);
    return self.add_held(loans, maker, slot);
  }
  false
}

/// Adds the loans that `slot` may hold.
fn Lending.add_held(&mut self, loans: &mut Loans, maker: StatementId, slot: SlotId) -> Bool {
  loans.origins.start_search();
  loans.origins.add_start(slot);
  loans.origins.search(Direction.Backwards, NO_RANGE);
  for holder in loans.origins.found {
    if holder == HEAP { return false; }
    var index = self.last_held[holder.index];
    while index >= 0 && self.sources.len() <= MOST_SOURCES {
      self.sources.push(Loan{ statement: maker, is_mutable: false, ..loans.list[index] });
      index = self.earlier_held[index];
    }
  }
  self.sources.len() <= MOST_SOURCES
}

/// False if `place` could change with no statement to show it.
fn is_watchable(scene: &Scene, place: PlaceId) -> Bool {
  let graph = scene.graph;
  let types = &scene.program.types;
  if scene.accesses.has_raw_access && !is_out_of_reach(scene, place) { return false; }
  var current = place;
  while graph.places[current].depth > 0 {
    let is_deref = graph.places[current].step is Step.Deref;
    current = graph.places[current].parent;
    if is_deref && graph.pointer_kind(types, current) == Pointer.Raw { return false; }
    if types.data_of(graph.type_of(current)) is Some(data) && types.data[data].is_cell {
      return false;
    }
  }
  if graph.places[current].step is Step.Global(global) {
    return scene.program.globals[global].is_constant || scene.summaries.effects.is_tracked(global);
  }
  true
}

/// True if no raw pointer may change `place`: it is part of a variable that never changes, or of
/// what a closure has captured and only reads.
fn is_out_of_reach(scene: &Scene, place: PlaceId) -> Bool {
  let graph = scene.graph;
  let root = graph.root(place);
  if graph.pointer_to(place) is Some(pointer) {
    return pointer == parameter_place(0)
      && scene.program.instances[scene.instance].kind is InstanceKind.Closure(_)
      && !changes_captures(scene.program, scene.instance);
  }
  graph.places[root].step is Step.Variable(local)
    && !scene.body.locals[local].is_changed
    && !graph.places[root].varies
}

/// Adds as holders `root`, its views, and what shares its bytes. False if that leads too far.
fn Lending.add_users(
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
    if access.kind != Use.Share && access.kind != Use.Change { continue; }
    for index in loans.starts[access.statement.index]..loans.starts[access.statement.index + 1] {
      if loans.add_holders(scene, findings, loans.list[index]).is_some() { return false; }
    }
  }
  var index = self.first_dependant[root];
  while index >= 0 {
    if !self.add_users(scene, loans, findings, self.dependants[index].root, depth + 1) {
      return false;
    }
    index = self.dependants[index].next;
  }
  true
}
