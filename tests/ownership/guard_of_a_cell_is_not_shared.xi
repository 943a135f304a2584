// error: E004
// A guard is `Sync` only if its contents are.
use xiom.cell.Cell;
use xiom.sync;
use xiom.thread;

fn main() {
  let c = sync.Mutex.new(Cell.new(1));
  let g = c.lock();
  thread.parallel_map(&g, 4, |s, i| {
    s.deref().set(i);
    1
  });
}
