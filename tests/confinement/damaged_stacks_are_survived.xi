// A block ends even when no walk of the stack would find it.

use xiom.error.HardwareFault;
use xiom.io;

extern "C" {
  fn smash_and_fault(count: Int) -> Int32;
}

fn damage(number: Int) -> Result[Int, HardwareFault]
  requires: number >= 0
{
  unsafe {
    match number {
      0 => { smash_and_fault(512); }
      1 => asm("push 1\npush 2\npush 3\nud2"),
      2 => asm("sub rsp, 1003\nxor ebp, ebp\nstd\nint3" : : : "rbp"),
      3 => asm("mov eax, 8\njmp rax" : : : "rax"),
      4 => asm("push 0\nret"),
      _ => asm(".again:\npush rax\njmp .again"),
    }
    Ok(0)
  }
}

/// Each level tries again after the one below has overflowed, so the stack's end is met from blocks
/// at every distance.
fn descend(tries: &mut Int) -> Result[Int, HardwareFault] {
  unsafe {
    if descend(tries).is_err() && *tries < 300 {
      *tries += 1;
      *tries += dive(1);
    }
  }
  Ok(*tries)
}

fn dive(depth: Int) -> Int { if depth == 0 { 0 } else { dive(depth + 1) * 31 ^ depth } }

fn main() {
  for number in 0..12 { io.println(damage(number % 6).unwrap_err().signal); }
  var tries = 0;
  io.println(descend(&mut tries).unwrap());
}
