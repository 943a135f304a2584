// The natural loops of a function, as a forest.
//
// Headers are taken innermost first. From each one's back edges, a walk against the edges claims
// the blocks that no loop has yet, and adopts the loops that it runs into.
module selfhost.ir.loops

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Graph;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

/// An inner loop has a smaller id than the loops around it.
pub type LoopId = { index: Int32; }

pub const NO_LOOP: LoopId = LoopId{ index: -1 };

pub type Loop = {
  header: BlockId;
  parent: LoopId;
  /// 1 for an outermost loop.
  depth: Int32;
  is_innermost: Bool;
  blocks: Run[BlockId];
}

pub type Loops = {
  loops: Table[LoopId, Loop];
  innermost: Table[BlockId, LoopId];
  members: Pool[BlockId];
  pending: Vec[BlockId];
}

pub fn Loops.compute(&mut self, function: &Function, graph: &Graph) {
  self.loops.clear();
  self.innermost.refill(function.blocks.len(), NO_LOOP);
  if !graph.has_loops { return; }
  let count = function.layout.len();
  for index in 1..count {
    let block = function.layout[count - index];
    if graph.is_loop_header(block) { self.claim(graph, block); }
  }
  self.list_members(function);
}

pub fn Loops.ids(&self) -> Ids[LoopId] { self.loops.ids() }

pub fn Loops.index(&self, id: LoopId) -> &Loop { &self.loops[id] }

/// In layout order, so the header is first. Those of inner loops are included.
pub fn Loops.blocks(&self, id: LoopId) -> Slice[BlockId] { self.members.slice(self[id].blocks) }

/// The innermost loop that holds `block`. A block made since `compute` is in none.
pub fn Loops.loop_of(&self, block: BlockId) -> LoopId {
  if block.index as Int < self.innermost.len() { self.innermost[block] } else { NO_LOOP }
}

pub fn Loops.depth(&self, block: BlockId) -> Int32 {
  let id = self.loop_of(block);
  if id == NO_LOOP { 0 } else { self[id].depth }
}

pub fn Loops.contains(&self, id: LoopId, block: BlockId) -> Bool {
  var inner = self.loop_of(block);
  while inner != NO_LOOP && inner.index < id.index { inner = self[inner].parent; }
  inner == id
}

fn Loops.claim(&mut self, graph: &Graph, header: BlockId) {
  let id = self.loops.add(Loop{
    header: header,
    parent: NO_LOOP,
    depth: 1,
    is_innermost: true,
    blocks: Run[BlockId].empty(),
  });
  self.innermost[header] = id;
  for incoming in graph.predecessors(header) {
    if graph.is_back_edge(incoming.source, header) { self.pending.push(incoming.source); }
  }
  while let Some(block) = self.pending.pop() {
    var entrance = block;
    var inner = self.innermost[block];
    if inner == NO_LOOP {
      self.innermost[block] = id;
    } else {
      while self.loops[inner].parent != NO_LOOP { inner = self.loops[inner].parent; }
      if inner == id { continue; }
      self.loops[inner].parent = id;
      self.loops[id].is_innermost = false;
      entrance = self.loops[inner].header;
    }
    for incoming in graph.predecessors(entrance) { self.pending.push(incoming.source); }
  }
}

fn Loops.list_members(&mut self, function: &Function) {
  for block in function.layout {
    var id = self.innermost[block];
    while id != NO_LOOP {
      self.loops[id].blocks.count += 1;
      id = self.loops[id].parent;
    }
  }
  var total: Int32 = 0;
  let ids = self.ids();
  for index in 1..ids.len() + 1 {
    let id = ids.at(ids.len() - index);
    let found = self.loops[id];
    if found.parent != NO_LOOP { self.loops[id].depth = self.loops[found.parent].depth + 1; }
    self.loops[id].blocks = Run[BlockId]{ start: total, count: 0 };
    total += found.blocks.count;
  }
  self.members.items.resize(total, NO_BLOCK);
  for block in function.layout {
    var id = self.innermost[block];
    while id != NO_LOOP {
      let run = self.loops[id].blocks;
      self.members.set(run, run.len(), block);
      self.loops[id].blocks.count += 1;
      id = self.loops[id].parent;
    }
  }
}
