// error: E003
// They would be views in a `Vec`.
use xiom.io;
use xiom.thread;

fn text(number: Int) -> Str { "text " + number.to_str() }

fn f() -> Vec[&Str] {
  let v = [text(1)];
  thread.parallel_map(&v, 1, fn(s: &Vec[Str], i: Int) -> &Str { &s[i] })
}

fn main() { io.println(f()[0]); }
