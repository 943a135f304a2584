// Writes the loop that a plan describes, with the code that starts it and gathers its totals.
//
// If the first access moves down, the lanes hold the turns last first, so that only accesses which
// move the other way have to be turned round.
module selfhost.opt.vectors.vector_loop

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.lanes.VECTOR_SIZE;
use selfhost.opt.vectors.nodes.Kind;
use selfhost.opt.vectors.nodes.NO_NODE;
use selfhost.opt.vectors.nodes.NodeId;
use selfhost.opt.vectors.operations.Widener;
use selfhost.opt.vectors.operations.lane_operator;
use selfhost.opt.vectors.plan.Plan;
use selfhost.opt.vectors.totals.Total;
use selfhost.opt.vectors.writer.Writer;
use selfhost.opt.vectors.writer.integer_lane;
use selfhost.support.table.Table;

/// What the loop needs to know of the scalar code before it.
pub type Outline = {
  /// For each node, what its fixed value, induction or address is on the first turn.
  firsts: Table[NodeId, Value];
  /// For each access, what a turn adds to its address.
  slopes: Table[NodeId, Int];
  is_backward: Bool;
  /// How many turns to run, which is a multiple of the plan's stride, and not zero.
  turns: Value;
  block: BlockId;
  after: BlockId;
}

/// A parameter of the loop, with its first value and its next.
type Carried = { parameter: Value; start: Value; next: Value; }

pub type VectorLoop = {
  widener: Widener;
  outline: &Outline;
  /// The number of the vector's first turn, its negation, and then the inductions and totals.
  carried: Vec[Carried];
  /// How many turns one round of the loop runs, and how many of them are already written.
  stride: Int;
  lead: Int;
}

pub fn VectorLoop.new(function: &mut Function, plan: &Plan, outline: &Outline) -> VectorLoop {
  let writer = Writer{
    function,
    pending: Vec[Value].new(),
    fixed: Vec[Value].new(),
    constants: Vec[([4]Int, Value)].new(),
    lanes: plan.lanes,
    site: plan.trends.site,
  };
  let vectors = Table[NodeId, Value].filled(plan.nodes.nodes.len(), NO_VALUE);
  VectorLoop{
    widener: Widener{ writer, nodes: &plan.nodes, vectors },
    outline,
    carried: Vec[Carried].new(),
    stride: plan.stride(),
    lead: 0,
  }
}

/// Ends the block `before`, which is being pushed from `start`, and writes the loop. Then starts to
/// push the block after it. Gives that start, and what each total has gathered, as an `I64`.
pub fn VectorLoop.write(&mut self, totals: Slice[Total], before: BlockId, start: Int) -> (
  Int,
  Vec[Value],
) {
  for step in [self.stride, -self.stride] {
    let function = &mut *self.widener.writer.function;
    let (zero, change) =
      (function.add_constant(Type.I64, 0), function.add_constant(Type.I64, step));
    self.carry(zero, Op.Binary(Binary.Add), change);
  }
  var vectors = Vec[Value].new();
  while self.lead < self.stride {
    for id in self.widener.nodes.nodes.ids() {
      if self.widener.nodes[id].needed > 0 { self.widener.vectors[id] = self.widen(id); }
    }
    for total in totals { vectors.push(self.accumulate(total)); }
    self.lead += self.widener.writer.lanes;
  }
  self.close(before, start);
  let after = self.widener.writer.function.schedule_end();
  for index in totals.len()..vectors.len() {
    let number = index % totals.len();
    vectors[number] = self.combine(totals[number], vectors[number], vectors[index]);
  }
  var sums = Vec[Value].new();
  for index in 0..totals.len() { sums.push(self.gather(totals[index], vectors[index])); }
  self.widener.writer.add(Op.EndVectors, Type.Void, NO_VALUE, NO_VALUE);
  self.widener.writer.flush();
  (after, sums)
}

/// A parameter that takes `step` on each turn. The step itself is written by `close`.
fn VectorLoop.carry(&mut self, start: Value, op: Op, step: Value) -> Value {
  let function = &mut *self.widener.writer.function;
  let ty = function.type_of(start);
  let parameter = function.add_leaf(Op.Parameter, ty);
  let site = self.widener.writer.site;
  let next = function.values.add(Instruction{
    op,
    first: parameter,
    second: step,
    third: NO_VALUE,
    site,
    ty,
  });
  self.carried.push(Carried{ parameter, start, next });
  parameter
}

fn VectorLoop.widen(&mut self, id: NodeId) -> Value {
  let node = self.widener.nodes[id];
  match node.kind {
    Kind.Constant(_) => NO_VALUE,
    Kind.Fixed(_) => self.widener.writer.broadcast(node.size, self.outline.firsts[id]),
    Kind.Induction(_, slope) => self.induction(self.outline.firsts[id], slope, node.size),
    Kind.Load(place) | Kind.Store(place) => self.access(id, place.access),
    _ => self.widener.compute(&node),
  }
}

fn VectorLoop.induction(&mut self, first: Value, slope: Int, size: Int) -> Value {
  let writer = &mut self.widener.writer;
  let lead = self.lead;
  let flip = if self.outline.is_backward { writer.lanes - 1 } else { 0 };
  let add = Op.Lanes(LaneOperator.Add, integer_lane(size));
  let (base, offsets) =
    (writer.broadcast(size, first), writer.table(size, |lane| (lead + (lane ^ flip)) * slope));
  let start = writer.add(add, Type.V256, base, offsets);
  let step = writer.constant(size, self.stride * slope);
  self.carry(start, add, step)
}

fn VectorLoop.access(&mut self, id: NodeId, element: Access) -> Value {
  let node = self.widener.nodes[id];
  let (size, lanes) = (node.size, self.widener.writer.lanes);
  let is_downward = self.outline.slopes[id] < 0;
  let is_reversed = is_downward != self.outline.is_backward;
  var mask = if node.third == NO_NODE { NO_VALUE } else { self.widener.mask(node.third, size) };
  var data = if node.first == NO_NODE { NO_VALUE } else { self.widener.data(node.first, size) };
  let writer = &mut self.widener.writer;
  if is_reversed && mask != NO_VALUE { mask = writer.reverse(size, mask); }
  if is_reversed && data != NO_VALUE { data = writer.reverse(size, data); }
  let scale = writer.function.add_constant(Type.I64, size.trailing_zeros());
  let index = self.carried[is_downward as Int].parameter;
  let distance = writer.add(Op.Binary(Binary.ShiftLeft), Type.I64, index, scale);
  let address = writer.add(Op.Binary(Binary.Add), Type.I64, self.outline.firsts[id], distance);
  let offset =
    element.offset as Int + size * (if is_downward { 1 - lanes - self.lead } else { self.lead });
  let access = Access{
    is_volatile: mask != NO_VALUE,
    ..Access.new(Format.vector(size * lanes), offset, element.class)
  };
  if data == NO_VALUE {
    let loaded = writer.add(Op.Load(access), Type.V256, address, mask);
    return if is_reversed { writer.reverse(size, loaded) } else { loaded };
  }
  let store = writer.add(Op.Store(access), Type.Void, address, data);
  writer.function.values[store].third = mask;
  store
}

/// Gives what the total's lanes hold after a turn. A sum that is wider than any lane takes fewer
/// lanes, each for several turns.
fn VectorLoop.accumulate(&mut self, total: Total) -> Value {
  let range = self.widener.nodes[total.increment].range;
  let size = total.size.min(VECTOR_SIZE / self.widener.writer.lanes);
  let increment = self.widener.data(total.increment, size);
  let writer = &mut self.widener.writer;
  let start = writer.constant(total.size, match total.gathers {
    Kind.Extreme(Condition.Less) => range.high,
    Kind.Extreme(Condition.Greater) => range.low,
    Kind.Extreme(Condition.Below) if range.low >= 0 => range.high,
    _ => total.gathers.identity(Type.I64),
  });
  let condensed = writer.condense(increment, size, total.size, range.low < 0);
  let parameter = writer.function.add_leaf(Op.Parameter, Type.V256);
  let next = self.combine(total, parameter, condensed);
  self.carried.push(Carried{ parameter, start, next });
  next
}

fn VectorLoop.combine(&mut self, total: Total, left: Value, right: Value) -> Value {
  let range = self.widener.nodes[total.increment].range;
  match total.gathers {
    Kind.Extreme(condition) =>
      self.widener.writer.extreme(condition, range, total.size, left, right),
    Kind.Binary(operator) =>
      self.widener.writer.integers(lane_operator(operator), total.size, left, right),
    _ => unreachable(),
  }
}

fn VectorLoop.close(&mut self, before: BlockId, mut start: Int) {
  let (block, site) = (self.outline.block, self.widener.writer.site);
  var starts = Vec[Value].new();
  var nexts = Vec[Value].new();
  for carried in self.carried {
    starts.push(carried.start);
    nexts.push(carried.next);
    let pending = &mut self.widener.writer.pending;
    if !pending.contains(&carried.next) { pending.push(carried.next); }
  }
  let function = &mut *self.widener.writer.function;
  function.end_with_jump(
    before,
    start,
    Edge{ target: block, arguments: function.operands.add(&starts) },
    site,
  );
  start = function.schedule_end();
  for carried in self.carried { function.push(carried.parameter); }
  function.blocks[block].parameters = function.pushed_since(start);
  start = function.schedule_end();
  self.widener.writer.flush();
  let function = &mut *self.widener.writer.function;
  let goes_on = function.emit_compare(Condition.NotEqual, nexts[0], self.outline.turns, site);
  let way_round = Edge{ target: block, arguments: function.operands.add(&nexts) };
  function.end_with_branch(block, start, goes_on, [way_round, Edge.to(self.outline.after)], site);
}

/// Folds the lanes in half until one is left, and extends that as the increments were.
fn VectorLoop.gather(&mut self, total: Total, mut vector: Value) -> Value {
  var length = (total.size * self.widener.writer.lanes).min(VECTOR_SIZE);
  while length > total.size {
    length /= 2;
    vector = self.combine(total, vector, self.widener.writer.drop_bytes(vector, length));
  }
  let is_signed = self.widener.nodes[total.increment].range.low < 0;
  let writer = &mut self.widener.writer;
  let word = writer.resize(vector, total.size, 8, is_signed);
  writer.add(Op.Lanes(LaneOperator.ToScalar, Format.I64), Type.I64, word, NO_VALUE)
}
