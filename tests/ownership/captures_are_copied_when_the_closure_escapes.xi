// By a result, a container, a parameter and a global.
use xiom.io;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn boxed(f: impl fn(Int) -> Str) -> fn(Int) -> Str { f }

fn make() -> fn(Int) -> Str {
  let v = [text(1)];
  let f = boxed(|j| v[j]);
  io.println(v.len());
  f
}

fn keep(f: impl fn(Int) -> Str, out: &mut Vec[fn(Int) -> Str]) { out.push(f); }

fn set(f: impl fn(Int) -> Str, out: &mut fn(Int) -> Str) { *out = f; }
var G: fn(Int) -> Str = text;

fn glob(f: impl fn(Int) -> Str) { G = f; }

fn main() {
  io.println(make()(0));
  var out: Vec[fn(Int) -> Str] = [];
  var one: fn(Int) -> Str = text;
  {
    let v = [text(2)];
    keep(|j| v[j], &mut out);
    set(|j| v[j], &mut one);
    glob(|j| v[j]);
    io.println(v.len());
  }
  io.println(out[0](0) + one(0) + G(0));
}
