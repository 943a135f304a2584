// Puts what an analysis knows into the protocol's JSON.
module selfhost.tools.server.answers

use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.json;
use selfhost.source.report.arrange;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.tools.server.analysis.Analysis;
use selfhost.tools.server.completion.Sort;
use selfhost.tools.server.completion.completions;
use selfhost.tools.server.completion.sort_of;
use selfhost.tools.server.protocol.range;
use selfhost.tools.server.protocol.uri_of;

/// The protocol's `CompletionItemKind` and `SymbolKind`.
fn kind_numbers(sort: Sort) -> (Int, Int) {
  match sort {
    Sort.Method => (2, 6),
    Sort.Function => (3, 12),
    Sort.Field => (5, 8),
    Sort.Variable => (6, 13),
    Sort.Interface => (8, 11),
    Sort.Module => (9, 2),
    Sort.Enum => (13, 10),
    Sort.Keyword => (14, 20),
    Sort.Variant => (20, 22),
    Sort.Constant => (21, 14),
    Sort.Struct => (22, 23),
  }
}

fn Analysis.location(&self, span: Span) -> Str {
  let file = self.file_of(span);
  json.object([("uri", json.quote(uri_of(self.real_path(file)))), ("range", range(file, span))])
}

/// Those of the open file. An error elsewhere is shown at its top, since it may hide others.
pub fn Analysis.diagnostics_json(&self) -> Str {
  var objects = Vec[Str].new();
  var has_shown_foreign = false;
  if self.session.trees.is_empty() { return "[]"; }
  let top = Span{ start: self.file().start, end: self.file().start };
  for diagnostic in arrange(&self.session.diagnostics, false) {
    if let Some(span) = self.own_span(&diagnostic) {
      objects.push(self.diagnostic_json(&diagnostic, span, ""));
    } elif diagnostic.is_error() && !has_shown_foreign {
      has_shown_foreign = true;
      let place = if diagnostic.span == NO_SPAN {
        ""
      } else {
        self.session.files.describe(diagnostic.span.start) + ": "
      };
      objects.push(self.diagnostic_json(&diagnostic, top, place));
    }
  }
  json.array(&objects)
}

/// Its span, or that of a label, if that is in the open file.
fn Analysis.own_span(&self, diagnostic: &Diagnostic) -> Option[Span] {
  var spans = [diagnostic.span];
  if self.file_of(diagnostic.span).origin.is_trusted() {
    for label in diagnostic.labels { spans.push(label.span); }
  }
  for span in spans {
    if span != NO_SPAN && self.session.files.file_at(span.start) == self.tree().file {
      return Some(span);
    }
  }
  None
}

fn Analysis.diagnostic_json(&self, diagnostic: &Diagnostic, span: Span, prefix: Str) -> Str {
  var message = prefix + diagnostic.message;
  for note in diagnostic.notes { message += "\nnote: " + note; }
  for help in diagnostic.helps { message += "\nhelp: " + help; }
  var related = Vec[Str].new();
  for label in diagnostic.labels {
    if label.span == span || label.span == NO_SPAN { continue; }
    related.push(json.object([
      ("location", self.location(label.span)),
      ("message", json.quote(label.text)),
    ]));
  }
  json.object([
    ("range", range(self.file(), span)),
    ("severity", if diagnostic.is_error() { "1" } else { "2" }),
    ("code", json.quote(diagnostic.code.text())),
    ("source", json.quote("xiom")),
    ("message", json.quote(message)),
    ("relatedInformation", json.array(&related)),
  ])
}

pub fn Analysis.hover(&self, offset: Int) -> Option[Str] {
  let name = self.name_at(self.file().position_at(offset))?;
  let (code, comment) = self.describe(&name);
  let markdown = "```xiom\n" + code + "\n```" + if comment.is_empty() {
    ""
  } else {
    "\n\n" + comment
  };
  let contents = json.object([("kind", json.quote("markdown")), ("value", json.quote(markdown))]);
  Some(json.object([("contents", contents), ("range", range(self.file(), name.span))]))
}

fn Analysis.definition_at(&self, offset: Int) -> Option[Span] {
  let definition = self.name_at(self.file().position_at(offset))?.definition;
  if definition == NO_SPAN { None } else { Some(definition) }
}

pub fn Analysis.definition(&self, offset: Int) -> Option[Str] {
  Some(self.location(self.definition_at(offset)?))
}

pub fn Analysis.references_json(&self, offset: Int, includes_declaration: Bool) -> Option[Str] {
  var locations = Vec[Str].new();
  for span in self.references(self.definition_at(offset)?, includes_declaration) {
    locations.push(self.location(span));
  }
  Some(json.array(&locations))
}

pub fn Analysis.completion(&self, offset: Int) -> Str {
  var items = Vec[Str].new();
  for (name, candidate) in completions(self, offset) {
    items.push(json.object([
      ("label", json.quote(name)),
      ("kind", kind_numbers(candidate.sort).0.to_str()),
      ("detail", json.quote(candidate.detail)),
      ("sortText", json.quote(items.len().to_hex(5))),
    ]));
  }
  json.array(&items)
}

pub fn Analysis.symbols(&self) -> Str { json.array(&self.symbols_in(self.tree().top_level)) }

fn Analysis.symbols_in(&self, items: Run[ItemId]) -> Vec[Str] {
  let tree = self.tree();
  var symbols = Vec[Str].new();
  for id in tree.item_lists.slice(items) {
    let item = &tree.items[id];
    var prefix = "";
    var children = Vec[Str].new();
    match item.kind {
      ItemKind.Use(_, _) => continue,
      ItemKind.Function(function) => if let Some(owner) = function.owner {
        prefix = self.session.names.text(owner.name) + ".";
      },
      ItemKind.Module(members) | ItemKind.Impl(_, _, members) =>
        children = self.symbols_in(members),
      ItemKind.Interface(definition) => children = self.symbols_in(definition.methods),
      ItemKind.Struct(record) => for field in tree.fields.slice(record.fields) {
        children.push(self.symbol("", field.name, Sort.Field, field.name.span, "[]"));
      },
      ItemKind.Enum(enumeration) => for variant in tree.variants.slice(enumeration.variants) {
        children.push(self.symbol("", variant.name, Sort.Variant, variant.name.span, "[]"));
      },
      _ => {}
    }
    // A name that is missing or implied has no text.
    if item.name.span.start != item.name.span.end {
      symbols.push(self.symbol(prefix, item.name, sort_of(item), item.span, json.array(&children)));
    }
  }
  symbols
}

fn Analysis.symbol(
  &self,
  prefix: Str,
  name: Identifier,
  sort: Sort,
  span: Span,
  children: Str,
) -> Str {
  json.object([
    ("name", json.quote(prefix + self.session.names.text(name.name))),
    ("kind", kind_numbers(sort).1.to_str()),
    ("range", range(self.file(), span)),
    ("selectionRange", range(self.file(), name.span)),
    ("children", children),
  ])
}
