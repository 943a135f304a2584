// exit: 1
// stderr: the RefCell is already borrowed
// Borrows of a cell end when their guards do, and long chains drop without recursion.
use xiom.cell.Cell;
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;

type Link = { value: Int; next: Option[Rc[Link]]; }
type Tree = { label: Str; children: Vec[Tree]; }

fn chains() {
  var list: Option[Rc[Link]] = None;
  var tree = Tree{ label: "leaf", children: [] };
  for n in 0..1000000 {
    list = Some(Rc.new(Link{ value: n, next: list }));
    tree = Tree{ label: "node", children: [tree] };
  }
  io.println(list.unwrap().value);
}

fn main() {
  chains();
  let first = Cell.new("a");
  let second = Cell.new("b");
  first.swap(&second);
  io.println(first.get() + second.replace("c") + second.get());
  let shared = Rc.new(RefCell.new([1]));
  let other = shared.clone();
  other.borrow_mut().push(2);
  let reader = shared.borrow();
  io.println(reader.len().to_str() + " " + other.try_borrow_mut().is_none().to_str());
  reader.release();
  let writer = other.borrow_mut();
  shared.replace([]);
}
