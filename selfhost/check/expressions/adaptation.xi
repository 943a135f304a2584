// Accepts a value whose type is nearly the right one, where only one thing can be meant. This is
// tried last, so it never changes the meaning of a program that is right as it stands.
module selfhost.check.expressions.adaptation

use selfhost.check.vocabulary.*;

pub fn Checker.adapt(&mut self, node: ExprId, to: TypeId) -> Option[ExprId] {
  let from = self.type_of(node);
  let span = self.span_of(node);
  if self.defer_to_use(node, to) { return Some(self.damaged(span)); }
  // A literal can miss its context, as on the right of a struct's own `*`.
  if self.kind_of(node) is ExprKind.Integer(value)
    && self.files.text_of(span).parse_int() == Ok(value)
  {
    if to.is_float() { return Some(self.float(value as Float64, to, span)); }
    if value == 0 && self.form(to) is Type.Pointer(_, PointerKind.Raw) {
      return Some(self.integer(0, to, span));
    }
  }
  // As in C, any pointer passes for one to bytes, and so does text.
  if self.form(to) is Type.Pointer(target, PointerKind.Raw)
    && [UINT8, INT8, UNIT].contains(&target)
  {
    if self.form(from) is Type.Pointer(_, PointerKind.Raw) { return Some(self.cast(node, to)); }
    if from == self.known.text && self.frame.safety == Safety.Unsafe {
      return self.cast_pointer(node, to, span);
    }
  }
  if self.wrapped_type(from) is Some(inner) && self.could_unify(inner, to) {
    return Some(self.coerce(self.see_through(node)?, to));
  }
  if self.is_library_call(node, "collect")
    && self.own_method(to, self.names.intern("collected"), true) is Some(gather)
  {
    return Some(self.coerce(
      self.call(Callee.on(gather, to), None, [Argument.Typed(node)], Wanted.Hint(to), span),
      to,
    ));
  }
  // An array or a slice is copied into a `Vec`.
  if self.argument_of(to, self.known.vector) is Some(element)
    && self.unify(self.element_of(from)?, element)
  {
    let slice = self.whole_slice(node);
    let copy = self.library_method(self.type_of(slice), self.names.intern("to_vec"));
    return Some(self.call_on(copy, slice, Slice[ExprId].empty(), span));
  }
  // `v.get(i)` is `v.get_ref(i)` where a borrow is wanted.
  if self.argument_of(to, self.known.option) is Some(payload)
    && self.form(payload) is Type.Borrow(_, false)
    && self.switch_to_borrow(node)
  {
    return Some(self.coerce(node, to));
  }
  if self.converts_by_parts(from, to) { Some(self.rebuild(node, to)) } else { None }
}

pub fn Checker.is_library_call(&self, node: ExprId, name: Str) -> Bool {
  self.kind_of(node) is ExprKind.Call(instance, _) | ExprKind.MethodCall(instance, _)
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.names.text(self.functions[function].name) == name
}

/// Two `Option`s, `Result`s or tuples, whose parts differ only as numbers or in being borrowed.
fn Checker.converts_by_parts(&mut self, from: TypeId, to: TypeId) -> Bool {
  let (is_bare, wants_bare) = (self.form(from) is Type.Tuple(_), self.form(to) is Type.Tuple(_));
  let are_tuples = (is_bare && (wants_bare || self.is_tuple_struct(to)))
    || (wants_bare && self.is_tuple_struct(from));
  if !are_tuples && !(self.is_option_or_result(from) && self.head_of(from) == self.head_of(to)) {
    return false;
  }
  for variant in 0..self.variant_count(from) {
    let (given, wanted) =
      (self.fields_of(from, variant as Int32), self.fields_of(to, variant as Int32));
    if given.len() != wanted.len() { return false; }
    for position in 0..given.len() {
      if !self.converts(given[position].type_id, self.shallow(wanted[position].type_id)) {
        return false;
      }
    }
  }
  true
}

fn Checker.converts(&mut self, from: TypeId, to: TypeId) -> Bool {
  let value = self.referent(from);
  self.could_unify(from, to)
    || self.could_unify(value, to)
    || (value.is_number() && to.is_number() && value.is_float() == to.is_float())
}

fn Checker.rebuild(&mut self, node: ExprId, to: TypeId) -> ExprId {
  let (from, span) = (self.type_of(node), self.span_of(node));
  var cases = Vec[(PatternId, ExprId)].new();
  for position in 0..self.variant_count(from) {
    let variant = position as Int32;
    let (pattern, parts) = self.bind_variant(from, variant, span);
    var converted = Vec[ExprId].new();
    for field in self.fields_of(to, variant) {
      converted.push(self.coerce(parts[converted.len()], field.type_id));
    }
    cases.push((pattern, self.build(to, variant, &converted, span)));
  }
  self.select(self.take(node), &cases, to)
}
