// error: E003
// Nor can it replace an element.
fn one() -> Int { 1 }
fn main() {
  var all = [one];
  {
    let n = 1;
    let r = &n;
    all[0] = || *r;
  }
  all[0]();
}
