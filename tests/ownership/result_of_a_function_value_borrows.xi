// error: E002
// A call through a function value borrows as its possible targets do.
fn first(v: &Vec[Int]) -> &Int { &v[0] }
fn main() -> Int {
  var v = [1];
  let fs = [first];
  let r = fs[0](&v);
  v.clear();
  *r
}
