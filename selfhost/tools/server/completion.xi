// The names that could be typed at a position. The editor narrows them to what has been typed.
module selfhost.tools.server.completion

use selfhost.check.items.lookup.primitive_types;
use selfhost.check.uses.UseKind;
use selfhost.source.names.Name;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.lexer.is_name_character;
use selfhost.syntax.token.RESERVED_WORDS;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.Item;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Receiver;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.tree.UseForm;
use selfhost.tools.server.analysis.Analysis;
use selfhost.tools.server.analysis.holds;

pub enum Sort {
  Method, Function, Field, Variable, Interface, Module, Enum, Keyword, Variant, Constant, Struct,
}

pub type Candidate = { sort: Sort; detail: Str; }

pub fn sort_of(item: &Item) -> Sort {
  match item.kind {
    ItemKind.Function(function) => if function.owner.is_some() {
      Sort.Method
    } else {
      Sort.Function
    },
    ItemKind.Struct(_) | ItemKind.Alias(_, _) => Sort.Struct,
    ItemKind.Enum(_) => Sort.Enum,
    ItemKind.Interface(_) | ItemKind.Impl(_, _, _) => Sort.Interface,
    ItemKind.Module(_) | ItemKind.Use(_, _) => Sort.Module,
    ItemKind.Constant(_, _) => Sort.Constant,
    ItemKind.Global(_, _) | ItemKind.ExternGlobal(_) | ItemKind.Error => Sort.Variable,
  }
}

type Collector = { analysis: &Analysis; found: Map[Str, Candidate]; opened: Set[Str]; }

/// The nearest meaning of each name, nearest names first.
pub fn completions(analysis: &Analysis, offset: Int) -> Map[Str, Candidate] {
  var collector = Collector{ analysis, found: Map[Str, Candidate].new(), opened: Set[Str].new() };
  let file = analysis.file();
  var start = offset;
  while is_name_character(file.text.byte_at(start - 1) as Char) { start -= 1; }
  let before = file.text.slice(0, start).trim_end();
  let line = file.text.slice(file.line_start(file.line_at(start)), start).trim_start();
  if line.strip_prefix("pub ").unwrap_or(line).strip_prefix("use ") is Some(path) {
    collector.add_module(path.trim().strip_suffix(".").unwrap_or(""));
  } elif before.ends_with(".") && !before.ends_with("..") {
    collector.add_members(file.position_at(before.len()));
  } else {
    collector.add_scope(file.position_at(start));
  }
  collector.found
}

fn Collector.add(&mut self, name: Str, sort: Sort, detail: Str) {
  if !name.is_empty() { self.found.get_or_insert(name, Candidate{ sort, detail }); }
}

fn Collector.text(&self, name: Name) -> Str { self.analysis.session.names.text(name) }

fn Collector.add_item(&mut self, tree: &Tree, item: &Item) {
  self.add(
    self.text(item.name.name),
    sort_of(item),
    self.analysis.heading(tree, item).split("\n")[0],
  );
}

fn Collector.add_scope(&mut self, position: Position) {
  let analysis = self.analysis;
  let tree = analysis.tree();
  for found in analysis.session.uses {
    let is_earlier_local =
      found.span == found.definition && found.span.end.offset < position.offset;
    if is_earlier_local && is_in_scope(tree, found.span, position) {
      self.add(analysis.session.files.text_of(found.span), Sort.Variable, found.text);
    }
  }
  self.add_items(tree, tree.top_level, false);
  self.open("xiom.prelude");
  for name in ["Some", "None", "Ok", "Err"] { self.add(name, Sort.Variant, ""); }
  for (name, _) in primitive_types() { self.add(name, Sort.Struct, ""); }
  for name in analysis.session.toolchain.standard_modules {
    self.add(name, Sort.Module, "xiom." + name);
  }
  for (word, _) in RESERVED_WORDS { self.add(word, Sort.Keyword, ""); }
  for word in ["loop", "defer", "spawn", "checked", "requires", "ensures", "invariant", "assert"] {
    self.add(word, Sort.Keyword, "");
  }
}

/// Whether the function, and every block, that holds a declaration also holds `position`.
fn is_in_scope(tree: &Tree, declaration: Span, position: Position) -> Bool {
  var is_in_function = false;
  for item in tree.items.items {
    if holds(item.span, declaration.start) && item.kind is ItemKind.Function(_) {
      is_in_function = holds(item.span, position);
    }
  }
  if !is_in_function { return false; }
  for expr in tree.exprs.items {
    let is_block = expr.kind is ExprKind.Block(_, _);
    if is_block && holds(expr.span, declaration.start) && !holds(expr.span, position) {
      return false;
    }
  }
  true
}

fn Collector.add_items(&mut self, tree: &Tree, items: Run[ItemId], only_public: Bool) {
  var opened = Vec[Str].new();
  for id in tree.item_lists.slice(items) {
    let item = &tree.items[id];
    if only_public && !item.is_public { continue; }
    match item.kind {
      ItemKind.Use(path, form) => {
        let dotted = self.analysis.session.names.dotted(&tree.names_of(path));
        if form != UseForm.Glob { self.add(self.text(item.name.name), Sort.Module, dotted); }
        if form != UseForm.Renamed { opened.push(dotted); }
      }
      ItemKind.Function(function) if function.owner.is_some() => {}
      ItemKind.Impl(_, _, _) => {}
      _ => self.add_item(tree, item),
    }
  }
  for path in opened { self.open(path); }
}

/// Adds the public items of a module, re-exports too.
fn Collector.open(&mut self, path: Str) {
  if !self.opened.insert(path) { return; }
  let session = &self.analysis.session;
  for tree in session.trees {
    let own = session.names.dotted(&tree.module_path);
    if own == path { self.add_items(&tree, tree.top_level, true); }
    for item in tree.items.items {
      if item.kind is ItemKind.Module(members) && own + "." + self.text(item.name.name) == path {
        self.add_items(&tree, members, true);
      }
    }
  }
}

/// What can follow `path.`: its items, and the next step to each module below it.
fn Collector.add_module(&mut self, path: Str) {
  self.open(path);
  let session = &self.analysis.session;
  var known = Vec[Str].new();
  for name in session.toolchain.standard_modules { known.push("xiom." + name); }
  for tree in session.trees { known.push(session.names.dotted(&tree.module_path)); }
  for name in known {
    let rest = if path.is_empty() { Some(name) } else { name.strip_prefix(path + ".") };
    if rest is Some(below) && !name.starts_with("runtime.") {
      self.add(below.split(".")[0], Sort.Module, "");
    }
  }
}

/// What can follow the dot that ends at `position`.
fn Collector.add_members(&mut self, position: Position) {
  let analysis = self.analysis;
  for found in analysis.session.uses {
    if found.kind == UseKind.Name || found.span.start.offset < position.offset { continue; }
    if analysis.session.files.file_at(found.span.start) != analysis.tree().file { continue; }
    if !analysis.session.files.text_of(Span{ start: position, end: found.span.start })
      .trim()
      .is_empty()
    {
      continue;
    }
    if found.kind == UseKind.InModule {
      self.add_module(found.text);
    } else {
      for owner in owners_of(found.text) {
        self.add_type_members(owner, found.kind == UseKind.OfValue);
      }
    }
  }
}

/// The names under which the members of a type are declared.
fn owners_of(type_text: Str) -> Vec[Str] {
  if type_text.strip_prefix("&") is Some(target) {
    return owners_of(target.strip_prefix("mut ").unwrap_or(target));
  }
  let (path, arguments) = type_text.split_once("[").unwrap_or((type_text, ""));
  let head = path.split(".").last().unwrap();
  var owners = [head];
  match head {
    "Vec" | "" => owners.push("Slice"),
    "Box" | "Rc" | "Arc" => owners.extend(&owners_of(arguments.slice(0, arguments.len() - 1))),
    "Float32" | "Float64" => owners.extend(["Floating", "Number"]),
    _ => if head.strip_prefix("U").unwrap_or(head).strip_prefix("Int") is Some(bits)
      && (bits.is_empty() || bits.parse_int().is_ok())
    {
      owners.extend(["Integer", "Number"]);
    },
  }
  owners
}

fn Collector.add_type_members(&mut self, owner: Str, is_of_value: Bool) {
  let session = &self.analysis.session;
  for tree in session.trees {
    let file = &session.files[tree.file];
    let is_own = tree.file == self.analysis.tree().file;
    for item in tree.items.items {
      let is_named = self.text(item.name.name) == owner;
      match item.kind {
        ItemKind.Struct(record)
          if is_named && is_of_value && (is_own || !tree.is_opaque(&item, &session.names)) => {
          for field in tree.fields.slice(record.fields) {
            self.add(
              self.text(field.name.name),
              Sort.Field,
              file.flat_text(tree.types[field.annotation].span),
            );
          }
        }
        ItemKind.Enum(enumeration) if is_named && !is_of_value => {
          for variant in tree.variants.slice(enumeration.variants) {
            self.add(self.text(variant.name.name), Sort.Variant, tree.variant_text(&variant, file));
          }
        }
        ItemKind.Function(function)
          if function.owner is Some(holder) && self.text(holder.name) == owner => {
          // In a user's code, a method with no receiver may still be an instance method.
          let is_static = function.receiver == Receiver.Absent && file.origin.is_trusted();
          if (item.is_public || is_own) && !(is_static && is_of_value) {
            self.add_item(&tree, &item);
          }
        }
        ItemKind.Impl(_, Some(target), members)
          if owners_of(file.flat_text(tree.types[target].span))[0] == owner => {
          for id in tree.item_lists.slice(members) { self.add_item(&tree, &tree.items[id]); }
        }
        _ => {}
      }
    }
  }
}
