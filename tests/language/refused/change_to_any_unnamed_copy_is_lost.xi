// error: E002
// One error for each function but the last, whose values are its own to spend.
type Tally = { n: Int; }
type Basket = { items: Vec[Int]; }
fn Tally.bump(&mut self) -> Int { self.n += 1; self.n }
fn Int.bump(&mut self) { *self += 1; }

fn cast(n: Int32) { (n as Int).bump(); }
fn tried(held: &mut Option[Tally]) -> Option[Int] { Some(held?.bump()) }
fn tried_element(all: Vec[Option[Basket]]) -> Option[Int] { all[0]?.items.pop() }
fn chosen_element(all: Vec[Tally], flag: Bool) { (if flag { all[0] } else { all[1] }).bump(); }
fn block(all: Vec[Tally]) -> Int { ({ all[0] }).bump() }
fn found(all: Vec[Tally]) { all.iter().find(|tally| tally.n > 0).unwrap().bump(); }

fn spent(tally: Option[Tally], basket: &mut Option[Basket]) -> Option[Int] {
  Some(tally?.bump() + basket.take()?.items.pop()? + [1].iter().map(|n| Tally{ n }).next()?.bump())
}

fn main() {}
