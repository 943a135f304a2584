// The clause of `scope` must hold too while threads of other scopes, or of none, are running.
use xiom.sync.AtomicBool;
use xiom.sync.AtomicInt;
use xiom.sync.Channel;
use xiom.thread;
use xiom.thread.Scope;

fn wait_for(flag: &AtomicBool) { while !flag.load() { thread.yield_now(); } }

fn add_slowly(total: &AtomicInt) {
  thread.sleep_ms(20);
  total.fetch_add(1);
}

fn nested() {
  let (total, may_end) = (AtomicInt.new(0), AtomicBool.new(false));
  thread.scope(fn(outer: &Scope) {
    let unscoped = thread.scope(fn(inner: &Scope) {
      inner.spawn(fn() { add_slowly(&total); });
      outer.spawn(fn() {
        wait_for(&may_end);
        add_slowly(&total);
      });
      thread.spawn(fn() { wait_for(&may_end); })
    });
    assert(total.load() == 1);
    may_end.store(true);
    unscoped.join().unwrap();
  });
  assert(total.load() == 2);
}

/// Another thread starts one through a copy of each scope, at about the time that it ends.
fn copied() {
  let groups = Channel[Scope].new();
  let stranger = thread.spawn(fn() {
    (0..100).map(|round| groups.recv().unwrap().spawn(|| round).join().unwrap()).sum()
  });
  for _ in 0..100 {
    thread.scope(fn(group: &Scope) {
      group.spawn(fn() { thread.yield_now(); });
      groups.send(*group);
    });
  }
  assert(stranger.join() == Ok(4950));
}

fn main() {
  nested();
  copied();
}
