// `==`, `<` and their kin, which are structural unless a type has its own `eq` or `compare`.
module selfhost.check.expressions.comparisons

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// `==` or `<` and their kin, on two values of one type.
pub fn Checker.compare(
  &mut self,
  operator: BinaryOperator,
  first: ExprId,
  second: ExprId,
  span: Span,
) -> Option[ExprId] {
  var left = first;
  var right = second;
  if !self.unify(self.type_of(left), self.type_of(right)) {
    if !self.unify(self.element_of(self.type_of(left))?, self.element_of(self.type_of(right))?) {
      return None;
    }
    left = self.whole_slice(left);
    right = self.whole_slice(right);
  }
  let type_id = self.type_of(left);
  match self.types.kind(type_id) {
    Type.Bool | Type.Char | Type.Integer(_, _) | Type.Float(_) | Type.Pointer(_, _) => {
      return Some(self.operation(operator, left, right, span));
    }
    Type.Function(_, _) | Type.Closure(_) | Type.Dyn(_, _) | Type.Never => return None,
    _ => {}
  }
  let method = self.comparison_method(type_id, operator.is_equality());
  if self.functions[method].source is Source.Supplied(_)
    && self.types.data_of(type_id) is Some(data)
    && self.types.data[data].is_enum
    && self.compare_tags(operator, left, right, data, span) is Some(result)
  {
    return Some(result);
  }
  if self.may_disturb(right, type_id) { left = self.take(left); }
  let outcome = self.call_comparison(method, left, right, span);
  Some(match operator {
    BinaryOperator.Equal => self.coerce(outcome, BOOL),
    BinaryOperator.NotEqual => self.negation(self.coerce(outcome, BOOL)),
    _ => self.operation(operator, self.ordering(outcome), self.integer(0, INT, span), span),
  })
}

/// Whether evaluating `right` could change the left operand, which must then be read first. The
/// copy that this asks for is left out again if nothing does change.
fn Checker.may_disturb(&mut self, right: ExprId, operands: TypeId) -> Bool {
  let is_inert =
    self.is_place(right) || self.kind_of(right) is ExprKind.Text(_) | ExprKind.Construct(_, _);
  !is_inert && self.is_known_as(operands, Ownership.Owning)
}

pub fn Checker.comparison_method(&mut self, type_id: TypeId, is_equality: Bool) -> FunctionId {
  if is_equality {
    self.protocol_method(type_id, self.words.eq, 2, Supplied.Equal)
  } else {
    self.protocol_method(type_id, self.words.compare, 2, Supplied.Compare)
  }
}

/// A plain call, not a method call, so that the left operand is read first.
pub fn Checker.call_comparison(
  &mut self,
  method: FunctionId,
  left: ExprId,
  right: ExprId,
  span: Span,
) -> ExprId {
  let callee = Callee.on(method, self.type_of(left));
  let operands = [
    Argument.Typed(self.quietly(left, method, 0)),
    Argument.Typed(self.quietly(right, method, 1)),
  ];
  let is_static = self.functions[method].receiver == Receiver.Absent
    && self.signature(method).parameters.len() == 1;
  self.call(callee, None, operands.slice(is_static as Int, 2), Wanted.Anything, span)
}

/// An operand for a method that may take it by value, which must not count as a move.
fn Checker.quietly(&mut self, operand: ExprId, method: FunctionId, position: Int) -> ExprId {
  let parameters = self.signature(method).parameters;
  let index = position + parameters.len() - 2;
  if index < 0 || self.types.kind(self.types.lists.at(parameters, index)) is Type.Borrow(_, _) {
    operand
  } else {
    self.take(operand)
  }
}

/// What a `compare` method returned, as an `Int`. An enum is read as less, equal, greater.
pub fn Checker.ordering(&mut self, outcome: ExprId) -> ExprId {
  if self.types.data_of(self.type_of(outcome)) is Some(data) && self.types.data[data].is_enum {
    return self.binary(
      BinaryOperator.Subtract,
      self.cast(outcome, INT),
      self.integer(1, INT, self.span_of(outcome)),
    );
  }
  self.coerce(outcome, INT)
}

/// Compares enums with no call, where their variants alone decide.
fn Checker.compare_tags(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  data: DataId,
  span: Span,
) -> Option[ExprId] {
  if !self.declarations[data].has_payloads {
    return Some(self.operation(operator, self.cast(left, INT), self.cast(right, INT), span));
  }
  if operator.is_equality()
    && self.kind_of(right) is ExprKind.Construct(variant, fields)
    && fields.is_empty()
  {
    let test = self.is_variant(left, variant, span);
    return Some(if operator == BinaryOperator.Equal { test } else { self.negation(test) });
  }
  None
}

/// Compares by mathematical value where no type holds both operands: a negative one is the smaller.
pub fn Checker.compare_across_signs(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  span: Span,
) -> ExprId {
  let left_is_signed = self.type_of(left).is_signed();
  let common = if self.type_of(left).is_wide() || self.type_of(right).is_wide() {
    UINT128
  } else {
    UINT
  };
  var statements = Vec[ExprId].new();
  let first = self.temporary(left, &mut statements);
  let second = self.temporary(right, &mut statements);
  let signed = self.local(if left_is_signed { first } else { second }, span);
  let is_negative =
    self.operation(BinaryOperator.Less, signed, self.integer(0, self.type_of(signed), span), span);
  let if_negative = match operator {
    BinaryOperator.Equal => false,
    BinaryOperator.NotEqual => true,
    BinaryOperator.Less | BinaryOperator.LessEqual => left_is_signed,
    _ => !left_is_signed,
  };
  let unsigned_left = self.cast(self.local(first, span), common);
  let otherwise =
    self.operation(operator, unsigned_left, self.cast(self.local(second, span), common), span);
  self.block(
    &statements,
    self.choice(is_negative, self.boolean(if_negative, span), otherwise),
    span,
  )
}
