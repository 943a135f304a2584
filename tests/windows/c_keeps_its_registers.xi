// windows-only
// Win64 preserves more registers than XIOM's own convention and the routines of `asm/` do.
use xiom.async;
use xiom.error.HardwareFault;
use xiom.io;

extern "C" {
  fn changed_registers(number: Int) -> Int32;
  fn high_of_sum(left: Int128, scale: Int32, right: Int128) -> Int;
}

fn spoil(faults: Bool) -> Result[Int, HardwareFault] {
  unsafe {
    asm("xor esi, esi\nxor edi, edi\nxor ebx, ebx\npxor xmm6, xmm6\npxor xmm15, xmm15"
      : : : "rsi", "rdi", "rbx", "xmm6", "xmm15");
    if faults { asm("ud2"); }
  }
  Ok(0)
}

extern "C" fn work(number: Int) -> Int {
  match number {
    0 => {}
    1 | 2 => io.println(spoil(number == 2).is_ok()),
    3 => io.println("ab".repeat(5000).contains("ba")),
    _ => async.block_on(|| {
      async.spawn(|| io.println(spoil(true).is_ok()));
      async.yield_now();
    }),
  }
  number
}

fn main() {
  for number in 0..5 { io.println(unsafe { changed_registers(number) }); }
  io.println(unsafe { high_of_sum(1 << 70, 3, -5) });
}
