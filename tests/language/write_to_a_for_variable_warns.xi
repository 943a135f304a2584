// warning: W006
// The variable of a `for` over a container is a copy, so a change that nothing reads is a slip.
type Point = { n: Int; }

fn main() {
  var points = [Point{ n: 1 }];
  for point in points { point.n += 1; }
  assert(points[0].n == 1);
}
