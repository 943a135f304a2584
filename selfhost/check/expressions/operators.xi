// Unary and binary operators.
module selfhost.check.expressions.operators

use selfhost.check.expressions.coercion.widens;
use selfhost.check.expressions.literals.Firmness;
use selfhost.check.expressions.literals.literal_fits;
use selfhost.check.expressions.mutation.Change;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.types.hooks.Need;

pub fn operator_for(written: syntax.BinaryOperator) -> BinaryOperator {
  match written {
    syntax.BinaryOperator.Add => BinaryOperator.Add,
    syntax.BinaryOperator.Subtract => BinaryOperator.Subtract,
    syntax.BinaryOperator.Multiply => BinaryOperator.Multiply,
    syntax.BinaryOperator.Divide => BinaryOperator.Divide,
    syntax.BinaryOperator.Remainder => BinaryOperator.Remainder,
    syntax.BinaryOperator.BitAnd => BinaryOperator.BitAnd,
    syntax.BinaryOperator.BitOr => BinaryOperator.BitOr,
    syntax.BinaryOperator.BitXor => BinaryOperator.BitXor,
    syntax.BinaryOperator.ShiftLeft => BinaryOperator.ShiftLeft,
    syntax.BinaryOperator.ShiftRight => BinaryOperator.ShiftRight,
    syntax.BinaryOperator.Equal => BinaryOperator.Equal,
    syntax.BinaryOperator.NotEqual => BinaryOperator.NotEqual,
    syntax.BinaryOperator.Less => BinaryOperator.Less,
    syntax.BinaryOperator.LessOrEqual => BinaryOperator.LessEqual,
    syntax.BinaryOperator.Greater => BinaryOperator.Greater,
    syntax.BinaryOperator.GreaterOrEqual => BinaryOperator.GreaterEqual,
    _ => panic("a logical operator is a condition"),
  }
}

fn BinaryOperator.symbol(&self) -> Str {
  let symbols = [
    "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=",
  ];
  symbols[*self as Int]
}

/// The method by which a struct or enum has this operator.
pub fn BinaryOperator.method_name(&self) -> Option[Str] {
  ["add", "sub", "mul", "div", "rem"].get(*self as Int)
}

fn BinaryOperator.is_shift(&self) -> Bool {
  *self == BinaryOperator.ShiftLeft || *self == BinaryOperator.ShiftRight
}

pub fn BinaryOperator.is_equality(&self) -> Bool {
  *self == BinaryOperator.Equal || *self == BinaryOperator.NotEqual
}

pub fn Checker.check_unary(
  &mut self,
  operator: syntax.UnaryOperator,
  written: SyntaxId,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  match operator {
    syntax.UnaryOperator.Dereference => {
      let operand = self.check(written, Wanted.Anything);
      // `r@pre` is a copy of what `r` refers to already.
      let is_followed = self.tree.exprs[written].kind is Syntax.Previous(_)
        && self.wrapped_type(self.type_of(operand)).is_none()
        && !(self.form(self.type_of(operand)) is Type.Pointer(_, _));
      return if is_followed { operand } else { self.check_dereference(operand, span) };
    }
    syntax.UnaryOperator.Borrow | syntax.UnaryOperator.BorrowMutably => {
      return self.check_borrow(
        written,
        operator == syntax.UnaryOperator.BorrowMutably,
        wanted,
        span,
      );
    }
    syntax.UnaryOperator.Negate if self.tree.exprs[written].kind is Syntax.Integer(literal) => {
      return self.check_integer(self.tree.integers[literal], true, wanted, span);
    }
    _ => {}
  }
  let given = self.operand(written, wanted.loosely());
  let operand = self.result_payload(given).unwrap_or(given);
  if operator == syntax.UnaryOperator.Not && self.is_unknown(self.type_of(operand)) {
    self.unify(self.type_of(operand), BOOL);
  }
  let type_id = self.known_type_of(operand);
  if operator == syntax.UnaryOperator.Negate {
    if self.kind_of(operand) is ExprKind.Float(value) { return self.float(-value, type_id, span); }
    if type_id.is_number() {
      return self.node(ExprKind.Unary(UnaryOperator.Negate, operand), type_id, span);
    }
    if self.declared_method(type_id, self.names.intern("neg")) is Some(method) {
      return self.call_on(method, operand, Slice[ExprId].empty(), span);
    }
  } elif (operator == syntax.UnaryOperator.Not && type_id == BOOL)
    || (operator == syntax.UnaryOperator.Complement && type_id.is_integer())
  {
    return self.node(ExprKind.Unary(UnaryOperator.Not, operand), type_id, span);
  }
  let symbol = match operator {
    syntax.UnaryOperator.Negate => "-",
    syntax.UnaryOperator.Not => "!",
    _ => "~",
  };
  if self.is_damaged(type_id) { return self.damaged(span); }
  let error = Diagnostic.error(
    Code.T001,
    span,
    "cannot apply `" + symbol + "` to " + self.quote_type(type_id),
  );
  self.fail_with(if type_id.is_integer() {
    error.help("`~x` flips its bits, and `x == 0` tests it")
  } else {
    error
  })
}

fn Checker.check_borrow(
  &mut self,
  written: SyntaxId,
  mutable: Bool,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let hint = if wanted.hint() is Some(type_id) {
    Wanted.Hint(self.referent(type_id))
  } else {
    Wanted.Anything
  };
  var place = self.check(written, hint);
  // `self` is written as if it were the value, so `&self` borrows that.
  if self.form(self.type_of(place)) is Type.Borrow(_, _)
    && self.tree.exprs[written].kind is Syntax.SelfValue
  {
    place = self.dereference(place);
  }
  if self.type_of(place) == ERROR { return place; }
  let borrow = self.borrow_for(place, mutable, Change.Borrow);
  self.frame.body.exprs[borrow].span = span;
  borrow
}

fn Checker.operand(&mut self, written: SyntaxId, wanted: Wanted) -> ExprId {
  self.peel(self.check(written, wanted))
}

/// Checks two operands, the one with more say first, so that a literal takes the other's type.
pub fn Checker.check_operands(&mut self, left: SyntaxId, right: SyntaxId, context: Wanted) -> (
  ExprId,
  ExprId,
) {
  let firmness = self.firmness(left);
  if firmness != Firmness.Typed && firmness < self.firmness(right) {
    let second = self.operand(right, context);
    return (self.operand_beside(left, second, context), second);
  }
  let first = self.operand(left, context);
  (first, self.operand_beside(right, first, context))
}

fn Checker.operand_beside(&mut self, written: SyntaxId, other: ExprId, context: Wanted) -> ExprId {
  var hint = self.type_of(other);
  if self.is_unknown(hint) && self.firmness(written) != Firmness.Typed {
    hint = self.require(hint);
    if hint == ERROR { return self.damaged(self.written_span(written)); }
  }
  if !hint.is_number()
    && self.firmness(written) != Firmness.Typed
    && self.result_payload(other) is Some(payload)
  {
    hint = self.type_of(payload);
  }
  // In `let n: Int = byte * 256`, the literal can only be an `Int`.
  if context.hint() is Some(wider)
    && wider != hint
    && hint.is_integer()
    && wider.is_integer()
    && self.signed_literal(written) is Some((literal, is_negated))
    && !literal_fits(literal, is_negated, hint)
  {
    hint = wider;
  }
  self.operand(written, Wanted.Hint(hint))
}

pub fn Checker.check_binary(
  &mut self,
  written: syntax.BinaryOperator,
  left: SyntaxId,
  right: SyntaxId,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let operator = operator_for(written);
  let context = if operator.is_comparison() { Wanted.Anything } else { wanted.loosely() };
  let (first, second) = if operator.is_shift() {
    let is_integer = context.hint() is Some(hint) && self.shallow(hint).is_integer();
    (
      self.operand(left, if is_integer { context } else { Wanted.Anything }),
      self.operand(right, Wanted.Anything),
    )
  } elif operator.is_comparison() && self.leans_on_context(left) {
    let second = self.operand(right, context);
    (self.operand_beside(left, second, context), second)
  } else {
    self.check_operands(left, right, context)
  };
  if self.frame.body.exprs[first].type_id == INT && self.frame.body.exprs[second].type_id == INT {
    return self.operation(operator, first, second, span);
  }
  self.combine(operator, first, second, context, span)
}

/// Whether an operand had better be checked after the other, as in `Some(1) == byte`.
fn Checker.leans_on_context(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Array(parts) | Syntax.Tuple(parts) => self.are_literals(parts),
    Syntax.Call(callee, parts) => self.may_be_bare_variant(callee) && self.are_literals(parts),
    _ => self.may_be_bare_variant(written) || self.is_nameless_literal(written),
  }
}

fn Checker.are_literals(&self, parts: Run[SyntaxId]) -> Bool {
  self.tree.expr_lists.slice(parts).all(|part| self.firmness(part) != Firmness.Typed)
}

/// Applies an operator to two values that are not borrows.
pub fn Checker.combine(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  context: Wanted,
  span: Span,
) -> ExprId {
  let text = self.known.text;
  var first = self.type_of(left);
  var second = self.type_of(right);
  if self.is_unknown(first) || self.is_unknown(second) {
    let joins_text = operator == BinaryOperator.Add && (first == text || second == text);
    if !joins_text && !operator.is_shift() { self.unify(first, second); }
    first = self.require(first);
    second = self.require(second);
  }
  if first.is_number() && second.is_number() {
    if self.combine_numbers(operator, left, right, context, span) is Some(result) { return result; }
  } elif first == ERROR || second == ERROR {
    return self.node(ExprKind.Unit, if operator.is_comparison() { BOOL } else { ERROR }, span);
  } elif first == NEVER || second == NEVER {
    return self.node(ExprKind.Block(self.list([left, right]), NOTHING), NEVER, span);
  } elif operator == BinaryOperator.Add && (first == text || second == text) {
    return self.join_texts(left, right, span);
  } elif self.combine_others(operator, left, right, span) is Some(result) {
    return result;
  }
  if self.result_payload(left) is Some(payload) {
    return self.combine(operator, self.peel(payload), right, context, span);
  }
  if self.result_payload(right) is Some(payload) {
    return self.combine(operator, left, self.peel(payload), context, span);
  }
  if self.see_through(left) is Some(inner) {
    return self.combine(operator, inner, right, context, span);
  }
  if self.see_through(right) is Some(inner) {
    return self.combine(operator, left, inner, context, span);
  }
  if self.is_damaged(first) || self.is_damaged(second) { return self.damaged(span); }
  let message = "cannot apply `" + operator.symbol() + "` to " + self.quote_type(first) + " and "
    + self.quote_type(second);
  self.fail_with(
    Diagnostic.error(Code.T001, span, message)
      .advise(self.operator_advice(operator, first, second)),
  )
}

pub fn Checker.operation(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  span: Span,
) -> ExprId {
  let type_id = if operator.is_comparison() { BOOL } else { self.type_of(left) };
  self.node(ExprKind.Binary(operator, left, right), type_id, span)
}

fn Checker.combine_numbers(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  context: Wanted,
  span: Span,
) -> Option[ExprId] {
  let first = self.type_of(left);
  let second = self.type_of(right);
  if first.is_float() != second.is_float() { return None; }
  if first.is_float() && operator >= BinaryOperator.BitAnd && !operator.is_comparison() {
    return None;
  }
  if operator.is_shift() {
    return Some(self.operation(operator, left, self.cast(right, INT), span));
  }
  var common = first;
  if first != second && first.is_float() {
    common = FLOAT64;
  } elif first != second {
    if second.bits() > first.bits() { common = second; }
    if operator.is_comparison() && !(widens(first, common) && widens(second, common)) {
      if first.bits() >= 64 && !first.is_signed() || second.bits() >= 64 && !second.is_signed() {
        return Some(self.compare_across_signs(operator, left, right, span));
      }
      common = INT;
    }
    if context.hint() is Some(hint)
      && self.shallow(hint).is_integer()
      && self.shallow(hint).bits() > common.bits()
    {
      common = self.shallow(hint);
    }
  }
  if common.is_wide()
    && (operator == BinaryOperator.Divide || operator == BinaryOperator.Remainder)
  {
    self.need(Need.WideIntegers);
  }
  Some(self.operation(operator, self.cast(left, common), self.cast(right, common), span))
}

fn Checker.combine_others(
  &mut self,
  operator: BinaryOperator,
  left: ExprId,
  right: ExprId,
  span: Span,
) -> Option[ExprId] {
  let first = self.type_of(left);
  let second = self.type_of(right);
  let is_character = |type_id: TypeId| type_id == CHAR || type_id.is_integer();
  if is_character(first) && is_character(second) && !(first == second && operator.is_comparison()) {
    let (a, b) = (self.character_code(left), self.character_code(right));
    return self.combine_numbers(operator, a, b, Wanted.Anything, span);
  }
  if operator.is_comparison() {
    let is_null = self.form(first) is Type.Pointer(_, PointerKind.Raw)
      && self.kind_of(right) is ExprKind.Integer(0)
      && second == INT;
    return self.compare(
      operator,
      left,
      if is_null { self.coerce(right, first) } else { right },
      span,
    );
  }
  if first == BOOL && second == BOOL && operator >= BinaryOperator.BitAnd && !operator.is_shift() {
    return Some(self.operation(operator, left, right, span));
  }
  if self.types.kind(first) is Type.Pointer(_, PointerKind.Raw)
    && second.is_integer()
    && operator <= BinaryOperator.Subtract
  {
    return Some(self.operation(operator, left, self.cast(right, INT), span));
  }
  let name = self.names.intern(operator.method_name()?);
  if self.types.data_of(first) is Some(data)
    && self.declared_method(first, name) is Some(method)
    && self.takes(method, 2)
    && !self.types.data[data].is_owning
  {
    return Some(self.call_on(method, left, [right], span));
  }
  None
}

/// Accepts a `Char` in arithmetic, or beside an integer, as its code.
fn Checker.character_code(&mut self, node: ExprId) -> ExprId {
  if self.type_of(node) == CHAR { self.coerce(node, INT) } else { node }
}

/// Accepts anything with `to_str` beside a `Str`.
pub fn Checker.check_range(
  &mut self,
  start: SyntaxId,
  end: SyntaxId,
  is_inclusive: Bool,
  span: Span,
) -> ExprId {
  let (low, high) = self.check_operands(start, end, Wanted.Anything);
  let name = self.names.intern(if is_inclusive { "RangeInclusive" } else { "Range" });
  let home = self.common.unwrap_or(self.prelude);
  if self.exported(home, name) is Some(Item.Data(data)) {
    let range = self.fresh_instance(data);
    let callee = Callee.on(self.library_method(range, self.words.new), range);
    return self.call(
      callee,
      None,
      [Argument.Typed(low), Argument.Typed(high)],
      Wanted.Anything,
      span,
    );
  }
  self.want_common();
  self.fail(span, "the library has no type for a range")
}
