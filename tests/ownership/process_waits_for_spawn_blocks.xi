// The block prints well after `main` has returned.
use xiom.io;
use xiom.thread;

fn main() {
  spawn {
    thread.sleep_ms(30);
    io.println("block");
  }
}
