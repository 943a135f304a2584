// error: E002
// The method itself changes only the log.

fn text(number: Int) -> Str { "text " + number.to_str() }

type Bus = { handlers: Vec[Str]; log: Vec[Str]; }

fn Bus.note(self, s: Str) {
  log.push(s);
  self.reset();
}

fn Bus.reset(&mut self) { self.handlers.clear(); }

fn main() {
  var b = Bus{ handlers: [text(1)], log: [] };
  for h in b.handlers { b.note(h); }
}
