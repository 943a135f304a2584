// The sort is abandoned half-way.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn go(v: &mut Vec[Str]) -> Int
  requires: true
{
  var n = 0;
  let r = &mut n;
  unsafe {
    v.sort_by(|a, b| {
      *r += 1;
      1 / (300 - *r) + b.compare(a)
    });
    1
  }
}

fn main() {
  var v: Vec[Str] = [];
  for i in 0..200 { v.push(text(i * 7 % 200)); }
  go(&mut v);
  v.sort();
  v.dedup();
  io.println(v.len());
}
