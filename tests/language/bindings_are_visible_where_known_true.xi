// flags: --strict
// The bindings of a negated `is` are visible in its `else`, right of `||`, and after an early exit.
use xiom.io;

fn after_exit(value: Option[Int]) -> Int {
  if !(value is Some(n) && n > 0) { return -1; }
  n * 2
}

fn in_else(value: Option[Int]) -> Int { if !(value is Some(n)) { 0 } else { n } }

fn absent_or_even(value: Option[Int]) -> Bool { !(value is Some(n)) || n % 2 == 0 }

fn copy_into(target: &mut Int, source: &Int) { target = source; }

fn main() {
  io.println([after_exit(Some(4)), after_exit(Some(0)), in_else(Some(7)), in_else(None)]);
  io.println([absent_or_even(None), absent_or_even(Some(3))]);
  var total = 0;
  for item in [Some(1), None, Some(5)] {
    if !(item is Some(n)) { continue; }
    let sum = total + n;
    copy_into(&mut total, &sum);
  }
  io.println(total);
}
