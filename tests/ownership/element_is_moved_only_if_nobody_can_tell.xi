// An element that is read and then assigned is copied whenever something could see the gap.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type N = { id: Int; kids: Vec[Str]; }

fn pushed(v: Vec[Str], s: Str) -> Vec[Str] {
  var w = v;
  w.push(s);
  w
}

fn by_param(g: &mut Vec[Vec[Str]], i: Int) {
  g[i] = pushed(g[i], "p");
  var r = g[i];
  r.push("q");
  g[i] = r;
}

fn early(g: &mut Vec[Vec[Str]], stop: Bool) {
  var r = g[0];
  r.push("e");
  if stop { return; }
  g[0] = r;
}

fn main() {
  var g = [[text(1)], [text(2)]];
  by_param(&mut g, 1);
  early(&mut g, true);
  io.println(g);
  var i = 0;
  var r = g[i];
  r.push("a");
  i += 1;
  g[i] = r;
  io.println(g);
  let seen = &g[0];
  var s = g[0];
  s.push("b");
  io.println(seen);
  g[0] = s;
  let before = g[0];
  var t = g[0];
  t.push("c");
  io.println(before);
  g[0] = t;
  var u = g[0];
  u.push("d");
  io.println(g[0]);
  g[0] = u;
  var ns = [N{ id: 1, kids: [text(3)] }];
  var n = ns[0];
  n.id += 1;
  for k in 0..2 { n.kids.push("k"); }
  ns[0] = n;
  ns[0].kids = pushed(ns[0].kids, "z");
  io.println(ns[0].kids);
  var v = g[0];
  v.clear();
  for k in 0..2 { if k == 1 { g[0] = v.clone(); } else { io.println(g[0].len()); } }
}
