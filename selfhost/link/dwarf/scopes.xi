// Describes a function's variables, in nested blocks that say where each name means which.
//
// A variable's scope is a span of source, and its block covers the code that was written within
// that span. Variables whose scopes end together share a block, unless one hides another.
module selfhost.link.dwarf.scopes

use selfhost.link.dwarf.entries;
use selfhost.link.dwarf.entries.Entry;
use selfhost.link.dwarf.types.TypeWriter;
use selfhost.object.bytes.Bytes;
use selfhost.object.code.LineRow;
use selfhost.object.code.RelocationKind;
use selfhost.object.code.VariableHome;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;
use selfhost.source.names.Name;
use selfhost.source.span.Position;
use selfhost.source.span.Span;

/// The code from `start` up to `end`, as offsets in the text, was written at `position`.
type Stretch = { position: Position; start: Int; end: Int; }

type Block = { end: Position; names: Set[Name]; }

/// The function lies from `start` up to `end` in the text.
pub fn add_variables(
  object: &mut Object,
  types: &mut TypeWriter,
  homes: Slice[VariableHome],
  rows: Slice[LineRow],
  start: Int,
  end: Int,
) {
  var locals = Vec[VariableHome].new();
  for home in homes {
    if home.variable.is_parameter {
      write_variable(&mut object[SectionKind.DebugInformation].bytes, types, home);
    } else {
      locals.push(home);
    }
  }
  locals.sort_by_key(|home| home.variable.scope.start.offset);
  let stretches = stretches_by_position(rows, start, end);
  var open = Vec[Block].new();
  for home in locals {
    var variable = home.variable;
    while !open.is_empty() && open[open.len() - 1].end.offset <= variable.scope.start.offset {
      open.pop();
      object[SectionKind.DebugInformation].bytes.end_children();
    }
    if !open.is_empty() { variable.scope.end = open[open.len() - 1].within(variable.scope.end); }
    if open.is_empty() || !open[open.len() - 1].takes(variable.name, variable.scope) {
      open.push(Block{ end: variable.scope.end, names: Set[Name].new() });
      begin_block(object, &stretches, variable.scope);
    }
    let innermost = open.len() - 1;
    open[innermost].names.insert(variable.name);
    write_variable(&mut object[SectionKind.DebugInformation].bytes, types, home);
  }
  for _ in 0..open.len() { object[SectionKind.DebugInformation].bytes.end_children(); }
}

/// DWARF's blocks must nest, although the spans of code that the compiler adds need not.
fn Block.within(&self, end: Position) -> Position {
  if end.offset < self.end.offset { end } else { self.end }
}

fn Block.takes(&self, name: Name, scope: Span) -> Bool {
  self.end == scope.end && !self.names.contains(&name)
}

fn stretches_by_position(rows: Slice[LineRow], start: Int, end: Int) -> Vec[Stretch] {
  var stretches = Vec[Stretch].new();
  for index in 0..rows.len() {
    let position = rows[index].position;
    let next = if index + 1 < rows.len() { start + rows[index + 1].offset as Int } else { end };
    stretches.push(Stretch{ position, start: start + rows[index].offset as Int, end: next });
  }
  stretches.sort_by_key(|stretch| stretch.position.offset);
  stretches
}

fn count_before(stretches: Slice[Stretch], position: Position) -> Int {
  stretches.partition_point(|stretch| stretch.position.offset < position.offset)
}

/// Ranges count from the start of the unit, which is that of the text.
fn begin_block(object: &mut Object, stretches: Slice[Stretch], scope: Span) {
  let list = object[SectionKind.DebugRanges].size();
  let ranges = object[SectionKind.DebugRanges].symbol;
  object[SectionKind.DebugInformation].bytes.begin_entry(Entry.Block);
  object[SectionKind.DebugInformation].put_reference(RelocationKind.SectionOffset, ranges, list);

  let first = count_before(stretches, scope.start);
  var inside = stretches.slice(first, count_before(stretches, scope.end).max(first)).to_vec();
  inside.sort_by_key(|stretch| stretch.start);
  let out = &mut object[SectionKind.DebugRanges].bytes;
  var end = -1;
  for stretch in inside {
    if stretch.start == end {
      out.set64(out.len() - 8, stretch.end);
    } elif stretch.start < stretch.end {
      out.put64(stretch.start);
      out.put64(stretch.end);
    } else {
      continue;
    }
    end = stretch.end;
  }
  out.pad_to(out.len() + 16);
}

fn write_variable(out: &mut Bytes, types: &mut TypeWriter, home: VariableHome) {
  let variable = home.variable;
  let entry = if variable.is_parameter { Entry.Parameter } else { Entry.Variable };
  out.begin_named(entry, types.names.text(variable.name));
  types.refer(out, variable.type_id);
  var location = Bytes.new();
  location.put8(entries.DW_OP_BREG_RSP);
  location.put_signed(home.offset);
  if variable.is_indirect { location.put8(entries.DW_OP_DEREF); }
  out.put8(location.len());
  out.put_all(&location.data);
}
