// The parts of an ELF file that objects, executables and shared libraries share: the file header,
// section headers and symbols. The numbers are those of the System V ABI and its x86-64 supplement.
module selfhost.link.elf.format

use selfhost.object.bytes.Bytes;
use selfhost.object.bytes.align_up;
use selfhost.object.object.Role;
use selfhost.object.object.Section;
use selfhost.object.object.SectionKind;
use selfhost.object.object.Symbol;
use xiom.mem;

pub const HEADER_SIZE: Int = 64;
pub const SEGMENT_HEADER_SIZE: Int = 56;
pub const SECTION_HEADER_SIZE: Int = 64;
pub const SYMBOL_SIZE: Int = 24;
pub const RELOCATION_SIZE: Int = 24;

/// The first eight bytes: the magic number, 64 bits, little-endian, version 1.
pub const IDENTITY: Int = 0x0001_0102_464C_457F;
pub const EM_X86_64: Int = 62;
pub const ET_REL: Int = 1;
pub const ET_DYN: Int = 3;

pub const SHT_PROGBITS: Int = 1;
pub const SHT_SYMTAB: Int = 2;
pub const SHT_STRTAB: Int = 3;
pub const SHT_RELA: Int = 4;
pub const SHT_DYNAMIC: Int = 6;
pub const SHT_NOTE: Int = 7;
pub const SHT_NOBITS: Int = 8;
pub const SHT_DYNSYM: Int = 11;
pub const SHT_INIT_ARRAY: Int = 14;
pub const SHT_FINI_ARRAY: Int = 15;
pub const SHT_GNU_HASH: Int = 0x6FFF_FFF6;
pub const SHT_GNU_VERDEF: Int = 0x6FFF_FFFD;
pub const SHT_GNU_VERNEED: Int = 0x6FFF_FFFE;
pub const SHT_GNU_VERSYM: Int = 0x6FFF_FFFF;

pub const SHF_WRITE: Int = 0x1;
pub const SHF_ALLOC: Int = 0x2;
pub const SHF_EXECINSTR: Int = 0x4;
pub const SHF_INFO_LINK: Int = 0x40;
pub const SHF_TLS: Int = 0x400;

pub const R_X86_64_64: Int = 1;
pub const R_X86_64_PC32: Int = 2;
pub const R_X86_64_PLT32: Int = 4;
pub const R_X86_64_GLOB_DAT: Int = 6;
pub const R_X86_64_RELATIVE: Int = 8;
pub const R_X86_64_GOTPCREL: Int = 9;
pub const R_X86_64_32: Int = 10;
pub const R_X86_64_DTPMOD64: Int = 16;
pub const R_X86_64_TPOFF64: Int = 18;
pub const R_X86_64_TLSLD: Int = 20;
pub const R_X86_64_DTPOFF32: Int = 21;
pub const R_X86_64_GOTTPOFF: Int = 22;
pub const R_X86_64_TPOFF32: Int = 23;

pub const DT_SONAME: Int = 14;

const STB_GLOBAL: Int = 0x10;
const STT_OBJECT: Int = 1;
const STT_FUNC: Int = 2;
const STT_SECTION: Int = 3;
const STT_TLS: Int = 6;

/// A section of the file. `size` is set first, so that addresses can be given before `bytes` exist.
pub type FileSection = {
  name: Str;
  kind: Int;
  flags: Int;
  alignment: Int;
  size: Int;
  entry_size: Int;
  link: Int;
  info: Int;
  address: Int;
  offset: Int;
  bytes: Bytes;
}

pub fn FileSection.new(name: Str, kind: Int, flags: Int, alignment: Int, size: Int) -> FileSection {
  let entry_size = match kind {
    SHT_SYMTAB | SHT_DYNSYM => SYMBOL_SIZE,
    SHT_RELA => RELOCATION_SIZE,
    SHT_DYNAMIC => 16,
    SHT_INIT_ARRAY | SHT_FINI_ARRAY => 8,
    SHT_GNU_VERSYM => 2,
    _ => 0,
  };
  let bytes = Bytes.new();
  FileSection{
    name,
    kind,
    flags,
    alignment,
    size,
    entry_size,
    link: 0,
    info: 0,
    address: 0,
    offset: 0,
    bytes,
  }
}

pub fn FileSection.holding(
  name: Str,
  kind: Int,
  flags: Int,
  alignment: Int,
  bytes: Bytes,
) -> FileSection {
  var section = FileSection.new(name, kind, flags, alignment, bytes.len());
  section.bytes = bytes;
  section
}

/// Takes the bytes of one of the object's sections.
pub fn FileSection.taking(kind: SectionKind, section: &mut Section) -> FileSection {
  let writable = SHF_ALLOC | SHF_WRITE;
  let (name, file_kind, flags) = match kind {
    SectionKind.Text => (".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR),
    SectionKind.ReadOnly => (".rodata", SHT_PROGBITS, SHF_ALLOC),
    SectionKind.Unwind => (".eh_frame", SHT_PROGBITS, SHF_ALLOC),
    SectionKind.UnwindIndex => (".eh_frame_hdr", SHT_PROGBITS, SHF_ALLOC),
    SectionKind.ThreadData => (".tdata", SHT_PROGBITS, writable | SHF_TLS),
    SectionKind.ThreadZeros => (".tbss", SHT_NOBITS, writable | SHF_TLS),
    SectionKind.Initialisers => (".init_array", SHT_INIT_ARRAY, writable),
    SectionKind.Finalisers => (".fini_array", SHT_FINI_ARRAY, writable),
    SectionKind.Relocated => (".data.rel.ro", SHT_PROGBITS, writable),
    SectionKind.Data => (".data", SHT_PROGBITS, writable),
    SectionKind.Zeros => (".bss", SHT_NOBITS, writable),
    _ => (kind.debug_name(), SHT_PROGBITS, 0),
  };
  var taken = FileSection.new(name, file_kind, flags, section.alignment, section.size());
  mem.swap(&mut taken.bytes, &mut section.bytes);
  taken
}

pub fn FileSection.end(&self) -> Int { self.address + self.size }

pub type ElfFile = {
  kind: Int;
  entry: Int;
  segment_headers: Bytes;
  /// The first is the null section, so that 0 can mean none.
  sections: Vec[FileSection];
}

pub fn ElfFile.new(kind: Int) -> ElfFile {
  ElfFile{
    kind,
    entry: 0,
    segment_headers: Bytes.new(),
    sections: [FileSection.new("", 0, 0, 0, 0)],
  }
}

/// Gives the section's number.
pub fn ElfFile.add(&mut self, section: FileSection) -> Int {
  self.sections.push(section);
  self.sections.len() - 1
}

/// The whole file. A section that has an address lies at that offset, and the others follow.
pub fn ElfFile.write(&mut self) -> Bytes {
  var names = Bytes.new();
  var name_offsets = Vec[Int].new();
  let names_number = self.add(FileSection.new(".shstrtab", SHT_STRTAB, 0, 1, 0));
  for section in self.sections { name_offsets.push(names.put_text(section.name)); }
  self.sections[names_number] = FileSection.holding(".shstrtab", SHT_STRTAB, 0, 1, names);

  let headers_offset = align_up(self.give_offsets(), 8);
  var out = Bytes.with_capacity(headers_offset + self.sections.len() * SECTION_HEADER_SIZE);
  self.write_header(&mut out, headers_offset);
  out.put_all(&self.segment_headers.data);
  for section in self.sections {
    if section.bytes.len() == 0 { continue; }
    out.pad_to(section.offset);
    out.put_all(&section.bytes.data);
  }
  out.pad_to(headers_offset);
  for number in 0..self.sections.len() {
    self.sections[number].write_header(&mut out, name_offsets[number]);
  }
  out
}

/// Gives the end of the last section.
fn ElfFile.give_offsets(&mut self) -> Int {
  var end = HEADER_SIZE + self.segment_headers.len();
  for number in 1..self.sections.len() {
    let section = &mut self.sections[number];
    let is_loaded = section.address != 0;
    section.offset = if is_loaded { section.address } else { align_up(end, section.alignment) };
    end = section.offset + section.bytes.len();
  }
  end
}

fn ElfFile.write_header(&self, out: &mut Bytes, section_headers: Int) {
  let segment_count = self.segment_headers.len() / SEGMENT_HEADER_SIZE;
  out.put64(IDENTITY);
  out.put64(0);
  out.put16(self.kind);
  out.put16(EM_X86_64);
  out.put32(1);
  out.put64(self.entry);
  out.put64(if segment_count > 0 { HEADER_SIZE } else { 0 });
  out.put64(section_headers);
  out.put32(0);
  out.put16(HEADER_SIZE);
  out.put16(if segment_count > 0 { SEGMENT_HEADER_SIZE } else { 0 });
  out.put16(segment_count);
  out.put16(SECTION_HEADER_SIZE);
  out.put16(self.sections.len());
  out.put16(self.sections.len() - 1);
}

fn FileSection.write_header(&self, out: &mut Bytes, name: Int) {
  out.put32(name);
  out.put32(self.kind);
  out.put64(self.flags);
  out.put64(self.address);
  out.put64(self.offset);
  out.put64(self.size);
  out.put32(self.link);
  out.put32(self.info);
  out.put64(self.alignment);
  out.put64(self.entry_size);
}

/// Symbols and their names. The local ones must be added first.
pub type SymbolTable = { entries: Bytes; names: Bytes; first_global: Int; }

pub fn SymbolTable.new() -> SymbolTable {
  var table = SymbolTable{ entries: Bytes.new(), names: Bytes.new(), first_global: 1 };
  table.entries.pad_to(SYMBOL_SIZE);
  table.names.put8(0);
  table
}

pub fn SymbolTable.len(&self) -> Int { self.entries.len() / SYMBOL_SIZE }

/// Gives the symbol's number. `section` is 0 for an import.
pub fn SymbolTable.add(&mut self, symbol: &Symbol, section: Int, value: Int) -> Int {
  let number = self.len();
  let is_global = symbol.is_exported || symbol.is_imported();
  if !is_global { self.first_global = number + 1; }
  let kind = match symbol.role {
    Role.Function | Role.ImportedFunction => STT_FUNC,
    Role.SectionStart => STT_SECTION,
    _ => if symbol.section.is_thread_local() { STT_TLS } else { STT_OBJECT },
  };
  self.entries.put32(if symbol.name.is_empty() { 0 } else { self.names.put_text(symbol.name) });
  self.entries.put16(if is_global { kind | STB_GLOBAL } else { kind });
  self.entries.put16(section);
  self.entries.put64(value);
  self.entries.put64(symbol.size);
  number
}

/// Adds `.symtab` and `.strtab`, and gives the number of the first.
pub fn ElfFile.add_symbols(&mut self, table: SymbolTable) -> Int {
  let number = self.add(FileSection.holding(".symtab", SHT_SYMTAB, 0, 8, table.entries));
  self.sections[number].info = table.first_global;
  self.sections[number].link = number + 1;
  self.add(FileSection.holding(".strtab", SHT_STRTAB, 0, 1, table.names));
  number
}

pub fn put_relocation(out: &mut Bytes, offset: Int, kind: Int, symbol: Int, addend: Int) {
  out.put64(offset);
  out.put32(kind);
  out.put32(symbol);
  out.put64(addend);
}
