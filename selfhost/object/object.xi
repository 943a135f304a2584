// A whole program as sections, symbols and relocations, in no particular file format.
module selfhost.object.object

use selfhost.ir.program.SymbolId;
use selfhost.object.bytes.Bytes;
use selfhost.object.bytes.align_up;
use selfhost.object.code.Relocation;
use selfhost.object.code.RelocationKind;
use selfhost.source.span.NOWHERE;
use selfhost.source.span.Position;
use selfhost.support.table.Table;
use xiom.mem;

pub enum SectionKind {
  Text,
  ReadOnly,
  /// ELF's `.eh_frame`, or Windows' unwind codes.
  Unwind,
  /// Finds a function's part of `Unwind` by its address.
  UnwindIndex,
  ThreadData,
  ThreadZeros,
  Initialisers,
  Finalisers,
  /// Read-only once the loader has written the addresses in it.
  Relocated,
  Data,
  Zeros,
  DebugAbbreviations,
  DebugInformation,
  DebugLines,
  DebugRanges,
}

pub const SECTION_KINDS: [15]SectionKind = [
  SectionKind.Text,
  SectionKind.ReadOnly,
  SectionKind.Unwind,
  SectionKind.UnwindIndex,
  SectionKind.ThreadData,
  SectionKind.ThreadZeros,
  SectionKind.Initialisers,
  SectionKind.Finalisers,
  SectionKind.Relocated,
  SectionKind.Data,
  SectionKind.Zeros,
  SectionKind.DebugAbbreviations,
  SectionKind.DebugInformation,
  SectionKind.DebugLines,
  SectionKind.DebugRanges,
];

pub fn SectionKind.is_zeros(&self) -> Bool { *self is SectionKind.Zeros | SectionKind.ThreadZeros }

pub fn SectionKind.is_thread_local(&self) -> Bool {
  *self is SectionKind.ThreadData | SectionKind.ThreadZeros
}

pub fn SectionKind.is_debug(&self) -> Bool { *self as Int >= SectionKind.DebugAbbreviations as Int }

/// DWARF's sections have the same names in every format.
pub fn SectionKind.debug_name(&self) -> Str
  requires: self.is_debug()
{
  match *self {
    SectionKind.DebugAbbreviations => ".debug_abbrev",
    SectionKind.DebugInformation => ".debug_info",
    SectionKind.DebugLines => ".debug_line",
    _ => ".debug_ranges",
  }
}

pub type Section = {
  /// Stands for the section's first byte.
  symbol: SymbolId;
  bytes: Bytes;
  /// The size of a section of zeros, which has no `bytes`.
  zeros: Int;
  alignment: Int;
  relocations: Vec[Relocation];
  has_items: Bool;
}

fn Section.new(symbol: SymbolId) -> Section {
  let relocations = Vec[Relocation].new();
  Section{ symbol, bytes: Bytes.new(), zeros: 0, alignment: 1, relocations, has_items: false }
}

pub fn Section.size(&self) -> Int { self.bytes.len() + self.zeros }

/// Makes room for an item that needs `alignment`, and gives its offset.
pub fn Section.begin_item(&mut self, alignment: Int) -> Int {
  self.has_items = true;
  if alignment > self.alignment { self.alignment = alignment; }
  self.bytes.align(alignment);
  self.zeros = align_up(self.zeros, alignment);
  self.size()
}

/// Adds a field that the linker fills in.
pub fn Section.put_reference(&mut self, kind: RelocationKind, target: SymbolId, addend: Int) {
  let offset = self.bytes.len() as Int32;
  self.relocations.push(Relocation{ offset, kind, target, addend: addend as Int32 });
  if kind == RelocationKind.Address { self.bytes.put64(0); } else { self.bytes.put32(0); }
}

pub enum Role {
  /// Nothing that is in the output refers to it.
  Unreached,
  Function,
  Data,
  SectionStart,
  ImportedFunction,
  ImportedData,
}

pub type Symbol = {
  name: Str;
  role: Role;
  is_exported: Bool;
  /// These three have no meaning for an import.
  section: SectionKind;
  offset: Int;
  size: Int;
}

pub fn Symbol.unreached(name: Str) -> Symbol {
  let section = SectionKind.Text;
  Symbol{ name, role: Role.Unreached, is_exported: false, section, offset: 0, size: 0 }
}

pub fn Symbol.is_imported(&self) -> Bool { self.role is Role.ImportedFunction | Role.ImportedData }

pub fn Symbol.is_defined(&self) -> Bool { self.role is Role.Function | Role.Data }

/// A symbol that a library must define, and the first place that needs it.
pub type Import = { symbol: SymbolId; position: Position; }

pub type Object = {
  sections: Vec[Section];
  /// The program's symbols keep their ids, and the linker's own follow.
  symbols: Table[SymbolId, Symbol];
  /// The functions and data, in the order in which they were placed.
  definitions: Vec[SymbolId];
  imports: Vec[Import];
  /// Whether thread-local offsets count from the start of the module's own block.
  has_own_thread_block: Bool;
}

pub fn Object.new(symbols: Table[SymbolId, Symbol]) -> Object {
  var object = Object{
    sections: Vec[Section].new(),
    symbols,
    definitions: Vec[SymbolId].new(),
    imports: Vec[Import].new(),
    has_own_thread_block: false,
  };
  for kind in SECTION_KINDS {
    let start = Symbol{ role: Role.SectionStart, section: kind, ..Symbol.unreached("") };
    object.sections.push(Section.new(object.symbols.add(start)));
  }
  object
}

pub fn Object.index(&self, kind: SectionKind) -> &Section { &self.sections[kind as Int] }

pub fn Object.index_mut(&mut self, kind: SectionKind) -> &mut Section {
  &mut self.sections[kind as Int]
}

/// Makes `symbol` stand for all that `section` has gained since `offset`.
pub fn Object.define(&mut self, symbol: SymbolId, section: SectionKind, offset: Int) {
  let size = self.sections[section as Int].size() - offset;
  let defined = &mut self.symbols[symbol];
  defined.role = if section == SectionKind.Text { Role.Function } else { Role.Data };
  defined.section = section;
  defined.offset = offset;
  defined.size = size;
  self.definitions.push(symbol);
}

pub fn Object.declare(&mut self, name: Str) -> SymbolId { self.symbols.add(Symbol.unreached(name)) }

/// The imported function called `name`, which is added if the program does not use it itself.
pub fn Object.import_function(&mut self, name: Str) -> SymbolId {
  for import in self.imports {
    if self.symbols[import.symbol].name == name { return import.symbol; }
  }
  let symbol = self.declare(name);
  self.symbols[symbol].role = Role.ImportedFunction;
  self.imports.push(Import{ symbol, position: NOWHERE });
  symbol
}

/// Takes the import called `name` off the list, if there is one, so that it can be defined.
pub fn Object.take_import(&mut self, name: Str) -> Option[SymbolId] {
  for index in 0..self.imports.len() {
    let symbol = self.imports[index].symbol;
    if self.symbols[symbol].name == name {
      self.imports.remove(index);
      return Some(symbol);
    }
  }
  None
}

pub fn Object.exports(&self) -> Vec[SymbolId] {
  var exports = Vec[SymbolId].new();
  for symbol in self.definitions {
    if self.symbols[symbol].is_exported { exports.push(symbol); }
  }
  exports
}

pub fn Object.find_export(&self, name: Str) -> Option[SymbolId] {
  for symbol in self.exports() {
    if self.symbols[symbol].name == name { return Some(symbol); }
  }
  None
}

/// Whether anything was placed in the section, even something of no size.
pub fn Object.uses(&self, kind: SectionKind) -> Bool {
  self.sections[kind as Int].has_items || self.sections[kind as Int].size() > 0
}

pub fn Object.used_sections(&self) -> Vec[SectionKind] {
  var kinds = Vec[SectionKind].new();
  for kind in SECTION_KINDS {
    if self.uses(kind) { kinds.push(kind); }
  }
  kinds
}

/// Leaves the section empty.
pub fn Object.take_section(&mut self, kind: SectionKind) -> Section {
  let empty = Section.new(self.sections[kind as Int].symbol);
  mem.replace(&mut self.sections[kind as Int], empty)
}

/// Moves all that `source` holds to the end of `kind`.
pub fn Object.merge(&mut self, kind: SectionKind, source: SectionKind) {
  if !self.uses(source) { return; }
  let moved = self.take_section(source);
  let section = &mut self.sections[kind as Int];
  let start = section.begin_item(moved.alignment);
  section.bytes.put_all(&moved.bytes.data);
  section.bytes.pad_to(start + moved.size());
  for relocation in moved.relocations {
    section.relocations.push(Relocation{
      offset: start as Int32 + relocation.offset,
      ..relocation
    });
  }
  for id in self.definitions {
    let symbol = &mut self.symbols[id];
    if symbol.section == source {
      symbol.section = kind;
      symbol.offset += start;
    }
  }
}
