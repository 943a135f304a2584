// error: T001
// message: has no method `to_str`
use xiom.io;

type Point = { x: Int; }

fn main() { io.println(Point{ x: 1 }); }
