// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Node = { bytes: Vec[UInt8]; children: Vec[Node]; visits: Int; }
type Labelled = { label: Str; node: Node; }

fn leaf(size: Int) -> Node { Node{ bytes: [7; size], children: [], visits: 0 } }

fn parent(child: Node) -> Node { Node{ bytes: [], children: [child], visits: 0 } }

fn depth(node: Node) -> Int {
  var count = 0;
  while !node.children.is_empty() {
    node = node.children[0];
    count += 1;
  }
  count
}

fn deepest(node: Node) -> Node {
  while !node.children.is_empty() { node = node.children[0]; }
  node
}

fn child(node: Node, index: Int) -> Option[Node] {
  if index < 0 { Some(node) } else { node.children.get(index) }
}

fn keep_if_small(node: Node, kept: &mut Vec[Node]) {
  if node.children.is_empty() { kept.push(node); }
}

fn main() {
  var trees = [parent(parent(leaf(64 << 20))), leaf(2)];
  var kept: Vec[Node] = [];
  io.println(depth(trees[0]));
  io.println(deepest(trees[0]).bytes.len());
  io.println(child(trees[0], -1).unwrap().children.len());
  for index in 0..2 { keep_if_small(trees[index], &mut kept); }
  trees[1].bytes.clear();
  io.println(kept[0].bytes);
  {
    var visited = trees[0];
    visited.visits += 1;
    let labelled = Labelled{ label: "visit " + visited.visits, node: trees[0] };
    io.println(labelled.label + ": " + (visited.children.len() + labelled.node.visits));
  }
  let first = trees[0];
  if first.children.len() > 1 { trees.clear(); }
  io.println(first.children[0].children.len());
}
