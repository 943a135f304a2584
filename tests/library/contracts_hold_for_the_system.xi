// Calls getters and the system on one thread, where the library's `ensures` can see the outcome.
use xiom.alloc.AllocError;
use xiom.error;
use xiom.ffi;
use xiom.fmt.FmtError;
use xiom.fmt.Formatter;
use xiom.hash.DefaultHasher;
use xiom.io;
use xiom.io.File;
use xiom.log;
use xiom.math;
use xiom.net;
use xiom.path.Path;
use xiom.process;
use xiom.process.Command;
use xiom.rand;
use xiom.string;
use xiom.sync;
use xiom.thread;
use xiom.time;
use xiom.time.SystemTime;

fn getters() {
  assert(FmtError{ message: "a" }.to_str() == AllocError{ message: "a" }.to_str());
  assert(Formatter.new().finish() == "" && string.format("a") == Path.new("a").to_str());
  assert(error.error_message(error.make_error("a")) == *"a".as_ref() && !error.faulted());
  assert(SystemTime.unix_epoch().secs_since_epoch() == ffi.ffi_ok() && to_le(258) == 258);
  let moment = time.datetime_from_epoch(1_000_000_000);
  assert([moment.year(), moment.month(), moment.day(), moment.weekday()] == [2001, 9, 9, 0]);
  assert([moment.hour(), moment.minute(), moment.second()] == [1, 46, 40]);
  assert(time.date_year(&time.date_new(2024, 2, 29)) == 2024);
  assert(sync.cdl_is_zero(&sync.cdl_new(0)) && !sync.cdl_is_zero(&sync.cdl_new(1)));
  assert(VecDeque[Int].new().hash() == BTreeMap[Int, Int].new().hash() && "".hash() != 0);
  var hasher = DefaultHasher.new();
  hasher.write_int(7);
  assert(hasher.finish() != DefaultHasher.new().finish());
  assert(!ffi.in_guard_arena(&[1]) && unsafe { ffi.in_guard_arena(&[1]) });
}

fn streams() {
  assert([io.stdin(), io.stdout(), io.stderr()] == [0, 1, 2] && !io.is_terminal(0));
  assert(io.stdin_file() != io.stdout_file() && io.stdout_file() != io.stderr_file());
  assert(
    io.read_int() == Err("invalid integer: 1x") && io.read_float() == Err("invalid float: 2y"),
  );
  io.print("before");
  io.eprint("");
  io.print(io.read_all_stdin());
  io.println("after");
  let handle = io.open("scratch", "w").unwrap();
  assert(io.fsync(handle).is_ok() && io.close(handle).is_ok());
  assert(io.fsync(handle).is_err() && io.close(handle).is_err());
  var read_only = File.open("scratch").unwrap();
  assert(read_only.write_str("x".repeat(100_000)).is_err() && read_only.close().is_ok());
  assert(Command.new("./no such program").output().is_err());
}

fn sockets() {
  let listener = net.tcp_listen("127.0.0.1", 0).unwrap();
  let client = net.tcp_connect("127.0.0.1", listener.port()).unwrap();
  assert(client.set_nodelay(true).is_ok() && client.set_nodelay(false).is_ok());
  assert(client.shutdown_write().is_ok() && listener.close().is_ok());
  // With the peer gone, the system may refuse.
  client.shutdown_write();
  assert(client.close().is_ok() && net.udp_bind("127.0.0.1", 0).unwrap().close().is_ok());
}

fn settings() {
  log.set_output_color(true);
  log.error("kept");
  log.error_with("last", Map[Str, Str].new());
  assert(log.log_last_entry().unwrap().message == "last");
  rand.seed_from_value(1);
  assert((0..100).filter(|_| rand.random_bool()).count() is 30..=70);
  for seed in [0, -5] {
    math.seed_rng(seed);
    assert(math.random() > 0.0);
  }
  process.set_panic_note("");
  process.set_panic_status(1);
  thread.thread_sleep_us(1500);
  var visited = 0;
  let total = &mut visited;
  thread.thread_parallel_for(2, 5, |index| { *total += index; });
  assert(visited == 9);
}

fn main() {
  getters();
  streams();
  sockets();
  settings();
  let worker = thread.spawn(|| 1);
  assert(worker.join() == Ok(1) && worker.is_finished());
}
