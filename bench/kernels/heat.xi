// Spreads heat over a plate held as a vector of rows.
use xiom.io;

fn step(old: &Vec[Vec[Float64]], new: &mut Vec[Vec[Float64]], n: Int) {
  for i in 1..n - 1 {
    for j in 1..n - 1 {
      new[i][j] = 0.25 * (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]);
    }
  }
}

fn main() {
  let n = 200;
  var a = Vec[Vec[Float64]].filled(n, Vec[Float64].filled(n, 1.0));
  for j in 0..n { a[0][j] = 100.0; }
  var b = a.clone();
  for _ in 0..7000 {
    step(&a, &mut b, n);
    step(&b, &mut a, n);
  }
  var total = 0.0;
  for row in a {
    for cell in row { total += cell; }
  }
  io.println((total as Int).to_str());
}
