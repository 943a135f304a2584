// stage0
// Eighteen values stay live around a loop and across calls.
use xiom.io;

fn stir(value: Int, depth: Int) -> Int {
  if depth == 0 { return value % 1000; }
  stir(value, depth - 1) + depth
}

fn main() {
  let seeds: Vec[Int] = [1, 5];
  var a = seeds[0] + 0;
  var b = seeds[0] + 3;
  var c = seeds[0] + 6;
  var d = seeds[0] + 9;
  var e = seeds[0] + 12;
  var f = seeds[0] + 15;
  var g = seeds[0] + 18;
  var h = seeds[0] + 21;
  var j = seeds[0] + 24;
  var k = seeds[0] + 27;
  var m = seeds[0] + 30;
  var n = seeds[0] + 33;
  var p = seeds[0] + 36;
  var q = seeds[0] + 39;
  var r = seeds[0] + 42;
  var s = seeds[0] + 45;
  var t = seeds[0] + 48;
  var u = seeds[0] + 51;
  for round in 0..50 {
    a += stir(b, seeds[1]);
    b = b * 3 + (c ^ j);
    c = c * 3 + (d ^ k);
    d = d * 3 + (e ^ m);
    e = e * 3 + (f ^ n);
    f = f * 3 + (g ^ p);
    g += stir(h, seeds[1]);
    h = h * 3 + (j ^ r);
    j = j * 3 + (k ^ s);
    k = k * 3 + (m ^ t);
    m = m * 3 + (n ^ u);
    n = n * 3 + (p ^ a);
    p += stir(q, seeds[1]);
    q = q * 3 + (r ^ c);
    r = r * 3 + (s ^ d);
    s = s * 3 + (t ^ e);
    t = t * 3 + (u ^ f);
    u = u * 3 + (a ^ g);
  }
  io.println(a.to_str() + " " + b.to_str() + " " + c.to_str());
  io.println(d.to_str() + " " + e.to_str() + " " + f.to_str());
  io.println(g.to_str() + " " + h.to_str() + " " + j.to_str());
  io.println(k.to_str() + " " + m.to_str() + " " + n.to_str());
  io.println(p.to_str() + " " + q.to_str() + " " + r.to_str());
  io.println(s.to_str() + " " + t.to_str() + " " + u.to_str());
}
