//! Implicit conversions, and `as`.

use super::body::Checker;
use super::expressions::signed_literal;
use super::places::unborrowed;
use crate::source::{Error, Outcome, Position};
use crate::syntax::{Comparison, Node};
use crate::tree::{Kind, Term};
use crate::types::{Head, Type};

const REPLACEMENT_CHARACTER: i64 = 0xFFFD;

pub fn convert(term: Term, ty: Type) -> Term {
    match term.kind {
        Kind::Constant(value) if !term.ty.is_float() && !ty.is_float() => {
            Term::constant(ty.wrap(value), ty, term.at)
        }
        _ => term.wrap(ty, Kind::Convert),
    }
}

impl Checker<'_> {
    pub fn coerce(&mut self, term: Term, target: Type) -> Outcome<Term> {
        let (source, at) = (term.ty, term.at);
        if source.is_never() {
            return Ok(term.discarded(target));
        }
        if source.unify(target) {
            return Ok(term);
        }
        if source.widens_to(target) {
            return Ok(convert(term, target));
        }
        if let Head::Borrow { mutable } = source.head()
            && let Some(converted) = self.coerce_borrow(term, mutable, target)?
        {
            return Ok(converted);
        }
        if target.is_never() && !self.program.errors.0.is_empty() {
            return Err(Error::Reported);
        }
        let borrows = target.is_borrow() != source.is_borrow() || target.head() == self.known.slice;
        let advice =
            if borrows { " (an automatic `&` or `*` is outside the bootstrap subset)" } else { "" };
        at.error(format!("expected `{target}`, found `{source}`{advice}"))
    }

    fn coerce_borrow(
        &mut self,
        term: Term,
        is_mutable: bool,
        target: Type,
    ) -> Outcome<Option<Term>> {
        let referent = term.ty.element();
        Ok(match target.head() {
            Head::Borrow { mutable: true } if !is_mutable => None,
            Head::Borrow { .. } | Head::Pointer if referent.unify(target.element()) => {
                Some(term.retyped(target))
            }
            Head::Pointer if referent.is_array() => {
                referent.element().unify(target.element()).then(|| term.retyped(target))
            }
            Head::Borrow { mutable } if referent.has_attribute("wrapper") => {
                let contents = self.follow(term.deref())?;
                let borrow = self.borrow(contents, mutable)?;
                self.coerce_borrow(borrow, mutable, target)?
            }
            head if head == self.known.slice && self.is_sequence(referent) => {
                Some(self.as_slice(term.deref())?).filter(|slice| slice.ty.unify(target))
            }
            _ => None,
        })
    }

    /// Passes a place or a value for a parameter, in a call that the compiler makes.
    pub fn adapt(&mut self, term: Term, parameter: Type) -> Outcome<Term> {
        let argument = match parameter.head() {
            Head::Borrow { mutable } if !term.ty.is_borrow() => self.borrow(term, mutable)?,
            _ => self.read(term),
        };
        self.coerce(argument, parameter)
    }

    /// Whether `ty` is an array or a `Vec`.
    pub fn is_sequence(&self, ty: Type) -> bool {
        ty.is_array() || ty.head() == self.known.vector
    }

    pub fn as_slice(&mut self, sequence: Term) -> Outcome<Term> {
        let Head::Array { length } = sequence.ty.head() else {
            return self.project(sequence, "as_slice", "as_mut_slice", Vec::new());
        };
        self.lend(&sequence);
        let (element, at) = (sequence.ty.element(), sequence.at);
        let data = self.borrow(sequence, false)?.retyped(element.pointer());
        let parts = vec![(0, data), (1, Term::int(length, at))];
        let ty = Type::new(self.known.slice, vec![element]);
        Ok(Term::new(Kind::Construct { variant: 0, parts }, ty, at))
    }

    pub fn cast(&mut self, operand: Node, target: Node, at: Position) -> Outcome<Term> {
        let target = self.resolve_type(target)?;
        if let Some((value, "")) = signed_literal(operand).filter(|_| target.is_integer()) {
            return Ok(Term::constant(target.wrap(value as i64), target, at));
        }
        let mut term = self.check(operand, None)?;
        if target.head() != Head::Pointer
            && term.ty.is_borrow()
            && unborrowed(term.clone()).ty.is_scalar()
        {
            return at.outside_subset("a cast of a borrow, without `*`,");
        }
        if term.ty.is_bare_enum() && !target.is_enum() {
            term = term.tag();
        }
        let source = term.ty;
        match (source.head(), target.head()) {
            _ if source.unify(target) => Ok(self.read(term).into_value()),
            (Head::Integer { .. }, Head::Char) => Ok(self.scalar_value(term)),
            (
                Head::Integer { .. } | Head::Float { .. } | Head::Char | Head::Bool,
                Head::Integer { .. } | Head::Float { .. },
            )
            | (Head::Pointer | Head::Borrow { .. } | Head::Integer { .. }, Head::Pointer)
            | (Head::Pointer, Head::Integer { .. }) => Ok(convert(term, target)),
            _ => {
                at.error(format!("`{source}` cannot be cast to `{target}` in the bootstrap subset"))
            }
        }
    }

    /// An integer as a `Char`.
    fn scalar_value(&mut self, integer: Term) -> Term {
        let (at, mut statements) = (integer.at, Vec::new());
        let code = self.temporary(convert(integer, Type::UINT), &mut statements);
        let below =
            |limit| code.clone().compare(Comparison::Less, Term::constant(limit, Type::UINT, at));
        let is_valid = below(0xD800).or(below(0xE000).not().and(below(0x11_0000)));
        let replacement = Term::constant(REPLACEMENT_CHARACTER, Type::CHAR, at);
        let choose = |test| Kind::If(test, convert(code, Type::CHAR).into(), replacement.into());
        is_valid.wrap(Type::CHAR, choose).after(statements)
    }
}
