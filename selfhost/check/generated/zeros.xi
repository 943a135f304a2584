// The zero of a type: what a `var` starts as, and what a function returns after a fault.
module selfhost.check.generated.zeros

use selfhost.check.vocabulary.*;

/// None for a type that has no zero. After a fault, the `Err` of a `Result[T, Str]` describes it.
pub fn Checker.zero(&mut self, id: TypeId, after_fault: Bool, span: Span) -> Option[ExprId] {
  self.zero_within(id, after_fault, &mut Vec[TypeId].new(), span)
}

/// `open` holds the types whose zeros are being made, and so cannot be used.
fn Checker.zero_within(
  &mut self,
  id: TypeId,
  after_fault: Bool,
  open: &mut Vec[TypeId],
  span: Span,
) -> Option[ExprId] {
  if id == self.known.text { return Some(self.text("", span)); }
  match self.types.kind(id) {
    Type.Error => return Some(self.damaged(span)),
    Type.Bool | Type.Char | Type.Integer(_, _) | Type.Pointer(_, _) =>
      return Some(self.integer(0, id, span)),
    Type.Float(_) => return Some(self.float(0.0, id, span)),
    Type.Array(element, _) => {
      let zero = self.zero_within(element, after_fault, open, span)?;
      if self.is_all_zero(zero) { return Some(self.node(ExprKind.Zeroed, id, span)); }
      return Some(self.repeated(zero, id, span));
    }
    Type.Tuple(parts) if parts.is_empty() => return Some(NOTHING),
    Type.Tuple(_) | Type.Data(_, _) if !open.contains(&id) && !self.is_too_deep(id) => {}
    _ => return None,
  }
  open.push(id);
  let zero = self.aggregate_zero(id, after_fault, open, span);
  open.pop();
  zero
}

fn Checker.is_all_zero(&self, node: ExprId) -> Bool {
  match self.kind_of(node) {
    ExprKind.Integer(0) | ExprKind.Zeroed => true,
    ExprKind.Float(value) => value.to_bits() == 0,
    _ => false,
  }
}

fn Checker.aggregate_zero(
  &mut self,
  id: TypeId,
  after_fault: Bool,
  open: &mut Vec[TypeId],
  span: Span,
) -> Option[ExprId] {
  var variant: Int32 = 0;
  if self.types.data_of(id) is Some(data) {
    let declared = self.types.data[data];
    if self.own_default(id) is Some(default) {
      return Some(self.coerce(
        self.call(Callee.on(default, id), None, Slice[Argument].empty(), Wanted.Anything, span),
        id,
      ));
    }
    if declared.in_library && declared.is_wrapper && !declared.is_view {
      let contents = self.zero_within(self.wrapped_type(id)?, after_fault, open, span)?;
      return Some(self.call_static(id, "new", [contents], span));
    }
    if declared.is_resource
      || declared.is_opaque
      || declared.has_invariant
      || self.variant_count(id) == 0
    {
      return None;
    }
    if data == self.known.outcome {
      variant = ERR;
      if after_fault && self.field_of(id, ERR, 0).type_id == self.known.text {
        return Some(self.construct(
          id,
          ERR,
          [self.call_hook("describe_fault", Slice[ExprId].empty(), span)],
          span,
        ));
      }
    }
  }
  var parts = Vec[ExprId].new();
  for field in self.fields_of(id, variant) {
    parts.push(self.zero_within(field.type_id, after_fault, open, span)?);
  }
  Some(self.build(id, variant, &parts, span))
}

/// A wrapper's `default` needs one of its contents too, where their zero will do.
fn Checker.own_default(&mut self, id: TypeId) -> Option[FunctionId] {
  let default = self.own_method(id, self.words.default, false)?;
  let is_static = self.functions[default].receiver == Receiver.Absent
    && self.signature(default).parameters.is_empty();
  let is_ours = self.attempt.function == Some(default);
  if is_static && !is_ours && self.wrapped_type(id).is_none() { Some(default) } else { None }
}

pub fn Checker.initial_zero(&mut self, id: TypeId, span: Span) -> ExprId {
  match self.zero(id, false, span) {
    Some(zero) => zero,
    None => self.fail(span, self.quote_type(id) + " has no zero, so this needs a value"),
  }
}
