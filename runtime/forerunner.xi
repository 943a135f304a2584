// Has the system clear the pages of a new segment on another thread, ahead of the one that fills it.
module runtime.forerunner

use runtime.heap;
use runtime.os.thread;

const STACK_SIZE: Int = 256 << 10;

/// If no thread can be started, the pages are cleared as they are reached.
#[unsafe_direct]
pub fn start(segment: Int) {
  unsafe {
    if thread.processor_count() > 1
      && thread.start(@function_address(touch), segment as *UInt8, STACK_SIZE) is Ok(handle)
    {
      thread.detach(handle);
    }
  }
}

/// Adding 0 atomically loses nothing that the owner stores meanwhile.
#[unsafe_direct]
fn touch(segment: *UInt8) -> Int {
  var offset = heap.HUGE_PAGE_SIZE;
  while offset < heap.SEGMENT_SIZE {
    unsafe { @atomic_add((segment as Int + offset) as *Int, 0); }
    offset += heap.PAGE_SIZE;
  }
  0
}
