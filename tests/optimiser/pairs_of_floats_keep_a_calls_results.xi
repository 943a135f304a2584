// A pair that is made of a call's first result does not disturb its second.
use xiom.io;

type Point = { x: Float64; y: Float64; }

fn measure(turn: Int) -> (Float64, Float64) { (turn as Float64, 2.0) }

fn advance(point: &mut Point, speed: &Point, clock: fn(Int) -> (Float64, Float64)) -> Float64 {
  let (time, rest) = clock(3);
  point.x += speed.x * time;
  point.y += speed.y * time;
  rest
}

#[cold]
fn hidden[T](value: T) -> T { value }

fn main() {
  var point = Point{ x: 1.0, y: 2.0 };
  io.println(hidden(advance)(&mut point, &Point{ x: 3.0, y: 4.0 }, measure));
  io.println(point.x + point.y);
}
