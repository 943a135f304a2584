// A closure that reads fields through a `&mut` leaves the others free.
type C = { v: Vec[Int]; k: Int; }
fn C.f(&mut self) {
  let k = self.k;
  self.v.retain(|x| x > k);
  self.v.retain(|x| x > self.k);
  self.v.sort_by(|a, b| (a - b) * self.k);
}
fn C.g() { v.retain(|x| x > k); }
fn main() {
  var c = C{ v: [1, 5], k: 2 };
  c.f();
  c.g();
  io.println(c.v);
}
