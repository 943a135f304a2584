// Works out before a loop for how many turns one of its tests will hold, and whether two of its
// accesses keep apart for that long.
module selfhost.opt.loops.forecasts

use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.prove.Test;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;

/// So many turns cannot take an address round the whole of memory.
const MAX_TURNS: Int = 1 << 40;

/// A test that holds until its sides meet, or else until one of them `wraps`. Each turn brings that
/// `pace` nearer. Unless it is of inequality, the left side is the lesser.
pub type Forecast = { test: Test; pace: Int; wraps: Bool; }

/// The forecast of the test that sends control along `edge`, if it has one.
pub fn Trends.forecast(&self, work: &Workspace, edge: Incoming) -> Option[Forecast] {
  var test = test_on_edge(&work.function, edge)?;
  if test.condition is Condition.Greater | Condition.GreaterEqual | Condition.Above
  | Condition.AboveEqual {
    test = Test{ condition: test.condition.swapped(), left: test.right, right: test.left };
  }
  let (left, right) = (self.slope(work, test.left)?, self.slope(work, test.right)?);
  let wraps = left <= 0 && right >= 0;
  let is_known = match test.condition {
    Condition.Equal => false,
    Condition.NotEqual => (left - right).abs() == 1,
    _ if wraps => (left == 0) != (right == 0),
    _ => left >= 0 && right <= 0,
  };
  if !is_known { return None; }
  if test.condition is Condition.NotEqual && left < right {
    return Some(Forecast{
      test: Test{ left: test.right, right: test.left, ..test },
      pace: 1,
      wraps: false,
    });
  }
  Some(Forecast{
    test,
    pace: (left - right).abs(),
    wraps: wraps && test.condition != Condition.NotEqual,
  })
}

/// For how long the operand of an extension, which moves by one, does not wrap.
pub fn Trends.forecast_wrap(&self, work: &mut Workspace, extension: Value) -> Forecast {
  let instruction = work.function.values[extension];
  let is_signed = instruction.op is Op.Unary(Unary.SignExtend);
  let condition = if is_signed { Condition.LessEqual } else { Condition.BelowEqual };
  let least = if is_signed { Type.I32.least() } else { 0 };
  let test = if self.slope(work, extension) == Some(1) {
    Test{ condition, left: work.function.add_constant(Type.I32, least), right: instruction.first }
  } else {
    Test{ condition, left: instruction.first, right: work.function.add_constant(Type.I32, ~least) }
  };
  Forecast{ test, pace: 1, wraps: true }
}

/// Requires the test to hold on the first turn.
pub fn Trends.require(&mut self, work: &mut Workspace, guards: &mut Guards, forecast: Forecast) {
  let (left, right) = (self.first(work, forecast.test.left), self.first(work, forecast.test.right));
  guards.compare(&mut work.function, forecast.test.condition, left, right);
}

/// Given that, computes the number of the last turn up to which it is sure to hold, as an unsigned
/// `I64`.
pub fn Trends.last_turn(&mut self, work: &mut Workspace, forecast: Forecast) -> Value {
  let test = forecast.test;
  var (low, high) = (self.first(work, test.left), self.first(work, test.right));
  let is_falling = self.slope(work, test.left) != Some(0);
  let function = &mut work.function;
  let ty = function.type_of(low);
  if forecast.wraps {
    let least = if test.condition is Condition.Less | Condition.LessEqual { ty.least() } else { 0 };
    let bound = function.add_constant(ty, if is_falling { least } else { ~least });
    let mover = if is_falling { low } else { high };
    low = if is_falling { bound } else { mover };
    high = if is_falling { mover } else { bound };
  }
  let is_inclusive = forecast.wraps || test.condition is Condition.LessEqual | Condition.BelowEqual;
  let distance = function.emit_binary(Binary.Subtract, high, low, self.site);
  var room = function.emit_with_constant(Binary.Add, distance, is_inclusive as Int - 1, self.site);
  if ty == Type.I32 { room = function.emit_unary(Unary.ZeroExtend, Type.I64, room, self.site); }
  function.emit_with_constant(Binary.DivideUnsigned, room, forecast.pace, self.site)
}

/// Requires that, up to the turn `last`, no byte is touched by both places. They have slopes.
pub fn Trends.require_apart(
  &mut self,
  work: &mut Workspace,
  guards: &mut Guards,
  places: (Place, Place),
  last: Value,
) {
  guards.compare_constant(&mut work.function, Condition.Below, last, MAX_TURNS);
  let (left, left_size) = self.extent(work, places.0, last);
  let (right, right_size) = self.extent(work, places.1, last);
  for (low, size, high) in [(left, left_size, right), (right, right_size, left)] {
    let distance = work.function.emit_binary(Binary.Subtract, high, low, self.site);
    guards.compare(&mut work.function, Condition.AboveEqual, distance, size);
  }
}

/// Requires that, up to the turn `last`, an `I64` with a slope fits 32 bits with its sign.
pub fn Trends.require_32_bits(
  &mut self,
  work: &mut Workspace,
  guards: &mut Guards,
  value: Value,
  last: Value,
) {
  guards.compare_constant(&mut work.function, Condition.Below, last, MAX_TURNS);
  for end in [self.first(work, value), self.at(work, value, last)] {
    let raised = work.function.emit_with_constant(Binary.Add, end, 1 << 31, self.site);
    guards.compare_constant(&mut work.function, Condition.Below, raised, 1 << 32);
  }
}

/// The lowest byte that a place touches up to the turn `last`, and the length from there.
fn Trends.extent(&mut self, work: &mut Workspace, place: Place, last: Value) -> (Value, Value) {
  let slope = self.slope(work, place.base).unwrap();
  let base = if slope < 0 { self.at(work, place.base, last) } else { self.first(work, place.base) };
  let function = &mut work.function;
  let travel = function.emit_with_constant(Binary.Multiply, last, slope.abs(), self.site);
  (
    function.emit_with_constant(Binary.Add, base, place.access.offset, self.site),
    function.emit_with_constant(Binary.Add, travel, place.access.format.size(), self.site),
  )
}
