//! Shapes of scalar code that the optimiser looks for, and that random expressions would seldom hit.

use super::{
    expressions::COMPARISONS,
    generate::{Access, Generator},
    program::{Form, Function, Holding, INT, Integer, Node, Pattern, Route, Type, int},
};

const BYTE: Type = Type::Integer(Integer { bits: 8, signed: false });

fn test(operator: &'static str, left: &Node, right: Node) -> Node {
    Node::infix(operator, &Type::Bool, left.clone(), right)
}

impl Generator {
    /// Adds a function, and gives a statement that calls it with many arguments.
    pub fn add_idiom(&mut self) -> Node {
        let integer = Integer { bits: 8 << self.random.u32(..4), signed: self.random.bool() };
        let ty = Type::Integer(integer);
        match self.random.u8(..17) {
            0..3 => self.add_classifier(integer),
            3 => self.add_byte_reader(integer),
            4 | 8 => {
                let ty = self.pick(&[INT, ty]);
                self.add_tail_recursion(&ty)
            }
            5 => self.add_comparer(ty),
            6 | 7 => self.add_pairs(),
            9..12 => self.add_tally(integer),
            12 | 13 => self.add_turns(&ty),
            _ => self.add_formulas(&ty),
        }
    }

    /// Also puts them in scope, in place of all else.
    pub fn parameters(&mut self, kinds: &[(Holding, &Type)]) -> Vec<Node> {
        self.scope.clear();
        kinds
            .iter()
            .map(|(holding, ty)| Node::variable(self.declare(ty, *holding, Access::Write), ty))
            .collect()
    }

    /// Adds a function of the variables in scope.
    pub fn add_with(&mut self, mut statements: Vec<Node>, value: Node) -> Form {
        let parameters =
            self.scope.iter().map(|entry| (entry.variable, entry.ty.clone())).collect();
        let function = Function::new(parameters, &value.ty);
        statements.push(value);
        self.functions.push(Function {
            body: Node::new(Form::Block, &function.body.ty, statements),
            ..function
        });
        Form::Call(
            self.functions.len() - 1,
            self.pick(&[Route::Direct, Route::Direct, Route::Pointer]),
        )
    }

    pub fn for_each(&mut self, values: Vec<Node>, action: impl FnOnce(Node) -> Node) -> Node {
        let (ty, item) = (values[0].ty.clone(), self.new_variable(Holding::Value));
        let mut statements = Vec::new();
        let list = self.define(
            Node::new(Form::Build(0), &Type::Vector(ty.clone().into()), values),
            &mut statements,
        );
        let borrow = Node::new(Form::Borrow(Holding::Borrow), &list.ty.clone(), [list]);
        statements
            .push(Node::statement(Form::Each(item), [borrow, action(Node::variable(item, &ty))]));
        Node::statement(Form::Block, statements)
    }

    /// Tests one value against constants that lie close together, and is called around each of them.
    fn add_classifier(&mut self, integer: Integer) -> Node {
        let (ty, result) =
            (Type::Integer(integer), self.pick(&[Type::Bool, INT, BYTE, Type::Integer(integer)]));
        let (base, spread) = (self.number(integer), self.pick(&[6, 20, 34, 66, 130, 600]));
        let mut marks: Vec<_> =
            (0..self.random.usize(3..14)).map(|_| base + self.random.i128(-3..spread)).collect();
        marks.iter_mut().for_each(|mark| *mark = integer.wrap(*mark));
        let subject = self.parameters(&[(Holding::Value, &ty)]).remove(0);
        let answers = self.pick(&[0..5, 0..5, -128..256, -200..130, -40000..70000]);
        let answer = |this: &mut Self| match result {
            Type::Integer(_) if this.chance(3) => subject.clone().cast(&result),
            Type::Integer(it) if this.chance(97) => {
                Node::integer(it.wrap(this.random.i128(answers.clone())), &result)
            }
            _ => this.constant(&result),
        };
        let mut value = answer(self);
        if self.chance(40) {
            let (mut patterns, mut children) = (Vec::new(), vec![subject.clone()]);
            for group in marks.chunks(self.random.usize(1..4)) {
                let range = |mark: &i128| {
                    Pattern::Range(*mark, integer.most().min(mark + self.pick(&[0, 0, 1, 9])))
                };
                patterns.push(Pattern::Either(group.iter().map(range).collect()));
                children.extend([Node::integer(1, &Type::Bool), answer(self)]);
            }
            patterns.push(Pattern::Any);
            children.extend([Node::integer(1, &Type::Bool), value]);
            value = Node::new(Form::Match(patterns), &result, children);
        } else {
            for group in marks.chunks(self.random.usize(1..7)) {
                value = Node::new(
                    Form::If,
                    &result,
                    [self.tests(&subject, group), answer(self), value],
                );
            }
        }
        let call = self.add_with(Vec::new(), value);
        let near = marks
            .iter()
            .flat_map(|mark| [-1, 0, 1, 2, 10, 64, 256, 1 << 32].map(|step| mark + step));
        let inputs = near.chain([0, -1, integer.least(), integer.most()]);
        let inputs = inputs.map(|input| Node::integer(integer.wrap(input), &ty)).collect();
        self.for_each(inputs, |input| Node::new(call, &result, [input]).shown())
    }

    fn tests(&mut self, subject: &Node, marks: &[i128]) -> Node {
        if let [mark] = marks {
            let operator = if self.chance(50) { "==" } else { self.pick(&COMPARISONS) };
            return test(operator, subject, Node::integer(*mark, &subject.ty));
        }
        let (first, second) = marks.split_at(self.random.usize(1..marks.len()));
        let [first, second] = [first, second].map(|marks| self.tests(subject, marks));
        let both = test(self.pick(&["||", "||", "&&"]), &first, second);
        if self.chance(10) { Node::new(Form::Prefix("!"), &Type::Bool, [both]) } else { both }
    }

    /// Puts a number together from neighbouring bytes, now and then with a flaw or a store between.
    fn add_byte_reader(&mut self, integer: Integer) -> Node {
        let byte = Type::Integer(Integer { bits: 8, signed: self.chance(10) });
        let (ty, vector) = (Type::Integer(integer), Type::Vector(byte.clone().into()));
        let parameters =
            self.parameters(&[(Holding::MutableBorrow, &vector), (Holding::Value, &INT)]);
        let place = |offset| {
            let index = Node::infix("+", &INT, parameters[1].clone(), int(offset));
            Node::new(Form::Index, &byte, [parameters[0].clone(), index])
        };
        let (count, is_reversed) =
            (self.pick(&[2, 3, 4, 8, (integer.bits / 8).max(2).into()]), self.random.bool());
        let (mut statements, mut parts) = (Vec::new(), Vec::new());
        if self.chance(60) {
            self.define(place(count - 1), &mut statements);
        }
        for position in 0..count {
            let offset = if self.chance(4) { self.random.i128(0..8) } else { position };
            let shift = 8 * if is_reversed { count - 1 - position } else { position };
            let shift =
                Node::integer(if self.chance(4) { self.random.i128(0..64) } else { shift }, &ty);
            let part = Node::infix("<<", &ty, place(offset).cast(&ty), shift);
            parts.push(self.define(part, &mut statements));
            if self.chance(12) {
                let store = [place(self.random.i128(0..8)), self.constant(&byte)];
                statements.push(Node::statement(Form::Assign(""), store));
            }
        }
        if self.chance(30) {
            self.random.shuffle(&mut parts);
        }
        let operator = self.pick(&["|", "|", "+", "^"]);
        let value = parts.into_iter().reduce(|left, right| Node::infix(operator, &ty, left, right));
        let call = self.add_with(statements, value.expect("there are parts"));
        let mut statements = Vec::new();
        let bytes = self.sequence(&vector, int(count), int(12), &mut statements);
        let bytes = Node::new(
            Form::Borrow(Holding::MutableBorrow),
            &vector,
            [self.define(bytes, &mut statements)],
        );
        statements.push(
            self.for_each([0, 1, 4].map(int).into(), |at| {
                Node::new(call, &ty, [bytes, at]).shown()
            }),
        );
        Node::statement(Form::Block, statements)
    }

    /// Calls itself last, or last but for one operation.
    fn add_tail_recursion(&mut self, ty: &Type) -> Node {
        let parameters = self.parameters(&[&INT, ty, ty].map(|ty| (Holding::Value, ty)));
        let number = |this: &mut Self| match this.random.u8(..8) {
            0 => this.pure(|this| this.expression(ty, 1)),
            1..4 => this.constant(ty),
            _ => this.pick(&parameters[1..]),
        };
        let recursion = |this: &mut Self| {
            let count = Node::infix("-", &INT, parameters[0].clone(), int(this.pick(&[1, 1, 2])));
            let form = Form::Call(this.functions.len(), Route::Direct);
            let (call, operand) =
                (Node::new(form, ty, [count, number(this), number(this)]), number(this));
            let operator = this.pick(&["+", "+", "+", "*", "*", "*", "-", "^"]);
            match this.random.u8(..5) {
                0 => call,
                1 | 2 => Node::infix(operator, ty, call, operand),
                _ => Node::infix(operator, ty, operand, call),
            }
        };
        let mut rest = recursion(self);
        let remainder = Node::infix("%", &INT, parameters[0].clone(), int(3));
        if self.chance(70) {
            rest = Node::new(
                Form::If,
                ty,
                [test("<", &remainder, int(self.random.i128(1..3))), recursion(self), rest],
            );
        }
        let value =
            Node::new(Form::If, ty, [test("<=", &parameters[0], int(0)), number(self), rest]);
        let (call, [first, second]) =
            (self.add_with(Vec::new(), value), [(); 2].map(|()| self.constant(ty)));
        self.for_each([0, 1, 2, 7, 33, 70].map(int).into(), |count| {
            Node::new(call, ty, [count, first, second]).shown()
        })
    }

    /// Chains of a few operators, mostly with constants, on one variable and now and then another.
    fn add_formulas(&mut self, ty: &Type) -> Node {
        let parameters = self.parameters(&[(Holding::Value, ty); 2]);
        let mut formulas = Vec::new();
        for _ in 0..6 {
            let steps: Vec<_> = (0..3).map(|_| self.operator_and_operand(ty, 0)).collect();
            let mut value = parameters[0].clone();
            for _ in 0..self.random.u8(2..5) {
                let (operator, operand) = self.pick(&steps);
                value = Node::infix(operator, ty, value, operand);
                if self.chance(25) {
                    value = self.bit_trick(value, parameters[1].clone());
                }
                if self.chance(20) {
                    value = value.cast(&self.number_type()).cast(ty);
                }
            }
            let condition = test(self.pick(&COMPARISONS), &value, self.constant(ty));
            formulas.push(if self.chance(30) { condition.cast(ty) } else { value });
        }
        let result = Type::Tuple(vec![ty.clone(); formulas.len()]);
        let call = self.add_with(Vec::new(), Node::new(Form::Build(0), &result, formulas));
        let (inputs, other) = ((0..20).map(|_| self.constant(ty)).collect(), self.constant(ty));
        self.for_each(inputs, |input| Node::new(call, &result, [input, other]).shown())
    }

    /// Rotates an integer, works on one of its bits, or tests for overflow or a remainder.
    pub fn bit_trick(&mut self, value: Node, other: Node) -> Node {
        let ty = value.ty.clone();
        let Type::Integer(integer) = ty else { unreachable!("it is an integer") };
        let (number, width) = (|it| Node::integer(it, &ty), i128::from(integer.bits));
        let with = |operator, right| Node::infix(operator, &ty, value.clone(), right);
        let count =
            if self.chance(60) { number(self.random.i128(0..width)) } else { other.clone() };
        let bit = Node::infix("<<", &ty, number(1), count.clone());
        match self.random.u8(..9) {
            0 => {
                let rest = Node::infix("-", &ty, number(width), count.clone());
                Node::infix("|", &ty, with("<<", count), with(">>", rest))
            }
            1 => Node::new(Form::Method("rotate_left"), &ty, [value, count.cast(&INT)]),
            2 => with("|", bit),
            3 => with("&", Node::new(Form::Prefix("~"), &ty, [bit])),
            4 => Node::new(Form::If, &ty, [test("!=", &with("&", bit), number(0)), other, value]),
            5 | 6 => {
                let divisor = number(self.pick(&[2, 3, 4, 6, 7, 8, 10, 24, 100]));
                let divides = test("==", &with("%", divisor.clone()), number(0));
                Node::new(Form::If, &ty, [divides, with("/", divisor), other])
            }
            _ => {
                let name = self.pick(&["checked_add", "checked_sub", "checked_mul"]);
                let operands = [value, self.pick(&[other.clone(), count])];
                let checked =
                    Node::new(Form::Method(name), &Type::Option(ty.clone().into()), operands);
                Node::new(Form::Method("unwrap_or"), &ty, [checked, other])
            }
        }
    }

    /// Tests or chooses by a three-way comparison, written out or by `compare`.
    fn add_comparer(&mut self, integer: Type) -> Node {
        let float = Type::Float { bits: self.pick(&[32, 64]) };
        let ty = self.pick(&[integer.clone(), float, Type::Tuple(vec![BYTE, integer])]);
        let [left, right] = &self.parameters(&[(Holding::Value, &ty); 2])[..] else {
            unreachable!("there are two")
        };
        let [above, below] = [">", "<"].map(|operator| test(operator, left, right.clone()));
        let order = match self.random.u8(..3) {
            0 => Node::infix("-", &INT, above.cast(&INT), below.cast(&INT)),
            1 if !matches!(ty, Type::Float { .. }) && !self.is_in_subset => {
                Node::new(Form::Method("compare"), &INT, [left.clone(), right.clone()])
            }
            _ => Node::new(Form::If, &INT, [below, int(-1), above.cast(&INT)]),
        };
        let condition = match self.chance(70) {
            true => test(self.pick(&COMPARISONS), &order, int(self.pick(&[0, 0, 0, 1, -1, 2]))),
            false => test(self.pick(&COMPARISONS), left, right.clone()),
        };
        let call = self.add_with(
            Vec::new(),
            Node::new(Form::If, &ty, [condition, left.clone(), right.clone()]),
        );
        let inputs: Vec<_> = (0..5).map(|_| self.comparand(&ty)).collect();
        let other = self.new_variable(Holding::Value);
        let inner = self.for_each(inputs.clone(), |item| {
            Node::new(call, &ty, [item, Node::variable(other, &ty)]).shown()
        });
        self.for_each(inputs, |item| {
            Node::statement(Form::Block, [Node::statement(Form::Let(other), [item]), inner])
        })
    }

    fn comparand(&mut self, ty: &Type) -> Node {
        match ty {
            Type::Tuple(parts) => Node::new(
                Form::Build(0),
                ty,
                [Node::integer(self.random.i128(0..2), &BYTE), self.constant(&parts[1])],
            ),
            // Some of these are not numbers.
            Type::Float { .. } => Node::infix("/", ty, self.constant(ty), self.constant(ty)),
            _ => self.constant(ty),
        }
    }
}
