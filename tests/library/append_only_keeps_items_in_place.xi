// Items stay borrowed while the list grows.
use xiom.cell.append_only.AppendOnly;
use xiom.io;

fn main() {
  let list = AppendOnly[Str].new();
  list.push("item " + 0.to_str());
  let first = &list[0];
  for number in 1..1000 { list.push("item " + number.to_str()); }
  io.println(*first);
  let copy = list.clone();
  assert(copy == list);
  copy.push("last");
  assert(list < copy);
  io.println(list.len().to_str() + " " + copy.len().to_str() + " " + copy[999]);
}
