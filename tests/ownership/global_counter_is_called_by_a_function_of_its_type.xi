// The call is no change of the global.
use xiom.io;

fn counter() -> fn() -> Int {
  var n = 0;
  fn() -> Int {
    n += 1;
    n
  }
}
var NEXT: fn() -> Int = counter();

fn twice() -> Int { NEXT() + NEXT() }

fn ap(f: fn() -> Int) -> Int { f() }

fn main() { io.println(ap(twice)); }
