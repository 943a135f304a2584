// The trees of a program, and those that are made for its deferred functions when they are needed.
module selfhost.syntax.forest

use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Files;
use selfhost.source.names.Names;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_part;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;
use xiom.cell.append_only.AppendOnly;

/// A deferred function holds no `#[cfg]`, so any configuration will do.
const UNCONDITIONAL: ParseOptions = ParseOptions{
  configuration: Configuration{ system: "", checks_heap: false },
  allows_script: false,
};

/// Its trees are numbered as one list: those of the files, and then those of the functions.
pub type Forest = { of_files: &Vec[Tree]; of_functions: AppendOnly[Tree]; }

pub fn Forest.new(of_files: &Vec[Tree]) -> Forest {
  Forest{ of_files, of_functions: AppendOnly[Tree].new() }
}

pub fn Forest.len(&self) -> Int { self.of_files.len() + self.of_functions.len() }

#[inline]
pub fn Forest.index(&self, unit: Int) -> &Tree {
  let beyond = unit - self.of_files.len();
  if beyond < 0 { &self.of_files[unit] } else { self.of_functions.index(beyond) }
}

/// The tree and item in which a function can be read whole. A deferred one is parsed now.
pub fn Forest.complete(&self, unit: Int32, id: ItemId, files: &Files, names: &mut Names) -> (
  Int32,
  ItemId,
) {
  let home = self.index(unit);
  let item = &home.items[id];
  let start = match item.kind {
    ItemKind.Function(function) if function.is_deferred => function.signature_span.start,
    _ => return (unit, id),
  };
  let file = &files[home.file];
  let extent = (file.offset_of(start), file.offset_of(item.span.end));
  var errors = Vec[Diagnostic].new();
  let tree = parse_part(files, home.file, extent, names, UNCONDITIONAL, &mut errors);
  if errors.first() is Some(error) {
    panic("the library is damaged: " + error.message + " at " + files.describe(error.span.start));
  }
  let whole = tree.item_lists.at(tree.top_level, 0);
  self.of_functions.push(tree);
  ((self.len() - 1) as Int32, whole)
}
