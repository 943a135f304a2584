// error: E002
// error: E003
// All its views share one slot.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type N = { r: &Str; k: &mut Option[&Str]; up: Option[&N]; }

fn st(n: &mut N) { *n.k = Some(n.r); }

fn main() {
  var keep: Option[&Str] = None;
  {
    let s = text(1);
    var n = N{ r: &s, k: &mut keep, up: None };
    st(&mut n);
  }
  io.println(keep.unwrap());
}
