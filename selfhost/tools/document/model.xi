// What is documented: each module's public items, with the methods of a type gathered under it.
module selfhost.tools.document.model

use selfhost.source.files.File;
use selfhost.source.files.Files;
use selfhost.source.names.Names;
use selfhost.support.pool.Run;
use selfhost.syntax.mentions;
use selfhost.syntax.outline;
use selfhost.syntax.tree;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Tree;

/// In the order of a page.
pub enum Section { Types, Interfaces, Constants, Functions, Methods }

/// A field, variant, invariant or method.
pub type Member = { name: Str; heading: Str; comment: Str; }

pub type Entry = { section: Section; name: Str; heading: Str; comment: Str; members: Vec[Member]; }

pub type Module = {
  name: Str;
  comment: Str;
  entries: Vec[Entry];
  /// The path of each `use`, and of each that is `pub`.
  imports: Vec[Str];
  exports: Vec[Str];
}

type Reader = { tree: &Tree; file: &File; names: &Names; }

/// Sorted by name.
pub fn modules_of(trees: Slice[Tree], files: &Files, names: &Names) -> Vec[Module] {
  var modules = Vec[Module].new();
  for position in 0..trees.len() {
    let syntax = &trees[position];
    let reader = Reader{ tree: syntax, file: &files[syntax.file], names };
    let comment = reader.file.opening_comment();
    reader.add_module(names.dotted(&syntax.module_path), comment, syntax.top_level, &mut modules);
  }
  modules.sort_by(fn(left: &Module, right: &Module) -> Int { left.name.compare(&right.name) });
  // A type's page shows the methods declared beside it first.
  for only_local in [true, false] { gather_methods(&mut modules, only_local); }
  modules
}

fn Reader.add_module(
  &self,
  name: Str,
  comment: Str,
  items: Run[ItemId],
  modules: &mut Vec[Module],
) {
  var own = Module{
    name,
    comment,
    entries: Vec[Entry].new(),
    imports: Vec[Str].new(),
    exports: Vec[Str].new(),
  };
  for id in self.tree.item_lists.slice(items) {
    let item = &self.tree.items[id];
    match item.kind {
      ItemKind.Use(path, _) => {
        let dotted = self.names.dotted(&self.tree.names_of(path));
        own.imports.push(dotted);
        if item.is_public { own.exports.push(dotted); }
      }
      ItemKind.Module(members) => {
        let inner = name + "." + self.names.text(item.name.name);
        self.add_module(inner, self.file.comment_above(item.span.start), members, modules);
      }
      ItemKind.Impl(_, Some(target), members) => {
        let owner = self.file.flat_text(self.tree.types[target].span).split("[")[0];
        for member in self.tree.item_lists.slice(members) {
          var method = self.entry(&self.tree.items[member]);
          method.section = Section.Methods;
          method.name = owner + "." + method.name;
          own.entries.push(method);
        }
      }
      _ => if item.is_public { own.entries.push(self.entry(item)); },
    }
  }
  modules.push(own);
}

fn Reader.entry(&self, item: &tree.Item) -> Entry {
  let name = self.names.text(item.name.name);
  var entry = Entry{
    section: Section.Types,
    name,
    heading: self.tree.heading(item, self.file, name),
    comment: self.file.comment_above(item.span.start),
    members: Vec[Member].new(),
  };
  match item.kind {
    ItemKind.Function(function) => {
      entry.section = if function.owner.is_some() { Section.Methods } else { Section.Functions };
      if let Some(owner) = function.owner { entry.name = self.names.text(owner.name) + "." + name; }
    }
    ItemKind.Struct(record) => {
      if !self.tree.is_opaque(item, self.names) { self.add_fields(record.fields, &mut entry); }
      for clause in self.tree.clauses.slice(record.invariants) {
        entry.members.push(Member{
          name: "",
          heading: "invariant: " + self.file.flat_text(clause.span),
          comment: "",
        });
      }
    }
    ItemKind.Enum(enumeration) => {
      for variant in self.tree.variants.slice(enumeration.variants) {
        entry.members.push(self.variant(&variant));
      }
    }
    ItemKind.Interface(definition) => {
      entry.section = Section.Interfaces;
      self.add_fields(definition.fields, &mut entry);
      for id in self.tree.item_lists.slice(definition.methods) {
        let method = self.entry(&self.tree.items[id]);
        entry.members.push(Member{
          name: method.name,
          heading: method.heading,
          comment: method.comment,
        });
      }
    }
    ItemKind.Alias(_, _) => {}
    _ => entry.section = Section.Constants,
  }
  entry
}

fn Reader.add_fields(&self, fields: Run[tree.Field], entry: &mut Entry) {
  for field in self.tree.fields.slice(fields) {
    let name = self.names.text(field.name.name);
    let heading = if field.is_positional { name + ": " } else { "" } + self.tree.field_text(
      &field,
      self.file,
    );
    entry.members.push(Member{
      name: "",
      heading,
      comment: self.file.comment_above(field.name.span.start),
    });
  }
}

fn Reader.variant(&self, variant: &tree.Variant) -> Member {
  let name = self.names.text(variant.name.name);
  let heading = self.tree.variant_text(variant, self.file);
  Member{ name, heading, comment: self.file.comment_above(variant.name.span.start) }
}

/// The module that `name` means in `modules[from]`: that one, one that it imports, or the only one.
pub fn home_of(
  modules: Slice[Module],
  homes: &Map[Str, Vec[Int]],
  from: Int,
  name: Str,
) -> Option[Int] {
  let candidates = homes.get_ref(&name)?;
  if candidates.contains(&from) { return Some(from); }
  for candidate in candidates {
    let home = modules[candidate].name;
    if modules[from].imports.contains(&home)
      || modules[from].imports.contains(&(home + "." + name))
    {
      return Some(candidate);
    }
  }
  if candidates.len() == 1 { candidates.first() } else { None }
}

/// The modules that declare each type or interface.
pub fn homes_of_types(modules: Slice[Module]) -> Map[Str, Vec[Int]] {
  var homes = Map[Str, Vec[Int]].new();
  for position in 0..modules.len() {
    for entry in modules[position].entries {
      if entry.section <= Section.Interfaces {
        homes.get_or_insert(entry.name, Vec[Int].new()).push(position);
      }
    }
  }
  homes
}

fn gather_methods(modules: &mut Vec[Module], only_local: Bool) {
  let homes = homes_of_types(&*modules);
  for from in 0..modules.len() {
    var kept = Vec[Entry].new();
    var moved = Vec[(Int, Str, Member)].new();
    for entry in modules[from].entries {
      if entry.name.split_once(".") is Some((owner, name))
        && home_of(&*modules, &homes, from, owner) is Some(home)
        && (home == from || !only_local)
      {
        moved.push((home, owner, Member{ name, heading: entry.heading, comment: entry.comment }));
      } else {
        kept.push(entry.clone());
      }
    }
    modules[from].entries = kept;
    for (home, owner, method) in moved {
      for entry in &mut modules[home].entries {
        if entry.name == owner && entry.section <= Section.Interfaces {
          entry.members.push(method);
        }
      }
    }
  }
}
