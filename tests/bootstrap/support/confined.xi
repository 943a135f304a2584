// What an installed toolchain must be able to build: a confined block that survives a fault.
use xiom.error.HardwareFault;
use xiom.io;

fn read(address: Int) -> Result[Int, HardwareFault]
  requires: address >= 0
{
  let value = unsafe { *(address as *Int) };
  Ok(value)
}

fn main() {
  if read(0) is Err(fault) { io.println("survived " + fault.signal); }
}
