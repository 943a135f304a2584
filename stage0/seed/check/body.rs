//! The state of the checker inside one instance: its variables, scopes and callees.

use super::moves::Moves;
use super::names::Choice;
use super::{Instance, Known, Program};
use crate::source::{Id, Outcome, Position};
use crate::syntax::{Function, Name};
use crate::tree::*;
use crate::types::Type;

/// How a variable holds its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Owner,
    Payload { is_owned: bool }, // Bound by `match` or `is`. If it is owned, it may be moved.
    Element,                    // Bound by `for`. It stands for the element, unless it is changed.
}

pub struct Variable {
    pub ty: Type,
    pub role: Role,
    /// The variable that this one is a part of.
    pub source: Option<LocalId>,
    /// The frame that declares it.
    pub frame: usize,
    pub is_changed: bool,
    pub is_lent: bool,
}

#[derive(Clone)]
pub enum Binding {
    Variable(LocalId),
    Constant(Term),
    /// Its declaration has an error.
    Broken,
}

/// When a callee is needed. A copy is decided last, once types and later uses are known.
#[derive(Clone, Copy)]
pub enum Need {
    Always,
    IfOwning,
    IfChanged(LocalId),
    /// A move into a `#[consumes]` method.
    IfUsedAgain,
    /// Any other move. It is an error to use its source again.
    Never,
}

pub struct Callee {
    pub template: Template,
    pub arguments: Vec<Type>,
    pub at: Position,
    pub need: Need,
    /// For a call that only finds a part of its receiver: the method to use if the part is changed.
    pub mutable_twin: Option<Name>,
}

pub struct OpenLoop {
    pub label: Option<Name>,
    pub id: LoopId,
    pub has_break: bool,
}

/// The function or closure that a `return` leaves.
pub struct Frame {
    pub result: Type,
    pub loops: Vec<OpenLoop>,
    /// With `ensures`, a `return` stores its value and leaves this loop, to reach the checks.
    pub exit: Option<(LocalId, LoopId)>,
    pub environment: Option<LocalId>,
    pub captures: Vec<LocalId>,
}

impl Frame {
    pub fn new(result: Type, environment: Option<LocalId>) -> Frame {
        Frame { result, loops: Vec::new(), exit: None, environment, captures: Vec::new() }
    }
}

pub struct Checker<'a> {
    pub program: &'a mut Program,
    pub known: Known,
    pub generics: Vec<(Name, Type)>,
    pub variables: Vec<Variable>,
    pub scope: Vec<(Name, Binding)>,
    pub callees: Vec<Callee>,
    pub frames: Vec<Frame>,
    pub closures: Vec<Routine>,
    pub loop_count: usize,
    pub is_direct: bool,
    pub in_unsafe: bool,
    /// Whether a view is assigned anywhere, and so may outlast the block that makes it.
    pub stores_view: bool,
    /// While `ensures` clauses are checked: the statements that save each `@pre` on entry.
    pub snapshots: Option<Vec<Term>>,
}

impl<'a> Checker<'a> {
    pub fn new(program: &'a mut Program, generics: Vec<(Name, Type)>) -> Self {
        Checker {
            known: program.known,
            program,
            generics,
            variables: Vec::new(),
            scope: Vec::new(),
            callees: Vec::new(),
            frames: vec![Frame::new(Type::NEVER, None)],
            closures: Vec::new(),
            loop_count: 0,
            is_direct: false,
            in_unsafe: false,
            stores_view: false,
            snapshots: None,
        }
    }

    pub fn check_instance(mut self, instance: Instance) -> Outcome<Body> {
        let routine = match instance.template {
            Template::Function(function) => self.function(function, instance.arguments)?,
            Template::Accessor(global) => self.accessor(global)?,
            Template::Supplied(method) => {
                self.supplied(method, instance.arguments[0], instance.requested_at)?
            }
        };
        let keeps_views = self.stores_view || self.program.is_view(routine.result);
        let locals: Vec<_> =
            (0..self.variables.len()).map(|local| self.settle(local, keeps_views)).collect();
        let routines = self.closures.iter().chain([&routine]).map(|routine| &routine.code);
        let reuses = Moves::reuses(&locals, &self.callees, routines);
        let callees =
            std::mem::take(&mut self.callees).into_iter().enumerate().map(|(id, callee)| {
                let outcome = self.instance_of(callee, reuses.get(&id).copied(), instance);
                self.program.errors.recover(outcome).flatten()
            });
        let callees = callees.collect();
        Ok(Body { routine, closures: self.closures, locals, callees })
    }

    fn function(&mut self, function: Id<Function>, arguments: &[Type]) -> Outcome<Routine> {
        let choice = Choice { function, arguments: arguments.to_vec() };
        let signature = self.signature(&choice)?;
        self.generics = self.environment(&choice)?;
        self.is_direct = function.header.has("unsafe_direct");
        self.frame().result = signature.result;
        let names = function.receiver.map(|_| "self").into_iter();
        let names = names.chain(function.parameters.iter().map(|&(name, _)| name));
        let parameters = names.zip(signature.parameters);
        let parameters = parameters.map(|(name, ty)| self.declare(name, ty, Role::Owner)).collect();
        let code = self.body_with_contracts(function.0)?;
        Ok(Routine { parameters, environment: None, result: signature.result, code })
    }

    /// Decides whether a pattern's variable is an alias. A plain one that is only read is a copy,
    /// unless a view of it may outlast it.
    fn settle(&mut self, local: LocalId, keeps_views: bool) -> Local {
        let Variable { ty, role, is_changed, is_lent, .. } = self.variables[local];
        let mut stays_put = || (is_lent && keeps_views) || self.program.is_owning(ty);
        let is_alias = match role {
            Role::Owner => false,
            Role::Payload { .. } => is_changed || stays_put(),
            Role::Element => !is_changed && stays_put(),
        };
        Local { ty, is_alias }
    }

    /// `reuse` is where the source of a move is used again.
    fn instance_of(
        &mut self,
        callee: Callee,
        reuse: Option<Position>,
        caller: Instance,
    ) -> Outcome<Option<InstanceId>> {
        let arguments: Vec<Type> = callee.arguments.iter().map(|ty| ty.exact()).collect();
        match (callee.need, reuse) {
            (Need::Always, _) => {}
            _ if !self.program.is_owning(arguments[0]) => return Ok(None),
            (Need::IfChanged(local), _) if !self.variables[local].is_changed => return Ok(None),
            (Need::IfUsedAgain | Need::Never, None) => return Ok(None),
            (Need::Never, Some(reuse)) => {
                let copy = format!(
                    "the implicit copy of a value that is moved here and used again at {reuse}"
                );
                return callee.at.outside_subset(&copy);
            }
            _ => {}
        }
        let at = if callee.at.in_library() { caller.requested_at } else { callee.at };
        self.program.request(callee.template, arguments, at, caller.depth + 1).map(Some)
    }

    pub fn callee(&mut self, template: Template, arguments: Vec<Type>, at: Position) -> CalleeId {
        let (need, mutable_twin) = (Need::Always, None);
        self.callees.push(Callee { template, arguments, at, need, mutable_twin });
        self.callees.len() - 1
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the function's own frame is never removed")
    }

    pub fn new_loop(&mut self) -> LoopId {
        self.loop_count += 1;
        self.loop_count - 1
    }

    pub fn new_variable(&mut self, ty: Type, role: Role) -> LocalId {
        let (frame, is_changed, is_lent) = (self.frames.len() - 1, false, false);
        self.variables.push(Variable { ty, role, source: None, frame, is_changed, is_lent });
        self.variables.len() - 1
    }

    pub fn declare(&mut self, name: Name, ty: Type, role: Role) -> LocalId {
        let local = self.new_variable(ty, role);
        self.scope.push((name, Binding::Variable(local)));
        local
    }

    pub fn binding(&self, name: Name) -> Option<&Binding> {
        self.scope.iter().rev().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    pub fn local(&self, local: LocalId, at: Position) -> Term {
        Term::new(Kind::Local(local), self.variables[local].ty, at)
    }

    /// Adds a statement that keeps `value` in a new variable, and gives that variable.
    pub fn temporary(&mut self, value: Term, statements: &mut Vec<Term>) -> Term {
        let (local, at) = (self.new_variable(value.ty, Role::Owner), value.at);
        statements.push(value.wrap(Type::UNIT, |value| Kind::Let(local, Some(value))));
        self.local(local, at)
    }

    /// Runs `check`, and then forgets the names that it declared.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scope.len();
        let outcome = check(self);
        self.scope.truncate(mark);
        outcome
    }

    /// Reports the error, if any. What stands in for the term has type `!`, which fits anywhere.
    pub fn recover(&mut self, outcome: Outcome<Term>, at: Position) -> Term {
        self.program.errors.recover(outcome).unwrap_or(Term::new(Kind::Zeroed, Type::NEVER, at))
    }
}
