// Takes the bounds checks out of a counted loop, by testing before it that none of them can fail.
//
// An index that moves by a fixed amount each turn is in bounds throughout if it is at both ends. If
// any such test fails, an untouched copy of the loop runs, and panics at the right moment.
//
//   for j in 0..n { c[k + j] = 0; }     =>     if k < c.len() && k + n - 1 < c.len() {
//                                                the loop, unchecked
//                                              } else { the loop }
module selfhost.opt.loops.version_loops

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.loop_shape.Counted;
use selfhost.opt.loops.loop_shape.is_check;
use selfhost.opt.loops.loop_shape.staying_edge;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.prove.Test;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 120;

pub type Versioner = {
  /// Their rates are for each unit of `span`.
  trends: Trends;
  /// The blocks whose checks can be made beforehand.
  checks: Vec[BlockId];
  counted: Counted;
  /// How far the counter can get from its start.
  span: Value;
  guards: Guards;
  site: Site;
}

pub fn Versioner.run(
  &mut self,
  work: &mut Workspace,
  duplicator: &mut Duplicator,
  callees: &Callees,
) -> Bool {
  if !work.any_loop(|id| is_small(work, id) && work.has_checks(id))
    || !work.prepare_loops(callees)
  {
    return false;
  }
  self.trends.reset(&work.function);
  for id in work.loops.ids() {
    if is_small(work, id)
      && work.as_counted(id) is Some(counted)
      && direction(&work.function, counted) != 0
    {
      self.counted = counted;
      self.seed(work);
      self.find_checks(work, callees);
      if !self.checks.is_empty() { self.version(work, duplicator); }
    }
  }
  duplicator.repair(work)
}

fn is_small(work: &Workspace, id: LoopId) -> Bool {
  if !work.loops[id].is_innermost || work.function.is_cold(work.loops[id].header) { return false; }
  work.loop_cost(id) <= MAX_COST
}

/// 1 if the loop counts up, -1 if down, and 0 if it is of no form that is handled.
fn direction(function: &Function, counted: Counted) -> Int {
  if function.type_of(counted.counter) != Type.I64 { return 0; }
  match (counted.condition, function.as_constant(counted.step)) {
    (Condition.Less | Condition.LessEqual | Condition.Below, None)
    | (Condition.NotEqual, Some(1)) => 1,
    (Condition.Less | Condition.LessEqual | Condition.Below, Some(step)) if step > 0 => 1,
    (Condition.NotEqual, Some(-1)) => -1,
    (Condition.Greater | Condition.GreaterEqual, Some(step)) if step < 0 => -1,
    _ => 0,
  }
}

/// Other counters keep pace with the loop's own only if that moves by one.
fn Versioner.seed(&mut self, work: &mut Workspace) {
  let counted = self.counted;
  self.trends.begin(work, counted.id);
  if work.function.as_constant(counted.step) is Some(1 | -1) {
    self.trends.seed_parameters(work);
  } else {
    let unit = work.function.add_constant(Type.I64, direction(&work.function, counted));
    self.trends.seed(&work.function, counted.counter, unit);
  }
}

fn Versioner.find_checks(&mut self, work: &Workspace, callees: &Callees) {
  let function = &work.function;
  let counted = self.counted;
  let blocks = work.loops.blocks(counted.id);
  let writes = work.memory.loop_writes(function, callees, blocks);
  self.checks.clear();
  // Until this is true, the first turn gets here if the checks so far pass, so loads are safe.
  var may_have_left = false;
  for block in blocks {
    let is_on_every_turn = work.graph.dominates(block, counted.latch);
    for value in function.body(block) {
      let instruction = &function.values[value];
      if instruction.op.may_stop() { may_have_left = true; }
      if !is_on_every_turn { continue; }
      if instruction.op is Op.Load(access) {
        let is_fixed = !may_have_left
          && self.trends.motion(work, instruction.first) is Motion.Fixed
          && !work.memory.may_change(writes, Place{ base: instruction.first, access: access });
        if is_fixed { self.trends.fix(value); }
      } else {
        self.trends.follow(work, value);
      }
    }
    if is_on_every_turn && block != counted.latch && self.can_check_ahead(work, block) {
      self.checks.push(block);
    } elif work.can_leave(counted.id, block) {
      may_have_left = true;
    }
  }
}

fn Versioner.can_check_ahead(&self, work: &Workspace, block: BlockId) -> Bool {
  let function = &work.function;
  if staying_edge(work, self.counted.id, block) is Some(staying)
    && is_check(function, block, staying)
  {
    if self.trends.motion(work, function.branch_condition(block).unwrap()) is Motion.Fixed {
      return true;
    }
    return bounds_test(function, block, staying) is Some(test)
      && function.type_of(test.left) == Type.I64
      && self.trends.motion(work, test.left) is Motion.Linear
      && self.trends.motion(work, test.right) is Motion.Fixed;
  }
  false
}

/// The test `index below length` that keeps `block` in the loop.
fn bounds_test(function: &Function, block: BlockId, staying: Int) -> Option[Test] {
  let test =
    test_on_edge(function, Incoming{ source: block, edge: function.edges_of(block).at(staying) })?;
  match test.condition {
    Condition.Below => Some(test),
    Condition.Above => Some(Test{ condition: Condition.Below, left: test.right, right: test.left }),
    _ => None,
  }
}

fn Versioner.version(&mut self, work: &mut Workspace, duplicator: &mut Duplicator) {
  let counted = self.counted;
  let entrance = work.function.edges[counted.entrance];
  self.site = work.function.values[work.function.terminator(counted.latch)].site;
  duplicator.duplicate_loop(work, counted.id);
  let to_copy = Edge{ target: duplicator.copy_of(counted.header), ..entrance };
  self.guards = Guards.begin(&mut work.function, to_copy, self.site);
  work.function.blocks[self.guards.fallback].is_unlikely = true;
  self.test_span(&mut work.function);
  for index in 0..self.checks.len() { self.test_check(work, self.checks[index]); }
  self.guards.finish(&mut work.function, counted.entrance, entrance);
}

/// Makes sure that the counter moves steadily from its start to at most `span` away.
fn Versioner.test_span(&mut self, function: &mut Function) {
  let counted = self.counted;
  let start = function.argument_for(counted.entrance, counted.counter);
  if counted.condition is Condition.Below { self.guards.natural(function, start); }
  let is_upward = direction(function, counted) > 0;
  let is_inclusive = counted.condition is Condition.LessEqual | Condition.GreaterEqual;
  let low = if is_upward { start } else { counted.limit };
  let high = if is_upward { counted.limit } else { start };
  self.guards.compare(
    function,
    if is_inclusive { Condition.LessEqual } else { Condition.Less },
    low,
    high,
  );
  if function.as_constant(counted.step) is None { self.guards.natural(function, counted.step); }
  if is_inclusive || !(function.as_constant(counted.step) is Some(1 | -1)) {
    self.guards.fits(function, Overflow.AddSigned, counted.limit, counted.step);
  }
  let distance = function.emit_binary(Binary.Subtract, high, low, self.site);
  self.span = function.emit_with_constant(Binary.Add, distance, is_inclusive as Int - 1, self.site);
}

fn Versioner.test_check(&mut self, work: &mut Workspace, block: BlockId) {
  let staying = staying_edge(work, self.counted.id, block).unwrap();
  let condition = work.function.branch_condition(block).unwrap();
  if self.trends.motion(work, condition) is Motion.Fixed {
    let first = self.trends.first(work, condition);
    self.guards.require(&mut work.function, first, staying == 0);
  } else {
    let test = bounds_test(&work.function, block, staying).unwrap();
    let length = self.trends.first(work, test.right);
    let first = self.trends.first(work, test.left);
    let rate = self.trends.rate(work, test.left);
    self.test_ends(&mut work.function, first, rate, length);
  }
  let edge = work.function.edges_of(block).at(staying);
  work.function.keep_only_edge(block, edge);
}

/// Makes sure that `first + rate * n` is below `length` for each `n` up to `span`.
fn Versioner.test_ends(
  &mut self,
  function: &mut Function,
  first: Value,
  rate: Value,
  length: Value,
) {
  let change = function.emit_binary(Binary.Multiply, self.span, rate, self.site);
  let last = function.emit_binary(Binary.Add, first, change, self.site);
  match function.as_constant(rate) {
    Some(1) => self.guards.compare(function, Condition.BelowEqual, first, last),
    Some(-1) => self.guards.compare(function, Condition.BelowEqual, last, first),
    _ => {
      self.guards.natural(function, self.span);
      self.guards.natural(function, length);
      self.guards.fits(function, Overflow.MultiplySigned, self.span, rate);
    }
  }
  if function.as_constant(rate) != Some(1) {
    self.guards.compare(function, Condition.Below, first, length);
  }
  if function.as_constant(rate) != Some(-1) {
    self.guards.compare(function, Condition.Below, last, length);
  }
}
