// The abandoned call is no longer running.
use xiom.io;

fn run(f: &fn(Int) -> Int, n: Int) -> Int
  requires: true
{
  unsafe { f(n) }
}

fn main() {
  var log = [1];
  let f: fn(Int) -> Int = fn(n: Int) -> Int {
    log.push(n);
    10 / n
  };
  io.println(run(&f, 0));
  io.println(run(&f, 5));
}
