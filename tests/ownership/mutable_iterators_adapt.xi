// `iter_mut` goes through the adapters.
fn main() {
  var v = [1, 2, 3];
  for (i, x) in v.iter_mut().enumerate() { *x += i; }
  for x in v.iter_mut().filter(|x| *x > 1).skip(1) { x *= 2; }
  v.iter_mut().for_each(|x| { *x += 1; });
  for (a, b) in v.iter_mut().zip([1, 1, 1].iter()) { *a += b; }
  if let Some(f) = v.iter_mut().find(|x| *x == 3) { *f = 9; }
  io.println(v);
}
