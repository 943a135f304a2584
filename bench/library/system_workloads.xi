// Files, tasks, threads, sockets and processes.
module system_workloads

use timing.*;
use xiom.async;
use xiom.io.File;
use xiom.net;
use xiom.process;
use xiom.sync.Channel;
use xiom.sync.Mutex;
use xiom.thread;

fn file_lines(size: Int) -> Int {
  var output = File.create("lines.txt").unwrap();
  for _ in 0..size { output.write_str("one line of a file\n").unwrap(); }
  output.close().unwrap();
  var input = File.open("lines.txt").unwrap();
  var total = 0;
  while let Some(line) = input.next_line() { total += line.len(); }
  total
}

/// Each turn is two switches: to the task, and back.
fn task_switches(size: Int) -> Int {
  async.block_on(fn() { for _ in 0..size { async.yield_now(); } });
  size
}

fn locking(size: Int) -> Int {
  let total = Mutex.new(0);
  for n in 0..size {
    var guard = total.lock();
    *guard += n;
  }
  total.into_inner()
}

fn channel(size: Int) -> Int {
  let numbers = Channel[Int].new();
  let sender = numbers.clone();
  let producer = thread.spawn(fn() {
    for n in 0..size { sender.send(n); }
    sender.close();
  });
  var sum = 0;
  for n in numbers { sum += n; }
  producer.join().unwrap();
  sum
}

fn loopback(size: Int) {
  let listener = net.tcp_listen("127.0.0.1", 0).unwrap();
  let client = net.tcp_connect("127.0.0.1", listener.port()).unwrap();
  let (server, _) = listener.accept().unwrap();
  measure_with((client, server, Vec[UInt8].filled(size, 1), Vec[UInt8].new()), |it, _| {
    it.0.write_all(&it.2).unwrap();
    it.3.clear();
    while it.3.len() < size { it.1.read(&mut it.3).unwrap(); }
    size
  });
}

fn child(size: Int) -> Int {
  process.run("head", &["-c", size.to_str(), "/dev/zero"], "").unwrap().stdout.len()
}

pub fn run(name: Str, size: Int) {
  match name {
    "io/lines" => measure(|_| file_lines(size)),
    "async/switch" => measure(|_| task_switches(size)),
    "sync/mutex" => measure(|_| locking(size)),
    "sync/channel" => measure(|_| channel(size)),
    "thread/spawn" => measure(|_| (0..size).map(|n| thread.spawn(|| n).join().unwrap()).sum()),
    "net/loopback" => loopback(size),
    "process/run" => measure(|_| child(size)),
    _ => panic("no workload is called " + name),
  }
}
