// Whether a type satisfies an interface or a bound.
module selfhost.check.items.interfaces

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

pub fn Checker.written_interface(&self, bound: InterfaceId) -> syntax.Interface {
  let site = self.interfaces[bound].site;
  match self.trees[site.home.unit].items[site.item].kind {
    ItemKind.Interface(definition) => definition,
    _ => unreachable(),
  }
}

/// Whether `bound` is the library's interface called `name`.
pub fn Checker.is_predefined(&self, bound: InterfaceId, name: Str) -> Bool {
  let file = self.trees[self.interfaces[bound].site.home.unit].file;
  self.names.text(self.types.interface_names[bound]) == name
    && self.files[file].origin == Origin.Library
}

/// `bound` and every interface that it extends.
pub fn Checker.lineage(&mut self, bound: InterfaceId) -> Vec[InterfaceId] {
  var lineage = [bound];
  var next = 0;
  while next < lineage.len() {
    let current = lineage[next];
    next += 1;
    let outer = self.enter(Context.at(self.interfaces[current].site.home));
    self.enter(self.generic_context(self.context.home, self.interfaces[current].generics));
    for written in self.tree.type_lists.slice(self.written_interface(current).parents) {
      if self.resolve_bound(written) is Some(Bound.Interface(parent, _))
        && !lineage.contains(&parent)
      {
        lineage.push(parent);
      }
    }
    self.enter(outer);
  }
  lineage
}

/// The interface's type arguments for which `id` satisfies it, or else what it lacks.
pub fn Checker.conformance(&mut self, id: TypeId, bound: InterfaceId) -> Result[Vec[TypeId], Str] {
  let subject = self.resolve(id);
  if self.types.kind(subject) is Type.Dyn(actual, arguments)
    && self.lineage(actual).contains(&bound)
  {
    return Ok(self.dyn_arguments(actual, arguments, bound));
  }
  if self.conforming.contains(&(subject, bound)) {
    return Err("it would have to satisfy it already");
  }
  self.conforming.push((subject, bound));
  var outcome = self.own_conformance(subject, bound);
  for parent in self.lineage(bound) {
    if parent != bound && self.own_conformance(subject, parent) is Err(lack) {
      outcome = Err(lack);
    }
  }
  self.conforming.pop();
  outcome
}

pub fn Checker.dyn_arguments(
  &mut self,
  actual: InterfaceId,
  given: Run[TypeId],
  bound: InterfaceId,
) -> Vec[TypeId] {
  var arguments = if actual == bound { self.types_in(given) } else { Vec[TypeId].new() };
  arguments.resize(self.interfaces[bound].generics.len(), INT);
  arguments
}

fn Checker.own_conformance(
  &mut self,
  subject: TypeId,
  bound: InterfaceId,
) -> Result[Vec[TypeId], Str] {
  let arguments = self.fresh_list(self.interfaces[bound].generics.len());
  for required in self.interfaces[bound].methods.clone() {
    if self.functions[required].has_body { continue; }
    let name = self.functions[required].name;
    let found = self.method_through_wrappers(subject, name);
    // Whatever has `<` is partly ordered too.
    let is_implied = self.is_predefined(bound, "PartialOrd");
    if found.is_none() && (is_implied || self.may_be_lost(name)) { continue; }
    if found.is_none() { return Err("it has no method " + self.quote(name)); }
    let (owner, method) = found.unwrap();
    if !self.agrees(owner, method, required, &arguments) {
      let signature = self.written_function(self.site_of(required)).signature_span;
      return Err("its method " + self.quote(name) + " is not " + self.quote_source(signature));
    }
  }
  for field in self.trees[self.interfaces[bound].site.home.unit].fields.slice(
    self.written_interface(bound).fields,
  ) {
    if !self.has_field_through_wrappers(subject, field.name.name) {
      return Err("it has no field " + self.quote(field.name.name));
    }
  }
  if self.is_predefined(bound, "Clone")
    && !self.types.is_open(subject)
    && !self.shape_of(subject).is_clonable
  {
    return Err("it holds a resource");
  }
  Ok(arguments)
}

fn Checker.has_field_through_wrappers(&mut self, id: TypeId, name: Name) -> Bool {
  let owner = self.referent(id);
  match self.form(owner) {
    Type.Dyn(_, _) => self.dyn_slot(owner, self.reader_name(name)).is_some(),
    Type.Data(data, _) if self.field_named(data, name).is_some() => true,
    _ => self.wrapped_type(owner) is Some(inner) && self.has_field_through_wrappers(inner, name),
  }
}

pub fn Checker.method_through_wrappers(
  &mut self,
  id: TypeId,
  name: Name,
) -> Option[(TypeId, FunctionId)] {
  let owner = self.referent(id);
  if self.form(owner) is Type.Dyn(_, _) { return Some((owner, self.dyn_slot(owner, name)?.1)); }
  if self.find_method(owner, name) is Some(method) { return Some((owner, method)); }
  if self.element_of(owner) is Some(element) {
    let slice = self.types.instance(self.known.slice, [element]);
    return Some((slice, self.own_method(slice, name, false)?));
  }
  self.method_through_wrappers(self.wrapped_type(owner)?, name)
}

/// Compares a method with the interface's, whose type arguments it may decide. Receivers, and
/// whether a parameter is borrowed, make no difference: a call adapts to either.
fn Checker.agrees(
  &mut self,
  owner: TypeId,
  method: FunctionId,
  required: FunctionId,
  arguments: Slice[TypeId],
) -> Bool {
  let actual = self.signature(method);
  let wanted = self.signature(required);
  // The predefined interfaces are met by name, since older programs differ over their signatures.
  if self.functions[required].origin == Origin.Library && arguments.is_empty() { return true; }
  let own_arguments = self.fresh_list(actual.generics.len());
  self.unify(self.types.substitute(actual.owner.unwrap_or(ERROR), &own_arguments), owner);
  var wanted_arguments = [owner];
  wanted_arguments.extend(arguments);
  while wanted_arguments.len() < wanted.generics.len() { wanted_arguments.push(self.fresh()); }
  let given = self.types_in(actual.parameters);
  let expected = self.types_in(wanted.parameters);
  let shared = given.len().min(expected.len());
  let spare = if given.len() > shared { method } else { required };
  let excess = given.len() + expected.len() - 2 * shared;
  if excess > 1 || (excess == 1 && self.functions[spare].receiver != Receiver.Absent) {
    return false;
  }
  for back in 1..=shared {
    let ours = self.types.substitute(given[given.len() - back], &own_arguments);
    let theirs = self.types.substitute(expected[expected.len() - back], &wanted_arguments);
    if !self.unify(self.referent(ours), self.referent(theirs)) { return false; }
  }
  if actual.hides_result || wanted.hides_result { return true; }
  let result = self.types.substitute(actual.result, &own_arguments);
  let promised = self.types.substitute(wanted.result, &wanted_arguments);
  self.unify(result, promised) || (result.is_integer() && promised.is_integer())
}

/// The function type of anything that can be called.
pub fn Checker.callable_signature(&self, id: TypeId) -> Option[TypeId] {
  match self.form(self.referent(id)) {
    Type.Function(_, _) => Some(self.referent(id)),
    Type.Closure(closure) => Some(self.jobs[closure].signature),
    _ => None,
  }
}

/// Why a type argument fails its bound, if it does. Meeting it may decide other type arguments.
pub fn Checker.unmet(&mut self, requirement: Requirement, arguments: Slice[TypeId]) -> Option[Str] {
  let subject = arguments[requirement.parameter];
  if self.is_unknown(subject) || self.is_damaged(subject) { return None; }
  match requirement.bound {
    Bound.Callable(pattern) => {
      let wanted = self.types.substitute(pattern, arguments);
      let actual = self.callable_signature(subject).unwrap_or(subject);
      if self.unify(actual, wanted) { return None; }
      Some("expected " + self.quote_type(wanted) + ", found " + self.quote_type(actual))
    }
    Bound.Interface(bound, written) => {
      let lack = match self.conformance(subject, bound) {
        Ok(actual) => {
          var agrees = true;
          for position in 0..written.len() {
            let wanted = self.types.substitute(self.types.lists.at(written, position), arguments);
            agrees = agrees && self.unify(actual[position], wanted);
          }
          if agrees { return None; }
          "its methods have other types"
        }
        Err(lack) => lack,
      };
      self.want_common();
      let name = self.quote(self.types.interface_names[bound]);
      Some(self.quote_type(subject) + " does not satisfy " + name + ": " + lack)
    }
  }
}

/// Notes what an `impl` declares. This comes before any type is given a shape.
pub fn Checker.register_impl(&mut self, site: Site) {
  let outer = self.enter(Context.at(site.home));
  self.declare_associated(site);
  if self.impl_parts(site) is Some((bound, target)) && self.head_written(target) is Some(head) {
    self.implemented.insert((head, bound));
    if self.is_predefined(bound, "Drop") {
      match head {
        Head.Data(data)
          if self.types.data[data].in_library == (self.origin() == Origin.Library) => {
          self.types.data[data].is_resource = true;
        }
        _ =>
          self.complain(self.tree.types[target].span, "only your own types can implement `Drop`"),
      }
    }
  }
  self.enter(outer);
}

fn Checker.declare_associated(&mut self, site: Site) {
  if self.tree.items[site.item].kind is ItemKind.Impl(implemented, target, members) {
    for member in self.tree.item_lists.slice(members) {
      let item = &self.tree.items[member];
      if item.kind is ItemKind.Constant(_, _)
        && self.head_written(self.impl_target(implemented, target)) is Some(head)
      {
        self.associated.insert(
          (head, item.name.name),
          self.declare_variable(Site{ home: site.home, item: member }),
        );
      }
    }
  }
}

fn Checker.impl_parts(&mut self, site: Site) -> Option[(InterfaceId, TypeExprId)] {
  if self.tree.items[site.item].kind is ItemKind.Impl(implemented, target, _)
    && self.tree.types[implemented].kind is TypeExprKind.Named(path, _)
  {
    match self.item_at(path, "interface") {
      Item.Interface(bound) => return Some((bound, self.impl_target(implemented, target))),
      Item.Damaged => {}
      _ => if target.is_some() { self.resolve_bound(implemented); },
    }
  }
  None
}

/// Checks that an `impl` leaves no method out.
pub fn Checker.check_impl(&mut self, site: Site) {
  let outer = self.enter(Context.at(site.home));
  if self.impl_parts(site) is Some((bound, target)) {
    var names = Vec[Name].new();
    let pattern = self.resolve_impl_target(target, &mut names);
    let arguments = self.fresh_list(names.len());
    let subject = self.types.substitute(pattern, &arguments);
    let span = self.tree.items[site.item].name.span;
    let name = self.quote(self.types.interface_names[bound]);
    if !self.is_damaged(subject) && self.conformance(subject, bound) is Err(lack) {
      var error = Diagnostic.error(
        Code.T001,
        span,
        self.quote_type(subject) + " does not implement " + name + ": " + lack,
      );
      if self.tree.items[site.item].kind is ItemKind.Impl(_, _, members) {
        for member in self.tree.item_lists.slice(members) {
          let method = self.tree.items[member].name;
          if lack.starts_with("its method " + self.quote(method.name)) {
            error = error.label(method.span, "declared here");
          }
        }
      }
      self.report(error);
    } elif self.is_predefined(bound, "Drop")
      && self.own_method(subject, self.words.drop, true) is Some(drop)
    {
      self.check_drop_method(drop);
    }
  }
  self.enter(outer);
}

fn Checker.check_drop_method(&mut self, drop: FunctionId) {
  let signature = self.signature(drop);
  let count = if self.takes_receiver_first(drop) { 1 } else { 0 };
  if signature.parameters.len() != count || signature.result != UNIT || signature.hides_result {
    self.complain(self.functions[drop].span, "`drop` takes only `&mut self`, and returns nothing");
  } elif count == 0 {
    self.functions[drop].receiver = Receiver.Mutable;
    self.functions[drop].infers_receiver = false;
  }
}
