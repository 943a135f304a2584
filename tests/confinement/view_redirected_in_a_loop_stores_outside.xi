// What is pushed in the second turn must survive the fault.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn go3(v: &mut Vec[Str], z: Int) -> Int
  requires: true
{
  unsafe {
    var mine = Vec[Str].new();
    var r = &mut mine;
    var i = 0;
    while i < 2 {
      r.push(text(3));
      if i == 0 { r = v; }
      i += 1;
    }
    1 / z
  }
}

fn main() {
  var v: Vec[Str] = [];
  v.reserve(4);
  go3(&mut v, 0);
  io.println(v);
}
