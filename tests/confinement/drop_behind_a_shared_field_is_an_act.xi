// A drop that only an Rc in a struct leads to still stores outside, so its value outlives a fault.
use xiom.error.HardwareFault;
use xiom.io;
use xiom.rc.Rc;

var LAST: Str = "";
var DROPS = 0;

type Noisy = { number: Int; }

impl Drop for Noisy {
  fn drop(&mut self) {
    DROPS += 1;
    LAST = "a text that the arena held, number " + self.number.to_str();
  }
}

type Holder = { shared: Option[Rc[Noisy]]; }

fn release(holder: Holder, bad: *Int) -> Result[Int, HardwareFault] {
  let value = unsafe {
    { let own = holder; }
    *bad
  };
  Ok(value)
}

fn make(number: Int) -> Holder { Holder{ shared: Some(Rc.new(Noisy{ number })) } }

fn main() {
  io.println(release(make(0), null).unwrap_err().retried);
  unsafe { let filler = ["#".repeat(40), "#".repeat(50)]; }
  io.println(LAST + " " + DROPS.to_str());
}
