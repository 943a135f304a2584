//! Constants and global variables.
//!
//! A constant that folds to a scalar or a string is used in place. Any other initialiser runs on
//! first use, inside an accessor function, so the order of declarations never matters.

use super::body::Checker;
use crate::source::{Id, Origin, Outcome, Position};
use crate::syntax::{Declaration, Global, Storage};
use crate::tree::{Kind, Routine, Static, Template, Term};
use crate::types::Type;

impl Checker<'_> {
    pub fn initialiser(&mut self, global: &Global) -> Outcome<Term> {
        let ty = global.annotation.map(|node| self.resolve_type(node)).transpose()?;
        match (global.value, ty) {
            (Some(value), Some(ty)) => self.expect(value, ty),
            (Some(value), None) => self.value(value, None),
            (None, ty) => Ok(Term::new(Kind::Zeroed, ty.unwrap_or(Type::UNIT), global.header.at)),
        }
    }

    pub fn global(&mut self, global: Id<Global>, at: Position) -> Outcome<Term> {
        if !self.program.globals.contains_key(&global) {
            let cycle = global.header.at.error("this value is defined by itself");
            self.program.globals.insert(global, cycle);
            let value = Checker::new(self.program, Vec::new()).initialiser(&global).map(|value| {
                let is_literal = matches!(value.kind, Kind::Constant(_) | Kind::Text(_));
                Term::new(if is_literal { value.kind } else { Kind::Zeroed }, value.ty.exact(), at)
            });
            self.program.globals.insert(global, value);
        }
        let Term { kind, ty, .. } = self.program.globals[&global].clone()?;
        let kind = match (global.storage, kind) {
            (Storage::Constant, literal @ (Kind::Constant(_) | Kind::Text(_))) => literal,
            (Storage::External, _) => Kind::Static(Static::External(global.header.name)),
            (_, Kind::Constant(0)) => Kind::Static(Static::Value(global)),
            _ if global.value.is_none() => Kind::Static(Static::Value(global)),
            (storage, _) => {
                let callee = self.callee(Template::Accessor(global), Vec::new(), at);
                let address = ty.borrowed(storage == Storage::Variable);
                Kind::Deref(Term::call(callee, Vec::new(), address, at).into())
            }
        };
        Ok(Term::new(kind, ty, at))
    }

    pub fn accessor(&mut self, global: Id<Global>) -> Outcome<Routine> {
        let at = global.header.at;
        let value = self.initialiser(&global)?;
        let address = Term::new(Kind::Static(Static::Value(global)), value.ty, at).address(true);
        let is_initialised = Term::new(Kind::Static(Static::IsInitialised(global)), Type::BOOL, at);
        let initialise = address.clone().initialise(value);
        let first_use =
            initialise.after(vec![is_initialised.clone().assign(Term::truth(true, at))]);
        let code = address.after(vec![is_initialised.not().then(first_use)]);
        Ok(Routine { parameters: Vec::new(), environment: None, result: code.ty, code })
    }

    /// Touches each of the program's variables, so that their initialisers run before `main`.
    pub fn initialise_globals(&mut self, at: Position) -> Outcome<Term> {
        let mut statements = Vec::new();
        for declaration in self.program.declarations(|origin| origin != Origin::Library) {
            if let Declaration::Global(global @ Global { storage: Storage::Variable, .. }) =
                declaration
            {
                statements.push(self.global(Id(global), at)?.address(false));
            }
        }
        Ok(Term::unit(at).after(statements))
    }
}
