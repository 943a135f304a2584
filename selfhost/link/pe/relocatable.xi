// Writes an object as a COFF file, for another linker.
module selfhost.link.pe.relocatable

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.format;
use selfhost.link.pe.format.SectionHeader;
use selfhost.link.pe.format.SymbolTable;
use selfhost.link.pe.prepare.resolve_slots;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.Role;
use selfhost.object.object.SECTION_KINDS;
use selfhost.object.object.SectionKind;
use selfhost.object.object.Symbol;
use selfhost.support.table.Table;

const REL_AMD64_ADDR64: Int = 0x1;
const REL_AMD64_ADDR32NB: Int = 0x3;
const REL_AMD64_REL32: Int = 0x4;
const REL_AMD64_SECREL: Int = 0xB;

/// From this count on, the true one is in an extra first relocation.
const MOST_RELOCATIONS: Int = 0xFFFF;
const RELOCATIONS_OVERFLOW: Int = 0x0100_0000;
const ALIGNMENT_SHIFT: Int = 20;

pub fn write_coff(object: &mut Object) -> Bytes {
  let thread_index = object.import_function("_tls_index");
  object.symbols[thread_index].role = Role.ImportedData;
  var slots = Map[SymbolId, SymbolId].new();
  resolve_slots(object, &mut slots, thread_index);
  let kinds = object.used_sections();
  var numbers = Table[SymbolId, Int].filled(object.symbols.len(), 0);
  var symbols = number_symbols(object, &kinds, &mut numbers);

  let headers_size = format.FILE_HEADER_SIZE + kinds.len() * format.SECTION_HEADER_SIZE;
  var body = Bytes.new();
  var headers = Vec[SectionHeader].new();
  for kind in kinds {
    var header = SectionHeader.of(kind);
    header.flags |= (object[kind].alignment.trailing_zeros() + 1) << ALIGNMENT_SHIFT;
    header.file_size = object[kind].size();
    if !kind.is_zeros() { header.offset = headers_size + body.len(); }
    write_addends(object, kind);
    body.put_all(&object[kind].bytes.data);
    if !object[kind].relocations.is_empty() { header.relocations = headers_size + body.len(); }
    put_relocations(&mut body, &mut header, object, kind, &numbers);
    headers.push(header);
  }
  var out = Bytes.new();
  format.put_headers(
    &mut out,
    &headers,
    &mut symbols,
    headers_size + body.len(),
    Slice[UInt8].empty(),
    0,
  );
  out.put_all(&body.data);
  symbols.write(&mut out);
  out
}

/// Relocations reach all that is defined here from the start of its section.
fn number_symbols(
  object: &Object,
  kinds: Slice[SectionKind],
  numbers: &mut Table[SymbolId, Int],
) -> SymbolTable {
  var table = SymbolTable.new();
  var section_numbers = Vec[Int].filled(SECTION_KINDS.len(), 0);
  for kind in kinds {
    let start = Symbol{ name: SectionHeader.of(kind).name, ..object.symbols[object[kind].symbol] };
    section_numbers[kind as Int] = table.add(start, table.len() + 1) + 1;
  }
  for id in object.symbols.ids() {
    let symbol = object.symbols[id];
    let section = section_numbers[symbol.section as Int];
    numbers[id] = section - 1;
    if symbol.is_imported() {
      numbers[id] = table.add(symbol, 0);
    } elif symbol.is_defined() && !symbol.name.is_empty() {
      table.add(symbol, section);
    }
  }
  table
}

/// COFF keeps an addend in the field itself.
fn write_addends(object: &mut Object, kind: SectionKind) {
  for index in 0..object[kind].relocations.len() {
    let relocation = object[kind].relocations[index];
    let addend = object.symbols[relocation.target].offset + relocation.addend as Int;
    if relocation.kind == RelocationKind.Address {
      object[kind].bytes.set64(relocation.offset, addend);
    } else {
      object[kind].bytes.set32(relocation.offset, addend);
    }
  }
}

fn put_relocations(
  out: &mut Bytes,
  header: &mut SectionHeader,
  object: &Object,
  kind: SectionKind,
  numbers: &Table[SymbolId, Int],
) {
  let count = object[kind].relocations.len();
  header.relocation_count = count.min(MOST_RELOCATIONS);
  if count >= MOST_RELOCATIONS {
    header.flags |= RELOCATIONS_OVERFLOW;
    put_relocation(out, count + 1, 0, 0);
  }
  for relocation in object[kind].relocations {
    let coff_kind = match relocation.kind {
      RelocationKind.Distance => REL_AMD64_REL32,
      RelocationKind.Address => REL_AMD64_ADDR64,
      RelocationKind.ImageOffset => REL_AMD64_ADDR32NB,
      RelocationKind.SectionOffset | RelocationKind.ThreadOffset => REL_AMD64_SECREL,
      _ => panic("a slot's relocation in COFF"),
    };
    put_relocation(out, relocation.offset, numbers[relocation.target], coff_kind);
  }
}

fn put_relocation(out: &mut Bytes, offset: Int, symbol: Int, kind: Int) {
  out.put32(offset);
  out.put32(symbol);
  out.put16(kind);
}
