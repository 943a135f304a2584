// The comparison answers at random.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v: Vec[Str] = [];
  for i in 0..3000 { v.push(text(i)); }
  var n = 0;
  let r = &mut n;
  v.sort_by(|a, b| {
    *r = (*r * 1103515245 + 12345) % 2147483648;
    (*r >> 8) % 3 - 1
  });
  v.sort();
  v.dedup();
  io.println(v.len());
  var w: Vec[Int] = (0..3000).collect();
  w.sort_by(|a, b| {
    *r = (*r * 1103515245 + 12345) % 2147483648;
    (*r >> 8) % 3 - 1
  });
  w.sort();
  w.dedup();
  io.println(w.len());
}
