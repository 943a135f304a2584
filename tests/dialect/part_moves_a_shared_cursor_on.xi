// Assigning a part of what a `&` refers to rebinds it.
type N = { v: Int; next: Option[Box[N]]; }
fn last(n: &N) -> Int {
  while let Some(x) = n.next { n = x; }
  n.v
}
type T = { v: Int; kids: Vec[T]; }
fn deep(t: &T) -> Int {
  var c = t;
  while c.kids.len() > 0 { c = c.kids[0]; }
  c.v
}
fn main() {
  io.println(last(N{ v: 1; next: Some(Box.new(N{ v: 2; next: None })) }));
  io.println(deep(T{ v: 1, kids: [T{ v: 3, kids: [] }] }));
}
