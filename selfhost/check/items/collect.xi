// The first pass: enters every declaration in its module, and files each method under its type.
module selfhost.check.items.collect

use selfhost.check.items.attributes.Subject;
use selfhost.check.program.Inlining;
use selfhost.check.program.Traits;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.shape.Progress;

pub fn Module.new(path: Str) -> Module {
  Module{
    path,
    enclosing: None,
    is_declared: false,
    is_runtime: false,
    namesake: None,
    members: Map[Name, Member].new(),
    submodules: Map[Name, ModuleId].new(),
    imports: Map[Name, Vec[ImportId]].new(),
    openings: Vec[ImportId].new(),
    flat_openings: Set[ModuleId].new(),
    deep_openings: Vec[ModuleId].new(),
    are_openings_sorted: false,
    is_indexed: false,
    has_reexports: false,
    hidden_externs: Map[Name, FunctionId].new(),
  }
}

pub fn Traits.plain() -> Traits {
  Traits{
    is_public: false,
    is_exported: false,
    is_direct: false,
    is_test: false,
    is_allocator: false,
    lends: false,
    disposes: false,
    infers_receiver: false,
    serves_clauses: false,
    original: None,
    inlining: Inlining.Automatic,
    has_contract: false,
    has_precondition: false,
    clauses: NO_SPAN,
  }
}

pub fn Function.new(name: Identifier, origin: Origin, source: Source) -> Function {
  Function{
    name: name.name,
    span: name.span,
    origin,
    source,
    owner: Owner.Free,
    head: None,
    traits: Traits.plain(),
    is_unchecked: false,
    is_imported: false,
    may_retry: true,
    has_body: true,
    signature: None,
    receiver: Receiver.Absent,
    infers_receiver: false,
    is_called_static: false,
    written_slices: 0,
    dependents: Vec[InstanceId].new(),
    sibling: None,
    as_extern: None,
  }
}

pub fn Checker.collect_files(&mut self) {
  self.modules.add(Module{ namesake: Some(LIBRARY_ROOT), ..Module.new("") });
  self.modules.add(Module.new(""));
  // The library's modules come first, so that the program's can find their namesakes.
  for unit in 0..self.trees.len() {
    if self.files[self.trees[unit].file].origin != Origin.Library { continue; }
    let module_id = self.module_of(unit);
    self.modules[module_id].is_runtime = self.modules[module_id].path.starts_with("runtime.");
  }
  self.entry_module = self.module_of(0);
  for unit in 0..self.trees.len() {
    self.collect(
      Home{ module_id: self.module_of(unit), unit: unit as Int32 },
      self.trees[unit].top_level,
    );
  }
}

fn Checker.module_of(&mut self, unit: Int) -> ModuleId {
  let in_library = self.files[self.trees[unit].file].origin == Origin.Library;
  var module_id = if in_library { LIBRARY_ROOT } else { ROOT };
  for name in self.trees[unit].module_path { module_id = self.submodule(module_id, name); }
  self.modules[module_id].is_declared = true;
  module_id
}

fn Checker.submodule(&mut self, parent: ModuleId, name: Name) -> ModuleId {
  if self.modules[parent].submodules.get(&name) is Some(existing) { return existing; }
  let path = self.modules[parent].path;
  var child = Module.new((if path.is_empty() { "" } else { path + "." }) + self.names.text(name));
  if self.modules[parent].namesake is Some(standard) {
    child.namesake = self.child(standard, name);
  }
  let id = self.modules.add(child);
  self.modules[parent].submodules.insert(name, id);
  id
}

fn Checker.collect(&mut self, home: Home, items: Run[ItemId]) {
  let outer = self.enter(Context.at(home));
  for id in self.tree.item_lists.slice(items) {
    let item = &self.tree.items[id];
    let site = Site{ home, item: id };
    match item.kind {
      ItemKind.Use(_, form) => self.collect_import(site, item, form),
      ItemKind.Module(members) => {
        let inner = self.submodule(home.module_id, item.name.name);
        self.modules[inner].enclosing = Some(home.module_id);
        self.modules[inner].is_declared = true;
        self.collect(Home{ module_id: inner, unit: home.unit }, members);
      }
      ItemKind.Function(function) => {
        let owner = self.owner_of(function);
        let declared = self.declare_function(site, owner);
        if owner == Owner.Free { self.define(item, Item.Function(declared)); }
        continue;
      }
      ItemKind.Struct(_) | ItemKind.Enum(_) => {
        self.define(item, Item.Data(self.declare_data(site)));
        continue;
      }
      ItemKind.Alias(generics, _) => {
        let alias = Alias{ site, progress: Progress.Pending, arity: generics.len(), target: ERROR };
        self.define(item, Item.Alias(self.aliases.add(alias)));
      }
      ItemKind.Interface(definition) => self.collect_interface(site, item, definition),
      ItemKind.Impl(implemented, target, members) => {
        self.collect_impl(site, implemented, target, members);
      }
      ItemKind.Constant(_, _) | ItemKind.Global(_, _) | ItemKind.ExternGlobal(_) => {
        self.define(item, Item.Variable(self.declare_variable(site)));
        continue;
      }
      // It may be a method, whose name clashes with nothing here.
      ItemKind.Error if self.modules[home.module_id].members.contains_key(&item.name.name) => {}
      ItemKind.Error => self.define(item, Item.Damaged),
    }
    self.read_attributes(item, Subject.Other);
  }
  self.enter(outer);
}

/// `fn area(self: &Shape)` is accepted for `fn Shape.area(&self)`.
fn Checker.owner_of(&self, function: syntax.Function) -> Owner {
  match (function.owner, function.receiver) {
    (Some(name), _) => Owner.Named(name),
    (None, syntax.Receiver.Typed(written)) => match self.tree.types[written].kind {
      TypeExprKind.Borrow(target, _) => Owner.Impl(target, None),
      _ => Owner.Impl(written, None),
    },
    _ => Owner.Free,
  }
}

fn Checker.collect_import(&mut self, site: Site, item: &syntax.Item, form: syntax.UseForm) {
  let is_glob = form == syntax.UseForm.Glob;
  let import = self.imports.add(Import{
    site,
    is_public: item.is_public,
    is_glob,
    progress: Progress.Pending,
    item: None,
    module_id: None,
  });
  let home = &mut self.modules[site.home.module_id];
  home.has_reexports = home.has_reexports || item.is_public;
  if !is_glob { home.imports.get_or_insert(item.name.name, Vec[ImportId].new()).push(import); }
  if form != syntax.UseForm.Renamed { home.openings.push(import); }
}

fn Checker.collect_interface(
  &mut self,
  site: Site,
  item: &syntax.Item,
  definition: syntax.Interface,
) {
  let bound = self.types.interface_names.add(item.name.name);
  var methods = Vec[FunctionId].new();
  for member in self.tree.item_lists.slice(definition.methods) {
    if !(self.tree.items[member].kind is ItemKind.Function(_)) { continue; }
    let method =
      self.declare_function(Site{ home: site.home, item: member }, Owner.Interface(bound));
    self.functions[method].traits.is_public = true;
    methods.push(method);
  }
  let generics = self.generic_names(definition.generics);
  self.interfaces.add(InterfaceDeclaration{ site, generics, methods });
  self.define(item, Item.Interface(bound));
}

/// `impl I[T] { … }` is accepted for `impl I[T] for T`, and `impl T { … }` just declares methods.
pub fn Checker.impl_target(
  &mut self,
  implemented: TypeExprId,
  target: Option[TypeExprId],
) -> TypeExprId {
  if target is Some(written) { return written; }
  if self.tree.types[implemented].kind is TypeExprKind.Named(path, arguments)
    && !arguments.is_empty()
    && self.item_at(path, "interface") is Item.Interface(_)
  {
    return self.tree.type_lists.at(arguments, 0);
  }
  implemented
}

fn Checker.collect_impl(
  &mut self,
  site: Site,
  implemented: TypeExprId,
  target: Option[TypeExprId],
  members: Run[ItemId],
) {
  self.impls.push(site);
  let owner = Owner.Impl(implemented, target);
  for member in self.tree.item_lists.slice(members) {
    if self.tree.items[member].kind is ItemKind.Function(_) {
      let method = self.declare_function(Site{ home: site.home, item: member }, owner);
      self.functions[method].traits.is_public = true;
    }
  }
}

/// Enters `item` in the current module.
fn Checker.define(&mut self, written: &syntax.Item, item: Item) {
  let name = written.name.name;
  let home = self.context.home.module_id;
  if self.modules[home].members.get(&name) is Some(earlier) {
    // A function may wrap the C function of the same name.
    if item is Item.Function(function) && self.functions[function].is_imported {
      self.modules[home].hidden_externs.insert(name, function);
      return;
    }
    if earlier.item is Item.Function(function) && self.functions[function].is_imported {
      self.modules[home].hidden_externs.insert(name, function);
    } elif earlier.item != Item.Damaged {
      self.report_duplicate(written.name, earlier.span);
      return;
    }
  }
  let member = Member{ item, is_public: written.is_public, span: written.name.span };
  self.modules[home].members.insert(name, member);
  if written.is_public && self.origin() != Origin.Library {
    self.modules[home].is_indexed = true;
    let declarers = self.declarers.get_or_insert(name, Vec[ModuleId].new());
    if declarers.last() != Some(home) { declarers.push(home); }
  }
}

pub fn Checker.report_duplicate(&mut self, name: Identifier, earlier: Span) {
  let error = Diagnostic.error(Code.T001, name.span, self.quote(name.name) + " is declared twice");
  self.report(error.label(earlier, "first declared here"));
}

pub fn Checker.declare_function(&mut self, site: Site, owner: Owner) -> FunctionId {
  let item = &self.tree.items[site.item];
  let written = self.written_function(site);
  let attributes = self.read_attributes(item, Subject.Function);
  var function = Function.new(item.name, self.origin(), Source.Declared(site));
  function.owner = owner;
  function.is_unchecked = written.is_unchecked;
  function.is_imported = written.linkage == syntax.Linkage.Imported;
  function.has_body = written.has_body();
  function.may_retry = !attributes.no_retry;
  function.traits = Traits{
    is_public: item.is_public,
    is_exported: written.linkage == syntax.Linkage.Exported,
    is_direct: attributes.direct,
    is_test: attributes.test,
    is_allocator: attributes.allocator,
    lends: attributes.lends,
    disposes: attributes.disposes,
    inlining: attributes.inlining,
    ..function.traits
  };
  function.receiver = match written.receiver {
    syntax.Receiver.Absent => Receiver.Absent,
    syntax.Receiver.Mutable => Receiver.Mutable,
    syntax.Receiver.Typed(annotation) if self.is_mutable_borrow(annotation) => Receiver.Mutable,
    _ => if attributes.consumes { Receiver.Consumed } else { Receiver.Shared },
  };
  function.infers_receiver = owner != Owner.Free && match written.receiver {
    syntax.Receiver.Absent => function.origin == Origin.User,
    syntax.Receiver.Shared | syntax.Receiver.Mutable => false,
    _ => function.receiver == Receiver.Shared,
  };
  if owner == Owner.Free && written.receiver != syntax.Receiver.Absent {
    self.complain(written.receiver_span, "only a method has `self`; declare it as `fn Type.name`");
    function.receiver = Receiver.Absent;
    function.has_body = false;
  } elif !function.has_body && !function.is_imported && !(owner is Owner.Interface(_)) {
    self.complain(item.name.span, self.quote(item.name.name) + " has no body");
  }
  self.functions.add(function)
}

fn Checker.is_mutable_borrow(&self, written: TypeExprId) -> Bool {
  self.tree.types[written].kind is TypeExprKind.Borrow(_, true)
}

pub fn Checker.written_function(&self, site: Site) -> syntax.Function {
  match self.trees[site.home.unit].items[site.item].kind {
    ItemKind.Function(function) => function,
    _ => unreachable(),
  }
}

pub fn Checker.declare_variable(&mut self, site: Site) -> VariableId {
  let item = &self.tree.items[site.item];
  let subject = if item.kind is ItemKind.Global(_, _) { Subject.Global } else { Subject.Other };
  let is_thread_local = self.read_attributes(item, subject).thread_local;
  self.variables.add(Variable{ site, is_thread_local, type_id: ERROR, storage: Storage.Unchecked })
}

pub fn Checker.generic_names(&mut self, generics: Run[syntax.Generic]) -> Run[Name] {
  var names = Vec[Name].new();
  for generic in self.tree.generics.slice(generics) { names.push(generic.name.name); }
  self.name_lists.add(&names)
}

/// Files every method under its head. This needs the imports, so it follows the rest.
pub fn Checker.file_methods(&mut self) {
  for id in self.functions.ids() {
    if !(self.functions[id].source is Source.Declared(_)) { continue; }
    let outer = self.enter(Context.at(self.site_of(id).home));
    let head = match self.functions[id].owner {
      Owner.Free => None,
      Owner.Named(name) => self.head_named(name),
      Owner.Impl(implemented, target) => self.head_written(self.impl_target(implemented, target)),
      Owner.Interface(bound) => Some(Head.Interface(bound)),
    };
    if head is Some(filed) { self.file_method(id, filed); }
    self.enter(outer);
  }
}

fn Checker.file_method(&mut self, id: FunctionId, head: Head) {
  let name = self.functions[id].name;
  self.functions[id].head = Some(head);
  self.functions[id].sibling = self.methods.get(&(head, name));
  self.methods.insert((head, name), id);
  if name == self.words.clone && self.functions[id].origin != Origin.Library {
    self.declares_clones = true;
  }
  if head is Head.Interface(bound) {
    self.functions[id].owner = Owner.Interface(bound);
    if self.functions[id].origin != Origin.Library
      && !self.written_function(self.site_of(id)).clauses.is_empty()
    {
      self.contracted.get_or_insert(name, Vec[FunctionId].new()).push(id);
    }
    if self.functions[id].has_body {
      self.default_methods.get_or_insert(name, Vec[FunctionId].new()).push(id);
    }
  }
}

pub fn Checker.site_of(&self, function: FunctionId) -> Site {
  match self.functions[function].source {
    Source.Declared(site) => site,
    Source.Supplied(_) => panic("a supplied function has no declaration"),
  }
}
