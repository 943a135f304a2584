// Formulas for parameters that add up counters, and what does not change.
module selfhost.opt.formulas.sums

use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.formulas.formulas.Formulas;

/// How far into an expression a formula is looked for.
const DEPTH: Int = 5;

/// `start + turn * slope`. The slope of what never changes is `NO_VALUE`.
type Line = { start: Value; slope: Value; }

/// What the first `turns` turns add to `parameter`.
pub fn Formulas.sum_gained(&mut self, parameter: Value, turns: Value) -> Option[Value] {
  Some(self.total(self.gain(parameter, self.next(parameter), DEPTH)?, turns))
}

/// What `value` adds to `parameter`.
fn Formulas.gain(&mut self, parameter: Value, value: Value, depth: Int) -> Option[Line] {
  if value == parameter { return Some(Line{ start: self.constant(0), slope: NO_VALUE }); }
  let sum = self.instruction(value);
  if depth == 0 || self.work.is_outside(self.id, value) { return None; }
  if sum.op is Op.Binary(operator) && operator is Binary.Add | Binary.Subtract {
    if self.gain(parameter, sum.first, depth - 1) is Some(inner) {
      return Some(self.combine(operator, inner, self.line(sum.second, depth - 1)?));
    }
    if operator == Binary.Add && self.gain(parameter, sum.second, depth - 1) is Some(inner) {
      return Some(self.combine(operator, inner, self.line(sum.first, depth - 1)?));
    }
  }
  None
}

fn Formulas.line(&mut self, value: Value, depth: Int) -> Option[Line] {
  if self.work.is_outside(self.id, value) {
    return Some(Line{ start: self.widen(value), slope: NO_VALUE });
  }
  if depth == 0 { return None; }
  if self.is_parameter(value) {
    let step = self.gain(value, self.next(value), depth - 1)?;
    let start = self.widen(self.start(value));
    return if step.slope == NO_VALUE { Some(Line{ start, slope: step.start }) } else { None };
  }
  let whole = self.instruction(value);
  match whole.op {
    Op.Binary(operator) if operator is Binary.Add | Binary.Subtract => {
      let left = self.line(whole.first, depth - 1)?;
      Some(self.combine(operator, left, self.line(whole.second, depth - 1)?))
    }
    Op.Binary(Binary.Multiply) => {
      let is_first = self.work.is_outside(self.id, whole.first);
      let (factor, rest) = if is_first {
        (whole.first, whole.second)
      } else {
        (whole.second, whole.first)
      };
      if !self.work.is_outside(self.id, factor) { return None; }
      Some(self.scale(self.line(rest, depth - 1)?, self.widen(factor)))
    }
    Op.Binary(Binary.ShiftLeft) => {
      let count = self.work.function.as_constant(whole.second)? & (whole.ty.bits() - 1);
      Some(self.scale(self.line(whole.first, depth - 1)?, self.constant(1 << count)))
    }
    _ => None,
  }
}

fn Formulas.combine(&mut self, operator: Binary, left: Line, right: Line) -> Line {
  var slope = left.slope;
  if right.slope != NO_VALUE {
    if slope == NO_VALUE { slope = self.constant(0); }
    slope = self.binary(operator, slope, right.slope);
  }
  Line{ start: self.binary(operator, left.start, right.start), slope }
}

fn Formulas.scale(&mut self, line: Line, factor: Value) -> Line {
  var slope = line.slope;
  if slope != NO_VALUE { slope = self.binary(Binary.Multiply, slope, factor); }
  Line{ start: self.binary(Binary.Multiply, line.start, factor), slope }
}

/// The sum of a line over the first `turns` turns.
fn Formulas.total(&mut self, line: Line, turns: Value) -> Value {
  let flat = self.binary(Binary.Multiply, line.start, turns);
  if line.slope == NO_VALUE { return flat; }
  // `turns * (turns - 1) / 2`, with the even factor halved first, so that no bit is lost.
  let half = self.with_constant(Binary.ShiftRightUnsigned, turns, 1);
  let odd = self.with_constant(Binary.Or, self.with_constant(Binary.Add, turns, -1), 1);
  let triangle = self.binary(Binary.Multiply, half, odd);
  self.binary(Binary.Add, flat, self.binary(Binary.Multiply, triangle, line.slope))
}
