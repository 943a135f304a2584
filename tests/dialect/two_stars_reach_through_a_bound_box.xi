// A binding is no borrow, but code written as if it were still reads.
use xiom.io;
use xiom.rc.Rc;

enum Tree { Leaf(Rc[Int]), Fork(Box[Tree], Box[Tree]) }

fn main() {
  let root = Tree.Fork(Box.new(Tree.Leaf(Rc.new(1))), Box.new(Tree.Leaf(Rc.new(2))));
  for goes_left in [true, false] {
    var at = &root;
    if at is Tree.Fork(left, right) { at = if goes_left { &**left } else { &**right }; }
    if at is Tree.Leaf(number) { io.println(**number); }
  }
}
