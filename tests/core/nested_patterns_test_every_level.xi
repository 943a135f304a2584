// stage0
// A pattern tests and binds at every depth, not only at its outer variant.
use xiom.io;

enum Shape { Dot, Line(Int), Rect(Int, Int) }

fn describe(item: Option[Result[Shape, Int]]) -> Str {
  match item {
    Some(Ok(Shape.Dot)) => "dot",
    Some(Ok(Shape.Line(0))) => "empty line",
    Some(Ok(Shape.Line(n))) => "line " + n.to_str(),
    Some(Ok(Shape.Rect(w, h))) if w == h => "square " + w.to_str(),
    Some(Ok(Shape.Rect(w, h))) => "rect " + w.to_str() + " " + h.to_str(),
    Some(Err(1..=9)) => "small error",
    Some(Err(code)) => "error " + code.to_str(),
    None => "nothing",
  }
}

fn main() {
  let items: Vec[Option[Result[Shape, Int]]] = [
    Some(Ok(Shape.Rect(2, 3))), Some(Ok(Shape.Line(0))), None, Some(Err(9)), Some(Ok(Shape.Dot)),
    Some(Ok(Shape.Rect(4, 4))), Some(Err(10)), Some(Ok(Shape.Line(-7))),
  ];
  for item in items { io.println(describe(item)); }
}
