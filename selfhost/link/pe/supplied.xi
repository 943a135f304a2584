// The standard functions that Microsoft's headers define inline, so that no DLL exports them.
//
// Each formatting function is a call of a general one, which takes options, a destination, a
// format, a locale and the address of the other arguments:
//
//   printf(format, ...)    __stdio_common_vfprintf(options, stdout, format, null, &...)
module selfhost.link.pe.supplied

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.writer.SMALL_FRAME;
use selfhost.link.pe.writer.Writer;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

enum Destination { Standard(stream: UInt8), Stream, Buffer, SizedBuffer }

/// With `v` before it, `name` takes a `va_list`. `general` follows `__stdio_common_`.
type Formatter = { name: Str; general: Str; options: UInt8; destination: Destination; }

/// Options of the general functions.
const STANDARD_SNPRINTF: UInt8 = 0x2;
const WIDE_STRINGS: UInt8 = 0x4;
const EXACT_ROUNDING: UInt8 = 0x20;

/// Room for six arguments. The caller's own lie above it and the return address.
const FRAME: Int = 56;
const INCOMING: Int = FRAME + 8;

/// rcx, rdx, r8 and r9.
const REGISTERS: [4]UInt8 = [1, 2, 8, 9];
const RAX: UInt8 = 0;

const STORE: UInt8 = 0x89;
const LOAD: UInt8 = 0x8B;
const LOAD_ADDRESS: UInt8 = 0x8D;

fn formatters() -> Vec[Formatter] {
  let (narrow, wide) = (EXACT_ROUNDING, EXACT_ROUNDING | WIDE_STRINGS);
  let row = |name: Str, general: Str, options: UInt8, destination: Destination| {
    Formatter{ name, general, options, destination }
  };
  [
    row("printf", "vfprintf", narrow, Destination.Standard(1)),
    row("fprintf", "vfprintf", narrow, Destination.Stream),
    row("sprintf", "vsprintf", narrow, Destination.Buffer),
    row("snprintf", "vsprintf", narrow | STANDARD_SNPRINTF, Destination.SizedBuffer),
    row("sprintf_s", "vsprintf_s", narrow, Destination.SizedBuffer),
    row("wprintf", "vfwprintf", wide, Destination.Standard(1)),
    row("fwprintf", "vfwprintf", wide, Destination.Stream),
    row("swprintf", "vswprintf", wide, Destination.SizedBuffer),
    row("scanf", "vfscanf", 0, Destination.Standard(0)),
    row("fscanf", "vfscanf", 0, Destination.Stream),
    row("sscanf", "vsscanf", 0, Destination.Buffer),
  ]
}

pub fn add_inline_functions(object: &mut Object) {
  for formatter in formatters() {
    for prefix in ["", "v"] {
      if let Some(symbol) = object.take_import(prefix + formatter.name) {
        add_formatter(object, symbol, &formatter, prefix == "v");
      }
    }
  }
  for name in ["fabs", "frexp", "ldexp"] {
    if let Some(symbol) = object.take_import(name + "f") { add_float_form(object, symbol, name); }
  }
}

fn add_float_form(object: &mut Object, symbol: SymbolId, double_form: Str) {
  var writer = Writer.begin(object, SMALL_FRAME);
  writer.put([0xF3, 0x0F, 0x5A, 0xC0]); // cvtss2sd xmm0, xmm0
  writer.call_import(double_form);
  writer.put([0xF2, 0x0F, 0x5A, 0xC0]); // cvtsd2ss xmm0, xmm0
  writer.end(symbol);
}

/// Where an argument of the general function comes from.
enum Source { Number(value: Int), Fetched, Argument(index: Int), AddressOf(index: Int) }

fn add_formatter(object: &mut Object, symbol: SymbolId, formatter: &Formatter, has_list: Bool) {
  var writer = Writer.begin(object, FRAME);
  // The caller leaves room for the arguments in registers, so that all of them can lie in one row.
  for index in 0..4 { writer.on_stack(STORE, REGISTERS[index], INCOMING + index * 8); }
  var sources = [Source.Number(formatter.options)];
  var format = 1;
  match formatter.destination {
    Destination.Standard(stream) => {
      writer.put([0xB9, stream, 0, 0, 0]); // mov ecx, stream
      writer.call_import("__acrt_iob_func");
      sources.push(Source.Fetched);
      format = 0;
    }
    Destination.Stream => sources.push(Source.Argument(0)),
    Destination.Buffer => sources.extend([Source.Argument(0), Source.Number(-1)]),
    Destination.SizedBuffer => {
      sources.extend([Source.Argument(0), Source.Argument(1)]);
      format = 2;
    }
  }
  let rest = if has_list { Source.Argument(format + 1) } else { Source.AddressOf(format + 1) };
  sources.extend([Source.Argument(format), Source.Number(0), rest]);
  for index in 0..sources.len() {
    writer.fetch(sources[index], REGISTERS.get(index).unwrap_or(RAX));
    if index >= 4 { writer.on_stack(STORE, RAX, index * 8); }
  }
  writer.call_import("__stdio_common_" + formatter.general);
  writer.end(symbol);
}

fn Writer.fetch(&mut self, source: Source, register: UInt8) {
  let (prefix, target) = (0x48 | register >> 3, 0xC0 | register & 7);
  match source {
    Source.Number(value) => {
      self.put([prefix, 0xC7, target]); // mov register, value
      self.object[SectionKind.Text].bytes.put32(value);
    }
    Source.Fetched => self.put([prefix, STORE, target]), // mov register, rax
    Source.Argument(index) => self.on_stack(LOAD, register, INCOMING + index * 8),
    Source.AddressOf(index) => self.on_stack(LOAD_ADDRESS, register, INCOMING + index * 8),
  }
}

/// An instruction between a register and `[rsp + offset]`.
fn Writer.on_stack(&mut self, opcode: UInt8, register: UInt8, offset: Int) {
  self.put([0x48 | (register & 8) >> 1, opcode, 0x44 | (register & 7) << 3, 0x24, offset as UInt8]);
}
