// Two tasks take turns inside their blocks. The fault of one leaves the other's arena alone.

use xiom.async;
use xiom.error;
use xiom.io;

fn work(name: Str, source: *Int) -> Int
  requires: true
{
  unsafe {
    var names = [name + "1"];
    async.yield_now();
    names.push(name + "2");
    async.yield_now();
    io.println(names.join(","));
    *source
  }
}

fn main() {
  async.spawn(|| { io.println(work("a", null).to_str() + " " + error.faulted().to_str()); });
  async.spawn(|| {
    let seven = 7;
    io.println(work("b", &seven).to_str() + " " + error.faulted().to_str());
  });
  async.run();
}
