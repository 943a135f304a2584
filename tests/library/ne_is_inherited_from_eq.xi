// With only `xiom.cmp` loaded, numbers too take `ne` from `PartialEq`.
use xiom.cmp;

type Metres = { count: Int; }

fn Metres.eq(&self, other: &Int) -> Bool { self.count == *other }

fn main() {
  assert(1.ne(&2) && !1.ne(&1) && "a".ne(&"b"));
  assert(Metres{ count: 1 }.ne(&2) && !Metres{ count: 1 }.ne(&1));
}
