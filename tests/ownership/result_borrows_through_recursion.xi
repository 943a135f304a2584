// error: E002
// What a result borrows is worked out across recursive calls.
fn even(a: &Vec[Int], b: &Vec[Int], n: Int) -> &Int {
  if n == 0 { &a[0] } else { odd(b, a, n - 1) }
}
fn odd(a: &Vec[Int], b: &Vec[Int], n: Int) -> &Int { even(a, b, n) }
fn main() -> Int {
  var a = [1];
  var b = [2];
  let r = even(&a, &b, 1);
  b.clear();
  *r
}
