// C changes the source by way of an export, or of a callback or pointer from an earlier call.
use xiom.io;

extern "C" {
  fn call_wipe();
  fn keep_callback(callback: fn());
  fn call_back();
  fn keep_pointer(number: *Int);
  fn scribble();
}

var ROWS: Vec[Vec[Int]] = [[1, 2]];

extern "C" fn wipe() { ROWS = [[ROWS[0][0] + 1]]; }

fn wipe_from_callback() { ROWS = [[ROWS[0][0] + 10]]; }

fn first_row() -> Vec[Int] { ROWS[0] }

fn run_callback()
  requires: true
{
  unsafe { call_back(); }
}

fn run_scribble()
  requires: true
{
  unsafe { scribble(); }
}

fn expose(row: &mut Vec[Int])
  requires: true
{
  unsafe { keep_pointer(row.as_mut_ptr()); }
}

fn callback_runner() -> fn()
  requires: true
{
  call_back
}

fn first_before_scribble(rows: &Vec[Vec[Int]]) -> Vec[Int] {
  let row = rows[0];
  run_scribble();
  row
}

fn through_an_export() {
  let row = ROWS[0];
  unsafe { call_wipe(); }
  io.println(row);
}

fn through_a_callback(run: fn()) {
  let row = first_row();
  run_callback();
  io.println(row);
  let next = ROWS[0];
  run();
  io.println(next);
}

fn through_a_pointer() {
  var rows = [[5, 6]];
  expose(&mut rows[0]);
  let row = rows[0];
  run_scribble();
  io.println(row);
  io.println(first_before_scribble(&rows));
  io.println(rows);
}

fn main() {
  through_an_export();
  unsafe { keep_callback(wipe_from_callback); }
  through_a_callback(callback_runner());
  through_a_pointer();
}
