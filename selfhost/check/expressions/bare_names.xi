// Accepts names with their owner left out: `Red` for `Color.Red`, and `x` or `area()` for `self.x`
// and `self.area()`.
module selfhost.check.expressions.bare_names

use selfhost.check.expressions.paths.Denoted;
use selfhost.check.expressions.paths.Usage;
use selfhost.check.vocabulary.*;

/// The variant called `name` of the enum that is wanted here.
pub fn Checker.expected_variant(&self, name: Name, wanted: Wanted) -> Option[Item] {
  let data = self.types.data_of(self.referent(wanted.hint()?))?;
  Some(Item.Variant(data, self.variant_named(data, name)?))
}

/// Accepts a variant with no enum before it, if only one of the nearest enums has it.
pub fn Checker.bare_variant(&mut self, name: Identifier) -> Option[Item] {
  for data in [self.known.option, self.known.outcome] {
    if self.variant_named(data, name.name) is Some(variant) && !self.is_redeclared(data) {
      return Some(Item.Variant(data, variant));
    }
  }
  var nearest = Vec[DataId].new();
  var best = 0;
  for data in self.enums_with.get(&name.name)? {
    let closeness = self.closeness(data);
    if closeness > best { nearest.clear(); }
    if closeness >= best && closeness > 0 { nearest.push(data); }
    best = best.max(closeness);
  }
  let data = nearest.first()?;
  if nearest.len() == 1 { return Some(Item.Variant(data, self.variant_named(data, name.name)?)); }
  let (first, second) = (self.types.data[data].name, self.types.data[nearest[1]].name);
  let message = self.quote(name.name) + " is a variant of both " + self.quote(first) + " and "
    + self.quote(second);
  let help = "write `" + self.names.text(first) + "." + self.names.text(name.name) + "`";
  self.report(Diagnostic.error(Code.T001, name.span, message).help(help));
  Some(Item.Damaged)
}

/// A type or an interface is no value, so where one is named a variant of that name may be meant.
pub fn Checker.variant_spelt(&mut self, wanted: Wanted, span: Span) -> Option[Item] {
  if wanted == Wanted.Nothing || wanted.hint() == Some(UNIT) { return None; }
  self.bare_variant(Identifier{ name: self.names.find(self.files.text_of(span))?, span })
}

/// Whether one of the program's enums has the variant, which then comes before the library's names.
pub fn Checker.has_own_variant(&self, name: Name) -> Bool {
  self.origin() == Origin.User
    && self.enums_with.get_ref(&name) is Some(enums)
    && enums.any(|data| !self.types.data[data].in_library)
}

pub fn Checker.is_library_value(&self, item: Item) -> Bool {
  match item {
    Item.Variant(data, _) => self.types.data[data].in_library,
    Item.Variable(variable) =>
      self.files[self.trees[self.variables[variable].site.home.unit].file].origin == Origin.Library,
    _ => false,
  }
}

/// Whether the current module has an enum of its own by the name of the library's `data`.
fn Checker.is_redeclared(&self, data: DataId) -> Bool {
  let members = &self.modules[self.context.home.module_id].members;
  members.get(&self.types.data[data].name) is Some(member)
    && member.item is Item.Data(own)
    && own != data
    && self.types.data[own].is_enum
}

/// 0 for an enum whose variants cannot be named bare here, and more the nearer it is.
fn Checker.closeness(&mut self, data: DataId) -> Int {
  let declared = self.types.data[data];
  let home = self.declarations[data].site.home.module_id;
  if self.is_within(home) { return 4; }
  if self.lookup(declared.name).contains(&Item.Data(data)) {
    return if declared.in_library { 1 } else { 3 };
  }
  if !declared.in_library
    && self.origin() == Origin.User
    && self.exported(home, declared.name).is_some()
  {
    2
  } else {
    0
  }
}

/// Accepts `module.Red` for `module.Color.Red`.
pub fn Checker.module_variant(&mut self, module_id: ModuleId, name: Name) -> Option[Item] {
  for data in self.enums_with.get(&name)? {
    let is_own =
      self.declarations[data].site.home.module_id == module_id && self.is_within(module_id);
    if is_own || self.exported(module_id, self.types.data[data].name) == Some(Item.Data(data)) {
      return Some(Item.Variant(data, self.variant_named(data, name)?));
    }
  }
  None
}

/// Whether bare names may mean the receiver's members here: in a user's method, or in an invariant.
fn Checker.sees_bare_members(&self) -> Bool {
  self.context.in_body
    && self.context.self_type.is_some()
    && self.attempt.function is Some(function)
    && (
      self.functions[function].source is Source.Supplied(Supplied.Invariant(_))
        || (
          self.origin() == Origin.User
            && (
              self.functions[function].receiver != Receiver.Absent
                || self.functions[function].infers_receiver
            )
        )
    )
}

pub fn Checker.receiver_field(&self, name: Name) -> Option[Int32] {
  if !self.sees_bare_members() { return None; }
  let data = self.types.data_of(self.context.self_type?)?;
  if self.sees_fields(data) { self.field_named(data, name) } else { None }
}

pub fn Checker.has_sibling(&mut self, name: Name) -> Bool {
  self.sees_bare_members() && self.declared_method(self.context.self_type.unwrap(), name).is_some()
}

/// Accepts a field or a sibling method with no `self.` before it.
pub fn Checker.denote_bare_member(
  &mut self,
  name: Identifier,
  usage: Usage,
  has_item: Bool,
) -> Option[Denoted] {
  if !self.sees_bare_members() { return None; }
  if has_item && self.functions[self.attempt.function?].is_called_static { return None; }
  let owner = self.context.self_type?;
  if self.receiver_field(name.name) is Some(position) {
    if !(usage is Usage.Called(_)) || self.is_callable(self.field_of(owner, 0, position).type_id) {
      return Some(Denoted.Value(self.check_field(self.self_value(name.span), name, name.span)));
    }
  }
  if usage == Usage.Value { return None; }
  let sibling = if has_item {
    self.declared_method(owner, name.name)?
  } else {
    self.find_method(owner, name.name)?
  };
  self.depend_on(sibling);
  let count = self.signature(sibling).parameters.len();
  let lacks_first =
    count > 0 && usage == Usage.Called(count - 1) && self.takes_receiver_first(sibling);
  let is_instance = self.functions[sibling].receiver != Receiver.Absent || lacks_first;
  let has_self = self.find_binding(self.words.self_value).is_some();
  let fits = lacks_first || !(usage is Usage.Called(given) && given != count);
  if !fits || !(is_instance || has_self) || self.functions[sibling].origin == Origin.Library {
    // In `fn P.to_string(self) { to_string(x) }`, the sibling is not what is meant.
    if has_item { return None; }
    if !fits || is_instance { self.want_common(); }
  }
  if !is_instance || !fits { return Some(Denoted.Function(Callee.on(sibling, owner))); }
  Some(Denoted.Method(self.self_value(name.span), name, Run[TypeId].empty()))
}

/// Accepts `self` in a method that does not declare it, which makes that an instance method. Where
/// the declaration does not say `&`, `self` reads as the value, so `var next = self;` is a copy.
pub fn Checker.self_value(&mut self, span: Span) -> ExprId {
  let is_inferred = self.attempt.function is Some(method) && self.functions[method].infers_receiver;
  if self.find_binding(self.words.self_value) is Some(position) {
    let value = self.binding_value(position, span);
    return if is_inferred { self.peel(value) } else { value };
  }
  if !is_inferred { return self.fail(span, "`self` can only be used in a method"); }
  self.infer_receiver(self.attempt.function.unwrap(), Receiver.Shared);
  self.damaged(span)
}

/// In `fn Pool.new() -> Pool { Pool{ size: size } }`, `size` is a field, so that `new` has a
/// receiver. A call with none shows that a module's item of that name was meant.
pub fn Checker.note_static_call(&mut self, method: FunctionId) {
  let function = &self.functions[method];
  if !function.infers_receiver
    || function.is_called_static
    || function.receiver == Receiver.Absent
  {
    return;
  }
  if self.written_function(self.site_of(method)).receiver_span != NO_SPAN { return; }
  self.functions[method].is_called_static = true;
  self.infer_receiver(method, Receiver.Absent);
}

pub fn Checker.may_be_bare_variant(&self, written: SyntaxId) -> Bool {
  self.tree.exprs[written].kind is Syntax.Name(name)
    && self.find_binding(name).is_none()
    && self.enums_with.contains_key(&name)
}

/// A generic method's body is read only once something calls it, which an operator does only if the
/// method has a receiver. So its text is asked whether it names `self` or a field.
pub fn Checker.anticipate_receiver(&mut self, method: FunctionId) {
  let function = &self.functions[method];
  if !function.infers_receiver
    || function.receiver != Receiver.Absent
    || function.is_called_static
  {
    return;
  }
  if function.head is Some(Head.Data(data))
    && !self.declarations[data].generics.is_empty()
    && self.signature(method).parameters.len() == 1
  {
    let site = self.site_of(method);
    let tree = &self.trees[site.home.unit];
    let parameters = tree.parameters.slice(self.written_function(site).parameters);
    let names_receiver = self.written_function(site).body is Some(body)
      && tree.nodes_of(body).any(|node| match node.kind {
        Syntax.Name(name) => (name == self.words.this || self.field_named(data, name).is_some())
          && parameters.none(|parameter| parameter.name.name == name),
        other => other is Syntax.SelfValue,
      });
    if names_receiver {
      self.infer_receiver(method, Receiver.Shared);
    }
  }
}
