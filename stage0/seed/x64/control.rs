//! Blocks, conditions, matches and loops.

use super::assembler::{Item, Label};
use super::frame::{LoopLabels, Writer, emit};
use super::values::Goal;
use crate::tree::{Arm, Kind, LoopId, Term};
use crate::types::Type;
use iced_x86::Code::*;
use iced_x86::Register::AL;

impl Writer<'_, '_> {
    pub fn block(&mut self, statements: &[Term], value: Option<&Term>, ty: Type, goal: Goal) {
        self.scoped(ty, |this| {
            for statement in statements {
                this.items.push(Item::Line(statement.at));
                if matches!(statement.kind, Kind::Let(..) | Kind::Bind(..) | Kind::And(..)) {
                    // The variables that these declare last until the block ends.
                    this.evaluate(statement, Goal::Nothing);
                } else {
                    this.scoped(Type::UNIT, |this| this.evaluate(statement, Goal::Nothing));
                }
            }
            if let Some(value) = value {
                this.items.push(Item::Line(value.at));
                this.evaluate(value, goal);
            }
        });
    }

    /// Jumps to `label` if `condition` is `wanted`.
    fn branch(&mut self, condition: &Term, wanted: bool, label: Label) {
        match &condition.kind {
            Kind::Constant(value) if (*value != 0) != wanted => {}
            Kind::Constant(_) => self.jump(label),
            Kind::Not(operand) => self.branch(operand, !wanted, label),
            Kind::And(left, right) | Kind::Or(left, right) => {
                let deciding = matches!(condition.kind, Kind::Or(..));
                let skip = self.label();
                self.branch(left, deciding, if deciding == wanted { label } else { skip });
                self.branch(right, wanted, label);
                self.place_label(skip);
            }
            Kind::Compare(comparison, left, right) => {
                let code = self.compare(*comparison, left, right, wanted);
                self.jump_if(code, label);
            }
            Kind::Let(local, Some(value)) | Kind::Bind(local, value) => {
                self.declare(*local, Some(value));
                self.branch(&Term::truth(true, condition.at), wanted, label);
            }
            _ => {
                self.word(condition);
                emit!(self, Test_rm8_r8, AL, AL);
                self.jump_if(if wanted { Jne_rel32_64 } else { Je_rel32_64 }, label);
            }
        }
    }

    /// A condition as a value.
    pub fn truth(&mut self, condition: &Term, goal: Goal) {
        if goal == Goal::Nothing {
            let end = self.label();
            self.branch(condition, false, end);
            return self.place_label(end);
        }
        let [then, otherwise] = [true, false].map(|value| Term::truth(value, condition.at));
        self.conditional(condition, &then, &otherwise, goal);
    }

    pub fn conditional(&mut self, condition: &Term, then: &Term, otherwise: &Term, goal: Goal) {
        let (skip, end) = (self.label(), self.label());
        self.branch(condition, false, skip);
        self.evaluate(then, goal);
        self.jump(end);
        self.place_label(skip);
        self.evaluate(otherwise, goal);
        self.place_label(end);
    }

    pub fn choose_arm(&mut self, arms: &[Arm], goal: Goal) {
        let end = self.label();
        for Arm { test, body } in arms {
            let next = self.label();
            self.scoped(body.ty, |this| {
                this.branch(test, false, next);
                this.items.push(Item::Line(body.at));
                this.evaluate(body, goal);
            });
            self.jump(end);
            self.place_label(next);
        }
        self.place_label(end);
    }

    pub fn repeat(&mut self, id: LoopId, condition: &Term, body: &Term, step: &Term) {
        let (start, labels) = (self.label(), LoopLabels { step: self.label(), end: self.label() });
        self.loops.insert(id, labels);
        self.place_label(start);
        self.branch(condition, false, labels.end);
        self.evaluate(body, Goal::Nothing);
        self.place_label(labels.step);
        self.evaluate(step, Goal::Nothing);
        self.jump(start);
        self.place_label(labels.end);
    }
}
