// A result is dropped or widened, and a parameter is widened.
use xiom.io;

fn dbl(n: Int) -> Int {
  io.println(n * 2);
  n * 2
}

fn small(n: Int) -> Int32 { n as Int32 }

fn wide(n: Int) -> Int { n + 1 }

fn each(f: fn(Int)) { f(2); }

fn get(f: fn(Int) -> Int) -> Int { f(3) }

fn nar(f: fn(Int32) -> Int) -> Int { f(3) }

fn main() {
  each(dbl);
  io.println(get(small) + nar(wide));
  [1].iter().for_each(dbl);
}
