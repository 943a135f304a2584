// What a reader wants to know of a declaration without its body: its heading and its comment.
module selfhost.syntax.outline

use selfhost.source.files.File;
use selfhost.source.names.Names;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.syntax.tree.Field;
use selfhost.syntax.tree.Item;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.Variant;

/// A constant's value is left out of its heading if it is longer than this.
const LONGEST_VALUE: Int = 60;

fn File.text_in(&self, span: Span) -> Str {
  self.text.slice(self.offset_of(span.start), self.offset_of(span.end))
}

/// The text of `span` on one line.
pub fn File.flat_text(&self, span: Span) -> Str {
  let text = self.text_in(span);
  if !text.contains("\n") { return text; }
  var lines = Vec[Str].new();
  for line in text.lines() {
    if !line.trim().starts_with("//") { lines.push(line.trim()); }
  }
  lines.join(" ").replace("( ", "(").replace(", )", ")").replace("[ ", "[").replace(", ]", "]")
}

/// The declaration up to its body, with a function's contract on the lines below.
pub fn Tree.heading(&self, item: &Item, file: &File, name: Str) -> Str {
  let after_name = file.flat_text(Span{ start: item.name.span.end, end: item.span.end });
  let whole = after_name.strip_suffix(";").unwrap_or(after_name);
  let opening = whole.slice(0, whole.find("{").unwrap_or(whole.len())).trim_end();
  match item.kind {
    ItemKind.Function(function) => {
      var heading = file.flat_text(function.signature_span);
      for clause in self.clauses.slice(function.clauses) {
        heading += "\n  " + clause.kind.word() + ": " + file.flat_text(clause.span);
      }
      heading
    }
    ItemKind.Constant(_, _) | ItemKind.Global(_, _) | ItemKind.ExternGlobal(_) => {
      let keyword = if item.kind is ItemKind.Constant(_, _) { "const " } else { "var " };
      let is_long = whole.split_once(" = ") is Some((_, value)) && value.len() > LONGEST_VALUE;
      keyword + name + if is_long { whole.split(" = ")[0] } else { whole }
    }
    ItemKind.Struct(_) => "type " + name + opening.strip_suffix(" =").unwrap_or(opening),
    ItemKind.Alias(_, _) => "type " + name + whole,
    ItemKind.Enum(_) => "enum " + name + opening.strip_suffix(" = enum").unwrap_or(opening),
    ItemKind.Interface(_) => "interface " + name + opening,
    ItemKind.Impl(_, _, _) => "impl " + name + opening,
    ItemKind.Module(_) => "module " + name,
    ItemKind.Use(_, _) | ItemKind.Error => file.flat_text(item.span),
  }
}

/// `name: Type`, or only the type of a field that has no name.
pub fn Tree.field_text(&self, field: &Field, file: &File) -> Str {
  file.flat_text(field.name.span.to(self.types[field.annotation].span))
}

pub fn Tree.variant_text(&self, variant: &Variant, file: &File) -> Str {
  var payload = Vec[Str].new();
  for field in self.fields.slice(variant.payload) { payload.push(self.field_text(&field, file)); }
  file.text_in(variant.name.span) + if payload.is_empty() {
    ""
  } else {
    "(" + payload.join(", ") + ")"
  }
}

pub fn Tree.is_opaque(&self, item: &Item, names: &Names) -> Bool {
  for attribute in self.attributes.slice(item.attributes) {
    if names.text(attribute.name.name) == "opaque" { return true; }
  }
  false
}

/// The `///` lines just above what starts at `start`, without their slashes.
pub fn File.comment_above(&self, start: Position) -> Str {
  var line = self.line_at(self.offset_of(start));
  let before = self.text.slice(self.line_start(line), self.offset_of(start)).trim();
  var lines = Vec[Str].new();
  while line > 1 && (before.is_empty() || before == "pub") {
    line -= 1;
    let text = self.line_text(line).trim();
    match text.strip_prefix("///") {
      Some(rest) => lines.push(rest.strip_prefix(" ").unwrap_or(rest)),
      None => if !text.starts_with("#[") || !text.ends_with("]") { break; },
    }
  }
  lines.reverse();
  lines.join("\n")
}

/// The comment that opens the file, unless that belongs to its first declaration.
pub fn File.opening_comment(&self) -> Str {
  var lines = Vec[Str].new();
  for line in 1..=self.line_count() {
    let text = self.line_text(line);
    if text.starts_with("#!") { continue; }
    if !text.starts_with("//") {
      let is_of_item = line > 1
        && self.line_text(line - 1).starts_with("///")
        && !text.is_empty()
        && !text.starts_with("module");
      return if is_of_item { "" } else { lines.join("\n") };
    }
    let rest = text.slice(
      if text.starts_with("///") || text.starts_with("//!") { 3 } else { 2 },
      text.len(),
    );
    lines.push(rest.strip_prefix(" ").unwrap_or(rest));
  }
  lines.join("\n")
}
