// max-memory-mb: 96
// Locks, barriers and atomics lose nothing, and memory that one thread frees for another is reused.
use xiom.io;
use xiom.sync.AtomicInt;
use xiom.sync.Barrier;
use xiom.sync.Channel;
use xiom.sync.Once;
use xiom.sync.RwLock;
use xiom.thread;
use xiom.thread.Scope;
use xiom.thread.Thread;

fn meet() {
  let pair = RwLock.new((0, 0));
  let barrier = Barrier.new(4);
  let once = Once.new();
  let leaders = AtomicInt.new(0);
  thread.scope(fn(group: &Scope) {
    for _ in 0..4 {
      group.spawn(fn() {
        once.call_once(fn() { io.println("once"); });
        for round in 0..500 {
          {
            var writer = pair.write();
            writer.set((writer.get().0 + 1, writer.get().1 + 1));
          }
          if barrier.wait() { leaders.fetch_add(1); }
          let (left, right) = pair.read().get();
          assert(left == right && left >= 4 * (round + 1));
        }
      });
    }
  });
  io.println(pair.read().get().0.to_str() + " " + leaders.load().to_str());
}

fn hand_over() {
  let queue = Channel[Vec[Int]].bounded(64);
  let producer = thread.spawn_with_name("producer", fn() -> Option[Str] {
    for n in 0..300000 { queue.send(Vec[Int].filled(60, n)); }
    queue.close();
    Thread.current().name()
  });
  var total = 0;
  while let Some(row) = queue.recv() { total += row[59]; }
  io.println(total);
  io.println(producer.join());
  io.println(producer.join().is_err());
}

fn main() {
  meet();
  hand_over();
  for n in 0..3000 { assert(thread.spawn(fn() -> Str { n.to_str() }).join() == Ok(n.to_str())); }
}
