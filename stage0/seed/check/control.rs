//! Blocks, `let`, `if`, `match`, `return` and `?`.

use super::aggregates::construct;
use super::body::{Binding, Checker, Role};
use super::expressions::checking_order;
use super::patterns::{Usage, bound_names};
use crate::source::{Outcome, Position};
use crate::syntax::{self, ExprKind, Global, Node, Pattern, PatternKind};
use crate::tree::{Arm, Kind, Term};
use crate::types::{Head, Type};

/// Whether a condition depends only on an instance's types.
fn is_about_types(node: Node) -> bool {
    match &node.kind {
        ExprKind::Intrinsic(name, _) => matches!(*name, "needs_drop" | "is_bitwise" | "is_same"),
        ExprKind::Call(callee, _) => {
            matches!(callee.kind, ExprKind::Index(query, _) if matches!(query.kind, ExprKind::Name("is_signed")))
        }
        ExprKind::Not(operand) => is_about_types(operand),
        ExprKind::And(left, right) | ExprKind::Or(left, right) => {
            is_about_types(left) && is_about_types(right)
        }
        _ => false,
    }
}

/// The type that the arms of an `if` or a `match` have in common.
struct Join {
    ty: Option<Type>,
    has_value: bool,
}

impl Join {
    fn new(hint: Option<Type>) -> Join {
        Join { ty: hint, has_value: false }
    }

    fn add(&mut self, arm: Type) {
        if arm.is_never() {
            return;
        }
        self.has_value = true;
        let loses_mut = |ty: Type| ty.is_borrow() && arm.head() == Head::Borrow { mutable: false };
        match self.ty {
            Some(ty) if !ty.widens_to(arm) && !loses_mut(ty) => _ = ty.unify(arm),
            _ => self.ty = Some(arm),
        }
    }

    fn result(&self) -> Type {
        self.ty.filter(|_| self.has_value).unwrap_or(Type::NEVER)
    }
}

impl Checker<'_> {
    /// The value of a body or an arm, which is dropped where `()` is wanted.
    fn outcome(&mut self, node: Node, hint: Option<Type>) -> Outcome<Term> {
        if !hint.is_some_and(Type::is_unit) {
            return self.value(node, hint);
        }
        let term = self.check(node, hint)?;
        Ok(if term.ty.is_unit() || term.ty.is_never() { term } else { term.discarded(Type::UNIT) })
    }

    pub fn branch(&mut self, node: Node, ty: Type) -> Outcome<Term> {
        let term = self.outcome(node, Some(ty))?;
        self.coerce(term, ty)
    }

    pub fn block(
        &mut self,
        nodes: &[Node],
        value: Option<Node>,
        hint: Option<Type>,
        at: Position,
    ) -> Term {
        self.scoped(|this| {
            let statements: Vec<_> =
                nodes.iter().map(|node| this.statement(node, Some(Type::UNIT))).collect();
            let diverges = statements.iter().any(|statement| statement.ty.is_never());
            match value.map(|node| this.statement(node, hint)) {
                Some(value) if !(diverges && value.ty.is_unit()) => value.in_block(statements),
                last => {
                    let ty = if diverges { Type::NEVER } else { Type::UNIT };
                    let statements = statements.into_iter().chain(last).collect();
                    Term::new(Kind::Block(statements, None), ty, at)
                }
            }
        })
    }

    /// Goes on after an error, with the names that the statement declares marked as broken.
    fn statement(&mut self, node: Node, hint: Option<Type>) -> Term {
        let mark = self.scope.len();
        let outcome = self.outcome(node, hint);
        match &node.kind {
            ExprKind::Let { pattern, .. } if outcome.is_err() => {
                self.scope.truncate(mark);
                self.scope
                    .extend(bound_names(pattern).into_iter().map(|name| (name, Binding::Broken)));
            }
            ExprKind::Let { .. } | ExprKind::Constant(_) => {}
            _ => self.scope.truncate(mark),
        }
        self.recover(outcome, node.at)
    }

    pub fn let_statement(
        &mut self,
        pattern: &Pattern,
        annotation: Option<Node>,
        value: Option<Node>,
    ) -> Outcome<Term> {
        let at = pattern.at;
        let annotation = annotation.map(|node| self.resolve_type(node)).transpose()?;
        let value = self.scoped(|this| match (value, annotation) {
            (Some(value), Some(ty)) => this.expect(value, ty),
            (Some(value), None) => this.value(value, None),
            (None, ty) => Ok(Term::new(Kind::Zeroed, ty.unwrap_or_else(Type::unknown), at)),
        })?;
        if let PatternKind::Path(path) = pattern.kind
            && let ExprKind::Name(name) = path.kind
        {
            let local = self.declare(name, value.ty, Role::Owner);
            return Ok(Term::new(Kind::Let(local, Some(value.into())), Type::UNIT, at));
        }
        let mut statements = Vec::new();
        let subject = self.subject(value, &mut statements);
        statements.push(self.pattern(pattern, &subject, Usage::Let)?);
        let sequence = statements.into_iter().fold(Term::truth(true, at), Term::and);
        Ok(Term { ty: Type::UNIT, ..sequence })
    }

    pub fn local_constant(&mut self, constant: &Global) -> Outcome<Term> {
        let (name, value) = (constant.header.name, self.initialiser(constant)?);
        if matches!(value.kind, Kind::Constant(_) | Kind::Text(_)) {
            self.scope.push((name, Binding::Constant(value)));
            return Ok(Term::unit(constant.header.at));
        }
        let local = self.declare(name, value.ty, Role::Payload { is_owned: false });
        Ok(value.wrap(Type::UNIT, |value| Kind::Bind(local, value)))
    }

    pub fn if_expression(
        &mut self,
        condition: Node,
        then: Node,
        otherwise: Option<Node>,
        hint: Option<Type>,
    ) -> Outcome<Term> {
        let at = condition.at;
        let hint = if otherwise.is_some() { hint } else { Some(Type::UNIT) };
        if is_about_types(condition) {
            let is_taken = !matches!(self.condition(condition)?.kind, Kind::Constant(0));
            let taken = if is_taken { Some(then) } else { otherwise };
            return taken.map_or(Ok(Term::unit(at)), |node| self.outcome(node, hint));
        }
        let mut join = Join::new(hint);
        let mut arm = |this: &mut Self, node: Option<Node>| {
            let term = node.map_or(Term::unit(at), |node| this.statement(node, join.ty));
            join.add(term.ty);
            term
        };
        let is_else_first =
            hint.is_none() && otherwise.is_some_and(|node| checking_order(&[then, node])[0] == 1);
        let early = is_else_first.then(|| arm(self, otherwise));
        let (condition, then) =
            self.scoped(|this| Ok((this.condition(condition)?, arm(this, Some(then)))))?;
        let otherwise = early.unwrap_or_else(|| arm(self, otherwise));
        let ty = join.result();
        let (then, otherwise) = (self.joined(then, ty), self.joined(otherwise, ty));
        Ok(condition.wrap(ty, |condition| Kind::If(condition, then.into(), otherwise.into())))
    }

    fn joined(&mut self, arm: Term, ty: Type) -> Term {
        let at = arm.at;
        let outcome = if ty.is_unit() { Ok(arm.discarded(ty)) } else { self.coerce(arm, ty) };
        self.recover(outcome, at)
    }

    pub fn match_expression(
        &mut self,
        subject: Node,
        arms: &[syntax::Arm],
        hint: Option<Type>,
        at: Position,
    ) -> Outcome<Term> {
        let mut statements = Vec::new();
        let subject = self.check(subject, None)?;
        let subject = self.subject(subject, &mut statements);
        let mut join = Join::new(hint);
        let mut checked = vec![None; arms.len()];
        for index in checking_order(&arms.iter().map(|arm| arm.body).collect::<Vec<_>>()) {
            let syntax::Arm { pattern, guard, body } = &arms[index];
            let outcome = self.scoped(|this| {
                let test = this.pattern(pattern, &subject, Usage::Match)?;
                let test =
                    if let Some(guard) = guard { test.and(this.condition(guard)?) } else { test };
                Ok(Arm { test, body: this.statement(body, join.ty) })
            });
            checked[index] = self.program.errors.recover(outcome);
            checked[index].iter().for_each(|arm| join.add(arm.body.ty));
        }
        let ty = join.result();
        let joined = |arm: Arm| Arm { body: self.joined(arm.body, ty), ..arm };
        let mut arms: Vec<_> = checked.into_iter().flatten().map(joined).collect();
        let unmatched = self.panic(self.text("no arm of this match fits its value", at))?;
        arms.push(Arm { test: Term::truth(true, at), body: unmatched.discarded(ty) });
        Ok(Term::new(Kind::Match(arms), ty, at).after(statements))
    }

    pub fn return_statement(&mut self, value: Option<Node>, at: Position) -> Outcome<Term> {
        let result = self.frame().result;
        let value = match value {
            Some(node) => self.branch(node, result)?,
            None => self.coerce(Term::unit(at), result)?,
        };
        Ok(self.leave_with(value))
    }

    pub fn leave_with(&mut self, value: Term) -> Term {
        let at = value.at;
        match self.frame().exit {
            Some((result, id)) => Term::new(Kind::Break(id), Type::NEVER, at)
                .after(vec![self.local(result, at).assign(value)]),
            None => value.wrap(Type::NEVER, Kind::Return),
        }
    }

    /// `operand?`
    pub fn propagate(&mut self, operand: Node, at: Position) -> Outcome<Term> {
        let mut statements = Vec::new();
        let value = Term { at, ..self.value(operand, None)? };
        let value = self.temporary(value, &mut statements);
        let (head, result) = (value.ty.head(), self.frame().result);
        let is_option = head == self.known.option;
        if !is_option && head != self.known.result {
            return self.lacks(value.ty, "`?`, which needs an `Option` or a `Result`", at);
        }
        if !result.unify(Type::new(head, super::names::unknowns(value.ty.arguments().len()))) {
            let ty = value.ty;
            return at
                .error(format!("`?` on `{ty}` cannot leave a function that returns `{result}`"));
        }
        let (success, failure) = if is_option { (1, 0) } else { (0, 1) };
        let mut payload = Vec::new();
        if !is_option {
            let error = self.part(value.clone(), failure, 0);
            payload.push(self.convert_error(error, result.arguments()[1])?);
        }
        let leave = self.leave_with(construct(result, failure, payload, at));
        statements.push(value.clone().tag_equals(failure).then(leave));
        Ok(self.part(value, success, 0).after(statements))
    }

    fn convert_error(&mut self, error: Term, target: Type) -> Outcome<Term> {
        let at = error.at;
        if error.ty.unify(target) {
            Ok(error)
        } else if target.head() == self.known.text {
            self.call_method(error, "to_str", Vec::new())
        } else {
            let from = self.required_method(target, "from", at)?;
            self.call_with(from, vec![error], at)
        }
    }
}
