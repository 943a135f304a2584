// Keeps the most common builds from reading library code that they do not need.
//
// Nearly every program loads `xiom.io` only to print, and `runtime.hooks` only to start and to
// panic. So the `pub use a.*` items of those two are hidden from their trees until something calls
// for them. If the checker still misses a name, all are released and it runs again.
module selfhost.driver.lazy

use selfhost.driver.loader.Loader;
use selfhost.driver.loader.Shelf;
use selfhost.driver.session.Session;
use selfhost.source.names.Name;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Linkage;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.UseForm;

const IO: Str = "xiom.io";
const HOOKS: Str = "runtime.hooks";

/// Looking through more nodes than this would cost more than it could save.
const MAX_NODES_SEARCHED: Int = 20000;

pub type Laziness = {
  /// The hidden items of `xiom.io` and of `runtime.hooks`, last first.
  io_globs: Vec[ItemId];
  hook_globs: Vec[ItemId];
  /// The names that `xiom.io` has so far.
  offered: Set[Name];
  needs_all_hooks: Bool;
}

pub fn Laziness.new() -> Laziness {
  Laziness{
    io_globs: Vec[ItemId].new(),
    hook_globs: Vec[ItemId].new(),
    offered: Set[Name].new(),
    needs_all_hooks: false,
  }
}

/// Sees each tree as it is parsed. That of the hooks comes after all that the program imports.
pub fn Laziness.inspect(&mut self, tree: &mut Tree, name: Str, is_library: Bool) {
  if !is_library {
    if may_need_rare_hooks(&*tree) { self.needs_all_hooks = true; }
  } elif name == IO {
    self.io_globs = hide_globs(tree);
    self.note_offers(&*tree);
  } elif name == HOOKS && !self.needs_all_hooks {
    self.hook_globs = hide_globs(tree);
  } elif name.starts_with("xiom.") && !name.starts_with("xiom.prelude") {
    self.needs_all_hooks = true;
  }
}

fn may_need_rare_hooks(tree: &Tree) -> Bool {
  if tree.exprs.len() > MAX_NODES_SEARCHED { return true; }
  for expr in tree.exprs.items {
    if expr.kind is ExprKind.Confined(_, _, _) | ExprKind.Spawn(_) { return true; }
  }
  for item in tree.items.items {
    if item.kind is ItemKind.Function(function) && function.linkage != Linkage.Xiom { return true; }
  }
  false
}

fn hide_globs(tree: &mut Tree) -> Vec[ItemId] {
  var hidden = Vec[ItemId].new();
  var kept = Vec[ItemId].new();
  for id in tree.item_lists.slice(tree.top_level) {
    if tree.items[id].kind is ItemKind.Use(_, UseForm.Glob) {
      hidden.insert(0, id);
    } else {
      kept.push(id);
    }
  }
  tree.top_level = tree.item_lists.add(&kept);
  hidden
}

fn Laziness.note_offers(&mut self, tree: &Tree) {
  for id in tree.item_lists.slice(tree.top_level) {
    let item = &tree.items[id];
    let is_method = item.kind is ItemKind.Function(function) && function.owner.is_some();
    if item.is_public && !is_method { self.offered.insert(item.name.name); }
  }
}

/// Loads all that a program can name without importing it.
pub fn Loader.load_everything_implied(&mut self, session: &mut Session) {
  self.require(session, IO);
  while self.laziness.io_globs.pop() is Some(id) { self.release(session, IO, id); }
  while self.laziness.hook_globs.pop() is Some(id) { self.release(session, HOOKS, id); }
  self.require(session, "xiom.common");
}

/// If `item` is wanted of `xiom.io`, releases globs until it is there.
pub fn Loader.release_for(&mut self, session: &mut Session, module_name: Str, item: Name) {
  if module_name != IO { return; }
  while !self.laziness.offered.contains(&item) && self.laziness.io_globs.pop() is Some(id) {
    if let Some(position) = self.release(session, IO, id) {
      self.laziness.note_offers(&session.trees[position]);
    }
  }
}

/// Puts a glob back in its tree. Gives the position of the tree that it opens.
fn Loader.release(&mut self, session: &mut Session, holder: Str, id: ItemId) -> Option[Int] {
  let tree = &mut session.trees[self.modules[(Shelf.Library, holder)]];
  var items = tree.item_lists.slice(tree.top_level).to_vec();
  items.push(id);
  tree.top_level = tree.item_lists.add(&items);
  var name = "";
  if let ItemKind.Use(path, _) = tree.items[id].kind {
    name = session.names.dotted(&tree.names_of(path));
  }
  self.load_standard(session, name);
  self.modules.get(&(Shelf.Library, name))
}
