// Lets a walk back through a huge function leap over the blocks that leave a variable alone.
//
// Every way into a block comes through each of its dominators, and then only through the blocks
// that lie between the two in the layout, unless it takes a back edge that lands between them. So
// the walk may go straight to the highest dominator that comes after both the variable's last write
// and the start of the loop around. Skew-binary links up the dominator tree (Myers) find that
// dominator in logarithmic time.
module selfhost.ir.shortcuts

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Graph;
use selfhost.support.table.Table;

type Node = {
  depth: Int32;
  /// A dominator, perhaps far above.
  link: BlockId;
  /// The latest position, up to its own, at which a back edge from here or beyond lands.
  loop_start: Int32;
}

/// The positions of a loop's header and of its last back edge.
type Stretch = { first: Int32; last: Int32; }

pub type Shortcuts = {
  nodes: Table[BlockId, Node];
  open_loops: Vec[Stretch];
  /// The positions of the blocks that write the variable, in order.
  writes: Vec[Int32];
}

pub fn Shortcuts.compute(&mut self, function: &Function, graph: &Graph) {
  self.nodes.refill(function.blocks.len(), Node{ depth: 0, link: ENTRY, loop_start: 0 });
  self.open_loops.clear();
  for index in 1..function.layout.len() {
    let block = function.layout[index];
    let parent = graph.dominator(block);
    let near = self.nodes[parent];
    let far = self.nodes[near.link];
    let are_equal = near.depth - far.depth == far.depth - self.nodes[far.link].depth;
    let link = if are_equal { far.link } else { parent };
    let loop_start = self.enter(graph, block);
    self.nodes[block] = Node{ depth: near.depth + 1, link, loop_start };
  }
}

/// The start of the innermost loop whose stretch holds `block`, which is the next in the layout.
fn Shortcuts.enter(&mut self, graph: &Graph, block: BlockId) -> Int32 {
  let position = graph.position(block);
  var last: Int32 = 0;
  for incoming in graph.predecessors(block) { last = last.max(graph.position(incoming.source)); }
  self.open_loops.push(Stretch{ first: position, last });
  while self.open_loops.last() is Some(stretch) {
    if stretch.last >= position { return stretch.first; }
    self.open_loops.pop();
  }
  0
}

/// The highest dominator that ends with the value with which `block` starts, or else `block`.
pub fn Shortcuts.leap(&self, graph: &Graph, mut block: BlockId) -> BlockId {
  let floor = self.nodes[block].loop_start.max(self.last_write_before(graph.position(block)));
  while block != ENTRY && graph.position(graph.dominator(block)) >= floor {
    let link = self.nodes[block].link;
    block = if graph.position(link) >= floor { link } else { graph.dominator(block) };
  }
  block
}

fn Shortcuts.last_write_before(&self, position: Int32) -> Int32 {
  var (low, high) = (0, self.writes.len());
  while low < high {
    let middle = (low + high) >> 1;
    if self.writes[middle] < position { low = middle + 1; } else { high = middle; }
  }
  if low == 0 { 0 } else { self.writes[low - 1] }
}
