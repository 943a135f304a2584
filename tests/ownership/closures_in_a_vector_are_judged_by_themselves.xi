// Another closure of their type holds an `Rc`.
use xiom.io;
use xiom.rc.Rc;
use xiom.thread;

fn main() {
  let r = Rc.new(1);
  let local: fn() -> Int = fn() -> Int { *r };
  local();
  let jobs: Vec[fn() -> Int] = [fn() -> Int { 1 }, fn() -> Int { 2 }];
  let h = thread.spawn(fn() -> Int { jobs[0]() + jobs[1]() });
  io.println(h.join().unwrap());
}
