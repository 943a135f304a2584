// error: E002
use xiom.thread;

fn main() {
  let text = "abc";
  let bytes = text.as_bytes();
  thread.with_stack(1 << 20, || { bytes[0] = 1; });
}
