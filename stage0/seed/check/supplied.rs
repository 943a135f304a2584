//! The `clone`, `eq`, `compare` and `hash` of types that do not declare their own.

use super::body::{Checker, Role};
use super::conversions::convert;
use super::places::unborrowed;
use crate::source::{Outcome, Position};
use crate::syntax::{Arithmetic, Comparison};
use crate::tree::{Arm, Kind, Routine, Supplied, Template, Term};
use crate::types::{Head, Type};

fn result_type(method: Supplied, ty: Type) -> Type {
    match method {
        Supplied::Clone => ty,
        Supplied::Equal => Type::BOOL,
        Supplied::Compare => Type::INT,
        Supplied::Hash => Type::UINT,
    }
}

fn leave(value: Term) -> Term {
    value.wrap(Type::NEVER, Kind::Return)
}

impl Checker<'_> {
    /// Calls the type's own method, or else the supplied one.
    pub fn call_supplied(
        &mut self,
        method: Supplied,
        receiver: Term,
        other: Option<Term>,
    ) -> Outcome<Term> {
        let (ty, at) = (receiver.ty, receiver.at);
        let places = std::iter::once(receiver).chain(other);
        if let Some(choice) = self.own_method(ty, method.name(), at)? {
            return self.call_with(choice, places.collect(), at);
        }
        let arguments = places.map(|place| place.address(false)).collect();
        let callee = self.callee(Template::Supplied(method), vec![ty], at);
        Ok(Term::call(callee, arguments, result_type(method, ty), at))
    }

    pub fn supplied(&mut self, method: Supplied, ty: Type, at: Position) -> Outcome<Routine> {
        let count = if matches!(method, Supplied::Equal | Supplied::Compare) { 2 } else { 1 };
        let parameters: Vec<_> =
            (0..count).map(|_| self.new_variable(ty.borrowed(false), Role::Owner)).collect();
        let places = parameters.iter().map(|&local| self.local(local, at).deref()).collect();
        let code = self.supplied_code(method, places)?;
        Ok(Routine { parameters, environment: None, result: result_type(method, ty), code })
    }

    fn supplied_on(&mut self, method: Supplied, mut places: Vec<Term>) -> Outcome<Term> {
        let receiver = places.remove(0);
        self.call_supplied(method, receiver, places.pop())
    }

    /// `places` is the receiver, and the other value of a comparison.
    fn supplied_code(&mut self, method: Supplied, mut places: Vec<Term>) -> Outcome<Term> {
        let (ty, at) = (places[0].ty, places[0].at);
        if self.own_method(ty, method.name(), at)?.is_some() {
            return self.supplied_on(method, places);
        }
        if method == Supplied::Clone && !self.program.is_owning(ty) {
            return Ok(places.remove(0));
        }
        if method != Supplied::Clone && (self.is_indirect(ty) || ty.head() == self.known.vector) {
            let contents = |place| {
                if self.is_indirect(ty) { self.follow(place) } else { self.as_slice(place) }
            };
            let contents = places.into_iter().map(contents).collect::<Outcome<_>>()?;
            return self.supplied_on(method, contents);
        }
        if ty.is_scalar() && method != Supplied::Hash {
            let (right, left) = (places.remove(1), places.remove(0));
            let is_equal = method == Supplied::Equal;
            return Ok(if is_equal {
                left.compare(Comparison::Equal, right)
            } else {
                order(left, right)
            });
        }
        let is_structural =
            matches!(ty.head(), Head::Tuple | Head::Array { .. } | Head::Named(_) | Head::Never);
        if !is_structural || ty.has_attribute("owning") || ty.head() == self.known.slice {
            return self.lacks(ty, &format!("method `{}`", method.name()), at);
        }
        let mut statements = Vec::new();
        let start = match method {
            Supplied::Clone => places[0].clone(),
            Supplied::Equal => Term::truth(true, at),
            Supplied::Compare | Supplied::Hash => Term::constant(0, result_type(method, ty), at),
        };
        let result = self.temporary(start, &mut statements);
        if method == Supplied::Clone {
            places = vec![result.clone()];
        }
        statements.push(
            self.each_part(&places, &mut |this, parts| this.step(method, parts, result.clone()))?,
        );
        Ok(result.after(statements))
    }

    /// Works one part of each place into `result`.
    fn step(&mut self, method: Supplied, mut parts: Vec<Term>, result: Term) -> Outcome<Term> {
        let at = result.at;
        Ok(match method {
            Supplied::Clone if !self.program.is_owning(parts[0].ty) => Term::unit(at),
            Supplied::Clone => parts[0].clone().assign(self.supplied_on(method, parts)?),
            Supplied::Equal => {
                let (right, left) = (parts.remove(1), parts.remove(0));
                self.compare(Comparison::NotEqual, left, right)?.then(leave(Term::truth(false, at)))
            }
            Supplied::Compare => {
                let differs = result.clone().compare(Comparison::NotEqual, Term::int(0, at));
                let order = self.supplied_on(method, parts)?;
                differs.then(leave(result.clone())).after(vec![result.assign(order)])
            }
            Supplied::Hash => {
                let part = self.call_supplied(method, unborrowed(parts.remove(0)), None)?;
                let combined = self.call_hook("combine_hashes", vec![result.clone(), part], at)?;
                result.assign(combined)
            }
        })
    }

    /// Code that visits the matching parts of `places` in order. An enum's tag comes first.
    fn each_part(
        &mut self,
        places: &[Term],
        visit: &mut dyn FnMut(&mut Self, Vec<Term>) -> Outcome<Term>,
    ) -> Outcome<Term> {
        let (ty, at) = (places[0].ty, places[0].at);
        if let Head::Array { length } = ty.head() {
            return self.counted_loop(length, at, |this, index| {
                visit(this, places.iter().map(|it| it.clone().at_index(index.clone())).collect())
            });
        }
        let mut statements = Vec::new();
        if ty.is_enum() {
            statements.push(visit(self, places.iter().cloned().map(Term::tag).collect())?);
        }
        let mut arms = Vec::new();
        for variant in 0..ty.variant_count() {
            let mut steps = Vec::new();
            for (index, &field) in self.program.field_types(ty, variant).iter().enumerate() {
                let parts = places.iter().map(|it| it.clone().field(variant, index, field));
                steps.push(visit(self, parts.collect())?);
            }
            if !ty.is_enum() {
                statements = steps;
            } else if !steps.is_empty() {
                let (test, body) =
                    (places[0].clone().tag_equals(variant), Term::unit(at).after(steps));
                arms.push(Arm { test, body });
            }
        }
        Ok(Term::new(Kind::Match(arms), Type::UNIT, at).after(statements))
    }
}

/// -1, 0 or 1.
fn order(left: Term, right: Term) -> Term {
    let is_greater = convert(left.clone().compare(Comparison::Greater, right.clone()), Type::INT);
    let is_less = convert(left.compare(Comparison::Less, right), Type::INT);
    super::operators::arithmetic(Arithmetic::Subtract, is_greater, is_less)
}
