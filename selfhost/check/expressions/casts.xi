// `value as T`.
module selfhost.check.expressions.casts

use selfhost.check.expressions.literals.Firmness;
use selfhost.check.expressions.literals.literal_fits;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

pub fn Checker.check_cast(&mut self, written: SyntaxId, target: TypeExprId, span: Span) -> ExprId {
  let to = self.resolve_value_type(target);
  // Under `as` a literal need not fit, so it has whichever type holds it.
  var wanted = Wanted.Anything;
  if self.signed_literal(written) is Some((literal, is_negated)) {
    let unsigned = syntax.IntegerLiteral{ is_decimal: true, ..literal };
    for type_id in [UINT128, INT128, UINT, INT] {
      if literal_fits(unsigned, is_negated, type_id) { wanted = Wanted.Hint(type_id); }
    }
  } elif !to.is_number() && self.firmness(written) == Firmness.Typed {
    wanted = Wanted.Hint(to);
  }
  var value = self.check(written, wanted);
  value = self.result_payload(value).unwrap_or(value);
  let to_pointer = self.types.kind(to) is Type.Pointer(_, _);
  if !to_pointer && !(self.types.kind(to) is Type.Borrow(_, _)) { value = self.peel(value); }
  let from = self.known_type_of(value);
  if from == ERROR || to == ERROR { return self.node(ExprKind.Unit, to, span); }
  let result = if to_pointer || self.types.kind(from) is Type.Pointer(_, _) {
    self.cast_pointer(value, to, span)
  } elif self.converts_by_cast(from, to) {
    if !to.is_integer() && !from.is_number() && from != to { value = self.cast(value, INT); }
    // Even to its own type, a cast gives a value and not a place.
    Some(if from == to { self.take(value) } else { self.cast(value, to) })
  } elif self.could_unify(from, to)
    || self.form(self.referent(to)) is Type.Dyn(_, _)
    || self.argument_of(to, self.known.boxed).is_some()
  {
    Some(self.coerce(value, to))
  } else {
    None
  };
  match result {
    Some(node) => {
      self.frame.body.exprs[node].span = span;
      node
    }
    None => self.fail_on(
      from,
      span,
      "cannot cast " + self.quote_type(from) + " to " + self.quote_type(to),
    ),
  }
}

fn Checker.converts_by_cast(&self, from: TypeId, to: TypeId) -> Bool {
  if self.types.data_of(from) is Some(data) {
    return (to.is_number() || to == CHAR)
      && self.types.data[data].is_enum
      && !self.declarations[data].has_payloads;
  }
  (from.is_number() || from == CHAR || from == BOOL) && (to.is_number() || to == CHAR)
}
