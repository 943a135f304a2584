// The parts that `for`, a closure or `let … = &mut x` takes from a `&mut` are the originals.
type P = { x: Int; names: Vec[Str]; }
fn first(pair: &mut (Int, Int)) -> Int {
  let (a, _) = pair;
  pair.0 = 0;
  a
}
fn main() {
  var v = [(1, 2)];
  for (a, b) in &mut v { a += b; }
  for (a, b) in v.iter_mut() { *a += *b; }
  for (i, (a, b)) in v.iter_mut().enumerate() { a += b + i; }
  v.iter_mut().for_each(| (a, b)| {
    a += b;
  });
  io.println(v);
  var ps = [P{ x: 1, names: [] }];
  for P{ x, names } in &mut ps { names.push("n" + x); }
  io.println(ps[0].names);
  var t = (1, 2);
  let (l, r) = &mut t;
  *l = *r;
  io.println(first(&mut t));
}
