// Finds what a name means at module level.
//
// The order is: the module's own items, its named imports, the modules it has opened, the same for
// each module around an inline one, the prelude, the built-in types, and last `xiom.common`, which
// holds what older programs use with no import.
module selfhost.check.items.lookup

use selfhost.check.vocabulary.*;

pub fn primitive_types() -> Vec[(Str, TypeId)] {
  [
    ("Bool", BOOL), ("Char", CHAR), ("Unit", UNIT), ("Int", INT), ("UInt", UINT), ("Int8", INT8),
    ("Int16", INT16), ("Int32", INT32), ("Int64", INT), ("Int128", INT128), ("UInt8", UINT8),
    ("UInt16", UINT16), ("UInt32", UINT32), ("UInt64", UINT), ("UInt128", UINT128),
    ("Float32", FLOAT32), ("Float64", FLOAT64), ("i8", INT8), ("i16", INT16), ("i32", INT32),
    ("i64", INT), ("u8", UINT8), ("u16", UINT16), ("u32", UINT32), ("u64", UINT), ("f32", FLOAT32),
    ("f64", FLOAT64), ("bool", BOOL), ("usize", UINT), ("isize", INT), ("Byte", UINT8),
    ("USize", UINT), ("ISize", INT), ("Float", FLOAT64), ("Void", UNIT), ("Never", NEVER),
  ]
}

/// Everything that `name` may mean here. Only opened modules can give more than one item.
pub fn Checker.lookup(&mut self, name: Name) -> Vec[Item] {
  var scope = Some(self.context.home.module_id);
  while scope is Some(module_id) {
    if self.modules[module_id].members.get(&name) is Some(member) { return [member.item]; }
    if self.imported_item(module_id, name, false) is Some(item) { return [item]; }
    let opened = self.opened_items(module_id, name);
    if !opened.is_empty() { return opened; }
    scope = self.modules[module_id].enclosing;
  }
  if self.predefined(name) is Some(item) { [item] } else { Vec[Item].new() }
}

/// The one thing that `name` means here. An ambiguity is an error.
pub fn Checker.lookup_one(&mut self, name: Identifier) -> Option[Item] {
  let items = self.lookup(name.name);
  if items.len() == 1 { self.note_item(items[0], name.span); }
  if items.len() <= 1 { return items.first(); }
  self.report_ambiguity(name);
  Some(Item.Damaged)
}

pub fn Checker.report_ambiguity(&mut self, name: Identifier) {
  let message = self.quote(name.name) + " is declared by more than one opened module";
  let help = "write the module's name before it, or import the one you mean by name";
  self.report(Diagnostic.error(Code.T001, name.span, message).help(help));
}

fn Checker.predefined(&mut self, name: Name) -> Option[Item] {
  if self.primitives.get(&name) is Some(type_id) { return Some(Item.Primitive(type_id)); }
  if self.exported(self.prelude, name) is Some(item) { return Some(item); }
  if self.names.text(name) == "Comparable" { return Some(self.prelude_item("Ord")); }
  if self.exported(self.common?, name) is Some(item) { return Some(item); }
  Some(self.prelude_item(predefined_synonym(self.names.text(name))?))
}

/// Accepts the names that other languages have for the predefined interfaces.
fn predefined_synonym(name: Str) -> Option[Str] {
  Some(match name {
    "Copy" | "Cloneable" => "Clone",
    "Equatable" => "Eq",
    "Hashable" => "Hash",
    "ToString" => "Display",
    _ => return None,
  })
}

pub fn Checker.prelude_item(&mut self, name: Str) -> Item {
  match self.exported(self.prelude, self.names.intern(name)) {
    Some(item) => item,
    None => panic("the prelude lacks " + name),
  }
}

/// Notes that something was not found which `xiom.common` may hold.
pub fn Checker.want_common(&mut self) {
  if self.common.is_none() { self.wants_common = true; }
}

fn Checker.imported_item(
  &mut self,
  module_id: ModuleId,
  name: Name,
  only_public: Bool,
) -> Option[Item] {
  for import in self.modules[module_id].imports.get(&name)? {
    if only_public && !self.imports[import].is_public { continue; }
    self.resolve_import(import);
    if self.imports[import].item is Some(item) { return Some(item); }
  }
  None
}

/// The modules that `module_id` opens, each with whether it passes their items on.
pub fn Checker.opened_modules(&mut self, module_id: ModuleId) -> Vec[(ModuleId, Bool)] {
  var opened = Vec[(ModuleId, Bool)].new();
  for offset in 0..self.modules[module_id].openings.len() {
    let import = self.modules[module_id].openings[offset];
    self.resolve_import(import);
    if self.imports[import].module_id is Some(other) {
      opened.push((other, self.imports[import].is_public));
    }
  }
  opened
}

/// Sorts the modules that `module_id` opens, so that a lookup need not ask each of thousands.
fn Checker.sort_openings(&mut self, module_id: ModuleId) {
  if self.modules[module_id].are_openings_sorted { return; }
  var (flat, deep) = (Set[ModuleId].new(), Vec[ModuleId].new());
  for (id, _) in self.opened_modules(module_id) {
    let other = &self.modules[id];
    let is_flat = other.is_indexed
      && !other.has_reexports
      && other.namesake.is_none()
      && other.submodules.is_empty();
    if is_flat { flat.insert(id); } else { deep.push(id); }
  }
  let home = &mut self.modules[module_id];
  home.flat_openings = flat;
  home.deep_openings = deep;
  home.are_openings_sorted = self.imports_are_resolved;
}

fn Checker.opened_items(&mut self, module_id: ModuleId, name: Name) -> Vec[Item] {
  self.sort_openings(module_id);
  var items = Vec[Item].new();
  if self.declarers.get_ref(&name) is Some(declarers) {
    for other in declarers {
      let member = self.modules[other].members[name];
      if member.is_public && self.modules[module_id].flat_openings.contains(&other) {
        items.push(member.item);
      }
    }
  }
  for other in self.modules[module_id].deep_openings.clone() {
    if self.exported(other, name) is Some(item) && !items.contains(&item) { items.push(item); }
  }
  items
}

/// A public item of a module, re-exports included.
pub fn Checker.exported(&mut self, module_id: ModuleId, name: Name) -> Option[Item] {
  if self.exports.get(&(module_id, name)) is Some(found) { return found; }
  var visited = Vec[ModuleId].new();
  let found = self.search_exports(module_id, name, &mut visited);
  if self.imports_are_resolved { self.exports.insert((module_id, name), found); }
  found
}

fn Checker.search_exports(
  &mut self,
  module_id: ModuleId,
  name: Name,
  visited: &mut Vec[ModuleId],
) -> Option[Item] {
  if self.modules[module_id].members.get(&name) is Some(member) && member.is_public {
    return Some(member.item);
  }
  if visited.contains(&module_id) { return None; }
  visited.push(module_id);
  if self.imported_item(module_id, name, true) is Some(item) { return Some(item); }
  for (other, is_public) in self.opened_modules(module_id) {
    if is_public && self.search_exports(other, name, visited) is Some(item) { return Some(item); }
  }
  let standard = self.modules[module_id].namesake?;
  if self.modules[standard].is_runtime {
    None
  } else {
    self.search_exports(standard, name, visited)
  }
}

/// Whether the current module is `module_id`, or is declared inside it.
pub fn Checker.is_within(&self, module_id: ModuleId) -> Bool {
  var scope = Some(self.context.home.module_id);
  while scope is Some(current) {
    if current == module_id { return true; }
    scope = self.modules[current].enclosing;
  }
  false
}

/// `module.name`, where that is an item. A private one is reported, and then used all the same.
pub fn Checker.member(&mut self, module_id: ModuleId, name: Identifier) -> Option[Item] {
  if self.exported(module_id, name.name) is Some(item) {
    self.note_item(item, name.span);
    return Some(item);
  }
  if self.modules[module_id].members.get(&name.name) is Some(member) {
    if !self.is_within(module_id) {
      let path = self.modules[module_id].path;
      let message = self.quote(name.name) + " is private to the module `" + path + "`";
      let error = Diagnostic.error(Code.T001, name.span, message);
      self.report(error.label(member.span, "declared here, without `pub`"));
    }
    return Some(member.item);
  }
  // Older programs name the prelude's types through the module that once held them.
  if self.modules[module_id].path.starts_with("xiom.") {
    let item = self.exported(self.prelude, name.name)?;
    if !(item is Item.Function(_)) { return Some(item); }
  }
  None
}

/// `module.name`, where that is a module.
pub fn Checker.inner_module(&mut self, module_id: ModuleId, name: Name) -> Option[ModuleId] {
  match if module_id == self.root() { self.top_module(name) } else { self.child(module_id, name) } {
    // The runtime's functions trust their callers, so only the toolchain's own code may name them.
    Some(inner) if self.modules[inner].is_runtime && !self.origin().is_trusted() => None,
    Some(inner) => Some(inner),
    None => self.imported_module(module_id, name, true),
  }
}

pub fn Checker.child(&self, module_id: ModuleId, name: Name) -> Option[ModuleId] {
  if self.modules[module_id].submodules.get(&name) is Some(inner) { return Some(inner); }
  self.child(self.modules[module_id].namesake?, name)
}

/// Where a full path starts. The library never sees the program's modules.
pub fn Checker.root(&self) -> ModuleId {
  if self.origin() == Origin.Library { LIBRARY_ROOT } else { ROOT }
}

fn Checker.imported_module(
  &mut self,
  module_id: ModuleId,
  name: Name,
  only_public: Bool,
) -> Option[ModuleId] {
  for import in self.modules[module_id].imports.get(&name)? {
    if only_public && !self.imports[import].is_public { continue; }
    self.resolve_import(import);
    if self.imports[import].module_id is Some(found) { return Some(found); }
  }
  None
}

/// A module that the current one declares or imports.
pub fn Checker.named_module(&mut self, name: Name) -> Option[ModuleId] {
  var scope = Some(self.context.home.module_id);
  while scope is Some(module_id) {
    if self.imported_module(module_id, name, false) is Some(found) { return Some(found); }
    if self.modules[module_id].submodules.get(&name) is Some(inner) { return Some(inner); }
    scope = self.modules[module_id].enclosing;
  }
  None
}

/// The module that a path starting with `name` starts in.
pub fn Checker.lookup_module(&mut self, name: Name) -> Option[ModuleId] {
  if self.named_module(name) is Some(found) { return Some(found); }
  self.sort_openings(self.context.home.module_id);
  for other in self.modules[self.context.home.module_id].deep_openings.clone() {
    if self.inner_module(other, name) is Some(inner) { return Some(inner); }
  }
  if self.top_module(name) is Some(top) { return Some(top); }
  // A leading `stdlib.` is dropped.
  if self.names.text(name) == "stdlib" { Some(self.root()) } else { None }
}

/// A standard module needs neither `use` nor `xiom.`.
fn Checker.top_module(&self, name: Name) -> Option[ModuleId] {
  let top = self.child(self.root(), name);
  let standard = self.child(self.child(self.root(), self.words.xiom)?, name);
  // A program that is itself called `math.xi` still means the library by `math.sqrt`.
  if top.is_none() || (top == Some(self.entry_module) && standard.is_some()) {
    standard
  } else {
    top
  }
}

/// The standard module whose short name one of the program's has taken.
pub fn Checker.hidden_standard(&self, module_id: ModuleId) -> Option[ModuleId] {
  let name = self.names.find(self.modules[module_id].path.split(".").last()?)?;
  self.child(self.child(LIBRARY_ROOT, self.words.xiom)?, name)
}

pub fn Checker.library_module(&mut self, path: Slice[Str]) -> Option[ModuleId] {
  var module_id = LIBRARY_ROOT;
  for step in path {
    let name = self.names.intern(step);
    module_id = self.modules[module_id].submodules.get(&name)?;
  }
  Some(module_id)
}

/// The item that a path names. If there is none, that is reported as an unknown `noun`.
pub fn Checker.item_at(&mut self, path: Run[Identifier], noun: Str) -> Item {
  let steps = self.tree.identifiers.slice(path);
  let last = steps[steps.len() - 1];
  if steps.len() == 1 {
    if self.lookup_one(last) is Some(item) { return item; }
    if self.unimported(last, false) is Some(item) { return item; }
    self.report_unknown(last, noun);
    return Item.Damaged;
  }
  let (module_id, taken) = self.follow_modules(steps.slice(0, steps.len() - 1), false);
  if taken == 0 {
    self.report_unknown(steps[0], "module");
  } elif self.member(module_id, steps[taken]) is Some(item) && taken == steps.len() - 1 {
    return item;
  } else {
    self.report_missing_member(module_id, steps[taken]);
  }
  Item.Damaged
}
