// Runs most turns of a loop several at a time, in the lanes of vectors.
//
// `vectors/` plans and writes the vector loop. This puts it before the scalar one, behind tests that
// there are enough turns, that the accesses keep far enough apart, and that the processor has
// vectors. The scalar loop runs the turns that are left over, or all of them if a test fails.
module selfhost.opt.vectors.vectorise

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.program.HAS_VECTORS;
use selfhost.ir.program.VectorSupport;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Parameter;
use selfhost.ir.signature.Signature;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.loops.forecasts;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.trends.Motion;
use selfhost.opt.memory.places.Place;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.plan.Plan;
use selfhost.opt.vectors.sizes;
use selfhost.opt.vectors.totals.Total;
use selfhost.opt.vectors.vector_loop.Outline;
use selfhost.opt.vectors.vector_loop.VectorLoop;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_COST: Int = 480;
const MAX_BLOCKS: Int = 10;

pub type Vectoriser = {
  plan: Plan;
  outline: Outline;
  /// Whether a value of an innermost loop is used beyond it.
  leaves: Table[Value, Bool];
}

pub fn Vectoriser.run(
  &mut self,
  work: &mut Workspace,
  duplicator: &mut Duplicator,
  callees: &Callees,
) -> Bool {
  if callees.program.vectors is None || !work.any_loop(|id| is_candidate(work, id)) {
    return false;
  }
  work.prepare_loops(callees);
  self.plan.reset(&work.function);
  self.leaves.clear();
  for id in work.loops.ids() {
    if !is_candidate(work, id) || !self.plan.make(work, id) { continue; }
    if self.leaves.len() == 0 { self.find_leavers(work); }
    self.add_vector_loop(work, duplicator, callees.program.vectors.unwrap());
  }
  if self.leaves.len() == 0 { return false; }
  if !duplicator.repair(work) { work.refresh(); }
  true
}

/// Whether the loop only computes, loads and stores, and has one way out, which is at its end.
fn is_candidate(work: &Workspace, id: LoopId) -> Bool {
  let blocks = work.loops.blocks(id);
  if !work.may_run_long(id) || blocks.len() > MAX_BLOCKS { return false; }
  let latch = work.graph.predecessors(blocks[0])[0].source;
  for block in blocks {
    if work.function.is_cold(block) || work.can_leave(id, block) != (block == latch) {
      return false;
    }
    for value in work.function.body(block) {
      let op = work.function.values[value].op;
      let is_plain = op.is_pure() || op is Op.Load(_) | Op.Store(_) | Op.Jump | Op.Branch;
      if !is_plain || op.may_stop() { return false; }
    }
  }
  work.loop_cost(id) <= MAX_COST
}

fn Vectoriser.find_leavers(&mut self, work: &Workspace) {
  let function = &work.function;
  self.leaves.refill(function.values.len(), false);
  for block in function.layout {
    for value in function.body(block) {
      let instruction = &function.values[value];
      for operand in [instruction.first, instruction.second, instruction.third] {
        self.note_use(work, block, operand);
      }
      for operand in function.operands.slice(instruction.op.arguments()) {
        self.note_use(work, block, operand);
      }
    }
    for id in function.edges_of(block) {
      let edge = function.edges[id];
      for operand in function.operands.slice(edge.arguments) {
        self.note_use(work, block, operand);
        self.note_use(work, edge.target, operand);
      }
    }
  }
}

fn Vectoriser.note_use(&mut self, work: &Workspace, block: BlockId, value: Value) {
  let home = work.homes[value];
  if home != NO_BLOCK && work.loops.loop_of(home) != work.loops.loop_of(block) {
    self.leaves[value] = true;
  }
}

/// The values that are used beyond the loop, if the vector loop can give them all, and so may run
/// the very last turn.
fn Vectoriser.results(&self, work: &Workspace) -> Option[Vec[Value]] {
  if self.plan.leaves_last_turn { return None; }
  var results = Vec[Value].new();
  for block in work.loops.blocks(self.plan.trends.id) {
    for run in [work.function.blocks[block].parameters, work.function.blocks[block].body] {
      for value in work.function.schedule.slice(run) {
        if !self.leaves[value] { continue; }
        if self.plan.trends.motion(work, value) is Motion.Unknown {
          self.total_of(&work.function, value)?;
        }
        results.push(value);
      }
    }
  }
  Some(results)
}

/// The number of the total whose next value this is.
fn Vectoriser.total_of(&self, function: &Function, next: Value) -> Option[Int] {
  let back_edge = self.plan.trends.back_edge;
  self.plan.totals.position(|total| function.argument_for(back_edge, total.parameter) == next)
}

fn Vectoriser.add_vector_loop(
  &mut self,
  work: &mut Workspace,
  duplicator: &mut Duplicator,
  support: VectorSupport,
) {
  let (entrance, site, stride) =
    (self.plan.trends.entrance, self.plan.trends.site, self.plan.stride());
  let results = self.results(work);
  var guards = Guards.begin(&mut work.function, work.function.edges[entrance], site);
  // The test at the end of a turn promises the turn after it.
  self.plan.trends.require(work, &mut guards, self.plan.forecast);
  let last = self.plan.trends.last_turn(work, self.plan.forecast);
  let count =
    work.function.emit_with_constant(Binary.Add, last, 1 + results.is_some() as Int, site);
  guards.compare_constant(&mut work.function, Condition.AboveEqual, count, self.plan.least_turns());
  self.outline.turns = work.function.emit_with_constant(Binary.And, count, -stride, site);
  let final_turn = work.function.emit_with_constant(Binary.Add, self.outline.turns, -1, site);
  // A postponed store is not made up for until the next turn has come to it.
  let reach = if self.plan.postponed.is_empty() { final_turn } else { self.outline.turns };
  for index in 0..self.plan.rivals.len() {
    self.keep_apart(work, &mut guards, self.plan.rivals[index], reach);
  }
  for index in 0..self.plan.converted.len() {
    self.plan.trends.require_32_bits(work, &mut guards, self.plan.converted[index], final_turn);
  }
  require_vectors(&mut work.function, &mut guards, support);
  self.draw_outline(work);
  var vector_loop = VectorLoop.new(&mut work.function, &self.plan, &self.outline);
  var (start, sums) = vector_loop.write(&self.plan.totals, guards.block, guards.start);
  for index in 0..sums.len() {
    sums[index] = self.add_up(&mut work.function, self.plan.totals[index], sums[index]);
  }
  let onward = self.hand_over(work, self.plan.trends.back_edge, final_turn, &sums);
  if results is Some(values) {
    for value in values {
      let last_value = self.last_value(work, value, final_turn, &sums);
      duplicator.stand_in(work, value, self.outline.after, last_value);
    }
    self.end_like_latch(work, start, onward, final_turn, &sums);
  } else {
    work.function.end_with_jump(self.outline.after, start, onward, site);
  }
  work.function.edges[entrance] = Edge.to(guards.first);
}

/// Accesses that move together are in each other's way only if the later runs less than a vector
/// ahead of the earlier.
fn Vectoriser.keep_apart(
  &mut self,
  work: &mut Workspace,
  guards: &mut Guards,
  places: (Place, Place),
  last: Value,
) {
  let trends = &mut self.plan.trends;
  let slope = trends.slope(work, places.0.base).unwrap();
  if trends.slope(work, places.1.base) != Some(slope) {
    return trends.require_apart(work, guards, places, last);
  }
  let (low, high) = if slope > 0 { places } else { (places.1, places.0) };
  let (from, to) = (trends.first(work, low.base), trends.first(work, high.base));
  let distance = work.function.emit_binary(Binary.Subtract, to, from, trends.site);
  let offset = high.access.offset as Int - low.access.offset as Int;
  let gap = work.function.emit_with_constant(Binary.Add, distance, offset - 1, trends.site);
  guards.compare_constant(
    &mut work.function,
    Condition.AboveEqual,
    gap,
    self.plan.lanes * slope.abs() - 1,
  );
}

/// Goes on if the flag says so, or else if the probe does.
fn require_vectors(function: &mut Function, guards: &mut Guards, support: VectorSupport) {
  let site = guards.site;
  let flag = function.add_leaf(Op.SymbolAddress(support.flag), Type.I64);
  let read = Op.Load(Access{ is_volatile: true, ..Access.new(Format.I32, 0, ANY_CLASS) });
  let state = function.emit(read, Type.I32, flag, NO_VALUE, site);
  let is_known = function.emit_compare(
    Condition.Equal,
    state,
    function.add_constant(Type.I32, HAS_VECTORS),
    site,
  );
  let (ask, onward) = (function.add_block(), function.add_block());
  function.end_with_branch(
    guards.block,
    guards.start,
    is_known,
    [Edge.to(onward), Edge.to(ask)],
    site,
  );
  function.blocks[ask].is_unlikely = true;
  var signature = Signature.new(Convention.C);
  signature.parameters.push(Parameter.plain(Format.I64));
  signature.results.push(Format.I32);
  let op = Op.CallC(function.signatures.add(signature), function.operands.add(&[flag]));
  let start = function.schedule_end();
  let probe = function.add_leaf(Op.SymbolAddress(support.probe), Type.I64);
  let call = function.emit(op, Type.Void, probe, NO_VALUE, site);
  let answer = function.emit(Op.Output(0), Type.I32, call, NO_VALUE, site);
  function.end_with_branch(ask, start, answer, [Edge.to(onward), Edge.to(guards.fallback)], site);
  guards.block = onward;
  guards.start = function.schedule_end();
}

fn Vectoriser.draw_outline(&mut self, work: &mut Workspace) {
  let (trends, nodes, outline) = (&mut self.plan.trends, &self.plan.nodes, &mut self.outline);
  outline.firsts.refill(nodes.nodes.len(), NO_VALUE);
  outline.slopes.refill(nodes.nodes.len(), 0);
  for id in nodes.nodes.ids() {
    let value = match nodes[id].kind {
      Kind.Fixed(value) | Kind.Induction(value, _) => value,
      Kind.Load(place) | Kind.Store(place) => place.base,
      _ => continue,
    };
    outline.firsts[id] = trends.first(work, value);
    outline.slopes[id] = trends.slope(work, value).unwrap();
  }
  outline.is_backward = self.plan.accesses.first() is Some(access)
    && trends.slope(work, work.function.values[access].first).unwrap() < 0;
  outline.block = work.function.add_block();
  outline.after = work.function.add_block();
  for header in [trends.header, outline.block] { work.function.blocks[header].is_brief = true; }
}

/// Gathers `sum` into what the total starts as.
fn Vectoriser.add_up(&self, function: &mut Function, total: Total, mut sum: Value) -> Value {
  let site = self.plan.trends.site;
  let start = function.argument_for(self.plan.trends.entrance, total.parameter);
  let ty = function.type_of(start);
  if ty == Type.I32 { sum = function.emit_unary(Unary.Truncate, ty, sum, site); }
  sum = match total.gathers {
    Kind.Extreme(condition) =>
      function.emit_select(function.emit_compare(condition, sum, start, site), sum, start, site),
    Kind.Binary(operator) => function.emit_binary(operator, start, sum, site),
    _ => unreachable(),
  };
  let wrap = &self.plan.nodes[total.wrap];
  match (wrap.kind, self.plan.nodes.as_constant(wrap.second)) {
    (Kind.Unary(operator), _) => function.emit_unary(operator, ty, sum, site),
    (Kind.Binary(operator), Some(bits)) => function.emit_with_constant(operator, sum, bits, site),
    _ => sum,
  }
}

fn Vectoriser.last_value(
  &mut self,
  work: &mut Workspace,
  value: Value,
  turn: Value,
  sums: Slice[Value],
) -> Value {
  match self.total_of(&work.function, value) {
    Some(number) => sums[number],
    None => self.plan.trends.at(work, value, turn),
  }
}

/// A copy of one of the latch's edges, as it would be taken after the turn with this number.
fn Vectoriser.hand_over(
  &mut self,
  work: &mut Workspace,
  id: EdgeId,
  turn: Value,
  sums: Slice[Value],
) -> Edge {
  let edge = work.function.edges[id];
  let arguments = work.function.copy_operands(edge.arguments);
  for index in 0..arguments.len() {
    let argument = self.last_value(work, work.function.operands.at(arguments, index), turn, sums);
    work.function.operands.set(arguments, index, argument);
  }
  Edge{ arguments, ..edge }
}

fn Vectoriser.end_like_latch(
  &mut self,
  work: &mut Workspace,
  start: Int,
  onward: Edge,
  turn: Value,
  sums: Slice[Value],
) {
  let edges = work.function.edges_of(self.plan.trends.latch);
  let exit =
    self.hand_over(work, edges.at((edges.at(0) == self.plan.trends.back_edge) as Int), turn, sums);
  let (test, site) = (self.plan.forecast.test, self.plan.trends.site);
  let left = self.plan.trends.at(work, test.left, turn);
  let right = self.plan.trends.at(work, test.right, turn);
  let goes_on = work.function.emit_compare(test.condition, left, right, site);
  work.function.end_with_branch(self.outline.after, start, goes_on, [onward, exit], site);
}
