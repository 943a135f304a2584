// The *course* of a loop: the blocks that its turns usually run, and what must be true before the
// loop for them to keep to it. Every way off the course must have a forecast, or lead to a panic.
module selfhost.opt.course

use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.callees.Callees;
use selfhost.opt.effects.Writes;
use selfhost.opt.forecasts;
use selfhost.opt.memory.Place;
use selfhost.opt.trends.Motion;
use selfhost.opt.trends.Trends;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 100;
const MAX_RIVALS: Int = 6;

pub type Course = {
  trends: Trends;
  blocks: Vec[BlockId];
  /// The edges that keep to the course, of the branches whose outcome can be told beforehand.
  tests: Vec[Incoming];
  /// Whether some way off the course comes back to the loop.
  rejoins: Bool;
  /// The loads that give the same on every turn.
  loads: Vec[Value];
  /// Pairs of such a load and a store that may not reach it.
  rivals: Vec[(Place, Place)];
  /// The parameters that are given a fixed or linear value, and are taken to start in step with it.
  followers: Vec[(Value, Int)];
}

pub fn Course.way_round(&self) -> Incoming {
  Incoming{ source: self.trends.latch, edge: self.trends.back_edge }
}

/// A first look, which needs no analysis.
pub fn may_have_course(work: &Workspace, id: LoopId) -> Bool {
  let header = work.loops[id].header;
  work.loops[id].is_innermost
    && !work.function.is_cold(header)
    && !work.function.is_cold(work.graph.dominator(header))
    && work.loop_cost(id) <= MAX_COST
    && !work.makes_calls(id)
}

/// False if the loop has no course, or would gain nothing by it.
pub fn Course.plot(&mut self, work: &Workspace, callees: &Callees, id: LoopId) -> Bool {
  if !self.trends.begin(work, id) || !self.find_blocks(work) { return false; }
  // A store that does reach a load would be found again at every turn of a loop that starts again.
  let is_plotted =
    !self.rejoins && self.study(work, callees, true) || self.study(work, callees, false);
  is_plotted
    && !(self.rejoins && self.has_unknown_parameter(work))
    && self.tests.len() + self.loads.len() > 1
    && self.tests.any(|test| self.trends.forecast(work, test) is Some(_))
}

/// Such a loop waits on its own results, and the test for room costs it nothing.
fn Course.has_unknown_parameter(&self, work: &Workspace) -> Bool {
  work.function.parameters(self.trends.header)
    .any(|parameter| self.trends.motion(work, parameter) is Motion.Unknown)
}

fn Course.find_blocks(&mut self, work: &Workspace) -> Bool {
  self.blocks.clear();
  self.rejoins = false;
  for block in work.loops.blocks(self.trends.id) {
    let is_entered = self.blocks.is_empty()
      || work.graph.predecessors(block).any(|incoming| self.blocks.contains(&incoming.source));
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

/// If it `may_guess`, a load that some store might change is fixed, subject to a test of the two.
fn Course.study(&mut self, work: &Workspace, callees: &Callees, may_guess: Bool) -> Bool {
  let writes = work.memory.loop_writes(&work.function, callees, &self.blocks);
  self.followers.clear();
  self.seed(work);
  // A check on a follower would hide the load that it follows, so this first walk passes over checks.
  self.walk(work, writes, may_guess, false);
  self.find_followers(work);
  self.seed(work);
  self.walk(work, writes, may_guess, true)
    && self.followers.all(|follower| self.slope_of_next(work, follower.0) == Some(follower.1))
    && self.find_rivals(work, callees)
}

fn Course.seed(&mut self, work: &Workspace) {
  self.trends.forget(work);
  for block in self.blocks.slice(1, self.blocks.len()) {
    if self.only_entrance(work, block) is Some(edge) {
      for parameter in work.function.parameters(block) {
        self.trends.equate(parameter, work.function.argument_for(edge, parameter));
      }
    }
  }
  self.trends.seed_parameters(work);
  for (parameter, slope) in self.followers { self.trends.seed_slope(parameter, slope); }
}

fn Course.only_entrance(&self, work: &Workspace, block: BlockId) -> Option[EdgeId] {
  var found: Option[EdgeId] = None;
  for incoming in work.graph.predecessors(block) {
    if !self.blocks.contains(&incoming.source) { continue; }
    if found is Some(_) { return None; }
    found = Some(incoming.edge);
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
  self.loads.clear();
  // Until this is true, the first turn gets here if the tests so far pass, so loads are safe.
  var may_have_left = false;
  var is_foreseen = true;
  for index in 0..self.blocks.len() {
    let block = self.blocks[index];
    let is_on_every_turn = work.graph.dominates(block, self.trends.latch);
    if index > 0 {
      for parameter in work.function.parameters(block) { self.trends.follow(work, parameter); }
    }
    for value in work.function.body(block) {
      if !(work.function.values[value].op is Op.Load(_)) {
        self.trends.follow(work, value);
      } elif is_on_every_turn && !may_have_left {
        self.visit_load(work, value, writes, may_guess);
      }
    }
    for edge in work.function.edges_of(block) {
      let target = work.function.edges[edge].target;
      if self.blocks.contains(&target) { continue; }
      if is_on_every_turn && self.foreseen_test(work, block, edge) is Some(test) {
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

/// The other edge of a branch that leaves by `exit`, if it is known for how long that is taken.
fn Course.foreseen_test(&self, work: &Workspace, block: BlockId, exit: EdgeId) -> Option[Incoming] {
  let condition = work.function.branch_condition(block)?;
  let edges = work.function.edges_of(block);
  let test = Incoming{ source: block, edge: edges.at((edges.at(0) == exit) as Int) };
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
