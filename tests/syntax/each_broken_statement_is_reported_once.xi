// error: P001
// The parser recovers at the next statement, arm or declaration, and repeats nothing.
fn area(width: Int height: Int) -> Int { width * height }

type Point = { x: Int; y Int; }

fn main() {
  let a = (1 + ;
  let b = Point{ x: 1, y: , z: { 3 } };
  let type = 3
  match a {
    1 => f(2 3),
    2 -> 3,
    _ => 4
    5 => 6,
  }
  if a = b { return; }
  if 1 < a < 3 { return; }
  if a == Point{ x: 1 } { return; }
  fn inner() {}
}

let stray = 1;
}
fn result_without_arrow(): Int { 1 }
