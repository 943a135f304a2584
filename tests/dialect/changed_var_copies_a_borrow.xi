// A `var` that starts from a `&` and is then changed is a copy.
fn with_zero(v: &Vec[Int]) -> Vec[Int] {
  var r = v;
  r.push(0);
  r[0] = 7;
  r
}
fn main() {
  let v = [1];
  io.println(with_zero(v));
  io.println(v);
}
