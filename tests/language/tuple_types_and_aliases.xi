// flags: --strict
// `type P = (A, B)` is a struct, and any other `type A = B` is a transparent alias.
use xiom.io;

type Entry = (Int, Str);
type Table[T] = Map[Str, Vec[T]];
type Count = Int;

fn Entry.show(&self) -> Str { self.0.to_str() + self._1 }

fn make(n: Count) -> Entry { (n, "x") }

fn main() {
  let (number, text) = make(4);
  io.println(Entry(number + 1, text).show());
  var table = Table[Count].new();
  table.insert("k", [1, 2]);
  let nested = ((1, 2), "z");
  io.println(table.get("k").unwrap()[nested.0.0] + nested._0._1);
}
