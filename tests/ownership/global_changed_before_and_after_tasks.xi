// No task is suspended at either change.
use xiom.async;
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [];

fn main() {
  G.push(text(1));
  G.push(text(2));
  async.spawn(fn() {
    for x in G {
      async.yield_now();
      io.println(x);
    }
  });
  async.run();
  G.clear();
}
