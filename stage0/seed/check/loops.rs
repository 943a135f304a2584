//! `while`, `loop`, `for`, `break` and `continue`.

use super::body::{Checker, OpenLoop};
use super::operators::agree;
use super::patterns::{Subject, Usage};
use crate::source::{Outcome, Position};
use crate::syntax::{Arithmetic, Comparison, ExprKind, Name, Node, Pattern};
use crate::tree::{Kind, LoopId, Term};
use crate::types::{Head, Type};

/// How a `for` goes through its source.
struct Walk {
    condition: Term,
    item: Term,
    step: Term,
}

fn increment(counter: &Term) -> Term {
    let one = Term::constant(1, counter.ty, counter.at);
    counter.clone().wrap(Type::UNIT, |place| Kind::Assign(Some(Arithmetic::Add), place, one.into()))
}

pub fn repeat(id: LoopId, condition: Term, body: Term, step: Term) -> Term {
    let (body, step) = (body.into(), step.into());
    condition.wrap(Type::UNIT, |condition| Kind::Loop { id, condition, body, step })
}

impl Checker<'_> {
    /// Runs `check` inside a loop, and tells whether anything breaks out of it.
    fn in_loop<T>(
        &mut self,
        label: Option<Name>,
        id: LoopId,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, bool) {
        self.frame().loops.push(OpenLoop { label, id, has_break: false });
        let outcome = self.scoped(check);
        (outcome, self.frame().loops.pop().is_some_and(|open| open.has_break))
    }

    pub fn while_loop(
        &mut self,
        label: Option<Name>,
        condition: Option<Node>,
        body: Node,
    ) -> Outcome<Term> {
        let (at, id) = (body.at, self.new_loop());
        let (outcome, has_break) = self.in_loop(label, id, |this| {
            let test = condition.map_or(Ok(Term::truth(true, at)), |node| this.condition(node))?;
            Ok(repeat(id, test, this.branch(body, Type::UNIT)?, Term::unit(at)))
        });
        let is_endless = condition.is_none_or(|node| matches!(node.kind, ExprKind::Bool(true)));
        Ok(Term { ty: if is_endless && !has_break { Type::NEVER } else { Type::UNIT }, ..outcome? })
    }

    pub fn jump(&mut self, label: Option<Name>, is_break: bool, at: Position) -> Outcome<Term> {
        let mut loops = self.frame().loops.iter_mut().rev();
        let Some(open) = loops.find(|open| label.is_none() || open.label == label) else {
            return at.error("there is no such loop around this");
        };
        open.has_break |= is_break;
        let kind = if is_break { Kind::Break(open.id) } else { Kind::Continue(open.id) };
        Ok(Term::new(kind, Type::NEVER, at))
    }

    /// A loop that the compiler makes, whose body is given each index below `count`.
    pub fn counted_loop(
        &mut self,
        count: usize,
        at: Position,
        body: impl FnOnce(&mut Self, Term) -> Outcome<Term>,
    ) -> Outcome<Term> {
        let mut statements = Vec::new();
        let walk = self.count_up(Term::int(0, at), Term::int(count, at), &mut statements);
        Ok(repeat(self.new_loop(), walk.condition, body(self, walk.item)?, walk.step)
            .after(statements))
    }

    pub fn for_loop(
        &mut self,
        label: Option<Name>,
        pattern: &Pattern,
        source: Node,
        body: Node,
    ) -> Outcome<Term> {
        let (id, mut statements) = (self.new_loop(), Vec::new());
        let Walk { condition, item, step } = self.walk(source, id, &mut statements)?;
        let (body, _) = self.in_loop(label, id, |this| {
            let mut steps = Vec::new();
            let item = Subject { source: None, ..this.subject(item, &mut steps) };
            steps.push(this.pattern(pattern, &item, Usage::For)?);
            Ok(this.branch(body, Type::UNIT)?.after(steps))
        });
        Ok(repeat(id, condition, body?, step).after(statements))
    }

    fn walk(&mut self, source: Node, id: LoopId, setup: &mut Vec<Term>) -> Outcome<Walk> {
        if let ExprKind::Range { start, end, inclusive } = source.kind {
            return self.walk_range(start, end, inclusive.then_some(id), setup);
        }
        let is_mutable = matches!(source.kind, ExprKind::Borrow { mutable: true, .. });
        let mut place = self.check(source, None)?;
        let is_lent = place.ty.head() == Head::Borrow { mutable: true };
        place = self.follow_all(place)?;
        if self.is_sequence(place.ty) {
            place = self.as_slice(place)?;
        }
        if place.ty.head() == self.known.slice {
            return Ok(self.walk_slice(place, is_mutable, setup));
        }
        if self.own_method(place.ty, "elements", source.at)?.is_some() {
            let name = if is_mutable { "elements_mut" } else { "elements" };
            let iterator = self.call_method(place, name, Vec::new())?;
            let iterator = self.temporary(iterator, setup);
            let walk = self.walk_iterator(iterator)?;
            let sees_through = walk.item.ty.is_borrow() && !is_mutable;
            let item = if sees_through { walk.item.deref() } else { walk.item };
            return Ok(Walk { item, ..walk });
        }
        let iterator = if is_lent {
            self.temporary(place.address(true), setup).deref()
        } else {
            let value = if place.is_place() { self.copy(place) } else { place };
            self.temporary(value, setup)
        };
        self.walk_iterator(iterator)
    }

    fn count_up(&mut self, start: Term, end: Term, setup: &mut Vec<Term>) -> Walk {
        let (counter, end) = (self.temporary(start, setup), self.temporary(end, setup));
        let condition = counter.clone().compare(Comparison::Less, end);
        Walk { condition, step: increment(&counter), item: counter }
    }

    /// An inclusive range breaks out of its loop at the end, where a step could wrap.
    fn walk_range(
        &mut self,
        start: Node,
        end: Node,
        inclusive: Option<LoopId>,
        setup: &mut Vec<Term>,
    ) -> Outcome<Walk> {
        let (start, end) = self.operands(start, end, None)?;
        agree(&start, &end)?;
        if !start.ty.is_integer() && start.ty.head() != Head::Char {
            return self.lacks(start.ty, "ranges", start.at);
        }
        let Some(id) = inclusive else { return Ok(self.count_up(start, end, setup)) };
        let (counter, end) = (self.temporary(start, setup), self.temporary(end, setup));
        let leave = Term::new(Kind::Break(id), Type::NEVER, end.at);
        let step = increment(&counter)
            .after(vec![counter.clone().compare(Comparison::Equal, end.clone()).then(leave)]);
        let condition = counter.clone().compare(Comparison::LessOrEqual, end);
        Ok(Walk { condition, step, item: counter })
    }

    fn walk_slice(&mut self, slice: Term, is_mutable: bool, setup: &mut Vec<Term>) -> Walk {
        let slice = self.temporary(slice, setup);
        let (data, length) = (self.part(slice.clone(), 0, 0), self.part(slice, 0, 1));
        let walk = self.count_up(Term::int(0, data.at), length, setup);
        let place = data.offset(walk.item).deref();
        Walk { item: if is_mutable { place.address(true) } else { place }, ..walk }
    }

    fn walk_iterator(&mut self, iterator: Term) -> Outcome<Walk> {
        let (at, mut statements) = (iterator.at, Vec::new());
        let next = self.call_method(iterator, "next", Vec::new())?;
        if next.ty.head() != self.known.option {
            return at.error("`next` must return an `Option`");
        }
        let next = self.temporary(next, &mut statements);
        let condition = statements.remove(0).and(next.clone().tag_equals(1));
        Ok(Walk { condition, item: self.part(next, 1, 0), step: Term::unit(at) })
    }
}
