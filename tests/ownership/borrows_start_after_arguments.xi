// flags: --strict --check-heap
// Operands are read left to right, and borrows start last.
use xiom.io;
type C = { n: Int; text: Str; items: Vec[Int]; }
fn C.next(&mut self) -> Int {
  self.n += 1;
  self.text += "+";
  self.n
}
fn C.add(&mut self, n: Int) { self.items.push(n); }
fn sum(v: &Vec[Int]) -> Int { v[0] + v[1] }
fn put(v: &mut Vec[Int], n: Int) { v.push(n); }
fn main() {
  var c = C{ n: 0, text: "t", items: [0] };
  c.add(c.next());
  c.items[c.items.len() - 1] = c.next();
  c.items[0] += sum(&c.items);
  c.items.swap(0, c.items.len() - 1);
  put(&mut c.items, c.items.len());
  io.println(c.n + c.next() * 10);
  io.println(c.text + c.next().to_str());
  io.println(c.items[0] + c.items[1] + c.items[2]);
}
