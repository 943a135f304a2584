// Each result is read after its source has gone.
use xiom.io;
use xiom.rc.Rc;

fn text(number: Int) -> Str { "text " + number.to_str() }

type B = { items: Vec[Str]; name: Str; rows: Vec[Vec[Str]]; o: Option[Str]; r: Rc[Vec[Str]]; }

type C = { items: Vec[Str]; name: Str; rows: Vec[Vec[Str]]; o: Option[Str]; }

fn C.all(&self) -> Vec[Str] { self.items }

fn C.at(&self, i: Int) -> Str
  requires: i >= 0
{
  if i >= self.items.len() { return "none"; }
  return self.items[i];
}

fn C.maybe(&self, i: Int) -> Option[Str] { self.items.get(i) }

fn C.first(&self) -> Str { self.items.get(0).unwrap() }

fn C.opt(&self) -> Str { self.o.unwrap() }

fn C.pair(&self, key: Str) -> (Str, Vec[Str]) { (self.name, self.rows[key.len() % 1]) }

fn C.res(&self, k: Int) -> Result[Str, Str] { if k > 0 { Ok(self.name) } else { Err("bad") } }

fn C.other(&self, s: Str) -> Str { if s.len() > 3 { s } else { self.name } }

fn B.shared(&self) -> Vec[Str] { *self.r }

fn made() -> C { C{ items: [text(1)], name: text(2), rows: [[text(3)]], o: Some(text(4)) } }
var G: C = made();

fn wipe() { G = made(); }

fn main() {
  var c = made();
  let a = c.all();
  let b = c.at(0);
  let m = c.maybe(0);
  let f = c.first();
  let o = c.opt();
  let p = c.pair(text(9));
  let r = c.res(1);
  let t = c.other(text(5));
  c = C{ items: [], name: "", rows: [], o: None };
  io.println(a[0] + b + m.unwrap() + f + o + p.0 + p.1[0] + r.unwrap() + t + c.at(3));
  let x = made().all();
  io.println(x);
  io.println(made().at(0));
  let g = G.all();
  wipe();
  io.println(g);
  var s = B{ items: [], name: "", rows: [], o: None, r: Rc.new([text(6)]) };
  let z = s.shared();
  s.r = Rc.new([]);
  io.println(z);
  var w = G.all();
  w.push("x");
  io.println(G.all());
}
