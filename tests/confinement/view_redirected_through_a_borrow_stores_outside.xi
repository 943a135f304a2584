// What is pushed must survive the fault.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn go4(v: &mut Vec[Str], z: Int) -> Int
  requires: true
{
  unsafe {
    var mine = Vec[Str].new();
    var r = &mut mine;
    let rr = &mut r;
    *rr = v;
    r.push(text(4));
    1 / z
  }
}

fn main() {
  var v: Vec[Str] = [];
  v.reserve(4);
  go4(&mut v, 0);
  io.println(v);
}
