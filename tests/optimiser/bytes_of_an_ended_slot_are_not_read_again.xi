// The pieces of `made` are loaded from a temporary, whose room `texts` then takes. Joining them into
// a word must not load from there again.
use xiom.io;
use xiom.mem;

enum Mixed { Wide(Int, Int8), Text(Str, Int8), Small(UInt8) } derive[Display]

#[cold]
fn hidden[T](value: T) -> T { value }

#[cold]
fn show(value: &Mixed) { io.println(value); }

fn main() {
  var kept = Mixed.Wide(0, 0);
  let made = if false { kept } else { hidden(Mixed.Small(161)) };
  let texts: [4]Str = ["", "", "", ""];
  io.println((texts[0] + "text").len());
  mem.replace(&mut kept, made);
  show(&kept);
  show(&made);
}
