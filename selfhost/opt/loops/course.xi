// The *course* of a loop: the blocks that its turns usually run, and what must be true before the
// loop for them to keep to it. Every way off the course must have a forecast, or lead to a panic.
module selfhost.opt.loops.course

use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.loops.forecasts;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.memory.effects.Writes;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.numbering.Key;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 480;
const MAX_RIVALS: Int = 6;

pub type Course = {
  trends: Trends;
  blocks: Vec[BlockId];
  /// The edges that skip an access near the end of its range, as that of `if i > 0 { v[i - 1] }`.
  avoided: Vec[EdgeId];
  /// The edges that keep to the course, of the branches whose outcome can be told beforehand.
  tests: Vec[Incoming];
  /// Whether some way off the course comes back to the loop.
  rejoins: Bool;
  /// The loads that give the same on every turn.
  loads: Vec[Value];
  /// The extensions of 32-bit counters, which keep pace with them until they wrap.
  extensions: Vec[Value];
  /// Pairs of such a load and a store that may not reach it.
  rivals: Vec[(Place, Place)];
  /// The parameters that are given a fixed or linear value, and are taken to start in step with it.
  followers: Vec[(Value, Int)];
}

/// A first look, which needs no analysis.
pub fn may_have_course(work: &Workspace, id: LoopId) -> Bool {
  work.may_run_long(id)
    && !work.function.is_cold(work.preheader(id))
    && work.loop_cost(id) <= MAX_COST
    && !work.makes_calls(id)
}

/// False if the loop has no course, or would gain nothing by it.
pub fn Course.plot(&mut self, work: &Workspace, callees: &Callees, id: LoopId) -> Bool {
  self.trends.begin(work, id)
    && (self.study(work, callees, true) || self.may_do_less() && self.study(work, callees, false))
    && self.tests.len() + self.loads.len() + self.extensions.len() > 1
    && self.tests.any(|test| self.trends.forecast(work, test) is Some(_))
    && !(self.rejoins && self.avoided.is_empty() && self.has_unknown_parameter(work))
}

fn Course.may_do_less(&self) -> Bool { !self.avoided.is_empty() || !self.loads.is_empty() }

/// Such a loop waits on its own results, and a test for room to push costs it nothing.
fn Course.has_unknown_parameter(&self, work: &Workspace) -> Bool {
  work.function.parameters(self.trends.header)
    .any(|parameter| self.trends.motion(work, parameter) is Motion.Unknown)
}

/// If it `is_bold`, it avoids edges, and takes loads as fixed that some store might reach.
fn Course.study(&mut self, work: &Workspace, callees: &Callees, is_bold: Bool) -> Bool {
  self.avoided.clear();
  self.followers.clear();
  self.loads.clear();
  if !self.find_blocks(work) { return false; }
  let writes = work.memory.loop_writes(&work.function, callees, &self.blocks);
  self.seed(work);
  // A check on a follower would hide the load that it follows, so this walk passes over checks.
  self.walk(work, writes, is_bold, false);
  self.find_followers(work);
  if is_bold { self.avoid_edges(work); }
  if !self.avoided.is_empty() && !self.find_blocks(work) { return false; }
  self.seed(work);
  self.walk(work, writes, is_bold, true)
    && self.followers.all(|follower| self.slope_of_next(work, follower.0) == Some(follower.1))
    && self.find_rivals(work, callees)
}

fn Course.takes(&self, incoming: Incoming) -> Bool {
  self.blocks.contains(&incoming.source) && !self.avoided.contains(&incoming.edge)
}

fn Course.find_blocks(&mut self, work: &Workspace) -> Bool {
  self.blocks.clear();
  self.rejoins = !self.avoided.is_empty();
  for block in work.loops.blocks(self.trends.id) {
    let is_entered =
      self.blocks.is_empty() || work.graph.predecessors(block).any(|incoming| self.takes(incoming));
    if !is_entered || work.function.is_cold(block) {
      self.rejoins = true;
    } elif work.function.body(block).any(|value| work.function.values[value].op.may_stop()) {
      return false;
    } else {
      self.blocks.push(block);
    }
  }
  self.blocks.contains(&self.trends.latch)
}

/// Of a branch on the counter, the side with more bounds checks is taken to be the usual one.
fn Course.avoid_edges(&mut self, work: &Workspace) {
  for block in self.blocks {
    let edges = work.function.edges_of(block);
    if edges.len() != 2 || work.can_leave(self.trends.id, block) { continue; }
    let lead = self.checks_behind(work, edges.at(0)) - self.checks_behind(work, edges.at(1));
    let rare = edges.at((lead > 0) as Int);
    if lead != 0 && self.foreseen_test(work, block, rare) is Some(_) { self.avoided.push(rare); }
  }
}

/// How many ways out of the loop can be reached only by this edge.
fn Course.checks_behind(&self, work: &Workspace, edge: EdgeId) -> Int {
  let target = work.function.edges[edge].target;
  var count = 0;
  if work.graph.predecessor_count(target) > 1 { return 0; }
  for block in self.blocks {
    if work.graph.dominates(target, block) && work.can_leave(self.trends.id, block) { count += 1; }
  }
  count
}

fn Course.seed(&mut self, work: &Workspace) {
  self.trends.forget(work);
  for block in self.blocks.slice(1, self.blocks.len()) {
    for parameter in work.function.parameters(block) {
      if self.only_argument(work, block, parameter) is Some(argument) {
        self.trends.equate(parameter, argument);
      }
    }
  }
  self.trends.seed_parameters(work);
  for (parameter, slope) in self.followers { self.trends.seed_slope(parameter, slope); }
}

/// What the course passes for `parameter`, if that is always the same, or is computed the same way.
fn Course.only_argument(
  &self,
  work: &Workspace,
  block: BlockId,
  parameter: Value,
) -> Option[Value] {
  var found: Option[Value] = None;
  for incoming in work.graph.predecessors(block) {
    if !self.takes(incoming) { continue; }
    let argument = work.function.argument_for(incoming.edge, parameter);
    if found is Some(other) && other != argument {
      let (this, that) = (work.function.values[argument], work.function.values[other]);
      if !this.op.is_pure() || this.op != that.op || Key.of(this) != Key.of(that) { return None; }
    }
    found = Some(argument);
  }
  found
}

/// Follows the trends, and lists the tests and loads. False if a way off the course is unforeseen.
fn Course.walk(
  &mut self,
  work: &Workspace,
  writes: Writes,
  may_guess: Bool,
  is_strict: Bool,
) -> Bool {
  self.tests.clear();
  self.extensions.clear();
  self.loads.clear();
  // Until this is true, the first turn gets here if the tests so far pass, so loads are safe.
  var may_have_left = false;
  var is_foreseen = true;
  // The last block that any edge so far leads to. Turns may skip those before it.
  var furthest = 0;
  for index in 0..self.blocks.len() {
    let block = self.blocks[index];
    let is_on_every_turn = furthest <= index;
    if index > 0 {
      for parameter in work.function.parameters(block) { self.trends.follow(work, parameter); }
    }
    for value in work.function.body(block) {
      if !(work.function.values[value].op is Op.Load(_)) {
        self.follow(work, value);
      } elif is_on_every_turn && !may_have_left {
        self.visit_load(work, value, writes, may_guess);
      }
    }
    for edge in work.function.edges_of(block) {
      let target = work.function.edges[edge].target;
      if !self.avoided.contains(&edge) && self.blocks.index_of(&target) is Some(position) {
        furthest = furthest.max(position);
      } elif self.foreseen_test(work, block, edge) is Some(test) {
        self.tests.push(test);
      } else {
        may_have_left = is_strict;
        if work.loops.contains(self.trends.id, target) || !work.function.is_cold(target) {
          is_foreseen = false;
        }
      }
    }
  }
  is_foreseen
}

fn Course.follow(&mut self, work: &Workspace, value: Value) {
  self.trends.follow(work, value);
  let instruction = &work.function.values[value];
  if instruction.op is Op.Unary(Unary.SignExtend | Unary.ZeroExtend)
    && self.trends.slope(work, instruction.first) is Some(slope)
    && slope.abs() == 1
  {
    self.trends.seed_slope(value, slope);
    if self.trends.is_guess(work, instruction.first) { self.trends.mark_guess(value); }
    self.extensions.push(value);
  }
}

/// The other edge of a branch that leaves by `exit`, if it is known for how long that is taken.
fn Course.foreseen_test(&self, work: &Workspace, block: BlockId, exit: EdgeId) -> Option[Incoming] {
  let condition = work.function.branch_condition(block)?;
  let edges = work.function.edges_of(block);
  let test = Incoming{ source: block, edge: edges.at((edges.at(0) == exit) as Int) };
  if !self.blocks.contains(&work.function.edges[test.edge].target) { return None; }
  if !(self.trends.motion(work, condition) is Motion.Fixed) { self.trends.forecast(work, test)?; }
  Some(test)
}

/// An address that rests on a guess might not be readable.
fn Course.visit_load(&mut self, work: &Workspace, load: Value, writes: Writes, may_guess: Bool) {
  let place = work.function.place_of(load);
  if !(self.trends.motion(work, place.base) is Motion.Fixed)
    || self.trends.is_guess(work, place.base)
  {
    return;
  }
  let is_guess = work.memory.may_change(writes, place);
  if is_guess && (!may_guess || self.is_stored(work, place)) { return; }
  self.trends.fix(load);
  if is_guess { self.trends.mark_guess(load); }
  self.loads.push(load);
}

fn Course.is_stored(&self, work: &Workspace, place: Place) -> Bool {
  self.blocks.any(
    |block| work.function.body(block).any(|value| {
      work.function.values[value].op is Op.Store(_) && work.function.place_of(value) == place
    }),
  )
}

fn Course.slope_of_next(&self, work: &Workspace, parameter: Value) -> Option[Int] {
  let next = work.function.argument_for(self.trends.back_edge, parameter);
  // What is set to a constant is a flag, and starts as something else.
  if work.function.as_constant(next) is None { self.trends.slope(work, next) } else { None }
}

fn Course.find_followers(&mut self, work: &Workspace) {
  for parameter in work.function.parameters(self.trends.header) {
    if self.trends.motion(work, parameter) is Motion.Unknown
      && work.function.type_of(parameter).is_integer()
      && self.slope_of_next(work, parameter) is Some(slope)
    {
      self.followers.push((parameter, slope));
    }
  }
}

/// False if some write that might reach a load cannot be tested beforehand.
fn Course.find_rivals(&mut self, work: &Workspace, callees: &Callees) -> Bool {
  self.rivals.clear();
  for load in self.loads {
    if !self.trends.is_guess(work, load) { continue; }
    let place = work.function.place_of(load);
    for block in self.blocks {
      for value in work.function.body(block) {
        if !work.memory.may_change(work.memory.writes(&work.function, callees, value), place) {
          continue;
        }
        if !(work.function.values[value].op is Op.Store(_)) { return false; }
        let target = work.function.place_of(value);
        if self.trends.slope(work, target.base) is None { return false; }
        if work.memory.may_overlap(place, target) { self.rivals.push((place, target)); }
      }
    }
  }
  self.rivals.len() <= MAX_RIVALS
}
