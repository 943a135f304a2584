// Files, tasks, threads, sockets and processes.
module system_workloads

use timing.*;
use xiom.async;
use xiom.env;
use xiom.io;
use xiom.io.File;
use xiom.log;
use xiom.net;
use xiom.os;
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
    while it.3.len() < size { it.1.read_some(&mut it.3, size).unwrap(); }
    size
  });
}

fn child(size: Int) -> Int {
  process.run("head", &["-c", size.to_str(), "/dev/zero"], "").unwrap().stdout.len()
}

fn file_pieces(size: Int) -> Int {
  var output = File.create("pieces").unwrap();
  for n in 0..size { output.write_all([n as UInt8, 1, 2, 3]).unwrap(); }
  output.close().unwrap();
  var input = File.open("pieces").unwrap();
  var piece = Vec[UInt8].filled(4, 0);
  var total = 0;
  while input.read_exact(&mut piece).is_ok() { total += piece[0] as Int; }
  total
}

fn log_lines(size: Int) -> Int {
  log.set_output("log.txt").unwrap();
  for _ in 0..size { log.info("one line of a log"); }
  size
}

fn walk(size: Int) {
  let folder = "walk-" + size.to_str();
  io.create_dir_all(folder).unwrap();
  for n in 0..size { io.write_file(folder + "/" + n.to_str(), "").unwrap(); }
  measure(|_| {
    var count = 0;
    let files = &mut count;
    os.walk_dir(folder, |_, found| *files += found.is_file as Int).unwrap();
    count
  });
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
    "io/pieces" => measure(|_| file_pieces(size)),
    "log/lines" => measure(|_| log_lines(size)),
    "os/walk" => walk(size),
    "env/variable" => {
      env.set_var("WORKLOAD", "x".repeat(size));
      measure(|_| env.get_var("WORKLOAD").unwrap().len());
    }
    _ => panic("no workload is called " + name),
  }
}
