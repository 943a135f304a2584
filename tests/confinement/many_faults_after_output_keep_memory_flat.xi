// max-memory-mb: 64
// A block that has acted, but has stored no value outside, still gives its arena back on a fault.

use xiom.error.HardwareFault;
use xiom.io;

fn attempt(bad: *Int, n: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    var scratch = Vec[Int].new();
    for i in 0..256 { scratch.push(n - i); }
    scratch.sort();
    var names = Map[Str, Int].new();
    names.insert("number " + n.to_str(), n);
    io.print("");
    Ok(scratch[*bad])
  }
}

fn main() {
  var caught = 0;
  for n in 0..100_000 {
    if attempt(null, n) is Err(fault) && !fault.retried { caught += 1; }
  }
  io.println(caught);
}
