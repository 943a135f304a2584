// A wait on a channel suspends the task, timers fire in order, and each task has its own blocks.
use xiom.async;
use xiom.async.Channel;
use xiom.io;

fn guarded(name: Str, pointer: *Int) -> Int
  requires: true
{
  unsafe {
    let words = [name + "!", name + "?"];
    async.yield_now();
    io.println(words[1]);
    if pointer == null { *pointer } else { words[0].len() }
  }
}

fn main() {
  let queue = Channel[Int].bounded(1);
  async.spawn(fn() { while let Some(n) = queue.next() { io.println("got " + n.to_str()); } });
  async.spawn(fn() {
    for n in 0..3 { queue.send(n); }
    queue.close();
  });
  async.delay(30, fn() { io.println("later"); });
  async.delay(10, fn() { io.println("sooner"); });
  async.run();

  async.spawn(fn() { io.println(guarded("faults", null)); });
  async.spawn(fn() {
    let one = 1;
    io.println(guarded("lives", &one));
  });
  async.run();

  let answers = Channel[Str].unbounded();
  async.spawn(fn() { answers.send("from a task"); });
  io.println(answers.recv());
}
