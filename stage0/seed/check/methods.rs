//! Declaring, finding and calling methods.

use super::Owner;
use super::body::{Checker, Need};
use super::calls::check_count;
use super::names::{Choice, family_of, own_arguments};
use super::places::unborrowed;
use crate::source::{Id, Outcome, Position};
use crate::syntax::{ExprKind, Function, Name, Node, Receiver};
use crate::tree::{Supplied, Term};
use crate::types::{Head, Type};

impl Checker<'_> {
    pub fn declare_method(&mut self, function: Id<Function>) -> Outcome<()> {
        let header = &function.0.header;
        let owner = match (family_of(&function), self.owner_type(&Choice::new(function))) {
            (Some(family), _) => Owner::Family(family),
            (None, Ok(Some(ty))) => Owner::Type(ty.head()),
            (None, Ok(None)) => return Ok(()),
            // A library type may be outside the subset, and its methods with it.
            (None, Err(_)) if header.at.in_library() => return Ok(()),
            (None, Err(error)) => return Err(error),
        };
        let namesakes = self.program.methods.entry((owner, header.name)).or_default();
        let clashes = |other: &&Id<Function>| {
            let other = &other.header;
            let are_public = other.is_public && header.is_public;
            other.at.file == header.at.file
                || (are_public && other.at.in_library() == header.at.in_library())
        };
        if let Some(first) = namesakes.iter().find(clashes) {
            return header.clashes_with(&first.header);
        }
        namesakes.push(function);
        Ok(())
    }

    /// The function called `name` that is declared on `ty` itself, or on its family.
    pub fn own_method(&mut self, ty: Type, name: Name, at: Position) -> Outcome<Option<Choice>> {
        let families: &[Name] = match ty.head() {
            Head::Integer { .. } => &["Integer", "Number"],
            Head::Float { .. } => &["Floating", "Number"],
            _ => &[],
        };
        let owners = std::iter::once(Owner::Type(ty.head()))
            .chain(families.iter().map(|it| Owner::Family(it)));
        let candidates =
            owners.filter_map(|owner| self.program.methods.get(&(owner, name))).flatten();
        let distance = |function: &&Id<Function>| {
            let home = function.header.at;
            let is_elsewhere = home.file != at.file;
            let is_hidden = is_elsewhere && !function.header.is_public;
            let is_foreign = home.in_library() != at.in_library();
            (is_hidden, family_of(function).is_some(), is_elsewhere, is_foreign)
        };
        let Some(&function) = candidates.min_by_key(distance) else { return Ok(None) };
        let choice = Choice::new(function);
        let fits = self.owner_type(&choice)?.is_some_and(|owner| owner.unify(ty));
        Ok(fits.then_some(choice))
    }

    pub fn required_method(&mut self, ty: Type, name: Name, at: Position) -> Outcome<Choice> {
        self.own_method(ty, name, at)?
            .map_or_else(|| self.lacks(ty, &format!("method `{name}`"), at), Ok)
    }

    /// A method call that the compiler makes.
    pub fn call_method(
        &mut self,
        receiver: Term,
        name: Name,
        arguments: Vec<Term>,
    ) -> Outcome<Term> {
        let at = receiver.at;
        let choice = self.required_method(receiver.ty, name, at)?;
        let signature = self.signature(&choice)?;
        let receiver = self.receiver(receiver, choice.function.0)?;
        let arguments = self.adapt_all(arguments, &signature.parameters[1..], at)?;
        Ok(self.finish_call(choice, Some(receiver), arguments, signature.result, at))
    }

    /// `path` is `receiver.name`, and `written` is what stands in brackets after it.
    pub fn method_call(
        &mut self,
        path: Node,
        written: &[Node],
        nodes: &[Node],
        hint: Option<Type>,
    ) -> Outcome<Term> {
        let (ExprKind::Field(base, name), at) = (&path.kind, path.at) else {
            return path.at.error("expected a method");
        };
        let mut receiver = self.check(base, None)?;
        let first_type = unborrowed(Term { ty: receiver.ty, ..Term::unit(at) }).ty;
        let supplied = Supplied::ALL.into_iter().find(|method| method.name() == *name);
        loop {
            let ty = receiver.ty;
            let has_field = self.visible_field(ty, name, at).is_some();
            if let Some(choice) = self.own_method(ty, name, at)?
                && (written.is_empty() || !has_field)
            {
                let header = &choice.function.header;
                if !header.is_public
                    && header.at.file != at.file
                    && self.generics.iter().all(|it| it.0 == "Self")
                {
                    return at.error(format!("`{name}` is private to {}", header.at.file.name));
                }
                if !written.is_empty() {
                    self.apply_arguments(own_arguments(&choice), written, at)?;
                }
                let receiver = self.receiver(Term { at, ..receiver }, choice.function.0)?;
                return self.call_function(choice, Some(receiver), nodes, hint, at);
            }
            if self.is_indirect(ty) {
                receiver = self.follow(receiver)?;
            } else if has_field {
                let mut function = self.field(receiver, name, at)?;
                if !written.is_empty() {
                    function = self.element(function, written, at)?;
                }
                return self.call_value(function, nodes);
            } else if let Some(method) = supplied {
                return self.supplied_method_call(method, Term { at, ..receiver }, nodes);
            } else if self.is_sequence(ty) {
                receiver = self.as_slice(receiver)?;
            } else {
                return self.lacks(first_type, &format!("method `{name}`"), at);
            }
        }
    }

    fn supplied_method_call(
        &mut self,
        method: Supplied,
        receiver: Term,
        nodes: &[Node],
    ) -> Outcome<Term> {
        let is_binary = matches!(method, Supplied::Equal | Supplied::Compare);
        check_count("arguments", is_binary.into(), nodes.len(), receiver.at)?;
        let other =
            nodes.first().map(|node| self.expect(node, receiver.ty.borrowed(false))).transpose()?;
        self.call_supplied(method, receiver, other.map(Term::deref))
    }

    /// `term` in the form that `method` takes its receiver.
    fn receiver(&mut self, term: Term, method: &Function) -> Outcome<Term> {
        match method.receiver {
            None => term.at.outside_subset("calling a function with no `self` on a value"),
            Some(Receiver::Borrowed { mutable }) => self.borrow(term, mutable),
            Some(Receiver::Value) => Ok(self.take(Need::IfUsedAgain, term)),
        }
    }
}
