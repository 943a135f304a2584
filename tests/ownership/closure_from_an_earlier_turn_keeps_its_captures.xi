// The variable changes while the last closure is still needed.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(0)];
  var last: fn() -> Str = fn() -> Str { "" };
  for i in 1..3 {
    io.println(last());
    v[0] = text(i);
    last = fn() -> Str { v[0] };
  }
  v.clear();
  io.println(last());
}
