// Resolves each function's signature once, in terms of its own type parameters.
module selfhost.check.items.signatures

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

/// A signature's type parameters while its parameters are being read, since each `impl` adds one.
pub type Generics = { names: Vec[Name]; requirements: Vec[Requirement]; }

pub fn Checker.signature(&mut self, function: FunctionId) -> Signature {
  if self.functions[function].signature is Some(signature) { return signature; }
  var site = self.site_of(function);
  let (unit, item) = self.trees.complete(site.home.unit, site.item, self.files, self.names);
  site.home.unit = unit;
  site.item = item;
  self.functions[function].source = Source.Declared(site);
  let outer = self.enter(Context.at(site.home));
  let outer_generics = self.open_generics.take();
  let written = self.written_function(site);
  self.note_contract(function, written.clauses);
  let signature = self.resolve_signature(function, written);
  self.open_generics = outer_generics;
  self.enter(outer);
  self.functions[function].signature = Some(signature);
  signature
}

fn Checker.note_contract(&mut self, function: FunctionId, list: Run[syntax.Clause]) {
  let traits = &mut self.functions[function].traits;
  for clause in self.tree.clauses.slice(list) {
    traits.clauses = if traits.has_contract { traits.clauses.to(clause.span) } else { clause.span };
    traits.has_contract = true;
    let is_trivial = self.tree.exprs[clause.condition].kind is Syntax.Boolean(true);
    if clause.kind == syntax.ClauseKind.Requires && !is_trivial { traits.has_precondition = true; }
  }
}

fn Checker.resolve_signature(
  &mut self,
  function: FunctionId,
  written: syntax.Function,
) -> Signature {
  var names = Vec[Name].new();
  let owner = self.resolve_owner(function, written, &mut names);
  let own = self.generic_names(written.generics);
  for name in self.name_lists.slice(own) {
    if !names.contains(&name) { names.push(name); }
  }
  let home = self.context.home;
  self.enter(Context{
    self_type: owner,
    ..self.generic_context(home, self.name_lists.add(&names))
  });
  var requirements = Vec[Requirement].new();
  for list in [written.owner_generics, written.generics, written.constraints] {
    self.add_requirements(list, &mut requirements);
  }
  let hides_result = written.result is Some(annotation) && self.hides_type(annotation);

  let result = if hides_result { UNIT } else { self.resolve_result(written.result) };
  self.open_generics = Some(Generics{ names, requirements });
  let parameters = self.resolve_parameters(written.parameters);
  let generics = self.open_generics.take().unwrap();
  Signature{
    generics: self.name_lists.add(&generics.names),
    written: own,
    owner,
    parameters,
    result,
    hides_result,
    requirements: self.requirement_lists.add(&generics.requirements),
  }
}

fn Checker.resolve_parameters(&mut self, written: Run[syntax.Parameter]) -> Run[TypeId] {
  var types = Vec[TypeId].new();
  let parameters = self.tree.parameters.slice(written);
  for position in 0..parameters.len() {
    let name = parameters[position].name;
    for earlier in parameters.slice(0, position) {
      if earlier.name.name == name.name && self.names.text(name.name) != "_" {
        self.report_duplicate(name, earlier.name.span);
      }
    }
    let annotation = parameters[position].annotation;
    types.push(if annotation is Some(present) { self.resolve_value_type(present) } else { ERROR });
  }
  self.types.intern_list(&types)
}

fn Checker.add_requirements(
  &mut self,
  generics: Run[syntax.Generic],
  found: &mut Vec[Requirement],
) {
  for generic in self.tree.generics.slice(generics) {
    for written in self.tree.type_lists.slice(generic.bounds) {
      let subject = self.type_parameter(generic.name.name).unwrap_or(ERROR);
      if !(self.types.kind(subject) is Type.Parameter(_)) {
        self.complain(
          generic.name.span,
          self.quote(generic.name.name) + " is not a type parameter",
        );
      } elif self.resolve_bound(written) is Some(bound)
        && self.types.kind(subject) is Type.Parameter(position)
      {
        found.push(Requirement{ parameter: position, bound });
      }
    }
  }
}

/// Among a function's parameters, a new type parameter that `bound` constrains.
pub fn Checker.implicit_parameter(&mut self, written: TypeExprId) -> Option[TypeId] {
  if self.context.in_body { return None; }
  var generics = self.open_generics.take()?;
  let position = generics.names.len();
  generics.names.push(self.words.blank);
  if self.resolve_bound(written) is Some(bound) {
    generics.requirements.push(Requirement{ parameter: position, bound });
  }
  self.open_generics = Some(generics);
  Some(self.types.intern(Type.Parameter(position as Int32)))
}

/// Among a function's parameters, a new type parameter.
pub fn Checker.unnamed_parameter(&mut self) -> Option[TypeId] {
  if self.open_generics is Some(generics) {
    generics.names.push(self.words.blank);
    return Some(self.types.intern(Type.Parameter((generics.names.len() - 1) as Int32)));
  }
  None
}

fn Checker.add_parameter(&mut self, name: Name, names: &mut Vec[Name]) -> TypeId {
  if !names.contains(&name) { names.push(name); }
  self.types.intern(Type.Parameter(names.index_of(&name).unwrap() as Int32))
}

/// The type that a method is declared on. Its parameters are added to `names`.
fn Checker.resolve_owner(
  &mut self,
  function: FunctionId,
  written: syntax.Function,
  names: &mut Vec[Name],
) -> Option[TypeId] {
  let head = self.functions[function].head;
  match self.functions[function].owner {
    Owner.Free => None,
    _ if head.is_none() => Some(ERROR),
    Owner.Interface(bound) => {
      let own = self.add_parameter(self.words.self_type, names);
      for name in self.name_lists.slice(self.interfaces[bound].generics) { names.push(name); }
      Some(own)
    }
    Owner.Impl(implemented, target) =>
      Some(self.resolve_impl_target(self.impl_target(implemented, target), names)),
    Owner.Named(name) => match self.lookup(name.name).first() {
      Some(item) => Some(self.resolve_named_owner(item, name, written, names)),
      None => Some(self.add_parameter(self.words.self_type, names)),
    },
  }
}

/// In `impl I for Bag[T]`, a name that is no type is a parameter.
pub fn Checker.resolve_impl_target(&mut self, target: TypeExprId, names: &mut Vec[Name]) -> TypeId {
  if self.tree.types[target].kind is TypeExprKind.Named(path, arguments) {
    for argument in self.tree.type_lists.slice(arguments) {
      if self.tree.types[argument].kind is TypeExprKind.Named(inner, _) && inner.len() == 1 {
        let name = self.tree.identifiers.at(inner, 0).name;
        if self.lookup(name).is_empty() { self.add_parameter(name, names); }
      }
    }
    if arguments.is_empty() && self.item_at(path, "type") is Item.Data(data) {
      names.extend(self.name_lists.slice(self.declarations[data].generics));
      let parameters = self.parameters(names.len());
      return self.types.instance(data, &parameters);
    }
  }
  let outer = self.enter(self.generic_context(self.context.home, self.name_lists.add(names)));
  let resolved = self.resolve_type(target);
  self.enter(outer);
  resolved
}

fn Checker.resolve_named_owner(
  &mut self,
  item: Item,
  owner: Identifier,
  written: syntax.Function,
  names: &mut Vec[Name],
) -> TypeId {
  var arguments = Vec[TypeId].new();
  if written.owner_generics.is_empty() {
    for name in self.unwritten_owner_generics(item, written) {
      arguments.push(self.add_parameter(name, names));
    }
  }
  for generic in self.tree.generics.slice(written.owner_generics) {
    // `fn Vec[Str].join` is for that one instance.
    let name = generic.name;
    let is_declared = item is Item.Data(data)
      && self.name_lists.slice(self.declarations[data].generics).contains(&name.name);
    let existing = if is_declared { None } else { self.lookup(name.name).first() };
    arguments.push(match existing {
      Some(Item.Data(_) | Item.Alias(_) | Item.Primitive(_)) => {
        self.apply(existing.unwrap(), Slice[TypeId].empty(), name.span)
      }
      _ => self.add_parameter(name.name, names),
    });
  }
  self.apply(item, &arguments, owner.span)
}

/// Accepts `fn Bag.add[T]`, whose own list starts with the type's parameters, and `fn Bag.len`,
/// which uses the names that the type's declaration gave them.
fn Checker.unwritten_owner_generics(&mut self, item: Item, written: syntax.Function) -> Vec[Name] {
  var declared = Vec[Name].new();
  if item is Item.Data(data) {
    declared.extend(self.name_lists.slice(self.declarations[data].generics));
  }
  let own = self.tree.generics.slice(written.generics);
  if own.len() < declared.len() { return declared; }
  for name in declared {
    if self.signature_mentions(written, name) { return declared; }
  }
  for position in 0..declared.len() { declared[position] = own[position].name.name; }
  declared
}

fn Checker.signature_mentions(&self, written: syntax.Function, name: Name) -> Bool {
  for generic in self.tree.generics.slice(written.generics) {
    if generic.name.name == name { return true; }
  }
  for parameter in self.tree.parameters.slice(written.parameters) {
    if parameter.annotation is Some(annotation) && self.type_mentions(annotation, name) {
      return true;
    }
  }
  written.result is Some(result) && self.type_mentions(result, name)
}

fn Checker.type_mentions(&self, written: TypeExprId, name: Name) -> Bool {
  let parts = match self.tree.types[written].kind {
    TypeExprKind.Named(path, _) if self.tree.identifiers.at(path, 0).name == name => return true,
    TypeExprKind.Function(_, Some(result)) if self.type_mentions(result, name) => return true,
    TypeExprKind.Named(_, parts) | TypeExprKind.Tuple(parts) | TypeExprKind.Function(parts, _) =>
      parts,
    TypeExprKind.Borrow(inner, _) | TypeExprKind.Pointer(inner) | TypeExprKind.Array(_, inner)
    | TypeExprKind.Impl(inner) => return self.type_mentions(inner, name),
    _ => return false,
  };
  for part in self.tree.type_lists.slice(parts) {
    if self.type_mentions(part, name) { return true; }
  }
  false
}

/// The types of a function's parameters, its receiver first.
pub fn Checker.parameter_types(
  &mut self,
  function: FunctionId,
  arguments: Slice[TypeId],
) -> Vec[TypeId] {
  let signature = self.signature(function);
  var types = Vec[TypeId].with_capacity(signature.parameters.len() + 1);
  let receiver = self.functions[function].receiver;
  if receiver != Receiver.Absent {
    let owner = self.types.substitute(signature.owner.unwrap_or(ERROR), arguments);
    let is_borrowed = receiver != Receiver.Consumed;
    types.push(if is_borrowed {
      self.types.borrow(owner, receiver == Receiver.Mutable)
    } else {
      owner
    });
  }
  for position in 0..signature.parameters.len() {
    types.push(self.types.substitute(
      self.types.lists.at(signature.parameters, position),
      arguments,
    ));
  }
  types
}

/// Accepts `fn Jar.put(jar: &mut Jar, …)`, a method whose first parameter is its receiver.
pub fn Checker.takes_receiver_first(&mut self, function: FunctionId) -> Bool {
  let signature = self.signature(function);
  if self.functions[function].receiver != Receiver.Absent || signature.parameters.is_empty() {
    return false;
  }
  let first = self.types.kind(self.types.lists.at(signature.parameters, 0));
  first is Type.Borrow(target, _)
    && signature.owner is Some(owner)
    && self.head_of(target) == self.head_of(owner)
}
