// exit: 1
// stderr: contract violated: invariant low <= high
// Outside the type's own mutators, an invariant is checked after each assignment to a field.
use xiom.io;

type Span = { low: Int; high: Int; invariant: low <= high; }

fn pick(n: Int) -> Int {
  io.println("pick");
  n
}

fn main() {
  var spans = [Span{ low: 0, high: 5 }];
  spans[pick(0)].low = 5;
  spans[pick(0)].low += 1;
  io.println("not reached");
}
