// error: E002
// A module's name earns no trust.
module runtime.vm

use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];
pub fn wipe() { inner(); }
fn inner() { G = []; }

fn main() {
  let e = &G[0];
  wipe();
  io.println(e);
}
