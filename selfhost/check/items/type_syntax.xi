// Turns a type as written into a `TypeId`.
module selfhost.check.items.type_syntax

use selfhost.check.reports.counted;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.shape.Progress;

/// The type of a variable, field or result, which unlike a borrow's target must have a size.
pub fn Checker.resolve_value_type(&mut self, written: TypeExprId) -> TypeId {
  let id = self.resolve_type(written);
  let span = self.tree.types[written].span;
  match self.types.kind(id) {
    Type.Dyn(_, _) if self.context.in_body && self.hides_type(written) =>
      return self.promised_type(written),
    Type.Dyn(bound, _) => self.refuse_unsized(bound, span),
    Type.Constant(_) => self.complain(span, "expected a type, found a value"),
    _ => return id,
  }
  ERROR
}

fn Checker.refuse_unsized(&mut self, bound: InterfaceId, span: Span) {
  let name = self.names.text(self.types.interface_names[bound]);
  let message = "`" + name + "` is an interface, whose values have no one size";
  self.report(
    Diagnostic.error(Code.T001, span, message)
      .help("write `Box[dyn " + name + "]` or `&dyn " + name + "`"),
  );
}

pub fn Checker.resolve_result(&mut self, written: Option[TypeExprId]) -> TypeId {
  if written is Some(result) { self.resolve_value_type(result) } else { UNIT }
}

pub fn Checker.resolve_type(&mut self, written: TypeExprId) -> TypeId {
  let span = self.tree.types[written].span;
  match self.tree.types[written].kind {
    TypeExprKind.Error => ERROR,
    TypeExprKind.Never => NEVER,
    TypeExprKind.Named(path, arguments) => self.resolve_named(written, path, arguments),
    TypeExprKind.Borrow(target, mutable) => {
      let referent = self.resolve_type(target);
      self.types.borrow(referent, mutable)
    }
    TypeExprKind.Pointer(target) => self.pointer_to(self.resolve_type(target), PointerKind.Raw),
    TypeExprKind.CheckedPointer(target, mutable) => {
      let kind = if mutable { PointerKind.Mutable } else { PointerKind.Const };
      self.pointer_to(self.resolve_type(target), kind)
    }
    TypeExprKind.Tuple(elements) => {
      let parts = self.resolve_types(elements);
      self.types.tuple(&parts)
    }
    TypeExprKind.Array(length, element) => {
      self.array_of(self.resolve_value_type(element), self.resolve_length(length), span)
    }
    TypeExprKind.Function(parameters, result) => {
      let taken = self.resolve_types(parameters);
      let given = self.resolve_result(result);
      self.types.function(&taken, given)
    }
    TypeExprKind.Impl(bound) => {
      if self.implicit_parameter(bound) is Some(parameter) { return parameter; }
      if self.tree.types[bound].kind is TypeExprKind.Function(_, _) {
        return self.resolve_type(bound);
      }
      if self.context.in_body { return self.promised_type(bound); }
      let message = "`impl` can only be the type of a parameter, a result or a variable";
      self.report(
        Diagnostic.error(Code.T001, span, message).help("use `Box[dyn …]`, or a type parameter"),
      );
      ERROR
    }
    TypeExprKind.Dyn(bound) => match self.resolve_bound(bound) {
      Some(Bound.Interface(id, arguments)) => self.types.intern(Type.Dyn(id, arguments)),
      Some(Bound.Callable(signature)) => signature,
      None => ERROR,
    },
    TypeExprKind.Value(value) => self.resolve_length(value),
  }
}

pub fn Checker.pointer_to(&mut self, target: TypeId, kind: PointerKind) -> TypeId {
  self.types.intern(Type.Pointer(target, kind))
}

pub fn Checker.array_of(&mut self, element: TypeId, length: TypeId, span: Span) -> TypeId {
  if length == ERROR { return ERROR; }
  if self.types.kind(length) is Type.Constant(count) && (count < 0 || count > 1 << 30) {
    self.complain(span, "an array's length must be from 0 to 2^30, not " + count.to_str());
    return ERROR;
  }
  let array = self.types.intern(Type.Array(element, length));
  self.array_spans.get_or_insert(array, span);
  array
}

fn Checker.resolve_types(&mut self, written: Run[TypeExprId]) -> Vec[TypeId] {
  var types = Vec[TypeId].new();
  for part in self.tree.type_lists.slice(written) { types.push(self.resolve_value_type(part)); }
  types
}

/// An array's length or a `const` argument, as a type.
pub fn Checker.resolve_length(&mut self, written: SyntaxId) -> TypeId {
  if self.tree.exprs[written].kind is Syntax.Name(name)
    && self.type_parameter(name) is Some(given)
  {
    return given;
  }
  match self.constant_integer(written) {
    Some(value) => self.types.intern(Type.Constant(value)),
    None => ERROR,
  }
}

/// What `name` stands for, if it is `Self` or a type parameter.
pub fn Checker.type_parameter(&self, name: Name) -> Option[TypeId] {
  let generics = self.context.generics;
  for position in 0..generics.len() {
    if self.name_lists.at(generics, position) == name {
      return Some(self.types.lists.at(self.context.arguments, position));
    }
  }
  if name == self.words.self_type { self.context.self_type } else { None }
}

fn Checker.resolve_named(
  &mut self,
  written: TypeExprId,
  path: Run[Identifier],
  arguments: Run[TypeExprId],
) -> TypeId {
  let span = self.tree.types[written].span;
  let first = self.tree.identifiers.at(path, 0);
  if path.len() == 1 {
    if self.type_parameter(first.name) is Some(given) { return given; }
    if self.find_binding(first.name) is Some(position)
      && self.scope[position].meaning is Meaning.Constant(constant)
    {
      return self.constant_as_type(self.local_constants[constant].value.clone(), span);
    }
    if self.context.in_body && self.names.text(first.name) == "_" { return self.fresh(); }
  }
  let item = self.item_at(path, "type");
  if item is Item.Interface(_) && self.implicit_parameter(written) is Some(parameter) {
    return parameter;
  }
  var given = Vec[TypeId].new();
  for argument in self.tree.type_lists.slice(arguments) { given.push(self.resolve_type(argument)); }
  self.apply(item, &given, span)
}

/// The type that `item` makes of `given`. With no arguments, a generic type takes them from
/// context.
pub fn Checker.apply(&mut self, item: Item, given: Slice[TypeId], span: Span) -> TypeId {
  match item {
    Item.Damaged => return ERROR,
    Item.Variable(variable) => return self.variable_as_type(variable, span),
    // `Box[Shape]` is accepted for `Box[dyn Shape]`.
    Item.Interface(bound) if given.len() <= self.interfaces[bound].generics.len() => {
      let arguments = self.types.intern_list(given);
      return self.types.intern(Type.Dyn(bound, arguments));
    }
    Item.Function(_) | Item.Variant(_, _) => {
      self.complain(span, self.quote_source(span) + " is not a type");
      return ERROR;
    }
    _ => {}
  }
  let arity = self.arity(item);
  var arguments = given.to_vec();
  if given.is_empty() && arity > 0 {
    if !self.context.in_body
      && item is Item.Data(data)
      && self.context.self_type is Some(own)
      && self.types.data_of(own) == Some(data)
    {
      return own;
    }
    arguments = self.undecided_arguments(arity);
  } elif given.len() != arity {
    let takes =
      "`" + self.files.text_of(span).split("[")[0] + "` takes " + counted(arity, "type argument");
    self.complain(span, takes + ", but was given " + given.len().to_str());
    return ERROR;
  }
  match item {
    Item.Data(data) => self.apply_data(data, &arguments, span),
    Item.Alias(alias) => self.types.substitute(self.alias_target(alias), &arguments),
    Item.Primitive(type_id) => type_id,
    _ => ERROR,
  }
}

fn Checker.apply_data(&mut self, data: DataId, arguments: Slice[TypeId], span: Span) -> TypeId {
  for position in 0..arguments.len() {
    let argument = arguments[position];
    let is_value = self.types.kind(argument) is Type.Constant(_);
    if !self.types.is_open(argument) && is_value != self.takes_constant(data, position) {
      let expected = if is_value { "a type" } else { "a constant" };
      self.complain(
        span,
        "expected " + expected + " as an argument, found " + self.quote_type(argument),
      );
      return ERROR;
    }
    if data != self.known.boxed && self.types.kind(argument) is Type.Dyn(bound, _) {
      self.refuse_unsized(bound, span);
      return ERROR;
    }
  }
  self.types.instance(data, arguments)
}

fn Checker.takes_constant(&self, data: DataId, position: Int) -> Bool {
  let site = self.declarations[data].site;
  let tree = &self.trees[site.home.unit];
  let generics = match tree.items[site.item].kind {
    ItemKind.Struct(record) => record.generics,
    ItemKind.Enum(enumeration) => enumeration.generics,
    _ => unreachable(),
  };
  tree.generics.at(generics, position).constant_type.is_some()
}

/// Inferred in a body, and from each call for a parameter. Elsewhere nothing decides them, and they
/// are accepted as `Int`.
fn Checker.undecided_arguments(&mut self, count: Int) -> Vec[TypeId] {
  if self.context.in_body { return self.fresh_list(count); }
  var arguments = Vec[TypeId].new();
  for _ in 0..count { arguments.push(self.unnamed_parameter().unwrap_or(INT)); }
  arguments
}

fn Checker.arity(&self, item: Item) -> Int {
  match item {
    Item.Data(data) => self.declarations[data].generics.len(),
    Item.Alias(alias) => self.aliases[alias].arity,
    Item.Interface(bound) => self.interfaces[bound].generics.len(),
    _ => 0,
  }
}

pub fn Checker.alias_target(&mut self, alias: AliasId) -> TypeId {
  let site = self.aliases[alias].site;
  let item = &self.trees[site.home.unit].items[site.item];
  if self.aliases[alias].progress == Progress.Started {
    let message = self.quote(item.name.name) + " is an alias of itself";
    self.diagnostics.push(Diagnostic.error(Code.T001, item.name.span, message));
    self.aliases[alias].progress = Progress.Done;
  } elif self.aliases[alias].progress == Progress.Pending
    && item.kind is ItemKind.Alias(generics, target)
  {
    self.aliases[alias].progress = Progress.Started;
    let outer = self.enter(Context.at(site.home));
    self.enter(self.generic_context(site.home, self.generic_names(generics)));
    let generics = self.open_generics.take();
    self.aliases[alias].target = self.resolve_type(target);
    self.open_generics = generics;
    self.aliases[alias].progress = Progress.Done;
    self.enter(outer);
  }
  self.aliases[alias].target
}

pub fn Checker.resolve_bound(&mut self, written: TypeExprId) -> Option[Bound] {
  let span = self.tree.types[written].span;
  match self.tree.types[written].kind {
    TypeExprKind.Error => return None,
    TypeExprKind.Function(_, _) => return Some(Bound.Callable(self.resolve_type(written))),
    TypeExprKind.Named(path, arguments) => match self.item_at(path, "interface") {
      Item.Damaged => return None,
      Item.Interface(id) => {
        // With none written, the type's own methods decide them.
        let given = self.resolve_types(arguments);
        let arity = self.interfaces[id].generics.len();
        if given.len() > arity {
          self.complain(span, "this interface takes " + counted(arity, "type argument"));
          return None;
        }
        return Some(Bound.Interface(id, self.types.intern_list(&given)));
      }
      _ => {}
    },
    _ => {}
  }
  self.complain(span, self.quote_source(span) + " is not an interface");
  None
}

/// A type that the parser had to read as an expression, as in `Vec[&Str].new()`.
pub fn Checker.type_from_expression(&mut self, written: SyntaxId) -> TypeId {
  let span = self.tree.exprs[written].span;
  match self.tree.exprs[written].kind {
    Syntax.Error => ERROR,
    Syntax.Type(inner) => self.resolve_type(inner),
    Syntax.Unary(syntax.UnaryOperator.Dereference, target) => {
      self.pointer_to(self.type_from_expression(target), PointerKind.Raw)
    }
    Syntax.Unary(operator, target) if operator >= syntax.UnaryOperator.Borrow => {
      let referent = self.type_from_expression(target);
      self.types.borrow(referent, operator == syntax.UnaryOperator.BorrowMutably)
    }
    Syntax.Tuple(elements) => {
      let parts = self.types_from_expressions(elements);
      self.types.tuple(&parts)
    }
    Syntax.Name(_) | Syntax.Field(_, _) | Syntax.Bracket(_, _) => self.named_type(written, span),
    _ => self.resolve_length(written),
  }
}

pub fn Checker.types_from_expressions(&mut self, written: Run[SyntaxId]) -> Vec[TypeId] {
  var types = Vec[TypeId].new();
  for part in self.tree.expr_lists.slice(written) { types.push(self.type_from_expression(part)); }
  types
}
