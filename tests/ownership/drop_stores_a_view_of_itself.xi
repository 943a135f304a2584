// error: E003
// The value ends just after its `drop`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type P = { k: &mut Option[&Str]; r: Str; }

impl Drop for P { fn drop(&mut self) { *self.k = Some(&self.r); } }

fn main() {
  var keep: Option[&Str] = None;
  { let p = P{ k: &mut keep, r: text(1) }; }
  io.println(keep.unwrap());
}
