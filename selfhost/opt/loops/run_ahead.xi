// Runs the turns of a loop that are sure to go the usual way in a copy of it that has no tests.
//
// Before the loop, each test with a forecast says how long it will hold. The copy runs for the least
// of those counts, with one counter, and the loop itself then takes the turn on which something
// happens. If that need not end the loop, as when a vector grows, the counting starts again.
//
//   for x in xs { out.push(x); }     =>     loop {
//                                             min(xs left, room left) turns, with no test;
//                                             one turn as written, which may leave or grow
//                                           }
module selfhost.opt.loops.run_ahead

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.loops.course.Course;
use selfhost.opt.loops.course.may_have_course;
use selfhost.opt.loops.forecasts.Forecast;
use selfhost.opt.loops.forecasts;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

pub type Runner = { course: Course; }

pub fn Runner.run(
  &mut self,
  work: &mut Workspace,
  duplicator: &mut Duplicator,
  callees: &Callees,
) -> Bool {
  if !work.any_loop(|id| may_have_course(work, id)) { return false; }
  work.prepare_loops(callees);
  self.course.trends.reset(&work.function);
  for id in work.loops.ids() {
    if may_have_course(work, id) && self.course.plot(work, callees, id) {
      self.add_copy(work, duplicator);
    }
  }
  duplicator.repair(work)
}

fn Runner.add_copy(&mut self, work: &mut Workspace, duplicator: &mut Duplicator) {
  let trends = &mut self.course.trends;
  duplicator.duplicate_loop(work, trends.id);
  work.function.blocks[trends.header].is_brief = self.course.rivals.is_empty();
  var top = trends.header;
  if self.course.rejoins {
    top = work.function.add_forwarder(trends.header);
    work.function.edges[trends.entrance].target = top;
    trends.entrance = work.function.edges_of(top).at(0);
  }
  let (entrance, back_edge) = (trends.entrance, trends.back_edge);
  var guards = Guards.begin(&mut work.function, work.function.edges[entrance], trends.site);
  let turns = self.count_turns(work, &mut guards);
  work.function.edges[back_edge].target = top;
  self.settle_fixed_values(work, duplicator);
  let counter = work.function.add_leaf(Op.Parameter, Type.I64);
  self.count_extensions(work, duplicator, counter);
  let header = duplicator.copy_of(self.course.trends.header);
  let start = work.function.edges[entrance].arguments;
  let zero = work.function.add_constant(Type.I64, 0);
  let into_copy = Edge{ target: header, arguments: self.kept(work, start, zero) };
  guards.finish(&mut work.function, entrance, into_copy);
  let way_round = duplicator.copy_of_edge(&work.function, self.course.trends.way_round());
  for test in self.course.tests {
    let edge = duplicator.copy_of_edge(&work.function, test);
    work.function.keep_only_edge(duplicator.copy_of(test.source), edge);
  }
  self.give_counter(work, header, counter, start);
  self.close_copy(work, duplicator, way_round, (counter, turns), start);
}

/// Makes sure of all that the course takes for granted, and computes for how many turns it holds.
fn Runner.count_turns(&mut self, work: &mut Workspace, guards: &mut Guards) -> Value {
  let trends = &mut self.course.trends;
  let site = trends.site;
  var forecasts = Vec[Forecast].new();
  for extension in self.course.extensions { forecasts.push(trends.forecast_wrap(work, extension)); }
  for test in self.course.tests {
    if trends.forecast(work, test) is Some(forecast) {
      trends.require(work, guards, forecast);
      forecasts.push(forecast);
    } else {
      let condition = trends.first(work, work.function.branch_condition(test.source).unwrap());
      let is_expected = test.edge == work.function.edges_of(test.source).at(0);
      guards.require(&mut work.function, condition, is_expected);
    }
  }
  var last = work.function.add_constant(Type.I64, -1);
  for forecast in forecasts {
    let own = trends.last_turn(work, forecast);
    let is_sooner = work.function.emit_compare(Condition.Below, own, last, site);
    let is_first = work.function.as_constant(last) is Some(_);
    last = if is_first { own } else { work.function.emit_select(is_sooner, own, last, site) };
  }
  for (parameter, _) in self.course.followers {
    let next = work.function.argument_for(trends.back_edge, parameter);
    let actual = trends.first(work, next);
    let expected = trends.at(work, parameter, work.function.add_constant(Type.I64, 1));
    guards.compare(&mut work.function, Condition.Equal, actual, expected);
  }
  for places in self.course.rivals { trends.require_apart(work, guards, places, last); }
  work.function.emit_with_constant(Binary.Add, last, 1, site)
}

/// Gives the copy the first values of the loads and parameters that do not change.
fn Runner.settle_fixed_values(&mut self, work: &mut Workspace, duplicator: &Duplicator) {
  let trends = &mut self.course.trends;
  var fixed = self.course.loads.clone();
  for parameter in work.function.parameters(trends.header) {
    if trends.motion(work, parameter) is Motion.Fixed { fixed.push(parameter); }
  }
  for value in fixed {
    let first = trends.first(work, value);
    work.replace(duplicator.copy_of_value(value), first);
  }
}

fn Runner.count_extensions(
  &mut self,
  work: &mut Workspace,
  duplicator: &Duplicator,
  counter: Value,
) {
  let trends = &mut self.course.trends;
  for extension in self.course.extensions {
    let operator = if trends.slope(work, extension) == Some(1) {
      Binary.Add
    } else {
      Binary.Subtract
    };
    let first = trends.first(work, extension);
    let copy = &mut work.function.values[duplicator.copy_of_value(extension)];
    *copy = Instruction{ op: Op.Binary(operator), first, second: counter, ..*copy };
  }
}

/// Whether the copy works out the header's parameter with this number from its own counter.
fn Runner.is_derived(&self, work: &Workspace, number: Int) -> Bool {
  let parameter = work.function.parameters(self.course.trends.header)[number];
  work.function.type_of(parameter) == Type.I64
    && self.course.trends.slope(work, parameter) == Some(1)
}

/// The arguments for the copy's header: those that it does not derive, and then the counter.
fn Runner.kept(&self, work: &mut Workspace, arguments: Run[Value], counter: Value) -> Run[Value] {
  var values = Vec[Value].new();
  for number in 0..arguments.len() {
    if !self.is_derived(work, number) { values.push(work.function.operands.at(arguments, number)); }
  }
  values.push(counter);
  work.function.operands.add(&values)
}

/// Gives the copy's header its counter, and turns each derived parameter into a sum.
fn Runner.give_counter(
  &self,
  work: &mut Workspace,
  header: BlockId,
  counter: Value,
  firsts: Run[Value],
) {
  let old = work.function.blocks[header];
  var start = work.function.schedule_end();
  for number in 0..firsts.len() {
    if !self.is_derived(work, number) {
      work.function.push(work.function.schedule.at(old.parameters, number));
    }
  }
  work.function.push(counter);
  work.function.blocks[header].parameters = work.function.pushed_since(start);
  start = work.function.schedule_end();
  for number in 0..firsts.len() {
    if !self.is_derived(work, number) { continue; }
    let parameter = work.function.schedule.at(old.parameters, number);
    let sum = &mut work.function.values[parameter];
    sum.op = Op.Binary(Binary.Add);
    sum.first = work.function.operands.at(firsts, number);
    sum.second = counter;
    work.function.push(parameter);
  }
  work.function.push_run(old.body);
  work.function.set_body(header, start);
}

/// Sends the copy round again until its counter reaches its limit, and then into the loop itself.
fn Runner.close_copy(
  &self,
  work: &mut Workspace,
  duplicator: &Duplicator,
  way_round: EdgeId,
  count: (Value, Value),
  firsts: Run[Value],
) {
  let (counter, limit) = count;
  let trends = &self.course.trends;
  let round = work.function.edges[way_round];
  let (latch, after) = (work.function.add_block(), work.function.add_block());
  var start = work.function.schedule_end();
  for number in 0..firsts.len() {
    let parameter = work.function.parameters(trends.header)[number];
    if trends.slope(work, parameter) is Some(slope) {
      var next = duplicator.copy_of_value(parameter);
      if slope != 0 {
        next = work.function.emit_with_constant(Binary.Add, next, slope, trends.site);
      }
      work.function.operands.set(round.arguments, number, next);
    }
  }
  let next = work.function.emit_with_constant(Binary.Add, counter, 1, trends.site);
  let goes_on = work.function.emit_compare(Condition.NotEqual, next, limit, trends.site);
  let again = Edge{ arguments: self.kept(work, round.arguments, next), ..round };
  work.function.end_with_branch(latch, start, goes_on, [again, Edge.to(after)], trends.site);
  work.function.edges[way_round] = Edge.to(latch);
  start = work.function.schedule_end();
  for number in 0..firsts.len() {
    if !self.is_derived(work, number) { continue; }
    let first = work.function.operands.at(firsts, number);
    let last = work.function.emit_binary(Binary.Add, first, limit, trends.site);
    work.function.operands.set(round.arguments, number, last);
  }
  work.function.end_with_jump(after, start, Edge{ target: trends.header, ..round }, trends.site);
}
