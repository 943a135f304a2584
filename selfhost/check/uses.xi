// Records what each name in the user's code means, for the language server. Unless
// `CheckOptions.records_uses` is set, every function here does nothing.
module selfhost.check.uses

use selfhost.check.expressions.paths.Denoted;
use selfhost.check.vocabulary.*;
use selfhost.source.span.Position;
use selfhost.syntax.lexer.is_name_character;

/// All but `Name` are for a name after a dot, found or not, and say what is before that dot.
pub enum UseKind { Name, OfValue, OfType, InModule }

pub type Use = {
  kind: UseKind;
  span: Span;
  /// The name in its declaration; `span` itself where a local is declared.
  definition: Span;
  /// The type of a variable or field, or the type or module before the dot.
  text: Str;
}

#[inline]
fn Checker.is_recording(&self) -> Bool {
  self.options.records_uses && self.origin() != Origin.Library
}

/// Of the other files, only the uses of declarations matter, and not locals or types.
#[inline]
fn Checker.is_in_entry(&self) -> Bool { self.options.records_uses && self.context.home.unit == 0 }

fn Checker.record(&mut self, span: Span, definition: Span, type_id: Option[TypeId]) {
  let found = Use{ kind: UseKind.Name, span, definition, text: "" };
  if self.context.in_body && self.is_in_entry() {
    self.attempt.uses.push((found, type_id));
  } else {
    self.uses.push(found);
  }
}

/// The checker makes up names too, and gives them the spans of other things.
fn Checker.is_written(&self, name: Identifier) -> Bool {
  self.is_recording() && self.files.text_of(name.span) == self.names.text(name.name)
}

/// Keeps what the attempt recorded, now that its types are settled.
pub fn Checker.keep_uses(&mut self) {
  for position in 0..self.attempt.uses.len() {
    var (found, type_id) = self.attempt.uses[position];
    if type_id is Some(open) && self.settle(open) != ERROR {
      found.text = self.types.describe(self.resolve(open), self.names);
    }
    self.uses.push(found);
  }
}

#[inline]
pub fn Checker.note_local(&mut self, name: Identifier, type_id: TypeId) {
  if self.is_in_entry() && self.is_written(name) {
    self.record(name.span, name.span, Some(type_id));
  }
}

#[inline]
pub fn Checker.note_binding(&mut self, binding: Binding, span: Span) {
  if !self.is_in_entry() || !self.is_written(Identifier{ name: binding.name, span }) {
    return;
  }
  if binding.meaning is Meaning.Local(id) && binding.depth as Int <= self.outer.len() {
    let local = if binding.depth as Int == self.outer.len() {
      self.frame.body.locals[id]
    } else {
      self.outer[binding.depth].body.locals[id]
    };
    self.record(span, local.span, Some(local.type_id));
  }
}

/// `span` ends with the item's name, and may start with a path.
#[inline]
pub fn Checker.note_item(&mut self, item: Item, span: Span) {
  if self.is_recording() && self.declaration_of(item) is Some(declared) {
    let written = self.files.text_of(span);
    var length = 0;
    while is_name_character(written.byte_at(written.len() - length - 1) as Char) { length += 1; }
    if length > 0 { self.record(last_bytes(span, length), declared, None); }
  }
}

#[inline]
pub fn Checker.note_method(&mut self, method: FunctionId, name: Identifier) {
  if self.options.records_uses && self.is_written(name) {
    self.note_item(Item.Function(method), name.span);
  }
}

/// `span` ends with the field's name.
#[inline]
pub fn Checker.note_field(&mut self, owner: TypeId, name: Name, span: Span) {
  if self.is_recording() { self.record_field(owner, name, span); }
}

fn Checker.record_field(&mut self, owner: TypeId, name: Name, span: Span) {
  if !self.files.text_of(span).ends_with(self.names.text(name)) { return; }
  if self.types.data_of(owner) is Some(data) && self.field_named(data, name) is Some(position) {
    let site = self.declarations[data].site;
    let tree = &self.trees[site.home.unit];
    if tree.items[site.item].kind is ItemKind.Struct(record) {
      let declared = tree.fields.at(record.fields, position).name.span;
      self.record(
        last_bytes(span, self.names.text(name).len()),
        declared,
        Some(self.field_of(owner, 0, position).type_id),
      );
    }
  }
}

#[inline]
pub fn Checker.note_member(&mut self, object: Denoted, name: Identifier) {
  if !self.is_in_entry() { return; }
  let (kind, text, type_id) = match object {
    Denoted.Value(node) => (UseKind.OfValue, "", Some(self.type_of(node))),
    Denoted.Type(owner) => (UseKind.OfType, "", Some(owner)),
    Denoted.Generic(Item.Data(data)) =>
      (UseKind.OfType, self.names.text(self.types.data[data].name), None),
    Denoted.Module(module_id) => (UseKind.InModule, self.modules[module_id].path, None),
    _ => return,
  };
  self.attempt.uses.push((Use{ kind, span: name.span, definition: NO_SPAN, text }, type_id));
}

fn last_bytes(span: Span, count: Int) -> Span {
  Span{ start: Position{ offset: span.end.offset - count as UInt32 }, end: span.end }
}

fn Checker.declaration_of(&self, item: Item) -> Option[Span] {
  let site = match item {
    Item.Function(function) if self.functions[function].source is Source.Declared(own) => own,
    Item.Data(data) | Item.Variant(data, _) => self.declarations[data].site,
    Item.Alias(alias) => self.aliases[alias].site,
    Item.Interface(bound) => self.interfaces[bound].site,
    Item.Variable(variable) => self.variables[variable].site,
    _ => return None,
  };
  let tree = &self.trees[site.home.unit];
  let declared = &tree.items[site.item];
  if item is Item.Variant(_, position) && declared.kind is ItemKind.Enum(enumeration) {
    return Some(tree.variants.at(enumeration.variants, position).name.span);
  }
  Some(declared.name.span)
}
