// flags: --strict
// A variable that starts as a bare `self` is a copy, and `impl T[U]` declares methods on the type.
use xiom.io;

type Path[T] = { steps: Vec[T]; }

impl Path[T] {
  fn with(self, step: T) -> Path[T] {
    var next = self;
    next.steps.push(step);
    return next;
  }

  fn reset(self) { *self = Path{ steps: []; }; }
}

fn main() {
  var start = Path{ steps: [1]; };
  let longer = start.with(2).with(3);
  io.println(start.steps.len() * 10 + longer.steps.len());
  start.reset();
  io.println(start.steps.len());
}
