// What the tests of debug information stop in.
use xiom.io;

type Point = { x: Int; y: Float64; label: Str; }
var TITLE: Str = "shapes";
enum Colour { Red, Green }

enum Shape { Circle(radius: Int), Rectangle(width: Int32, height: Int32), Empty }

#[cold]
fn area(shape: Shape, scale: Int) -> Int {
  let base = match shape {
    Shape.Circle(radius) => 3 * radius * radius,
    Shape.Rectangle(width, height) => (width * height) as Int,
    Shape.Empty => 0,
  };
  io.println("base " + base.to_str());
  base * scale
}

fn main() {
  let point = Point{ x: -3, y: 1.5, label: "corner" };
  let colour = Colour.Green;
  let numbers = [10, 20, 30];
  let words = ["one", "three"];
  let grid = [[1], [2, 3]];
  let maybe = Some(7);
  let pair = (true, 'é');
  let total = area(Shape.Circle(2), 5);
  io.println(total.to_str());
  let total = "hidden";
  for index in 0..2 {
    io.println(words[index] + total + point.label + TITLE + numbers[index].to_str());
  }
  io.println((colour == Colour.Red && maybe.is_some() && pair.0 && grid.is_empty()).to_str());
}
