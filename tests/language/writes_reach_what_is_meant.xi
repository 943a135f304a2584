// flags: --strict
// A `for` over a named `&mut`, and `expect` on a place, change the original; and `@pre` copies only
// the part that is read, so it works on what cannot be copied.
type Point = { n: Int; }
type Handle = { items: Vec[Int]; }

impl Drop for Handle { fn drop(&mut self) {} }

fn bump(points: &mut Vec[Point]) { for point in points { point.n += 1; } }
fn double(numbers: &mut Vec[Int]) { for n in numbers { *n *= 2; } }
fn scratch(numbers: &mut Vec[Int]) -> Int {
  var sum = 0;
  for n in numbers {
    n += 1;
    sum += n;
  }
  sum
}
fn Handle.add(&mut self, n: Int)
  ensures: self.items.len() == self@pre.items.len() + 1
{
  self.items.push(n);
}

fn main() {
  var (points, numbers) = ([Point{ n: 1 }], [3]);
  bump(&mut points);
  double(&mut numbers);
  assert(points[0].n == 2 && scratch(&mut numbers) == 7 && numbers == [6]);
  var held = Some([1]);
  var outcome: Result[Vec[Int], Str] = Ok([1]);
  held.expect("held").push(2);
  outcome.expect("fine").push(2);
  assert(held == Some([1, 2]) && outcome == Ok([1, 2]));
  Handle{ items: [] }.add(1);
}
