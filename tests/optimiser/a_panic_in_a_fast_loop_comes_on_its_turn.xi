// stage0
// exit: 1
// stderr: the index is 37 but the length is 37
// Of the checks in a loop that pushes and is vectorised, the one that fails first is reported. One
// that a turn skips does not fail.
use xiom.io;

fn blend(a: &Vec[Int], b: &Vec[Int], c: &Vec[Int], count: Int) -> Vec[Int] {
  var out = Vec[Int].new();
  for i in 0..count {
    var sum = a[i] + b[i + 2];
    if sum > 100 { sum += c[i]; }
    out.push(sum);
  }
  out
}

fn main() {
  let (a, b, c) = (Vec[Int].filled(36, 1), Vec[Int].filled(37, 2), Vec[Int].filled(20, 3));
  for count in [0, 19, 20, 21, 35, 50] { io.println(blend(&a, &b, &c, count).len().to_str()); }
}
