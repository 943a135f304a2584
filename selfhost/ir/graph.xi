// The shape of a function's control flow: predecessors and dominators.
//
// Control flow is always reducible, so one sweep in reverse postorder finds each block's
// dominator, as the common ancestor of its forward predecessors (Cooper, Harvey and Kennedy). The
// layout is then the dominator tree in preorder, with siblings in reverse postorder. So a block
// comes after all its predecessors but those on back edges, and those it dominates follow it.
module selfhost.ir.graph

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

pub type Incoming = { source: BlockId; edge: EdgeId; }

type Node = {
  predecessors: Run[Incoming];
  dominator: BlockId;
  /// Its number in postorder, or `UNREACHED`.
  finished: Int32;
  /// Its place in the layout, and the place after the last block that it dominates.
  position: Int32;
  end: Int32;
  /// The last block whose search for its dominator passed this one.
  passed_for: BlockId;
}

const UNREACHED: Int32 = -1;

/// A block on the search path, and how many of its edges are still to be followed.
type Visit = { block: BlockId; remaining: Int32; }

pub type Graph = {
  nodes: Table[BlockId, Node];
  incoming: Pool[Incoming];
  postorder: Vec[BlockId];
  path: Vec[Visit];
  has_loops: Bool;
}

pub fn Graph.new() -> Graph {
  var empty: Graph;
  empty
}

/// Describes `function` as it now is, and rewrites its layout.
pub fn Graph.compute(&mut self, function: &mut Function) {
  let unreached = Node{
    predecessors: Run[Incoming].empty(),
    dominator: NO_BLOCK,
    finished: UNREACHED,
    position: 0,
    end: 1,
    passed_for: NO_BLOCK,
  };
  self.nodes.refill(function.blocks.len(), unreached);
  self.search(function);
  self.list_predecessors(function);
  self.find_dominators();
  self.lay_out(function);
}

/// Later blocks come first.
pub fn Graph.predecessors(&self, block: BlockId) -> Slice[Incoming] {
  self.incoming.slice(self.nodes[block].predecessors)
}

pub fn Graph.predecessor_count(&self, block: BlockId) -> Int {
  self.nodes[block].predecessors.len()
}

/// `NO_BLOCK` for the entry.
pub fn Graph.dominator(&self, block: BlockId) -> BlockId { self.nodes[block].dominator }

pub fn Graph.is_reachable(&self, block: BlockId) -> Bool { self.nodes[block].finished != UNREACHED }

/// The block's index in the layout.
pub fn Graph.position(&self, block: BlockId) -> Int32 { self.nodes[block].position }

/// The position after the last block that `block` dominates.
pub fn Graph.scope_end(&self, block: BlockId) -> Int32 { self.nodes[block].end }

/// A block dominates itself.
pub fn Graph.dominates(&self, above: BlockId, below: BlockId) -> Bool {
  let position = self.position(below);
  self.position(above) <= position && position < self.scope_end(above)
}

pub fn Graph.is_back_edge(&self, source: BlockId, target: BlockId) -> Bool {
  self.nodes[source].finished <= self.nodes[target].finished
}

pub fn Graph.is_loop_header(&self, block: BlockId) -> Bool {
  block != ENTRY && self.is_back_edge(self.predecessors(block)[0].source, block)
}

/// Follows the last edge first, which puts the first edge's target first in reverse postorder.
fn Graph.search(&mut self, function: &Function) {
  self.postorder.clear();
  var visit = Visit{ block: ENTRY, remaining: function.edges_of(ENTRY).len() as Int32 };
  loop {
    if visit.remaining == 0 {
      self.nodes[visit.block].finished = self.postorder.len() as Int32;
      self.postorder.push(visit.block);
      match self.path.pop() {
        Some(parent) => visit = parent,
        None => return,
      }
      continue;
    }
    visit.remaining -= 1;
    let target = function.edge(visit.block, visit.remaining).target;
    self.nodes[target].predecessors.count += 1;
    if self.nodes[target].predecessors.count == 1 {
      self.path.push(visit);
      visit = Visit{ block: target, remaining: function.edges_of(target).len() as Int32 };
    }
  }
}

fn Graph.list_predecessors(&mut self, function: &Function) {
  var total: Int32 = 0;
  for block in self.postorder {
    let count = self.nodes[block].predecessors.count;
    self.nodes[block].predecessors = Run[Incoming]{ start: total, count: 0 };
    total += count;
  }
  self.incoming.items.resize(total, Incoming{ source: NO_BLOCK, edge: EdgeId{ index: 0 } });
  for block in self.postorder {
    for edge in function.edges_of(block) {
      let run = &mut self.nodes[function.edges[edge].target].predecessors;
      self.incoming.items[run.start + run.count] = Incoming{ source: block, edge: edge };
      run.count += 1;
    }
  }
}

fn Graph.find_dominators(&mut self) {
  self.has_loops = false;
  var index = self.postorder.len() - 1;
  while index > 0 {
    index -= 1;
    let block = self.postorder[index];
    var dominator = NO_BLOCK;
    let predecessors = self.nodes[block].predecessors;
    for offset in 0..predecessors.len() {
      let source = self.incoming.at(predecessors, offset).source;
      if self.is_back_edge(source, block) {
        self.has_loops = true;
      } elif dominator == NO_BLOCK {
        dominator = source;
      } else {
        dominator = self.widen_dominator(block, dominator, source);
      }
    }
    self.nodes[block].dominator = dominator;
  }
}

/// Like `common_dominator`, but stops at a block that is known to lie below `dominator`, so that a
/// join of many long paths takes linear time.
fn Graph.widen_dominator(
  &mut self,
  join: BlockId,
  mut dominator: BlockId,
  mut source: BlockId,
) -> BlockId {
  while source != dominator && self.nodes[source].passed_for != join {
    if self.nodes[dominator].finished < self.nodes[source].finished {
      dominator = self.dominator(dominator);
    } else {
      self.nodes[source].passed_for = join;
      source = self.dominator(source);
    }
  }
  dominator
}

/// The nearest block that dominates both.
pub fn Graph.common_dominator(&self, mut left: BlockId, mut right: BlockId) -> BlockId {
  while left != right {
    if self.nodes[left].finished < self.nodes[right].finished {
      left = self.dominator(left);
    } else {
      right = self.dominator(right);
    }
  }
  left
}

fn Graph.lay_out(&mut self, function: &mut Function) {
  let count = self.postorder.len();
  // First `end` is the size of each subtree; then it grows as the children take their places.
  for index in 0..count - 1 {
    let node = self.nodes[self.postorder[index]];
    self.nodes[node.dominator].end += node.end;
  }
  self.nodes[ENTRY].end = 1;
  function.layout.resize(count, ENTRY);
  for index in 2..count + 1 {
    let block = self.postorder[count - index];
    let node = self.nodes[block];
    let position = self.nodes[node.dominator].end;
    self.nodes[node.dominator].end = position + node.end;
    self.nodes[block].position = position;
    self.nodes[block].end = position + 1;
    function.layout[position] = block;
  }
}
