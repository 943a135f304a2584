// Storing a function does not call it.
use xiom.io;

var HANDLERS: Vec[fn()] = [];

fn count() { io.println(HANDLERS.len()); }

fn main() {
  HANDLERS.push(count);
  HANDLERS.push(count);
  let first = HANDLERS[0];
  first();
}
