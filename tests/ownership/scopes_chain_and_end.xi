// flags: --strict --check-heap
// A recursive view, a `let` assigned on both paths and a moved value that is assigned again.
use xiom.io;
type Scope = { value: Int; parent: Option[&Scope]; }
fn Scope.sum(&self) -> Int { self.value + match self.parent { Some(p) => p.sum(), None => 0 } }
fn nest(parent: &Scope, depth: Int, out: &mut Vec[Int]) {
  let inner = Scope{ value: depth, parent: Some(parent) };
  if depth > 0 { nest(&inner, depth - 1, out); }
  out.push(inner.sum());
}
fn grow(v: Vec[Int]) -> Vec[Int] {
  var w = v;
  w.push(0);
  w
}
fn main() {
  var out = Vec[Int].new();
  nest(&Scope{ value: 10, parent: None }, 2, &mut out);
  let text: Str;
  if out[0] > 5 { text = out[0].to_str(); } else { text = "small"; }
  for i in 0..3 { out = grow(out); }
  io.println(text + " " + out.len().to_str());
}
