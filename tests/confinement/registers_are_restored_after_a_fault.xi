// The block spoils every register that a callee must keep, and the direction flag.
use xiom.io;

fn spoil() -> Int
  requires: true
{
  unsafe {
    asm("mov rbx, -1\nmov rbp, -1\nmov r12, -1\nmov r13, -1\nmov r14, -1\nmov r15, -1\nstd\nud2");
    1
  }
}

#[cold]
fn number(value: Int) -> Int { value.to_str().len() * value }

fn main() {
  let (a, b, c, d, e, f) = (number(1), number(2), number(3), number(4), number(5), number(6));
  let faulted = spoil();
  io.println([a, b, c, d, e, f, faulted]);
  // Long copies go backwards if the flag is still set.
  let long = "0123456789".repeat(1000) + "end";
  io.println(long.ends_with("789end") && long.starts_with("012"));
}
