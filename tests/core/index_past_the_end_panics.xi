// stage0
// exit: 1
// stderr: index_past_the_end_panics.xi:10:
// Indexing one past the end panics at that line, after the earlier output is flushed.
use xiom.io;

fn main() {
  let values: Vec[Int] = [10, 20, 30];
  for i in 0..=values.len() {
    let value = values[i];
    io.println(value.to_str());
  }
  io.println("not reached");
}
