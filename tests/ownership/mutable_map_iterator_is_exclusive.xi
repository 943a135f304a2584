// error: E002
// A copy of an iterator that hands out `&mut` borrows cannot be used beside it.
fn main() -> Int {
  var m = Map[Int, Vec[Int]].new();
  m.insert(1, [1]);
  var a = m.elements_mut();
  var b = a;
  let first = &a.next().unwrap().1[0];
  b.next().unwrap().1.clear();
  *first
}
