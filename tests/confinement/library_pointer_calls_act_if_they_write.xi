// Handing an outside pointer to a function is an act only if that may write through it.

use xiom.error.HardwareFault;
use xiom.io;
use xiom.ptr;

type Handle = { target: *Int; }

fn poke(handle: &Handle)
  requires: true
{
  unsafe { ptr.write(handle.target, 1); }
}

fn attempt(form: Int, good: *Int, address: Int) -> Result[Int, HardwareFault]
  requires: true
{
  unsafe {
    if form == 0 { ptr.read(good); }
    if form == 1 { ptr.write(good, 1); }
    if form == 2 { poke(&Handle{ target: good }); }
    Ok(Str.from_cstring(address as *UInt8).len())
  }
}

fn main() {
  var number = 0;
  for form in 0..3 {
    if attempt(form, &mut number, 8) is Err(fault) { io.println(fault.retried); }
  }
}
