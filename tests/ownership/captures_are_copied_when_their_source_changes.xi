// An iterator's closure sees the vector as it was.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(1), text(2)];
  for x in (0..2).map(|j| v[j]) {
    v.clear();
    io.println(x);
  }
  v = [text(3)];
  var it = (0..1).map(|j| v[j]);
  v[0] = "z";
  io.println(it.next().unwrap());
  v = (0..1).map(|j| v[j] + "!").collect();
  io.println(v);
}
