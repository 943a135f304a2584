// Measures pieces, and writes them out with the comments between them.
module selfhost.tools.format.page

use selfhost.source.files.File;
use selfhost.source.span.Span;
use selfhost.syntax.token.TokenKind;
use selfhost.tools.format.pieces.Piece;
use selfhost.tools.format.pieces.Role;
use selfhost.tools.format.spacing.has_space_before;

pub const WIDTH: Int = 100;
pub const INDENT: Int = 2;

/// What a line break that cannot be avoided counts for.
const UNFITTING: Int = 1000;

pub type Page = {
  file: &File;
  comments: Slice[Span];
  pieces: Vec[Piece];
  /// Where each piece starts and ends if the whole file is on one line.
  starts: Vec[Int];
  ends: Vec[Int];
  has_space: Vec[Bool];
  text: Str;
  column: Int;
  /// The piece whose gap has already been written, or -1.
  placed: Int;
}

pub fn Page.new(file: &File, comments: Slice[Span], pieces: Vec[Piece]) -> Page {
  var page = Page{
    file,
    comments,
    starts: Vec[Int].with_capacity(pieces.len()),
    ends: Vec[Int].with_capacity(pieces.len()),
    has_space: Vec[Bool].with_capacity(pieces.len()),
    pieces,
    text: Str.with_capacity(file.text.len() * 2),
    column: 0,
    placed: -1,
  };
  var offset = 0;
  for index in 0..page.pieces.len() {
    page.has_space.push(has_space_before(&page.pieces, index));
    offset += page.gap_width(index);
    page.starts.push(offset);
    offset += page.first_line_width(page.pieces[index].start, page.pieces[index].end);
    page.ends.push(offset);
  }
  page
}

fn Page.first_line_width(&self, start: Int, end: Int) -> Int {
  if self.file.is_ascii && self.file.text.byte_at(start) != '"' as Int { return end - start; }
  let text = self.file.text.slice(start, end);
  text.slice(0, text.find("\n").unwrap_or(text.len())).char_count()
}

fn Page.gap_width(&self, index: Int) -> Int {
  if index == 0 { return 0; }
  if self.has_forced_gap(index) { return UNFITTING; }
  let run = self.pieces[index].comments;
  var width = if self.has_space[index] || !run.is_empty() { 1 } else { 0 };
  for comment in self.comments.slice(run.start, run.start + run.count) {
    width += 1 + (comment.end.offset - comment.start.offset) as Int;
  }
  width
}

/// Whether a line must end before this piece.
pub fn Page.has_forced_gap(&self, index: Int) -> Bool {
  let piece = &self.pieces[index];
  let before = &self.pieces[index - 1];
  if !piece.comments.is_empty() && self.was_on_new_line(index) { return true; }
  if piece.role == Role.Clause { return true; }
  let opens_contents = before.kind == TokenKind.LeftBrace && piece.kind != TokenKind.RightBrace;
  opens_contents && (before.must_break || self.was_on_new_line(index))
}

pub fn Page.was_on_new_line(&self, index: Int) -> Bool {
  self.newlines_between(self.pieces[index - 1].end, self.pieces[index].start) > 0
}

fn Page.newlines_between(&self, start: Int, end: Int) -> Int {
  var count = 0;
  for byte in self.file.text.as_bytes().slice(start, end) {
    if byte == '\n' as UInt8 { count += 1; }
  }
  count
}

/// Of the pieces `first..end` on one line.
pub fn Page.width(&self, first: Int, end: Int) -> Int {
  if first < end { self.ends[end - 1] - self.starts[first] } else { 0 }
}

/// Whether `first..end` can go on this line, with `trail` columns to spare.
pub fn Page.fits(&self, first: Int, end: Int, trail: Int) -> Bool {
  if first >= end { return true; }
  let gap = if self.placed == first { 0 } else { self.starts[first] - self.ends[first - 1] };
  self.column + gap + self.width(first, end) + trail <= WIDTH
}

/// The columns from the end of `first - 1` to the end of `end - 1`.
pub fn Page.reach(&self, first: Int, end: Int) -> Int { self.ends[end - 1] - self.ends[first - 1] }

pub fn Page.write(&mut self, text: Str) {
  self.text += text;
  self.column += text.len();
}

fn Page.write_source(&mut self, start: Int, end: Int) {
  let text = self.file.text.slice(start, end);
  self.text += text;
  let first = self.file.text.byte_at(start) as Char;
  if first != '"' && first != '\'' && first != '/' {
    self.column += text.len();
  } elif text.rsplit_once("\n") is Some((_, last_line)) {
    self.column = last_line.char_count();
  } else {
    self.column += text.char_count();
  }
}

/// Writes `first..end` without choosing any line break. One that a comment forces gets `indent`.
pub fn Page.write_flat(&mut self, first: Int, end: Int, indent: Int) {
  for index in first..end {
    if self.placed != index { self.continue_line(index, indent); }
    self.write_source(self.pieces[index].start, self.pieces[index].end);
  }
}

/// Writes the gap before a piece that stays on the line if it can.
pub fn Page.continue_line(&mut self, index: Int, indent: Int) {
  self.placed = index;
  if self.pieces[index].comments.is_empty() {
    if self.has_space[index] { self.write(" "); }
    return;
  }
  let end = self.write_comments(index, indent, false);
  if self.newlines_between(end, self.pieces[index].start) > 0 {
    self.end_line(indent, false);
  } else {
    self.write(" ");
  }
}

/// Writes the gap before a piece that starts a line, and keeps a blank line there if allowed.
pub fn Page.start_line(&mut self, index: Int, indent: Int, allows_blank: Bool) {
  self.placed = index;
  let end = self.write_comments(index, indent, allows_blank);
  let newlines = self.newlines_between(end, self.pieces[index].start);
  let has_comments = !self.pieces[index].comments.is_empty();
  if has_comments && newlines == 0 && (index == 0 || self.was_on_new_line(index)) {
    self.write(" ");
  } else {
    self.end_line(indent, newlines > 1 && (allows_blank || has_comments));
  }
}

/// Like `start_line` for a closing bracket, whose comments belong with what it closes.
pub fn Page.start_closing_line(&mut self, index: Int, indent: Int) {
  self.placed = index;
  self.write_comments(index, indent + INDENT, !self.pieces[index - 1].is_opener());
  self.end_line(indent, false);
}

/// Gives the offset at which the last of them ends.
pub fn Page.write_comments(&mut self, index: Int, indent: Int, allows_blank: Bool) -> Int {
  var end = if index == 0 { 0 } else { self.pieces[index - 1].end as Int };
  let run = self.pieces[index].comments;
  for position in 0..run.len() {
    let comment = self.comments[run.start as Int + position];
    let start = self.file.offset_of(comment.start);
    let newlines = self.newlines_between(end, start);
    if newlines > 0 {
      self.end_line(indent, newlines > 1 && (allows_blank || position > 0));
    } elif !self.text.is_empty() {
      self.write(" ");
    }
    end = self.file.offset_of(comment.end);
    self.write_source(start, start + self.file.text.slice(start, end).trim_end().len());
  }
  end
}

pub fn Page.end_line(&mut self, indent: Int, adds_blank: Bool) {
  if self.text.is_empty() { return; }
  self.text += if adds_blank { "\n\n" } else { "\n" };
  for _ in 0..indent / INDENT { self.text += "  "; }
  self.column = indent;
}
