// flags: --strict --check-heap
// A part of what an assignment is about to drop is moved, so each pop takes constant time.
use xiom.io;
type Node = { value: Int; next: Option[Box[Node]]; }
type Stack = { head: Option[Box[Node]]; }
fn Stack.pop(&mut self) -> Int {
  match self.head {
    Some(node) => {
      let value = node.value;
      self.head = node.next;
      value
    }
    None => 0,
  }
}
fn Stack.skip(&mut self) { self.head = self.head.unwrap().next; }
fn main() {
  var stack = Stack{ head: None };
  for i in 0..200000 { stack.head = Some(Box.new(Node{ value: i, next: stack.head })); }
  var sum = 0;
  for i in 0..100000 {
    stack.skip();
    sum += stack.pop();
  }
  io.println(sum);
  var rows = [[1]];
  rows.get(0).unwrap().push(rows.len());
  io.println(rows[0].len());
}
