//! Random functions, methods of interfaces, their contracts, and calls of them.

use super::{
    copies::holds_rows,
    generate::{Access, Entry, Generator},
    program::{Form, Function, Holding, INT, Node, Route, Type, int},
};

impl Generator {
    pub fn add_functions(&mut self) {
        if !self.is_in_subset && self.chance(50) {
            self.add_borrowers();
        }
        for _ in 0..self.random.usize(1..6) {
            let owners: Vec<_> = self
                .types
                .iter()
                .filter(|ty| matches!(ty, Type::Struct(..) | Type::Enum(..)))
                .cloned()
                .collect();
            if !self.is_in_subset && !owners.is_empty() && self.chance(25) {
                self.add_interface(&owners[..owners.len().min(2)]);
            } else {
                let is_recursive = self.chance(20);
                let counter = is_recursive.then_some((Holding::Value, INT));
                let parameters: Vec<_> =
                    counter.into_iter().chain(self.parameter_kinds()).collect();
                let result = self.any_type();
                self.add_function(&parameters, &result, is_recursive, None);
            }
        }
        self.add_row_changer();
        self.add_entry();
    }

    /// A function that may fault while it has a row of its caller's in hand, and one that confines it.
    fn add_row_changer(&mut self) -> Option<()> {
        if self.is_in_subset
            || self.is_risky
            || self.has_tokens
            || self.passed.is_some() && self.chance(60)
        {
            return None;
        }
        let row = Type::Vector(self.integer_type().into());
        let rows = self.type_where(holds_rows).unwrap_or(Type::Vector(row.into()));
        self.types.extend([rows.element(), rows.clone()]);
        let changer = self.functions.len();
        for is_for_a_block in [true, false] {
            self.scope.clear();
            (self.result, self.can_recurse) = (INT, false);
            let parameter = self.declare(&rows, Holding::MutableBorrow, Access::Write);
            self.functions.push(Function::new(vec![(parameter, rows.clone())], &INT));
            let statement = if is_for_a_block {
                let fault = Node::statement(Form::DivisionByZero, []);
                let fault = fault.only_if(self.plain_condition());
                self.put_back(Some(fault))
            } else {
                self.call(changer, 0).map(|call| {
                    Node::statement(Form::Confined, [Node::statement(Form::Block, [call.shown()])])
                })
            };
            let statements: Vec<_> = statement.into_iter().chain([int(1)]).collect();
            self.functions.last_mut()?.body = Node::new(Form::Block, &INT, statements);
        }
        self.functions[changer].is_for_a_block = true;
        Some(())
    }

    fn parameter_kinds(&mut self) -> Vec<(Holding, Type)> {
        let most = if self.chance(15) { 12 } else { 5 };
        let holdings = [Holding::Value, Holding::Value, Holding::Borrow, Holding::MutableBorrow];
        self.part_types(0..most).into_iter().map(|ty| (self.pick(&holdings), ty)).collect()
    }

    /// One method, with a body for each of `owners`.
    fn add_interface(&mut self, owners: &[Type]) {
        let (id, others, result) = (self.functions.len(), self.parameter_kinds(), self.any_type());
        let holding = self.pick(&[Holding::Borrow, Holding::MutableBorrow]);
        for owner in owners {
            let parameters = [&[(holding, owner.clone())], &others[..]].concat();
            self.add_function(&parameters, &result, false, Some(id));
        }
    }

    fn add_function(
        &mut self,
        parameters: &[(Holding, Type)],
        result: &Type,
        is_recursive: bool,
        interface: Option<usize>,
    ) {
        self.scope.clear();
        (self.result, self.can_recurse) = (result.clone(), is_recursive);
        let mut declare = |(position, (holding, ty)): (usize, &(Holding, Type))| {
            let access = if is_recursive && position == 0 { Access::Read } else { Access::Write };
            (self.declare(ty, *holding, access), ty.clone())
        };
        let function =
            Function::new(parameters.iter().enumerate().map(&mut declare).collect(), result);
        let attribute = self.pick(&["", "", "#[cold]\n"]);
        let clauses = if self.chance(25) { self.pure(Self::contract) } else { Vec::new() };
        self.functions.push(Function { is_recursive, attribute, interface, clauses, ..function });
        let (index, length) = (self.functions.len() - 1, self.random.usize(1..8));
        self.functions[index].body = self.block(result, length, 4);
    }

    /// What holds after the call sees only what is borrowed, since the body may change or move the rest.
    fn contract(&mut self) -> Vec<Node> {
        self.scope.retain(|entry| !entry.ty.is_resource());
        let requires = Node::statement(Form::Requires, [self.condition()]);
        let ty = self.type_where(|ty| !ty.is_resource()).unwrap_or(INT);
        let earlier = self.expression(&ty, 0);
        self.scope.retain(|entry| entry.variable.holding != Holding::Value);
        let before = self.declare(&ty, Holding::Value, Access::Read);
        let result = self.declare(&self.result.clone(), Holding::Value, Access::Read);
        self.scope.retain(|entry| !entry.ty.is_resource());
        vec![
            requires,
            Node::statement(Form::Ensures { before, result }, [earlier, self.condition()]),
        ]
    }

    /// Mostly one that holds, and adds what it saw to a total that is printed at the end.
    fn condition(&mut self) -> Node {
        if self.is_risky && self.chance(10) {
            return self.comparison(1);
        }
        let seen = self.place(Access::Read, &|ty| matches!(ty, Type::Integer(_)));
        let seen = seen.unwrap_or(int(1)).cast(&INT);
        let seen = Node::infix("+", &INT, seen, self.comparison(0).cast(&INT));
        Node::new(Form::Generic("noted"), &Type::Bool, [seen])
    }

    /// Declares variables of every type, and then calls each function and shows what it gives.
    fn add_entry(&mut self) {
        self.scope.clear();
        (self.result, self.can_recurse) = (Type::Unit, false);
        self.functions.push(Function::new(Vec::new(), &Type::Unit));
        let entry = self.functions.len() - 1;
        let types = [self.types.clone(), self.types.clone()].concat();
        let mut statements = Vec::from_iter(self.global_start());
        statements.extend(types.iter().map(|ty| self.definition(ty, 1)));
        for function in (0..entry).chain(0..entry) {
            statements.extend(self.call(function, 2).map(Node::shown));
            statements.push(self.statement(3));
            statements.extend(self.hand_over());
        }
        statements.extend(self.scope.iter().filter_map(Entry::shown));
        statements.extend(self.types.iter().filter_map(|ty| self.global(ty)).map(Node::shown));
        self.functions[entry].body.children = statements;
    }

    fn route(&mut self, index: usize) -> Route {
        let Function { interface, parameters, body, .. } = &self.functions[index];
        if interface.is_none() {
            // One use as a value would keep a function from lending its result.
            let may_lend = self.passed.as_ref() == Some(&body.ty);
            // A call through a value is taken to do what any function of its type does.
            let writes_slice = parameters.iter().any(|(variable, ty)| {
                matches!(ty, Type::Slice(_)) && variable.holding == Holding::MutableBorrow
            });
            return if !writes_slice && self.chance(if may_lend { 1 } else { 10 }) {
                Route::Pointer
            } else {
                Route::Direct
            };
        }
        let can_box = parameters[0].0.holding == Holding::Borrow;
        let routes =
            [Route::Direct, Route::DefaultMethod, Route::Bound, Route::Dynamic, Route::Boxed];
        self.pick(&routes[..4 + usize::from(can_box)])
    }

    /// `None` if there is nothing to lend for a `&mut` parameter.
    pub fn call(&mut self, index: usize, depth: usize) -> Option<Node> {
        let function = &self.functions[index];
        let (parameters, ty, is_recursive) =
            (function.parameters.clone(), function.body.ty.clone(), function.is_recursive);
        let is_own = index + 1 == self.functions.len();
        if function.is_for_a_block || is_own && !self.can_recurse {
            return None;
        }
        let mut arguments = self.scoped(|this| {
            let mut arguments = Vec::new();
            for (parameter, ty) in &parameters {
                let access =
                    if parameter.holding == Holding::Borrow { Access::Read } else { Access::Write };
                arguments.push(match parameter.holding {
                    Holding::Value => this.expression(ty, depth.min(2)),
                    holding => this
                        .place(access, &|found| found == ty)
                        .map(|place| this.borrow(place, holding))?,
                });
            }
            Some(arguments)
        })?;
        let form = Form::Call(index, self.route(index));
        if !is_own {
            if is_recursive {
                arguments[0] = int(self.random.i128(0..4));
            }
            return Some(Node::new(form, &ty, arguments));
        }
        let count = self.scope[0].node();
        arguments[0] = Node::infix("-", &INT, count.clone(), int(1));
        let may_go_on = Node::infix(">", &Type::Bool, count, int(0));
        Some(Node::new(
            Form::If,
            &ty,
            [may_go_on, Node::new(form, &ty, arguments), self.expression(&ty, 0)],
        ))
    }
}
