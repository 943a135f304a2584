//! Copies that the compiler would like to leave out, and then a change to their source.
//!
//!   let a = items[0];  let b = Some(a);  let c = fn() { b };  items = …;  show(c())

use std::rc::Rc;

use super::{
    generate::{Access, Generator},
    program::{Form, Holding, INT, Node, Type, int},
};

pub fn is_counted(ty: &Type) -> bool {
    (ty.is_owning() || ty.holds(|part| *part == Type::Text)) && !ty.is_resource()
}

pub fn holds_rows(ty: &Type) -> bool {
    matches!(ty, Type::Vector(row) if is_counted(row))
}

pub fn assign(place: Node, value: Node) -> Node {
    Node::statement(Form::Assign(""), [place, value])
}

fn pair_of(first: Node, second: Node) -> Node {
    Node::new(
        Form::Build(0),
        &Type::Tuple(vec![first.ty.clone(), second.ty.clone()]),
        [first, second],
    )
}

fn first_part(pair: Node) -> Node {
    Node::new(Form::Field(0), &pair.ty.element(), [pair])
}

impl Generator {
    pub fn copy_chain(&mut self) -> Option<Node> {
        let ty = self.type_where(is_counted)?;
        let source = self.place(Access::Write, &|found| *found == ty)?;
        match self.random.u8(..6) {
            0 => return Some(self.reuse_among_operands(source)),
            1 => return Some(self.reuse_after_move(source)),
            2 => return Some(self.reassign(source)),
            _ => {}
        }
        let (mut statements, mut value) = (Vec::new(), source.clone());
        for _ in 0..self.random.u8(1..5) {
            let wrapped = self.wrap(value);
            value = self.define(wrapped, &mut statements);
        }
        let target = if self.random.bool() { source } else { self.root(&source).node() };
        statements.push(self.change(target));
        statements.push(unwrap_closure(value).shown());
        Some(Node::statement(Form::Block, statements))
    }

    /// `var moved = owner; …; show(owner.len());`, which may move if the heap is not looked at.
    fn reuse_after_move(&mut self, source: Node) -> Node {
        let mut statements = Vec::new();
        let owner = self.define(source, &mut statements);
        statements.push(self.change(owner.clone()));
        let moved = self.define(owner.clone(), &mut statements);
        let mut part = owner.clone();
        while self.chance(85) {
            part = match &part.ty {
                Type::Tuple(parts) | Type::Struct(_, parts) => {
                    let index = self.random.usize(..parts.len());
                    Node::new(Form::Field(index), &parts[index], [part.clone()])
                }
                Type::Box(inner) => Node::new(Form::Field(0), inner, [part.clone()]),
                Type::Vector(_) if self.chance(60) => Node::new(Form::Method("len"), &INT, [part]),
                Type::Vector(element) => Node::new(Form::Index, element, [part.clone(), int(0)]),
                _ => break,
            };
        }
        let mut steps = vec![part.shown(), self.change(moved.clone())];
        steps.extend(self.chance(20).then(|| self.change(owner)));
        self.random.shuffle(&mut steps);
        statements.extend(steps.into_iter().chain([moved.shown()]));
        Node::statement(Form::Block, statements)
    }

    /// Variables that are only ever assigned copies, of the source and of each other.
    fn reassign(&mut self, source: Node) -> Node {
        let mut statements = Vec::new();
        let other = self.pure(|this| this.literal(&source.ty, 0));
        let sources = [source, self.define(other, &mut statements)];
        let mut variables = Vec::new();
        for _ in 0..self.random.u8(3..8) {
            let value = self.pick(&[&sources[..], &variables].concat());
            if variables.is_empty() || self.chance(30) {
                variables.push(self.define(value, &mut statements));
            } else {
                let step = assign(self.pick(&variables), value);
                statements.push(match self.chance(30) {
                    true => step.only_if(self.plain_condition()),
                    false => step,
                });
            }
        }
        let changed = self.pick(&sources);
        let mut steps = vec![self.change(changed), self.pick(&variables).shown()];
        steps.extend(sources.map(Node::shown));
        self.random.shuffle(&mut steps);
        Node::statement(Form::Block, [statements, steps].concat())
    }

    /// `(owner, owner[0])`, whose first part may move if the second only reads it.
    fn reuse_among_operands(&mut self, source: Node) -> Node {
        let mut statements = Vec::new();
        let is_put_back = self.chance(40);
        let owner = if is_put_back { source } else { self.define(source, &mut statements) };
        statements.push(self.change(owner.clone()));
        let mut later = unwrap_closure(self.wrap(owner.clone()));
        if self.chance(30) {
            later = Node::new(Form::Block, &later.ty.clone(), [self.change(owner.clone()), later]);
        }
        if self.chance(30)
            && let Some(exit) = self.exit()
        {
            later = Node::new(
                Form::Block,
                &later.ty.clone(),
                [exit.only_if(self.plain_condition()), later],
            );
        }
        let is_nested = self.chance(40);
        let mut first = owner.clone();
        if is_nested {
            let beside = self.pick(&[int(1), owner.clone()]);
            let beside = self.define(beside, &mut statements);
            if self.chance(40) {
                let change = self.change(beside.clone());
                later = Node::new(Form::Block, &later.ty.clone(), [change, later]);
            }
            first = pair_of(first, beside);
        }
        let pair = self.define(pair_of(first, later), &mut statements);
        let moved =
            if is_nested { first_part(first_part(pair.clone())) } else { first_part(pair.clone()) };
        if is_put_back {
            statements.push(assign(owner, moved.clone()));
        }
        statements.push(pair.clone().shown());
        statements.push(self.change(moved));
        statements.push(pair.shown());
        Node::statement(Form::Block, statements)
    }

    /// `var row = rows[i]; …; rows[i] = row;`, which may move the element if nothing can tell.
    pub fn put_back(&mut self, interruption: Option<Node>) -> Option<Node> {
        let mut statements = Vec::new();
        let rows = match self.place(Access::Write, &holds_rows) {
            Some(rows) => rows,
            None => {
                let row = self.type_where(is_counted)?;
                let items = [(); 2].map(|()| self.pure(|this| this.literal(&row, 0)));
                self.define(
                    Node::new(Form::Build(0), &Type::Vector(row.into()), items),
                    &mut statements,
                )
            }
        };
        let variable = self.define(int(0), &mut statements);
        let length =
            self.define(Node::new(Form::Method("len"), &INT, [rows.clone()]), &mut statements);
        let last = Node::infix("-", &INT, length, int(1));
        let index = self.pick(&[int(0), variable.clone()]);
        let place = Node::new(Form::Index, &rows.ty.element(), [rows.clone(), index]);
        let earlier = self.chance(40).then(|| {
            let source = self.pick(&[place.clone(), rows.clone()]);
            let wrapped = self.wrap(source);
            self.define(wrapped, &mut statements)
        });
        let (option, by_methods) = (Type::Option(place.ty.clone().into()), self.chance(40));
        let found = Node::new(Form::Method("get"), &option, place.children.clone());
        let read = Node::new(Form::Method("unwrap"), &place.ty, [found]);
        let row = self.define(if by_methods { read } else { place.clone() }, &mut statements);
        if self.chance(15) {
            let other = Node::new(Form::Index, &place.ty, [rows.clone(), last]);
            statements.extend([
                assign(place, other.clone()),
                assign(other, row.clone()),
                row.shown(),
                rows.shown(),
            ]);
            return Some(Node::statement(Form::Block, statements));
        }
        statements.push(self.change(row.clone()));
        statements.extend(earlier.map(|it| unwrap_closure(it).shown()));
        statements.extend(match self.random.u8(..5) {
            0 => self.exit().map(|exit| exit.only_if(self.plain_condition())),
            1 => Some(place.clone().shown()),
            2 => Some(assign(variable, last)),
            _ => None,
        });
        statements.extend(interruption);
        let store = match by_methods {
            true => Node::statement(Form::Method("set"), [place.children, vec![row]].concat()),
            false => assign(place, row),
        };
        statements.push(if self.chance(15) {
            store.only_if(self.plain_condition())
        } else {
            store
        });
        statements.push(rows.shown());
        Some(Node::statement(Form::Block, statements))
    }

    pub fn plain_condition(&mut self) -> Node {
        self.pure(|this| this.expression(&Type::Bool, 0))
    }

    /// Frees or moves what `target` has on the heap.
    pub fn change(&mut self, target: Node) -> Node {
        if let Type::Vector(element) = &target.ty
            && self.random.bool()
        {
            let item = self.pure(|this| this.literal(element, 0));
            return Node::statement(Form::Method("insert"), [target, int(0), item]);
        }
        let replacement = self.pure(|this| this.literal(&target.ty, 0));
        if self.chance(70) {
            return assign(target, replacement);
        }
        let mut statements = Vec::new();
        let lent = [self.define(replacement, &mut statements), target]
            .map(|it| Node::new(Form::Borrow(Holding::MutableBorrow), &it.ty.clone(), [it]));
        statements.push(Node::statement(Form::Generic("mem.swap"), lent));
        Node::statement(Form::Block, statements)
    }

    /// The value, something that holds it, or a part of it.
    pub fn wrap(&mut self, value: Node) -> Node {
        let value = unwrap_closure(value);
        let (ty, inner) = (value.ty.clone(), Rc::new(value.ty.clone()));
        match (self.random.u8(..12), &ty) {
            (0, _) => Node::new(Form::Build(1), &Type::Option(inner), [value]),
            (1, _) => Node::new(Form::Build(0), &Type::Tuple(vec![ty, INT]), [value, int(1)]),
            (2, _) => Node::new(Form::Build(0), &Type::Vector(inner), [value]),
            (3, _) => Node::new(Form::Generic("hidden"), &ty, [value]),
            (4, _) => Node::new(Form::If, &ty, [self.plain_condition(), value.clone(), value]),
            (5, _) if can_be_captured(&value) => {
                let form = Form::Closure(self.new_variable(Holding::Value));
                Node::new(form, &Type::Function(Rc::new(INT), inner), [value])
            }
            (6..9, Type::Tuple(parts) | Type::Struct(_, parts)) => {
                Node::new(Form::Field(0), &parts[0], [value])
            }
            (6, Type::Vector(element)) => Node::new(Form::Index, element, [value, int(0)]),
            (7 | 8, Type::Vector(element)) => {
                Node::new(Form::Method("get"), &Type::Option(element.clone()), [value, int(0)])
            }
            (9 | 10, _) if value.is_place() => {
                let borrow = Node::new(Form::Borrow(Holding::Borrow), &ty, [value]);
                Node::new(Form::Generic("getter"), &ty, [borrow])
            }
            (11, Type::Vector(element)) if value.is_place() => {
                let borrow = Node::new(Form::Borrow(Holding::Borrow), &ty, [value]);
                Node::new(Form::Generic("first_of"), &Type::Option(element.clone()), [borrow])
            }
            _ => value,
        }
    }
}

/// A closure would hold on to a borrow and not copy what is behind it, and cannot copy a resource.
fn can_be_captured(node: &Node) -> bool {
    !matches!(node.form, Form::Variable(variable) if variable.holding != Holding::Value)
        && !node.ty.is_resource()
        && node.children.iter().all(can_be_captured)
}

pub fn unwrap_closure(value: Node) -> Node {
    match &value.ty {
        Type::Function(_, result) => {
            Node::new(Form::Generic("apply"), &result.clone(), [value, int(0)])
        }
        _ => value,
    }
}
