// linux-only
// Calls each routine for bytes itself, since a processor with AVX-512 leaves some of them idle, on
// runs that touch a page that cannot be read.
use xiom.error.HardwareFault;

extern "C" {
  fn mmap(place: *UInt8, size: Int, access: Int32, flags: Int32, file: Int32, offset: Int) -> *UInt8;
  fn mprotect(place: *UInt8, size: Int, access: Int32) -> Int32;
  fn xiom_asm_bulk_copy_256(to: *UInt8, from: *UInt8, count: Int);
  fn xiom_asm_bulk_fill_256(to: *UInt8, byte: UInt8, count: Int);
  fn xiom_asm_search_order(left: *UInt8, right: *UInt8, count: Int, tie: Int) -> Int;
  fn xiom_asm_search_byte(bytes: *UInt8, byte: UInt8, count: Int) -> Int;
  fn xiom_asm_search_lead(bytes: *UInt8, part: *UInt8, count: Int, last: Int) -> Int;
}

const PAGE: Int = 4096;
const SIZE: Int = 4 * PAGE;

/// How many checks fail, for runs at the start and the end of what can be read.
fn mistakes(counts: Slice[Int]) -> Result[Int, HardwareFault]
  requires: counts.all(|count| count >= 32 && count < SIZE / 2)
{
  unsafe {
    let low = mmap(null, SIZE + 2 * PAGE, 0, 0x22, -1, 0) + PAGE;
    var wrong = (mprotect(low, SIZE, 3) != 0) as Int;
    for count in counts {
      let high = low + (SIZE - count);
      for offset in 0..count { low[offset] = (offset % 251) as UInt8; }
      xiom_asm_bulk_copy_256(high, low, count);
      for offset in 0..count { wrong += (high[offset] != low[offset]) as Int; }
      wrong += (xiom_asm_search_order(low, high, count, 7) != 7) as Int;
      wrong += (xiom_asm_search_order(high, low, count, 7) != 7) as Int;
      for run in [low, high] {
        xiom_asm_bulk_fill_256(run, 255, count);
        for offset in 0..count { wrong += (run[offset] != 255) as Int; }
        wrong += (xiom_asm_search_byte(run, 1, count) != count) as Int;
        wrong += (xiom_asm_search_lead(run, low + SIZE / 2, count - 3, 3) != count - 3) as Int;
      }
      wrong += (low[count] != 0 || high[-1] != 0) as Int;
    }
    Ok(wrong)
  }
}

fn main() {
  match mistakes(&(32..=600).chain([4000, 8100].into_iter()).collect()) {
    Ok(count) => assert(count == 0),
    Err(fault) => assert(fault.signal == "SIGILL", "only a processor with no AVX2 may fault"),
  }
}
