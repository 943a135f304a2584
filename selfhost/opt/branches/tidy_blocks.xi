// Simplifies control flow: edges skip blocks that only jump, a branch whose edges agree becomes a
// jump, and a block with one way in is joined to the block that jumps to it.
module selfhost.opt.branches.tidy_blocks

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

pub type BlockTidier = {
  /// How many edges lead to each block.
  entries: Table[BlockId, Int32];
  changed: Bool;
}

pub fn BlockTidier.run(&mut self, work: &mut Workspace) -> Bool {
  let count = work.function.layout.len();
  self.changed = false;
  self.entries.refill(work.function.blocks.len(), 0);
  for block in work.function.layout {
    self.entries[block] = work.graph.predecessor_count(block) as Int32;
  }
  self.entries[ENTRY] = 1;
  // Backwards, so that one step skips a whole chain.
  for index in 1..count + 1 {
    let block = work.function.layout[count - index];
    for edge in work.function.edges_of(block) { self.shorten(work, edge); }
    self.simplify_branch(&mut work.function, block);
  }
  for index in 0..count {
    let block = work.function.layout[index];
    if self.entries[block] > 0 && self.can_absorb(&work.function, block) {
      self.absorb(work, block);
    }
  }
  if self.changed {
    work.substitute();
    work.refresh();
  }
  self.changed
}

fn BlockTidier.shorten(&mut self, work: &mut Workspace, id: EdgeId) {
  let function = &mut work.function;
  let edge = function.edges[id];
  let skipped = function.blocks[edge.target];
  if skipped.body.len() != 1 || !function.ends_with_jump(edge.target) { return; }
  let onward = function.edge(edge.target, 0);
  // The blocks that it dominates may use its parameters.
  let dominates_others = work.graph.scope_end(edge.target) > work.graph.position(edge.target) + 1;
  if dominates_others && !skipped.parameters.is_empty() { return; }
  if work.graph.is_loop_header(edge.target) || skipped.is_unlikely { return; }
  let arguments = function.pass_through(edge, onward.arguments);
  function.edges[id] = Edge{ target: onward.target, arguments: arguments };
  self.entries[edge.target] -= 1;
  if self.entries[edge.target] > 0 { self.entries[onward.target] += 1; }
  self.changed = true;
}

fn BlockTidier.simplify_branch(&mut self, function: &mut Function, block: BlockId) {
  let edges = function.edges_of(block);
  if edges.len() == 0 || function.ends_with_jump(block) { return; }
  let first = function.edges[edges.at(0)];
  var agreeing = 1;
  while agreeing < edges.len() && function.edges_agree(first, function.edges[edges.at(agreeing)]) {
    agreeing += 1;
  }
  if agreeing == edges.len() {
    self.entries[first.target] -= edges.len() as Int32 - 1;
    function.keep_only_edge(block, edges.at(0));
    self.changed = true;
  } elif function.branch_condition(block) is Some(condition) {
    let test = function.values[condition];
    if test.op is Op.Binary(Binary.Xor) && function.as_constant(test.second) == Some(1) {
      let terminator = function.terminator(block);
      function.values[terminator].first = test.first;
      function.edges[edges.at(0)] = function.edges[edges.at(1)];
      function.edges[edges.at(1)] = first;
      self.changed = true;
    }
  }
}

fn BlockTidier.can_absorb(&self, function: &Function, block: BlockId) -> Bool {
  function.ends_with_jump(block) && self.entries[function.edge(block, 0).target] == 1
}

/// Appends to `block` the whole chain of blocks that only it leads to.
fn BlockTidier.absorb(&mut self, work: &mut Workspace, block: BlockId) {
  let start = work.function.schedule_end();
  var last = block;
  while self.can_absorb(&work.function, last) {
    let body = work.function.blocks[last].body;
    work.function.push_run(Run[Value]{ start: body.start, count: body.count - 1 });
    let edge = work.function.edge(last, 0);
    last = edge.target;
    self.entries[last] = 0;
    for index in 0..edge.arguments.len() {
      let parameter = work.function.parameters(last)[index];
      work.replace(parameter, work.function.operands.at(edge.arguments, index));
    }
    if work.function.blocks[last].is_unlikely { work.function.blocks[block].is_unlikely = true; }
  }
  work.function.push_run(work.function.blocks[last].body);
  work.function.set_body(block, start);
  work.function.blocks[block].edges = work.function.blocks[last].edges;
  self.changed = true;
}
