// Forms below 20 only read the world outside, and are retried. The rest act on it, and are not.

use xiom.error.HardwareFault;
use xiom.io;

type S = { v: Vec[Int]; n: Int; }
fn S.get(&self) -> Int { self.n }
fn S.bump(&mut self) { self.n += 1; }
fn sum(s: Slice[Int]) -> Int {
  var t = 0;
  for x in s { t += x; }
  t
}
fn clear(s: Slice[Int]) { for i in 0..s.len() { s[i] = 0; } }
fn hand_on(s: Slice[Int]) { clear(s); }
fn step(s: Slice[Int]) { for x in &mut s { x += 1; } }
type D = { n: Int; }
impl Drop for D { fn drop(&mut self) { self.n = 0; } }
extern "C" { fn strlen(s: Str) -> Int; fn rand() -> Int32; }
fn attempt(
  k: Int,
  s: &mut S,
  view: Slice[Int],
  name: Str,
  bad: *Int,
) -> Result[Int, HardwareFault] {
  var outer = [1, 2];
  var m = Map[Str, Int].new();
  var opt = Some(1);
  let add: fn(Int) -> Int = |x| x + k;
  let label = name + "!";
  unsafe {
    match k {
      0 => { let a = s.get() + s.v.len(); }
      1 => { let a = sum(view); }
      2 => { let a = sum(&outer); }
      3 => { for x in outer { let b = x; } }
      4 => { let a = m.get("k"); }
      5 => { let a = outer.iter().map(|x| x + 1).sum(); }
      6 => { let a = add(1) + label.len() + name.len(); }
      7 => {
        let r = &mut s.n;
        let a = *r;
      }
      8 => {
        let c = outer.clone();
        var d = c;
        d.push(1);
      }
      9 => { if opt is Some(x) { let y = x; } }
      10 => { let d = D{ n: 1 }; }
      11 => {
        let n = name;
        let w = n.split(" ");
        let p = n.parse_int();
      }
      12 => {
        var own = S{ v: [], n: 0 };
        own.bump();
        own.v.push(1);
      }
      13 => { let a = view[0] + view.len(); }
      14 => {
        let p = name.c_str();
        rand();
      }
      15 => {
        var x = 1;
        let p = &mut x as *Int;
        *p = 2;
      }
      20 => s.bump(),
      21 => { outer[0] = 1; }
      22 => { if opt is Some(x) { x += 1; } }
      23 => { for x in &mut outer { x += 1; } }
      24 => { m.insert("a", 1); }
      25 => { strlen("a"); }
      26 => {
        let r = &mut *s;
        let q = r;
        q.v.push(1);
      }
      27 => {
        let c = || { s.n += 1; };
        c();
      }
      28 => { outer.sort(); }
      29 => hand_on(&mut outer),
      30 => step(&mut outer),
      _ => {}
    }
    Ok(*bad)
  }
}
fn main() {
  var s = S{ v: [1], n: 0 };
  for k in 0..31 {
    if attempt(k, &mut s, [1], "a b", null) is Err(f) { io.print(f.retried as Int); }
  }
  io.println("");
}
