// An interface on numbers, text, containers, tuples and arrays.
interface S { fn s(self) -> Str; }
impl S for Int { fn s(self) -> Str { "i" + self } }
impl S for Str { fn s(self) -> Str { self + "!" } }
impl S for Bool { fn s() -> Str { if self { "y" } else { "n" } } }
impl S for Vec[Int] { fn s(self) -> Str { "v" + len() } }
impl S for Vec[Str] { fn s(self) -> Str { "w" + self[0] } }
impl S for Option[T] { fn s(self) -> Str { match self { Some(x) => x.s(), None => "-" } } }
impl S for (Int, Int) { fn s(self) -> Str { "t" + self.0 } }
impl S for [2]Int { fn s(self) -> Str { "a" } }
impl S for Float64 { fn s(&self) -> Str { "f" + *self } }
impl S for Box[T] { fn s(self) -> Str { "b" } }
impl S for UInt8 { fn s(self) -> Str { "u" } }
fn main() {
  let a: [2]Int = [1, 2];
  io.println(
    1.s() + "a".s() + true.s() + [1].s() + ["x"].s() + Some(2).s() + (1, 2).s() + a.s() + 1.5.s()
      + Box.new(1).s() + 1u8.s() + (-1).s(),
  );
}
