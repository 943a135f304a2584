// stage0
// exit: 1
// stderr: panic: stack overflow at
// stderr: stack_overflow_names_a_line.xi:8:
// Output is flushed before the message.
use xiom.io;

fn depth(n: Int) -> Int { if n == 0 { 0 } else { (depth(n - 1) * 31) ^ n } }

fn main() {
  io.println("before");
  io.println(depth(1 << 40));
}
