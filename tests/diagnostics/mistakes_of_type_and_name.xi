// error: T001
// A newcomer's usual mistakes, each with the way to put it right.
use xiom.io;
type User = { name: String; age: int; }
fn greet(u: &User) -> void { io.printn("hi"); }
fn add(a: Int, b: Int) -> Int { a + b; println("x") }
fn area(w: Float64, n: Int) -> Float64 { w * n }
fn find(v: Vec[Int]) -> Option[Int] { for x in v { if x > 1 { return x; } } }
enum Color { Red, Green, Blue }
fn name(c: Color) -> Str { match c { Color.Red => "r", Gren => "g", Blue => "b" } }
fn name2(c: Color) -> Str { match c { Red => "r" } }
fn main() {
  let count: Int = "five";
  let v = [1, 2, 3];
  let n = v.length();
  let m = v.size;
  v.append(3);
  add(1);
  add("1", 2);
  let s = if n > 0 { 1 } else { "no" };
  if v.len() { }
  let o = v.get(0) + 1;
  let t = nil;
  let z: Option[Int] = null;
  let c = Color.Purple;
  let w = v.iter().map(|x| x * 2);
  let q: Vec[Int] = w;
  let r = v.map(|x| x);
  v[0.5];
  let k = v.first().len();
  io.println("{} {}", 1, 2);
  let u = User("a", 3);
  for i in v.len() {}
  while True {}
  let e = "abc".parse_int()?;
  let p: Int = v.len;
  let f: Int = add;
  count.foo = 1;
  self.x;
  { let inner = 1; } inner;
  let ch: Char = "a";
  let st: Str = 'a';
}
