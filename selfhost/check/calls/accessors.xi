// Reaches the element itself where one of the library's accessors would give a copy of it.
module selfhost.check.calls.accessors

use selfhost.check.reports.has_word;
use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// Makes `call` a call of its borrowing twin, if it has one.
pub fn Checker.switch_to_borrow(&mut self, call: ExprId) -> Bool {
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].receiver == Receiver.Shared
    && self.names.find(self.names.text(self.functions[function].name) + "_ref") is Some(name)
  {
    let owner = self.resolve(self.referent(self.type_of(self.frame.body.lists.at(arguments, 0))));
    if self.own_method(owner, name, true) is Some(method) {
      let (twin, result) = self.method_instance(method, owner, self.span_of(call));
      self.rewrite(call, ExprKind.MethodCall(twin, arguments), result);
      return true;
    }
  }
  false
}

/// The payload of an `Option`, if that is a resource.
fn Checker.resource_in(&mut self, option: ExprId) -> Option[TypeId] {
  let payload = self.resolve(self.argument_of(self.type_of(option), self.known.option)?);
  if !payload.is_primitive() && self.is_known_as(payload, Ownership.Resource) {
    Some(payload)
  } else {
    None
  }
}

/// In `match files.get(i)`, the binding borrows a resource.
pub fn Checker.reach_subject(&mut self, subject: ExprId) -> ExprId {
  if self.resource_in(subject).is_some() { self.switch_to_borrow(subject); }
  subject
}

/// A resource cannot be copied, so as a receiver `x.get(i).unwrap()` must be the element itself
/// even where it is only read.
pub fn Checker.reach_element(&mut self, receiver: ExprId) {
  if self.kind_of(receiver) is ExprKind.Unwrap(base, variant, failure)
    && self.resource_in(base) is Some(element)
    && self.switch_to_borrow(base)
  {
    let borrow = self.node(
      ExprKind.Unwrap(base, variant, failure),
      self.types.borrow(element, false),
      self.span_of(receiver),
    );
    self.frame.elements.insert(borrow);
    self.rewrite(receiver, ExprKind.Deref(borrow), element);
  }
}

/// Makes `o.unwrap_or(Vec.new())`, and `get_or` likewise, into a `match`. Then `flow` can lend
/// the payload, or a fallback that is a variable, to a reader.
pub fn Checker.with_lazy_fallback(&mut self, call: ExprId) -> ExprId {
  let (result, span) = (self.type_of(call), self.span_of(call));
  if result.is_primitive() || self.origin() == Origin.Library { return call; }
  if self.kind_of(call) is ExprKind.Call(_, list) | ExprKind.MethodCall(_, list)
    && (self.is_library_call(call, "get_or") || self.is_library_call(call, "unwrap_or"))
    && self.frame.body.lists.slice(list).last() is Some(fallback)
    && self.can_wait(fallback)
  {
    var option = self.frame.body.lists.at(list, 0);
    if self.is_library_call(call, "get_or") {
      if self.kind_of(option) is ExprKind.Borrow(map, _) { option = map; }
      option = self.call_library(
        self.peel(option),
        self.words.get,
        [self.frame.body.lists.at(list, 1)],
        span,
      );
    } elif !(self.kind_of(option) is ExprKind.Call(_, _) | ExprKind.MethodCall(_, _))
      || self.argument_of(self.type_of(option), self.known.option).is_none()
    {
      return call;
    }
    let (present, payloads) = self.bind_variant(self.type_of(option), SOME, span);
    let absent = self.any_of_variant(self.type_of(option), NONE, span);
    let cases = [(present, self.take(payloads[0])), (absent, fallback)];
    return self.rewrite(call, self.kind_of(self.select(option, &cases, result)), result);
  }
  call
}

/// True for an owning value of which nobody can tell whether it was evaluated.
fn Checker.can_wait(&mut self, fallback: ExprId) -> Bool {
  let type_id = self.type_of(fallback);
  match self.kind_of(fallback) {
    ExprKind.VecOf(_, items) => items.is_empty(),
    ExprKind.Call(_, arguments) => arguments.is_empty()
      && self.is_library_call(fallback, "new")
      && self.types.data_of(type_id) is Some(data)
      && self.names.text(self.types.data[data].name) is "Vec" | "Map" | "Set",
    _ => self.is_stable_place(fallback)
      && self.is_known_as(type_id, Ownership.Owning)
      && self.is_mere_data(type_id, &mut Set[TypeId].new()),
  }
}

/// Accepts `map.keys[i]`, `map.values[i]` and `set.items[i]`, once fields, as the entry itself.
pub fn Checker.former_element(
  &mut self,
  column: ExprId,
  index: SyntaxId,
  span: Span,
) -> Option[ExprId] {
  let (table, name) = self.former_column(column)?;
  let method = self.names.intern(name.slice(0, name.len() - 1) + "_at");
  let entry =
    self.dereference(self.call_library(table, method, [self.check_position(index)], span));
  // A key is a copy, so that `map.remove(map.keys[0])` borrows the map once.
  Some(if name == "values" { entry } else { self.take(entry) })
}

/// The `Map` or `Set` that `column` reads with no call, and the name that it reads.
pub fn Checker.former_column(&self, column: ExprId) -> Option[(ExprId, Str)] {
  if self.kind_of(column) is ExprKind.MethodCall(instance, arguments)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].head is Some(Head.Data(data))
    && self.names.text(self.types.data[data].name) is "Map" | "Set"
    && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(table, false)
  {
    let name = self.names.text(self.functions[function].name);
    let is_column = name is "keys" | "values" | "items";
    if is_column && self.files.text_of(self.span_of(column)).ends_with(name) {
      return Some((table, name));
    }
  }
  None
}

/// The map of a `for` over `map.values()`, if copying those is costly and `body` cannot change it.
pub fn Checker.unchanged_map(&mut self, values: ExprId, body: SyntaxId) -> Option[ExprId] {
  if self.is_library_call(values, "values")
    && self.kind_of(values) is ExprKind.MethodCall(_, arguments)
    && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(map, false)
    && self.form(self.type_of(map)) is Type.Data(data, parts)
    && self.names.text(self.types.data[data].name) == "Map"
    && self.root_local(map) is Some(root)
    && self.kind_of(root) is ExprKind.Local(local)
    && self.is_known_as(self.types.lists.at(parts, 1), Ownership.Owning)
    && self.is_mere_data(self.types.lists.at(parts, 1), &mut Set[TypeId].new())
  {
    let owner = self.frame.body.locals[local];
    let is_shared = owner.kind == LocalKind.Parameter
      && self.form(owner.type_id) is Type.Borrow(_, false)
      && !self.frame.is_closure;
    // What a variable borrows has another name.
    let is_own = owner.kind == LocalKind.Parameter
      || (self.known_shape(owner.type_id) is Some(shape) && !shape.is_view);
    let is_unnamed = owner.kind <= LocalKind.Var
      && is_own
      && owner.name != self.words.self_value
      && owner.name != self.words.blank
      && !has_word(self.files.text_of(self.written_span(body)), self.names.text(owner.name));
    if is_shared || is_unnamed { return Some(map); }
  }
  None
}

/// Accepts `flat_map(|row| row.cells.iter())`. The closure owns `row`, which nothing that it returns
/// can borrow, so the iterator takes the cells.
pub fn Checker.iterates_own_parameter(&self, receiver: ExprId, name: Identifier) -> Bool {
  var base = receiver;
  while self.kind_of(base) is ExprKind.Field(whole, _) { base = whole; }
  self.frame.destination == Destination.Flattened
    && self.names.text(name.name) == "iter"
    && self.argument_of(self.type_of(receiver), self.known.vector).is_some()
    && self.kind_of(base) is ExprKind.Local(local)
    && self.frame.body.locals[local].kind == LocalKind.Parameter
}
