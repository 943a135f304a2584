// error: E003
// A store through a pointer reaches the variable behind it.
fn main() -> Int {
  let a = 1;
  var r = &a;
  {
    let b = 2;
    let p = &mut r;
    *p = &b;
  }
  *r
}
