// flags: --strict --check-heap
// Cursors, in-place reversal and moves out through a borrow all work with no copy.
use xiom.io;
type Node = { value: Int; next: Option[Box[Node]]; }
type List = { head: Option[Box[Node]]; }
fn List.push(&mut self, value: Int) {
  self.head = Some(Box.new(Node{ value: value, next: self.head }));
}
fn List.append(&mut self, value: Int) {
  var cursor = &mut self.head;
  while let Some(node) = cursor { cursor = &mut node.next; }
  *cursor = Some(Box.new(Node{ value: value, next: None }));
}
fn List.reverse(&mut self) {
  var rest = self.head.take();
  var done: Option[Box[Node]] = None;
  while let Some(link) = rest {
    rest = link.next.take();
    link.next = done;
    done = Some(link);
  }
  self.head = done;
}
fn List.pop(&mut self) -> Option[Int] {
  let node = self.head.take()?;
  self.head = node.next;
  Some(node.value)
}
fn main() {
  var list = List{ head: None };
  for i in 0..200000 { list.push(i); }
  list.append(-1);
  list.reverse();
  io.println(list.pop().unwrap());
  var sum = 0;
  var cursor = list.head;
  while let Some(node) = cursor {
    cursor = node.next;
    sum += node.value;
  }
  io.println(sum);
}
