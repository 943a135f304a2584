// Writes `.debug_line`: a program whose run gives the file, line and column of every address.
module selfhost.link.dwarf.lines

use selfhost.link.dwarf.entries.VERSION;
use selfhost.object.code.FunctionCode;
use selfhost.object.code.LineRow;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Section;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Location;
use selfhost.source.files.Origin;

const DW_LNS_COPY: Int = 1;
const DW_LNS_ADVANCE_PC: Int = 2;
const DW_LNS_ADVANCE_LINE: Int = 3;
const DW_LNS_SET_FILE: Int = 4;
const DW_LNS_SET_COLUMN: Int = 5;
const DW_LNS_SET_PROLOGUE_END: Int = 10;
const END_SEQUENCE: [3]UInt8 = [0, 1, 1];
const SET_ADDRESS: [3]UInt8 = [0, 9, 2];

const PARAMETERS: [18]UInt8 = [
  1, 1, 1, // Instructions are counted in bytes, hold one operation, and start statements.
  0, 1, 13, // The base and range of special opcodes, which are not used, and the first of them.
  0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, // The number of operands of each standard opcode.
];

/// DWARF numbers files from 1. The library's files are left out, as its functions are.
pub fn number_files(files: &Files) -> Vec[Int] {
  var numbers = Vec[Int].new();
  var count = 0;
  for id in files.ids() {
    if files[id].origin != Origin.Library { count += 1; }
    numbers.push(count);
  }
  numbers
}

pub fn begin_lines(section: &mut Section, files: &Files) {
  let out = &mut section.bytes;
  out.put32(0);
  out.put16(VERSION);
  let header = out.len();
  out.put32(0);
  out.put_all(&PARAMETERS);
  out.put8(0); // There are no folders: each path is whole.
  for id in files.ids() {
    if files[id].origin == Origin.Library { continue; }
    out.put_text(files[id].path);
    out.put_all([0, 0, 0]); // No folder, time or size.
  }
  out.put8(0);
  out.set_length(header);
}

/// The innermost position in the user's source at each offset. Code that has none counts as part of
/// the row before it.
pub fn user_rows(rows: Slice[LineRow], files: &Files) -> Vec[LineRow] {
  var kept = Vec[LineRow].new();
  for row in rows {
    if files.origin_at(row.position) == Origin.Library { continue; }
    if kept.last() is Some(last) && last.offset == row.offset { kept.pop(); }
    kept.push(row);
  }
  kept
}

/// A breakpoint on the function goes to its first row with a position of its own, where the
/// parameters are set.
pub fn add_lines(
  section: &mut Section,
  function: FunctionCode,
  rows: Slice[LineRow],
  files: &Files,
  numbers: Slice[Int],
) {
  section.bytes.put_all(&SET_ADDRESS);
  section.put_reference(RelocationKind.Address, function.symbol, 0);
  var last = Location{ file: FileId{ index: -1 }, line: 1, column: 0 };
  var offset: Int32 = 0;
  var is_in_prologue = true;
  add_row(section, last, files.locate(function.position), numbers);
  last = files.locate(function.position);
  for row in rows {
    let location = files.locate(row.position);
    let is_same_line = location.file == last.file && location.line == last.line;
    let is_repeat = if is_in_prologue { row.position == function.position } else { is_same_line };
    if is_repeat { continue; }
    if is_in_prologue { section.bytes.put8(DW_LNS_SET_PROLOGUE_END); }
    is_in_prologue = false;
    advance(section, row.offset - offset);
    add_row(section, last, location, numbers);
    last = location;
    offset = row.offset;
  }
  advance(section, function.size - offset);
  section.bytes.put_all(&END_SEQUENCE);
}

fn advance(section: &mut Section, distance: Int) {
  section.bytes.put8(DW_LNS_ADVANCE_PC);
  section.bytes.put_unsigned(distance);
}

fn add_row(section: &mut Section, last: Location, location: Location, numbers: Slice[Int]) {
  let out = &mut section.bytes;
  if location.file != last.file {
    out.put8(DW_LNS_SET_FILE);
    out.put_unsigned(numbers[location.file.index]);
  }
  out.put8(DW_LNS_ADVANCE_LINE);
  out.put_signed(location.line - last.line);
  out.put8(DW_LNS_SET_COLUMN);
  out.put_unsigned(location.column);
  out.put8(DW_LNS_COPY);
}
