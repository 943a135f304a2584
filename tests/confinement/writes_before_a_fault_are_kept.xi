// No store is merged with a later one, or held in a register, across something that faults; and a
// read whose value nothing uses still faults.

use xiom.io;

type Pair = { first: Int; second: Int; }

var STEP: Int = 0;

fn overwrite(pair: &mut Pair, bad: *Int)
  requires: true
{
  unsafe {
    pair.first = 1;
    STEP = 1;
    pair.second = *bad;
    pair.first = 2;
    STEP = 2;
  }
}

fn accumulate(total: &mut Int, divisor: Int) {
  for i in 0..10 { *total += 100 / (divisor - i); }
}

fn in_a_callee(total: &mut Int)
  requires: true
{
  unsafe { accumulate(total, 2); }
}

fn in_a_loop(bad: *Int) {
  var total = 0;
  var text = "a";
  defer io.println(total.to_str() + text);
  unsafe {
    for i in 0..10 {
      total += i;
      text += "b";
      if i == 3 { total += *bad; }
    }
  }
}

fn survives(form: Int, bad: *Pair) -> Bool {
  unsafe {
    if form == 0 { *bad; }
    if form == 1 { let _ = *bad; }
    if form == 2 { let unused = 1 / (form - 2); }
    if form == 3 {
      let pair = &*bad;
      let unused = pair.second;
    }
  }
  true
}

fn main() {
  var pair = Pair{ first: 0, second: 0 };
  overwrite(&mut pair, null);
  io.println(pair.first + STEP);
  var total = 0;
  in_a_callee(&mut total);
  io.println(total);
  in_a_loop(null);
  for form in 0..5 { io.println(survives(form, null)); }
}
