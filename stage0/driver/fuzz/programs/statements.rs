//! Random statements and blocks.

use std::rc::Rc;

use super::{
    generate::{Access, Entry, Generator},
    program::{Form, Holding, INT, Node, Type, int},
};

pub fn is_sequence(ty: &Type) -> bool {
    matches!(ty, Type::Array(..) | Type::Vector(_))
}

impl Generator {
    /// `length` statements or so, and then a value unless `ty` is `()`.
    pub fn block(&mut self, ty: &Type, length: usize, depth: usize) -> Node {
        self.scoped(|this| {
            let first_own = this.scope.len();
            let mut parts: Vec<_> = (0..length).map(|_| this.statement(depth)).collect();
            for index in first_own..this.scope.len() {
                if this.chance(50) {
                    parts.extend(this.scope[index].shown());
                }
            }
            if let Some(index) = this.random.choice(first_own..this.scope.len()) {
                parts.extend(this.conditional_move(index));
            }
            if *ty != Type::Unit {
                parts.push(this.expression(ty, depth.min(3)));
            }
            Node::new(Form::Block, ty, parts)
        })
    }

    fn body(&mut self, depth: usize) -> Node {
        let length = self.random.usize(1..4);
        self.block(&Type::Unit, length, depth)
    }

    /// Moves a variable away on one path only, which needs a drop flag.
    fn conditional_move(&mut self, index: usize) -> Option<Node> {
        let Entry { ty, access, .. } = &self.scope[index];
        if !ty.is_owning() || *access != Access::Write {
            return None;
        }
        let condition = self.expression(&Type::Bool, 1);
        let moved =
            if self.slips() { self.scope[index].node() } else { self.scope.remove(index).node() };
        Some(Node::statement(Form::Generic("mem.drop"), [moved]).only_if(condition))
    }

    pub fn definition(&mut self, ty: &Type, depth: usize) -> Node {
        let value = self.expression(ty, depth);
        Node::statement(Form::Let(self.declare(ty, Holding::Value, Access::Write)), [value])
    }

    pub fn statement(&mut self, depth: usize) -> Node {
        loop {
            let is_compound = depth > 0 && self.chance(35);
            let made =
                if is_compound { self.compound(depth - 1) } else { self.simple(depth.min(3)) };
            if let Some(statement) = made {
                return statement;
            }
        }
    }

    fn simple(&mut self, depth: usize) -> Option<Node> {
        let ty = self.any_type();
        Some(match self.random.u8(..29) {
            0 | 1 if matches!(ty, Type::Tuple(_)) => {
                let parts = ty.variants().concat();
                let value = self.expression(&ty, depth);
                let variables = parts
                    .iter()
                    .map(|part| self.declare(part, Holding::Value, Access::Write))
                    .collect();
                Node::statement(Form::Unpack(variables), [value])
            }
            0..5 => self.definition(&ty, depth),
            5 => {
                let function = Type::Function(Rc::new(self.any_type()), Rc::new(ty));
                self.definition(&function, depth.checked_sub(1)?.min(1))
            }
            6..13 => self.scoped(|this| this.assignment(&ty, depth))?,
            13 => self.expression(&ty, depth).shown(),
            14 | 15 => self.scoped(|this| this.vector_change(depth))?,
            16 => self.scoped(|this| {
                let mut lend = || {
                    this.place(Access::Write, &|found| *found == ty)
                        .map(|it| this.borrow(it, Holding::MutableBorrow))
                };
                Some(Node::statement(Form::Generic("mem.swap"), [lend()?, lend()?]))
            })?,
            17 if self.is_risky => self.risk()?,
            18 if !self.is_in_subset && !self.is_confined => {
                let shown = self
                    .place(Access::Read, &Type::is_scalar)
                    .filter(|it| matches!(it.form, Form::Variable(_)))?;
                Node::statement(Form::Defer, [shown.shown()])
            }
            20 => Node::statement(
                Form::SetGlobal,
                [self.global(&ty).map(|_| self.expression(&ty, depth))?],
            ),
            21 => self.scoped(|this| this.map_change(depth))?,
            22 | 23 if !self.is_in_subset => self.copy_chain()?,
            24 | 25 if !self.is_in_subset => self.put_back(None)?,
            26 | 27 => self.hand_over()?,
            28 => self.rebuild_element()?,
            _ => self.exit()?.only_if(self.expression(&Type::Bool, depth.min(2))),
        })
    }

    fn assignment(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        let place = self.place(Access::Write, &|found| found == ty)?;
        let is_number = matches!(ty, Type::Integer(_) | Type::Float { .. });
        let is_compound = (is_number || *ty == Type::Text) && self.chance(60);
        let is_plain = !is_compound && matches!(place.form, Form::Variable(_));
        let operand = |this: &mut Self| match is_compound {
            true if is_number => this.operator_and_operand(ty, depth),
            true => ("+", this.expression(ty, depth)),
            false => ("", this.expression(ty, depth)),
        };
        self.root(&place).access = if is_plain { Access::Write } else { Access::Read };
        let (operator, value) = operand(self);
        Some(Node::statement(Form::Assign(operator), [place, value]))
    }

    fn vector_change(&mut self, depth: usize) -> Option<Node> {
        let vector = self.place(Access::Write, &|ty| matches!(ty, Type::Vector(_)))?;
        self.root(&vector).access = Access::Read;
        let element = vector.ty.element();
        Some(match self.random.u8(..6) {
            0 => Node::statement(Form::Method("truncate"), [vector, int(self.random.i128(1..4))]),
            1 => Node::statement(Form::Method("reverse"), [vector]),
            2 => {
                let index = int(self.random.i128(0..2));
                Node::statement(
                    Form::Method("insert"),
                    [vector, index, self.expression(&element, depth)],
                )
            }
            _ => Node::statement(Form::Method("push"), [vector, self.expression(&element, depth)]),
        })
    }

    fn map_change(&mut self, depth: usize) -> Option<Node> {
        let map = self.place(Access::Write, &|ty| matches!(ty, Type::Map(_)))?;
        let pair = map.ty.element().variants().concat();
        let [key, value] =
            [0, 1].map(|part| self.pure(|this| this.expression(&pair[part], depth.min(part))));
        Some(match self.random.u8(..4) {
            0 => {
                let removed = Type::Option(Rc::new(value.ty));
                Node::new(Form::Method("remove"), &removed, [map, key]).shown()
            }
            1 => Node::new(Form::Method("get_or"), &pair[1], [map, key, value]).shown(),
            _ => Node::statement(Form::Method("insert"), [map, key, value]),
        })
    }

    pub fn exit(&mut self) -> Option<Node> {
        match self.random.choice(self.loops.clone()) {
            Some(label) if self.chance(80) => Some(Node::statement(
                self.pick(&[Form::Break { label }, Form::Continue { label }]),
                [],
            )),
            _ if self.result != Type::Unit && self.chance(50) => {
                Some(Node::statement(Form::Return, [self.expression(&self.result.clone(), 0)]))
            }
            _ => None,
        }
    }

    /// Indexes or divides under a test that may or may not be enough, so that a check that is
    /// wrongly removed shows.
    fn risk(&mut self) -> Option<Node> {
        let number = self.place(Access::Read, &|ty| *ty == INT)?;
        let near = |this: &mut Self, base: Node| {
            Node::infix("+", &INT, base, int(this.pick(&[0, 0, 0, 1, -1])))
        };
        let test = |operator, limit| Node::infix(operator, &Type::Bool, number.clone(), limit);
        let above = test(self.pick(&[">", ">="]), near(self, int(0)));
        let Some(sequence) = self.place(Access::Read, &is_sequence).filter(|_| self.chance(80))
        else {
            let quotient = Node::infix("/", &INT, int(100), number.clone());
            return Some(quotient.shown().only_if(above));
        };
        let length = Node::new(Form::Method("len"), &INT, [sequence.clone()]);
        let below = test(self.pick(&["<", "<", "<="]), near(self, length));
        let element = sequence.ty.element();
        let element = Node::new(Form::Index, &element, [sequence, near(self, number.clone())]);
        Some(element.shown().only_if(Node::infix("&&", &Type::Bool, above, below)))
    }

    fn compound(&mut self, depth: usize) -> Option<Node> {
        self.scoped(|this| match this.random.u8(..17) {
            0..4 => {
                let (condition, then) =
                    (this.expression(&Type::Bool, 2.min(depth + 1)), this.body(depth));
                let length = this.random.usize(..3);
                Some(Node::statement(
                    Form::If,
                    [condition, then, this.block(&Type::Unit, length, depth)],
                ))
            }
            4 | 5 => Some(this.matching(&Type::Unit, depth)),
            6 | 7 => Some(this.range_loop(depth)),
            8 => Some(this.while_loop(depth)),
            9 | 10 => this.index_loop(depth),
            11 | 12 => this.lending(depth),
            13 => this.iterator_loop(depth),
            14 | 15 if this.has_tokens => Some(this.noisy_block(depth)),
            _ => this.confined(depth),
        })
    }

    pub fn loop_body(&mut self, label: usize, depth: usize) -> Node {
        self.loops.push(label);
        let body = self.body(depth);
        self.loops.pop();
        body
    }

    /// A few rounds, anywhere in the type's range.
    fn range_loop(&mut self, depth: usize) -> Node {
        let ty = self.integer_type();
        let Type::Integer(integer) = ty else { unreachable!("it is an integer type") };
        let (start, end) = if self.random.bool() {
            let start = self.number(integer).max(integer.least());
            (
                Node::integer(start, &ty),
                Node::integer(
                    integer.most().min(start.saturating_add(self.random.i128(0..7))),
                    &ty,
                ),
            )
        } else {
            let mask = Node::integer(self.pick(&[3, 7, 15]), &ty);
            (
                Node::integer(self.random.i128(0..3), &ty),
                Node::infix("&", &ty, self.expression(&ty, 0), mask),
            )
        };
        let counter = self.declare(&ty, Holding::Value, Access::Read);
        Node::statement(
            Form::Range { counter, inclusive: self.chance(30) },
            [start, end, self.loop_body(counter.id, depth)],
        )
    }

    /// Counts up or down in steps, before the body or after it.
    fn while_loop(&mut self, depth: usize) -> Node {
        let ty = self.integer_type();
        let counter = self.declare(&ty, Holding::Value, Access::Read);
        let node = Node::new(Form::Variable(counter), &ty, []);
        let (low, high) = (
            Node::integer(self.random.i128(3..6), &ty),
            Node::integer(self.random.i128(4..14), &ty),
        );
        let (start, end, operator, tests) = if self.random.bool() {
            (low, high, "+", ["<", "<="])
        } else {
            (high, low, "-", [">", ">="])
        };
        let step = Node::statement(
            Form::Assign(operator),
            [node.clone(), Node::integer(self.random.i128(1..4), &ty)],
        );
        let body = if self.random.bool() {
            [step, self.loop_body(counter.id, depth)]
        } else {
            [self.body(depth), step]
        };
        let condition = Node::infix(self.pick(&tests), &Type::Bool, node, end);
        let repeat = Node::statement(
            Form::While { label: counter.id },
            [condition, Node::statement(Form::Block, body)],
        );
        Node::statement(Form::Block, [Node::statement(Form::Let(counter), [start]), repeat])
    }

    /// `for i in 0..items.len()`, with `items[i]` in use: what bounds checks are removed from, and
    /// loops vectorised.
    fn index_loop(&mut self, depth: usize) -> Option<Node> {
        let sequence = self.place(Access::Write, &is_sequence)?;
        let ty = sequence.ty.element();
        let length = Node::new(Form::Method("len"), &INT, [sequence.clone()]);
        if !self.is_risky {
            self.root(&sequence).access = Access::Read;
        }
        let counter = self.declare(&INT, Holding::Value, Access::Read);
        let element = Node::new(
            Form::Index,
            &ty,
            [sequence.clone(), Node::new(Form::Variable(counter), &INT, [])],
        );
        let value = Node::new(Form::Method("clone"), &ty, [element.clone()]);
        let mut parts = vec![Node::statement(
            Form::Let(self.declare(&ty, Holding::Value, Access::Write)),
            [value],
        )];
        if self.random.bool() {
            parts.push(self.loop_body(counter.id, depth));
        }
        self.root(&sequence).access = Access::Read;
        parts
            .push(Node::statement(Form::Assign(""), [element, self.expression(&ty, depth.min(2))]));
        let body = Node::statement(Form::Block, parts);
        Some(Node::statement(Form::Range { counter, inclusive: false }, [int(0), length, body]))
    }

    /// A block that holds a borrow of a place, or a loop that does so for each element.
    fn lending(&mut self, depth: usize) -> Option<Node> {
        let (is_loop, ty) = (self.random.bool(), self.any_type());
        let (holding, access) =
            self.pick(&[(Holding::Borrow, Access::Read), (Holding::MutableBorrow, Access::Write)]);
        let place =
            self.place(access, &|found| if is_loop { is_sequence(found) } else { *found == ty })?;
        let borrow = self.borrow(place, holding);
        if !is_loop {
            let variable = self.declare(&ty, holding, access);
            return Some(Node::statement(Form::With(variable), [borrow, self.body(depth)]));
        }
        let holding = if holding == Holding::Borrow { Holding::Value } else { holding };
        let item = self.declare(&borrow.ty.variants()[0][0], holding, access);
        Some(Node::statement(Form::Each(item), [borrow, self.loop_body(item.id, depth)]))
    }

    /// Only where the function's result has a zero. A fault may lose a token.
    fn confined(&mut self, depth: usize) -> Option<Node> {
        if self.is_in_subset || self.is_risky || self.result.is_resource() {
            return None;
        }
        let outer = std::mem::replace(&mut self.is_confined, true);
        let mut body = self.body(depth);
        self.is_confined = outer;
        let has_clauses =
            self.functions.last().is_some_and(|function| !function.clauses.is_empty());
        if self.result.is_scalar() && !self.has_tokens && !has_clauses && self.random.bool() {
            let fault = Node::statement(Form::Fault, []).only_if(self.expression(&Type::Bool, 1));
            body = Node::statement(Form::Block, [body, fault]);
        }
        Some(Node::statement(Form::Confined, [body]))
    }
}
