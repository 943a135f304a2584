// The other branch overwrites the place, but this one lets its owner look.
use xiom.io;
use xiom.process;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [Box.new(5)];
  let r = &mut v[0];
  if text(1).len() > 100 {
    *r = Box.new(1);
  } else {
    var x = *r;
    *x += 1;
    io.println(*v[0]);
    process.exit(0);
  }
}
