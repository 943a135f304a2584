// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Network = { links: Vec[Vec[UInt8]]; seen: Vec[Bool]; }

fn Network.links_of(&self, node: Int) -> Vec[UInt8] { self.links[node] }

fn Network.links_or_own(&self, node: Int) -> Vec[UInt8] {
  if node < self.links.len() { self.links_of(node) } else { [node as UInt8] }
}

fn Network.mark(&mut self, node: Int)
  ensures: self.links == self.links@pre
{
  self.seen[node] = true;
}

fn Network.cut(&mut self, node: Int)
  ensures: self.links[node].len() < self.links[node]@pre.len() + self.links[node]@pre[0] as Int
{
  self.links[node].clear();
}

fn Network.visit(&mut self, node: Int) -> UInt8 {
  let next = self.links_or_own(node);
  self.seen[node] = true;
  next[0]
}

fn main() {
  var network = Network{ links: [[7; 64 << 20], [1, 2]], seen: [false; 3] };
  io.println(network.visit(0) + network.visit(2));
  let (large, small) = (network.links_of(0), network.links_of(1));
  network.mark(1);
  io.println(large.len() + small.len());
  let kept = network.links_or_own(1);
  network.cut(1);
  io.println(kept);
  io.println(network.seen);
}
