// Lets a long file be parsed in parts, one for each thread.
//
// The cuts are guessed: each is at a line that starts with `fn `. A wrong guess, inside a string or
// braces or after an attribute, leaves the part before it unfinished, and so is seen as a syntax
// error. Each part interns into its own copy of the names, and is renumbered afterwards.
module selfhost.syntax.parts

use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.Function;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.PatternKind;
use selfhost.syntax.tree.Tree;

/// Where each of at most `count` parts starts, and then where the last one ends.
pub fn cut_points(text: Str, count: Int) -> Vec[Int] {
  var cuts = [0];
  for part in 1..count {
    let earliest = (text.len() * part / count).max(cuts[cuts.len() - 1]);
    if let Some(cut) = next_cut(text, earliest) { cuts.push(cut); }
  }
  cuts.push(text.len());
  cuts
}

fn next_cut(text: Str, earliest: Int) -> Option[Int] {
  var newline = earliest;
  loop {
    newline = text.find_from("\n", newline + 1)?;
    let rest = text.slice(newline + 1, text.len());
    let is_after_attribute = text.slice(0, newline).trim_end().ends_with("]");
    if (rest.starts_with("fn ") || rest.starts_with("pub fn ")) && !is_after_attribute {
      return Some(newline + 1);
    }
  }
}

/// For each name of a part, the same text among the names of the whole.
pub type Renaming = { names: Vec[Name]; }

/// The first `shared` names of `own` are those of `whole`.
pub fn Renaming.new(own: &Names, shared: Int, whole: &mut Names) -> Renaming {
  var names = Vec[Name].with_capacity(own.len());
  for index in 0..own.len() {
    let name = Name{ index: index as Int32 };
    names.push(if index < shared { name } else { whole.intern(own.text(name)) });
  }
  Renaming{ names }
}

fn Renaming.of(&self, name: Name) -> Name { self.names[name.index] }

fn Renaming.optional(&self, name: Option[Name]) -> Option[Name] { Some(self.of(name?)) }

fn Renaming.identifier(&self, written: Identifier) -> Identifier {
  Identifier{ name: self.of(written.name), span: written.span }
}

/// Renumbers every name in the tree.
pub fn Renaming.apply(&self, tree: &mut Tree) {
  self.apply_to_exprs(tree);
  for item in &mut tree.items.items {
    item.name = self.identifier(item.name);
    if item.kind is ItemKind.Function(function) && function.owner is Some(owner) {
      item.kind = ItemKind.Function(Function{ owner: Some(self.identifier(owner)), ..function });
    }
  }
  for pattern in &mut tree.patterns.items {
    pattern.kind = match pattern.kind {
      PatternKind.Name(name) => PatternKind.Name(self.of(name)),
      PatternKind.Reference(name, is_mutable) => PatternKind.Reference(self.of(name), is_mutable),
      _ => continue,
    };
  }
  for field in &mut tree.field_patterns.items {
    if let Some(name) = field.name { field.name = Some(self.identifier(name)); }
  }
  for written in &mut tree.identifiers.items { written.name = self.of(written.name); }
  self.apply_to_named(&mut tree.attributes.items);
  self.apply_to_named(&mut tree.generics.items);
  self.apply_to_named(&mut tree.parameters.items);
  self.apply_to_named(&mut tree.fields.items);
  self.apply_to_named(&mut tree.variants.items);
  self.apply_to_named(&mut tree.field_values.items);
  for repetition in &mut tree.loops.items { repetition.label = self.optional(repetition.label); }
  for assembly in &mut tree.assemblies.items {
    assembly.template.text = self.of(assembly.template.text);
  }
  for operand in &mut tree.operands.items {
    operand.constraint.text = self.of(operand.constraint.text);
  }
}

fn Renaming.apply_to_named[T](&self, nodes: &mut Vec[T]) {
  for position in 0..nodes.len() { nodes[position].name = self.identifier(nodes[position].name); }
}

fn Renaming.apply_to_exprs(&self, tree: &mut Tree) {
  for expr in &mut tree.exprs.items {
    expr.kind = match expr.kind {
      ExprKind.Name(name) => ExprKind.Name(self.of(name)),
      ExprKind.Field(object, field) => ExprKind.Field(object, self.identifier(field)),
      ExprKind.Float(text, suffix) => ExprKind.Float(self.of(text), suffix),
      ExprKind.String(text) => ExprKind.String(self.of(text)),
      ExprKind.Labelled(label, value) => ExprKind.Labelled(self.identifier(label), value),
      ExprKind.Intrinsic(name, arguments) => ExprKind.Intrinsic(self.of(name), arguments),
      ExprKind.Confined(keyword, reason, body) =>
        ExprKind.Confined(keyword, self.optional(reason), body),
      ExprKind.Break(label) => ExprKind.Break(self.optional(label)),
      ExprKind.Continue(label) => ExprKind.Continue(self.optional(label)),
      _ => continue,
    };
  }
}
