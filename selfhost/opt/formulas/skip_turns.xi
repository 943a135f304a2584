// Lets a loop that only computes start from its last turn, if each of its parameters has a formula.
//
//   while x != 0 { x &= x - 1; n += 1; }     =>     n += count_ones(x) - 1; x = top_bit(x); while …
//
// Only the arguments on the way in change. So the count of skipped turns may be too low, as it is
// wherever the loop might never end, but is never too high.
module selfhost.opt.formulas.skip_turns

use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.formulas.formulas.Formulas;
use selfhost.opt.loops.loop_shape.staying_edge;
use selfhost.opt.values.prove.Test;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 40;

pub fn skip_turns(work: &mut Workspace) -> Bool {
  var (has_homes, changed) = (false, false);
  for id in work.loops.ids() {
    if only_test(&*work, id) is Some(test) {
      if !has_homes { work.find_homes(); }
      has_homes = true;
      if skip(work, id, test) { changed = true; }
    }
  }
  changed
}

/// What must hold for the loop to go on, if it has no effect, one way in, and one way round and out.
fn only_test(work: &Workspace, id: LoopId) -> Option[Test] {
  let function = &work.function;
  if !work.may_run_long(id) || work.graph.predecessor_count(work.loops[id].header) != 2 {
    return None;
  }
  var staying: Option[Incoming] = None;
  for block in work.loops.blocks(id) {
    let body = function.body(block);
    if !body.slice(0, body.len() - 1).all(|value| function.values[value].op.is_removable()) {
      return None;
    }
    if !work.can_leave(id, block) { continue; }
    if staying.is_some() { return None; }
    let edge = function.edges_of(block).at(staying_edge(work, id, block)?);
    staying = Some(Incoming{ source: block, edge });
  }
  if work.loop_cost(id) > MAX_COST { None } else { test_on_edge(function, staying?) }
}

fn skip(work: &mut Workspace, id: LoopId, test: Test) -> Bool {
  let entrance = work.graph.predecessors(work.loops[id].header)[1];
  // The formulas must not run on each turn of a loop that comes before.
  if work.loops.loop_of(entrance.source) != work.loops[id].parent { return false; }
  let start = work.function.schedule_end();
  let arguments = late_arguments(work, id, test);
  let code = work.function.schedule.slice(work.function.pushed_since(start)).to_vec();
  work.function.schedule.items.truncate(start);
  if arguments is Some(values) {
    work.function.insert_at_end(entrance.source, &code);
    work.function.edges[entrance.edge].arguments = work.function.operands.add(&values);
    for block in work.loops.blocks(id) { work.function.blocks[block].is_brief = true; }
    return true;
  }
  false
}

fn late_arguments(work: &mut Workspace, id: LoopId, written: Test) -> Option[Vec[Value]] {
  var test = written;
  if work.is_outside(id, test.left) {
    test = Test{ condition: test.condition.swapped(), left: test.right, right: test.left };
  }
  if !work.is_outside(id, test.right) { return None; }
  var formulas = Formulas.new(work, id);
  let turns = formulas.sure_turns(test)?;
  formulas.after(turns)
}

/// How many turns are sure to pass `test`, as an unsigned number.
fn Formulas.sure_turns(&mut self, test: Test) -> Option[Value] {
  let limit = self.work.function.as_constant(test.right);
  let tested = self.instruction(test.left);
  if test.condition == Condition.Equal && limit == Some(0) {
    let is_low_bit = tested.op == Op.Binary(Binary.And) && self.has_constant(test.left, 1);
    return if is_low_bit { self.turns_while_even(tested.first) } else { None };
  }
  let parameter = self.parameter_behind(test.left)?;
  let start = self.start(parameter);
  let (base, step) = self.work.function.split_sum(self.next(parameter));
  if base == parameter {
    let first =
      self.with_constant(Binary.Add, start, if test.left == parameter { 0 } else { step });
    return self.turns_to_limit(first, step, test);
  }
  // The rest fall towards zero, from above the limit.
  let is_signed = test.condition == Condition.Greater;
  let is_above = is_signed || test.condition == Condition.Above;
  if limit? < 0 || !(is_above || (test.condition == Condition.NotEqual && limit == Some(0))) {
    return None;
  }
  var bits = self.widen(start);
  if is_signed {
    let zero = self.work.function.add_constant(tested.ty, 0);
    bits = self.if_else_zero(self.compare(Condition.Greater, start, zero), bits);
  }
  if self.loses_lowest_one(parameter) {
    return if limit == Some(0) { Some(self.turns_to_top_bit(parameter, bits)) } else { None };
  }
  let shift = self.shift_of(parameter)?;
  // What stays longer than the limit is above it. A test of the parameter itself allows one more.
  let length =
    self.binary(Binary.Subtract, self.constant(64), self.unary(Unary.LeadingZeros, bits));
  let lead = if test.left == parameter { shift.count } else { 0 };
  let spare = self.with_constant(Binary.Add, length, lead - (65 - limit?.leading_zeros()));
  Some(self.with_constant(Binary.DivideUnsigned, self.at_least_zero(spare), shift.count))
}

/// The parameter that `value` is, or is passed for.
fn Formulas.parameter_behind(&self, value: Value) -> Option[Value] {
  if self.is_parameter(value) { return Some(value); }
  for parameter in self.work.function.parameters(self.header) {
    if self.next(parameter) == value { return Some(parameter); }
  }
  None
}

/// For a counter that moves by `step` towards its limit, and is tested first as `first`.
fn Formulas.turns_to_limit(&mut self, first: Value, step: Int, test: Test) -> Option[Value] {
  let condition = match test.condition {
    Condition.Less | Condition.LessEqual if step > 0 => Condition.Less,
    Condition.Below | Condition.BelowEqual if step > 0 => Condition.Below,
    Condition.Greater | Condition.GreaterEqual if step < 0 => Condition.Greater,
    Condition.Above | Condition.AboveEqual if step < 0 => Condition.Above,
    Condition.NotEqual if step == 1 || step == -1 => Condition.NotEqual,
    _ => return None,
  };
  let (low, high) = if step > 0 { (first, test.right) } else { (test.right, first) };
  let distance = self.widen(self.binary(Binary.Subtract, high, low));
  let turns = self.with_constant(Binary.DivideUnsigned, distance, step.abs());
  Some(self.if_else_zero(self.compare(condition, first, test.right), turns))
}

fn Formulas.turns_while_even(&mut self, tested: Value) -> Option[Value] {
  let parameter = self.parameter_behind(tested)?;
  if self.shift_of(parameter)?.count != 1 { return None; }
  var bits = self.widen(self.start(parameter));
  if tested != parameter { bits = self.with_constant(Binary.ShiftRightUnsigned, bits, 1); }
  let highest = 1 << self.instruction(parameter).ty.bits() - 2;
  Some(self.unary(Unary.TrailingZeros, self.with_constant(Binary.Or, bits, highest)))
}

/// Whether each turn makes `parameter` into `parameter & (parameter - 1)`.
fn Formulas.loses_lowest_one(&self, parameter: Value) -> Bool {
  let next = self.instruction(self.next(parameter));
  let less = if next.first == parameter { next.second } else { next.first };
  next.op == Op.Binary(Binary.And)
    && (next.first == parameter || next.second == parameter)
    && self.work.function.split_sum(less) == (parameter, -1)
}

/// Those that leave only the highest of `bits`, which are the parameter's or else zero.
fn Formulas.turns_to_top_bit(&mut self, parameter: Value, bits: Value) -> Value {
  let place = self.with_constant(Binary.Xor, self.unary(Unary.LeadingZeros, bits), 63);
  let top = self.binary(Binary.ShiftLeft, self.constant(1), place);
  let has_bits = self.compare(Condition.NotEqual, bits, self.constant(0));
  self.settled = Some((parameter, self.select(has_bits, top, self.widen(self.start(parameter)))));
  self.at_least_zero(self.with_constant(Binary.Add, self.unary(Unary.CountOnes, bits), -1))
}
