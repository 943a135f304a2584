// Adds DWARF for the user's functions, as one unit. The library's functions have only their
// symbols, so that a debugger steps over them.
module selfhost.link.dwarf.unit

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.GlobalId;
use selfhost.ir.program.SymbolId;
use selfhost.link.dwarf.entries.DW_OP_ADDR;
use selfhost.link.dwarf.entries.Entry;
use selfhost.link.dwarf.entries.VERSION;
use selfhost.link.dwarf.entries.declare_entries;
use selfhost.link.dwarf.lines.add_lines;
use selfhost.link.dwarf.lines.begin_lines;
use selfhost.link.dwarf.lines.number_files;
use selfhost.link.dwarf.lines.user_rows;
use selfhost.link.dwarf.scopes.add_variables;
use selfhost.link.dwarf.types.TypeWriter;
use selfhost.object.code.Code;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Position;
use selfhost.support.table.Table;

/// DWARF has no number for XIOM, and Rust's values and expressions are the nearest to its own.
const DW_LANG_RUST: Int = 0x1C;
const ADDRESS_SIZE: Int = 8;

/// Where the names and types of functions and variables are.
pub type DebugSource = { program: &Program; names: &Names; globals: &Table[GlobalId, SymbolId]; }

pub fn add_debug_information(
  object: &mut Object,
  batches: Slice[Code],
  source: DebugSource,
  files: &Files,
) {
  declare_entries(&mut object[SectionKind.DebugAbbreviations].bytes);
  begin_lines(&mut object[SectionKind.DebugLines], files);
  begin_unit(object, files.files.items[0].path);
  let file_numbers = number_files(files);
  var short_names = Map[Position, Str].new();
  for instance in source.program.instances.items {
    if instance.kind is InstanceKind.Function {
      short_names.insert(instance.span.start, instance.short_name);
    }
  }
  var types = TypeWriter.new(source.program, source.names);
  for code in batches {
    for function in code.functions {
      if files.origin_at(function.position) == Origin.Library { continue; }
      let rows = user_rows(code.lines.slice(function.lines), files);
      add_lines(&mut object[SectionKind.DebugLines], function, &rows, files, &file_numbers);
      let symbol = object.symbols[function.symbol];
      let location = files.locate(function.position);
      let section = &mut object[SectionKind.DebugInformation];
      section.bytes.begin_named(
        Entry.Function,
        short_names.get_or(&function.position, symbol.name),
      );
      section.bytes.put_unsigned(file_numbers[location.file.index]);
      section.bytes.put_unsigned(location.line);
      section.put_reference(RelocationKind.Address, function.symbol, 0);
      section.bytes.put_unsigned(function.size);
      let homes = code.variables.slice(function.variables);
      add_variables(object, &mut types, homes, &rows, symbol.offset, symbol.offset + symbol.size);
      object[SectionKind.DebugInformation].bytes.end_children();
    }
  }
  add_globals(object, &mut types, source);
  let information = &mut object[SectionKind.DebugInformation].bytes;
  types.finish(information);
  information.end_children();
  information.set_length(0);
  object[SectionKind.DebugLines].bytes.set_length(0);
}

fn add_globals(object: &mut Object, types: &mut TypeWriter, source: DebugSource) {
  for id in source.program.globals.ids() {
    let global = source.program.globals[id];
    let symbol = source.globals[id];
    if global.origin == Origin.Library || !object.symbols[symbol].is_defined() { continue; }
    let section = &mut object[SectionKind.DebugInformation];
    section.bytes.begin_named(Entry.Variable, source.names.text(global.name));
    types.refer(&mut section.bytes, global.type_id);
    section.bytes.put8(1 + ADDRESS_SIZE);
    section.bytes.put8(DW_OP_ADDR);
    section.put_reference(RelocationKind.Address, symbol, 0);
  }
}

/// Paths stay as the user gave them, so that the output does not depend on the folder.
fn begin_unit(object: &mut Object, name: Str) {
  let abbreviations = object[SectionKind.DebugAbbreviations].symbol;
  let lines = object[SectionKind.DebugLines].symbol;
  let text = object[SectionKind.Text].symbol;
  let text_size = object[SectionKind.Text].size();
  let section = &mut object[SectionKind.DebugInformation];
  section.bytes.put32(0);
  section.bytes.put16(VERSION);
  section.put_reference(RelocationKind.SectionOffset, abbreviations, 0);
  section.bytes.put8(ADDRESS_SIZE);
  section.bytes.begin_named(Entry.Unit, "XIOM");
  section.bytes.put16(DW_LANG_RUST);
  section.bytes.put_text(name);
  section.bytes.put_text(".");
  section.put_reference(RelocationKind.SectionOffset, lines, 0);
  section.put_reference(RelocationKind.Address, text, 0);
  section.bytes.put_unsigned(text_size);
}
