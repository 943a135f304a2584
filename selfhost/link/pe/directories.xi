// The tables that the loader reads: imports, exports, thread-local storage and the build's id.
// They are ordinary read-only data, with relocations of their own.
module selfhost.link.pe.directories

use selfhost.ir.program.SymbolId;
use selfhost.link.pe.libraries.Source;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.Section;
use selfhost.object.object.SectionKind;

/// Where a table is in the read-only section. An absent one has no size.
pub type Directory = { offset: Int; size: Int; }

pub const ABSENT: Directory = Directory{ offset: 0, size: 0 };

pub type Imports = {
  libraries: Directory;
  /// What the loader overwrites with the imports' addresses.
  addresses: Directory;
  slots: Map[SymbolId, SymbolId];
}

const IMPORT_ENTRY_SIZE: Int = 20;
const DEBUG_ENTRY_SIZE: Int = 28;
const DEBUG_TYPE_CODEVIEW: Int = 2;
const CODEVIEW_SIZE: Int = 25;

/// Where the file offset of the id's record, and the id itself, are in the debug directory.
pub const BUILD_ID_POINTER: Int = 24;
pub const BUILD_ID_RECORD: Int = DEBUG_ENTRY_SIZE;

fn Section.put_own_offset(&mut self, offset: Int) {
  self.put_reference(RelocationKind.ImageOffset, self.symbol, offset);
}

fn Section.directory_from(&self, offset: Int) -> Directory {
  Directory{ offset, size: self.size() - offset }
}

/// Each library has two lists of its imports' names, ended by zero. One becomes the addresses.
pub fn add_imports(object: &mut Object, sources: Slice[Source]) -> Imports {
  var members = Map[Str, Vec[Int]].new();
  var names = Vec[Int].new();
  for index in 0..sources.len() {
    members.get_or_insert(sources[index].library, Vec[Int].new()).push(index);
    names.push(object[SectionKind.ReadOnly].begin_item(2));
    object[SectionKind.ReadOnly].bytes.put16(0); // No hint of its place among the exports.
    object[SectionKind.ReadOnly].bytes.put_text(sources[index].name);
  }
  let lookups = put_name_lists(&mut object[SectionKind.ReadOnly], &members, &names);
  let addresses = put_name_lists(&mut object[SectionKind.ReadOnly], &members, &names);
  var slots = Map[SymbolId, SymbolId].new();
  var entries = Vec[(Int, Int)].new();
  var offset = 0;
  for (library, indices) in members {
    entries.push((object[SectionKind.ReadOnly].bytes.put_text(library), offset));
    for index in indices {
      let slot = object.declare("__imp_" + sources[index].name);
      object.define(slot, SectionKind.ReadOnly, addresses.offset + offset);
      slots.insert(object.imports[index].symbol, slot);
      offset += 8;
    }
    offset += 8;
  }
  let section = &mut object[SectionKind.ReadOnly];
  let start = section.begin_item(4);
  for (name, list) in entries {
    section.put_own_offset(lookups.offset + list);
    section.bytes.put64(0);
    section.put_own_offset(name);
    section.put_own_offset(addresses.offset + list);
  }
  section.bytes.pad_to(section.size() + IMPORT_ENTRY_SIZE);
  Imports{ libraries: section.directory_from(start), addresses, slots }
}

fn put_name_lists(
  section: &mut Section,
  members: &Map[Str, Vec[Int]],
  names: Slice[Int],
) -> Directory {
  let start = section.begin_item(8);
  for (_, indices) in members {
    for index in indices {
      section.put_own_offset(names[index]);
      section.bytes.put32(0);
    }
    section.bytes.put64(0);
  }
  section.directory_from(start)
}

/// The loader searches the names by halving, so they are sorted.
pub fn add_exports(object: &mut Object, own_name: Str) -> Directory {
  var exports = Vec[(Str, SymbolId)].new();
  for symbol in object.exports() { exports.push((object.symbols[symbol].name, symbol)); }
  if exports.is_empty() { return ABSENT; }
  exports.sort();
  let count = exports.len();
  let section = &mut object[SectionKind.ReadOnly];
  let start = section.begin_item(4);
  let functions = start + 40;
  var text = functions + count * 10;
  section.bytes.pad_to(start + 12);
  section.put_own_offset(text);
  for field in [1, count, count] { section.bytes.put32(field); }
  for list in 0..3 { section.put_own_offset(functions + list * count * 4); }
  for (_, symbol) in exports { section.put_reference(RelocationKind.ImageOffset, symbol, 0); }
  text += own_name.len() + 1;
  for (name, _) in exports {
    section.put_own_offset(text);
    text += name.len() + 1;
  }
  for index in 0..count { section.bytes.put16(index); }
  section.bytes.put_text(own_name);
  for (name, _) in exports { section.bytes.put_text(name); }
  section.directory_from(start)
}

/// The loader gives each thread a copy of the template, and writes the module's number at `index`.
pub fn add_thread_storage(object: &mut Object, index: SymbolId) -> Directory {
  let index_offset = object[SectionKind.Zeros].begin_item(4);
  object[SectionKind.Zeros].zeros += 4;
  object.define(index, SectionKind.Zeros, index_offset);
  if !object.uses(SectionKind.ThreadData) { return ABSENT; }
  let template = object[SectionKind.ThreadData].symbol;
  let size = object[SectionKind.ThreadData].size();
  let section = &mut object[SectionKind.ReadOnly];
  let start = section.begin_item(8);
  section.put_reference(RelocationKind.Address, template, 0);
  section.put_reference(RelocationKind.Address, template, size);
  section.put_reference(RelocationKind.Address, index, 0);
  section.bytes.pad_to(section.size() + 16); // No callbacks, extra zeros or flags.
  section.directory_from(start)
}

/// A debug directory with one CodeView record, whose id is filled in last.
pub fn add_build_id(section: &mut Section) -> Directory {
  let start = section.begin_item(4);
  section.bytes.pad_to(start + 12);
  section.bytes.put32(DEBUG_TYPE_CODEVIEW);
  section.bytes.put32(CODEVIEW_SIZE);
  section.put_own_offset(start + BUILD_ID_RECORD);
  section.bytes.put32(0);
  section.bytes.put_all("RSDS".as_bytes());
  section.bytes.pad_to(start + BUILD_ID_RECORD + CODEVIEW_SIZE);
  Directory{ offset: start, size: DEBUG_ENTRY_SIZE }
}
