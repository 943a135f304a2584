// A `Box[dyn I]` is an owning value, while no resource goes into one.
// warning: E001
use xiom.io;
use xiom.rc.Rc;

interface Counter {
  fn add(&mut self, amount: Int);
  fn total(&self) -> Int;
}

type Plain = { sum: Int; }
type Listed = { items: Vec[Int]; shared: Rc[Str]; }
type Nested = { inner: Box[dyn Counter]; }

fn Plain.add(&mut self, amount: Int) { self.sum += amount; }
fn Plain.total(&self) -> Int { self.sum }
fn Listed.add(&mut self, amount: Int) { self.items.push(amount); }
fn Listed.total(&self) -> Int { self.items.iter().sum() }
fn Nested.add(&mut self, amount: Int) { self.inner.add(2 * amount); }
fn Nested.total(&self) -> Int { self.inner.total() }

/// Another interface's boxes hold resources, and are not affected.
interface Closer { fn name(&self) -> Str; }
type Door = { name: Str; }
fn Door.name(&self) -> Str { self.name }
impl Drop for Door { fn drop(&mut self) { io.println("closed " + self.name); } }

fn totals(counters: &Vec[Box[dyn Counter]]) -> Vec[Int] {
  counters.iter().map(|each| each.total()).collect()
}

fn main() {
  let shared = Rc.new("shared");
  let door: Box[dyn Closer] = Box.new(Door{ name: "door" });
  var counters: Vec[Box[dyn Counter]] = [
    Box.new(Plain{ sum: 1 }),
    Box.new(Listed{ items: [2], shared: shared.clone() }),
    Box.new(Nested{ inner: Box.new(Plain{ sum: 3 }) }),
  ];
  var copies = counters.clone();
  for counter in &mut copies { counter.add(10); }
  io.println(totals(&counters));
  io.println(totals(&copies));

  var read = counters[1];
  io.println(shared.strong_count());
  read.add(100);
  var moved = read;
  moved.add(1000);
  io.println([counters[1].total(), read.total(), moved.total(), read.clone().total()]);
  io.println(door.name());
}
