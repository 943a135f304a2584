// A name that is not in scope: where it is declared, or what it may be a slip for.
module selfhost.check.items.unknown

use selfhost.check.advice.foreign_name_advice;
use selfhost.check.items.lookup.primitive_types;
use selfhost.check.vocabulary.*;
use selfhost.source.spelling.nearest_name;

pub fn Checker.report_missing_member(&mut self, module_id: ModuleId, name: Identifier) {
  if self.modules[module_id].path.starts_with("xiom.") { self.want_common(); }
  let path = self.modules[module_id].path;
  let message = if self.modules[module_id].is_declared {
    "the module `" + path + "` has nothing called " + self.quote(name.name)
  } else {
    "cannot find the module `" + path + "." + self.names.text(name.name) + "`"
  };
  var candidates = Vec[Str].new();
  self.add_names_of(module_id, true, &mut candidates);
  self.report_nearest(name, message, &candidates);
}

pub fn Checker.report_unknown(&mut self, name: Identifier, noun: Str) {
  self.want_common();
  let home = self.context.home.module_id;
  // An import that failed might have opened a module that has it.
  for import in self.modules[home].openings {
    if self.imports[import].item == Some(Item.Damaged) { return; }
  }
  var candidates = Vec[Str].new();
  for position in self.attempt.floor..self.scope.len() {
    candidates.push(self.names.text(self.scope[position].name));
  }
  self.add_names_of(home, false, &mut candidates);
  self.add_names_of(self.prelude, true, &mut candidates);
  for (other, _) in self.opened_modules(home) { self.add_names_of(other, true, &mut candidates); }
  for (spelling, _) in primitive_types() { candidates.push(spelling); }
  self.report_advised(
    name,
    "unknown " + noun + " " + self.quote(name.name),
    self.scope_advice(name.name),
    &candidates,
  );
}

/// For a name that was just not found: accepts it, with a warning, if one standard module has it.
/// Older programs rely on modules that the library once loaded for itself.
pub fn Checker.unimported(&mut self, name: Identifier, is_called: Bool) -> Option[Item] {
  // A plain word, such as `count`, is more likely a slip than the library's.
  let text = self.names.text(name.name);
  let is_distinct =
    text.char_at(0).is_uppercase() || (is_called && (text.contains("_") || text.contains("print")));
  if !is_distinct || self.may_be_lost(name.name) { return None; }
  let holders = self.modules_with(name.name);
  if holders.len() != 1 || !self.modules[holders[0]].path.starts_with("xiom.") { return None; }
  let path = self.modules[holders[0]].path;
  self.warn(
    Code.MissingImport,
    name.span,
    "`" + text + "` is not imported",
    "add `use " + path + ";`",
  );
  self.exported(holders[0], name.name)
}

/// A module for each public item called `name`: the program's, or failing those the library's.
fn Checker.modules_with(&mut self, name: Name) -> Vec[ModuleId] {
  self.wants_library = true;
  var holders = self.declarers.get_or(&name, Vec[ModuleId].new());
  if !holders.is_empty() { return holders; }
  var items = Vec[Item].new();
  for (
    _,
    id,
  ) in self.modules[self.child(LIBRARY_ROOT, self.words.xiom).unwrap()].submodules.clone() {
    if self.exported(id, name) is Some(item) && !items.contains(&item) {
      items.push(item);
      holders.push(id);
    }
  }
  holders
}

fn Checker.scope_advice(&mut self, name: Name) -> Option[Str] {
  let text = self.names.text(name);
  if self.context.in_body && self.frame.body.locals.items.any(|local| local.name == name) {
    return Some("a variable of this name is declared above, in a block that has ended");
  }
  if foreign_name_advice(text) is Some(advice) { return Some(advice); }
  let holder = self.modules_with(name).first()?;
  let path = self.modules[holder].path;
  let own = self.modules[self.context.home.module_id].path + ".";
  Some(
    "`" + path + "` has one: add `use " + path.strip_prefix(own).unwrap_or(path) + "." + text
      + ";`",
  )
}

pub fn Checker.report_nearest(&mut self, name: Identifier, message: Str, candidates: &Vec[Str]) {
  self.report_advised(name, message, None, candidates);
}

/// With no better advice, suggests the nearest of the candidates.
pub fn Checker.report_advised(
  &mut self,
  name: Identifier,
  message: Str,
  advice: Option[Str],
  candidates: &Vec[Str],
) {
  if self.may_be_lost(name.name) { return; }
  let error = Diagnostic.error(Code.T001, name.span, message);
  self.report(if advice.is_some() {
    error.advise(advice)
  } else {
    error.suggest(nearest_name(self.names.text(name.name), candidates))
  });
}

fn Checker.add_names_of(&self, module_id: ModuleId, only_public: Bool, texts: &mut Vec[Str]) {
  let source = &self.modules[module_id];
  for (name, member) in source.members {
    if member.is_public || !only_public { texts.push(self.names.text(name)); }
  }
  for (name, _) in source.submodules { texts.push(self.names.text(name)); }
  for (name, imports) in source.imports {
    if self.imports[imports[0]].is_public || !only_public { texts.push(self.names.text(name)); }
  }
}
