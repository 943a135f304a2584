// Decides which blocks are cold, and puts the blocks in the order for the machine code.
module selfhost.opt.block_order

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.loops.LoopId;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.workspace.Workspace;

/// A block is cold if it is marked so, if it can only lead to cold blocks, or if only cold blocks
/// lead to it. But coldness is relative to some choice, so it stops short of the entry and of loop
/// headers: a program that ends by calling `exit` is not cold throughout.
pub fn spread_coldness(work: &mut Workspace) {
  let function = &mut work.function;
  let count = function.layout.len();
  for index in 1..count + 1 {
    let block = function.layout[count - index];
    var leads_to_cold = function.edges_of(block).len() > 0;
    for edge in function.edges_of(block) {
      let target = function.edges[edge].target;
      let is_cold = function.blocks[target].is_cold && !work.graph.is_back_edge(block, target);
      if !is_cold { leads_to_cold = false; }
    }
    if leads_to_cold || function.never_leaves(block) { function.blocks[block].is_cold = true; }
  }
  function.blocks[ENTRY].is_cold = false;
  for index in 1..count {
    let block = function.layout[index];
    var follows_cold = true;
    var is_inevitable = false;
    for incoming in work.graph.predecessors(block) {
      if work.graph.is_back_edge(incoming.source, block) { continue; }
      if function.blocks[incoming.source].is_cold { continue; }
      follows_cold = false;
      if function.ends_with_jump(incoming.source) { is_inevitable = true; }
    }
    if follows_cold || is_inevitable { function.blocks[block].is_cold = follows_cold; }
  }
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
