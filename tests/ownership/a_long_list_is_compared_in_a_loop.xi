// flags: --strict
// `==`, `<` and `hash` follow a list's links in a loop, whatever lies between one node and the next.
use xiom.rc.Rc;

enum Boxed { Nil, Cons(head: Int, tail: Box[Boxed]) }

enum Bare[T] { End, Mark(rest: Bare[T]), Item(value: T, rest: Bare[T]) }

type Node = { value: Int; next: Option[Box[Node]]; }

type Shared = { next: Option[(Int, Rc[Shared])]; }

enum Link { Empty, More(Box[Entry]) }

type Entry = { value: Int; link: Link; }

/// Its link is not last, so only its order needs recursion.
type Backward = { next: Option[Backward]; value: Int; }

/// Its own method is asked about every node.
type Parity = { value: Int; next: Option[Box[Even]]; }

type Even = { node: Parity; }

fn Even.eq(&self, other: &Even) -> Bool { self.node.value % 2 == other.node.value % 2 }

const LENGTH = 1_000_000;

/// The first node to be added, which is the last to be reached, holds `last`.
fn build[L](end: L, last: Int, add: impl fn(Int, L) -> L) -> L {
  var list = add(last, end);
  for _ in 1..LENGTH { list = add(7, list); }
  list
}

fn check_equality[L](low: &L, high: &L) {
  let twin = low.clone();
  assert(*low == twin && low != high && low.hash() == twin.hash() && low.hash() != high.hash());
}

fn check[L](end: impl fn() -> L, add: impl fn(Int, L) -> L) {
  let (low, high) = (build(end(), 1, add), build(end(), 2, add));
  check_equality(&low, &high);
  assert(low < high && high.compare(&low) == 1 && low.compare(&low) == 0);
  assert(end() < low && add(7, end()) != low && add(8, end()) > high);
}

fn backward(value: Int, next: Backward) -> Backward { Backward{ next: Some(next), value } }

fn parity(first: Int, second: Int) -> Parity {
  Parity{ value: first, next: Some(Box.new(Even{ node: Parity{ value: second, next: None } })) }
}

fn main() {
  check(|| Boxed.Nil, |head, tail| Boxed.Cons(head, Box.new(tail)));
  check(|| Bare[Int].End, |value, rest| if value == 7 { Mark(rest) } else { Item(value, rest) });
  check(|| Node{ value: 0, next: None }, |value, next| Node{ value, next: Some(Box.new(next)) });
  check(|| Shared{ next: None }, |value, next| Shared{ next: Some((value, Rc.new(next))) });
  check(|| Link.Empty, |value, link| Link.More(Box.new(Entry{ value, link })));

  let end = || Backward{ next: None, value: 0 };
  check_equality(&build(end(), 1, backward), &build(end(), 2, backward));
  assert(backward(9, backward(1, end())) < backward(0, backward(2, end())));
  assert(parity(1, 2) == parity(1, 4) && parity(1, 2) != parity(1, 3));
  assert(parity(1, 2).hash() == parity(1, 4).hash());
  assert(comptime (Boxed.Cons(1, Box.new(Boxed.Nil)) > Boxed.Nil) && SHORT == SHORT);
}

const SHORT = Node{ value: 1, next: Some(Box.new(Node{ value: 2, next: None })) };
