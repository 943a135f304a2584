// What a file or a block refers to.
module selfhost.syntax.mentions

use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.support.pool.Run;
use selfhost.syntax.tree.Expr;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.PatternKind;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.TypeExprKind;

/// The path of every `use`, those of inline modules too.
pub fn Tree.imports(&self) -> Vec[Vec[Name]] {
  var imports = Vec[Vec[Name]].new();
  self.add_imports(self.top_level, &mut imports);
  imports
}

fn Tree.add_imports(&self, items: Run[ItemId], imports: &mut Vec[Vec[Name]]) {
  for id in self.item_lists.slice(items) {
    match self.items[id].kind {
      ItemKind.Use(path, _) => imports.push(self.names_of(path)),
      ItemKind.Module(members) => self.add_imports(members, imports),
      _ => {}
    }
  }
}

pub fn Tree.names_of(&self, path: Run[Identifier]) -> Vec[Name] {
  var names = Vec[Name].with_capacity(path.len());
  for part in self.identifiers.slice(path) { names.push(part.name); }
  names
}

/// Standard modules nest no deeper than `xiom.a.b`.
const LONGEST_MODULE_PATH: Int = 3;

/// What may be standard modules that the file names with no `use`, as in `io.println`, each with
/// the name after it. Some are really variables, which only the checker can tell.
pub fn standard_mentions(tree: &Tree, names: &Names, standard: Slice[Str]) -> Vec[(Str, Name)] {
  var is_start = Vec[Bool].filled(names.len(), false);
  for text in standard {
    if let Some(name) = names.find(text) { is_start[name.index] = true; }
  }
  if let Some(name) = names.find("xiom") { is_start[name.index] = true; }
  var paths = Set[Vec[Name]].new();
  for start in tree.path_starts {
    if tree.exprs[start].kind is ExprKind.Name(name) && is_start[name.index] {
      var path = [name];
      while path.len() <= LONGEST_MODULE_PATH
        && tree.exprs.items.get(start.index as Int + path.len()) is Some(step)
        && step.kind is ExprKind.Field(_, field)
      {
        path.push(field.name);
      }
      paths.insert(path);
    }
  }
  for written in tree.types.items {
    if written.kind is TypeExprKind.Named(run, _) && run.len() > 1 {
      paths.insert(tree.names_of(run));
    }
  }
  for pattern in tree.patterns.items {
    if pattern.kind is PatternKind.Path(run) | PatternKind.Constructor(run, _, _) && run.len() > 1 {
      paths.insert(tree.names_of(run));
    }
  }
  var modules = Set[(Str, Name)].new();
  for mentioned in paths {
    for length in 1..mentioned.len() {
      if !is_start[mentioned[0].index] { break; }
      let prefix = names.dotted(mentioned.slice(0, length));
      modules.insert((
        if prefix.starts_with("xiom.") { prefix } else { "xiom." + prefix },
        mentioned[length],
      ));
    }
  }
  modules.to_vec()
}

/// The expressions inside a block, which come just before it.
pub fn Tree.nodes_of(&self, block: ExprId) -> Slice[Expr] {
  let earlier = self.exprs.items.slice(0, block.index);
  let start = self.exprs[block].span.start.offset;
  var first = earlier.len();
  while first > 0 && earlier[first - 1].span.start.offset >= start { first -= 1; }
  earlier.slice(first, earlier.len())
}
