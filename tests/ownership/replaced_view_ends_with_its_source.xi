// error: E003
// `mem.replace` stores like an assignment.
use xiom.io;
use xiom.mem;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  let a = text(1);
  var o = Some(&a);
  {
    let b = text(2);
    mem.replace(&mut o, Some(&b));
  }
  io.println(o.unwrap());
}
