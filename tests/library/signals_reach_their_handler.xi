// linux-only
// A handler runs for a signal that the program raises, and for one that its own child sends.
use xiom.io;
use xiom.os;
use xiom.process;
use xiom.sync.Channel;

fn main() {
  let seen = Channel[Int].new();
  os.on_signal(os.SIGUSR1, fn(signal: Int) { seen.send(signal); });
  os.raise_signal(os.SIGUSR1);
  io.println(seen.try_recv());
  process.run("sh", ["-c", "kill -USR1 $PPID"], "").unwrap();
  io.println(seen.recv());
  var pipe = os.create_pipe().unwrap();
  pipe.close_read();
  io.println(pipe.write("lost".as_bytes()));
  assert(os.total_memory() >= os.free_memory() && os.page_size().is_power_of_two());
  assert(os.disk_total(".").unwrap() >= os.disk_free(".").unwrap() && os.os_version_str().starts_with("Linux "));
}
