// The recursion is in the last owning field: a vector, a shared handle, and a boxed variant.
use xiom.io;
use xiom.rc.Rc;

type Tree = { name: Str; children: Vec[Tree]; }

type Shared = { label: Vec[Int]; next: Option[Rc[Shared]]; }

enum List { End, Link(head: Int, tail: List) }

fn main() {
  var tree = Tree{ name: "leaf", children: [] };
  var shared: Option[Rc[Shared]] = None;
  var list = List.End;
  for i in 0..200_000 {
    tree = Tree{ name: "node", children: [tree] };
    shared = Some(Rc.new(Shared{ label: [], next: shared }));
    list = List.Link(i, list);
  }
  io.println(tree.children.len());
}
