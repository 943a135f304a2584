// An assignment whose value faults has written nothing, so the block is retried.

use xiom.error.HardwareFault;
use xiom.io;

var NUMBER: Int = 1;
var OPTION: Option[Int] = None;
var TRIPLE: [3]Int = [1, 1, 1];

fn attempt(form: Int, bad: *Int) -> Result[Int, HardwareFault] {
  var number = 1;
  var option: Option[Int] = None;
  var pair = (1, 1);
  var row: [6]Int = [1; 6];
  defer io.println(number == 1 && option.is_none() && pair == (1, 1) && row[0] == 1);
  unsafe {
    match form {
      0 => number = *bad,
      1 => number += *bad,
      2 => option = Some(*bad),
      3 => pair = (2, *bad),
      4 => row = [2, 2, 2, 2, 2, *bad],
      5 => NUMBER = *bad + 1,
      6 => OPTION = Some(*bad),
      _ => TRIPLE = [2, 2, *bad],
    }
  }
  Ok(number)
}

fn main() {
  for form in 0..8 {
    if attempt(form, null) is Err(fault) && !fault.retried { io.println(form); }
  }
  io.println(NUMBER == 1 && OPTION.is_none() && TRIPLE[0] == 1);
}
