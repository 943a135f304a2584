// The code that a C toolchain would take from its start files and its static C library.
module selfhost.link.pe.start

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.supplied.add_inline_functions;
use selfhost.link.pe.unwind.Duty;
use selfhost.link.pe.unwind.find_handler;
use selfhost.link.pe.writer.SMALL_FRAME;
use selfhost.link.pe.writer.Writer;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

const PROCESS_DETACH: UInt8 = 0;
const PROCESS_ATTACH: UInt8 = 1;

/// Defines those of the object's imports that no DLL has.
pub fn add_formatters(object: &mut Object) {
  add_task_root(object);
  add_call(object);
  add_inline_functions(object);
}

/// Calls C's `main`, which never returns, with the arguments as the C library splits them.
pub fn add_program_start(object: &mut Object, main: SymbolId) -> SymbolId {
  let start = object.declare("_start");
  var writer = Writer.begin(object, SMALL_FRAME);
  writer.put([0xB9, 1, 0, 0, 0]); // mov ecx, 1: no wildcards
  writer.call_import("_configure_narrow_argv");
  writer.call_import("__p___argc");
  writer.put([0x8B, 0x18]); // mov ebx, [rax]
  writer.call_import("__p___argv");
  writer.put([0x89, 0xD9, 0x48, 0x8B, 0x10]); // mov ecx, ebx; mov rdx, [rax]
  writer.call(main);
  writer.put([0xCC]);
  writer.end(start);
  start
}

/// The loader calls this with its reason in edx.
pub fn add_library_start(object: &mut Object) -> SymbolId {
  let start = object.declare("_start");
  let initialisers = object.take_section(SectionKind.Initialisers).relocations;
  let finalisers = object.take_section(SectionKind.Finalisers).relocations;
  var writer = Writer.begin(object, SMALL_FRAME);
  writer.put([0x88, 0x54, 0x24, 0x20]); // mov [rsp + 32], dl
  for listed in initialisers { writer.call_for(PROCESS_ATTACH, listed.target); }
  for listed in finalisers { writer.call_for(PROCESS_DETACH, listed.target); }
  writer.put([0xB8, 1, 0, 0, 0]); // mov eax, 1
  writer.end(start);
  start
}

fn Writer.call_for(&mut self, reason: UInt8, callee: SymbolId) {
  self.put([0x80, 0x7C, 0x24, 0x20, reason, 0x75, 0x05]); // cmp byte [rsp + 32], reason; jne over
  self.call(callee);
}

/// The first frame on a task's stack. Its handler gets the exceptions that no other takes.
fn add_task_root(object: &mut Object) {
  if let Some(symbol) = object.take_import("xiom_task_root") {
    let handler = find_handler(object, Duty.TaskRoot);
    var writer = Writer.begin(object, SMALL_FRAME);
    writer.handler = handler;
    writer.put([0xFF, 0xD3, 0xCC]); // call rbx; int3
    writer.end(symbol);
  }
}

/// Calls its first argument with its second.
fn add_call(object: &mut Object) {
  if let Some(symbol) = object.take_import("xiom_call") {
    var writer = Writer.begin(object, SMALL_FRAME);
    writer.put([0x48, 0x87, 0xCA, 0xFF, 0xD2]); // xchg rcx, rdx; call rdx
    writer.end(symbol);
  }
}
