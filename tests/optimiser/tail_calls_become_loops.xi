// A last call of the function itself becomes a jump. The depths lie around the turn on which the
// loop makes a real call.
use xiom.io;

fn sum(n: Int) -> Int { if n == 0 { 0 } else { n + sum(n - 1) } }

fn power(base: Int32, n: Int) -> Int32 { if n == 0 { 1 } else { power(base, n - 1) * base } }

/// Only one of its two operations can be carried along.
fn mixed(n: Int) -> Int {
  if n == 0 { 1 } elif n % 3 == 0 { 2 * mixed(n - 1) } else { mixed(n - 1) + n }
}

fn doubled(n: Int) -> Int {
  if n == 0 { return 1; }
  let half = doubled(n - 1);
  half + half
}

fn alternating(n: Int) -> Int { if n == 0 { 0 } else { n - alternating(n - 1) } }

fn swapped(a: Int, b: Int, n: Int) -> (Int, Int) {
  if n == 0 { (a, b) } else { swapped(b, a, n - 1) }
}

/// Each level reads a variable of the level above.
fn chained(above: &Int, n: Int) -> Int {
  var here = n;
  if n == 0 { return *above; }
  here += 1;
  chained(&here, n - 1)
}

fn main() {
  for n in [0, 1, 31, 32, 33, 64, 65] {
    let answers = [
      sum(n),
      power(3, n) as Int,
      mixed(n),
      doubled(n % 40),
      alternating(n),
      swapped(1, 2, n).0,
      chained(&7, n),
    ];
    io.println(answers.join(" "));
  }
}
