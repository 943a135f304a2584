// Patterns that compare: literals, constants and ranges.
module selfhost.check.statements.pattern_values

use selfhost.check.statements.patterns.Binder;
use selfhost.check.statements.patterns.Subject;
use selfhost.check.vocabulary.*;

/// A constant as the subject's own type, if it can be one.
fn Checker.case_value(&mut self, value: ExprId, subject: Subject) -> ExprId {
  if self.type_of(value).is_integer() && self.shallow(subject.type_id).is_float() {
    return self.mismatch(value, subject.type_id);
  }
  self.coerce(value, subject.type_id)
}

pub fn Checker.match_constant(
  &mut self,
  given: ExprId,
  subject: Subject,
  binder: &mut Binder,
) -> PatternKind {
  let value = self.case_value(given, subject);
  if self.type_of(value) == ERROR || self.shallow(subject.type_id) == ERROR {
    return self.refuse(binder);
  }
  match self.kind_of(value) {
    ExprKind.Integer(bits) => PatternKind.Integer(bits),
    ExprKind.Construct(variant, fields) if fields.is_empty() =>
      PatternKind.Fields(variant, Run[PatternId].empty()),
    _ => {
      let span = self.span_of(value);
      let tested = self.new_local(self.words.blank, subject.type_id, LocalKind.Binding, span);
      PatternKind.Test(
        tested,
        self.combine(BinaryOperator.Equal, self.local(tested, span), value, Wanted.Anything, span),
      )
    }
  }
}

pub fn Checker.match_range(
  &mut self,
  start: SyntaxId,
  end: SyntaxId,
  is_inclusive: Bool,
  subject: Subject,
  binder: &mut Binder,
) -> PatternKind {
  let low = self.case_value(self.check(start, Wanted.Hint(subject.type_id)), subject);
  let high = self.case_value(self.check(end, Wanted.Hint(subject.type_id)), subject);
  let span = self.span_of(low).to(self.span_of(high));
  if self.type_of(low) == ERROR || self.type_of(high) == ERROR { return self.refuse(binder); }
  if self.kind_of(low) is ExprKind.Integer(first) && self.kind_of(high) is ExprKind.Integer(bound) {
    let bias = if self.type_of(low) == UINT { Int.min_value() } else { 0 };
    if first + bias < bound + bias || (first == bound && is_inclusive) {
      return PatternKind.Range(first, if is_inclusive { bound } else { bound - 1 });
    }
    self.complain(span, "this range is empty");
    return self.refuse(binder);
  }
  let tested = self.new_local(self.words.blank, subject.type_id, LocalKind.Binding, span);
  let above =
    self.combine(BinaryOperator.GreaterEqual, self.local(tested, span), low, Wanted.Anything, span);
  let operator = if is_inclusive { BinaryOperator.LessEqual } else { BinaryOperator.Less };
  let below = self.combine(operator, self.local(tested, span), high, Wanted.Anything, span);
  PatternKind.Test(tested, self.node(ExprKind.And(above, below), BOOL, span))
}
