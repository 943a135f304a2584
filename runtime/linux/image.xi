// Where the running program keeps its variables.
module runtime.os.image

/// `Elf64_Phdr`.
type Segment = {
  kind: UInt32;
  flags: UInt32;
  offset: Int;
  address: Int;
  physical: Int;
  file_size: Int;
  size: Int;
  align: Int;
}

/// `struct dl_phdr_info`.
type Module = {
  base: Int;
  name: Int;
  segments: *Segment;
  segment_count: UInt16;
  counters: [3]Int;
  thread_data: Int;
}

extern "C" {
  fn dl_iterate_phdr(visit: *UInt8, argument: *Vec[(Int, Int)]) -> Int32;
  fn dlsym(library: Int, name: *UInt8) -> Int;
}

const PT_LOAD: UInt32 = 1;
const PT_TLS: UInt32 = 7;
const PF_W: UInt32 = 2;

/// The start and size of each run of globals, with this thread's own.
#[unsafe_direct]
pub fn variables() -> Vec[(Int, Int)] {
  var runs = Vec[(Int, Int)].new();
  unsafe { dl_iterate_phdr(@function_address(visit), &mut runs as *Vec[(Int, Int)]); }
  runs
}

/// The program comes first, and a result of 1 ends the visits.
#[unsafe_direct]
fn visit(program: *Module, size: Int, runs: *Vec[(Int, Int)]) -> Int32 {
  unsafe {
    for index in 0..(*program).segment_count as Int {
      let segment = (*program).segments[index];
      if segment.kind == PT_TLS {
        (*runs).push(((*program).thread_data, segment.size));
      } elif segment.kind == PT_LOAD && segment.flags & PF_W != 0 {
        (*runs).push((((*program).base + segment.address) & -8, segment.size));
      }
    }
  }
  1
}

/// The address of an exported symbol in any loaded library, or 0.
#[unsafe_direct]
pub fn find_symbol(name: Str) -> Int {
  let terminated = name.terminated();
  unsafe { dlsym(0, terminated.bytes) }
}
