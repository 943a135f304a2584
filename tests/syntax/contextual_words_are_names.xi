// stage0
// Every special word that is not reserved can name a variable, a field or a function.
use xiom.io;

type Words = { loop: Int; checked: Bool; ptr: Int; requires: Int; }

fn defer(spawn: Int) -> Int { spawn + 1 }

fn main() {
  let words = Words{ loop: 1, checked: true, ptr: 2, requires: 3 };
  let checked = words.checked;
  var await = words.loop;
  let comptime = [4, 5];
  let dyn = 6;
  let ref = 7;
  if checked { await += comptime[1]; }
  defer(await);
  io.println(defer(await) + words.ptr * dyn - ref + words.requires);
}
