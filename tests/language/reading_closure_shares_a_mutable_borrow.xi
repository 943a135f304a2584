// flags: --strict
// A closure that only reads through `&mut self` leaves the rest of the call free to read too.
use xiom.io;

type Sieve = { items: Vec[Int]; limit: Int; }

fn Sieve.allows(&self, n: Int) -> Bool { n < self.limit }

fn Sieve.tighten(&mut self) {
  let kept = self.items.iter().filter(|n| self.allows(*n) && [0].all(|_| self.limit > 0)).collect();
  self.items = kept;
  let lower = || { self.limit -= 1; };
  lower();
}

fn main() {
  var sieve = Sieve{ items: [1, 5, 2], limit: 3 };
  sieve.tighten();
  io.println(sieve.items.len() * 10 + sieve.limit);
}
