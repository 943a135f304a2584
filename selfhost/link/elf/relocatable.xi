// Writes an object as a relocatable ELF file, for another linker.
module selfhost.link.elf.relocatable

use selfhost.ir.program.SymbolId;
use selfhost.link.elf.format;
use selfhost.link.elf.format.ElfFile;
use selfhost.link.elf.format.FileSection;
use selfhost.link.elf.format.SymbolTable;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.Relocation;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.Role;
use selfhost.object.object.SECTION_KINDS;
use selfhost.object.object.SectionKind;
use selfhost.support.table.Table;

pub fn write_relocatable(object: &mut Object) -> Bytes {
  var file = ElfFile.new(format.ET_REL);
  var section_numbers = Vec[Int].filled(SECTION_KINDS.len(), 0);
  for kind in object.used_sections() {
    section_numbers[kind as Int] = file.add(FileSection.taking(kind, &mut object[kind]));
  }
  // Without this section, linkers make the stack executable.
  file.add(FileSection.new(".note.GNU-stack", format.SHT_PROGBITS, 0, 1, 0));

  var table = SymbolTable.new();
  var symbol_numbers = Table[SymbolId, Int].filled(object.symbols.len(), 0);
  for id in symbols_in_order(object, &section_numbers) {
    let symbol = &object.symbols[id];
    let section = if symbol.is_imported() { 0 } else { section_numbers[symbol.section as Int] };
    symbol_numbers[id] = table.add(symbol, section, symbol.offset);
  }
  let symbols_number = file.add_symbols(table);

  for kind in SECTION_KINDS {
    if object[kind].relocations.is_empty() { continue; }
    let number = section_numbers[kind as Int];
    let name = ".rela" + file.sections[number].name;
    let entries = write_relocations(object, kind, &symbol_numbers);
    var section = FileSection.holding(name, format.SHT_RELA, format.SHF_INFO_LINK, 8, entries);
    section.link = symbols_number;
    section.info = number;
    file.add(section);
  }
  file.write()
}

/// Local symbols come first.
fn symbols_in_order(object: &Object, section_numbers: Slice[Int]) -> Vec[SymbolId] {
  var symbols = Vec[SymbolId].new();
  for kind in SECTION_KINDS {
    if section_numbers[kind as Int] != 0 { symbols.push(object[kind].symbol); }
  }
  for symbol in object.definitions {
    if !object.symbols[symbol].is_exported { symbols.push(symbol); }
  }
  for symbol in object.exports() { symbols.push(symbol); }
  for import in object.imports { symbols.push(import.symbol); }
  symbols
}

fn write_relocations(object: &Object, kind: SectionKind, numbers: &Table[SymbolId, Int]) -> Bytes {
  var out = Bytes.with_capacity(object[kind].relocations.len() * format.RELOCATION_SIZE);
  for relocation in object[kind].relocations {
    let (elf_kind, bias) = translate(object, relocation);
    let addend = relocation.addend as Int + bias;
    format.put_relocation(
      &mut out,
      relocation.offset,
      elf_kind,
      numbers[relocation.target],
      addend,
    );
  }
  out
}

/// ELF's kind, and a correction to the addend, since ELF counts a distance from the field's start.
fn translate(object: &Object, relocation: Relocation) -> (Int, Int) {
  let is_function = object.symbols[relocation.target].role is Role.Function | Role.ImportedFunction;
  match relocation.kind {
    RelocationKind.Distance if is_function => (format.R_X86_64_PLT32, -4),
    RelocationKind.Distance => (format.R_X86_64_PC32, -4),
    RelocationKind.AddressSlot => (format.R_X86_64_GOTPCREL, -4),
    RelocationKind.ThreadIndex => (format.R_X86_64_TLSLD, -4),
    RelocationKind.ThreadOffset if object.has_own_thread_block => (format.R_X86_64_DTPOFF32, 0),
    RelocationKind.ThreadOffset => (format.R_X86_64_TPOFF32, 0),
    RelocationKind.ThreadOffsetSlot => (format.R_X86_64_GOTTPOFF, -4),
    RelocationKind.Address => (format.R_X86_64_64, 0),
    RelocationKind.SectionOffset => (format.R_X86_64_32, 0),
    RelocationKind.ImageOffset => panic("a Windows relocation in ELF"),
  }
}
