// Links an object into a position-independent executable, or a shared library.
//
// Every section's size is known before any address, so the steps run once each: list the sections,
// lay them out, apply the relocations, and fill in the loader's tables. All imports are bound at
// load time, which needs no lazy-binding stubs and lets the loader protect every slot.
module selfhost.link.elf.image

use selfhost.ir.program.SymbolId;
use selfhost.link.elf.dynamic_symbols.DynamicSymbols;
use selfhost.link.elf.format;
use selfhost.link.elf.format.ElfFile;
use selfhost.link.elf.format.FileSection;
use selfhost.link.elf.format.SymbolTable;
use selfhost.link.elf.layout.Landmarks;
use selfhost.link.elf.layout.Layout;
use selfhost.link.elf.layout.lay_out;
use selfhost.link.elf.libraries.Needs;
use selfhost.link.failure.LinkFailure;
use selfhost.link.failure.MOST_IMAGE_BYTES;
use selfhost.link.failure.too_large;
use selfhost.link.options.LinkOptions;
use selfhost.link.slots.Slots;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.SECTION_KINDS;
use selfhost.object.object.SectionKind;
use xiom.mem;

const DT_NEEDED: Int = 1;
const DT_STRTAB: Int = 5;
const DT_SYMTAB: Int = 6;
const DT_RELA: Int = 7;
const DT_RELASZ: Int = 8;
const DT_RELAENT: Int = 9;
const DT_STRSZ: Int = 10;
const DT_SYMENT: Int = 11;
const DT_DEBUG: Int = 21;
const DT_INIT_ARRAY: Int = 25;
const DT_FINI_ARRAY: Int = 26;
const DT_INIT_ARRAYSZ: Int = 27;
const DT_FINI_ARRAYSZ: Int = 28;
const DT_FLAGS: Int = 30;
const DT_GNU_HASH: Int = 0x6FFF_FEF5;
const DT_VERSYM: Int = 0x6FFF_FFF0;
const DT_FLAGS_1: Int = 0x6FFF_FFFB;
const DT_VERNEED: Int = 0x6FFF_FFFE;
const DT_VERNEEDNUM: Int = 0x6FFF_FFFF;

const DF_BIND_NOW: Int = 0x8;
const DF_1_NOW: Int = 0x1;
const DF_1_NODELETE: Int = 0x8;
const DF_1_PIE: Int = 0x0800_0000;

const NT_GNU_BUILD_ID: Int = 3;
const BUILD_ID_SIZE: Int = 16;

/// The numbers of the sections that only the loader reads. One that is absent is 0.
type LoaderSections = {
  hashes: Int;
  symbols: Int;
  names: Int;
  versions: Int;
  version_needs: Int;
  relocations: Int;
  slots: Int;
}

type Image = {
  object: Object;
  /// Absent for a shared library.
  entry: Option[SymbolId];
  slots: Slots;
  symbols: DynamicSymbols;
  /// Where a shared library's own name is among the dynamic names.
  own_name: Int;
  file: ElfFile;
  /// The number in `file` of each of the object's sections.
  section_numbers: Vec[Int];
  loader: LoaderSections;
  marks: Landmarks;
}

pub fn write_image(
  object: Object,
  entry: Option[SymbolId],
  needs: &Needs,
  options: &LinkOptions,
) -> Result[Bytes, LinkFailure] {
  var image = Image.new(object, entry, needs);
  if entry.is_none() { image.own_name = image.symbols.table.names.put_text(options.name); }
  image.add_read_only_sections(options.dynamic_linker);
  image.marks.text = image.take(SectionKind.Text);
  image.add_writable_sections();
  let layout = lay_out(&mut image.file, image.marks);
  if layout.end > MOST_IMAGE_BYTES { return Err(too_large()); }
  for kind in SECTION_KINDS {
    if kind.is_debug() { image.take_if_used(kind); }
  }
  image.relocate(layout);
  image.fill_loader_sections();
  image.add_symbol_table(layout);
  Ok(image.finish())
}

fn Image.new(linked: Object, entry: Option[SymbolId], needs: &Needs) -> Image {
  var object = linked;
  let slots = Slots.collect(&mut object);
  let symbols = DynamicSymbols.new(&object, needs);
  Image{
    object,
    entry,
    slots,
    symbols,
    own_name: 0,
    file: ElfFile.new(format.ET_DYN),
    section_numbers: Vec[Int].filled(SECTION_KINDS.len(), 0),
    loader: LoaderSections{
      hashes: 0,
      symbols: 0,
      names: 0,
      versions: 0,
      version_needs: 0,
      relocations: 0,
      slots: 0,
    },
    marks: Landmarks{ interpreter: 0, build_id: 0, unwind_index: 0, text: 0, dynamic: 0, data: 0 },
  }
}

fn Image.take(&mut self, kind: SectionKind) -> Int {
  let number = self.file.add(FileSection.taking(kind, &mut self.object[kind]));
  self.section_numbers[kind as Int] = number;
  number
}

fn Image.take_if_used(&mut self, kind: SectionKind) {
  if self.object.uses(kind) { self.take(kind); }
}

/// Adds a read-only section that refers to the section numbered `link`.
fn Image.reserve(&mut self, name: Str, kind: Int, size: Int, link: Int) -> Int {
  let alignment = match kind {
    format.SHT_PROGBITS | format.SHT_STRTAB => 1,
    format.SHT_GNU_VERSYM => 2,
    format.SHT_NOTE => 4,
    _ => 8,
  };
  let number = self.file.add(FileSection.new(name, kind, format.SHF_ALLOC, alignment, size));
  self.file.sections[number].link = link;
  number
}

fn Image.add_read_only_sections(&mut self, interpreter: Str) {
  if self.entry.is_some() {
    self.marks.interpreter = self.reserve(".interp", format.SHT_PROGBITS, interpreter.len() + 1, 0);
    self.file.sections[self.marks.interpreter].bytes.put_text(interpreter);
  }
  self.marks.build_id = self.reserve(".note.gnu.build-id", format.SHT_NOTE, 16 + BUILD_ID_SIZE, 0);
  let names = self.reserve(".dynstr", format.SHT_STRTAB, self.symbols.table.names.len(), 0);
  let symbols = self.reserve(".dynsym", format.SHT_DYNSYM, self.symbols.table.entries.len(), names);
  self.file.sections[symbols].info = 1;
  self.loader.names = names;
  self.loader.symbols = symbols;
  self.loader.hashes =
    self.reserve(".gnu.hash", format.SHT_GNU_HASH, self.symbols.hashes.len(), symbols);
  if self.symbols.versioned_library_count > 0 {
    let versions_size = self.symbols.versions.len();
    self.loader.versions =
      self.reserve(".gnu.version", format.SHT_GNU_VERSYM, versions_size, symbols);
    let needs_size = self.symbols.version_needs.len();
    let needs = self.reserve(".gnu.version_r", format.SHT_GNU_VERNEED, needs_size, names);
    self.file.sections[needs].info = self.symbols.versioned_library_count;
    self.loader.version_needs = needs;
  }
  let relocations_size = self.count_loader_relocations() * format.RELOCATION_SIZE;
  self.loader.relocations = self.reserve(".rela.dyn", format.SHT_RELA, relocations_size, symbols);
  self.take_if_used(SectionKind.ReadOnly);
  self.marks.unwind_index = self.take(SectionKind.UnwindIndex);
  self.take(SectionKind.Unwind);
}

/// One for each slot, and for each address in data.
fn Image.count_loader_relocations(&self) -> Int {
  var count = self.slots.symbols.len() + self.object.has_own_thread_block as Int;
  for kind in SECTION_KINDS {
    if kind.is_debug() { continue; }
    for relocation in self.object[kind].relocations {
      if relocation.kind == RelocationKind.Address { count += 1; }
    }
  }
  count
}

fn Image.add_writable_sections(&mut self) {
  self.take_if_used(SectionKind.ThreadData);
  self.take_if_used(SectionKind.ThreadZeros);
  self.take_if_used(SectionKind.Initialisers);
  self.take_if_used(SectionKind.Finalisers);
  self.take_if_used(SectionKind.Relocated);
  let flags = format.SHF_ALLOC | format.SHF_WRITE;
  let dynamic_size = self.dynamic_entries().len() * 16;
  self.marks.dynamic =
    self.file.add(FileSection.new(".dynamic", format.SHT_DYNAMIC, flags, 8, dynamic_size));
  self.file.sections[self.marks.dynamic].link = self.loader.names;
  var slots = Bytes.new();
  slots.pad_to(self.slots.size() + if self.object.has_own_thread_block { 16 } else { 0 });
  self.loader.slots =
    self.file.add(FileSection.holding(".got", format.SHT_PROGBITS, flags, 8, slots));
  // `strip` would drop an empty section, and with it the page boundary at which RELRO ends.
  if self.object[SectionKind.Data].size() == 0 { self.object[SectionKind.Data].bytes.put64(0); }
  self.marks.data = self.take(SectionKind.Data);
  self.take_if_used(SectionKind.Zeros);
}

fn Image.address_of_section(&self, number: Int) -> Int { self.file.sections[number].address }

fn Image.section_of(&self, symbol: SymbolId) -> Int {
  self.section_numbers[self.object.symbols[symbol].section as Int]
}

fn Image.address_of(&self, symbol: SymbolId) -> Int {
  self.address_of_section(self.section_of(symbol)) + self.object.symbols[symbol].offset
}

fn Image.relocate(&mut self, layout: Layout) {
  var for_loader = Bytes.with_capacity(self.file.sections[self.loader.relocations].size);
  for kind in SECTION_KINDS { self.relocate_section(kind, layout, &mut for_loader); }
  for symbol in self.slots.symbols {
    let slot = self.slot_address(symbol);
    if self.object.symbols[symbol].section.is_thread_local() {
      let offset = self.address_of(symbol) - layout.thread_block.start;
      format.put_relocation(&mut for_loader, slot, format.R_X86_64_TPOFF64, 0, offset);
    } else {
      self.ask_loader(&mut for_loader, slot, symbol, format.R_X86_64_GLOB_DAT, 0);
    }
  }
  if self.object.has_own_thread_block {
    format.put_relocation(&mut for_loader, self.module_slot(), format.R_X86_64_DTPMOD64, 0, 0);
  }
  self.file.sections[self.loader.relocations].bytes = for_loader;
}

/// After the slots: the module's number, and an offset of 0 in its thread-local block.
fn Image.module_slot(&self) -> Int {
  self.address_of_section(self.loader.slots) + self.slots.size()
}

fn Image.slot_address(&self, symbol: SymbolId) -> Int {
  self.address_of_section(self.loader.slots) + self.slots.offset_of(symbol)
}

fn Image.relocate_section(&mut self, kind: SectionKind, layout: Layout, for_loader: &mut Bytes) {
  let number = self.section_numbers[kind as Int];
  let start = self.address_of_section(number);
  let has_own_block = self.object.has_own_thread_block;
  let thread_origin = if has_own_block {
    layout.thread_block.start
  } else {
    layout.thread_pointer()
  };
  var bytes = mem.replace(&mut self.file.sections[number].bytes, Bytes.new());
  for relocation in self.object[kind].relocations {
    let target = relocation.target;
    let field = start + relocation.offset as Int;
    let value = match relocation.kind {
      RelocationKind.Distance => self.address_of(target) - (field + 4),
      RelocationKind.AddressSlot | RelocationKind.ThreadOffsetSlot =>
        self.slot_address(target) - (field + 4),
      RelocationKind.ThreadIndex => self.module_slot() - (field + 4),
      RelocationKind.ThreadOffset => self.address_of(target) - thread_origin,
      RelocationKind.SectionOffset => self.object.symbols[target].offset,
      RelocationKind.Address if kind.is_debug() => self.address_of(target),
      RelocationKind.Address => {
        self.ask_loader(for_loader, field, target, format.R_X86_64_64, relocation.addend);
        continue;
      }
      RelocationKind.ImageOffset => panic("a Windows relocation in ELF"),
    };
    bytes.set32(relocation.offset, value + relocation.addend as Int);
  }
  self.file.sections[number].bytes = bytes;
}

/// Has the loader write an address at `field`. `kind` is the relocation to use for an import.
fn Image.ask_loader(&self, out: &mut Bytes, field: Int, target: SymbolId, kind: Int, addend: Int) {
  if self.object.symbols[target].is_imported() {
    format.put_relocation(out, field, kind, self.symbols.numbers[target], addend);
  } else {
    format.put_relocation(
      out,
      field,
      format.R_X86_64_RELATIVE,
      0,
      self.address_of(target) + addend,
    );
  }
}

fn Image.dynamic_entries(&self) -> Vec[(Int, Int)] {
  var entries = Vec[(Int, Int)].new();
  for name in self.symbols.library_names { entries.push((DT_NEEDED, name)); }
  if self.entry.is_some() {
    entries.push((DT_DEBUG, 0));
    entries.push((DT_FLAGS, DF_BIND_NOW));
    entries.push((DT_FLAGS_1, DF_1_NOW | DF_1_PIE));
  } else {
    // The runtime's signal handlers and threads outlive `dlclose`, so the code must too.
    entries.push((format.DT_SONAME, self.own_name));
    entries.push((DT_FLAGS, DF_BIND_NOW));
    entries.push((DT_FLAGS_1, DF_1_NOW | DF_1_NODELETE));
  }
  let sized_tables = [
    (self.section_numbers[SectionKind.Initialisers as Int], DT_INIT_ARRAY, DT_INIT_ARRAYSZ),
    (self.section_numbers[SectionKind.Finalisers as Int], DT_FINI_ARRAY, DT_FINI_ARRAYSZ),
    (self.loader.names, DT_STRTAB, DT_STRSZ),
    (self.loader.relocations, DT_RELA, DT_RELASZ),
  ];
  for (number, address_tag, size_tag) in sized_tables {
    if number == 0 { continue; }
    entries.push((address_tag, self.address_of_section(number)));
    entries.push((size_tag, self.file.sections[number].size));
  }
  entries.push((DT_RELAENT, format.RELOCATION_SIZE));
  entries.push((DT_SYMTAB, self.address_of_section(self.loader.symbols)));
  entries.push((DT_SYMENT, format.SYMBOL_SIZE));
  entries.push((DT_GNU_HASH, self.address_of_section(self.loader.hashes)));
  if self.loader.versions != 0 {
    entries.push((DT_VERSYM, self.address_of_section(self.loader.versions)));
    entries.push((DT_VERNEED, self.address_of_section(self.loader.version_needs)));
    entries.push((DT_VERNEEDNUM, self.symbols.versioned_library_count));
  }
  entries.push((0, 0));
  entries
}

fn Image.fill_loader_sections(&mut self) {
  for export in self.symbols.exports.clone() {
    self.symbols.place(export, self.section_of(export), self.address_of(export));
  }
  for (tag, value) in self.dynamic_entries() {
    self.file.sections[self.marks.dynamic].bytes.put64(tag);
    self.file.sections[self.marks.dynamic].bytes.put64(value);
  }
  let sections = &mut self.file.sections;
  mem.swap(&mut sections[self.loader.names].bytes, &mut self.symbols.table.names);
  mem.swap(&mut sections[self.loader.symbols].bytes, &mut self.symbols.table.entries);
  mem.swap(&mut sections[self.loader.hashes].bytes, &mut self.symbols.hashes);
  if self.loader.versions != 0 {
    mem.swap(&mut sections[self.loader.versions].bytes, &mut self.symbols.versions);
    mem.swap(&mut sections[self.loader.version_needs].bytes, &mut self.symbols.version_needs);
  }
}

fn Image.add_symbol_table(&mut self, layout: Layout) {
  var table = SymbolTable.new();
  for is_exported in [false, true] {
    for id in self.object.definitions {
      let symbol = &self.object.symbols[id];
      if symbol.is_exported != is_exported || symbol.name.is_empty() { continue; }
      let base = if symbol.section.is_thread_local() { layout.thread_block.start } else { 0 };
      table.add(symbol, self.section_of(id), self.address_of(id) - base);
    }
  }
  self.file.add_symbols(table);
}

/// The build id is a hash of the file as it is while the id is still zero.
fn Image.finish(&mut self) -> Bytes {
  if let Some(entry) = self.entry { self.file.entry = self.address_of(entry); }
  let note = &mut self.file.sections[self.marks.build_id];
  for field in [4, BUILD_ID_SIZE, NT_GNU_BUILD_ID] { note.bytes.put32(field); }
  note.bytes.put_text("GNU");
  let id = note.address + note.bytes.len();
  var out = self.file.write();
  out.set_fingerprint(id);
  out
}
