// flags: --strict
// Ranges that cover a type need no `_`, and tuples of Bools are covered case by case.
use xiom.io;

fn size(n: UInt8) -> Str {
  match n {
    0 => "none",
    1..10 => "few",
    10..=255 => "many",
  }
}

fn both(a: Bool, b: Option[Bool]) -> Int {
  match (a, b) {
    (true, Some(true)) => 3,
    (false, Some(_)) => 2,
    (_, None) => 1,
    (true, Some(false)) => 0,
  }
}

fn grade(x: Float64) -> Str {
  match x {
    0.0 => "zero",
    0.0..1.0 => "small",
    _ => "large",
  }
}

fn main() {
  io.println(size(0) + size(9) + size(10));
  io.println(both(true, Some(false)) + both(false, None) + both(true, Some(true)));
  io.println(grade(0.0) + grade(0.5) + grade(1.0));
}
