// The code that a C toolchain would take from `crt1.o` and `libc_nonshared.a`.
module selfhost.link.elf.start

use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.object.code.THREAD_BLOCK;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

const START: [23]UInt8 = [
  0x31, 0xED, // xor ebp, ebp
  0x49, 0x89, 0xD1, // mov r9, rdx: the loader's function to run at exit
  0x5E, // pop rsi: argc
  0x48, 0x89, 0xE2, // mov rdx, rsp: argv
  0x48, 0x83, 0xE4, 0xF0, // and rsp, -16
  0x50, 0x54, // push rax, push rsp: the stack's end
  0x45, 0x31, 0xC0, // xor r8d, r8d
  0x31, 0xC9, // xor ecx, ecx
  0x48, 0x8D, 0x3D, // lea rdi, [rip + main]
];

const CALL_THROUGH_SLOT: Int = 0x15FF;
const JUMP_THROUGH_SLOT: Int = 0x25FF;
const HALT: Int = 0xF4;

/// Adds `_start`, which has libc call `main`.
pub fn add_start(object: &mut Object, main: SymbolId) -> SymbolId {
  let start_main = object.import_function("__libc_start_main");
  let text = &mut object[SectionKind.Text];
  let offset = text.begin_item(16);
  text.bytes.put_all(&START);
  text.put_reference(RelocationKind.Distance, main, 0);
  text.bytes.put16(CALL_THROUGH_SLOT);
  text.put_reference(RelocationKind.AddressSlot, start_main, 0);
  text.bytes.put8(HALT);
  let start = object.declare("_start");
  object.define(start, SectionKind.Text, offset);
  start
}

/// Defines `THREAD_BLOCK` by the ABI's local-dynamic sequence, which may name any variable.
pub fn add_thread_block(object: &mut Object) {
  if let Some(symbol) = object.take_import(THREAD_BLOCK) {
    object.has_own_thread_block = true;
    let look_up = object.import_function("__tls_get_addr");
    var variable = symbol;
    for id in object.definitions {
      if object.symbols[id].section.is_thread_local() { variable = id; }
    }
    let text = &mut object[SectionKind.Text];
    let offset = text.begin_item(16);
    text.bytes.put_all([0x50, 0x48, 0x8D, 0x3D]); // push rax; lea rdi, [rip + module]
    text.put_reference(RelocationKind.ThreadIndex, variable, 0);
    text.bytes.put16(CALL_THROUGH_SLOT);
    text.put_reference(RelocationKind.AddressSlot, look_up, 0);
    text.bytes.put_all([0x59, 0xC3]); // pop rcx; ret
    object.define(symbol, SectionKind.Text, offset);
  }
}

/// Defines the functions that glibc leaves out of its shared library. Each passes its arguments on
/// with nulls after them: no handle is needed, since our libraries are never unloaded.
pub fn add_forwarders(object: &mut Object) {
  forward(object, "atexit", "__cxa_atexit", [0x31, 0xF6, 0x31, 0xD2]); // Clear esi and edx.
  forward(object, "at_quick_exit", "__cxa_at_quick_exit", [0x31, 0xF6]); // Clear esi.
  forward(object, "pthread_atfork", "__register_atfork", [0x31, 0xC9]); // Clear ecx.
}

fn forward(object: &mut Object, name: Str, real_name: Str, preamble: Slice[UInt8]) {
  if let Some(symbol) = object.take_import(name) {
    let real = object.import_function(real_name);
    let text = &mut object[SectionKind.Text];
    let offset = text.begin_item(16);
    text.bytes.put_all(preamble);
    text.bytes.put16(JUMP_THROUGH_SLOT);
    text.put_reference(RelocationKind.AddressSlot, real, 0);
    object.define(symbol, SectionKind.Text, offset);
  }
}
