// error: E003
// A function value that holds a view cannot go on the heap.
fn keep(all: &mut Vec[fn() -> Int], f: fn() -> Int) { all.push(f); }
fn main() {
  var all = Vec[fn() -> Int].new();
  let n = 1;
  let r = &n;
  keep(&mut all, || *r);
}
