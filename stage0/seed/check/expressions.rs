//! Checks an expression of any form, and types literals.
//!
//! Types flow both ways: `check` takes a hint of what the context wants, and gives a term with
//! its actual type. Where several expressions must agree, those with a type of their own are
//! checked first, and lend it to the literals.

use super::body::{Binding, Checker};
use super::names::Meaning;
use crate::source::{Error, Outcome, Position};
use crate::syntax::{ExprKind, Name, Node};
use crate::tree::{Code, Kind, Template, Term};
use crate::types::{Head, Type};

/// How much an expression's type depends on its context. Those that depend least sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flexibility {
    Typed,
    Float,
    Integer,
    Closure,
}

pub fn flexibility(node: Node) -> Flexibility {
    match &node.kind {
        ExprKind::Float(_, "") => Flexibility::Float,
        ExprKind::Integer(_, "") | ExprKind::Name("null") => Flexibility::Integer,
        ExprKind::Return(_) | ExprKind::Break(_) | ExprKind::Continue(_) => Flexibility::Integer,
        ExprKind::Call(callee, _)
            if matches!(callee.kind, ExprKind::Name("panic" | "unreachable")) =>
        {
            Flexibility::Integer
        }
        ExprKind::Closure { .. } => Flexibility::Closure,
        ExprKind::Negate(operand) | ExprKind::Complement(operand) => flexibility(operand),
        ExprKind::Borrow { operand, .. } => flexibility(operand),
        ExprKind::Arithmetic(operator, left, _) if operator.is_shift() => flexibility(left),
        ExprKind::Arithmetic(_, left, right) => match flexibility(right) {
            Flexibility::Typed => Flexibility::Typed,
            other => other.min(flexibility(left)),
        },
        ExprKind::Block { statements, value } => {
            value.or(statements.last().copied()).map_or(Flexibility::Typed, flexibility)
        }
        ExprKind::If { then, otherwise: Some(otherwise), .. } => match flexibility(then) {
            Flexibility::Typed => Flexibility::Typed,
            other => other.min(flexibility(otherwise)),
        },
        ExprKind::Match(_, arms) => {
            arms.iter().map(|arm| flexibility(arm.body)).min().unwrap_or(Flexibility::Typed)
        }
        _ => Flexibility::Typed,
    }
}

/// The indices of `nodes`, in the order in which to check them.
pub fn checking_order(nodes: &[Node]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_cached_key(|&index| flexibility(nodes[index]));
    order
}

/// The value of an integer literal, with its sign, and its suffix.
pub fn signed_literal(node: Node) -> Option<(i128, Name)> {
    match node.kind {
        ExprKind::Integer(value, suffix) => Some((value.min(1 << 100) as i128, suffix)),
        ExprKind::Negate(operand) => {
            signed_literal(operand).map(|(value, suffix)| (-value, suffix))
        }
        _ => None,
    }
}

pub fn float(digits: &str, ty: Type, at: Position) -> Term {
    let bits = match ty.bits() {
        32 => digits.parse().map(|value: f32| value.to_bits().into()),
        _ => digits.parse().map(f64::to_bits),
    };
    Term::constant(bits.expect("the lexer gives only valid digits") as i64, ty, at)
}

fn integer(value: i128, suffix: Name, hint: Option<Type>, node: Node) -> Outcome<Term> {
    let hint = hint.filter(|ty| ty.is_integer() || ty.is_float());
    let ty = Type::predefined(suffix).or(hint).unwrap_or(Type::INT);
    if ty.is_float() {
        return Ok(float(&value.to_string(), ty, node.at));
    }
    let half = 1i128 << (ty.bits() - 1);
    let is_bit_pattern = ty.bits() == 64 && node.at.file.text[node.at.offset..].starts_with("0x");
    let range = if ty.is_signed() && !is_bit_pattern { -half..half } else { 0..2 * half };
    if !range.contains(&value) {
        return node.at.error(format!("this literal does not fit `{ty}`"));
    }
    Ok(Term::constant(value as i64, ty, node.at))
}

impl Checker<'_> {
    /// An expression whose value is used, converted to `ty`.
    pub fn expect(&mut self, node: Node, ty: Type) -> Outcome<Term> {
        let value = self.value(node, Some(ty))?;
        self.coerce(value, ty)
    }

    /// An expression whose value is used.
    pub fn value(&mut self, node: Node, hint: Option<Type>) -> Outcome<Term> {
        let term = self.check(node, hint)?;
        Ok(self.read(term))
    }

    /// Any expression. A place stays a place.
    pub fn check(&mut self, node: Node, hint: Option<Type>) -> Outcome<Term> {
        let (at, hint) = (node.at, hint.filter(|ty| !ty.is_unknown() && !ty.is_never()));
        if let Some((value, suffix)) = signed_literal(node) {
            return integer(value, suffix, hint, node);
        }
        if let Some(meaning) = self.meaning(node, true)? {
            return self.named_value(meaning, at);
        }
        match &node.kind {
            ExprKind::Float(digits, suffix) => {
                let ty = Type::predefined(suffix).or(hint).filter(|ty| ty.is_float());
                Ok(float(digits, ty.unwrap_or(Type::FLOAT), at))
            }
            ExprKind::Bool(value) => Ok(Term::truth(*value, at)),
            ExprKind::Char(value) => Ok(Term::constant(*value as i64, Type::CHAR, at)),
            ExprKind::Text(text) => Ok(self.text(text, at)),
            ExprKind::Name(name) => self.variable(name, at),
            ExprKind::Field(base, name) => {
                self.check(base, None).and_then(|base| self.field(base, name, at))
            }
            ExprKind::Index(base, indices) => {
                self.check(base, None).and_then(|base| self.element(base, indices, at))
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, hint, at),
            ExprKind::Intrinsic(name, arguments) => self.intrinsic(name, arguments, hint, at),
            ExprKind::Try(operand) => self.propagate(operand, at),
            ExprKind::Pre(operand) => self.value_on_entry(operand, at),
            ExprKind::Negate(operand) => self.negate(operand, hint, at),
            ExprKind::Complement(operand) => self.complement(operand, hint, at),
            ExprKind::Not(operand) => Ok(self.closed_condition(operand)?.not()),
            ExprKind::Borrow { mutable, operand } => {
                self.borrow_expression(operand, *mutable, hint)
            }
            ExprKind::Deref(operand) => self.deref_expression(operand),
            ExprKind::Cast(operand, ty) => self.cast(operand, ty, at),
            ExprKind::Arithmetic(operator, left, right) => {
                self.binary(*operator, left, right, hint, at)
            }
            ExprKind::Compare(comparison, left, right) => {
                let (left, right) = self.operands(left, right, None)?;
                self.compare(*comparison, Term { at, ..left }, right)
            }
            ExprKind::And(left, right) => Ok(self.condition(left)?.and(self.condition(right)?)),
            ExprKind::Or(left, right) => {
                Ok(self.closed_condition(left)?.or(self.closed_condition(right)?))
            }
            ExprKind::Implies(left, right) => {
                self.scoped(|this| Ok(this.condition(left)?.not().or(this.condition(right)?)))
            }
            ExprKind::Is(subject, pattern) => self.is_expression(subject, pattern),
            ExprKind::Range { .. } => at.outside_subset("a range anywhere but in a `for`"),
            ExprKind::Tuple(parts) => self.tuple(parts, hint, at),
            ExprKind::Array(elements) => self.array(elements, hint, at),
            ExprKind::Repeat { element, count } => self.repeat(element, count, hint, at),
            ExprKind::Struct { path, fields, base } => {
                self.struct_literal(path, fields, *base, hint)
            }
            ExprKind::Closure { parameters, result, body } => {
                self.closure(parameters, *result, body, hint)
            }
            ExprKind::Block { statements, value } => Ok(self.block(statements, *value, hint, at)),
            ExprKind::Unsafe(block) => self.unsafe_block(block, hint, at),
            ExprKind::If { condition, then, otherwise } => {
                self.if_expression(condition, then, *otherwise, hint)
            }
            ExprKind::Match(subject, arms) => self.match_expression(subject, arms, hint, at),
            ExprKind::Loop { label, condition, body } => self.while_loop(*label, *condition, body),
            ExprKind::For { label, pattern, source, body } => {
                self.for_loop(*label, pattern, source, body)
            }
            ExprKind::Let { pattern, annotation, value } => {
                self.let_statement(pattern, *annotation, *value)
            }
            ExprKind::Constant(constant) => self.local_constant(constant),
            ExprKind::Assign { operator, place, value } => self.assignment(*operator, place, value),
            ExprKind::Return(value) => self.return_statement(*value, at),
            ExprKind::Break(label) => self.jump(*label, true, at),
            ExprKind::Continue(label) => self.jump(*label, false, at),
            ExprKind::Unsupported(feature) => at.outside_subset(feature),
            _ => at.error("expected a value, found a type"),
        }
    }

    pub fn text(&self, text: &'static str, at: Position) -> Term {
        Term::new(Kind::Text(text), self.text_type(), at)
    }

    /// A condition, whose `is` bindings stay in scope.
    pub fn condition(&mut self, node: Node) -> Outcome<Term> {
        self.expect(node, Type::BOOL)
    }

    fn closed_condition(&mut self, node: Node) -> Outcome<Term> {
        self.scoped(|this| this.condition(node))
    }

    fn variable(&mut self, name: Name, at: Position) -> Outcome<Term> {
        match self.binding(name).cloned() {
            Some(Binding::Variable(local)) => Ok(self.use_variable(local, at)),
            Some(Binding::Constant(value)) => Ok(Term { at, ..value }),
            Some(Binding::Broken) => Err(Error::Reported),
            None if name == "null" => Ok(Term::constant(0, Type::unknown().pointer(), at)),
            None => at.error(format!("unknown name `{name}`")),
        }
    }

    pub fn named_value(&mut self, meaning: Meaning, at: Position) -> Outcome<Term> {
        match meaning {
            Meaning::Global(global) => self.global(global, at),
            Meaning::Variant(ty, variant) => self.variant(ty, variant, &[], None, at),
            Meaning::Function(choice) => {
                let ty = self.signature(&choice)?.as_type();
                let callee = self.callee(Template::Function(choice.function), choice.arguments, at);
                Ok(Term::new(Kind::FunctionValue(Code::Function(callee)), ty, at))
            }
            Meaning::Type(ty, _) if ty.is_unit() => Ok(Term::unit(at)),
            _ => at.error("expected a value"),
        }
    }

    fn borrow_expression(
        &mut self,
        operand: Node,
        mutable: bool,
        hint: Option<Type>,
    ) -> Outcome<Term> {
        let is_literal = matches!(operand.kind, ExprKind::Array(_) | ExprKind::Repeat { .. });
        if is_literal && hint.is_some_and(|ty| ty.head() == self.known.slice) {
            return self.check(operand, hint);
        }
        let hint = hint.filter(|ty| ty.is_borrow()).map(Type::element);
        let place = self.check(operand, hint)?;
        self.lend(&place);
        self.borrow(place, mutable)
    }

    fn deref_expression(&mut self, operand: Node) -> Outcome<Term> {
        let operand = self.check(operand, None)?;
        if operand.ty.head() == Head::Pointer {
            self.require_unsafe("reading through a raw pointer", operand.at)?;
            return Ok(operand.deref());
        }
        if !self.is_indirect(operand.ty) {
            return operand.at.error(format!("`{}` is not a borrow or a pointer", operand.ty));
        }
        self.follow(operand)
    }

    fn unsafe_block(&mut self, block: Node, hint: Option<Type>, at: Position) -> Outcome<Term> {
        if !self.is_direct {
            return at.outside_subset("a confined block (one without `#[unsafe_direct]`)");
        }
        let outer = std::mem::replace(&mut self.in_unsafe, true);
        let outcome = self.check(block, hint);
        self.in_unsafe = outer;
        outcome
    }

    pub fn require_unsafe(&self, action: &str, at: Position) -> Outcome<()> {
        if self.in_unsafe { Ok(()) } else { at.error(format!("{action} needs an `unsafe` block")) }
    }
}
