// The parts that COFF objects and PE images share: the file header, section headers and symbols.
// The numbers are those of Microsoft's PE format specification.
module selfhost.link.pe.format

use selfhost.object.bytes.Bytes;
use selfhost.object.object.Role;
use selfhost.object.object.SectionKind;
use selfhost.object.object.Symbol;

pub const MACHINE_AMD64: Int = 0x8664;
pub const FILE_HEADER_SIZE: Int = 20;
pub const SECTION_HEADER_SIZE: Int = 40;

const SHORT_NAME_SIZE: Int = 8;
const SYMBOL_SIZE: Int = 18;

pub const HOLDS_CODE: Int = 0x20;
pub const HOLDS_DATA: Int = 0x40;
pub const HOLDS_ZEROS: Int = 0x80;
pub const DISCARDABLE: Int = 0x0200_0000;
const EXECUTABLE: Int = 0x2000_0000;
pub const READABLE: Int = 0x4000_0000;
const WRITABLE: Int = 0x8000_0000;

const TYPE_FUNCTION: Int = 0x20;
const CLASS_EXTERNAL: Int = 2;
const CLASS_STATIC: Int = 3;

pub type SectionHeader = {
  name: Str;
  flags: Int;
  /// Both are 0 in an object.
  address: Int;
  memory_size: Int;
  offset: Int;
  file_size: Int;
  relocations: Int;
  relocation_count: Int;
}

pub fn SectionHeader.new(name: Str, flags: Int) -> SectionHeader {
  SectionHeader{
    name,
    flags,
    address: 0,
    memory_size: 0,
    offset: 0,
    file_size: 0,
    relocations: 0,
    relocation_count: 0,
  }
}

pub fn SectionHeader.of(kind: SectionKind) -> SectionHeader {
  let constant = HOLDS_DATA | READABLE;
  match kind {
    SectionKind.Text => SectionHeader.new(".text", HOLDS_CODE | EXECUTABLE | READABLE),
    SectionKind.ReadOnly | SectionKind.Relocated => SectionHeader.new(".rdata", constant),
    SectionKind.Unwind => SectionHeader.new(".xdata", constant),
    SectionKind.UnwindIndex => SectionHeader.new(".pdata", constant),
    SectionKind.ThreadData | SectionKind.ThreadZeros =>
      SectionHeader.new(".tls$", constant | WRITABLE),
    SectionKind.Initialisers => SectionHeader.new(".CRT$XCU", constant),
    SectionKind.Finalisers => SectionHeader.new(".dtors", constant),
    SectionKind.Data => SectionHeader.new(".data", constant | WRITABLE),
    SectionKind.Zeros => SectionHeader.new(".bss", HOLDS_ZEROS | READABLE | WRITABLE),
    _ => SectionHeader.new(kind.debug_name(), constant | DISCARDABLE),
  }
}

/// Symbols, and the names that are too long for a symbol or a section header.
pub type SymbolTable = { entries: Bytes; names: Bytes; }

pub fn SymbolTable.new() -> SymbolTable {
  var table = SymbolTable{ entries: Bytes.new(), names: Bytes.new() };
  table.names.put32(0);
  table
}

pub fn SymbolTable.len(&self) -> Int { self.entries.len() / SYMBOL_SIZE }

/// Gives the symbol's number. `section` counts from 1, and is 0 for an import.
pub fn SymbolTable.add(&mut self, symbol: Symbol, section: Int) -> Int {
  let number = self.len();
  if symbol.name.len() > SHORT_NAME_SIZE {
    self.entries.put32(0);
    self.entries.put32(self.names.put_text(symbol.name));
  } else {
    put_short_name(&mut self.entries, symbol.name);
  }
  self.entries.put32(symbol.offset);
  self.entries.put16(section);
  let is_function = symbol.role is Role.Function | Role.ImportedFunction;
  self.entries.put16(if is_function { TYPE_FUNCTION } else { 0 });
  self.entries.put8(if symbol.is_exported || section == 0 { CLASS_EXTERNAL } else { CLASS_STATIC });
  self.entries.put8(0);
  number
}

pub fn SymbolTable.write(&mut self, out: &mut Bytes) {
  self.names.set32(0, self.names.len());
  out.put_all(&self.entries.data);
  out.put_all(&self.names.data);
}

fn put_short_name(out: &mut Bytes, name: Str) {
  let end = out.len() + SHORT_NAME_SIZE;
  out.put_all(name.as_bytes());
  out.pad_to(end);
}

/// `symbols_offset` is where `symbols` will be written. `optional` is the header of an image.
pub fn put_headers(
  out: &mut Bytes,
  sections: Slice[SectionHeader],
  symbols: &mut SymbolTable,
  symbols_offset: Int,
  optional: Slice[UInt8],
  flags: Int,
) {
  out.put16(MACHINE_AMD64);
  out.put16(sections.len());
  out.put32(0); // The time.
  out.put32(symbols_offset);
  out.put32(symbols.len());
  out.put16(optional.len());
  out.put16(flags);
  out.put_all(optional);
  for section in sections {
    let is_long = section.name.len() > SHORT_NAME_SIZE;
    put_short_name(
      out,
      if is_long { "/" + symbols.names.put_text(section.name).to_str() } else { section.name },
    );
    out.put32(section.memory_size);
    out.put32(section.address);
    out.put32(section.file_size);
    out.put32(section.offset);
    out.put32(section.relocations);
    out.put32(0);
    out.put32(section.relocation_count);
    out.put32(section.flags);
  }
}
