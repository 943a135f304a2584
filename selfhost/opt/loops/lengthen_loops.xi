// Runs four turns of a tiny loop for each test of its counter, since such a loop is otherwise held
// back by its one jump a turn. The loop itself follows, for the last few turns.
module selfhost.opt.loops.lengthen_loops

use selfhost.ir.function.Edge;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.loops.forecasts.Forecast;
use selfhost.opt.loops.forecasts;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.loops.loop_shape.staying_edge;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.loops.trends.Trends;
use selfhost.opt.workspace.Workspace;

const COPIES: Int = 4;
const MAX_COST: Int = 24;

/// The most instructions, other than those that make addresses.
const MAX_WORK: Int = 10;

pub type Lengthener = { trends: Trends; }

pub fn Lengthener.run(&mut self, work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  if !work.any_loop(|id| is_tiny(work, id)) { return false; }
  add_preheaders(work);
  work.find_homes();
  self.trends.reset(&work.function);
  for id in work.loops.ids() {
    if is_tiny(work, id) && self.forecast(work, id) is Some(forecast) {
      self.lengthen(work, duplicator, forecast);
    }
  }
  duplicator.repair(work)
}

fn is_tiny(work: &Workspace, id: LoopId) -> Bool {
  work.may_run_long(id)
    && work.runs_to_end(id)
    && work.loop_cost(id) <= MAX_COST
    && !work.may_stop(id)
    && !work.any_in_loop(id, |value| is_slow(work.function.values[value].op))
}

fn is_slow(op: Op) -> Bool {
  op is Op.Binary(operator) && operator.is_division()
    || op is Op.Binary(Binary.FloatDivide) | Op.Unary(Unary.SquareRoot)
}

fn Lengthener.forecast(&mut self, work: &Workspace, id: LoopId) -> Option[Forecast] {
  if !self.trends.begin(work, id) { return None; }
  staying_edge(work, id, self.trends.latch)?;
  self.trends.seed_parameters(work);
  for parameter in work.function.parameters(self.trends.header) {
    if self.trends.motion(work, parameter) is Motion.Unknown && !self.is_quick(work, parameter) {
      return None;
    }
  }
  var cost = 0;
  for block in work.loops.blocks(id) {
    for value in work.function.body(block) {
      self.trends.follow(work, value);
      if self.trends.motion(work, value) is Motion.Unknown {
        cost += work.function.values[value].op.cost() as Int;
      }
    }
  }
  if cost > MAX_WORK { return None; }
  self.trends.forecast(work, self.trends.way_round())
}

/// Whether the parameter's next value is ready one cycle after it. If not, turns wait for that.
fn Lengthener.is_quick(&self, work: &Workspace, parameter: Value) -> Bool {
  let next = &work.function.values[work.function.argument_for(self.trends.back_edge, parameter)];
  next.op is Op.Load(_) && work.function.values[next.first].op is Op.Binary(Binary.Add)
    || next.op is Op.Binary(Binary.Add | Binary.Subtract | Binary.And | Binary.Or | Binary.Xor)
      && (next.first == parameter || next.second == parameter)
}

fn Lengthener.lengthen(
  &mut self,
  work: &mut Workspace,
  duplicator: &mut Duplicator,
  forecast: Forecast,
) {
  let trends = &mut self.trends;
  let (entrance, site) = (trends.entrance, trends.site);
  let original = work.function.edges[entrance];
  let test = forecast.test;
  let counter = if trends.motion(work, test.left) is Motion.Fixed { test.right } else { test.left };
  var guards = Guards.begin(&mut work.function, original, site);
  trends.require(work, &mut guards, forecast);
  let last = trends.last_turn(work, forecast);
  guards.compare_constant(&mut work.function, Condition.AboveEqual, last, COPIES - 1);
  let count = work.function.emit_with_constant(Binary.Add, last, 1, site);
  let whole = work.function.emit_with_constant(Binary.And, count, -COPIES, site);
  let end = trends.at(work, counter, work.function.emit_with_constant(Binary.Add, whole, -1, site));
  guards.finish(&mut work.function, entrance, original);
  var way_in = work.function.edges_of(guards.block).at(0);
  let first = way_in;
  for _ in 0..COPIES {
    duplicator.duplicate_loop(work, trends.id);
    work.function.edges[way_in].target = duplicator.copy_of(trends.header);
    way_in = duplicator.copy_of_edge(&work.function, trends.way_round());
    work.function.keep_only_edge(duplicator.copy_of(trends.latch), way_in);
  }
  let function = &mut work.function;
  let (latch, start) = (function.add_block(), function.schedule_end());
  let arguments = function.edges[way_in].arguments;
  let again = Edge{ target: function.edges[first].target, arguments };
  let onward = Edge{ target: trends.header, arguments: function.copy_operands(arguments) };
  let goes_on =
    function.emit_compare(Condition.NotEqual, duplicator.copy_of_value(counter), end, site);
  function.end_with_branch(latch, start, goes_on, [again, onward], site);
  function.edges[way_in] = Edge.to(latch);
}
