// What a name, `a.b` or `a[b]` denotes. Only the declarations can tell a field from a step of a
// path, or an index from type arguments.
module selfhost.check.expressions.paths

use selfhost.check.vocabulary.*;
use selfhost.types.hooks.Need;

pub enum Denoted {
  Value(node: ExprId),
  Type(type_id: TypeId),
  /// A struct, enum or alias that may still be given type arguments.
  Generic(item: Item),
  /// `subject` is the `T` of `I[T]`.
  Interface(bound: InterfaceId, subject: Option[TypeId]),
  Module(module_id: ModuleId),
  /// Also a variant's constructor.
  Function(callee: Callee),
  /// Several opened modules have a function of this name.
  Overloads(name: Identifier),
  Method(receiver: ExprId, name: Identifier, written: Run[TypeId]),
  /// `Interface.method` or `Box.drop`, which is called as the method of its first argument.
  OnFirstArgument(name: Identifier),
  /// `sizeof`, `assert` and the like.
  Builtin(name: Identifier, written: Run[TypeId]),
}

pub enum Usage {
  Value,
  /// With this many arguments.
  Called(count: Int),
  /// Followed by brackets and then a call.
  Instantiated,
}

pub fn Checker.denote(&mut self, written: SyntaxId, wanted: Wanted, usage: Usage) -> Denoted {
  let span = self.written_span(written);
  match self.tree.exprs[written].kind {
    Syntax.Name(name) => self.denote_name(Identifier{ name, span }, wanted, usage),
    Syntax.Field(_, _) if usage == Usage.Value && self.is_part_of_previous(written) =>
      Denoted.Value(self.check_previous(written, span)),
    Syntax.Field(object, name) =>
      self.denote_member(self.denote_object(object, name), name, usage, span),
    Syntax.Bracket(object, arguments) => {
      let inner = if usage is Usage.Called(_) { Usage.Instantiated } else { Usage.Value };
      self.denote_bracket(self.denote(object, Wanted.Anything, inner), arguments, span)
    }
    Syntax.Type(inner) => Denoted.Type(self.resolve_type(inner)),
    _ => Denoted.Value(self.check(written, Wanted.Anything)),
  }
}

/// The `a` of `a.member`. A module comes after variables and types, but before a function.
fn Checker.denote_object(&mut self, object: SyntaxId, member: Identifier) -> Denoted {
  if self.tree.exprs[object].kind is Syntax.Name(name)
    && self.find_binding(name).is_none()
    && self.lookup_module(name) is Some(module_id)
    && self.prefers_module(name, module_id, member.name)
  {
    return Denoted.Module(module_id);
  }
  self.denote(object, Wanted.Anything, Usage.Value)
}

fn Checker.prefers_module(&mut self, name: Name, module_id: ModuleId, member: Name) -> Bool {
  let has_member =
    self.exported(module_id, member).is_some() || self.inner_module(module_id, member).is_some();
  if has_member && self.named_module(name).is_some() && !self.declares_variable(name) {
    return true;
  }
  if self.type_parameter(name).is_some() || self.receiver_field(name).is_some() { return false; }
  match self.lookup(name).first() {
    None | Some(Item.Function(_)) => true,
    Some(Item.Variable(_)) => false,
    _ => has_member,
  }
}

fn Checker.declares_variable(&self, name: Name) -> Bool {
  self.modules[self.context.home.module_id].members.get(&name) is Some(member)
    && member.item is Item.Variable(_)
}

fn Checker.denote_name(&mut self, name: Identifier, wanted: Wanted, usage: Usage) -> Denoted {
  let span = name.span;
  if self.find_binding(name.name) is Some(position) {
    if self.scope[position].meaning is Meaning.Item(item) { return self.denote_item(item, span); }
    let value = self.binding_value(position, span);
    // A number that shares its name with a function does not hide that from a call.
    let is_hiding = usage is Usage.Called(_) && !self.is_callable(self.type_of(value));
    if !is_hiding
      || !(
        self.lookup(name.name).first() is Some(Item.Function(_)) || self.has_sibling(name.name)
      )
    {
      return Denoted.Value(value);
    }
  }
  if self.type_parameter(name.name) is Some(given) {
    if self.types.kind(given) is Type.Constant(value) {
      return Denoted.Value(self.integer(value, INT, span));
    }
    return Denoted.Type(given);
  }
  if self.own_extern(name.name) is Some(function) { return Denoted.Function(Callee.of(function)); }
  let items = self.lookup(name.name);
  if self.denote_bare_member(name, usage, !items.is_empty()) is Some(found) { return found; }
  if self.expected_variant(name.name, wanted) is Some(variant) && !self.is_own_item(name.name) {
    return self.denote_item(variant, span);
  }
  if items.first() is Some(first)
    && self.is_library_value(first)
    && !(wanted.hint() is Some(hint) && self.referent(hint).is_number())
    && self.has_own_variant(name.name)
    && self.bare_variant(name) is Some(variant)
  {
    return self.denote_item(variant, span);
  }
  if items.len() > 1 {
    if usage != Usage.Value { return Denoted.Overloads(name); }
    self.report_ambiguity(name);
    return Denoted.Value(self.damaged(span));
  }
  if usage == Usage.Value
    && name.name == self.words.null
    && !(items.first() is Some(Item.Variable(_)))
  {
    let hint = self.shallow(wanted.hint().unwrap_or(UNIT));
    let type_id = if self.types.kind(hint) is Type.Pointer(_, _) {
      hint
    } else {
      self.pointer_to(self.fresh(), PointerKind.Raw)
    };
    return Denoted.Value(self.integer(0, type_id, span));
  }
  // A type cannot be a value or be called, but a variant of the same name can.
  if items.first() is Some(item)
    && !(
      usage is Usage.Called(_) && self.is_type(item) && self.enums_with.contains_key(&name.name)
    )
  {
    if item is Item.Function(function)
      && self.functions[function].origin == Origin.Library
      && self.is_builtin(name.name)
      && (usage == Usage.Called(1) || !self.is_opened_item(name.name))
    {
      return Denoted.Builtin(name, Run[TypeId].empty());
    }
    return self.denote_item(item, span);
  }
  self.denote_undeclared(name, usage)
}

fn Checker.is_opened_item(&mut self, name: Name) -> Bool {
  let item = self.lookup(name).first();
  self.origin() == Origin.Library
    || !(self.common is Some(common) && self.exported(common, name) == item)
}

fn Checker.denote_undeclared(&mut self, name: Identifier, usage: Usage) -> Denoted {
  let span = name.span;
  if self.bare_variant(name) is Some(variant) { return self.denote_item(variant, span); }
  if self.is_builtin(name.name) { return Denoted.Builtin(name, Run[TypeId].empty()); }
  if name.name == self.words.this && self.context.self_type.is_some() {
    return Denoted.Value(self.self_value(span));
  }
  if self.lookup_module(name.name) is Some(module_id) { return Denoted.Module(module_id); }
  if usage is Usage.Called(count)
    && count > 0
    && self.common.is_some()
    && self.may_be_method(name.name)
  {
    return Denoted.OnFirstArgument(name);
  }
  if self.unimported(name, usage != Usage.Value) is Some(item) {
    return self.denote_item(item, span);
  }
  self.report_unknown(name, if usage == Usage.Value { "name" } else { "function" });
  Denoted.Value(self.damaged(span))
}

/// Accepts `len(x)` for `x.len()`, and the same for the program's own methods.
fn Checker.may_be_method(&self, name: Name) -> Bool {
  name == self.words.len
    || self.functions.items.any(
      |function| function.name == name && function.head.is_some() && function.origin == Origin.User,
    )
}

fn Checker.is_type(&self, item: Item) -> Bool {
  item is Item.Data(_) | Item.Alias(_) | Item.Primitive(_) | Item.Interface(_)
}

fn Checker.is_own_item(&self, name: Name) -> Bool {
  self.modules[self.context.home.module_id].members.get(&name) is Some(member)
    && !self.is_type(member.item)
}

pub fn Checker.is_callable(&self, id: TypeId) -> Bool {
  self.callable_signature(id).is_some()
    || self.is_unknown(id)
    || id == ERROR
    || self.argument_of(self.referent(id), self.known.boxed).is_some()
}

/// Inside a function that shares its name with a C function, the name means the C one.
fn Checker.own_extern(&self, name: Name) -> Option[FunctionId] {
  if self.functions[self.attempt.function?].name != name { return None; }
  self.modules[self.context.home.module_id].hidden_externs.get(&name)
}

pub fn Checker.denote_item(&mut self, item: Item, span: Span) -> Denoted {
  self.note_item(item, span);
  match item {
    Item.Function(function) => Denoted.Function(Callee.of(function)),
    Item.Variant(data, variant) =>
      Denoted.Function(Callee.of(self.supplied(Supplied.Constructor(data, variant)))),
    Item.Data(_) | Item.Alias(_) => Denoted.Generic(item),
    Item.Primitive(type_id) => Denoted.Type(type_id),
    Item.Interface(bound) => Denoted.Interface(bound, None),
    Item.Variable(variable) => Denoted.Value(self.variable_value(variable, span)),
    Item.Damaged => Denoted.Value(self.damaged(span)),
  }
}

fn Checker.denote_member(
  &mut self,
  object: Denoted,
  name: Identifier,
  usage: Usage,
  span: Span,
) -> Denoted {
  self.note_member(object, name);
  match object {
    Denoted.Module(module_id) => self.denote_in_module(module_id, name, usage, span),
    Denoted.Type(_) | Denoted.Generic(_) =>
      self.denote_in_type(self.type_denoted(object, span), name, span),
    Denoted.Interface(_, Some(subject)) if self.find_method(subject, name.name).is_some() =>
      self.denote_in_type(subject, name, span),
    Denoted.Interface(_, _) => Denoted.OnFirstArgument(name),
    _ => {
      let receiver = self.value_of(object, Wanted.Anything, span);
      self.reach_element(receiver);
      if usage == Usage.Value { return Denoted.Value(self.check_field(receiver, name, span)); }
      if usage == Usage.Instantiated && self.find_field(receiver, name.name, span) is Some(field) {
        return Denoted.Value(field);
      }
      Denoted.Method(receiver, name, Run[TypeId].empty())
    }
  }
}

fn Checker.denote_in_module(
  &mut self,
  module_id: ModuleId,
  name: Identifier,
  usage: Usage,
  span: Span,
) -> Denoted {
  let inner = self.inner_module(module_id, name.name);
  if usage == Usage.Value && inner is Some(found) { return Denoted.Module(found); }
  if self.member(module_id, name) is Some(item) { return self.denote_item(item, span); }
  if self.module_variant(module_id, name.name) is Some(variant) {
    return self.denote_item(variant, span);
  }
  if self.modules[module_id].path.starts_with("xiom.") && self.is_builtin(name.name) {
    return Denoted.Builtin(name, Run[TypeId].empty());
  }
  if self.hidden_standard(module_id) is Some(standard)
    && self.exported(standard, name.name) is Some(item)
  {
    return self.denote_item(item, span);
  }
  self.report_missing_member(module_id, name);
  Denoted.Value(self.damaged(span))
}

fn Checker.denote_in_type(&mut self, owner: TypeId, name: Identifier, span: Span) -> Denoted {
  if self.is_damaged(owner) { return Denoted.Value(self.damaged(span)); }
  let data = self.types.data_of(owner);
  if data.is_some() && self.variant_named(data.unwrap(), name.name) is Some(variant) {
    self.note_item(Item.Variant(data.unwrap(), variant), name.span);
    return Denoted.Function(Callee.on(
      self.supplied(Supplied.Constructor(data.unwrap(), variant)),
      owner,
    ));
  }
  if name.name == self.words.drop
    && data is Some(declared)
    && self.types.data[declared].is_resource
  {
    let error = Diagnostic.error(Code.T001, span, "`drop` would run again when the value ends");
    return Denoted.Value(
      self.fail_with(error.help("write `value.drop()`, which consumes the value")),
    );
  }
  if name.name == self.words.drop && data is Some(declared) && self.types.data[declared].is_owning {
    return Denoted.OnFirstArgument(name);
  }
  if self.find_method(owner, name.name) is Some(method) {
    self.check_visible(method, name);
    return Denoted.Function(Callee.on(method, owner));
  }
  if self.head_of(owner) is Some(head)
    && self.associated.get(&(head, name.name)) is Some(constant)
  {
    return Denoted.Value(self.variable_value(constant, span));
  }
  if owner.is_number() && self.names.text(name.name) is "MAX" | "MIN" {
    let limit = self.names.intern(self.names.text(name.name).to_lowercase() + "_value");
    if self.own_method(owner, limit, true) is Some(method) {
      return Denoted.Value(self.call(
        Callee.on(method, owner),
        None,
        Slice[Argument].empty(),
        Wanted.Anything,
        span,
      ));
    }
  }
  if data.is_some()
    && self.types.data[data.unwrap()].is_enum
    && self.names.text(name.name).char_at(0) <= 'Z'
  {
    self.report_missing_variant(data.unwrap(), name);
  } else {
    self.report_missing_method(owner, name);
  }
  Denoted.Value(self.damaged(span))
}

fn Checker.denote_bracket(
  &mut self,
  object: Denoted,
  arguments: Run[SyntaxId],
  span: Span,
) -> Denoted {
  if object is Denoted.Value(base) {
    return Denoted.Value(self.check_index(base, arguments, span));
  }
  let given = self.types_from_expressions(arguments);
  let written = self.types.intern_list(&given);
  match object {
    Denoted.Generic(item) => Denoted.Type(self.apply(item, &given, span)),
    Denoted.Function(callee) => Denoted.Function(Callee{ written, ..callee }),
    Denoted.Method(receiver, name, _) => Denoted.Method(receiver, name, written),
    Denoted.Builtin(name, _) => Denoted.Builtin(name, written),
    Denoted.Interface(bound, _) => Denoted.Interface(bound, given.first()),
    Denoted.Overloads(_) => object,
    _ => Denoted.Value(self.fail(span, "this takes no type arguments")),
  }
}

pub fn Checker.type_denoted(&mut self, denoted: Denoted, span: Span) -> TypeId {
  match denoted {
    Denoted.Type(type_id) => return type_id,
    Denoted.Generic(item) => return self.apply(item, Slice[TypeId].empty(), span),
    Denoted.Interface(bound, given) => {
      let arguments = if given is Some(first) { [first] } else { Vec[TypeId].new() };
      return self.apply(Item.Interface(bound), &arguments, span);
    }
    Denoted.Value(node) if self.type_of(node) == ERROR => return ERROR,
    Denoted.Value(node) if self.kind_of(node) is ExprKind.Integer(value) => {
      return self.types.intern(Type.Constant(value));
    }
    _ => self.complain(span, self.quote_source(span) + " is not a type"),
  }
  ERROR
}

/// A path in a list of type arguments, where a type beats a field or a variable of the same name.
pub fn Checker.named_type(&mut self, written: SyntaxId, span: Span) -> TypeId {
  if self.tree.exprs[written].kind is Syntax.Name(name) && self.names.text(name) == "_" {
    return self.fresh();
  }
  self.type_denoted(self.denote(written, Wanted.Anything, Usage.Value), span)
}

pub fn Checker.value_of(&mut self, denoted: Denoted, wanted: Wanted, span: Span) -> ExprId {
  let what = match denoted {
    Denoted.Value(node) => return node,
    Denoted.Function(callee) => return self.function_value(callee, wanted, span),
    Denoted.Type(type_id) if type_id == ERROR => return self.damaged(span),
    Denoted.Type(_) | Denoted.Generic(_) | Denoted.Interface(_, _)
      if self.variant_spelt(wanted, span) is Some(variant) => {
      return self.value_of(self.denote_item(variant, span), wanted, span);
    }
    Denoted.Type(type_id) if type_id == UNIT => return self.node(ExprKind.Unit, UNIT, span),
    Denoted.Type(type_id) if self.types.kind(type_id) is Type.Parameter(_) => {
      let problem = " is a generic parameter, which only a function's body can compute with";
      return self.fail(span, self.quote_source(span) + problem);
    }
    Denoted.Type(_) | Denoted.Generic(_) => "a type",
    Denoted.Interface(_, _) => "an interface",
    Denoted.Module(_) => "a module",
    _ => "a function that must be called",
  };
  self.fail(span, self.quote_source(span) + " is " + what + ", not a value")
}

/// A function that is named but not called. A variant with no payloads is its own value.
fn Checker.function_value(&mut self, callee: Callee, wanted: Wanted, span: Span) -> ExprId {
  let function = callee.function;
  let signature = self.signature(function);
  let is_variant = self.functions[function].source is Source.Supplied(Supplied.Constructor(_, _));
  let expects_function = wanted.hint() is Some(hint) && self.form(hint) is Type.Function(_, _);
  if (
    is_variant
      && (signature.parameters.is_empty() || (wanted.hint().is_some() && !expects_function))
  )
    || (signature.result == NEVER && signature.parameters.is_empty() && !expects_function)
  {
    return self.call(callee, None, Slice[Argument].empty(), wanted, span);
  }
  self.check_callable_here(function, span);
  self.need(Need.FunctionValues);
  self.depend_on(function);
  let arguments = self.type_arguments(callee, span);
  let parameters = self.parameter_types(function, &arguments);
  let result = self.result_type(function, &arguments, span);
  let type_id = self.types.function(&parameters, result);
  if wanted.hint() is Some(hint)
    && !self.unify(type_id, hint)
    && self.adapt_function(callee, hint, span) is Some(adapted)
  {
    return adapted;
  }
  if self.functions[function].is_imported {
    self.check_c_use(span);
    return self.node(ExprKind.CFunction(self.extern_for(function)), type_id, span);
  }
  self.node(ExprKind.Function(self.instantiate(function, &arguments, span)), type_id, span)
}
