// A program's own `Option` and `Result` are the library's.
use xiom.io;
type Option[T] = enum { Some(T), None }
type Result[T, E] = enum { Ok(T), Err(E) }
fn half(n: Int) -> Option[Int] {
  if n % 2 == 0 { return Some(n / 2); }
  return None;
}
fn p(n: Int) -> Result[Int, Str] { if n > 0 { Ok(n) } else { Err("neg") } }
fn q(n: Int) -> Result[Int, Str] {
  let a = p(n)?;
  Ok(a + 1)
}
fn main() -> Int {
  match half(4) { Some(x) => io.println(x), None => io.println("n") }
  var v = Vec[Int].new();
  v.push(1);
  match v.get(0) {
    Some(x) => io.println(x),
    None => {}
  }
  io.println(half(4).is_some());
  io.println(q(1).unwrap());
  return 0;
}
