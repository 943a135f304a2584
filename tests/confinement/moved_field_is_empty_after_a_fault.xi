// The field is moved into the call that faults, and must still be a valid value.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

type L = { head: Option[Box[Str]]; m: Map[Int, Str]; v: Vec[Str]; }

fn ch(o: Option[Box[Str]], z: Int) -> Option[Box[Str]] { if 1 / z > 0 { None } else { o } }

fn cm(o: Map[Int, Str], z: Int) -> Map[Int, Str] {
  var p = o;
  p.insert(1 / z, "a");
  p
}

fn cv(o: Vec[Str], z: Int) -> Vec[Str] {
  var p = o;
  p.push((1 / z).to_str());
  p
}

fn L.a(&mut self, z: Int) { self.head = ch(self.head, z); }
fn L.b(&mut self, z: Int) { self.m = cm(self.m, z); }
fn L.c(&mut self, z: Int) { self.v = cv(self.v, z); }

fn go(l: &mut L, k: Int) -> Int
  requires: true
{
  unsafe {
    if k == 0 { l.a(0); } elif k == 1 { l.b(0); } else { l.c(0); }
    1
  }
}

fn main() {
  var l = L{ head: Some(Box.new(text(1))), m: Map.new(), v: [text(2)] };
  go(&mut l, 0);
  go(&mut l, 1);
  go(&mut l, 2);
  l.m.insert(1, "x");
  let o = Some(l.v);
  io.println(o.is_some());
}
