// flags: --strict
// A `dyn` reaches inherited and extended methods, and a `&mut dyn` changes the value.
use xiom.io;

interface Named { fn name(&self) -> Str; }

interface Counter: Named {
  fn bump(&mut self, by: Int);
  fn count(&self) -> Int;
  fn report(&self) -> Str { self.name() + "=" + self.count().to_str() }
}

type Clicks = { total: Int; history: Vec[Int]; }

fn Clicks.name(&self) -> Str { "clicks" }

fn Clicks.count(&self) -> Int { self.total }

fn Clicks.bump(&mut self, by: Int) {
  self.total += by;
  self.history.push(by);
}

fn twice(counter: &mut dyn Counter) {
  counter.bump(1);
  counter.bump(2);
}

fn describe[T: Counter](counter: &T) -> Str { counter.report() }

fn main() {
  var clicks = Clicks{ total: 0, history: [] };
  twice(&mut clicks);
  io.println(describe(&clicks));
  var boxed: Box[dyn Counter] = Box.new(clicks);
  boxed.bump(4);
  twice(&mut boxed);
  io.println(boxed.report());
}
