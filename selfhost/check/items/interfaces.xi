// Whether a type satisfies an interface or a bound, and the vtable that shows it at run time.
module selfhost.check.items.interfaces

use selfhost.check.program.Vtable;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

fn Checker.written_interface(&self, bound: InterfaceId) -> syntax.Interface {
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
fn Checker.lineage(&mut self, bound: InterfaceId) -> Vec[InterfaceId] {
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

fn Checker.dyn_arguments(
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
    let data = self.types.data_of(self.referent(subject));
    if data.is_none() || self.field_named(data.unwrap(), field.name.name).is_none() {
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

pub fn Checker.method_through_wrappers(
  &mut self,
  id: TypeId,
  name: Name,
) -> Option[(TypeId, FunctionId)] {
  let owner = self.referent(id);
  if self.form(owner) is Type.Dyn(bound, _) { return Some((owner, self.dyn_slot(bound, name)?.1)); }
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

/// Whether the vtable of one `dyn` starts with all of the other's, and so can stand for it.
pub fn Checker.extends(&mut self, child: TypeId, parent: TypeId) -> Bool {
  self.form(child) is Type.Dyn(ours, _)
    && self.form(parent) is Type.Dyn(theirs, _)
    && self.interfaces[theirs].generics.is_empty()
    && self.lineage(ours).contains(&theirs)
    && self.dyn_methods(ours).starts_with(&self.dyn_methods(theirs))
}

/// The methods that a `dyn` of `bound` has, in the order of its vtable: the inherited ones first.
fn Checker.dyn_methods(&mut self, bound: InterfaceId) -> Vec[FunctionId] {
  var methods = Vec[FunctionId].new();
  var lineage = self.lineage(bound);
  lineage.reverse();
  for each in lineage {
    if self.is_predefined(each, "Drop") { continue; }
    for method in self.interfaces[each].methods.clone() {
      let signature = self.signature(method);
      let is_generic = signature.generics.len() > 1 + self.interfaces[each].generics.len();
      let own = signature.owner.unwrap_or(ERROR);
      var mentions_self = signature.hides_result || self.occurs(own, signature.result);
      for parameter in self.types_in(signature.parameters) {
        mentions_self = mentions_self || self.occurs(own, parameter);
      }
      let is_consumed = self.functions[method].receiver == Receiver.Consumed;
      if !is_generic && !mentions_self && !is_consumed { methods.push(method); }
    }
  }
  methods
}

fn Checker.occurs(&self, part: TypeId, whole: TypeId) -> Bool {
  for inner in self.types.parts(self.types.kind(whole)) {
    if self.occurs(part, inner) { return true; }
  }
  part == whole
}

pub fn Checker.dyn_slot(&mut self, bound: InterfaceId, name: Name) -> Option[(Int32, FunctionId)] {
  let methods = self.dyn_methods(bound);
  for back in 1..=methods.len() {
    let slot = methods.len() - back;
    if self.functions[methods[slot]].name == name { return Some((slot as Int32, methods[slot])); }
  }
  None
}

/// The type arguments of an interface's method, when `owner` stands for `Self` and is seen as
/// `erased`.
pub fn Checker.dyn_type_arguments(
  &mut self,
  method: FunctionId,
  owner: TypeId,
  erased: TypeId,
) -> Vec[TypeId] {
  var arguments = [owner];
  if self.form(erased) is Type.Dyn(actual, given)
    && self.functions[method].owner is Owner.Interface(bound)
  {
    arguments.extend(&self.dyn_arguments(actual, given, bound));
  }
  // Through a `dyn` every method has a receiver, whatever its declaration leaves out.
  if self.functions[method].receiver == Receiver.Absent {
    self.infer_receiver(method, Receiver.Shared);
  }
  arguments
}

/// Each slot holds an instance of the interface's own declaration, which calls the type's method
/// and so adapts to whatever form that has.
pub fn Checker.vtable(&mut self, concrete: TypeId, erased: TypeId, span: Span) -> VtableId {
  if self.vtable_ids.get(&(concrete, erased)) is Some(existing) { return existing; }
  var methods = Vec[InstanceId].new();
  if self.types.kind(erased) is Type.Dyn(bound, _) {
    for method in self.dyn_methods(bound) {
      let arguments = self.dyn_type_arguments(method, concrete, erased);
      let instance = self.request(method, self.types.intern_list(&arguments), false, span);
      self.roots.push(instance);
      methods.push(instance);
    }
  }
  let id = self.vtables.add(Vtable{ type_id: concrete, erased, boxed: None, methods });
  self.vtable_ids.insert((concrete, erased), id);
  id
}
