// Where the running program keeps its variables.
module runtime.os.image

use runtime.os.thread;

type Section = { name: [8]UInt8; size: UInt32; address: UInt32; rest: [5]UInt32; flags: UInt32; }
type ThreadStorage = { start: Int; end: Int; index: *UInt32; }

extern "C" {
  fn GetModuleHandleW(name: Int) -> Int;
}

/// Offsets from the start of the file, and then from its PE signature.
const SIGNATURE_POINTER: Int = 60;
const SECTION_COUNT: Int = 6;
const THREAD_STORAGE: Int = 208;
const SECTIONS: Int = 264;

const WRITABLE: UInt32 = 0x8000_0000;
/// The word of the environment block that points at each module's thread-local block.
const THREAD_BLOCKS: Int = 11;

/// The start and size of each run of globals, with this thread's own.
#[unsafe_direct]
pub fn variables() -> Vec[(Int, Int)] {
  var runs = Vec[(Int, Int)].new();
  unsafe {
    let base = GetModuleHandleW(0);
    let header = base + *((base + SIGNATURE_POINTER) as *UInt32) as Int;
    for index in 0..*((header + SECTION_COUNT) as *UInt16) as Int {
      let section = ((header + SECTIONS) as *Section)[index];
      if section.flags & WRITABLE != 0 {
        runs.push((base + section.address as Int, section.size as Int));
      }
    }
    let storage = *((base + *((header + THREAD_STORAGE) as *UInt32) as Int) as *ThreadStorage);
    let blocks = thread.environment_block()[THREAD_BLOCKS] as *Int;
    runs.push((blocks[*storage.index as Int], storage.end - storage.start));
  }
  runs
}
