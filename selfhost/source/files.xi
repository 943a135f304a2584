// Every source file of a run, laid end to end in one range of offsets.
module selfhost.source.files

use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.source.unicode.is_continuation;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

pub type FileId = { index: Int32; }

/// Where a file really is, which decides how far it is trusted.
pub enum Origin {
  User,
  /// Under the toolchain's `stdlib/`, `runtime/` or `asm/`.
  Library,
  /// Under the toolchain's `selfhost/`: trusted, but otherwise treated as the user's program.
  Compiler,
}

pub fn Origin.is_trusted(&self) -> Bool { *self != Origin.User }

pub type File = {
  /// The path as output shows it. The toolchain's own files are named from its root.
  path: Str;
  /// The contents, without a byte order mark.
  text: Str;
  origin: Origin;
  /// The position of the first byte.
  start: Position;
  /// The offset within `text` at which each line starts.
  line_starts: Vec[UInt32];
  /// Whether a column can be found by subtraction.
  is_ascii: Bool;
}

/// Lines and columns count from 1, and columns in characters.
pub type Location = { file: FileId; line: Int; column: Int; }

pub type Files = { files: Table[FileId, File]; next_offset: Int; }

pub fn Files.new() -> Files { Files{ files: Table[FileId, File].new(), next_offset: 1 } }

pub fn Files.add(&mut self, path: Str, contents: Str, origin: Origin) -> FileId {
  let text = contents.strip_prefix("\u{FEFF}").unwrap_or(contents);
  let start = Position{ offset: self.next_offset as UInt32 };
  // The gap gives the end of each file a position of its own.
  self.next_offset += text.len() + 1;
  var line_starts = Vec[UInt32].with_capacity(text.len() / 24 + 1);
  line_starts.push(0);
  var all_bits: UInt8 = 0;
  for byte in text.as_bytes() { all_bits |= byte; }
  var line_start = 0;
  while text.find_from("\n", line_start) is Some(line_end) {
    line_start = line_end + 1;
    line_starts.push(line_start as UInt32);
  }
  self.files.add(File{ path, text, origin, start, line_starts, is_ascii: all_bits < 0x80 })
}

pub fn Files.len(&self) -> Int { self.files.len() }

pub fn Files.ids(&self) -> Ids[FileId] { self.files.ids() }

pub fn Files.index(&self, id: FileId) -> &File { &self.files[id] }

/// The file that holds `position`, which must not be `NOWHERE`.
pub fn Files.file_at(&self, position: Position) -> FileId {
  var low = 0;
  var high = self.files.len();
  while high - low > 1 {
    let middle = (low + high) >> 1;
    if self.files.items[middle].start.offset <= position.offset {
      low = middle;
    } else {
      high = middle;
    }
  }
  FileId{ index: low as Int32 }
}

/// Code that nobody wrote counts as the library's.
pub fn Files.origin_at(&self, position: Position) -> Origin {
  if position.offset == 0 { Origin.Library } else { self.files[self.file_at(position)].origin }
}

/// `NOWHERE` has line 0.
pub fn Files.locate(&self, position: Position) -> Location {
  let id = self.file_at(position);
  if position.offset == 0 { return Location{ file: id, line: 0, column: 0 }; }
  let file = &self.files[id];
  let offset = file.offset_of(position);
  let line = file.line_at(offset);
  Location{ file: id, line, column: 1 + file.characters_between(file.line_start(line), offset) }
}

/// `FILE:LINE:COLUMN`.
pub fn Files.describe(&self, position: Position) -> Str {
  let location = self.locate(position);
  self.files[location.file].path + ":" + location.line.to_str() + ":" + location.column.to_str()
}

pub fn Files.text_of(&self, span: Span) -> Str {
  if span.start.offset == 0 { return ""; }
  let file = &self.files[self.file_at(span.start)];
  file.text.slice(file.offset_of(span.start), file.offset_of(span.end))
}

/// The same place as `span` among `other`, whose file is added here if need be.
pub fn Files.adopt(&mut self, other: &Files, span: Span) -> Span {
  if span.start.offset == 0 { return span; }
  let theirs = &other[other.file_at(span.start)];
  var own = self.files.next_id();
  for id in self.files.ids() {
    if self.files[id].path == theirs.path { own = id; }
  }
  if own == self.files.next_id() { self.add(theirs.path, theirs.text, theirs.origin); }
  let file = &self.files[own];
  Span{
    start: file.position_at(theirs.offset_of(span.start)),
    end: file.position_at(theirs.offset_of(span.end)),
  }
}

pub fn File.offset_of(&self, position: Position) -> Int {
  position.offset as Int - self.start.offset as Int
}

pub fn File.position_at(&self, offset: Int) -> Position {
  Position{ offset: self.start.offset + offset as UInt32 }
}

pub fn File.line_count(&self) -> Int { self.line_starts.len() }

pub fn File.line_start(&self, line: Int) -> Int { self.line_starts[line - 1] as Int }

pub fn File.line_at(&self, offset: Int) -> Int {
  var low = 0;
  var high = self.line_starts.len();
  while high - low > 1 {
    let middle = (low + high) >> 1;
    if self.line_starts[middle] as Int <= offset { low = middle; } else { high = middle; }
  }
  low + 1
}

/// A line without its ending.
pub fn File.line_text(&self, line: Int) -> Str {
  let end = if line < self.line_count() { self.line_start(line + 1) - 1 } else { self.text.len() };
  let text = self.text.slice(self.line_start(line), end);
  text.strip_suffix("\r").unwrap_or(text)
}

fn File.characters_between(&self, start: Int, end: Int) -> Int {
  if self.is_ascii { return end - start; }
  var count = 0;
  for byte in self.text.as_bytes().slice(start, end) {
    if !is_continuation(byte) { count += 1; }
  }
  count
}
