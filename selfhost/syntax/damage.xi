// Marks the declarations that hold a syntax error, so that the checker can go on with the others
// and say nothing about these.
module selfhost.syntax.damage

use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;

pub fn Tree.is_damaged_at(&self, position: Position) -> Bool {
  self.damage.any(|span| span.start.offset <= position.offset && position.offset < span.end.offset)
}

/// Judges the declaration from `start` to here, which added the items from `first_new` on.
#[cold]
pub fn Parser.note_damage(
  &mut self,
  start: Position,
  items: Slice[ItemId],
  first_new: Int,
  has_failed: Bool,
) {
  var extent = self.span_from(start);
  let follows_damage =
    first_new > 0 && self.tree.is_damaged_at(self.tree.items[items[first_new - 1]].name.span.start);
  let is_stray = first_new < items.len() && follows_damage && self.may_be_stray(items[first_new]);
  if !has_failed && !is_stray && !self.has_unmarked_error(extent) { return; }
  // What is no declaration at all may be the rest of a function that a `}` has ended too soon.
  if first_new == items.len() {
    for back in 1..=items.len() {
      extent.start = self.tree.items[items[items.len() - back]].span.start;
      if !self.may_be_stray(items[items.len() - back]) { break; }
    }
  }
  self.tree.damage.push(extent);
  // Any name at all may have come from an import, or depend on the header.
  let words = self.lexer.text_of(self.span_from(start));
  let is_import = ["use ", "pub use ", "import ", "module "].any(|word| words.starts_with(word));
  if is_import || self.is_abandoned || self.lexer.is_cut_short { self.tree.is_unusable = true; }
}

/// Whether the item could as well be a statement.
fn Parser.may_be_stray(&self, item: ItemId) -> Bool {
  self.tree.items[item].kind is ItemKind.Global(_, _) | ItemKind.Constant(_, _)
}

/// An error in a member of a module or an `impl` has been marked already.
fn Parser.has_unmarked_error(&self, extent: Span) -> Bool {
  for error in self.lexer.diagnostics {
    let place = error.span.start;
    let is_inside = extent.start.offset <= place.offset && place.offset <= extent.end.offset;
    if is_inside && !self.tree.is_damaged_at(place) { return true; }
  }
  false
}
