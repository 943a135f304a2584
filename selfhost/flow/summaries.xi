// What a caller needs to know of each instance, in place of lifetime annotations.
//
// A summary says which views of the signature may end up in which, and which parameters the body
// does not keep. All start empty and only grow. Callees are visited before their callers, and an
// instance again whenever a callee's summary has grown, which settles recursion.
module selfhost.flow.summaries

use selfhost.check.program.Program;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.callees.has_drop_with_views;
use selfhost.flow.confined.find_confined;
use selfhost.flow.crossings.Crossings;
use selfhost.flow.debts.credit.extend_credit;
use selfhost.flow.effects.Effects;
use selfhost.flow.exposure.Threats;
use selfhost.flow.facts.Dispatch;
use selfhost.flow.facts.Facts;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.getters.find_makers;
use selfhost.flow.getters.may_be_getter;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.heirs.add_heirs;
use selfhost.flow.heirs.possible_bequests;
use selfhost.flow.joining;
use selfhost.flow.late_takes.Delay;
use selfhost.flow.late_takes.find_delays;
use selfhost.flow.lending.Lending;
use selfhost.flow.moves.Moves;
use selfhost.flow.origins.Origins;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.slots.has_bit;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.trace;
use selfhost.flow.views.Port;
use selfhost.flow.views.Views;
use selfhost.flow.views.observe;
use selfhost.source.files.Origin;
use selfhost.support.table.Table;
use selfhost.types.shape.Ownership;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub type Summaries = {
  facts: Facts;
  effects: Effects;
  crossings: Crossings;
  threats: Threats;
  /// A fault may cut it short.
  is_confined: Table[InstanceId, Bool];
  views: Table[InstanceId, Views];
  /// For an indirect call, those of all its targets together.
  joint_views: Map[Dispatch, Views];
  /// A bit for each parameter that the caller goes on owning.
  lent: Table[InstanceId, Int];
  /// The same for the arguments of an indirect call, on which all its targets agree.
  joint_lent: Map[Dispatch, Int];
}

pub const MOST_LENT: Int = 63;

/// `lent` is an instance's, or an indirect call's.
pub fn is_lent(lent: Int, position: Int) -> Bool { position < MOST_LENT && has_bit(lent, position) }

/// True if the copies of a function value made of this closure have one set of captures. One that
/// writes through a captured view must, so that no copy can run while another does.
pub fn Summaries.is_shared_by_copies(&self, program: &Program, captures: TypeId) -> Bool {
  if program.types.kind(captures) is Type.Closure(body) && changes_captures(program, body) {
    let slots = &self.facts.slots[captures];
    return slots.mutable & ~slots.sealed != 0
      || self.views[body].written.any(|port| port is Port.Parameter(0, _));
  }
  !self.facts.has_state[captures]
}

/// The buffers of one visit, and when each instance last had one and last changed.
type Summariser = {
  graph: Graph;
  accesses: Accesses;
  findings: Findings;
  moves: Moves;
  lending: Lending;
  origins: Origins;
  loans: Vec[Loan];
  clock: Int;
  visited_at: Table[InstanceId, Int];
  changed_at: Table[InstanceId, Int];
  /// When any target of an indirect call or of a drop last changed, and who depends on those.
  dispatch_changed_at: Int;
  dispatches: Table[InstanceId, Bool];
}

/// Also adds the heirs to `program`.
pub fn summarise(program: &mut Program) -> Summaries {
  var facts = Facts.new(&*program);
  var order = callees_first(&*program);
  add_heirs(program, &mut facts, &mut order);
  summarise_in_order(&*program, facts, &order)
}

fn summarise_in_order(program: &Program, facts: Facts, all: Slice[InstanceId]) -> Summaries {
  let count = program.instances.len();
  let effects = Effects.new(program, &facts);
  let crossings = Crossings.new(program, &facts, &effects);
  var summaries = Summaries{
    is_confined: find_confined(program, &facts, &effects),
    threats: Threats.new(program, &facts, &effects),
    facts: facts,
    effects: effects,
    crossings: crossings,
    views: Table[InstanceId, Views].filled(count, Views.new()),
    joint_views: Map[Dispatch, Views].new(),
    lent: Table[InstanceId, Int].new(),
    joint_lent: Map[Dispatch, Int].new(),
  };
  for id in program.instances.ids() {
    summaries.lent.add(lendable_parameters(program, &summaries.facts, id));
  }
  var order = Vec[InstanceId].new();
  for id in all {
    if summaries.lent[id] != 0 || passes_views(program, &summaries.facts, id) { order.push(id); }
  }
  var summariser = Summariser{
    graph: Graph.new(),
    accesses: Accesses.new(),
    findings: Findings.new(),
    moves: Moves.new(),
    lending: Lending.new(),
    origins: Origins.new(),
    loans: Vec[Loan].new(),
    clock: 0,
    visited_at: Table[InstanceId, Int].filled(count, 0),
    changed_at: Table[InstanceId, Int].filled(count, 0),
    dispatch_changed_at: 0,
    dispatches: Table[InstanceId, Bool].filled(count, false),
  };
  loop {
    let start = summariser.clock;
    for id in summaries.agree_on_lending(program) { summariser.note_change(&summaries.facts, id); }
    for id in order {
      if summariser.is_stale(program, id) { summariser.visit(program, &mut summaries, id); }
    }
    if summariser.clock == start { break; }
  }
  for id in all {
    if may_be_getter(program, &summaries.facts, id) {
      summariser.find_getter(program, &mut summaries, id);
    }
  }
  extend_credit(program, &mut summaries, all);
  summaries
}

fn lendable_parameters(program: &Program, facts: &Facts, id: InstanceId) -> Int {
  let body = &program.instances[id].body;
  var lendable = 0;
  let is_fixed = facts.is_fixed[id];
  if is_fixed && (facts.has_foreign_access || program.hooks.contains(&Some(id))) {
    return lendable;
  }
  for position in 0..body.parameter_count.min(MOST_LENT) {
    let type_id = body.locals.items[position].type_id;
    // The runtime may call a function value itself, but never with an owning argument.
    if facts.is_lendable(program, type_id)
      && (!is_fixed || program.types.shape(type_id).ownership == Ownership.Owning)
    {
      lendable |= 1 << position;
    }
  }
  lendable
}

/// False if the signature alone tells all: it has only simple borrows, which nothing may keep.
fn passes_views(program: &Program, facts: &Facts, id: InstanceId) -> Bool {
  let instance = &program.instances[id];
  if facts.slots[instance.body.result].count > 0 { return true; }
  var may_keep = false;
  if instance.origin == Origin.Library {
    for argument in program.types.list(instance.type_arguments) {
      may_keep = may_keep || facts.slots[argument].count > 0;
    }
  }
  for position in 0..instance.body.parameter_count {
    let slots = &facts.slots[instance.body.locals.items[position].type_id];
    let can_be_stored_in = slots.behind & ~slots.sealed;
    if slots.functions | (slots.slices | slots.mixed) & ~slots.sealed | can_be_stored_in != 0 {
      return true;
    }
    if may_keep && slots.count > 0 { return true; }
  }
  false
}

fn callees_first(program: &Program) -> Vec[InstanceId] {
  var order = Vec[InstanceId].with_capacity(program.instances.len());
  var is_seen = Table[InstanceId, Bool].filled(program.instances.len(), false);
  var path = Vec[(InstanceId, Int)].new();
  for start in program.instances.ids() {
    if !is_seen[start] { path.push((start, 0)); }
    is_seen[start] = true;
    while let Some((id, next)) = path.pop() {
      match program.instances[id].body.callees.get(next) {
        None => order.push(id),
        Some(callee) => {
          path.push((id, next + 1));
          if !is_seen[callee] { path.push((callee, 0)); }
          is_seen[callee] = true;
        }
      }
    }
  }
  order
}

fn Summariser.is_stale(&self, program: &Program, id: InstanceId) -> Bool {
  let visited_at = self.visited_at[id];
  if visited_at == 0 || (self.dispatches[id] && self.dispatch_changed_at >= visited_at) {
    return true;
  }
  for callee in program.instances[id].body.callees {
    if self.changed_at[callee] >= visited_at { return true; }
  }
  false
}

/// Also tells which copies might be moves if they came later.
fn Summariser.decide_moves(
  &mut self,
  program: &Program,
  summaries: &Summaries,
  id: InstanceId,
) -> Vec[Delay] {
  self.accesses.fill(program, summaries, id, &self.graph);
  self.findings.reset(&self.graph);
  let scene = Scene.new(program, summaries, id, &self.graph, &self.accesses);
  self.moves.decide(&scene, &mut self.findings);
  find_delays(&scene, &self.findings)
}

fn Summariser.visit(&mut self, program: &Program, summaries: &mut Summaries, id: InstanceId) {
  self.clock += 1;
  self.visited_at[id] = self.clock;
  build(program, &summaries.facts, id, &Forms.new(program, id), &mut self.graph);
  for statement in self.graph.statements.items {
    if statement.action is Action.CallValue(_, _) | Action.CallDyn(_, _) | Action.BoxClosure(_)
    | Action.Unsize(_, _)
      || (
        statement.action is Action.Drop
          && has_drop_with_views(program, self.graph.type_of(statement.place))
      )
    {
      self.dispatches[id] = true;
    }
  }
  var views = Views.new();
  if passes_views(program, &summaries.facts, id) {
    let scene = Scene.new(program, summaries, id, &self.graph, &self.accesses);
    trace(&scene, &mut self.origins, &mut self.loans);
    views = observe(&scene, &mut self.origins, &self.loans);
  }
  let lent = if summaries.lent[id] == 0 { 0 } else { self.find_lent(program, &*summaries, id) };
  if summaries.views[id].absorb(&views, |port| port) || lent != summaries.lent[id] {
    summaries.lent[id] = lent;
    summaries.join(program, id);
    self.note_change(&summaries.facts, id);
  }
}

fn Summariser.note_change(&mut self, facts: &Facts, id: InstanceId) {
  self.clock += 1;
  self.changed_at[id] = self.clock;
  if facts.is_fixed[id] { self.dispatch_changed_at = self.clock; }
}

/// A parameter that could be bequeathed is kept, so that it can be.
fn Summariser.find_lent(
  &mut self,
  program: &Program,
  summaries: &Summaries,
  id: InstanceId,
) -> Int {
  var lent = summaries.lent[id];
  // A bequest hides a change, and may yet be withdrawn.
  for position in 0..self.graph.parameter_count.min(MOST_LENT) {
    if self.graph.places[parameter_place(position)].varies { lent &= ~(1 << position); }
  }
  let bequests = possible_bequests(program, id);
  if !bequests.is_empty() {
    let forms = Forms{ bequests, ..Forms.new(program, id) };
    build(program, &summaries.facts, id, &forms, &mut self.graph);
  }
  let delays = self.decide_moves(program, summaries, id);
  if !delays.is_empty() {
    self.graph.delay(&delays, &self.accesses.blocks);
    self.decide_moves(program, summaries, id);
  }
  let scene = Scene.new(program, summaries, id, &self.graph, &self.accesses);
  self.lending.find_kept(&scene, &self.findings);
  for position in 0..self.graph.parameter_count.min(MOST_LENT) {
    if self.lending.is_kept[parameter_place(position)] { lent &= ~(1 << position); }
  }
  lent
}

/// One that calls itself is first taken to be a getter, until what it shows stops growing.
fn Summariser.find_getter(&mut self, program: &Program, summaries: &mut Summaries, id: InstanceId) {
  let is_recursive = program.instances[id].body.callees.contains(&id);
  if is_recursive { summaries.facts.add_lender(id, Shown.nothing()); }
  var all = Shown.nothing();
  while self.shown_by(program, &*summaries, id) is Some(shown) && shown.len() > 0 {
    let has_grown = all.absorb(&shown);
    summaries.facts.add_lender(id, all.clone());
    if !is_recursive || !has_grown { return; }
  }
  if is_recursive { summaries.facts.remove_lender(id); }
}

fn Summariser.shown_by(
  &mut self,
  program: &Program,
  summaries: &Summaries,
  id: InstanceId,
) -> Option[Shown] {
  build(program, &summaries.facts, id, &Forms.new(program, id), &mut self.graph);
  self.accesses.fill(program, summaries, id, &self.graph);
  let scene = Scene.new(program, summaries, id, &self.graph, &self.accesses);
  let makers = find_makers(&scene)?;
  trace(&scene, &mut self.origins, &mut self.loans);
  makers.shown(&scene, &mut self.origins, &self.loans)
}
