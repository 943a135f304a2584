//! Arithmetic, comparisons and assignment.

use super::body::Checker;
use super::expressions::{Flexibility, flexibility, float};
use super::places::unborrowed;
use crate::source::{Outcome, Position};
use crate::syntax::{Arithmetic, Comparison, Node};
use crate::tree::{Kind, Supplied, Term};
use crate::types::{Head, Type};

fn fold(operator: Arithmetic, left: i64, right: i64, ty: Type) -> Option<i64> {
    let count = right as u32 % u32::from(ty.bits());
    Some(ty.wrap(match operator {
        Arithmetic::Add => left.wrapping_add(right),
        Arithmetic::Subtract => left.wrapping_sub(right),
        Arithmetic::Multiply => left.wrapping_mul(right),
        Arithmetic::Divide if ty.is_signed() => left.checked_div(right)?,
        Arithmetic::Divide => (left as u64).checked_div(right as u64)? as i64,
        Arithmetic::Remainder if ty.is_signed() => left.checked_rem(right)?,
        Arithmetic::Remainder => (left as u64).checked_rem(right as u64)? as i64,
        Arithmetic::And => left & right,
        Arithmetic::Or => left | right,
        Arithmetic::Xor => left ^ right,
        Arithmetic::ShiftLeft => left << count,
        Arithmetic::ShiftRight if ty.is_signed() => left >> count,
        Arithmetic::ShiftRight => (left as u64 >> count) as i64,
    }))
}

pub fn arithmetic(operator: Arithmetic, left: Term, right: Term) -> Term {
    let ty = left.ty;
    if let (Kind::Constant(first), Kind::Constant(second)) = (&left.kind, &right.kind)
        && ty.is_integer()
        && let Some(value) = fold(operator, *first, *second, ty)
    {
        return Term::constant(value, ty, left.at);
    }
    left.wrap(ty, |left| Kind::Arithmetic(operator, left, right.into()))
}

/// Requires two operands to have one type.
pub fn agree(left: &Term, right: &Term) -> Outcome<()> {
    if left.ty.unify(right.ty) {
        return Ok(());
    }
    left.at.outside_subset(&format!("an operation on `{}` and `{}`", left.ty, right.ty))
}

impl Checker<'_> {
    /// The context guides only an operand with no type of its own.
    fn operand(&mut self, node: Node, hint: Option<Type>) -> Outcome<Term> {
        self.check(node, hint.filter(|_| flexibility(node) != Flexibility::Typed))
    }

    /// Checks two operands so that a literal takes the type of the other one.
    pub fn operands(
        &mut self,
        left: Node,
        right: Node,
        hint: Option<Type>,
    ) -> Outcome<(Term, Term)> {
        let (first, second) = (flexibility(left), flexibility(right));
        let hint = hint.filter(|_| first.min(second) != Flexibility::Typed);
        if second < first {
            let right = self.check(right, hint)?;
            Ok((self.check(left, Some(right.ty))?, right))
        } else {
            let left = self.check(left, hint)?;
            let right = self.check(right, Some(left.ty).filter(|ty| ty.head() != Head::Pointer))?;
            Ok((left, right))
        }
    }

    pub fn negate(&mut self, operand: Node, hint: Option<Type>, at: Position) -> Outcome<Term> {
        let operand = self.operand(operand, hint)?;
        let ty = operand.ty;
        match (ty.head(), &operand.kind) {
            (Head::Integer { .. }, _) => {
                Ok(arithmetic(Arithmetic::Subtract, Term::constant(0, ty, at), operand))
            }
            (Head::Float { bits }, Kind::Constant(value)) => {
                Ok(Term::constant(value ^ 1 << (bits - 1), ty, at))
            }
            (Head::Float { .. }, _) => {
                Ok(arithmetic(Arithmetic::Subtract, float("-0", ty, at), operand))
            }
            _ => at.error(format!("`{ty}` cannot be negated")),
        }
    }

    pub fn complement(&mut self, operand: Node, hint: Option<Type>, at: Position) -> Outcome<Term> {
        let operand = self.operand(operand, hint)?;
        if !operand.ty.is_integer() {
            return at.error(format!("`~` needs an integer, not `{}`", operand.ty));
        }
        let ones = Term::constant(operand.ty.wrap(-1), operand.ty, at);
        Ok(arithmetic(Arithmetic::Xor, operand, ones))
    }

    pub fn binary(
        &mut self,
        operator: Arithmetic,
        left: Node,
        right: Node,
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        let (left, right) = if operator.is_shift() {
            (self.operand(left, hint)?, self.check(right, None)?)
        } else {
            self.operands(left, right, hint)?
        };
        let left = Term { at, ..left };
        if left.ty.head() == self.known.text && operator == Arithmetic::Add {
            agree(&left, &right)?;
            let left = if right.is_pure() { left } else { left.into_value() };
            return self.call_method(left, "concat", vec![right]);
        }
        if left.ty.head() == Head::Pointer {
            return pointer_arithmetic(operator, left, right);
        }
        let right = self.right_operand(operator, &left, right)?;
        Ok(arithmetic(operator, left, right))
    }

    /// Checks that the operator applies, and guards a divisor against zero.
    fn right_operand(&mut self, operator: Arithmetic, left: &Term, right: Term) -> Outcome<Term> {
        if !(operator.is_shift() && right.ty.is_integer()) {
            agree(left, &right)?;
        }
        if left.ty.is_unknown() {
            left.ty.unify(Type::INT);
        }
        let is_bitwise = matches!(operator, Arithmetic::And | Arithmetic::Or | Arithmetic::Xor);
        let applies = match left.ty.head() {
            Head::Integer { .. } => true,
            Head::Float { .. } => !is_bitwise && !operator.is_shift(),
            Head::Bool => is_bitwise,
            _ => false,
        };
        if !applies {
            return left.at.error(format!("this operator does not apply to `{}`", left.ty));
        }
        let is_nonzero = matches!(right.kind, Kind::Constant(value) if value != 0);
        if !operator.is_division() || left.ty.is_float() || is_nonzero {
            return Ok(right);
        }
        let (at, mut statements) = (left.at, Vec::new());
        let divisor = self.temporary(right, &mut statements);
        let is_zero = divisor.clone().compare(Comparison::Equal, Term::constant(0, left.ty, at));
        statements.push(is_zero.then(self.call_hook("panic_division", Vec::new(), at)?));
        Ok(divisor.after(statements))
    }

    pub fn compare(&mut self, comparison: Comparison, left: Term, right: Term) -> Outcome<Term> {
        if left.ty.is_borrow() && right.ty.is_borrow() {
            return self.compare(comparison, unborrowed(left), unborrowed(right));
        }
        agree(&left, &right)?;
        let (ty, at) = (left.ty, left.at);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let method = if is_equality { Supplied::Equal } else { Supplied::Compare };
        if ty.is_scalar() {
            return Ok(left.compare(comparison, right));
        }
        if self.own_method(ty, method.name(), at)?.is_none() {
            if ty.is_bare_enum() {
                return Ok(left.tag().compare(comparison, right.tag()));
            }
            // An id compares as the integer in it.
            if ty.is_struct()
                && let &[only] = self.program.field_types(ty, 0)
                && only.is_integer()
            {
                return Ok(left.overlay(only).compare(comparison, right.overlay(only)));
            }
        }
        let may_change = !right.is_pure() && ty.is_known() && !self.program.is_owning(ty);
        let left = if may_change { left.into_value() } else { left };
        let outcome = self.call_supplied(method, left, Some(right))?;
        Ok(match comparison {
            Comparison::Equal => outcome,
            Comparison::NotEqual => outcome.not(),
            _ => outcome.compare(comparison, Term::int(0, at)),
        })
    }

    /// The place's own operands are evaluated first, then the value, and the place is found last.
    pub fn assignment(
        &mut self,
        operator: Option<Arithmetic>,
        place: Node,
        value: Node,
    ) -> Outcome<Term> {
        let mut place = self.check(place, None)?;
        if !place.is_place() || matches!(place.kind, Kind::Text(_)) {
            return place.at.error("this cannot be assigned to");
        }
        if place.ty.head() == self.known.text && operator == Some(Arithmetic::Add) {
            let value = self.expect(value, place.ty)?;
            return self.call_method(place, "append", vec![value]);
        }
        self.change(&mut place)?;
        self.stores_view |= place.ty.is_known() && self.program.is_view(place.ty);
        let is_step = place.ty.head() == Head::Pointer && operator.is_some();
        let value = match operator {
            None => self.expect(value, place.ty)?,
            Some(Arithmetic::Add | Arithmetic::Subtract) if is_step => {
                arithmetic(Arithmetic::Multiply, self.expect(value, Type::INT)?, stride(&place))
            }
            Some(operator) => {
                let is_count = operator.is_shift();
                let value =
                    if is_count { self.check(value, None)? } else { self.expect(value, place.ty)? };
                self.right_operand(operator, &place, value)?
            }
        };
        let mut statements = Vec::new();
        if !(matches!(value.kind, Kind::Constant(_)) || place.is_pure() && value.is_pure()) {
            self.hoist_operands(&mut place, &mut statements);
        }
        Ok(place
            .wrap(Type::UNIT, |place| Kind::Assign(operator, place, value.into()))
            .after(statements))
    }
}

fn stride(pointer: &Term) -> Term {
    Term::new(Kind::SizeOf(pointer.ty.element()), Type::INT, pointer.at)
}

fn pointer_arithmetic(operator: Arithmetic, pointer: Term, right: Term) -> Outcome<Term> {
    let (at, size, is_count) = (pointer.at, stride(&pointer), right.ty.is_integer());
    let is_distance = !is_count && pointer.ty.unify(right.ty);
    let right = right.wrap(Type::INT, Kind::Convert);
    match operator {
        Arithmetic::Add if is_count => Ok(pointer.offset(right)),
        Arithmetic::Subtract if is_count => {
            Ok(pointer.offset(arithmetic(operator, Term::int(0, at), right)))
        }
        Arithmetic::Subtract if is_distance => {
            let bytes = arithmetic(operator, pointer.wrap(Type::INT, Kind::Convert), right);
            Ok(arithmetic(Arithmetic::Divide, bytes, size))
        }
        _ => at.error("this operator does not apply to a pointer"),
    }
}
