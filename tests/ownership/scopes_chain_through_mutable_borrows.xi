// An inner scope changes an outer one.
use xiom.io;

type Env = { vars: Map[Str, Int]; up: Option[&mut Env]; }

fn Env.set(&mut self, k: Str, v: Int) {
  if self.vars.contains_key(k) { self.vars.insert(k, v); } elif self.up is Some(u) { u.set(k, v); }
}

fn Env.get(&self, k: Str) -> Int {
  if self.vars.get(k) is Some(v) { return v; }
  if self.up is Some(u) { u.get(k) } else { 0 }
}

fn go(e: &mut Env) {
  var c = Env{ vars: Map.new(), up: Some(e) };
  c.set("a", 5);
  io.println(c.get("a"));
}

fn main() {
  var e = Env{ vars: Map.new(), up: None };
  e.vars.insert("a", 1);
  go(&mut e);
  io.println(e.get("a"));
}
