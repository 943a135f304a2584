// A thread may move on the resources that it captured.
use xiom.thread;
type D = { k: Int; }
impl Drop for D { fn drop(&mut self) { io.println("d" + k); } }
fn eat(d: D) -> Int { d.k }
fn main() {
  let d = D{ k: 1 };
  let h = thread.spawn(fn() -> Int { eat(d) });
  h.join();
  let e = D{ k: 2 };
  let f = D{ k: 3 };
  spawn {
    io.println(f.k);
    let kept = f;
    spawn {
      eat(e);
      eat(kept);
    }
  }
}
