// error: E003
// A `dyn` hides its fields, but not what its methods do among them.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

interface Go { fn go(&mut self); }

type P = { k: &mut Option[&Str]; r: &Str; }

fn P.go(&mut self) { *self.k = Some(self.r); }

fn main() {
  var keep: Option[&Str] = None;
  {
    let s = text(1);
    var p = P{ k: &mut keep, r: &s };
    let d: &mut dyn Go = &mut p;
    d.go();
  }
  io.println(keep.unwrap());
}
