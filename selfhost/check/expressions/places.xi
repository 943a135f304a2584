// Fields, elements and dereferences, which see through borrows and wrappers.
module selfhost.check.expressions.places

use selfhost.check.vocabulary.*;

/// `*node`, for a borrow or a pointer.
pub fn Checker.dereference(&mut self, node: ExprId) -> ExprId {
  let target = self.types.target(self.type_of(node)).unwrap_or(ERROR);
  self.node(ExprKind.Deref(node), target, self.span_of(node))
}

/// What `node` refers to, through any number of borrows.
#[inline]
pub fn Checker.peel(&mut self, node: ExprId) -> ExprId {
  if self.frame.body.exprs[node].type_id.is_primitive() { node } else { self.peel_borrows(node) }
}

fn Checker.peel_borrows(&mut self, node: ExprId) -> ExprId {
  while self.types.kind(self.type_of(node)) is Type.Borrow(_, _) { node = self.dereference(node); }
  node
}

/// What a `Box`, `Rc`, guard or other wrapper holds.
pub fn Checker.wrapped_type(&mut self, id: TypeId) -> Option[TypeId] {
  let data = self.types.data_of(self.shallow(id))?;
  if self.types.data[data].is_wrapper { self.argument_of(id, data) } else { None }
}

/// One step into a borrow or a wrapper.
pub fn Checker.see_through(&mut self, node: ExprId) -> Option[ExprId] {
  let type_id = self.type_of(node);
  let span = self.span_of(node);
  if self.types.kind(type_id) is Type.Borrow(_, _) { return Some(self.dereference(node)); }
  let inner = self.wrapped_type(type_id)?;
  if self.types.data_of(type_id) == Some(self.known.boxed) {
    return Some(self.node(ExprKind.Unbox(node), inner, span));
  }
  Some(self.dereference(self.call_library(node, self.words.deref, Slice[ExprId].empty(), span)))
}

/// A field of a struct, unboxed if the compiler boxed it.
pub fn Checker.field(&mut self, base: ExprId, position: Int32, span: Span) -> ExprId {
  let field = self.field_of(self.type_of(base), 0, position);
  let stored = self.node(ExprKind.Field(base, position), self.stored_type(field), span);
  if field.is_boxed { self.node(ExprKind.Unbox(stored), field.type_id, span) } else { stored }
}

/// `object.name`, if there is such a field.
pub fn Checker.find_field(&mut self, object: ExprId, name: Name, span: Span) -> Option[ExprId] {
  var base = object;
  loop {
    match self.types.kind(self.known_type_of(base)) {
      Type.Error => return Some(self.damaged(span)),
      Type.Data(data, _) => {
        if self.field_named(data, name) is Some(position) && self.sees_fields(data) {
          self.note_field(self.type_of(base), name, span);
          return Some(self.field(base, position, span));
        }
        if self.pseudo_field(base, data, name, span) is Some(found) { return Some(found); }
      }
      Type.Dyn(_, _) => {
        let (slot, reader) = self.dyn_slot(self.type_of(base), self.reader_name(name))?;
        return Some(self.dereference(
          self.call_dyn(base, slot, reader, Slice[Argument].empty(), span),
        ));
      }
      Type.Array(_, _) if name == self.words.len => {
        return Some(self.call_library(self.whole_slice(base), name, Slice[ExprId].empty(), span));
      }
      Type.Pointer(target, PointerKind.Raw)
        if self.types.data_of(self.shallow(target)) is Some(data)
          && self.field_named(data, name).is_some() => {
        return self.find_field(self.check_dereference(base, span), name, span);
      }
      Type.Tuple(parts) => {
        let position = self.names.text(name).strip_prefix("_")?.parse_int().ok()?;
        if position >= parts.len() { return None; }
        let type_id = self.types.lists.at(parts, position);
        return Some(self.node(ExprKind.Field(base, position as Int32), type_id, span));
      }
      _ => {}
    }
    base = match self.see_through(base) {
      Some(inner) => inner,
      None => self.result_payload(base)?,
    };
  }
}

pub fn Checker.check_field(&mut self, object: ExprId, name: Identifier, span: Span) -> ExprId {
  if self.find_field(object, name.name, span) is Some(found) { return found; }
  var owner = self.referent(self.type_of(object));
  if self.is_damaged(owner) { return self.damaged(span); }
  let message = self.quote_type(owner) + " has no field " + self.quote(name.name);
  if self.types.data_of(owner) is Some(data) && self.field_named(data, name.name).is_some() {
    let private = "the fields of " + self.quote_type(owner) + " are private to its module";
    return self.fail(name.span, private);
  }
  if self.has_member(owner, name.name) || self.find_method(owner, name.name).is_some() {
    let help = "it has a method of that name; call it with `()`";
    return self.fail_with(Diagnostic.error(Code.T001, name.span, message).help(help));
  }
  while self.wrapped_type(owner) is Some(inner) { owner = inner; }
  var candidates = Vec[Str].new();
  for field in self.fields_of(owner, 0) { candidates.push(self.names.text(field.name)); }
  self.report_advised(name, message, self.member_advice(owner, name.name), &candidates);
  self.damaged(span)
}

pub fn Checker.is_option_or_result(&self, id: TypeId) -> Bool {
  self.form(id) is Type.Data(data, _) && (data == self.known.option || data == self.known.outcome)
}

/// Accepts `Option` and `Result` read like structs, and the library's containers' former fields.
fn Checker.pseudo_field(
  &mut self,
  base: ExprId,
  data: DataId,
  name: Name,
  span: Span,
) -> Option[ExprId] {
  if !self.types.data[data].in_library { return None; }
  let is_option = data == self.known.option;
  let is_result = data == self.known.outcome;
  match self.names.text(name) {
    "is_some" if is_option => Some(self.is_variant(base, SOME, span)),
    "is_none" if is_option => Some(self.is_variant(base, NONE, span)),
    "is_ok" if is_result => Some(self.is_variant(base, OK, span)),
    "is_err" if is_result => Some(self.is_variant(base, ERR, span)),
    "value" if is_option || is_result =>
      Some(self.unwrap_variant(base, if is_option { SOME } else { OK }, span)),
    "error" if is_result => Some(self.unwrap_variant(base, ERR, span)),
    "len" | "cap" | "keys" | "values" | "items" | "data" | "inner" | "size" | "ptr" | "owned" | "id"
    | "pid" | "thread" | "closed" | "value" => {
      // A field of what a wrapper holds comes first.
      if self.wrapped_type(self.type_of(base)) is Some(inner) && self.has_member(inner, name) {
        return None;
      }
      let method = self.own_method(self.type_of(base), name, true);
      if method.is_none() { self.want_common(); }
      Some(self.call_on(method?, base, Slice[ExprId].empty(), span))
    }
    _ => None,
  }
}

/// `subject is Variant`, whatever its payloads.
pub fn Checker.is_variant(&mut self, subject: ExprId, variant: Int32, span: Span) -> ExprId {
  let pattern = self.any_of_variant(self.type_of(subject), variant, span);
  self.node(ExprKind.Is(subject, pattern), BOOL, span)
}

/// The payload of an `Option` or `Result`, as a place that panics on the other variant.
pub fn Checker.unwrap_variant(&mut self, base: ExprId, variant: Int32, span: Span) -> ExprId {
  let type_id = self.type_of(base);
  let found = self.variant_name(self.types.data_of(type_id).unwrap(), 1 - variant);
  let failure = self.call_hook(
    "panic_unwrap",
    [self.text("unwrapped `" + self.names.text(found) + "`", span)],
    span,
  );
  let payload = self.field_of(type_id, variant, 0).type_id;
  self.node(ExprKind.Unwrap(base, variant, failure), payload, span)
}

pub fn Checker.check_index(
  &mut self,
  object: ExprId,
  indices: Run[SyntaxId],
  span: Span,
) -> ExprId {
  let first = self.tree.expr_lists.slice(indices).first();
  var base = object;
  loop {
    let type_id = self.known_type_of(base);
    if type_id == ERROR { return self.abandon(&self.written_arguments(indices), span); }
    if indices.len() == 1 && self.built_in_index(base, first.unwrap(), span) is Some(element) {
      return element;
    }
    if self.declared_method(type_id, self.words.index) is Some(method) {
      let arguments = self.written_arguments(indices);
      let element =
        self.call_found(Callee.on(method, type_id), base, &arguments, Wanted.Anything, span);
      return if self.form(self.type_of(element)) is Type.Borrow(_, _) {
        self.dereference(element)
      } else {
        element
      };
    }
    match self.see_through(base) {
      Some(inner) => base = inner,
      None => match self.result_payload(base) {
        Some(payload) => base = payload,
        None => return self.fail_on(type_id, span, self.quote_type(type_id) + " cannot be indexed"),
      },
    }
  }
}

fn Checker.built_in_index(&mut self, base: ExprId, index: SyntaxId, span: Span) -> Option[ExprId] {
  let type_id = self.type_of(base);
  let is_sequence = type_id == self.known.text || self.element_of(type_id).is_some();
  if is_sequence && self.tree.exprs[index].kind is Syntax.Range(start, end, is_inclusive) {
    return Some(self.subsequence(base, start, end, is_inclusive, span));
  }
  if self.former_element(base, index, span) is Some(entry) { return Some(entry); }
  if is_sequence { return Some(self.element(base, self.check_position(index), span)); }
  if self.types.kind(type_id) is Type.Pointer(target, PointerKind.Raw) {
    self.require_unsafe(span, "indexing a raw pointer");
    let address = self.node(
      ExprKind.Binary(BinaryOperator.Add, base, self.check_position(index)),
      type_id,
      span,
    );
    return Some(self.node(ExprKind.Deref(address), target, span));
  }
  None
}

/// `base[start..end]`, where either bound may be left out.
fn Checker.subsequence(
  &mut self,
  base: ExprId,
  start: SyntaxId,
  end: SyntaxId,
  is_inclusive: Bool,
  span: Span,
) -> ExprId {
  var statements = Vec[ExprId].new();
  let first = if self.is_left_out(start) {
    self.integer(0, INT, span)
  } else {
    self.check_position(start)
  };
  var limit = NOTHING;
  if self.is_left_out(end) {
    // The sequence is named twice, but evaluated once.
    if !self.is_stable_place(base) {
      let is_plain = self.type_of(base) == self.known.text
        || self.argument_of(self.type_of(base), self.known.slice).is_some();
      let kept = self.temporary(
        if is_plain { self.take(base) } else { self.borrow(base, false) },
        &mut statements,
      );
      base = self.peel(self.local(kept, self.span_of(base)));
    }
    limit = self.call_method(
      self.respell(base),
      Identifier{ name: self.words.len, span },
      Slice[Argument].empty(),
      Wanted.Anything,
      span,
    );
  } else {
    limit = self.check_position(end);
    if is_inclusive { limit = self.binary(BinaryOperator.Add, limit, self.integer(1, INT, span)); }
  }
  let name = Identifier{ name: self.names.intern("slice"), span };
  let part = self.call_method(
    base,
    name,
    [Argument.Typed(first), Argument.Typed(limit)],
    Wanted.Anything,
    span,
  );
  if statements.is_empty() { part } else { self.block(&statements, part, span) }
}

fn Checker.is_left_out(&self, bound: SyntaxId) -> Bool {
  self.tree.exprs[bound].kind is Syntax.OpenBound
}

/// An index, which may be any integer, as an `Int`.
pub fn Checker.check_position(&mut self, written: SyntaxId) -> ExprId {
  self.coerce(self.check(written, Wanted.Anything), INT)
}

/// An element of an array, a `Vec` or a `Slice`, or the code point at a byte of a `Str`.
pub fn Checker.element(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
  let type_id = self.type_of(base);
  if self.types.kind(type_id) is Type.Array(element, _) {
    return self.node(ExprKind.Element(base, index), element, span);
  }
  let found = self.call_library(base, self.words.index, [index], span);
  if type_id == self.known.text { found } else { self.dereference(found) }
}

pub fn Checker.check_dereference(&mut self, operand: ExprId, span: Span) -> ExprId {
  let type_id = self.known_type_of(operand);
  let place = match self.types.kind(type_id) {
    Type.Pointer(_, PointerKind.Raw) => {
      self.require_unsafe(span, "dereferencing a raw pointer");
      self.dereference(operand)
    }
    Type.Pointer(_, _) =>
      return self.fail(span, "read a `ptr` with `@ptr_read`, and write it with `@ptr_write`"),
    _ => match self.see_through(operand) {
      Some(inner) => inner,
      None if self.may_pass_for_borrow(operand) => operand,
      None =>
        return self.fail_on(type_id, span, self.quote_type(type_id) + " cannot be dereferenced"),
    },
  };
  self.frame.body.exprs[place].span = span;
  place
}

/// `*` is accepted wherever nothing written says whether the value is a borrow: on a binding, a
/// closure's parameter, a bare `self`, and what a call gave.
fn Checker.may_pass_for_borrow(&self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Local(local) => match self.frame.body.locals[local].kind {
      LocalKind.Parameter => self.frame.is_closure,
      _ => !(
        self.initial_value(local) is Some(value) && !self.is_place(value) && !self.is_call(value)
      ),
    },
    // In `**binding`, one `*` is for the borrow and the other for a `Box` or an `Rc`.
    ExprKind.Unbox(owner) => self.may_pass_for_borrow(owner),
    ExprKind.Deref(call)
      if self.is_library_call(call, "deref")
        && self.kind_of(call) is ExprKind.MethodCall(_, arguments)
        && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(owner, _) =>
      self.may_pass_for_borrow(owner),
    _ => self.is_call(node) || self.files.text_of(self.span_of(node)) == "self",
  }
}

fn Checker.is_call(&self, node: ExprId) -> Bool {
  self.kind_of(node) is ExprKind.Call(_, _) | ExprKind.MethodCall(_, _) | ExprKind.Unwrap(_, _, _)
}

pub fn Checker.initial_value(&self, local: LocalId) -> Option[ExprId] {
  let body = &self.frame.body;
  if body.locals[local].kind == LocalKind.Binding { return None; }
  for back in 1..body.exprs.len() {
    if body.exprs.items[body.exprs.len() - back].kind is ExprKind.Let(pattern, value)
      && body.patterns[pattern].kind == PatternKind.Bind(local)
    {
      return Some(value);
    }
  }
  None
}

/// The value of a place, copied with no warning if it is used again.
pub fn Checker.take(&mut self, node: ExprId) -> ExprId {
  if self.is_place(node) {
    self.node(ExprKind.Take(node), self.type_of(node), self.span_of(node))
  } else {
    node
  }
}
