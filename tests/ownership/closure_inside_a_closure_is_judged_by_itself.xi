// Another closure of its type holds an `Rc`.
use xiom.io;
use xiom.rc.Rc;
use xiom.thread;

fn twice(k: fn() -> Int) -> fn() -> Int { fn() -> Int { k() + k() } }

fn bg(t: fn() -> Int) -> Int { thread.spawn(t).join().unwrap() }

fn main() {
  let r = Rc.new(1);
  let local: fn() -> Int = fn() -> Int { *r };
  local();
  io.println(bg(twice(fn() -> Int { 2 })));
}
