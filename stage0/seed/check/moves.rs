//! Finds each move whose source is used again, where the language would make a copy instead.
//!
//! Walks a typed tree in the order of evaluation, with the set of moves that may have emptied a
//! part of a variable. Branches join their sets, and a loop is repeated until its set stops growing.
//!
//!   let a = pair.left;     // moved: pair.left
//!   print(pair.right);     // no overlap
//!   pair.left = fresh();   // moved: nothing

use super::body::{Callee, Need};
use crate::source::Position;
use crate::tree::{CalleeId, Kind, Local, LocalId, LoopId, Term};
use std::collections::{BTreeSet, HashMap};

/// A variable, and then the index of each field on the way to a part of it.
type Path = Vec<usize>;

/// `None` where the code cannot be reached.
type Moved = Option<BTreeSet<(Path, CalleeId)>>;

fn join(into: &mut Moved, other: Moved) {
    if let Some(other) = other {
        into.get_or_insert_default().extend(other);
    }
}

pub struct Moves<'a> {
    locals: &'a [Local],
    callees: &'a [Callee],
    moved: Moved,
    /// What each variable of a pattern stands for.
    payloads: HashMap<LocalId, Path>,
    breaks: HashMap<LoopId, Moved>,
    continues: HashMap<LoopId, Moved>,
    /// Where the source of each move is first used again.
    reuses: HashMap<CalleeId, Position>,
}

impl<'a> Moves<'a> {
    pub fn reuses(
        locals: &'a [Local],
        callees: &'a [Callee],
        routines: impl Iterator<Item = &'a Term>,
    ) -> HashMap<CalleeId, Position> {
        let (payloads, breaks, continues, reuses) = Default::default();
        let mut moves = Moves { locals, callees, moved: None, payloads, breaks, continues, reuses };
        for code in routines {
            moves.moved = Some(BTreeSet::new());
            moves.visit(code);
        }
        moves.reuses
    }

    fn path(&self, place: &Term) -> Option<Path> {
        match &place.kind {
            Kind::Local(local) => Some(self.payloads.get(local).cloned().unwrap_or(vec![*local])),
            Kind::Field { base, index, .. } => Some([self.path(base)?, vec![*index]].concat()),
            Kind::Overlay(base) => self.path(base),
            // The contents of a `Box`.
            Kind::Deref(pointer) if matches!(pointer.kind, Kind::Overlay(_)) => self.path(pointer),
            _ => None,
        }
    }

    fn refill(&mut self, path: &[usize]) {
        self.moved.iter_mut().for_each(|moved| moved.retain(|(part, _)| !part.starts_with(path)));
    }

    fn visit_all<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) {
        terms.into_iter().for_each(|term| self.visit(term));
    }

    fn visit(&mut self, term: &Term) {
        if let Some(path) = self.path(term) {
            for (part, callee) in self.moved.iter().flatten() {
                if part.starts_with(&path) || path.starts_with(part) {
                    self.reuses.entry(*callee).or_insert(term.at);
                }
            }
            return;
        }
        match &term.kind {
            Kind::Copy(place, callee) => {
                self.visit(place);
                let is_move = matches!(self.callees[*callee].need, Need::Never | Need::IfUsedAgain);
                if let (Some(path), Some(moved)) =
                    (self.path(place).filter(|_| is_move), &mut self.moved)
                {
                    moved.insert((path, *callee));
                }
            }
            Kind::Let(local, value) => {
                self.visit_all(value.as_deref());
                self.refill(&[*local]);
            }
            Kind::Bind(local, place) => self.bind(*local, place),
            Kind::Assign(None, place, value) => {
                self.visit(value);
                match self.path(place) {
                    Some(path) => self.refill(&path),
                    None => self.visit(place),
                }
            }
            Kind::If(condition, then, otherwise) => {
                let failed = self.test(condition);
                self.visit(then);
                let after_then = std::mem::replace(&mut self.moved, failed);
                self.visit(otherwise);
                join(&mut self.moved, after_then);
            }
            Kind::And(..) | Kind::Or(..) => {
                let failed = self.test(term);
                join(&mut self.moved, failed);
            }
            Kind::Match(arms) => {
                let mut after = None;
                for arm in arms {
                    let failed = self.test(&arm.test);
                    self.visit(&arm.body);
                    join(&mut after, std::mem::replace(&mut self.moved, failed));
                }
                self.moved = after;
            }
            Kind::Loop { id, condition, body, step } => self.repeat(*id, condition, body, step),
            Kind::Break(id) => join(self.breaks.entry(*id).or_default(), self.moved.take()),
            Kind::Continue(id) => join(self.continues.entry(*id).or_default(), self.moved.take()),
            _ => self.visit_all(term.operands()),
        }
        if term.ty.is_never() {
            self.moved = None;
        }
    }

    /// Goes on where `condition` holds, and gives the set for where it does not.
    fn test(&mut self, condition: &Term) -> Moved {
        match &condition.kind {
            Kind::And(left, right) => {
                let mut failed = self.test(left);
                join(&mut failed, self.test(right));
                failed
            }
            Kind::Or(left, right) => {
                let failed = self.test(left);
                let held = std::mem::replace(&mut self.moved, failed);
                let failed = self.test(right);
                join(&mut self.moved, held);
                failed
            }
            kind => {
                self.visit(condition);
                self.moved
                    .clone()
                    .filter(|_| !matches!(kind, Kind::Constant(1) | Kind::Let(..) | Kind::Bind(..)))
            }
        }
    }

    fn bind(&mut self, local: LocalId, place: &Term) {
        self.visit(place);
        self.refill(&[local]);
        if let Some(path) = self.path(place).filter(|_| self.locals[local].is_alias) {
            self.payloads.insert(local, path);
        }
    }

    fn repeat(&mut self, id: LoopId, condition: &Term, body: &Term, step: &Term) {
        loop {
            let start = self.moved.clone();
            let failed = self.test(condition);
            join(self.breaks.entry(id).or_default(), failed);
            self.visit(body);
            join(&mut self.moved, self.continues.remove(&id).flatten());
            self.visit(step);
            join(&mut self.moved, start.clone());
            if self.moved == start {
                self.moved = self.breaks.remove(&id).flatten();
                return;
            }
        }
    }
}
