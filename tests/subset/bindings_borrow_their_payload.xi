// stage0
// A binding that is changed is the payload itself, and a plain one that is only read is a copy.
enum Shape { Empty, Dot(Int), Line(Vec[Int]), Named(name: Str, size: Int), Nest(Box[Shape]) }

fn Shape.points(&self) -> Option[&Vec[Int]] {
  match self {
    Shape.Line(points) => Some(&points),
    Shape.Nest(inner) => inner.points(),
    _ => None,
  }
}

fn size(shape: &Shape) -> Int {
  match shape {
    Shape.Dot(n) | Shape.Named(_, n) if n > 0 => n,
    Shape.Nest(Shape.Dot(1..=9)) => -1,
    Shape.Nest(_) => -2,
    _ => 0,
  }
}

fn largest(numbers: &Vec[Int]) -> Int {
  var best = &numbers[0];
  for number in numbers {
    if number > *best { best = &number; }
  }
  *best
}

fn main() {
  assert(largest(&[1, 9, 2]) == 9);
  var line = Shape.Line([1]);
  if let Shape.Line(points) = line { points.push(2); }
  assert(line == Shape.Line([1, 2]));
  var dot = Shape.Dot(1);
  match dot { Shape.Dot(n) => n += 4, _ => {} }
  if dot is Shape.Dot(n) && n == 5 {
    dot = Shape.Dot(6);
    assert(n == 5);
  }
  assert(size(&dot) == 6 && size(&Shape.Named("a", 3)) == 3 && size(&Shape.Dot(-1)) == 0);
  assert(size(&Shape.Nest(Box.new(dot))) == -1 && size(&Shape.Nest(Box.new(Shape.Empty))) == -2);
  let nest = Shape.Nest(Box.new(line));
  assert(nest.points().unwrap()[1] == 2);

  var numbers = [1, 2, 3];
  for n in numbers { n *= 2; }
  assert(numbers == [1, 2, 3]);
  for n in &mut numbers { *n *= 2; }
  assert(numbers == [2, 4, 6]);
  var total = 0;
  while let Some(n) = numbers.pop() { total += n; }
  assert(total == 12);
  let (word, (low, high)) = ("pair", (1, 2));
  assert(match (word, low + high) { ("pair", 3) => true, _ => false });
}
