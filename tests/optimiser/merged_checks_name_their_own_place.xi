// Both sides of the branch check the same index, which is done once. The panic is that of the side
// that was taken.
// exit: 1
// stderr: merged_checks_name_their_own_place.xi:19:
use xiom.io;

type Node = { left: Int; weight: Float64; right: Int; }

fn main() {
  var nodes = Vec[Node].new();
  for index in 0..5 + io.args().len() {
    nodes.push(Node{ left: index + 1, weight: 0.0, right: index + 2 });
  }
  var at = 0;
  for turn in 0..100 {
    at = if turn % 3 == 0 {
      nodes[at].left
    } else {
      nodes[at].right
    };
    io.println(at);
  }
}
