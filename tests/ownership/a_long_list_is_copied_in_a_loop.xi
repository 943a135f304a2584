use xiom.io;

type Node = { value: Vec[Int]; next: Option[Box[Node]]; label: Str; }

enum List { Nil, Cons(value: Int, rest: List) }

fn sum(list: &List) -> Int {
  var (total, at) = (0, list);
  while at is List.Cons(value, rest) {
    total += value;
    at = &rest;
  }
  total
}

fn main() {
  var head: Option[Box[Node]] = None;
  var list = List.Nil;
  for number in 0..500_000 {
    head = Some(Box.new(Node{ value: [number], next: head, label: number.to_str() }));
    list = List.Cons(number, list);
  }
  var copy = head.clone();
  head = None;
  var (total, digits) = (0, 0);
  while let Some(node) = copy {
    total += node.value[0];
    digits += node.label.len();
    copy = node.next;
  }
  io.println((total, digits));
  var lists = [list];
  lists.push(lists[0]);
  lists[0] = List.Nil;
  io.println(sum(&lists[1]));
}
