// error: E004
// A clause runs on its function's thread.

var G = 0;

fn f(n: Int)
  requires: n > G
{}

fn main() {
  spawn { f(5); }
  G += 1;
}
