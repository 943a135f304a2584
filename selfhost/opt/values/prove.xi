// Decides the comparisons that earlier tests already settle, which removes bounds checks and
// contracts, and makes divisions unsigned where both operands are known to be natural.
//
//   while i < v.len() { sum += v[i]; i += 1; }    // i only counts up from 0, and i < len
module selfhost.opt.values.prove

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Overflow;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.facts.Facts;
use selfhost.opt.values.known_bits.smear;
use selfhost.opt.values.range.Interval;
use selfhost.opt.values.range.binary_interval;
use selfhost.opt.values.range.unary_interval;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

/// A 64-bit counter that starts within `COUNTER_START` of zero, and moves by no more than
/// `COUNTER_STEP` a turn, would take decades to reach `COUNTER_LIMIT`, and so never wraps.
const COUNTER_START: Int = 1 << 60;
const COUNTER_STEP: Int = 8;
const COUNTER_LIMIT: Int = 7 << 60;

pub type Prover = {
  facts: Facts;
  /// For each parameter, the hull of the arguments met so far, or an empty interval.
  arriving: Table[Value, Interval];
  effort: Int;
  changed: Bool;
}

const EMPTY: Interval = Interval{ low: 0x7fffffffffffffff, high: -0x7fffffffffffffff - 1 };

pub fn Prover.run(&mut self, work: &mut Workspace) -> Bool {
  self.changed = false;
  self.facts.reset(&work.function);
  self.arriving.refill(work.function.values.len(), EMPTY);
  if work.graph.has_loops { work.find_homes(); }
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    self.facts.enter(position as Int32, work.graph.scope_end(block));
    if block != ENTRY { self.enter(work, block); }
    let body = work.function.blocks[block].body;
    for index in 0..body.len() { self.visit(work, work.function.schedule.at(body, index)); }
    self.leave(&work.function, block);
  }
  work.substitute();
  self.changed
}

fn Prover.enter(&mut self, work: &Workspace, block: BlockId) {
  let function = &work.function;
  let parameters = function.parameters(block);
  for index in 0..parameters.len() {
    if work.graph.is_loop_header(block) {
      self.bound_induction(work, block, index);
    } else {
      self.facts.define(parameters[index], self.arriving[parameters[index]]);
    }
  }
  let predecessors = work.graph.predecessors(block);
  let entrance = predecessors[predecessors.len() - 1];
  let is_only_entrance = predecessors.len() == 1
    || work.graph.is_back_edge(predecessors[predecessors.len() - 2].source, block);
  if is_only_entrance && test_on_edge(function, entrance) is Some(test) {
    self.facts.learn(function, test.condition, test.left, test.right);
  }
}

pub type Test = { condition: Condition; left: Value; right: Value; }

/// The integer comparison that is true whenever the edge is taken.
pub fn test_on_edge(function: &Function, incoming: Incoming) -> Option[Test] {
  let test = &function.values[function.branch_condition(incoming.source)?];
  if test.op is Op.Compare(condition) && !condition.is_float() {
    let is_first = incoming.edge == function.edges_of(incoming.source).at(0);
    let holding = if is_first { condition } else { condition.negated() };
    return Some(Test{ condition: holding, left: test.first, right: test.second });
  }
  None
}

fn Prover.leave(&mut self, function: &Function, block: BlockId) {
  for id in function.edges_of(block) {
    let edge = function.edges[id];
    for index in 0..edge.arguments.len() {
      let parameter = function.parameters(edge.target)[index];
      let interval = self.facts.interval(function.operands.at(edge.arguments, index));
      self.arriving[parameter] = self.arriving[parameter].hull(interval);
    }
  }
}

fn Prover.visit(&mut self, work: &mut Workspace, value: Value) {
  let instruction = work.function.values[value];
  let left = instruction.first;
  let right = instruction.second;
  let interval = match instruction.op {
    Op.Compare(condition) if !condition.is_float() => {
      let answer = self.facts.decide(&work.function, condition, left, right);
      if answer is Some(is_true) { self.settle(work, value, is_true); }
      Some(Interval.new(0, 1))
    }
    Op.Overflows(operator) => {
      if self.cannot_overflow(&work.function, operator, left, right) {
        self.settle(work, value, false);
      }
      Some(Interval.new(0, 1))
    }
    Op.Binary(operator) => return self.visit_binary(&mut work.function, value, operator),
    Op.Unary(operator) => unary_interval(operator, instruction.ty, self.facts.interval(left)),
    Op.Load(access) => Some(Interval.of_format(access.format)),
    Op.Select => Some(self.facts.interval(right).hull(self.facts.interval(instruction.third))),
    _ => None,
  };
  if interval is Some(known) { self.facts.define(value, known); }
}

fn Prover.settle(&mut self, work: &mut Workspace, test: Value, answer: Bool) {
  let constant = work.function.add_constant(Type.I32, answer as Int);
  work.replace(test, constant);
  self.changed = true;
}

fn Prover.cannot_overflow(
  &self,
  function: &Function,
  operator: Overflow,
  left: Value,
  right: Value,
) -> Bool {
  let ty = function.type_of(left);
  let a = self.facts.interval(left);
  let b = self.facts.interval(right);
  match operator {
    Overflow.AddSigned => a.plus(b, ty) is Some(_),
    Overflow.SubtractSigned => a.minus(b, ty) is Some(_),
    Overflow.MultiplySigned => a.times(b, ty) is Some(_),
    _ => false,
  }
}

fn Prover.visit_binary(&mut self, function: &mut Function, value: Value, mut operator: Binary) {
  let instruction = function.values[value];
  let left = self.facts.interval(instruction.first);
  let right = self.facts.interval(instruction.second);
  let are_natural = left.low >= 0 && right.low >= 0;
  if are_natural && operator is Binary.DivideSigned | Binary.RemainderSigned {
    operator = if operator is Binary.DivideSigned {
      Binary.DivideUnsigned
    } else {
      Binary.RemainderUnsigned
    };
    function.values[value].op = Op.Binary(operator);
  }
  if left.low >= 0 && operator is Binary.DivideUnsigned | Binary.RemainderUnsigned {
    let ones = function.add_constant(instruction.ty, smear(left.high));
    function.values[value].third = ones;
  }
  if binary_interval(operator, instruction.ty, left, right) is Some(interval) {
    self.facts.define(value, interval);
  }
  match operator {
    Binary.RemainderUnsigned => {
      self.facts.learn(function, Condition.Below, value, instruction.second);
    }
    // A negative divisor is above any remainder, as an unsigned number.
    Binary.RemainderSigned if left.low >= 0 => {
      self.facts.learn(function, Condition.Below, value, instruction.second);
    }
    Binary.And if right.low >= 0 && right.low < right.high => {
      self.facts.learn_order(function, value, instruction.second, 0);
    }
    Binary.Subtract if are_natural => {
      self.facts.learn_order(function, value, instruction.first, (right.low > 0) as Int32);
      if self.facts.is_at_most(function, instruction.second, instruction.first, 0) {
        self.facts.define(value, Interval.new(0, self.facts.interval(value).high.max(0)));
      }
    }
    Binary.DivideUnsigned | Binary.ShiftRightSigned | Binary.ShiftRightUnsigned
      if left.low >= 0 => {
      self.facts.learn_order(function, value, instruction.first, 0);
    }
    _ => {}
  }
}

/// Bounds a parameter of a loop's header that only moves one way, by the value that it starts at.
fn Prover.bound_induction(&mut self, work: &Workspace, header: BlockId, index: Int) {
  let function = &work.function;
  let parameter = function.parameters(header)[index];
  let ty = function.type_of(parameter);
  var steps = Interval.new(0, 0);
  var start = NO_VALUE;
  var entrances = 0;
  self.effort = 32;
  for incoming in work.graph.predecessors(header) {
    let argument = function.operands.at(function.edges[incoming.edge].arguments, index);
    if !work.graph.is_back_edge(incoming.source, header) {
      start = argument;
      entrances += 1;
    } elif self.steps_from(work, parameter, argument) is Some(step) {
      steps = steps.hull(step);
    } else {
      return;
    }
  }
  let first = self.arriving[parameter];
  let is_counter = ty == Type.I64
    && Interval.new(-COUNTER_STEP, COUNTER_STEP).holds(steps)
    && Interval.new(-COUNTER_START, COUNTER_START).holds(first);
  let whole = if is_counter {
    Interval.new(-COUNTER_LIMIT, COUNTER_LIMIT)
  } else {
    Interval.whole(ty)
  };
  if steps.low == 0 && (is_counter || self.is_guarded(work, header, parameter, steps)) {
    self.facts.define(parameter, Interval.new(first.low, whole.high));
  } elif steps.high == 0 && (is_counter || self.is_guarded(work, header, parameter, steps)) {
    self.facts.define(parameter, Interval.new(whole.low, first.high));
    if entrances == 1 { self.facts.learn_order(function, parameter, start, 0); }
  }
}

/// By how much `value` exceeds `parameter`, if it is made from it by adding small numbers.
fn Prover.steps_from(
  &mut self,
  work: &Workspace,
  parameter: Value,
  value: Value,
) -> Option[Interval] {
  if value == parameter { return Some(Interval.new(0, 0)); }
  self.effort -= 1;
  if self.effort < 0 { return None; }
  let sum = work.function.values[value];
  if sum.op is Op.Binary(Binary.Add) {
    // What the loop itself computes has not been visited yet, and so may be anything.
    let step = self.facts.interval(sum.second);
    return self.steps_from(work, parameter, sum.first)?.plus(step, Type.I32);
  }
  let block = work.homes[value];
  if block == NO_BLOCK || block == ENTRY || work.graph.is_loop_header(block) { return None; }
  let index = work.function.parameters(block).index_of(&value)?;
  var steps = EMPTY;
  for incoming in work.graph.predecessors(block) {
    let argument = work.function.operands.at(work.function.edges[incoming.edge].arguments, index);
    steps = steps.hull(self.steps_from(work, parameter, argument)?);
  }
  Some(steps)
}

/// Whether the header leaves the loop before `parameter` can wrap by one of these steps.
fn Prover.is_guarded(
  &self,
  work: &Workspace,
  header: BlockId,
  parameter: Value,
  steps: Interval,
) -> Bool {
  let function = &work.function;
  let edges = function.edges_of(header);
  if edges.len() != 2 { return false; }
  let id = work.loops.loop_of(header);
  let stays = work.loops.contains(id, function.edge(header, 0).target);
  if stays == work.loops.contains(id, function.edge(header, 1).target) { return false; }
  match test_on_edge(function, Incoming{ source: header, edge: edges.at(!stays as Int) }) {
    Some(test) if test.left == parameter =>
      self.leaves_room(function, test.condition, test.right, steps),
    Some(test) if test.right == parameter => {
      self.leaves_room(function, test.condition.swapped(), test.left, steps)
    }
    _ => false,
  }
}

/// Whether a value that stands in this relation to `limit` can take any of the steps.
fn Prover.leaves_room(
  &self,
  function: &Function,
  condition: Condition,
  limit: Value,
  steps: Interval,
) -> Bool {
  let ty = function.type_of(limit);
  let limits = self.facts.interval(limit);
  let gap = (condition is Condition.Less | Condition.Greater) as Int;
  let reach = match condition {
    Condition.Less | Condition.LessEqual if steps.low == 0 => Interval.new(0, steps.high - gap),
    Condition.Greater | Condition.GreaterEqual if steps.high == 0 =>
      Interval.new(steps.low + gap, 0),
    _ => return false,
  };
  limits.plus(reach, ty) is Some(_)
}
