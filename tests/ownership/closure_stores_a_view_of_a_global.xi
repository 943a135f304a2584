// error: E002
// The view outlives the call of the closure that made it.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }
var G: Vec[Str] = [text(1)];

fn main() {
  var keep: Option[&Str] = None;
  let k = &mut keep;
  let f: fn() = fn() { *k = Some(&G[0]); };
  f();
  G = [];
  io.println(keep.unwrap());
}
