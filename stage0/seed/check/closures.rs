//! Closures.
//!
//! A function value is the address of a tuple: its code, and then a copy of each variable that it
//! captures. A call passes that address along, as the environment.

use super::aggregates::construct;
use super::body::{Checker, Frame, Role};
use crate::source::{Outcome, Position};
use crate::syntax::{Name, Node};
use crate::tree::{Code, Kind, LocalId, Routine, Term};
use crate::types::{Head, Type};

const ENVIRONMENT_ALIGNMENT: usize = 8;

impl Checker<'_> {
    /// The place of a variable. Inside a closure, that of an outer variable is the closure's copy.
    pub fn use_variable(&mut self, local: LocalId, at: Position) -> Term {
        let is_outer = self.variables[local].frame + 1 < self.frames.len();
        let frame = self.frame();
        let Some(environment) = frame.environment.filter(|_| is_outer) else {
            return self.local(local, at);
        };
        let position =
            frame.captures.iter().position(|&captured| captured == local).unwrap_or_else(|| {
                frame.captures.push(local);
                frame.captures.len() - 1
            });
        self.local(environment, at).deref().field(0, 1 + position, self.variables[local].ty)
    }

    pub fn closure(
        &mut self,
        parameters: &[(Name, Option<Node>)],
        result: Option<Node>,
        body: Node,
        hint: Option<Type>,
    ) -> Outcome<Term> {
        let at = body.at;
        let annotations = parameters.iter().map(|parameter| parameter.1).chain([result]);
        let types = annotations
            .map(|node| node.map_or(Ok(Type::unknown()), |node| self.resolve_type(node)));
        let ty = Type::new(Head::Function, types.collect::<Outcome<_>>()?);
        if let Some(hint) = hint.filter(|hint| hint.head() == Head::Function && !hint.unify(ty)) {
            return at.error(format!("expected `{hint}`, found `{ty}`"));
        }
        let (result, contents) = (ty.arguments()[parameters.len()], Type::unknown());
        let environment = Some(self.new_variable(contents.pointer(), Role::Owner));
        self.frames.push(Frame::new(result, environment));
        let in_unsafe = std::mem::take(&mut self.in_unsafe);
        let (parameters, code) = self.scoped(|this| {
            let named = parameters.iter().zip(ty.arguments());
            (
                named.map(|(&(name, _), &ty)| this.declare(name, ty, Role::Owner)).collect(),
                this.branch(body, result),
            )
        });
        self.in_unsafe = in_unsafe;
        let captures = self.frames.pop().map(|frame| frame.captures).unwrap_or_default();
        self.closures.push(Routine { parameters, environment, result, code: code? });
        let code = Code::Closure(self.closures.len() - 1);
        if captures.is_empty() {
            return Ok(Term::new(Kind::FunctionValue(code), ty, at));
        }
        let mut parts = vec![Term::new(Kind::CodeAddress(code), Type::ADDRESS, at)];
        for local in captures {
            let place = self.use_variable(local, at);
            parts.push(self.copy(place));
        }
        contents.unify(Type::new(Head::Tuple, parts.iter().map(|part| part.ty).collect()));
        Ok(self.on_heap(construct(contents, 0, parts, at))?.wrap(ty, Kind::Convert))
    }

    fn on_heap(&mut self, value: Term) -> Outcome<Term> {
        let (at, mut statements) = (value.at, Vec::new());
        let size = Term::new(Kind::SizeOf(value.ty), Type::INT, at);
        let arguments = vec![size, Term::int(ENVIRONMENT_ALIGNMENT, at)];
        let block = self.call_hook("allocate", arguments, at)?;
        let block = self.temporary(block, &mut statements);
        statements.push(block.clone().initialise(value));
        Ok(block.after(statements))
    }
}
