// flags: --strict --check-heap
// Slices of a mutable borrow can be written, passed on, split and narrowed.
use xiom.io;
type Cursor = { rest: Slice[Int]; }
fn Cursor.put(&mut self, n: Int) {
  self.rest[0] = n;
  self.rest = self.rest.slice(1, self.rest.len());
}
fn sort(s: Slice[Int]) {
  if s.len() < 2 { return; }
  var least = 0;
  for i in 0..s.len() { if s[i] < s[least] { least = i; } }
  s.swap(0, least);
  sort(s.slice(1, s.len()));
  s[0] += s[s.len() - 1] - s[s.len() - 1];
}
fn main() {
  var v = [0, 0, 0];
  var cursor = Cursor{ rest: v.as_mut_slice() };
  cursor.put(3);
  cursor.put(1);
  cursor.put(2);
  sort(&mut v);
  io.println(v[0] * 100 + v[1] * 10 + v[2]);
}
