// The code that a C toolchain would take from its start files and its static C library.
module selfhost.link.pe.start

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.unwind.Duty;
use selfhost.link.pe.unwind.Handler;
use selfhost.link.pe.unwind.describe_function;
use selfhost.link.pe.unwind.find_handler;
use selfhost.object.code.RelocationKind;
use selfhost.object.frame.FrameChange;
use selfhost.object.frame.FrameStep;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

/// A call needs 32 bytes for its callee, and 8 more keep the stack aligned.
const SMALL_FRAME: Int = 40;

const PROCESS_DETACH: UInt8 = 0;
const PROCESS_ATTACH: UInt8 = 1;

/// Writes a function whose frame is made by one instruction.
type Writer = { object: &mut Object; start: Int; frame_size: Int; handler: Option[Handler]; }

fn Writer.begin(object: &mut Object, frame_size: Int) -> Writer {
  let start = object[SectionKind.Text].begin_item(16);
  var writer = Writer{ object, start, frame_size, handler: None };
  writer.put([0x48, 0x83, 0xEC, frame_size as UInt8]); // sub rsp, frame_size
  writer
}

fn Writer.put(&mut self, bytes: Slice[UInt8]) {
  self.object[SectionKind.Text].bytes.put_all(bytes);
}

fn Writer.call(&mut self, callee: SymbolId) {
  self.put([0xE8]);
  self.object[SectionKind.Text].put_reference(RelocationKind.Distance, callee, 0);
}

fn Writer.end(&mut self, symbol: SymbolId) {
  self.put([0x48, 0x83, 0xC4, self.frame_size as UInt8, 0xC3]); // add rsp, frame_size; ret
  self.object.define(symbol, SectionKind.Text, self.start);
  let change = FrameChange.Allocate(self.frame_size as Int32);
  describe_function(self.object, symbol, [FrameStep{ offset: 4, change }], self.handler);
}

/// Calls C's `main`, which never returns, with the arguments as the C library splits them.
pub fn add_program_start(object: &mut Object, main: SymbolId) -> SymbolId {
  let start = object.declare("_start");
  let split = object.import_function("_configure_narrow_argv");
  let count = object.import_function("__p___argc");
  let arguments = object.import_function("__p___argv");
  var writer = Writer.begin(object, SMALL_FRAME);
  writer.put([0xB9, 1, 0, 0, 0]); // mov ecx, 1: no wildcards
  writer.call(split);
  writer.call(count);
  writer.put([0x8B, 0x18]); // mov ebx, [rax]
  writer.call(arguments);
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
pub fn add_task_root(object: &mut Object) {
  if let Some(symbol) = object.take_import("xiom_task_root") {
    let handler = find_handler(object, Duty.TaskRoot);
    var writer = Writer.begin(object, SMALL_FRAME);
    writer.handler = handler;
    writer.put([0xFF, 0xD3, 0xCC]); // call rbx; int3
    writer.end(symbol);
  }
}

/// One of C's formatting functions, which ucrtbase has only in a general form. That takes options,
/// a destination, a format, a locale and the address of the other arguments.
type Formatter = { name: Str; general: Str; options: UInt8; destination: Destination; }

enum Destination { StandardOutput, Stream, Buffer, SizedBuffer }

const STANDARD_SNPRINTF: UInt8 = 2;

const FORMATTERS: [5]Formatter = [
  Formatter{
    name: "printf",
    general: "__stdio_common_vfprintf",
    options: 0,
    destination: Destination.StandardOutput,
  },
  Formatter{
    name: "fprintf",
    general: "__stdio_common_vfprintf",
    options: 0,
    destination: Destination.Stream,
  },
  Formatter{
    name: "sprintf",
    general: "__stdio_common_vsprintf",
    options: 0,
    destination: Destination.Buffer,
  },
  Formatter{
    name: "sscanf",
    general: "__stdio_common_vsscanf",
    options: 0,
    destination: Destination.Buffer,
  },
  Formatter{
    name: "snprintf",
    general: "__stdio_common_vsprintf",
    options: STANDARD_SNPRINTF,
    destination: Destination.SizedBuffer,
  },
];

pub fn add_formatters(object: &mut Object) {
  add_task_root(object);
  for formatter in FORMATTERS {
    if let Some(symbol) = object.take_import(formatter.name) {
      add_formatter(object, symbol, formatter);
    }
  }
}

/// The caller leaves room for the four register arguments below the others, at `rsp + 64` here.
/// Storing them there puts all the arguments in one row.
fn add_formatter(object: &mut Object, symbol: SymbolId, formatter: Formatter) {
  let general = object.import_function(formatter.general);
  let stream_of = object.import_function("__acrt_iob_func");
  var writer = Writer.begin(object, 56);
  writer.put([0x48, 0x89, 0x4C, 0x24, 64, 0x48, 0x89, 0x54, 0x24, 72]); // Store rcx and rdx.
  writer.put([0x4C, 0x89, 0x44, 0x24, 80, 0x4C, 0x89, 0x4C, 0x24, 88]); // Store r8 and r9.
  match formatter.destination {
    Destination.StandardOutput => {
      writer.put([0xB9, 1, 0, 0, 0]); // mov ecx, 1
      writer.call(stream_of);
      writer.put([0x48, 0x89, 0xC1]); // mov rcx, rax
      writer.put([0x48, 0x8B, 0x54, 0x24, 64]); // mov rdx, [rsp + 64]
      writer.pass_stream(72);
    }
    Destination.Stream => writer.pass_stream(80),
    Destination.Buffer => {
      writer.put([0x49, 0x89, 0xD1, 0x49, 0x83, 0xC8, 0xFF]); // mov r9, rdx; or r8, -1
      writer.pass_buffer(80);
    }
    Destination.SizedBuffer => {
      writer.put([0x4D, 0x89, 0xC1, 0x49, 0x89, 0xD0]); // mov r9, r8; mov r8, rdx
      writer.pass_buffer(88);
    }
  }
  writer.put([0x48, 0x89, 0xCA]); // mov rdx, rcx
  writer.put([0xB9, formatter.options, 0, 0, 0]); // mov ecx, options
  writer.call(general);
  writer.end(symbol);
}

/// `rest` is where the arguments after the format are.
fn Writer.pass_stream(&mut self, rest: UInt8) {
  self.put([0x49, 0x89, 0xD0, 0x45, 0x31, 0xC9]); // mov r8, rdx; xor r9d, r9d
  self.pass_rest(rest, 32);
}

fn Writer.pass_buffer(&mut self, rest: UInt8) {
  self.put([0x48, 0x83, 0x64, 0x24, 32, 0]); // and qword [rsp + 32], 0
  self.pass_rest(rest, 40);
}

fn Writer.pass_rest(&mut self, rest: UInt8, slot: UInt8) {
  self.put([0x48, 0x8D, 0x44, 0x24, rest]); // lea rax, [rsp + rest]
  self.put([0x48, 0x89, 0x44, 0x24, slot]); // mov [rsp + slot], rax
}
