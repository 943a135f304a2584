//! Places: fields, elements and what borrows refer to, and reading, borrowing or changing them.

use super::body::{Checker, Need, Role, Variable};
use super::conversions::convert;
use crate::source::{Error, Outcome, Position};
use crate::syntax::{Comparison, Name, Node};
use crate::tree::{Kind, LocalId, Supplied, Template, Term};
use crate::types::{Head, Type};

pub fn unborrowed(mut term: Term) -> Term {
    while term.ty.is_borrow() {
        term = term.deref();
    }
    term
}

pub fn field_index(ty: Type, variant: usize, name: Name) -> Option<usize> {
    match ty.head() {
        Head::Tuple => {
            name.strip_prefix('_')?.parse().ok().filter(|&index| index < ty.arguments().len())
        }
        Head::Named(named) => {
            named.variants()[variant].fields.iter().position(|field| field.0 == name)
        }
        _ => None,
    }
}

/// The variable that holds a place inline, or through a `Box`.
pub fn root(place: &Term) -> Option<LocalId> {
    match &place.kind {
        Kind::Local(local) => Some(*local),
        Kind::Field { base, .. }
        | Kind::Overlay(base)
        | Kind::Address(base)
        | Kind::Offset(base, _) => root(base),
        Kind::Deref(pointer) if !matches!(pointer.kind, Kind::Local(_) | Kind::Field { .. }) => {
            root(pointer)
        }
        _ => None,
    }
}

impl Checker<'_> {
    /// Whether `term` is a temporary or a part of a variable, and so can be moved.
    pub fn is_owned(&self, term: &Term) -> bool {
        match &term.kind {
            Kind::Local(id) => {
                matches!(self.variables[*id].role, Role::Owner | Role::Payload { is_owned: true })
            }
            Kind::Field { base, .. } | Kind::Overlay(base) => self.is_owned(base),
            Kind::Deref(pointer) => match &pointer.kind {
                Kind::Overlay(owner) if owner.ty.head() == self.known.boxed => self.is_owned(owner),
                _ => false,
            },
            Kind::Static(_) => false,
            _ => true,
        }
    }

    /// The value of `term`.
    pub fn read(&mut self, term: Term) -> Term {
        self.take(Need::Never, term)
    }

    /// Moves what is owned, with `need` for a copy, and copies anything else.
    pub fn take(&mut self, need: Need, term: Term) -> Term {
        if !self.is_owned(&term) {
            self.copy(term)
        } else if term.is_place() {
            self.copy_if(need, term)
        } else {
            term
        }
    }

    /// An independent value, equal to that of `place`.
    pub fn copy(&mut self, place: Term) -> Term {
        self.copy_if(Need::IfOwning, place)
    }

    pub fn copy_if(&mut self, need: Need, place: Term) -> Term {
        let ty = place.ty;
        if ty.is_borrow() || (ty.is_known() && !self.program.is_owning(ty)) {
            return place;
        }
        let callee = self.callee(Template::Supplied(Supplied::Clone), vec![ty], place.at);
        self.callees[callee].need = need;
        place.wrap(ty, |place| Kind::Copy(place, callee))
    }

    pub fn borrow(&mut self, mut place: Term, mutable: bool) -> Outcome<Term> {
        if mutable {
            self.change(&mut place)?;
        }
        Ok(place.address(mutable))
    }

    /// Notes that a view of `place` is made, which may be kept.
    pub fn lend(&mut self, place: &Term) {
        self.mark(root(place), |variable| variable.is_lent = true);
    }

    /// Marks a variable, and each one that it is a part of.
    fn mark(&mut self, mut next: Option<LocalId>, mark: fn(&mut Variable)) {
        while let Some(local) = next {
            mark(&mut self.variables[local]);
            next = self.variables[local].source;
        }
    }

    /// Notes that `place` is changed, and switches the calls that find it to their `_mut` twins.
    pub fn change(&mut self, place: &mut Term) -> Outcome<()> {
        match &mut place.kind {
            Kind::Local(local) => self.mark(Some(*local), |variable| variable.is_changed = true),
            Kind::Field { base, .. } | Kind::Overlay(base) => self.change(base)?,
            Kind::Deref(pointer) => self.change_through(pointer)?,
            Kind::Construct { parts, .. } if place.ty.head() == self.known.slice => {
                self.change_through(&mut parts[0].1)?;
            }
            Kind::Call { callee, .. } if self.callees[*callee].mutable_twin.is_some() => {
                self.change_through(place)?;
            }
            Kind::Text(_) => *place = place.clone().into_value(),
            _ => {}
        }
        Ok(())
    }

    fn change_through(&mut self, pointer: &mut Term) -> Outcome<()> {
        let at = pointer.at;
        match &mut pointer.kind {
            Kind::Address(place) | Kind::Overlay(place) => self.change(place),
            Kind::Offset(start, _) => self.change_through(start),
            Kind::Call { callee, arguments, .. }
                if self.callees[*callee].mutable_twin.is_some() =>
            {
                let name = self.callees[*callee].mutable_twin.unwrap_or_default();
                let owner = arguments[0].ty.element();
                let Some(twin) = self.own_method(owner, name, at)? else {
                    return at
                        .error(format!("`{owner}` has no `{name}`, so this cannot be changed"));
                };
                self.callees[*callee].template = Template::Function(twin.function);
                self.change_through(&mut arguments[0])
            }
            _ if pointer.ty.head() == (Head::Borrow { mutable: false }) => {
                at.error(format!("this is behind a `{}`, so it cannot be changed", pointer.ty))
            }
            _ => Ok(()),
        }
    }

    /// Moves the indices and other operands of `place` into `statements`. What is left only finds
    /// the place, and can be evaluated later without changing the order of any effect.
    pub fn hoist_operands(&mut self, place: &mut Term, statements: &mut Vec<Term>) {
        let operands = match &mut place.kind {
            Kind::Local(_) | Kind::Static(_) | Kind::Text(_) => return,
            Kind::Field { base, .. }
            | Kind::Overlay(base)
            | Kind::Deref(base)
            | Kind::Address(base) => {
                return self.hoist_operands(base, statements);
            }
            Kind::Offset(start, count) => {
                self.hoist_operands(start, statements);
                std::slice::from_mut(&mut **count)
            }
            Kind::Call { callee, arguments, .. }
                if self.callees[*callee].mutable_twin.is_some() =>
            {
                self.hoist_operands(&mut arguments[0], statements);
                &mut arguments[1..]
            }
            _ => std::slice::from_mut(place),
        };
        for operand in operands.iter_mut().filter(|it| !matches!(it.kind, Kind::Constant(_))) {
            let value = std::mem::replace(operand, Term::unit(operand.at));
            *operand = self.temporary(value, statements);
        }
    }

    /// Whether fields, methods and patterns see through `ty`.
    pub fn is_indirect(&self, ty: Type) -> bool {
        ty.is_borrow() || ty.head() == self.known.boxed || ty.has_attribute("wrapper")
    }

    /// What a borrow or a wrapper refers to.
    pub fn follow(&mut self, term: Term) -> Outcome<Term> {
        let pointer = if term.ty.is_borrow() {
            term
        } else if term.ty.head() == self.known.boxed {
            let ty = term.ty.element().pointer();
            term.overlay(ty)
        } else {
            self.project(term, "deref", "deref_mut", Vec::new())?
        };
        Ok(pointer.deref())
    }

    pub fn follow_all(&mut self, mut term: Term) -> Outcome<Term> {
        while self.is_indirect(term.ty) {
            term = self.follow(term)?;
        }
        Ok(term)
    }

    /// Calls a method that finds a part of `owner`. `twin` replaces it if that part is changed.
    pub fn project(
        &mut self,
        owner: Term,
        name: Name,
        twin: Name,
        operands: Vec<Term>,
    ) -> Outcome<Term> {
        let choice = self.required_method(owner.ty, name, owner.at)?;
        let (at, arguments) = (owner.at, std::iter::once(owner).chain(operands).collect());
        let mut call = self.call_with(choice, arguments, at)?;
        if let Kind::Call { callee, arguments, receiver_last } = &mut call.kind {
            self.callees[*callee].mutable_twin = Some(twin);
            *receiver_last = arguments[0].is_pure();
        }
        Ok(call)
    }

    /// The error for a member that `ty` lacks.
    pub fn lacks<T>(&self, ty: Type, member: &str, at: Position) -> Outcome<T> {
        match ty.head() {
            Head::Never if !self.program.errors.0.is_empty() => Err(Error::Reported),
            Head::Unknown(_) => at.error("the type of this value must be known by now"),
            _ => at.error(format!("`{ty}` has no {member}")),
        }
    }

    /// The index of the field of a struct or tuple that `name` can mean at `at`.
    pub fn visible_field(&self, ty: Type, name: Name, at: Position) -> Option<usize> {
        let is_hidden = ty.declaration().is_some_and(|declaration| {
            let home = declaration.header.at;
            let folder = home.file.name.trim_end_matches(".xi").to_owned() + "/";
            let is_inside = home.file == at.file || at.file.name.starts_with(&folder);
            let is_trusted = home.in_library() && at.is_trusted();
            ty.is_enum() || (declaration.header.has("opaque") && !is_inside && !is_trusted)
        });
        if is_hidden { None } else { field_index(ty, 0, name) }
    }

    pub fn field(&mut self, mut base: Term, name: Name, at: Position) -> Outcome<Term> {
        loop {
            // A wrapper's own fields must not hide those of its contents.
            let home = base.ty.declaration().map(|declaration| declaration.header.at);
            let is_wrapped = self.is_indirect(base.ty)
                && home.is_some_and(|it| it.in_library() && !at.in_library());
            if let Some(index) = self.visible_field(base.ty, name, at).filter(|_| !is_wrapped) {
                return Ok(Term { at, ..self.part(base, 0, index) });
            }
            if !self.is_indirect(base.ty) {
                return self.lacks(base.ty, &format!("field `{name}`"), at);
            }
            base = self.follow(base)?;
        }
    }

    pub fn part(&mut self, base: Term, variant: usize, index: usize) -> Term {
        let ty = self.program.field_types(base.ty, variant)[index];
        base.field(variant, index, ty)
    }

    pub fn element(&mut self, mut base: Term, indices: &[Node], at: Position) -> Outcome<Term> {
        let &[index] = indices else { return at.error("expected one index") };
        loop {
            base.at = at;
            if let Some(choice) = self.own_method(base.ty, "index", at)? {
                let hint = self.signature(&choice)?.parameters.get(1).copied();
                let index = self.check(index, hint)?;
                let index =
                    if hint.is_some_and(Type::is_integer) { same_width(index) } else { index };
                let element = self.project(base, "index", "index_mut", vec![index])?;
                if !element.ty.is_borrow() {
                    return at.error("`index` must return a borrow");
                }
                return Ok(element.deref());
            }
            base = match base.ty.head() {
                Head::Array { length } => return self.array_element(base, length, index),
                Head::Pointer => {
                    self.require_unsafe("indexing a raw pointer", at)?;
                    return Ok(base.offset(self.position(index)?).deref());
                }
                _ if self.is_indirect(base.ty) => self.follow(base)?,
                _ if self.is_sequence(base.ty) => self.as_slice(base)?,
                _ => return self.lacks(base.ty, "elements to index", at),
            };
        }
    }

    fn position(&mut self, index: Node) -> Outcome<Term> {
        let index = same_width(self.check(index, None)?);
        self.coerce(index, Type::INT)
    }

    fn array_element(&mut self, array: Term, length: usize, index: Node) -> Outcome<Term> {
        let (at, mut index) = (array.at, self.position(index)?);
        if !matches!(index.kind, Kind::Constant(value) if (value as usize) < length) {
            let mut statements = Vec::new();
            index = self.temporary(index, &mut statements);
            let length = Term::int(length, at);
            let is_outside = convert(index.clone(), Type::UINT)
                .compare(Comparison::GreaterOrEqual, length.clone());
            let panic = self.call_hook("panic_index", vec![index.clone(), length], at)?;
            statements.push(is_outside.then(panic));
            index = index.after(statements);
        }
        Ok(array.at_index(index))
    }
}

/// A `UInt` index as an `Int`. One that does not fit is out of bounds either way.
fn same_width(index: Term) -> Term {
    if index.ty.head() == Type::UINT.head() { convert(index, Type::INT) } else { index }
}
