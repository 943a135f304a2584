// Slices of different fields stay writable.
use xiom.io;

fn qs(s: Slice[Int]) {
  if s.len() < 2 { return; }
  var p = 0;
  for i in 1..s.len() {
    if s[i] < s[0] {
      p += 1;
      s.swap(p, i);
    }
  }
  s.swap(0, p);
  qs(s.slice(0, p));
  qs(s.slice(p + 1, s.len()));
}

fn halves(s: Slice[Int]) -> (Slice[Int], Slice[Int]) { (s.slice(0, 1), s.slice(1, s.len())) }

type Two = { a: Vec[Int]; b: Vec[Int]; }

fn Two.both(&mut self) -> (Slice[Int], Slice[Int]) {
  (self.a.as_mut_slice(), self.b.as_mut_slice())
}

fn main() {
  var v = [3, 1, 2];
  qs(&mut v);
  let (a, b) = halves(&v);
  io.println(a[0] + b[0]);
  var t = Two{ a: [1], b: [2] };
  var (x, y) = t.both();
  x[0] = y[0];
  y[0] = 3;
  io.println(v);
}
