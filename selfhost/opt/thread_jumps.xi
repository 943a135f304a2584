// Sends an edge straight to where it is bound to go, past a join that only tests what it brings.
//
// From each edge into a join, the next few instructions are run on the constants that the edge
// knows. If that decides a branch, the blocks up to it are copied for the edge. This is what turns
// an inlined `next()` and the `match` on its `Option` into one test:
//
//   b1: jump b3(1, v5)
//   b2: jump b3(0, undefined)     =>     b1: jump b4
//   b3(v6, v7): branch v6, b4, b5        b2: jump b5
module selfhost.opt.thread_jumps

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.duplicate.Duplicator;
use selfhost.opt.evaluate.evaluate_binary;
use selfhost.opt.evaluate.evaluate_condition;
use selfhost.opt.evaluate.evaluate_unary;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

/// The most code that is copied for one edge.
const MAX_COST: Int32 = 8;
const MAX_BLOCKS: Int = 8;

/// `bits` counts only if `trial` is the current one.
type Guess = { trial: Int; bits: Int; }

pub type Threader = {
  guesses: Table[Value, Guess];
  trial: Int;
  /// The edges taken in this trial, the first of which leads to the join.
  route: Vec[EdgeId];
  /// Blocks from this one on are copies.
  first_copy: BlockId;
}

pub fn Threader.run(&mut self, work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  self.first_copy = work.function.blocks.next_id();
  for position in 1..work.function.layout.len() {
    let block = work.function.layout[position];
    let count = work.graph.predecessor_count(block);
    if count < 2 || work.graph.is_loop_header(block) { continue; }
    for index in 0..count {
      self.explore(work, work.graph.predecessors(block)[index]);
      for step in 1..self.route.len() {
        let entrance = self.route[step - 1];
        let target = work.function.edges[entrance].target;
        let copy = duplicator.duplicate(work, target, Some(self.route[step]));
        work.function.edges[entrance].target = copy;
        self.route[step] = work.function.edges_of(copy).at(0);
      }
    }
  }
  duplicator.repair(work)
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
  self.route.push(incoming.edge);
  var decided = 0;
  var budget = MAX_COST;
  while self.route.len() < MAX_BLOCKS {
    let edge = function.edges[self.route[self.route.len() - 1]];
    let block = edge.target;
    if block.index >= self.first_copy.index || work.graph.is_loop_header(block) { break; }
    budget = self.simulate(function, edge, budget);
    let terminator = &function.values[function.terminator(block)];
    if budget < 0 { break; }
    if terminator.op is Op.Jump {
      self.route.push(function.edges_of(block).at(0));
    } elif self.guess(function, terminator.first) is Some(bits) {
      self.route.push(function.edge_taken(block, bits));
      decided = self.route.len();
    } else {
      break;
    }
  }
  self.route.truncate(decided);
}

/// Supposes the conditions of the last few branches that must have been taken to get here.
fn Threader.recall_branches(&mut self, work: &Workspace, mut incoming: Incoming) {
  for _ in 0..3 {
    if work.function.branch_condition(incoming.source) is Some(condition) {
      let is_first = incoming.edge == work.function.edges_of(incoming.source).at(0);
      self.suppose(condition, is_first as Int);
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
