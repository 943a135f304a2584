// stage0
use xiom.io;
use xiom.mem;

type Pair = { old: Int; new: Int; }

fn main() {
  var count = 1;
  let pair = Pair{ old: mem.replace(&mut count, 2), ..Pair{ old: 0, new: count } };
  io.println(pair.old.to_str() + " " + pair.new.to_str());
}
