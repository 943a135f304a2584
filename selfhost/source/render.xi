// Draws a diagnostic for a terminal, with the lines that it is about.
//
//   error[T001]: expected `Int`, found `Str`
//    --> main.xi:2:16
//     |
//   2 |   let n: Int = "six";
//     |          --- expected because of this
//     |                ^^^^^
//     = help: parse it with `parse_int`
module selfhost.source.render

use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.File;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Location;
use selfhost.source.span.Span;
use selfhost.source.unicode;

/// A line longer than this, in bytes, is shown only around its first mark.
const LONGEST_LINE: Int = 160;
const TAB: Str = "    ";

pub enum Style { Error, Warning, Margin, Strong }

pub type Palette = { is_coloured: Bool; }

pub fn Palette.paint(&self, style: Style, text: Str) -> Str {
  if !self.is_coloured { return text; }
  let parameters = match style {
    Style.Error => "1;31",
    Style.Warning => "1;33",
    Style.Margin => "1;34",
    Style.Strong => "1",
  };
  "\x1B[" + parameters + "m" + text + "\x1B[0m"
}

/// A span to underline. One that covers several lines is underlined on its first.
type Mark = { span: Span; location: Location; text: Str; is_primary: Bool; }

type Canvas = { palette: Palette; accent: Style; margin: Int; text: Str; }

pub fn render(diagnostic: &Diagnostic, files: &Files, palette: Palette) -> Str {
  let marks = marks_of(diagnostic, files);
  let accent = if diagnostic.is_error() { Style.Error } else { Style.Warning };
  var canvas = Canvas{ palette, accent, margin: 1, text: "" };
  for mark in marks { canvas.margin = canvas.margin.max(mark.location.line.to_str().len()); }
  let title = if diagnostic.is_error() { "error[" } else { "warning[" };
  canvas.text += palette.paint(accent, title + diagnostic.code.text() + "]");
  canvas.text += palette.paint(Style.Strong, ": " + printable(diagnostic.message)) + "\n";
  var drawn = Vec[FileId].new();
  for mark in marks {
    if drawn.contains(&mark.location.file) { continue; }
    canvas.draw_heading(
      if drawn.is_empty() { "-->" } else { ":::" },
      files.describe(mark.span.start),
    );
    canvas.draw_file(&files[mark.location.file], &marks_in(&marks, mark.location.file));
    drawn.push(mark.location.file);
  }
  for note in diagnostic.notes { canvas.draw_remark("note", note); }
  for help in diagnostic.helps { canvas.draw_remark("help", help); }
  canvas.text
}

/// The diagnostic's own span first.
fn marks_of(diagnostic: &Diagnostic, files: &Files) -> Vec[Mark] {
  let span = diagnostic.span;
  var marks = [Mark{ span, location: files.locate(span.start), text: "", is_primary: true }];
  for label in diagnostic.labels {
    if label.span == span && marks[0].text.is_empty() {
      marks[0].text = label.text;
    } else {
      let location = files.locate(label.span.start);
      marks.push(Mark{ span: label.span, location, text: label.text, is_primary: false });
    }
  }
  marks.retain(fn(mark: &Mark) -> Bool { mark.location.line > 0 });
  marks
}

fn marks_in(marks: Slice[Mark], file: FileId) -> Vec[Mark] {
  var chosen = marks.to_vec();
  chosen.retain(fn(mark: &Mark) -> Bool { mark.location.file == file });
  chosen.sort_by(fn(left: &Mark, right: &Mark) -> Int {
    left.span.start.offset.compare(&right.span.start.offset)
  });
  chosen
}

fn Canvas.draw_heading(&mut self, arrow: Str, place: Str) {
  self.text += " ".repeat(self.margin) + self.palette.paint(Style.Margin, arrow);
  self.text += " " + printable(place) + "\n";
  self.draw_row("", "");
}

fn Canvas.draw_row(&mut self, number: Str, content: Str) {
  let gutter = " ".repeat(self.margin - number.len()) + number + " |";
  self.text += self.palette.paint(Style.Margin, gutter);
  self.text += if content.is_empty() { "\n" } else { " " + content + "\n" };
}

fn Canvas.draw_file(&mut self, file: &File, marks: Slice[Mark]) {
  var last_line = 0;
  var window = (0, 0);
  for mark in marks {
    let line = mark.location.line;
    let text = file.line_text(line);
    let start = file.offset_of(mark.span.start) - file.line_start(line);
    if last_line > 0 && line == last_line + 2 {
      self.draw_line(
        line - 1,
        file.line_text(line - 1),
        window_around(file.line_text(line - 1), 0),
      );
    } elif last_line > 0 && line > last_line + 2 {
      self.text += self.palette.paint(Style.Margin, "...") + "\n";
    }
    if line != last_line || start > window.1 {
      window = window_around(text, start);
      self.draw_line(line, text, window);
    }
    let end = (file.offset_of(mark.span.end) - file.line_start(line)).min(window.1);
    let lead = width_of(text.slice(window.0, start)) + if window.0 > 0 { 3 } else { 0 };
    self.draw_underline(&mark, lead, width_of(text.slice(start, end)).max(1));
    last_line = line;
  }
}

/// The bytes of `line` to show, so that `offset` is among them.
fn window_around(line: Str, offset: Int) -> (Int, Int) {
  if line.len() <= LONGEST_LINE { return (0, line.len()); }
  let start = character_start(line, (offset - LONGEST_LINE / 4).max(0));
  (start, character_start(line, (start + LONGEST_LINE / 2).min(line.len())))
}

fn character_start(line: Str, offset: Int) -> Int {
  while offset > 0 && unicode.is_continuation(line.byte_at(offset) as UInt8) { offset -= 1; }
  offset
}

fn Canvas.draw_line(&mut self, number: Int, line: Str, window: (Int, Int)) {
  let before = if window.0 > 0 { "..." } else { "" };
  let after = if window.1 < line.len() { "..." } else { "" };
  self.draw_row(number.to_str(), before + printable(line.slice(window.0, window.1)) + after);
}

fn Canvas.draw_underline(&mut self, mark: &Mark, lead: Int, width: Int) {
  var underline = if mark.is_primary { "^".repeat(width) } else { "-".repeat(width) };
  if !mark.text.is_empty() { underline += " " + printable(mark.text); }
  let style = if mark.is_primary { self.accent } else { Style.Margin };
  self.draw_row("", " ".repeat(lead) + self.palette.paint(style, underline));
}

fn Canvas.draw_remark(&mut self, kind: Str, remark: Str) {
  self.text += " ".repeat(self.margin) + self.palette.paint(Style.Margin, " = ");
  self.text += self.palette.paint(Style.Strong, kind) + ": ";
  self.text += printable(remark).replace("\n", "\n" + " ".repeat(self.margin + 9)) + "\n";
}

/// The text with nothing left in it that a terminal would obey.
pub fn printable(text: Str) -> Str {
  var shown = "";
  for character in text.chars() {
    if character == '\t' {
      shown += TAB;
    } else {
      shown.push(if unicode.is_control(character) && character != '\n' {
        '\u{FFFD}'
      } else {
        character
      });
    }
  }
  shown
}

fn width_of(text: Str) -> Int {
  var width = 0;
  for character in printable(text).chars() { width += unicode.width(character); }
  width
}
