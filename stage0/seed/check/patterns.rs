//! Patterns. Each becomes a condition on a place, which binds its variables as it goes:
//!
//!   Some((0, name))   is   tag(s) == 1 && s.0.0 == 0 && bind(name, s.0.1)

use super::body::{Binding, Checker, Need, Role};
use super::calls::check_count;
use super::names::{Meaning, unknowns, variant_named};
use super::places::{field_index, root};
use crate::modules::Item;
use crate::source::Outcome;
use crate::syntax::{Comparison, Expr, ExprKind, Name, Node, Pattern, PatternKind, Storage};
use crate::tree::{Kind, LocalId, Term};
use crate::types::{Head, Type};

/// A place that can be evaluated many times, and what its variables need to know.
pub struct Subject {
    pub place: Term,
    pub source: Option<LocalId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Let,
    Match,
    For,
}

struct Bindings {
    usage: Usage,
    source: Option<LocalId>,
    /// The variables so far. Each alternative of an or-pattern binds the same ones.
    variables: Vec<(Name, LocalId)>,
    can_fail: bool,
}

pub fn bound_names(pattern: &Pattern) -> Vec<Name> {
    match &pattern.kind {
        PatternKind::Path(Expr { kind: ExprKind::Name(name), .. }) => vec![name],
        PatternKind::Tuple(parts) => parts.iter().flat_map(bound_names).collect(),
        PatternKind::Parts { parts, .. } => {
            parts.iter().flat_map(|part| bound_names(&part.1)).collect()
        }
        _ => Vec::new(),
    }
}

impl Checker<'_> {
    pub fn subject(&mut self, term: Term, statements: &mut Vec<Term>) -> Subject {
        let source = root(&term);
        let place = if term.is_place() && term.is_pure() {
            term
        } else if term.is_place() {
            self.temporary(term.address(true), statements).deref()
        } else {
            self.temporary(term, statements)
        };
        Subject { place, source }
    }

    pub fn is_expression(&mut self, subject: Node, pattern: &Pattern) -> Outcome<Term> {
        let mut statements = Vec::new();
        let subject = self.check(subject, None)?;
        let subject = self.subject(subject, &mut statements);
        let test = self.pattern(pattern, &subject, Usage::Match)?;
        // As conditions, the statements last as long as the variables that point into them.
        let setup = statements.into_iter().fold(Term::truth(true, pattern.at), Term::and);
        Ok(setup.and(test))
    }

    /// The condition under which `pattern` matches. Its variables come into scope.
    pub fn pattern(&mut self, pattern: &Pattern, subject: &Subject, usage: Usage) -> Outcome<Term> {
        let mut bindings =
            Bindings { usage, source: subject.source, variables: Vec::new(), can_fail: false };
        let test = self.test(pattern, subject.place.clone(), &mut bindings)?;
        if bindings.can_fail && usage != Usage::Match {
            return pattern.at.error("this pattern may not match");
        }
        self.scope.extend(
            bindings.variables.iter().map(|&(name, local)| (name, Binding::Variable(local))),
        );
        Ok(test)
    }

    fn test(&mut self, pattern: &Pattern, place: Term, bindings: &mut Bindings) -> Outcome<Term> {
        let at = pattern.at;
        let place = Term { at, ..place };
        match &pattern.kind {
            PatternKind::Wildcard => return Ok(Term::truth(true, at)),
            PatternKind::Path(path) => {
                if let Some(name) = self.variable_name(path, &place, bindings.usage)? {
                    return self.bind(name, place, bindings);
                }
            }
            PatternKind::Alternatives(alternatives) => {
                return self.alternatives(alternatives, place, bindings);
            }
            _ => {}
        }
        let place = self.follow_all(place)?;
        match &pattern.kind {
            PatternKind::Tuple(parts) => {
                let ty = Type::new(Head::Tuple, unknowns(parts.len()));
                let parts = parts.iter().map(|part| (None, part)).collect();
                self.parts(place, (ty, 0), parts, false, bindings)
            }
            PatternKind::Parts { path, parts, has_rest } => {
                let form = match self.meaning(path, false)? {
                    Some(Meaning::Variant(ty, variant)) => (ty, variant),
                    Some(Meaning::Type(ty, _)) if ty.is_struct() => (ty, 0),
                    _ => return at.error("expected a struct, or a variant written `Enum.Variant`"),
                };
                let parts = parts.iter().map(|(name, part)| (*name, part)).collect();
                self.parts(place, form, parts, *has_rest, bindings)
            }
            PatternKind::Path(value) | PatternKind::Literal(value) => {
                match self.meaning(value, false)? {
                    Some(Meaning::Variant(ty, variant)) => {
                        self.parts(place, (ty, variant), Vec::new(), true, bindings)
                    }
                    _ => self.test_value(Comparison::Equal, place, value, bindings),
                }
            }
            PatternKind::Range { start, end, inclusive } => {
                let above =
                    self.test_value(Comparison::GreaterOrEqual, place.clone(), start, bindings)?;
                let comparison =
                    if *inclusive { Comparison::LessOrEqual } else { Comparison::Less };
                Ok(above.and(self.test_value(comparison, place, end, bindings)?))
            }
            PatternKind::Wildcard | PatternKind::Alternatives(_) => unreachable!("handled above"),
        }
    }

    /// The name that `path` binds, unless it is a variant or a constant.
    fn variable_name(&mut self, path: Node, place: &Term, usage: Usage) -> Outcome<Option<Name>> {
        let ExprKind::Name(name) = path.kind else { return Ok(None) };
        let is_constant = matches!(self.binding(name), Some(Binding::Constant(_)))
            || matches!(self.program.modules.in_scope(name, path.at),
                Some(Item::Global(it)) if it.storage == Storage::Constant);
        if usage == Usage::Match && (is_constant || name == "None") {
            return Ok(None);
        }
        let mut ty = place.ty;
        while self.is_indirect(ty) && !ty.arguments().is_empty() {
            ty = ty.element();
        }
        if usage == Usage::Match && variant_named(ty, name).is_some() {
            return path.at.outside_subset("a variant without its enum's name");
        }
        Ok(Some(name))
    }

    fn bind(&mut self, name: Name, place: Term, bindings: &mut Bindings) -> Outcome<Term> {
        let role = match bindings.usage {
            Usage::Let => Role::Owner,
            Usage::Match => Role::Payload { is_owned: self.is_owned(&place) },
            Usage::For => Role::Element,
        };
        let local = match bindings.variables.iter().find(|variable| variable.0 == name) {
            Some(&(_, local)) if self.variables[local].ty.unify(place.ty) => local,
            Some(_) => {
                return place.at.error(format!("`{name}` has another type in another alternative"));
            }
            None => {
                let local = self.new_variable(place.ty, role);
                self.variables[local].source =
                    bindings.source.filter(|_| bindings.usage == Usage::Match);
                bindings.variables.push((name, local));
                local
            }
        };
        let value = match bindings.usage {
            Usage::Let => self.read(place),
            Usage::Match => place,
            Usage::For => self.copy_if(Need::IfChanged(local), place),
        };
        Ok(value.wrap(Type::BOOL, |value| Kind::Bind(local, value)))
    }

    fn alternatives(
        &mut self,
        patterns: &[Pattern],
        place: Term,
        bindings: &mut Bindings,
    ) -> Outcome<Term> {
        let mut test = Term::truth(false, place.at);
        let mut count_after_first = None;
        for pattern in patterns {
            test = test.or(self.test(pattern, place.clone(), bindings)?);
            if *count_after_first.get_or_insert(bindings.variables.len())
                != bindings.variables.len()
            {
                return pattern.at.error("every alternative must bind the same names");
            }
        }
        Ok(test)
    }

    fn test_value(
        &mut self,
        comparison: Comparison,
        place: Term,
        value: Node,
        bindings: &mut Bindings,
    ) -> Outcome<Term> {
        bindings.can_fail = true;
        let value = match self.meaning(value, matches!(value.kind, ExprKind::Name(_)))? {
            Some(meaning) => self.named_value(meaning, value.at)?,
            None => self.check(value, Some(place.ty))?,
        };
        let value = self.coerce(value, place.ty)?;
        self.compare(comparison, place, value)
    }

    /// Tests that `place` has the form of a tuple, struct or variant, and then tests its parts.
    fn parts(
        &mut self,
        place: Term,
        (ty, variant): (Type, usize),
        parts: Vec<(Option<Name>, &Pattern)>,
        has_rest: bool,
        bindings: &mut Bindings,
    ) -> Outcome<Term> {
        let at = place.at;
        if !place.ty.unify(ty) {
            return self.lacks(place.ty, &format!("value that a pattern of `{ty}` matches"), at);
        }
        let count = self.program.field_types(ty, variant).len();
        if !has_rest {
            check_count("parts in this pattern", count, parts.len(), at)?;
        }
        bindings.can_fail |= ty.variant_count() > 1;
        let mut test =
            if ty.is_enum() { place.clone().tag_equals(variant) } else { Term::truth(true, at) };
        for (position, (name, pattern)) in parts.into_iter().enumerate() {
            let Some(index) = name.map_or(Some(position), |name| field_index(ty, variant, name))
            else {
                return pattern.at.error(format!("`{ty}` has no such field"));
            };
            let part = self.part(place.clone(), variant, index);
            test = test.and(self.test(pattern, part, bindings)?);
        }
        Ok(test)
    }
}
