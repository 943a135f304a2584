// Number literals, which take their type from their surroundings.
module selfhost.check.expressions.literals

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.syntax.tree.IntegerLiteral;
use selfhost.syntax.tree.Suffix;

/// How much say an operand has over the type of an operation, least first.
pub enum Firmness { IntegerLiteral, FloatLiteral, Typed }

/// How far into an expression to look for anything but literals. It keeps long chains linear.
const LOOKAHEAD: Int = 12;

pub fn Checker.firmness(&self, written: SyntaxId) -> Firmness {
  self.firmness_within(written, LOOKAHEAD)
}

fn Checker.firmness_within(&self, written: SyntaxId, depth: Int) -> Firmness {
  if depth == 0 { return Firmness.Typed; }
  match self.tree.exprs[written].kind {
    Syntax.Integer(literal) if self.tree.integers[literal].suffix == Suffix.Absent =>
      Firmness.IntegerLiteral,
    Syntax.Float(_, Suffix.Absent) => Firmness.FloatLiteral,
    Syntax.Unary(syntax.UnaryOperator.Negate | syntax.UnaryOperator.Complement, operand) => {
      self.firmness_within(operand, depth - 1)
    }
    Syntax.Binary(syntax.BinaryOperator.ShiftLeft | syntax.BinaryOperator.ShiftRight, left, _) => {
      self.firmness_within(left, depth - 1)
    }
    Syntax.Binary(operator, left, right) if operator < syntax.BinaryOperator.Equal => {
      let last = self.firmness_within(right, depth - 1);
      if last == Firmness.Typed { return last; }
      let first = self.firmness_within(left, depth - 1);
      if first > last { first } else { last }
    }
    _ => Firmness.Typed,
  }
}

fn suffix_type(suffix: Suffix) -> Option[TypeId] {
  Some(match suffix {
    Suffix.Absent => return None,
    Suffix.I8 => INT8,
    Suffix.I16 => INT16,
    Suffix.I32 => INT32,
    Suffix.I64 => INT,
    Suffix.U8 => UINT8,
    Suffix.U16 => UINT16,
    Suffix.U32 => UINT32,
    Suffix.U64 => UINT,
    Suffix.F32 => FLOAT32,
    Suffix.F64 => FLOAT64,
  })
}

fn Checker.wanted_type(&self, wanted: Wanted) -> TypeId {
  if wanted.hint() is Some(hint) { self.referent(hint) } else { UNIT }
}

pub fn literal_fits(literal: IntegerLiteral, is_negated: Bool, type_id: TypeId) -> Bool {
  let is_zero = literal.low == 0 && literal.high == 0;
  if !type_id.is_signed() && is_negated { return is_zero; }
  let top: UInt64 = 1 << 63;
  if type_id == INT128 {
    return literal.high < top || (is_negated && literal.high == top && literal.low == 0);
  }
  if type_id == UINT128 { return true; }
  if literal.high != 0 { return false; }
  if type_id == UINT || (type_id == INT && !literal.is_decimal && !is_negated) { return true; }
  let one: UInt64 = 1;
  let limit = one << (type_id.bits() - type_id.is_signed() as Int);
  literal.low < limit || (is_negated && literal.low == limit)
}

pub fn Checker.check_integer(
  &mut self,
  literal: IntegerLiteral,
  is_negated: Bool,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let hint = self.wanted_type(wanted);
  let is_small = literal.high == 0 && literal.low as Int >= 0 && literal.suffix == Suffix.Absent;
  if is_small && !is_negated && (hint == INT || hint == UNIT) {
    return self.node(ExprKind.Integer(literal.low as Int), INT, span);
  }
  let type_id = suffix_type(literal.suffix).unwrap_or(if hint.is_number() { hint } else { INT });
  if type_id.is_float() {
    let size = literal.high as Float64 * 18446744073709551616.0 + literal.low as Float64;
    return self.float(if is_negated { -size } else { size }, type_id, span);
  }
  if !literal_fits(literal, is_negated, type_id) {
    if hint == ERROR { return self.damaged(span); }
    let message = self.quote_source(span) + " does not fit " + self.quote_type(type_id);
    let help = "use a wider type, or `as` to keep only the bits that fit";
    return self.fail_with(Diagnostic.error(Code.T001, span, message).help(help));
  }
  let low = (if is_negated { 0 - literal.low } else { literal.low }) as Int;
  if !type_id.is_wide() { return self.integer(low, type_id, span); }
  let high = if is_negated { ~literal.high + (literal.low == 0) as UInt64 } else { literal.high };
  self.wide_integer(low, high as Int, type_id, span)
}

pub fn Checker.check_float(
  &mut self,
  text: Name,
  suffix: Suffix,
  wanted: Wanted,
  span: Span,
) -> ExprId {
  let hint = self.wanted_type(wanted);
  let type_id = suffix_type(suffix).unwrap_or(if hint.is_float() { hint } else { FLOAT64 });
  let digits = self.names.text(text);
  let value = if type_id == FLOAT32 {
    digits.parse_float32().map(|single| single as Float64)
  } else {
    digits.parse_float()
  };
  match value {
    Ok(number) if number - number == 0.0 => self.float(number, type_id, span),
    _ => self.fail(span, self.quote_source(span) + " does not fit " + self.quote_type(type_id)),
  }
}

pub fn Checker.float(&mut self, value: Float64, type_id: TypeId, span: Span) -> ExprId {
  self.node(ExprKind.Float(round_to(value, type_id)), type_id, span)
}

pub fn round_to(value: Float64, type_id: TypeId) -> Float64 {
  if type_id == FLOAT32 { value as Float32 as Float64 } else { value }
}

/// `value` cut to the width of an integer type, and extended again by its sign.
pub fn wrap_to(value: Int, type_id: TypeId) -> Int {
  if !type_id.is_integer() || type_id.bits() >= 64 { return value; }
  let spare = 64 - type_id.bits();
  if type_id.is_signed() {
    (value << spare) >> spare
  } else {
    ((value << spare) as UInt >> spare) as Int
  }
}

/// Whether a constant of type `from` has the same value in the integer type `to`.
pub fn constant_fits(value: Int, from: TypeId, to: TypeId) -> Bool {
  (value >= 0 || from.is_signed() == to.is_signed() && !to.is_wide()) && wrap_to(value, to) == value
}

/// An integer literal with its sign, if that is all the expression is.
pub fn Checker.signed_literal(&self, written: SyntaxId) -> Option[(IntegerLiteral, Bool)] {
  match self.tree.exprs[written].kind {
    Syntax.Integer(literal) => Some((self.tree.integers[literal], false)),
    Syntax.Unary(syntax.UnaryOperator.Negate, operand) => match self.tree.exprs[operand].kind {
      Syntax.Integer(literal) => Some((self.tree.integers[literal], true)),
      _ => None,
    },
    _ => None,
  }
}
