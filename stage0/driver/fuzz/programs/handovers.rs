//! Values that pass through a function or a global with no copy, if the compiler can manage it.
//!
//!   fn next(old: &S) -> S { var new = *old; …; new }      state = next(&state);

use super::{
    copies::{assign, is_counted, unwrap_closure},
    generate::{Access, Generator},
    program::{Form, Function, Holding, INT, Node, Route, Type, int},
};

fn global(ty: &Type) -> Node {
    Node::new(Form::Global, ty, [])
}

fn set_global(value: Node) -> Node {
    Node::statement(Form::SetGlobal, [value])
}

impl Generator {
    /// Functions whose results are made of what they borrow, or of a global.
    pub fn add_borrowers(&mut self) -> Option<()> {
        let ty = self.type_where(|ty| is_counted(ty) && ty.is_owning())?;
        self.passed = Some(ty.clone());
        for _ in 0..self.random.usize(1..6) {
            self.scope.clear();
            let holding = self.pick(&[Holding::Borrow, Holding::Borrow, Holding::MutableBorrow]);
            let mut kinds = vec![(holding, ty.clone())];
            for _ in 0..self.random.usize(..3) {
                let other = if self.chance(60) { ty.clone() } else { self.any_type() };
                let kind = (self.pick(&[Holding::Value, Holding::Borrow, Holding::Borrow]), other);
                kinds.insert(self.random.usize(..=kinds.len()), kind);
            }
            let declare =
                |(holding, ty): (Holding, Type)| (self.declare(&ty, holding, Access::Write), ty);
            let parameters: Vec<_> = kinds.into_iter().map(declare).collect();
            (self.result, self.can_recurse) = (ty.clone(), false);
            self.functions.push(Function::new(parameters, &ty));
            let body = if self.chance(50) { self.rebuilding(&ty) } else { self.getting(&ty) };
            self.functions.last_mut()?.body = body?;
        }
        Some(())
    }

    /// Its borrowed parameter may still be looked at, by name or by an earlier borrow.
    fn rebuilding(&mut self, ty: &Type) -> Option<Node> {
        let old = self.place(Access::Read, &|found| found == ty)?;
        let mut statements = Vec::new();
        if self.chance(40) {
            statements.push(self.statement(2));
        }
        let earlier = self.chance(25).then(|| self.wrap(old.clone()));
        let earlier = earlier.map(|it| self.define(it, &mut statements));
        let value = match self.random.u8(..4) {
            0 => self.matching(ty, 2),
            1 => self.call_for(ty).map_or(old.clone(), |(call, _)| call),
            _ => old.clone(),
        };
        let view = self.chance(15).then(|| self.new_variable(Holding::Borrow));
        let mut rest = Vec::new();
        let new = self.define(value, &mut rest);
        rest.push(self.change(new.clone()));
        rest.extend(earlier.map(|it| unwrap_closure(it).shown()));
        rest.extend(self.chance(15).then(|| old.clone().shown()));
        match view {
            Some(view) if self.root(&old).access == Access::Read => {
                rest.push(Node::variable(view, ty).shown());
                rest.push(Node::statement(Form::Return, [new]));
                let borrow = Node::new(Form::Borrow(Holding::Borrow), ty, [old.clone()]);
                let inner = Node::statement(Form::Block, rest);
                statements.extend([Node::statement(Form::With(view), [borrow, inner]), old]);
            }
            _ => statements.extend(rest.into_iter().chain([new])),
        }
        Some(Node::new(Form::Block, ty, statements))
    }

    fn getting(&mut self, ty: &Type) -> Option<Node> {
        let mut statements = Vec::new();
        let found = self.lent_value(ty)?;
        let mut value = if self.chance(60) { self.define(found, &mut statements) } else { found };
        if self.chance(30) {
            let early = Node::statement(Form::Return, [self.lent_value(ty)?]);
            statements.push(early.only_if(self.plain_condition()));
        }
        if self.chance(20) {
            statements.push(set_global(self.pure(|this| this.literal(ty, 0))));
        }
        if let Some(lent) = self.place(Access::Write, &|found| found == ty)
            && self.chance(40)
        {
            let position = self.random.usize(..=statements.len());
            statements.insert(position, self.change(lent));
        }
        if self.chance(50) {
            value = Node::new(Form::If, ty, [self.plain_condition(), value, self.lent_value(ty)?]);
        }
        statements.push(value);
        Some(Node::new(Form::Block, ty, statements))
    }

    fn lent_value(&mut self, ty: &Type) -> Option<Node> {
        match self.random.u8(..4) {
            0 => Some(global(ty)),
            1 => Some(self.call_for(ty).map_or(global(ty), |(call, _)| call)),
            _ => self.place(Access::Read, &|found| found == ty),
        }
    }

    /// A call that gives a `ty`, and the position of an argument of that type.
    fn call_for(&mut self, ty: &Type) -> Option<(Node, usize)> {
        let earlier = 0..self.functions.len() - 1;
        let suitable: Vec<_> = earlier.filter(|&it| self.functions[it].body.ty == *ty).collect();
        let function = self.random.choice(suitable)?;
        let call = self.call(function, 1)?;
        let positions = (0..call.children.len()).filter(|&it| call.children[it].ty == *ty);
        let position = self.random.choice(positions.collect::<Vec<_>>())?;
        Some((call, position))
    }

    /// A call whose result replaces what it borrowed, or outlasts a change to that.
    pub fn hand_over(&mut self) -> Option<Node> {
        let ty = self.passed.clone()?;
        if self.chance(30) {
            return self.through_global(&ty);
        }
        let mut statements = Vec::new();
        let (mut call, position) = self.call_for(&ty)?;
        let Node { form: Form::Borrow(_), children: borrowed, .. } = &mut call.children[position]
        else {
            return None;
        };
        if self.chance(40) || self.root(&borrowed[0]).access < Access::Write {
            borrowed[0] = self.define(borrowed[0].clone(), &mut statements);
        }
        let place = borrowed[0].clone();
        let earlier = self.chance(25).then(|| self.wrap(place.clone()));
        let earlier = earlier.map(|it| self.define(it, &mut statements));
        if self.chance(40) {
            statements.push(assign(place.clone(), call));
        } else {
            let result = self.define(call, &mut statements);
            statements.extend(match self.random.u8(..7) {
                0 => self.exit().map(|exit| exit.only_if(self.plain_condition())),
                1 | 2 => Some(self.change(place.clone())),
                3 | 4 => Some(set_global(self.pure(|this| this.literal(&ty, 0)))),
                _ => None,
            });
            statements.push(match self.chance(35) {
                true => assign(place.clone(), result),
                false => result.shown(),
            });
        }
        statements.extend(earlier.map(|it| unwrap_closure(it).shown()));
        statements.extend(self.chance(60).then(|| place.shown()));
        Some(Node::statement(Form::Block, statements))
    }

    /// `var value = GLOBAL; …; GLOBAL = value;`, where a call may look at the global meanwhile.
    fn through_global(&mut self, ty: &Type) -> Option<Node> {
        let mut statements = Vec::new();
        let first = match self.call_for(ty) {
            Some((mut call, position)) if self.chance(50) => {
                let is_changed = self.may_set_global(&call);
                let argument = &mut call.children[position];
                match argument.form {
                    Form::Borrow(Holding::Borrow) if !is_changed => {
                        argument.children[0] = global(ty);
                    }
                    Form::Borrow(_) => {}
                    _ => *argument = global(ty),
                }
                call
            }
            _ => global(ty),
        };
        let value = self.define(first, &mut statements);
        statements.push(self.change(value.clone()));
        statements.extend(match self.random.u8(..5) {
            0 => self.exit().map(|exit| exit.only_if(self.plain_condition())),
            1 | 2 => self.call_for(ty).map(|(call, _)| call.shown()),
            _ => None,
        });
        statements.extend([set_global(value), global(ty).shown()]);
        Some(Node::statement(Form::Block, statements))
    }

    fn may_set_global(&self, node: &Node) -> bool {
        let (mut waiting, mut is_called) = (vec![node], vec![false; self.functions.len()]);
        while let Some(node) = waiting.pop() {
            match node.form {
                Form::SetGlobal if !node.children[0].ty.is_scalar() => return true,
                // Any function of its type may be behind an indirect call.
                Form::Closure(_) | Form::Generic("apply") | Form::Call(_, Route::Pointer) => {
                    return true;
                }
                // So may any method of an interface, and the last body is not made yet.
                Form::Call(callee, _)
                    if self.functions[callee].interface.is_some()
                        || callee + 1 == self.functions.len() =>
                {
                    return true;
                }
                Form::Call(callee, _) if !std::mem::replace(&mut is_called[callee], true) => {
                    waiting.push(&self.functions[callee].body);
                }
                _ => {}
            }
            waiting.extend(&node.children);
        }
        false
    }

    /// Gives the global its first value.
    pub fn global_start(&self) -> Option<Node> {
        Node::simplest(self.passed.as_ref()?).map(set_global)
    }

    /// `var part = rows[0].0; …; rows[0] = (part, rows[0].1);`
    pub fn rebuild_element(&mut self) -> Option<Node> {
        let (ty, mut statements) = (self.passed.clone()?, Vec::new());
        let other = self.type_where(|ty| !ty.is_resource())?;
        let pair = Type::Tuple(vec![ty.clone(), other.clone()]);
        let items = [(); 2].map(|()| self.pure(|this| this.literal(&pair, 0)));
        let rows = Node::new(Form::Build(0), &Type::Vector(pair.clone().into()), items);
        let rows = self.define(rows, &mut statements);
        let element = |index| Node::new(Form::Index, &pair, [rows.clone(), int(index)]);
        let first = |index| Node::new(Form::Field(0), &ty, [element(index)]);
        let second = |index| Node::new(Form::Field(1), &other, [element(index)]);
        let part = self.define(first(0), &mut statements);
        statements.push(self.change(part.clone()));
        let length = Node::new(Form::Method("len"), &INT, [rows.clone()]);
        statements.push(self.pick(&[first(0), element(0), second(0), second(1), length]).shown());
        let rebuilt = Node::new(Form::Build(0), &pair, [part, second(self.random.i128(0..2))]);
        statements.push(assign(element(self.pick(&[0, 0, 0, 1])), rebuilt));
        statements.push(rows.shown());
        Some(Node::statement(Form::Block, statements))
    }
}
