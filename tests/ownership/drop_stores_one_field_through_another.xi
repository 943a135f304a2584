// error: E003
// No statement shows the call of `drop`.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type P = { k: &mut Option[&Str]; r: &Str; }

impl Drop for P { fn drop(&mut self) { *self.k = Some(self.r); } }

fn main() {
  var keep: Option[&Str] = None;
  {
    let s = text(1);
    let p = P{ k: &mut keep, r: &s };
  }
  io.println(keep.unwrap());
}
