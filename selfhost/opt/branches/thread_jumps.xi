// Sends an edge straight to where it is bound to go, past a join that only tests what it brings.
//
// From each edge into a join, the next few instructions are run on the constants that the edge
// knows. If that decides a branch, the blocks up to it are copied for the edge. This is what turns
// an inlined `next()` and the `match` on its `Option` into one test:
//
//   b1: jump b3(1, v5)
//   b2: jump b3(0, undefined)     =>     b1: jump b4
//   b3(v6, v7): branch v6, b4, b5        b2: jump b5
module selfhost.opt.branches.thread_jumps

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.evaluate.evaluate_condition;
use selfhost.opt.values.evaluate.evaluate_unary;
use selfhost.opt.values.fold_tests;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

/// The most code that is copied for one edge.
const MAX_COST: Int32 = 8;
const CHECK_COST: Int32 = 2;
const MAX_BLOCKS: Int = 8;
/// In one run. Copies that never join again would each need every value of the others passed on.
const MOST_COPIES: Int32 = 3000;

/// `bits` counts only if `trial` is the current one.
type Guess = { trial: Int; bits: Int; }

/// The copy of a block keeps its other edges, unless this one is certain.
type Step = { edge: EdgeId; is_certain: Bool; }

pub type Threader = {
  guesses: Table[Value, Guess];
  trial: Int;
  /// The edges taken in this trial, the first of which leads to the join.
  route: Vec[Step];
  /// Blocks from this one on are copies.
  first_copy: BlockId;
}

pub fn Threader.run(&mut self, work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  self.first_copy = work.function.blocks.next_id();
  for position in 1..work.function.layout.len() {
    let block = work.function.layout[position];
    if work.function.blocks.next_id().index - self.first_copy.index > MOST_COPIES { break; }
    let count = work.graph.predecessor_count(block);
    if count < 2 || work.graph.is_loop_header(block) { continue; }
    for index in 0..count {
      self.explore(work, work.graph.predecessors(block)[index]);
      self.copy_route(work, duplicator);
    }
  }
  duplicator.repair(work)
}

fn Threader.copy_route(&self, work: &mut Workspace, duplicator: &mut Duplicator) {
  if self.route.is_empty() { return; }
  var entrance = self.route[0].edge;
  for step in self.route.slice(1, self.route.len()) {
    let target = work.function.edges[entrance].target;
    let copy =
      duplicator.duplicate(work, target, if step.is_certain { Some(step.edge) } else { None });
    work.function.edges[entrance].target = copy;
    let number = if step.is_certain {
      0
    } else {
      step.edge.index - work.function.edges_of(target).start
    };
    entrance = work.function.edges_of(copy).at(number);
  }
}

fn Threader.guess(&self, function: &Function, value: Value) -> Option[Int] {
  if function.values[value].op is Op.Constant(bits) { return Some(bits); }
  if self.guesses[value].trial == self.trial { Some(self.guesses[value].bits) } else { None }
}

fn Threader.suppose(&mut self, value: Value, bits: Int) {
  self.guesses[value] = Guess{ trial: self.trial, bits: bits };
}

/// Leaves in `route` the way to the last branch that the edge decides, if it decides any.
fn Threader.explore(&mut self, work: &Workspace, incoming: Incoming) {
  let function = &work.function;
  if self.guesses.len() < function.values.len() {
    self.guesses.items.resize(function.values.len(), Guess{ trial: 0, bits: 0 });
  }
  self.trial += 1;
  self.recall_branches(work, incoming);
  self.route.clear();
  self.route.push(Step{ edge: incoming.edge, is_certain: true });
  var decided = 0;
  var budget = MAX_COST;
  while self.route.len() < MAX_BLOCKS {
    let edge = function.edges[self.route[self.route.len() - 1].edge];
    let block = edge.target;
    if block.index >= self.first_copy.index || work.graph.is_loop_header(block) { break; }
    budget = self.simulate(function, edge, budget);
    let terminator = &function.values[function.terminator(block)];
    if budget < 0 { break; }
    if terminator.op is Op.Jump {
      self.route.push(Step{ edge: function.edges_of(block).at(0), is_certain: true });
    } elif self.guess(function, terminator.first) is Some(bits) {
      self.route.push(Step{ edge: function.edge_taken(block, bits), is_certain: true });
      decided = self.route.len();
    } elif way_past_check(function, block) is Some(onward) {
      self.route.push(Step{ edge: onward, is_certain: false });
      budget -= CHECK_COST;
    } else {
      if self.route.len() == 1 && brings_comparison(function, incoming) {
        self.route.push(Step{ edge: function.edges_of(block).at(0), is_certain: false });
        decided = 2;
      }
      break;
    }
  }
  self.route.truncate(decided);
}

/// The edge that `block` takes if it ends with a check, and that check passes.
fn way_past_check(function: &Function, block: BlockId) -> Option[EdgeId] {
  function.branch_condition(block)?;
  for number in 0..2 {
    if function.never_leaves(function.edge(block, number).target) {
      return Some(function.edges_of(block).at(1 - number));
    }
  }
  None
}

/// Whether the join only branches on a comparison that the edge brings, and so need not be given
/// its answer in a register.
fn brings_comparison(function: &Function, incoming: Incoming) -> Bool {
  let edge = function.edges[incoming.edge];
  function.body(edge.target).len() == 1
    && function.branch_condition(edge.target) is Some(condition)
    && function.parameters(edge.target).index_of(&condition) is Some(number)
    && function.values[function.operands.at(edge.arguments, number)].op is Op.Compare(_)
}

/// Supposes the conditions of the last few branches that must have been taken to get here.
fn Threader.recall_branches(&mut self, work: &Workspace, mut incoming: Incoming) {
  for _ in 0..3 {
    if work.function.branch_condition(incoming.source) is Some(condition) {
      let is_first = incoming.edge == work.function.edges_of(incoming.source).at(0);
      self.suppose(condition, is_first as Int);
      if work.function.equality_if(condition, is_first) is Some((value, bits)) {
        self.suppose(value, bits);
      }
    }
    if work.graph.predecessor_count(incoming.source) != 1 { return; }
    incoming = work.graph.predecessors(incoming.source)[0];
  }
}

/// Runs the block at the end of `edge`, and gives what is left of the budget.
fn Threader.simulate(&mut self, function: &Function, edge: Edge, mut budget: Int32) -> Int32 {
  let parameters = function.parameters(edge.target);
  for index in 0..parameters.len() {
    if self.guess(function, function.operands.at(edge.arguments, index)) is Some(bits) {
      self.suppose(parameters[index], bits);
    }
  }
  let body = function.body(edge.target);
  if body.len() > 4 * MAX_COST as Int { return -1; }
  for index in 0..body.len() - 1 {
    let instruction = &function.values[body[index]];
    match self.evaluate(function, instruction) {
      Some(bits) => self.suppose(body[index], instruction.ty.wrap(bits)),
      None => budget -= instruction.op.cost(),
    }
    if budget < 0 { break; }
  }
  budget
}

fn Threader.evaluate(&self, function: &Function, instruction: &Instruction) -> Option[Int] {
  let left = self.guess(function, instruction.first)?;
  match instruction.op {
    Op.Unary(operator) => {
      evaluate_unary(operator, function.type_of(instruction.first), instruction.ty, left)
    }
    Op.Binary(operator) => {
      evaluate_binary(operator, instruction.ty, left, self.guess(function, instruction.second)?)
    }
    Op.Compare(condition) => {
      Some(evaluate_condition(condition, left, self.guess(function, instruction.second)?)? as Int)
    }
    _ => None,
  }
}
