// Cuts the values that a tree of tests can see into pieces, each of which leaves it by one edge.
//
// The tree is a block's own branch or switch, and the blocks below it that do nothing but compare
// the same subject with constants. A sweep follows the least value through it, noting how far the
// value could grow before any test on the way changed its answer, and starts again from there.
module selfhost.opt.branches.pieces

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.evaluate.evaluate_condition;
use selfhost.opt.values.evaluate.is_below;
use selfhost.opt.values.range.Interval;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

const MOST_CASES: Int = 256;
const MOST_BLOCKS: Int = 32;

/// How far down the tree goes: as far as it can, or to one block that only the root leads to.
pub enum Reach { Whole, Pair }

pub type Piece = { values: Interval; edge: Edge; }

pub type Pieces = {
  subject: Value;
  /// In order, with no gaps. Values that cannot occur belong to a neighbour, or to none at the ends.
  list: Vec[Piece];
  /// The blocks of the tree, but for its root.
  blocks: Vec[BlockId];
  /// Its branches and cases.
  test_count: Int;
  /// How much larger the value that is being followed could be, and still go the same way.
  room: Int;
}

/// False if `root` does not start a tree of several tests, or the pieces lead to more than two blocks.
pub fn Pieces.find(&mut self, work: &Workspace, root: BlockId, reach: Reach) -> Bool {
  let function = &work.function;
  match tested_by(function, root) {
    Some(operand) => self.subject = subject_of(function, operand),
    None => return false,
  }
  self.list.clear();
  self.blocks.clear();
  self.test_count = count_tests(function, root);
  if self.test_count < 2 && !self.has_branches(work, root) { return false; }
  let domain = domain_of(function, self.subject);
  var low = domain.low;
  loop {
    self.room = domain.high - low;
    var edge = function.edges[self.follow(function, root, low)];
    while self.takes_in(work, root, edge.target, reach) {
      edge = function.edges[self.follow(function, edge.target, low)];
    }
    if !self.add(function, Piece{ values: Interval.new(low, low + self.room), edge }) {
      return false;
    }
    if low + self.room == domain.high { return self.test_count >= 2; }
    low += self.room + 1;
  }
}

/// What the block's terminator compares with constants.
fn tested_by(function: &Function, block: BlockId) -> Option[Value] {
  let terminator = &function.values[function.terminator(block)];
  if terminator.op is Op.Switch(cases) && cases.len() <= MOST_CASES {
    return Some(terminator.first);
  }
  let test = &function.values[function.branch_condition(block)?];
  function.as_constant(test.second)?;
  if test.op is Op.Compare(condition) && !condition.is_float() { Some(test.first) } else { None }
}

pub fn Function.is_never_entered(&self, block: BlockId) -> Bool {
  self.body(block).len() == 1 && self.never_leaves(block)
}

/// The last case of a switch that covers every value needs no test.
fn count_tests(function: &Function, block: BlockId) -> Int {
  function.edges_of(block).len() - 1
    - function.is_never_entered(function.edge(block, 0).target) as Int
}

/// `operand` without an added constant, or an extension that changes no value.
fn subject_of(function: &Function, operand: Value) -> Value {
  let base = function.split_sum(operand).0;
  let wide = &function.values[base];
  let is_kept = wide.op is Op.Unary(Unary.SignExtend)
    || wide.op is Op.Unary(Unary.ZeroExtend) && domain_of(function, wide.first).low >= 0;
  if is_kept { wide.first } else { base }
}

fn domain_of(function: &Function, value: Value) -> Interval {
  let instruction = &function.values[value];
  match (instruction.op, function.as_constant(instruction.second)) {
    (Op.Load(access), _) => Interval.of_format(access.format),
    (Op.Binary(Binary.And), Some(mask)) if mask >= 0 => Interval.new(0, mask),
    _ => Interval.whole(instruction.ty),
  }
}

fn Pieces.has_branches(&self, work: &Workspace, root: BlockId) -> Bool {
  for edge in work.function.edges_of(root) {
    if self.is_bare(work, root, work.function.edges[edge].target) { return true; }
  }
  false
}

/// Whether `block` only tests the subject, and is entered only by way of `root`.
fn Pieces.is_bare(&self, work: &Workspace, root: BlockId, block: BlockId) -> Bool {
  let function = &work.function;
  let body = function.body(block);
  if body.len() > 4 || !function.parameters(block).is_empty() { return false; }
  if !work.graph.dominates(root, block) || work.graph.is_loop_header(block) { return false; }
  if function.blocks[block].is_unlikely || block == root { return false; }
  for value in body.slice(0, body.len() - 1) {
    let instruction = &function.values[value];
    let is_step = match instruction.op {
      Op.Compare(_) | Op.Binary(Binary.Add) => function.as_constant(instruction.second) is Some(_),
      Op.Unary(Unary.SignExtend | Unary.ZeroExtend) => true,
      _ => false,
    };
    let is_at_hand = instruction.first == self.subject || body.contains(&instruction.first);
    if !is_step || !is_at_hand { return false; }
  }
  tested_by(function, block) is Some(operand) && subject_of(function, operand) == self.subject
}

/// Whether `block` is part of the tree, which it joins if there is room.
fn Pieces.takes_in(
  &mut self,
  work: &Workspace,
  root: BlockId,
  block: BlockId,
  reach: Reach,
) -> Bool {
  if self.blocks.contains(&block) { return true; }
  let has_room = match reach {
    Reach.Whole => self.blocks.len() < MOST_BLOCKS,
    Reach.Pair => self.blocks.is_empty() && work.graph.predecessor_count(block) == 1,
  };
  if !has_room || !self.is_bare(work, root, block) { return false; }
  self.blocks.push(block);
  self.test_count += count_tests(&work.function, block);
  true
}

/// The edge that `block` takes when the subject is `bits`.
fn Pieces.follow(&mut self, function: &Function, block: BlockId, bits: Int) -> EdgeId {
  let operand = tested_by(function, block).unwrap();
  let ty = function.type_of(operand);
  let seen = ty.wrap(bits + function.split_sum(operand).1);
  let terminator = &function.values[function.terminator(block)];
  if terminator.op is Op.Switch(cases) {
    for case in function.cases.slice(cases) {
      self.stop_before(case - seen & ty.mask());
      if case == seen { self.room = 0; }
    }
    return function.edge_taken(block, seen);
  }
  let test = &function.values[terminator.first];
  let limit = function.as_constant(test.second).unwrap();
  for turn in [limit, limit + 1, 0, ty.least()] { self.stop_before(turn - seen & ty.mask()); }
  let holds =
    test.op is Op.Compare(condition) && evaluate_condition(condition, seen, limit).unwrap();
  function.edge_taken(block, holds as Int)
}

fn Pieces.stop_before(&mut self, distance: Int) {
  if distance != 0 && is_below(distance - 1, self.room) { self.room = distance - 1; }
}

fn Pieces.add(&mut self, function: &Function, piece: Piece) -> Bool {
  let target = piece.edge.target;
  if function.is_never_entered(target) { return true; }
  let count = self.list.len();
  if count == 0 {
    self.list.push(piece);
    return true;
  }
  let last = self.list[count - 1];
  if function.edges_agree(last.edge, piece.edge) {
    self.list[count - 1].values.high = piece.values.high;
    return true;
  }
  self.list.push(Piece{ values: Interval.new(last.values.high + 1, piece.values.high), ..piece });
  // Pieces that lead to two blocks take turns, so a third shows at once.
  count < 2 || target == self.list[count - 2].edge.target
}

/// Starts the root's body afresh, with all that the tree computes but without its terminator, and
/// gives where that body starts.
pub fn Pieces.reopen(&self, function: &mut Function, root: BlockId) -> Int {
  let start = function.schedule_end();
  let body = function.blocks[root].body;
  function.push_run(Run[Value]{ count: body.count - 1, ..body });
  for block in self.blocks {
    let tests = function.blocks[block].body;
    function.push_run(Run[Value]{ count: tests.count - 1, ..tests });
    function.blocks[block].body = tests.skip(tests.len() - 1);
  }
  start
}
