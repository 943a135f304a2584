// A deferred block is entered from several places, and goes back to the right one.

use xiom.io;

fn leave_by(route: Int, total: &mut Int, step: *Int) -> Int {
  for round in 0..2 {
    defer { unsafe { *total += *step; } }
    if route == 0 { return 10; }
    if route == 1 { break; }
    if route == 2 { continue; }
    *total += 100;
  }
  20
}

fn main() {
  let step = 1;
  for route in 0..4 {
    var total = 0;
    let result = leave_by(route, &mut total, &step);
    io.println(result.to_str() + " " + total.to_str());
  }
}
