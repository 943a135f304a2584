// error: E002
// error: E003
// All the views of a recursive type share one slot.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type N = { r: &Str; up: Option[&mut N]; }

fn st(n: &mut N) { if n.up is Some(u) { u.r = n.r; } }

fn main() {
  let a = "a";
  var top = N{ r: &a, up: None };
  {
    let s = text(1);
    var n = N{ r: &s, up: Some(&mut top) };
    st(&mut n);
  }
  io.println(top.r);
}
