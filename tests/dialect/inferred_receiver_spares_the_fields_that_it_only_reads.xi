// A method with a bare `self` may be called while another field is borrowed.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type G = { adj: Vec[Vec[Int]]; seen: Vec[Bool]; order: Vec[Int]; }

fn G.dfs(self, u: Int) {
  seen[u] = true;
  for w in adj[u] { if !seen[w] { dfs(w); } }
  order.push(u);
}

enum State { Run(Vec[Str]), Idle }

type Bus = { handlers: Vec[Str]; log: Vec[Str]; state: State; }

fn Bus.note(self, s: Str) { self.record(s); }

fn Bus.record(&mut self, s: Str) { self.log.push(s + self.handlers.len().to_str()); }

fn Bus.show(self, s: &Vec[Str]) { log.push(s[0]); }

fn Bus.emit(self) {
  for h in self.handlers { self.note(h); }
  self.show(self.handlers);
  if self.state is State.Run(steps) {
    self.note("x");
    io.println(steps.len());
  }
}

fn main() {
  var g = G{ adj: [[1], [0]], seen: [false, false], order: [] };
  g.dfs(0);
  io.println(g.order);
  var b = Bus{ handlers: [text(1)], log: [], state: State.Run([]) };
  b.emit();
  for h in b.handlers { b.note(h); }
  if b.state is State.Run(steps) {
    b.note("y");
    io.println(steps.len());
  }
  io.println(b.log);
}
