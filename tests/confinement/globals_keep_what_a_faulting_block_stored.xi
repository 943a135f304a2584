// Through methods, patterns and loops.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type H = { v: Vec[Str]; m: Map[Str, Str]; o: Option[Box[Str]]; }
var G: H = H{ v: [], m: Map.new(), o: None };

fn a() { G.v.push(text(1)); }
fn b() { G.m.insert(text(2), text(3)); }
fn c() { G.o = Some(Box.new(text(4))); }

fn d() { if G.o is Some(b) { *b = text(5); } }
fn e() { for x in &mut G.v { *x = text(6); } }

fn go(k: fn(), z: Int) -> Int
  requires: true
{
  unsafe {
    k();
    1 / z
  }
}

fn main() {
  go(a, 0);
  go(b, 0);
  go(c, 0);
  go(d, 0);
  go(e, 0);
  io.println(G.v);
  io.println(G.m.get(text(2)).unwrap());
  io.println(*G.o.unwrap());
}
