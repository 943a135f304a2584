type Tree = { name: Vec[Int]; children: Vec[Tree]; }
type Forest = { first: Tree; split: Split; }

/// The tag is kept in `left`.
enum Split { Whole, Halves(left: Vec[Int], right: Vec[Int]) }

fn tree(depth: Int) -> Tree {
  Tree{ name: [depth], children: if depth == 0 { [] } else { [tree(depth - 1)] } }
}

fn eldest(parent: &Tree) -> Tree { parent.children[0] }

fn Forest.by_a_getter(&mut self) {
  var node = self.first;
  while !node.children.is_empty() {
    node = eldest(&node);
    self.first = tree(0);
    assert(node.name[0] < 3);
  }
}

fn Forest.by_a_relay(&mut self) {
  var node = self.first;
  while !node.children.is_empty() {
    let children = node.children;
    self.first.children.clear();
    node = children[0];
  }
  assert(node.name == [0]);
}

fn Forest.with_a_name_kept(&mut self) {
  var node = self.first;
  var name = [9];
  while !node.children.is_empty() {
    name = node.name;
    node = node.children[0];
  }
  self.first = tree(0);
  assert(name == [1]);
}

fn Forest.rejoin(&mut self) {
  if self.split is Split.Halves(left, _) {
    var longer = left;
    longer.push(3);
    self.split = Split.Halves(longer, []);
  }
  assert(self.split == Split.Halves([1, 3], []));
}

fn Forest.perhaps_rejoin(&mut self, does: Bool) {
  if self.split is Split.Halves(_, right) {
    var longer = right;
    longer.push(3);
    if does { self.split = Split.Halves([], longer); }
  }
  assert(self.split == Split.Halves([1], [2]));
}

fn forest() -> Forest { Forest{ first: tree(3), split: Split.Halves([1], [2]) } }

fn main() {
  forest().by_a_getter();
  forest().by_a_relay();
  forest().with_a_name_kept();
  forest().rejoin();
  forest().perhaps_rejoin(false);
}
