// flags: --strict
// `ref` binds a borrow, a parameter can be assigned, and a dropped value needs no use.
use xiom.io;

fn countdown(n: Int, mut text: Str) -> Str {
  while n > 0 {
    text += n.to_str();
    n -= 1;
  }
  text
}

fn main() {
  var pair = (1, [2]);
  let (ref mut number, ref items) = pair;
  *number += items[0];
  var present = Some(5);
  match present {
    Some(ref mut n) => *n *= 2,
    None => 0,
  }
  if pair.0 == 3 { countdown(1, "") }
  io.println(countdown(pair.0, "go") + present.unwrap().to_str());
}
