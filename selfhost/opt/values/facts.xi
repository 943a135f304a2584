// What is known of integers at one point of a walk down the dominator tree: an interval for each,
// and the comparisons that it is known to satisfy. Proofs follow short chains of those.
module selfhost.opt.values.facts

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.range.Interval;
use selfhost.support.table.Table;

/// The value that lists this is at most `other - gap`; or, if `is_unsigned`, below `other`.
type Bound = { other: Value; gap: Int32; is_unsigned: Bool; next: Int32; }

/// `bounds` is the first of the value's list, or -1.
type Known = { interval: Interval; bounds: Int32; }

/// What to put back when the walk reaches `expiry`.
type Undo = { value: Value; known: Known; expiry: Int32; }

/// How many steps one proof may take.
const EFFORT: Int = 24;

/// Offsets are followed only while they are far too small to overflow a sum of them.
const MAX_OFFSET: Int = 1 << 30;

pub type Facts = {
  known: Table[Value, Known];
  bounds: Vec[Bound];
  trail: Vec[Undo];
  /// When the facts now being learnt stop holding.
  expiry: Int32;
  effort: Int;
}

pub fn Facts.reset(&mut self, function: &Function) {
  self.known.clear();
  self.bounds.clear();
  self.trail.clear();
  for instruction in function.values.items {
    let interval = match instruction.op {
      Op.Constant(bits) => Interval.new(bits, bits),
      _ => Interval.whole(instruction.ty),
    };
    self.known.add(Known{ interval: interval, bounds: -1 });
  }
}

/// Moves to the block at `position`, which dominates those up to `scope_end`.
pub fn Facts.enter(&mut self, position: Int32, scope_end: Int32) {
  while self.trail.last() is Some(undo) && undo.expiry <= position {
    self.known[undo.value] = undo.known;
    self.trail.pop();
  }
  self.expiry = scope_end;
}

pub fn Facts.interval(&self, value: Value) -> Interval { self.known[value].interval }

/// For a value of the current block, so it needs no undoing.
pub fn Facts.define(&mut self, value: Value, interval: Interval) {
  self.known[value].interval = interval;
}

fn Facts.save(&mut self, value: Value) {
  self.trail.push(Undo{ value: value, known: self.known[value], expiry: self.expiry });
}

/// A contradiction, which means that the code is never reached, is ignored.
fn Facts.narrow(&mut self, function: &Function, value: Value, low: Int, high: Int) {
  let old = self.interval(value);
  let new = Interval.new(old.low.max(low), old.high.min(high));
  if new == old || new.low > new.high { return; }
  self.save(value);
  self.known[value].interval = new;
  if function.values[value].op is Op.Unary(Unary.SignExtend) {
    self.narrow(function, function.values[value].first, new.low, new.high);
  }
  // A test of a range, `x - low <= high - low`, says where `x` is.
  let (base, offset) = function.split_sum(value);
  if offset != 0
    && new.minus(Interval.new(offset, offset), function.type_of(value)) is Some(shifted)
  {
    self.narrow(function, base, shifted.low, shifted.high);
  }
}

fn Facts.add_bound(&mut self, value: Value, other: Value, gap: Int32, is_unsigned: Bool) {
  self.save(value);
  let next = self.known[value].bounds;
  self.known[value].bounds = self.bounds.len() as Int32;
  self.bounds.push(Bound{ other: other, gap: gap, is_unsigned: is_unsigned, next: next });
}

pub fn Facts.learn(
  &mut self,
  function: &Function,
  condition: Condition,
  left: Value,
  right: Value,
) {
  let limit = self.interval(right);
  match condition {
    Condition.Less => self.learn_order(function, left, right, 1),
    Condition.LessEqual => self.learn_order(function, left, right, 0),
    Condition.Equal => {
      self.learn_order(function, left, right, 0);
      self.learn_order(function, right, left, 0);
    }
    Condition.NotEqual => {
      if self.is_at_most(function, left, right, 0) {
        self.learn_order(function, left, right, 1);
      } elif self.is_at_most(function, right, left, 0) {
        self.learn_order(function, right, left, 1);
      }
    }
    Condition.Below | Condition.BelowEqual if limit.low >= 0 => {
      self.narrow(function, left, 0, limit.high);
      self.learn_order(function, left, right, (condition is Condition.Below) as Int32);
    }
    Condition.Below => self.add_bound(left, right, 1, true),
    Condition.Greater | Condition.GreaterEqual | Condition.Above | Condition.AboveEqual => {
      self.learn(function, condition.swapped(), right, left);
    }
    _ => {}
  }
}

/// Learns that `left + gap <= right`, where `gap` is 0 or 1.
pub fn Facts.learn_order(&mut self, function: &Function, left: Value, right: Value, gap: Int32) {
  let lower = self.interval(left);
  let upper = self.interval(right);
  if upper.high > lower.low || gap == 0 {
    self.narrow(function, left, lower.low, upper.high - gap as Int);
    self.narrow(function, right, lower.low + gap as Int, upper.high);
  }
  if lower.low < lower.high && upper.low < upper.high { self.add_bound(left, right, gap, false); }
}

pub fn Facts.decide(
  &mut self,
  function: &Function,
  condition: Condition,
  left: Value,
  right: Value,
) -> Option[Bool] {
  if self.proves(function, condition, left, right) { return Some(true); }
  if self.proves(function, condition.negated(), left, right) { Some(false) } else { None }
}

fn Facts.proves(
  &mut self,
  function: &Function,
  condition: Condition,
  left: Value,
  right: Value,
) -> Bool {
  let is_natural = self.interval(left).low >= 0;
  match condition {
    Condition.Less => self.is_at_most(function, left, right, -1),
    Condition.LessEqual => self.is_at_most(function, left, right, 0),
    Condition.Equal => {
      self.is_at_most(function, left, right, 0) && self.is_at_most(function, right, left, 0)
    }
    Condition.NotEqual => {
      self.is_at_most(function, left, right, -1) || self.is_at_most(function, right, left, -1)
    }
    Condition.Below | Condition.BelowEqual => {
      if self.is_below(left, right) { return true; }
      self.effort = EFFORT;
      is_natural && self.search(function, left, right, -((condition is Condition.Below) as Int), 0)
    }
    _ => self.proves(function, condition.swapped(), right, left),
  }
}

fn Facts.is_below(&self, left: Value, right: Value) -> Bool {
  var index = self.known[left].bounds;
  for _ in 0..EFFORT {
    if index < 0 { break; }
    if self.bounds[index].is_unsigned && self.bounds[index].other == right { return true; }
    index = self.bounds[index].next;
  }
  false
}

/// Whether `left <= right + slack`, in exact arithmetic.
pub fn Facts.is_at_most(
  &mut self,
  function: &Function,
  left: Value,
  right: Value,
  slack: Int,
) -> Bool {
  self.effort = EFFORT;
  self.search(function, left, right, slack, SIGNED)
}

/// An `excess` so large that no unsigned bound is ever used.
const SIGNED: Int = 1 << 50;

/// As `is_at_most`. A proof that a natural number is below `right` may also end at an unsigned
/// bound, on a value that is at least as large: `excess` is how far the number may be above `left`.
fn Facts.search(
  &mut self,
  function: &Function,
  left: Value,
  right: Value,
  slack: Int,
  excess: Int,
) -> Bool {
  if left == right { return slack >= 0; }
  let high = self.interval(left).high;
  if self.interval(right).low.checked_add(slack) is Some(limit) && high <= limit { return true; }
  var index = self.known[left].bounds;
  while index >= 0 && self.effort > 0 {
    self.effort -= 1;
    let bound = self.bounds[index];
    let gap = bound.gap as Int;
    if bound.is_unsigned {
      if bound.other == right && excess <= 0 { return true; }
    } elif self.search(function, bound.other, right, slack + gap, excess - gap) {
      return true;
    }
    index = bound.next;
  }
  self.effort -= 1;
  if self.effort <= 0 { return false; }
  if self.as_exact_sum(function, left) is Some((base, offset))
    && self.search(function, base, right, slack - offset, excess + offset)
  {
    return true;
  }
  self.as_exact_sum(function, right) is Some((base, offset))
    && self.search(function, left, base, slack + offset, SIGNED)
}

/// `value` as `base + offset`, if that sum does not wrap.
fn Facts.as_exact_sum(&self, function: &Function, value: Value) -> Option[(Value, Int)] {
  let (base, offset) = function.split_sum(value);
  if offset == 0 || offset > MAX_OFFSET || offset < -MAX_OFFSET { return None; }
  self.interval(base).plus(Interval.new(offset, offset), function.type_of(value))?;
  Some((base, offset))
}
