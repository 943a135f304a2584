//! `requires`, `ensures` and `assert`.

use super::body::{Checker, Role};
use super::loops::repeat;
use super::qualified_name;
use crate::source::{Outcome, Position};
use crate::syntax::{Clause, Function, Node};
use crate::tree::{Kind, Static, Term};
use crate::types::Type;

impl Checker<'_> {
    pub fn body_with_contracts(&mut self, function: &Function) -> Outcome<Term> {
        let at = function.header.at;
        let Some(body) = function.body else { return at.outside_subset("a C function as a value") };
        let result_type = self.frame().result;
        let error = result_type.arguments().last().and_then(|error| error.declaration());
        let reports_violation = error.is_some_and(|it| it.header.name == "ContractViolation");
        if reports_violation && function.requires.len() + function.ensures.len() > 0 {
            return at.outside_subset("returning a `ContractViolation`");
        }
        let mut statements = self.clauses("requires", &function.requires, function);
        if function.ensures.is_empty() || at.in_library() {
            return Ok(self.branch(body, result_type)?.after(statements));
        }
        let (result, id) = (self.new_variable(result_type, Role::Owner), self.new_loop());
        self.frame().exit = Some((result, id));
        let value = self.branch(body, result_type)?;
        let body = self.leave_with(value);
        self.scope.push(("result", super::body::Binding::Variable(result)));
        self.snapshots = Some(Vec::new());
        let checks = self.clauses("ensures", &function.ensures, function);
        statements.extend(self.snapshots.take().unwrap_or_default());
        statements.push(Term::new(Kind::Let(result, None), Type::UNIT, at));
        statements.push(repeat(id, Term::truth(true, at), body, Term::unit(at)));
        statements.extend(checks);
        Ok(self.local(result, at).after(statements))
    }

    fn clauses(&mut self, keyword: &str, clauses: &[Clause], function: &Function) -> Vec<Term> {
        let check = |clause: &Clause| {
            let outcome = self.scoped(|this| this.clause(keyword, clause, function));
            self.recover(outcome, clause.at)
        };
        clauses.iter().map(check).collect()
    }

    /// No contract is checked while a clause is evaluated, so one that makes calls sets a flag.
    fn clause(&mut self, keyword: &str, clause: &Clause, function: &Function) -> Outcome<Term> {
        let at = clause.at;
        let holds = self.expect(clause.condition, Type::BOOL)?;
        let message = format!("{keyword} {} at {at} in {}", clause.text, qualified_name(function));
        let arguments = vec![self.text(message.leak(), at), Term::truth(keyword == "requires", at)];
        let panic = self.call_hook("panic_contract", arguments, at)?;
        let in_contract = Term::new(Kind::Static(Static::InContract), Type::BOOL, at);
        if holds.is_pure() {
            return Ok(holds.or(in_contract).not().then(panic));
        }
        let set = |value| in_contract.clone().assign(Term::truth(value, at));
        let check = set(false).after(vec![set(true), holds.not().then(panic)]);
        Ok(in_contract.not().then(check))
    }

    /// `operand@pre`
    pub fn value_on_entry(&mut self, operand: Node, at: Position) -> Outcome<Term> {
        let Some(mut snapshots) = self.snapshots.take() else {
            return at.error("`@pre` is only for an `ensures` clause");
        };
        let value = self.check(operand, None)?;
        let value = self.copy(super::places::unborrowed(value));
        let saved = self.temporary(value, &mut snapshots);
        self.snapshots = Some(snapshots);
        Ok(saved)
    }

    pub fn assertion(&mut self, arguments: &[Node], at: Position) -> Outcome<Term> {
        let message = match arguments {
            [_] => self.text("assertion failed", at),
            [_, message] => self.expect(message, self.text_type())?,
            _ => return at.error("`assert` takes a condition, and perhaps a message"),
        };
        let holds = self.scoped(|this| this.expect(arguments[0], Type::BOOL))?;
        Ok(holds.not().then(self.panic(message)?))
    }

    pub fn panic(&mut self, message: Term) -> Outcome<Term> {
        let at = message.at;
        self.call_with(
            self.function_in(self.program.modules.prelude, "panic", at)?,
            vec![message],
            at,
        )
    }
}
