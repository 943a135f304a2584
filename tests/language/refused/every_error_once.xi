// error: T001
// Each mistake gets one message, with the nearest name, and nothing that follows from it does.
use xiom.io;

type Point = { x: Int; y: Int; }

enum Light { Red, Green }

fn main() {
  let total = 1;
  let a = totl + 1;
  let b = a.foo().bar + 2;
  let p = Point{ x: 1, z: 2 };
  io.printn(p.x);
  let light = Light.Gren;
  let q: Pont = p;
  q.x.push(3);
  "text".lenn();
}
