// Where the running program keeps its variables, and the functions that it has loaded.
module runtime.os.image

use runtime.os.thread;
use runtime.os.wide;

type Section = { name: [8]UInt8; size: UInt32; address: UInt32; rest: [5]UInt32; flags: UInt32; }
type ThreadStorage = { start: Int; end: Int; index: *UInt32; }

extern "C" {
  fn GetModuleHandleW(name: Int) -> Int;
  fn GetCurrentProcess() -> Int;
  fn K32EnumProcessModules(process: Int, modules: *Int, size: Int32, needed: *Int32) -> Int32;
  fn GetProcAddress(library: Int, name: *UInt8) -> Int;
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

/// The address of a function that the program or a loaded DLL exports, or 0. The C library comes
/// before the system's DLLs, some of which have lesser functions of the same names.
#[unsafe_direct]
pub fn find_symbol(name: Str) -> Int {
  let (terminated, c_library) = (name.terminated(), wide.encode("ucrtbase.dll").unwrap());
  var libraries = unsafe { [GetModuleHandleW(0), GetModuleHandleW(c_library.data as Int)] };
  libraries.extend(&loaded_libraries());
  for library in libraries {
    let address = unsafe { GetProcAddress(library, terminated.bytes) };
    if address != 0 { return address; }
  }
  0
}

#[unsafe_direct]
fn loaded_libraries() -> Vec[Int] {
  var libraries = Vec[Int].new();
  var needed: Int32 = 0;
  loop {
    let room = (libraries.len() * 8) as Int32;
    unsafe {
      K32EnumProcessModules(GetCurrentProcess(), libraries.data, room, &mut needed as *Int32);
    }
    libraries.resize(needed as Int / 8, 0);
    if needed <= room { return libraries; }
  }
}
