// error: T001
// message: is given twice
// message: cannot cast `Int` to `Bool`
// message: cannot cast `Shape` to `Int`
// message: every alternative must bind the same names
// message: does not match `None`
type Point = { x: Int; }

enum Shape { Dot, Line(Int) }

fn main() {
  let point = Point{ x: 1, x: 2 };
  let flag = 1 as Bool;
  let tag = Shape.Dot as Int;
  match Shape.Dot {
    Shape.Line(n) | Shape.Dot => {}
  }
  let Some(n) = Some(1);
}
