// The fields and variants of declared structs and enums.
module selfhost.check.items.data

use selfhost.check.vocabulary.*;
use selfhost.source.spelling.nearest_name;
use selfhost.syntax.tree as syntax;
use selfhost.types.shape.Progress;

pub fn Checker.declare_data(&mut self, site: Site) -> DataId {
  let item = &self.tree.items[site.item];
  var data = Data{
    name: item.name.name,
    span: item.name.span,
    is_enum: item.kind is ItemKind.Enum(_),
    in_library: self.origin() == Origin.Library,
    is_resource: false,
    has_invariant: item.kind is ItemKind.Struct(record) && !record.invariants.is_empty(),
    is_opaque: false,
    is_counted: false,
    is_owning: false,
    is_shared: false,
    is_view: false,
    is_wrapper: false,
    is_non_null: false,
    is_cell: false,
    is_synchronised: false,
    is_thread_bound: false,
  };
  self.mark_data(item, &mut data);
  let (generics, derives) = match item.kind {
    ItemKind.Struct(record) => (record.generics, record.derives),
    ItemKind.Enum(enumeration) => (enumeration.generics, enumeration.derives),
    _ => unreachable(),
  };
  var derived = Vec[Name].new();
  for name in self.tree.identifiers.slice(derives) { derived.extend(&self.derived_methods(name)); }
  let id = self.declarations.add(DataDeclaration{
    site,
    generics: self.generic_names(generics),
    variants: Run[VariantDeclaration].empty(),
    fields_progress: Progress.Pending,
    boxes_progress: Progress.Pending,
    has_payloads: false,
    derived: self.name_lists.add(&derived),
  });
  self.types.data.add(data);
  match item.kind {
    ItemKind.Struct(record) => self.index_fields(id, record.fields),
    ItemKind.Enum(enumeration) => self.index_variants(id, enumeration.variants),
    _ => {}
  }
  id
}

fn Checker.derived_methods(&mut self, derived: Identifier) -> Vec[Name] {
  match self.names.text(derived.name) {
    "Display" | "Debug" => [self.words.to_str, self.names.intern("fmt")],
    "Default" => [self.words.default],
    "Eq" | "PartialEq" => [self.words.eq],
    "Ord" | "PartialOrd" => [self.words.compare],
    "Clone" => [self.words.clone],
    "Hash" => [self.words.hash],
    "Copy" | "Send" | "Sync" => [],
    _ => {
      let known = ["Eq", "Ord", "Clone", "Hash", "Display", "Debug", "Default"];
      self.report_nearest(derived, "cannot derive " + self.quote(derived.name), &known);
      []
    }
  }
}

fn Checker.index_fields(&mut self, data: DataId, fields: Run[syntax.Field]) {
  for position in 0..fields.len() {
    let name = self.tree.fields.at(fields, position).name;
    if self.positions.get(&(data, name.name)) is Some(earlier) {
      self.report_duplicate(name, self.tree.fields.at(fields, earlier).name.span);
    }
    self.positions.insert((data, name.name), position as Int32);
  }
}

fn Checker.index_variants(&mut self, data: DataId, variants: Run[syntax.Variant]) {
  for position in 0..variants.len() {
    let variant = self.tree.variants.at(variants, position);
    let name = variant.name.name;
    if self.positions.get(&(data, name)) is Some(earlier) {
      self.report_duplicate(variant.name, self.tree.variants.at(variants, earlier).name.span);
    }
    self.positions.insert((data, name), position as Int32);
    self.enums_with.get_or_insert(name, Vec[DataId].new()).push(data);
    if !variant.payload.is_empty() { self.declarations[data].has_payloads = true; }
  }
}

pub fn Checker.variant_named(&self, data: DataId, name: Name) -> Option[Int32] {
  if self.types.data[data].is_enum { self.member_named(data, name) } else { None }
}

pub fn Checker.field_named(&self, data: DataId, name: Name) -> Option[Int32] {
  if self.types.data[data].is_enum { None } else { self.member_named(data, name) }
}

/// A type has no members yet for a constant that their own types depend on.
fn Checker.member_named(&self, data: DataId, name: Name) -> Option[Int32] {
  if self.declarations[data].fields_progress == Progress.Started { return None; }
  self.positions.get(&(data, name))
}

/// `Parameter(0)`, `Parameter(1)` and so on.
pub fn Checker.parameters(&mut self, count: Int) -> Vec[TypeId] {
  var parameters = Vec[TypeId].with_capacity(count);
  for position in 0..count {
    parameters.push(self.types.intern(Type.Parameter(position as Int32)));
  }
  parameters
}

/// The context of a declaration, in which its type parameters stand for themselves.
pub fn Checker.generic_context(&mut self, home: Home, generics: Run[Name]) -> Context {
  let parameters = self.parameters(generics.len());
  Context{ generics, arguments: self.types.intern_list(&parameters), ..Context.at(home) }
}

/// An instance of `data` whose type arguments are yet to be inferred.
pub fn Checker.fresh_instance(&mut self, data: DataId) -> TypeId {
  let arguments = self.fresh_list(self.declarations[data].generics.len());
  self.types.instance(data, &arguments)
}

fn Checker.resolve_fields(&mut self, data: DataId) {
  if self.declarations[data].fields_progress != Progress.Pending { return; }
  self.declarations[data].fields_progress = Progress.Started;
  let site = self.declarations[data].site;
  var context = self.generic_context(site.home, self.declarations[data].generics);
  context.self_type = Some(self.types.intern(Type.Data(data, context.arguments)));
  let outer = self.enter(context);
  let generics = self.open_generics.take();
  var variants = Vec[VariantDeclaration].new();
  let item = &self.tree.items[site.item];
  match item.kind {
    ItemKind.Struct(record) => variants.push(self.resolve_variant(item.name, record.fields)),
    ItemKind.Enum(enumeration) => {
      for variant in self.tree.variants.slice(enumeration.variants) {
        variants.push(self.resolve_variant(variant.name, variant.payload));
      }
    }
    _ => {}
  }
  self.declarations[data].variants = self.variant_lists.add(&variants);
  self.declarations[data].fields_progress = Progress.Done;
  self.open_generics = generics;
  self.enter(outer);
}

fn Checker.resolve_variant(
  &mut self,
  name: Identifier,
  written: Run[syntax.Field],
) -> VariantDeclaration {
  var fields = Vec[FieldDeclaration].new();
  for field in self.tree.fields.slice(written) {
    let type_id = self.resolve_value_type(field.annotation);
    fields.push(FieldDeclaration{ name: field.name.name, type_id, is_boxed: false });
  }
  VariantDeclaration{ name: name.name, fields: self.field_lists.add(&fields) }
}

/// Accepts a type that contains itself, by boxing each field through which it does.
fn Checker.box_recursive_fields(&mut self, data: DataId) {
  self.declarations[data].boxes_progress = Progress.Done;
  if self.types.data[data].in_library { return; }
  var harmless = Set[TypeId].new();
  let variants = self.declarations[data].variants;
  for variant in 0..variants.len() {
    let fields = self.variant_lists.at(variants, variant).fields;
    for position in 0..fields.len() {
      var field = self.field_lists.at(fields, position);
      field.is_boxed = self.holds_in_place(field.type_id, data, &mut harmless);
      if field.is_boxed { harmless.clear(); }
      self.field_lists.set(fields, position, field);
    }
  }
}

fn Checker.holds_in_place(&mut self, id: TypeId, sought: DataId, seen: &mut Set[TypeId]) -> Bool {
  if self.types.data_of(id) == Some(sought) { return true; }
  if self.is_finite(id) || self.is_too_deep(id) || !seen.insert(id) { return false; }
  for part in self.parts_in_place(id) {
    if self.holds_in_place(part, sought, seen) { return true; }
  }
  false
}

/// Whether nothing in `id` contains itself. Most types are, and then need no search.
fn Checker.is_finite(&mut self, id: TypeId) -> Bool {
  if self.finite.get(&id) is Some(known) { return known; }
  // Meeting it again on the way down is what makes it infinite.
  self.finite.insert(id, false);
  if self.is_too_deep(id) { return false; }
  for part in self.parts_in_place(id) {
    if !self.is_finite(part) { return false; }
  }
  self.finite.insert(id, true);
  true
}

/// The types of an aggregate's fields as written, before any is boxed.
fn Checker.parts_in_place(&mut self, id: TypeId) -> Vec[TypeId] {
  var parts = Vec[TypeId].new();
  match self.types.kind(id) {
    Type.Array(element, _) => parts.push(element),
    Type.Tuple(list) => parts = self.types_in(list),
    Type.Data(data, list) => {
      self.resolve_fields(data);
      for variant in self.variant_lists.slice(self.declarations[data].variants) {
        for field in self.field_lists.slice(variant.fields) { parts.push(field.type_id); }
      }
      let arguments = self.types_in(list);
      for part in &mut parts { *part = self.types.substitute(*part, &arguments); }
    }
    _ => {}
  }
  parts
}

pub fn Checker.variants_of(&mut self, data: DataId) -> Run[VariantDeclaration] {
  if self.declarations[data].boxes_progress == Progress.Pending {
    self.resolve_fields(data);
    if self.declarations[data].fields_progress == Progress.Done {
      self.box_recursive_fields(data);
    } else {
      self.complain(self.types.data[data].span, "this type's fields depend on the type itself");
    }
  }
  self.declarations[data].variants
}

/// How many variants a type has; one for a struct or tuple.
pub fn Checker.variant_count(&mut self, id: TypeId) -> Int {
  if self.form(id) is Type.Data(data, _) { self.variants_of(data).len() } else { 1 }
}

pub fn Checker.variant_name(&mut self, data: DataId, variant: Int32) -> Name {
  let variants = self.variants_of(data);
  self.variant_lists.at(variants, variant).name
}

pub fn Checker.declared_fields(&mut self, data: DataId, variant: Int32) -> Run[FieldDeclaration] {
  let variants = self.variants_of(data);
  if variant as Int >= variants.len() { return Run[FieldDeclaration].empty(); }
  self.variant_lists.at(variants, variant).fields
}

/// One field of an instance of a struct or enum.
pub fn Checker.field_of(&mut self, id: TypeId, variant: Int32, position: Int) -> FieldDeclaration {
  let data = self.types.data_of(id).unwrap();
  let fields = self.declared_fields(data, variant);
  if position >= fields.len() {
    return FieldDeclaration{ name: self.words.blank, type_id: ERROR, is_boxed: false };
  }
  var field = self.field_lists.at(fields, position);
  if self.types.is_open(field.type_id) {
    let arguments = self.types_in(self.types.arguments(id));
    field.type_id = self.types.substitute(field.type_id, &arguments);
  }
  field
}

/// The fields of one variant of a struct, enum, tuple or closure; none for any other type.
pub fn Checker.fields_of(&mut self, id: TypeId, variant: Int32) -> Vec[FieldDeclaration] {
  var fields = Vec[FieldDeclaration].new();
  match self.form(id) {
    Type.Data(data, _) => {
      for position in 0..self.declared_fields(data, variant).len() {
        fields.push(self.field_of(self.shallow(id), variant, position));
      }
    }
    Type.Tuple(parts) => {
      for type_id in self.types_in(parts) {
        let name = self.names.intern("_" + fields.len().to_str());
        fields.push(FieldDeclaration{ name, type_id, is_boxed: false });
      }
    }
    Type.Closure(closure) => return self.jobs[closure].captures.clone(),
    _ => {}
  }
  fields
}

/// The type that a field has in memory.
pub fn Checker.stored_type(&mut self, field: FieldDeclaration) -> TypeId {
  if field.is_boxed {
    self.types.instance(self.known.boxed, [field.type_id])
  } else {
    field.type_id
  }
}

/// Whether the current code may name the fields of `data`.
pub fn Checker.sees_fields(&self, data: DataId) -> Bool {
  if !self.types.data[data].is_opaque { return true; }
  if self.types.data[data].in_library { return self.origin() == Origin.Library; }
  self.is_within(self.declarations[data].site.home.module_id)
}

pub fn Checker.variant_names(&mut self, data: DataId) -> Vec[Str] {
  var candidates = Vec[Str].new();
  let variants = self.variants_of(data);
  for variant in self.variant_lists.slice(variants) {
    candidates.push(self.names.text(variant.name));
  }
  candidates
}

pub fn Checker.report_missing_variant(&mut self, data: DataId, name: Identifier) {
  let message = self.quote(self.types.data[data].name) + " has no variant " + self.quote(name.name);
  let variants = self.variant_names(data);
  let is_listed =
    variants.len() <= 6 && nearest_name(self.names.text(name.name), &variants).is_none();
  let advice = if is_listed && !variants.is_empty() {
    Some("it has `" + variants.join("`, `") + "`")
  } else {
    None
  };
  self.report_advised(name, message, advice, &variants);
}
