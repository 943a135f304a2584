// `I[T].f` is `T.f`, a sibling that cannot be meant is passed over, and a program's own Option wins.
use xiom.io;

interface Num[T] {
  fn zero() -> T;
  fn plus(a: T, b: T) -> T;
}

impl Num[Int] {
  fn zero() -> Int { return 100; }
  fn plus(a: Int, b: Int) -> Int { return a + b; }
}

fn total[T: Num](items: &Vec[T]) -> T {
  var sum = Num[T].zero();
  for item in items { sum = Num[T].plus(sum, item.plus(item)); }
  return sum;
}

fn twice[T: Add](value: T) -> T { return value.add(&value) + value * 0; }

type Price = { cents: Int; }

fn Price.to_string(self) -> Str { return to_string(cents) + "c"; }

enum Option[T] { None, Some(value: T), Many }

fn main() {
  io.println(total(&[1, 2]) + twice(4));
  io.println(Price{ cents: 5; }.to_string());
  let own = Some(1);
  io.println(own != Option.Many);
  Box.drop(Box.new(1));
}
