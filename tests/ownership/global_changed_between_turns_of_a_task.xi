// error: E002
// A suspended task waits for `main` too.
use xiom.async;
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];

fn main() {
  let ex = async.Executor.new();
  ex.spawn(fn() {
    let e = &G[0];
    async.yield_now();
    io.println(e);
  });
  ex.step();
  G = [];
  ex.run();
}
