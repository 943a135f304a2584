// Finds the method that a type has under a name: its own, an interface's default, or a supplied
// one.
module selfhost.check.items.methods

use selfhost.check.vocabulary.*;

pub fn Checker.head_of(&self, id: TypeId) -> Option[Head] {
  match self.types.kind(id) {
    Type.Data(data, _) => Some(Head.Data(data)),
    Type.Array(_, _) => Some(Head.Arrays),
    Type.Tuple(_) => Some(Head.Tuples),
    Type.Bool | Type.Char | Type.Integer(_, _) | Type.Float(_) => Some(Head.Primitive(id)),
    _ => None,
  }
}

/// The head of `T` in `fn T.name`.
pub fn Checker.head_named(&mut self, name: Identifier) -> Option[Head] {
  if self.origin() == Origin.Library {
    match self.names.text(name.name) {
      "Integer" => return Some(Head.Integers),
      "Floating" => return Some(Head.Floats),
      "Number" => return Some(Head.Numbers),
      _ => {}
    }
  }
  let item = self.lookup_one(name);
  if item.is_none() { self.report_unknown(name, "type"); }
  self.head_of_item(item?, name.span)
}

pub fn Checker.head_written(&mut self, target: TypeExprId) -> Option[Head] {
  let span = self.tree.types[target].span;
  if self.tree.types[target].kind is TypeExprKind.Named(path, _) {
    return self.head_of_item(self.item_at(path, "type"), span);
  }
  self.head_of_item(Item.Primitive(self.resolve_type(target)), span)
}

fn Checker.head_of_item(&mut self, item: Item, span: Span) -> Option[Head] {
  let id = match item {
    Item.Data(data) => return Some(Head.Data(data)),
    Item.Interface(bound) => return Some(Head.Interface(bound)),
    Item.Alias(alias) => self.alias_target(alias),
    Item.Primitive(type_id) => type_id,
    Item.Damaged => ERROR,
    _ => NEVER,
  };
  let head = self.head_of(id);
  if head.is_none() && id != ERROR {
    self.complain(span, "cannot declare a method on " + self.quote_source(span));
  }
  head
}

/// A method declared on the type itself. The user's beats the library's, but not for the library,
/// nor where `for_library` says that the compiler is making the call.
pub fn Checker.own_method(
  &mut self,
  id: TypeId,
  name: Name,
  for_library: Bool,
) -> Option[FunctionId] {
  let owner = self.shallow(id);
  let own = self.best_method(self.head_of(owner)?, owner, name, for_library);
  let is_final = own is Some(method)
    && (self.functions[method].origin == Origin.Library || !self.prefers_library(for_library));
  if is_final || !owner.is_number() { return own; }
  let family = if owner.is_integer() { Head.Integers } else { Head.Floats };
  for head in [family, Head.Numbers] {
    if self.best_method(head, owner, name, true) is Some(shared) { return Some(shared); }
  }
  own
}

fn Checker.prefers_library(&self, for_library: Bool) -> Bool {
  for_library || self.origin() == Origin.Library
}

fn Checker.best_method(
  &mut self,
  head: Head,
  owner: TypeId,
  name: Name,
  for_library: Bool,
) -> Option[FunctionId] {
  var next = self.methods.get(&(head, name));
  var best: Option[FunctionId] = None;
  var best_rank = 0;
  while next is Some(candidate) {
    next = self.functions[candidate].sibling;
    let rank = self.rank(candidate, for_library);
    if rank > best_rank && self.applies_to(candidate, owner) {
      best = Some(candidate);
      best_rank = rank;
    }
  }
  best
}

fn Checker.rank(&self, method: FunctionId, for_library: Bool) -> Int {
  let function = &self.functions[method];
  if function.origin == Origin.Library {
    return if self.prefers_library(for_library) {
      4
    } elif function.traits.is_public {
      1
    } else {
      0
    };
  }
  if self.is_in_fixed_library_code() { return 0; }
  if self.site_of(method).home.module_id == self.context.home.module_id { 3 } else { 2 }
}

/// A library function with no type parameters means the same in every program.
fn Checker.is_in_fixed_library_code(&self) -> Bool {
  self.attempt.function is Some(function)
    && self.functions[function].origin == Origin.Library
    && !self.is_in_supplied()
    && self.instances[self.attempt.instance].type_arguments.is_empty()
}

/// False if the method is for another instance of the type, as `fn Vec[Str].join` may be.
fn Checker.applies_to(&mut self, method: FunctionId, owner: TypeId) -> Bool {
  let signature = self.signature(method);
  let pattern = signature.owner.unwrap_or(ERROR);
  if pattern == owner || self.is_general(pattern) { return true; }
  let arguments = self.fresh_list(signature.generics.len());
  self.could_unify(self.types.substitute(pattern, &arguments), owner)
}

fn Checker.is_general(&self, pattern: TypeId) -> Bool {
  if self.types.kind(pattern) is Type.Data(_, arguments) {
    for argument in self.types.list(arguments) {
      if !self.is_general(argument) || self.types.data_of(argument).is_some() { return false; }
    }
    return true;
  }
  self.types.kind(pattern) is Type.Parameter(_)
}

/// A type's own method, which for a `dyn` is in its vtable, or else a default that it inherits.
pub fn Checker.declared_method(&mut self, id: TypeId, name: Name) -> Option[FunctionId] {
  if self.own_method(id, name, false) is Some(own) { return Some(own); }
  if self.dyn_slot(id, name) is Some((_, method)) { return Some(method); }
  // A borrow or a wrapper inherits nothing, since its contents may have a method of their own.
  if self.form(id) is Type.Borrow(_, _) || self.wrapped_type(id).is_some() { return None; }
  // A derived method is the type's own, although it is supplied.
  if self.derives(id, name) { return None; }
  var inherited: Option[FunctionId] = None;
  for method in self.default_methods.get(&name)? {
    if self.functions[method].owner is Owner.Interface(bound)
      && self.conformance(id, bound).is_ok()
    {
      // Where several would do, the one that the type says it implements is meant.
      if self.head_of(self.shallow(id)) is Some(head) && self.implemented.contains(&(head, bound)) {
        return Some(method);
      }
      if inherited.is_none() || self.is_bound_here(bound) { inherited = Some(method); }
    }
  }
  inherited
}

/// Whether a call of `name` on the type runs something other than an interface's default.
pub fn Checker.replaces_default(&mut self, id: TypeId, name: Name) -> Bool {
  self.own_method(id, name, false).is_some()
    || self.derives(id, name)
    || self.dyn_slot(id, name).is_some()
}

fn Checker.derives(&self, id: TypeId, method: Name) -> Bool {
  self.form(id) is Type.Data(data, _)
    && self.name_lists.slice(self.declarations[data].derived).contains(&method)
}

/// Whether the function being read belongs to the interface, or has it as a bound.
fn Checker.is_bound_here(&mut self, bound: InterfaceId) -> Bool {
  self.attempt.function is Some(function)
    && (
      self.functions[function].owner == Owner.Interface(bound)
        || self.requirement_lists.slice(self.signature(function).requirements)
          .any(|requirement| requirement.bound is Bound.Interface(named, _) && named == bound)
    )
}

pub fn Checker.find_method(&mut self, id: TypeId, name: Name) -> Option[FunctionId] {
  if self.declared_method(id, name) is Some(method) { return Some(method); }
  let what = match self.names.text(name) {
    "eq" => Supplied.Equal,
    "compare" => Supplied.Compare,
    "clone" => Supplied.Clone,
    "hash" => Supplied.Hash,
    "to_string" => return self.find_method(id, self.words.to_str),
    "to_str" | "fmt" if self.has_supplied_text(id) => Supplied.Text,
    "to_str" if self.text_by_other_name(id).is_some() => Supplied.Text,
    "fmt" => return self.find_method(id, self.words.to_str),
    "default" if self.has_supplied_default(id) => Supplied.Default,
    _ => return None,
  };
  match self.form(id) {
    Type.Borrow(_, _) | Type.Dyn(_, _) | Type.Unknown(_) => None,
    _ => Some(self.supplied(what)),
  }
}

fn Checker.has_supplied_text(&self, id: TypeId) -> Bool {
  match self.form(id) {
    Type.Data(data, _) => self.derives(id, self.words.to_str)
      || (self.types.data[data].is_enum && self.types.data[data].in_library),
    Type.Tuple(_) => true,
    _ => false,
  }
}

/// Accepts a type's own `to_string` or `fmt` in place of `to_str`.
pub fn Checker.text_by_other_name(&mut self, id: TypeId) -> Option[FunctionId] {
  for name in ["fmt", "to_string"] {
    if self.own_method(id, self.names.intern(name), false) is Some(own)
      && self.functions[own].origin != Origin.Library
    {
      if self.formatter_of(own).is_some() { return Some(own); }
      let gives_text = self.signature(own).result == self.known.text && self.takes(own, 1);
      if gives_text && !self.has_supplied_text(id) { return Some(own); }
    }
  }
  None
}

/// The library's `Formatter`, if the method writes to one.
pub fn Checker.formatter_of(&mut self, method: FunctionId) -> Option[TypeId] {
  let parameters = self.signature(method).parameters;
  let target = self.types.target(self.types.list(parameters).last()?)?;
  let data = self.types.data[self.types.data_of(target)?];
  if data.in_library && self.names.text(data.name) == "Formatter" { Some(target) } else { None }
}

fn Checker.has_supplied_default(&self, id: TypeId) -> Bool {
  let is_users = self.form(id) is Type.Data(data, _) && !self.types.data[data].in_library;
  !is_users || self.derives(id, self.words.default)
}

/// The method behind an operator or a derive: the type's own if it has the expected number of
/// parameters, receiver included, and otherwise the supplied one.
pub fn Checker.protocol_method(
  &mut self,
  id: TypeId,
  name: Name,
  count: Int,
  what: Supplied,
) -> FunctionId {
  match self.declared_method(id, name) {
    Some(own) if self.takes(own, count) => own,
    _ => self.supplied(what),
  }
}

/// Whether a call on a value, with `count` arguments in all, fits.
pub fn Checker.takes(&mut self, method: FunctionId, count: Int) -> Bool {
  self.anticipate_receiver(method);
  self.depend_on(method);
  let written = self.signature(method).parameters.len();
  if self.functions[method].receiver != Receiver.Absent { return written + 1 == count; }
  written == count || (written + 1 == count && !self.takes_receiver_first(method))
}

/// A method that the compiler itself relies on.
pub fn Checker.library_method(&mut self, id: TypeId, name: Name) -> FunctionId {
  match self.own_method(id, name, true) {
    Some(method) => method,
    None => panic("the library lacks the method " + self.names.text(name)),
  }
}

pub fn Checker.method_names(&self, id: TypeId) -> Vec[Str] {
  var heads = Vec[Head].new();
  if self.head_of(id) is Some(head) { heads.push(head); }
  if id.is_number() {
    heads.extend([Head.Numbers, if id.is_float() { Head.Floats } else { Head.Integers }]);
  }
  if self.element_of(id).is_some() { heads.push(Head.Data(self.known.slice)); }
  var texts = Vec[Str].new();
  for ((head, name), _) in self.methods {
    if heads.contains(&head) { texts.push(self.names.text(name)); }
  }
  texts
}

/// Reports a second method of one name on one type, unless each is private to its own module.
pub fn Checker.check_distinct(&mut self, method: FunctionId) {
  var next = self.functions[method].sibling;
  while next is Some(earlier) {
    next = self.functions[earlier].sibling;
    let is_user = self.functions[earlier].origin != Origin.Library;
    let same_module = self.site_of(earlier).home.module_id == self.site_of(method).home.module_id;
    let both_public =
      self.functions[earlier].traits.is_public && self.functions[method].traits.is_public;
    if is_user
      && (same_module || both_public)
      && self.signature(earlier).owner == self.signature(method).owner
      && !(
        self.is_conversion(method)
          && self.signature(earlier).parameters != self.signature(method).parameters
      )
    {
      let name = Identifier{ name: self.functions[method].name, span: self.functions[method].span };
      self.report_duplicate(name, self.functions[earlier].span);
      return;
    }
  }
}
