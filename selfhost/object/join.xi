// Joins batches of code into one object, with the data and imports that the code reaches.
//
// Data is placed in the order in which it is first reached, so the numbering of symbols has no
// effect on the output.
module selfhost.object.join

use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.ir.program.Storage;
use selfhost.ir.program.SymbolId;
use selfhost.object.bytes.align_up;
use selfhost.object.call_sites.add_call_sites;
use selfhost.object.code.Code;
use selfhost.object.code.FunctionCode;
use selfhost.object.code.Relocation;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Import;
use selfhost.object.object.Object;
use selfhost.object.object.Role;
use selfhost.object.object.SectionKind;
use selfhost.object.object.Symbol;
use selfhost.source.files.Files;
use selfhost.source.span.NOWHERE;
use selfhost.source.span.Position;
use selfhost.support.table.Table;

/// The exported functions that run when a library or an object is loaded, and when it is unloaded.
const INITIALISER: Str = "xiom.initialise";
const FINALISER: Str = "xiom.finalise";

/// `int3`, which fills the gaps between functions.
const TRAP: UInt8 = 0xCC;

/// Room for the start code and stubs that a linker adds, so that the text need not move.
const SPARE_TEXT: Int = 4096;

type Joiner = { program: &Program; batches: Slice[Code]; files: &Files; object: Object; }

pub fn join(program: &Program, batches: Slice[Code], files: &Files) -> Object {
  var symbols = Table[SymbolId, Symbol].new();
  for symbol in program.symbols.items {
    symbols.add(Symbol{ is_exported: symbol.is_exported, ..Symbol.unreached(symbol.name) });
  }
  var joiner = Joiner{ program, batches, files, object: Object.new(symbols) };
  joiner.place_functions();
  joiner.reach_from_functions();
  joiner.reach_from_data();
  var object = joiner.object;
  run_at(&mut object, SectionKind.Initialisers, INITIALISER);
  run_at(&mut object, SectionKind.Finalisers, FINALISER);
  object
}

fn Joiner.place_functions(&mut self) {
  var size = 0;
  var relocation_count = 0;
  for code in self.batches {
    for function in code.functions {
      size = align_up(size, function.alignment) + function.size as Int;
    }
    relocation_count += code.relocations.items.len();
  }
  self.object[SectionKind.Text].bytes.data.reserve(size + SPARE_TEXT);
  self.object[SectionKind.Text].relocations.reserve(relocation_count + SPARE_TEXT / 8);
  for code in self.batches {
    for function in code.functions { place_function(&mut self.object, &code, function); }
  }
}

fn place_function(object: &mut Object, code: &Code, function: FunctionCode) {
  let text = &mut object[SectionKind.Text];
  text.bytes.data.resize(align_up(text.size(), function.alignment), TRAP);
  let start = text.begin_item(function.alignment);
  text.bytes.put_all(code.bytes.slice(function.start, function.start + function.size));
  for relocation in code.relocations.slice(function.relocations) {
    text.relocations.push(Relocation{ offset: start as Int32 + relocation.offset, ..relocation });
  }
  object.define(function.symbol, SectionKind.Text, start);
}

fn Joiner.reach_from_functions(&mut self) {
  let batches = self.batches;
  for code in batches {
    for function in code.functions {
      for relocation in code.relocations.slice(function.relocations) {
        if self.object.symbols[relocation.target].role != Role.Unreached { continue; }
        self.reach(relocation.target, position_of(&code, function, relocation));
      }
    }
  }
}

/// The call that a relocation is part of, or else its function.
fn position_of(code: &Code, function: FunctionCode, relocation: Relocation) -> Position {
  let sites = code.call_sites.slice(function.call_sites);
  var low = 0;
  var high = sites.len();
  while low < high {
    let middle = (low + high) / 2;
    if sites[middle].return_offset <= relocation.offset {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  let is_call = low < sites.len() && sites[low].return_offset == relocation.offset + 4;
  if is_call { sites[low].position } else { function.position }
}

/// `definitions` grows as the pointers in data reach more data.
fn Joiner.reach_from_data(&mut self) {
  let program = self.program;
  var next = 0;
  while next < self.object.definitions.len() {
    let symbol = self.object.definitions[next];
    next += 1;
    if program.symbols[symbol].definition is Definition.Data(data) {
      for pointer in data.pointers {
        if self.object.symbols[pointer.target].role == Role.Unreached {
          self.reach(pointer.target, NOWHERE);
        }
      }
    }
  }
}

fn Joiner.reach(&mut self, symbol: SymbolId, position: Position) {
  let program = self.program;
  match program.symbols[symbol].definition {
    Definition.Data(data) => place_data(&mut self.object, symbol, &data),
    Definition.ImportedFunction => self.import(symbol, Role.ImportedFunction, position),
    Definition.ImportedData => self.import(symbol, Role.ImportedData, position),
    Definition.CallSites => add_call_sites(&mut self.object, symbol, self.batches, self.files),
    Definition.Function => panic("`" + program.symbols[symbol].name + "` is used but has no code"),
  }
}

fn Joiner.import(&mut self, symbol: SymbolId, role: Role, position: Position) {
  self.object.symbols[symbol].role = role;
  self.object.imports.push(Import{ symbol, position });
}

fn place_data(object: &mut Object, symbol: SymbolId, data: &Data) {
  let kind = section_for(data);
  let section = &mut object[kind];
  let start = section.begin_item(data.align);
  if kind.is_zeros() {
    section.zeros += data.size;
  } else {
    section.bytes.put_all(&data.bytes);
    section.bytes.pad_to(start + data.size);
  }
  for pointer in data.pointers {
    section.relocations.push(Relocation{
      offset: (start + pointer.offset) as Int32,
      kind: RelocationKind.Address,
      target: pointer.target,
      addend: pointer.addend as Int32,
    });
  }
  object.define(symbol, kind, start);
}

fn section_for(data: &Data) -> SectionKind {
  let is_zeros = data.bytes.is_empty() && data.pointers.is_empty();
  match data.storage {
    Storage.ReadOnly if data.pointers.is_empty() => SectionKind.ReadOnly,
    Storage.ReadOnly => SectionKind.Relocated,
    Storage.Writable => if is_zeros { SectionKind.Zeros } else { SectionKind.Data },
    Storage.ThreadLocal => if is_zeros { SectionKind.ThreadZeros } else { SectionKind.ThreadData },
  }
}

/// Lists the export called `name` in a section of functions that the loader calls, and hides it.
fn run_at(object: &mut Object, kind: SectionKind, name: Str) {
  if let Some(symbol) = object.find_export(name) {
    object.symbols[symbol].is_exported = false;
    object[kind].begin_item(8);
    object[kind].put_reference(RelocationKind.Address, symbol, 0);
  }
}
