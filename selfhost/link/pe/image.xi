// Links an object into a Windows executable or DLL, with ASLR and DEP.
module selfhost.link.pe.image

use selfhost.ir.program.SymbolId;
use selfhost.link.failure.LinkFailure;
use selfhost.link.failure.MOST_IMAGE_BYTES;
use selfhost.link.failure.too_large;
use selfhost.link.options.LinkOptions;
use selfhost.link.options.OutputKind;
use selfhost.link.pe.directories;
use selfhost.link.pe.directories.Directory;
use selfhost.link.pe.format;
use selfhost.link.pe.format.SectionHeader;
use selfhost.link.pe.format.SymbolTable;
use selfhost.link.pe.libraries.Source;
use selfhost.link.pe.prepare.resolve_slots;
use selfhost.link.slots.add_stubs;
use selfhost.object.bytes.Bytes;
use selfhost.object.bytes.align_up;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.SECTION_KINDS;
use selfhost.object.object.SectionKind;

const PAGE_SIZE: Int = 4096;
const FILE_ALIGNMENT: Int = 512;
const HEADERS_SIZE: Int = 1024;
const DOS_HEADER_SIZE: Int = 64;

const PROGRAM_BASE: Int = 0x1_4000_0000;
const LIBRARY_BASE: Int = 0x1_8000_0000;
const STACK_SIZE: Int = 8 << 20;
const HEAP_SIZE: Int = 1 << 20;

const PE32_PLUS: Int = 0x20B;
/// Executable, and aware of large addresses.
const IMAGE_FLAGS: Int = 0x22;
const IS_DLL: Int = 0x2000;
/// High-entropy addresses, a base that may move, and data that cannot be executed.
const PROTECTIONS: Int = 0x160;
const SUBSYSTEM_CONSOLE: Int = 3;
const OLDEST_WINDOWS: Int = 6;
const BASE_RELOCATION_DIR64: Int = 0xA000;

const DIRECTORY_COUNT: Int = 16;
const EXPORTS: Int = 0;
const IMPORTS: Int = 1;
const FUNCTIONS: Int = 3;
const BASE_RELOCATIONS: Int = 5;
const BUILD_ID: Int = 6;
const THREAD_STORAGE: Int = 9;
const IMPORT_ADDRESSES: Int = 12;

type Image = {
  object: Object;
  is_library: Bool;
  /// Relative to the read-only section until the image is laid out.
  directories: Vec[Directory];
  /// The sections of the object, in order. Base relocations follow them.
  kinds: Vec[SectionKind];
  headers: Vec[SectionHeader];
  /// The place in `headers` of each kind of section.
  places: Vec[Int];
  memory_end: Int;
  file_end: Int;
}

pub fn write_pe(
  object: Object,
  entry: SymbolId,
  sources: Slice[Source],
  options: &LinkOptions,
) -> Result[Bytes, LinkFailure] {
  var image = Image{
    object,
    is_library: options.kind == OutputKind.SharedLibrary,
    directories: Vec[Directory].filled(DIRECTORY_COUNT, directories.ABSENT),
    kinds: Vec[SectionKind].new(),
    headers: Vec[SectionHeader].new(),
    places: Vec[Int].filled(SECTION_KINDS.len(), 0),
    memory_end: PAGE_SIZE,
    file_end: HEADERS_SIZE,
  };
  image.add_directories(sources, options.name);
  image.lay_out();
  if image.memory_end > MOST_IMAGE_BYTES { return Err(too_large()); }
  let base_relocations = image.relocate();
  let last = SectionHeader.new(".reloc", format.HOLDS_DATA | format.READABLE | format.DISCARDABLE);
  image.directories[BASE_RELOCATIONS] = Directory{
    offset: image.memory_end,
    size: base_relocations.len(),
  };
  image.add_section(last, base_relocations.len(), base_relocations.len());
  Ok(image.write(entry, &base_relocations))
}

fn Image.add_directories(&mut self, sources: Slice[Source], own_name: Str) {
  add_stubs(&mut self.object, [
    SectionKind.Text,
    SectionKind.ReadOnly,
    SectionKind.Data,
    SectionKind.ThreadData,
  ]);
  var imports = directories.add_imports(&mut self.object, sources);
  let thread_index = self.object.declare("_tls_index");
  resolve_slots(&mut self.object, &mut imports.slots, thread_index);
  self.directories[IMPORTS] = imports.libraries;
  self.directories[IMPORT_ADDRESSES] = imports.addresses;
  self.directories[THREAD_STORAGE] = directories.add_thread_storage(&mut self.object, thread_index);
  self.directories[BUILD_ID] = directories.add_build_id(&mut self.object[SectionKind.ReadOnly]);
  // A program's name is left out, so that its bytes do not depend on it.
  let name = if self.is_library { own_name } else { "" };
  self.directories[EXPORTS] = directories.add_exports(&mut self.object, name);
}

fn Image.lay_out(&mut self) {
  for kind in self.object.used_sections() {
    self.kinds.push(kind);
    self.places[kind as Int] = self.headers.len();
    var header = SectionHeader.of(kind);
    header.name = header.name.replace("$", "");
    self.add_section(header, self.object[kind].size(), self.object[kind].bytes.len());
  }
  let read_only = self.header_of(SectionKind.ReadOnly).address;
  for index in 0..DIRECTORY_COUNT {
    if self.directories[index].size > 0 { self.directories[index].offset += read_only; }
  }
  let functions = self.header_of(SectionKind.UnwindIndex);
  self.directories[FUNCTIONS] = Directory{ offset: functions.address, size: functions.memory_size };
}

/// The loader refuses a section of no size.
fn Image.add_section(&mut self, header: SectionHeader, memory_size: Int, file_size: Int) {
  let placed = SectionHeader{
    address: self.memory_end,
    memory_size: memory_size.max(1),
    offset: if file_size > 0 { self.file_end } else { 0 },
    file_size: align_up(file_size, FILE_ALIGNMENT),
    ..header
  };
  self.memory_end += align_up(placed.memory_size, PAGE_SIZE);
  self.file_end += placed.file_size;
  self.headers.push(placed);
}

fn Image.header_of(&self, kind: SectionKind) -> SectionHeader {
  self.headers[self.places[kind as Int]]
}

fn Image.address_of(&self, id: SymbolId) -> Int {
  let symbol = &self.object.symbols[id];
  self.headers[self.places[symbol.section as Int]].address + symbol.offset
}

fn Image.base(&self) -> Int { if self.is_library { LIBRARY_BASE } else { PROGRAM_BASE } }

/// Gives the table of the addresses that change if the image is loaded elsewhere.
fn Image.relocate(&mut self) -> Bytes {
  var moving = Vec[Int].new();
  for kind in self.kinds.clone() {
    let start = self.header_of(kind).address;
    for index in 0..self.object[kind].relocations.len() {
      let relocation = self.object[kind].relocations[index];
      let field = start + relocation.offset as Int;
      let target = self.address_of(relocation.target) + relocation.addend as Int;
      let value = match relocation.kind {
        RelocationKind.Distance => target - (field + 4),
        RelocationKind.ImageOffset => target,
        RelocationKind.SectionOffset | RelocationKind.ThreadOffset => {
          self.object.symbols[relocation.target].offset + relocation.addend as Int
        }
        RelocationKind.Address => {
          self.object[kind].bytes.set64(relocation.offset, self.base() + target);
          if !kind.is_debug() { moving.push(field); }
          continue;
        }
        _ => panic("a slot's relocation in PE"),
      };
      self.object[kind].bytes.set32(relocation.offset, value);
    }
  }
  write_base_relocations(&moving)
}

/// One block for each page. There is always one, since a loader moves no image that has none.
fn write_base_relocations(fields: Slice[Int]) -> Bytes {
  var out = Bytes.new();
  var next = 0;
  while next < fields.len() || out.len() == 0 {
    let page = fields.get(next).unwrap_or(PAGE_SIZE) & -PAGE_SIZE;
    let block = out.len();
    out.put32(page);
    out.put32(0);
    while next < fields.len() && fields[next] & -PAGE_SIZE == page {
      out.put16(BASE_RELOCATION_DIR64 | fields[next] - page);
      next += 1;
    }
    out.align(4);
    out.set32(block + 4, out.len() - block);
  }
  out
}

fn Image.write(&self, entry: SymbolId, base_relocations: &Bytes) -> Bytes {
  var symbols = SymbolTable.new();
  for id in self.object.definitions {
    let symbol = self.object.symbols[id];
    if !symbol.name.is_empty() { symbols.add(symbol, self.places[symbol.section as Int] + 1); }
  }
  var out = Bytes.with_capacity(self.file_end + symbols.entries.len() + symbols.names.len() + 128);
  out.put_all("MZ".as_bytes());
  out.pad_to(DOS_HEADER_SIZE - 4);
  out.put32(DOS_HEADER_SIZE);
  out.put_all("PE\0\0".as_bytes());
  let flags = if self.is_library { IMAGE_FLAGS | IS_DLL } else { IMAGE_FLAGS };
  let optional = self.optional_header(entry);
  format.put_headers(&mut out, &self.headers, &mut symbols, self.file_end, &optional.data, flags);
  for kind in self.kinds {
    if self.object[kind].bytes.len() == 0 { continue; }
    out.pad_to(self.header_of(kind).offset);
    out.put_all(&self.object[kind].bytes.data);
  }
  out.align(FILE_ALIGNMENT);
  out.put_all(&base_relocations.data);
  out.align(FILE_ALIGNMENT);
  symbols.write(&mut out);
  self.fill_build_id(&mut out);
  out
}

fn Image.fill_build_id(&self, out: &mut Bytes) {
  let read_only = self.header_of(SectionKind.ReadOnly);
  let directory = self.directories[BUILD_ID].offset - read_only.address + read_only.offset;
  let record = directory + directories.BUILD_ID_RECORD;
  out.set32(directory + directories.BUILD_ID_POINTER, record);
  out.set_fingerprint(record + 4);
}

fn Image.optional_header(&self, entry: SymbolId) -> Bytes {
  var out = Bytes.new();
  out.put32(PE32_PLUS);
  for contents in [format.HOLDS_CODE, format.HOLDS_DATA, format.HOLDS_ZEROS] {
    var total = 0;
    for header in self.headers {
      if header.flags & contents != 0 { total += align_up(header.memory_size, FILE_ALIGNMENT); }
    }
    out.put32(total);
  }
  out.put32(self.address_of(entry));
  out.put32(self.header_of(SectionKind.Text).address);
  out.put64(self.base());
  // The three versions are of the system, the image and the subsystem. There is no checksum.
  for field in [PAGE_SIZE, FILE_ALIGNMENT, OLDEST_WINDOWS, 0, OLDEST_WINDOWS, 0] {
    out.put32(field);
  }
  for field in [self.memory_end, HEADERS_SIZE, 0] { out.put32(field); }
  out.put16(SUBSYSTEM_CONSOLE);
  out.put16(PROTECTIONS);
  for field in [STACK_SIZE, PAGE_SIZE, HEAP_SIZE, PAGE_SIZE] { out.put64(field); }
  out.put32(0);
  out.put32(DIRECTORY_COUNT);
  for directory in self.directories {
    out.put32(directory.offset);
    out.put32(directory.size);
  }
  out
}
