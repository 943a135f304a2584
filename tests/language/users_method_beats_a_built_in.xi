// flags: --strict
// A method may be declared on any type, and wins over the library's without disturbing it.
use xiom.io;

fn Int.abs(&self) -> Int { 99 }

fn Str.shout(&self) -> Str { self.to_upper() + "!" }

fn Vec[T].len(&self) -> Int { -1 }

fn Vec[Int].total(&self) -> Int {
  var sum = 0;
  for item in self { sum += item; }
  sum
}

fn main() {
  let items = [1, 2, 3];
  io.println((-4).abs().to_str() + "hi".shout());
  io.println(items.len() + items.total() + Vec.total(&items));
}
