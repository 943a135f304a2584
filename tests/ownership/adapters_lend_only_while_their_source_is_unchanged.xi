// Items are read after their container has changed.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn main() {
  var v = [text(1), text(2), text(3)];
  var it = v.iter().filter(|s| s.len() > 0).skip(1).enumerate();
  let a = it.next().unwrap();
  let b = it.next();
  v.clear();
  io.println(a.1 + b.unwrap().1);
  let w = [[text(4)], [text(5)]];
  io.println(w.iter().take(1).collect());
  io.println(w.clone().into_iter().filter(|r| true).step_by(2).collect());
  io.println(w.iter().map(|r| r[0] + "x").take_while(|s| true).nth(1).unwrap());
  var m = Map[Str, Vec[Str]].new();
  m.insert(text(6), [text(7)]);
  let e = m.iter().next().unwrap();
  m.clear();
  io.println(e.1);
  let c = if v.is_empty() { w[0] } else { w[1] };
  var x = [text(8)];
  let d = if c.len() > 5 { "n" } else { x[0] };
  x.clear();
  io.println(d + c[0]);
}
