// error: E002
// The method itself changes only the log.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type Bus = { handlers: Vec[Str]; log: Vec[Str]; }

fn Bus.note(self) {
  log.push("a");
  let f = fn() { self.handlers.clear(); };
  f();
}

fn main() {
  var b = Bus{ handlers: [text(1)], log: [] };
  let h = &b.handlers[0];
  b.note();
  io.println(h);
}
