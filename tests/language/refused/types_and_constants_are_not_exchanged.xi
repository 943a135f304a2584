// error: T001
// message: expected a type as an argument, found `3`
// message: expected a constant as an argument, found `Str`
// message: needs a length that is a constant
type Ring[const N: Int] = { slots: [N]Int; }

fn blank[T]() { var slots: [T]Int; }

fn main() {
  let items = Vec[3].new();
  var ring: Ring[Str];
  blank[Bool]();
}
