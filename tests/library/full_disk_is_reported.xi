// linux-only
// exit: 1
// stderr: error: failed to write file: /dev/full: No space left on device
// A failed write is an error, even for a file that is only dropped.
use xiom.io;
use xiom.io.File;

fn main() {
  io.println(io.write_file("/dev/full", "text").is_err());
  var closed = File.create("/dev/full").unwrap();
  closed.write_str("text").unwrap();
  io.println(closed.close().is_err());
  var dropped = File.create("/dev/full").unwrap();
  dropped.write_str("text").unwrap();
}
