// The new view goes only where the old one was.
use xiom.io;
use xiom.mem;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  let a = text(1);
  let b = text(2);
  var o = Some(&a);
  let p = mem.replace(&mut o, Some(&b));
  io.println(p.unwrap());
  io.println(o.take().unwrap());
}
