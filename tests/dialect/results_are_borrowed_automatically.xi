// A result is borrowed where it lies, and a constant outlasts the call.
type S = { v: Vec[Int]; n: Str; }
fn S.g() -> &Vec[Int] { return v; }
fn S.n2() -> &Str { n }
fn S.e(i: Int) -> &mut Int { v[i] }
fn S.o(i: Int) -> Option[&Int] { if i < v.len() { Some(v[i]) } else { None } }
fn lit() -> &Str { "a" }
fn lit2() -> &Str { return &"b"; }
const K = 4;
fn k() -> &Int { &K }
fn main() {
  var s = S{ v: [1], n: "a" };
  *s.e(0) = 4;
  s.e(0) += 1;
  io.println(s.g()[0] + s.o(0).unwrap() + s.n2().len() + k());
  io.println(lit() + lit2());
}
