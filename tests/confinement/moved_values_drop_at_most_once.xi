// After a fault, an outer value is dropped only if the block had not taken it.

use xiom.io;

type Noisy = { name: Str; }

impl Drop for Noisy {
  fn drop(&mut self) { io.println("drop " + self.name); }
}

fn consume(value: Noisy) { io.println("consume " + value.name); }

fn take(bad: *Int, is_early: Bool) {
  let first = Noisy{ name: "first" };
  let second = Noisy{ name: "second" };
  unsafe {
    if is_early { *bad = 1; }
    consume(first);
    let abandoned = second;
    *bad = 2;
  }
}

fn replace(bad: *Int) {
  var held = Noisy{ name: "old" };
  unsafe {
    held = Noisy{ name: "new" };
    *bad = 1;
  }
}

fn main() {
  take(null, true);
  take(null, false);
  replace(null);
}
