// The argument is read before the call.
use xiom.io;

var Q: Vec[Int] = [1];

type B = { a: [8]Int; }
var BS: Vec[B] = [];

fn visit(n: Int) { if n < 4 { Q.push(n + 1); } }

fn big(b: B) -> Int {
  BS.clear();
  b.a[0]
}

fn first(x: Int, s: Slice[Int]) -> Int {
  s[0] = 9;
  x
}

fn main() {
  var i = 0;
  while i < Q.len() {
    visit(Q[i]);
    i += 1;
  }
  io.println(Q);
  var b: B;
  b.a[0] = 3;
  BS.push(b);
  io.println(big(BS[0]));
  var v = [1];
  var s = v.as_mut_slice();
  io.println(first(s[0], s));
  var a: [3]Int = [3, 2, 1];
  a[0..2][1] = 7;
  io.println(a[1]);
}
