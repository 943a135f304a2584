// Decides which blocks are cold, and puts the blocks in the order for the machine code.
module selfhost.opt.branches.block_order

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Graph;
use selfhost.ir.loops.LoopId;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.workspace.Workspace;

/// A block is cold if the only ways to it are from cold blocks, or by choices that could have led
/// somewhere likelier. So a program that ends by calling `exit` is not cold throughout.
pub fn spread_coldness(work: &mut Workspace) {
  let function = &mut work.function;
  let count = function.layout.len();
  // First the flag says that a block leads only to unlikely ones.
  for index in 1..count + 1 {
    let block = function.layout[count - index];
    let is_doomed =
      function.edges_of(block).len() > 0 && !has_likely_edge(function, &work.graph, block);
    function.blocks[block].is_cold =
      is_doomed || function.blocks[block].is_unlikely || function.never_leaves(block);
  }
  work.is_likely.refill(function.blocks.len(), false);
  work.is_likely[ENTRY] = true;
  for index in 0..count {
    let block = function.layout[index];
    if work.is_likely[block] {
      let has_choice = has_likely_edge(function, &work.graph, block);
      for edge in function.edges_of(block) {
        let target = function.edges[edge].target;
        if !has_choice || !function.blocks[target].is_cold { work.is_likely[target] = true; }
      }
    }
    function.blocks[block].is_cold = !work.is_likely[block];
  }
}

fn has_likely_edge(function: &Function, graph: &Graph, block: BlockId) -> Bool {
  for edge in function.edges_of(block) {
    let target = function.edges[edge].target;
    if !function.blocks[target].is_cold || graph.is_back_edge(block, target) { return true; }
  }
  false
}

pub type BlockOrder = { order: Vec[BlockId]; }

/// Keeps the order of the dominator tree, but for gathering each loop and moving cold blocks last.
pub fn BlockOrder.run(&mut self, work: &mut Workspace) {
  spread_coldness(work);
  self.order.clear();
  self.place(work, NO_LOOP, work.function.layout.as_slice());
  work.function.layout.clear();
  for is_cold in [false, true] {
    for block in self.order {
      if work.function.blocks[block].is_cold == is_cold { work.function.layout.push(block); }
    }
  }
  for block in self.order { work.function.blocks[block].loop_depth = work.loops.depth(block); }
}

fn BlockOrder.place(&mut self, work: &Workspace, id: LoopId, blocks: Slice[BlockId]) {
  for block in blocks {
    let inner = work.loops.loop_of(block);
    if inner == id {
      self.order.push(block);
    } elif work.loops[inner].header == block && work.loops[inner].parent == id {
      self.place(work, inner, work.loops.blocks(inner));
    }
  }
}
