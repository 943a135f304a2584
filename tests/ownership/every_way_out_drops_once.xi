// flags: --strict --check-heap
// Or-patterns, failed guards, negated tests, labels and `defer` leave nothing behind.
use xiom.io;
type T = { name: Str; }
impl Drop for T { fn drop(&mut self) { io.println("drop " + self.name); } }
enum E { A(Str, Vec[Int]), B(Vec[Int], Str), C(T), D(T) }
fn text(n: Int) -> Str { n.to_str() + " is long enough for the heap" }
fn finish(t: T) {}
fn size(e: E) -> Int {
  match e {
    E.A(s, v) | E.B(v, s) if s.len() > 100 => 0,
    E.A(s, v) | E.B(v, s) => {
      v.push(1);
      s.len() + v.len()
    }
    E.C(t) | E.D(t) => {
      finish(t);
      1
    }
  }
}
fn first(n: Int) -> Option[Str] { if n > 0 { Some(text(n)) } else { None } }
fn main() {
  io.println(size(E.B([1], text(1))));
  io.println(size(E.D(T{ name: "d" })));
  for n in 0..2 {
    if !(first(n) is Some(s)) { io.println("none"); } else { io.println(s.len()); }
    if n > 5 || first(n) is Some(_) { io.println("some"); }
  }
  @outer for i in 0..3 {
    defer io.println("pass " + i.to_str());
    if i == 0 { continue; }
    let t = T{ name: i.to_str() };
    while first(i) is Some(s) && s.len() > 0 {
      let u = T{ name: "u" };
      if i == 1 {
        finish(t);
        continue @outer;
      }
      break @outer;
    }
  }
}
