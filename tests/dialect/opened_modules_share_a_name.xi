// flags: --strict
// Where two opened modules have one name, the arguments decide.
use xiom.io;

module whole {
  pub fn show(n: Int) -> Str { return "int"; }
}

module real {
  pub fn show(x: Float64) -> Str { return "float"; }
}

use whole;
use real;

fn main() {
  let x = 1.5;
  io.println(show(1) + show(x));
}
