//! Programs of numeric loops, in the shapes that the optimiser unrolls, versions and vectorises.
//!
//! Each kernel is a function over a few sequences, called with several lengths. Its indices are not
//! known to be in bounds: the oracle tries it, and only the last kernel may be one that panics.

use std::rc::Rc;

use super::{
    expressions::COMPARISONS,
    generate::Generator,
    oracle,
    program::{Form, Function, Holding, INT, Integer, Node, Program, Route, Type},
};

const ARRAY_LENGTH: usize = 48;

/// What the body of a loop may use.
#[derive(Clone)]
struct Kernel {
    /// The first can be changed, and so can any other that is not lent by `&`.
    sequences: Vec<Node>,
    /// The parameters: how far to go, a small number, a `Bool`, and a value like an element.
    count: Node,
    offset: Node,
    flag: Node,
    factor: Node,
    /// The variables that gather results.
    totals: Vec<Node>,
    /// Of the loops around, as `Int`s.
    counters: Vec<Node>,
    /// The variables of the turn.
    values: Vec<Node>,
    /// The percentage of choices that go past the simplest shapes.
    oddness: u8,
}

fn int(value: i128) -> Node {
    Node::integer(value, &INT)
}

fn operate(operator: &'static str, left: &Node, right: Node) -> Node {
    Node::infix(operator, &left.ty, left.clone(), right)
}

fn assign(operator: &'static str, place: Node, value: Node) -> Node {
    Node::statement(Form::Assign(operator), [place, value])
}

fn length(sequence: &Node) -> Node {
    Node::new(Form::Method("len"), &INT, [sequence.clone()])
}

fn can_change(sequence: &Node) -> bool {
    !matches!(sequence.form, Form::Variable(variable) if variable.holding == Holding::Borrow)
}

fn converted(value: Node, ty: &Type) -> Node {
    if value.ty == *ty { value } else { value.cast(ty) }
}

impl Generator {
    pub fn add_kernels(&mut self) {
        let (count, mut calls) = (self.random.usize(4..9), Vec::new());
        while self.functions.len() < count {
            let (index, kernel) = (self.functions.len(), self.kernel());
            self.functions.push(kernel);
            let tries: Vec<_> = (0..4).map(|_| self.kernel_call(index)).collect();
            let may_panic = self.is_risky && index + 1 == count;
            let is_kept = |call: &Node| self.status_of(call).is_some_and(|it| it == 0 || may_panic);
            let kept: Vec<_> = tries.into_iter().filter(is_kept).collect();
            if kept.len() < 2 {
                self.functions.pop();
            } else {
                calls.extend(kept);
            }
        }
        calls.splice(
            0..0,
            (0..self.random.usize(2..7)).map(|_| self.add_idiom()).collect::<Vec<_>>(),
        );
        let entry = Function::new(Vec::new(), &Type::Unit);
        self.functions.push(Function { body: Node::statement(Form::Block, calls), ..entry });
    }

    fn status_of(&mut self, call: &Node) -> Option<i32> {
        self.functions
            .push(Function { body: call.clone(), ..Function::new(Vec::new(), &Type::Unit) });
        let functions = std::mem::take(&mut self.functions);
        let program = Program { functions, is_in_subset: false, habits: Vec::new() };
        let status = oracle::behaviour(&program).map(|behaviour| behaviour.status);
        self.functions = program.functions;
        self.functions.pop();
        status
    }

    fn number_type(&mut self) -> Type {
        match self.random.u8(..10) {
            0 | 1 => Type::Float { bits: self.pick(&[32, 64]) },
            _ => Type::Integer(Integer {
                bits: 8 << self.random.u32(..4),
                signed: self.random.bool(),
            }),
        }
    }

    pub fn constant(&mut self, ty: &Type) -> Node {
        match ty {
            Type::Integer(integer) => Node::integer(self.number(*integer), ty),
            Type::Bool => Node::integer(self.random.i128(0..2), ty),
            _ => Node::new(Form::Float(self.pick(&[0.0, -0.0, 1.0, -2.5, 0.1, 100.0])), ty, []),
        }
    }

    fn local(&mut self, ty: &Type, holding: Holding) -> Node {
        Node::variable(self.new_variable(holding), ty)
    }

    pub fn define(&mut self, value: Node, statements: &mut Vec<Node>) -> Node {
        let variable = self.new_variable(Holding::Value);
        let node = Node::variable(variable, &value.ty);
        statements.push(Node::statement(Form::Let(variable), [value]));
        node
    }

    fn kernel(&mut self) -> Function {
        let (main, oddness) = (self.number_type(), self.pick(&[0, 0, 5, 10, 20, 40]));
        let mut sequences = Vec::new();
        for position in 0..self.random.usize(1..4) {
            let element =
                Rc::new(if self.chance(oddness) { self.number_type() } else { main.clone() });
            let ty = match self.random.u8(..8) {
                0 => Type::Array(ARRAY_LENGTH, element),
                1 | 2 if !self.is_in_subset => Type::Slice(element),
                _ => Type::Vector(element),
            };
            let is_read = position > 0 && self.chance(70);
            sequences.push(
                self.local(&ty, if is_read { Holding::Borrow } else { Holding::MutableBorrow }),
            );
        }
        let scalars =
            [INT, INT, Type::Bool, main.clone()].map(|ty| self.local(&ty, Holding::Value));
        let parameter = |node: &Node| match node.form {
            Form::Variable(variable) => (variable, node.ty.clone()),
            _ => unreachable!("each is a variable"),
        };
        let parameters = sequences.iter().chain(&scalars).map(parameter).collect();
        let (mut statements, mut totals) = (Vec::new(), Vec::new());
        for _ in 0..2 {
            let ty = if self.chance(10 + oddness) { self.number_type() } else { main.clone() };
            let start = self.constant(&ty);
            totals.push(self.define(start, &mut statements));
        }
        let result = Type::Tuple(totals.iter().map(|total| total.ty.clone()).collect());
        let ([count, offset, flag, factor], counters, values) = (scalars, Vec::new(), Vec::new());
        let kernel =
            Kernel { sequences, count, offset, flag, factor, totals, counters, values, oddness };
        for _ in 0..self.pick(&[1, 1, 2]) {
            statements.push(self.kernel_loop(kernel.clone()));
        }
        statements.push(Node::new(Form::Build(0), &result, kernel.totals));
        let (body, attribute) =
            (Node::new(Form::Block, &result, statements), self.pick(&["", "", "", "#[cold]\n"]));
        Function { body, attribute, ..Function::new(parameters, &result) }
    }

    /// Makes the arguments, calls the kernel, and shows all that it may have changed.
    fn kernel_call(&mut self, index: usize) -> Node {
        let Function { parameters, body, .. } = self.functions[index].clone();
        let (sequences, scalars) = parameters.split_at(parameters.len() - 4);
        let (mut statements, mut arguments, mut shown) = (Vec::new(), Vec::new(), Vec::new());
        let most = self.pick(&[5, 20, 40, 75, 140]);
        let count = self.random.i128(-1..most);
        let spare = self.pick(&[0, 0, 1, 4, 9, 9, count + 9]);
        for (parameter, ty) in sequences {
            let size = if self.chance(85) { count + spare } else { self.random.i128(0..most + 9) };
            let value = self.sequence(ty, size, &mut statements);
            let place = self.define(value, &mut statements);
            shown.extend((parameter.holding != Holding::Borrow).then(|| place.clone().shown()));
            arguments.push(Node::new(Form::Borrow(parameter.holding), &place.ty.clone(), [place]));
        }
        let offset = int(self.pick(&[0, 1, 1, 2, 3, 4, 7, 8, 9, -1, 16, 17]));
        for value in [int(count), offset, self.constant(&Type::Bool), self.constant(&scalars[3].1)]
        {
            let is_hidden = self.chance(85);
            arguments.push(if is_hidden {
                Node::new(Form::Generic("hidden"), &value.ty.clone(), [value])
            } else {
                value
            });
        }
        let route = if self.chance(60) { Route::Pointer } else { Route::Direct };
        statements.push(Node::new(Form::Call(index, route), &body.ty, arguments).shown());
        Node::statement(Form::Block, [statements, shown].concat())
    }

    pub fn sequence(&mut self, ty: &Type, size: i128, statements: &mut Vec<Node>) -> Node {
        let (element, is_array) = (ty.element(), matches!(ty, Type::Array(..)));
        let size = if is_array { ARRAY_LENGTH as i128 } else { size };
        let (seed, shift) = (self.random.i128(0..1000), self.pick(&[0, 0, 30, 48, 56, 61]));
        let zero = Node::simplest(&element).expect("it is a number");
        let vector = Type::Vector(Rc::new(element.clone()));
        let noise =
            Node::new(Form::Generic("noise"), &vector, [zero, int(seed), int(shift), int(size)]);
        if !is_array {
            return noise;
        }
        let noise = self.define(noise, statements);
        let items =
            (0..size).map(|index| Node::new(Form::Index, &element, [noise.clone(), int(index)]));
        Node::new(Form::Build(0), ty, items.collect::<Vec<_>>())
    }

    /// The bounds of a loop, as `Int`s.
    fn bounds(&mut self, kernel: &Kernel) -> (Node, Node) {
        let start = match self.random.u8(..10) {
            0..6 => int(0),
            6..9 => int(self.random.i128(1..5)),
            _ => self
                .random
                .choice(kernel.counters.iter().chain([&kernel.offset]).collect::<Vec<_>>())
                .cloned()
                .unwrap_or(int(0)),
        };
        let whole = length(&self.pick(&kernel.sequences));
        let end = match self.random.u8(..10) {
            0..4 if !kernel.counters.is_empty() => {
                self.pick(&[kernel.offset.clone(), int(3), int(4)])
            }
            0..4 => kernel.count.clone(),
            4..7 => whole,
            7 => operate("-", &whole, self.pick(&[int(1), int(2), kernel.offset.clone()])),
            8 => Node::new(Form::Method("min"), &INT, [whole, length(&kernel.sequences[0])]),
            _ => int(self.pick(&[1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33])),
        };
        (start, end)
    }

    fn kernel_loop(&mut self, mut kernel: Kernel) -> Node {
        if kernel.counters.is_empty() && self.chance(12) {
            return self.element_loop(kernel);
        }
        let narrow = Type::Integer(Integer {
            bits: self.pick(&[8, 16, 32, 32, 64]),
            signed: self.random.bool(),
        });
        let ty = if self.chance(kernel.oddness) { narrow } else { INT };
        let (start, end) = self.bounds(&kernel);
        let (start, end) = (converted(start, &ty), converted(end, &ty));
        let counter = self.new_variable(Holding::Value);
        let (node, label) = (Node::variable(counter, &ty), counter.id);
        kernel.counters.push(converted(node.clone(), &INT));
        if !self.chance(10 + kernel.oddness) {
            let (body, inclusive) = (self.kernel_body(kernel, Some(label)), self.chance(10));
            return Node::statement(Form::Range { counter, inclusive }, [start, end, body]);
        }
        let step = Node::integer(self.pick(&[1, 1, 1, 2, 3, 4]), &ty);
        let (first, test, last, parts) = if self.chance(65) {
            let body = self.kernel_body(kernel, None);
            (
                start,
                self.pick(&["<", "<", "<=", "!="]),
                end,
                [body, assign("+", node.clone(), step)],
            )
        } else {
            (
                end,
                ">",
                start,
                [assign("-", node.clone(), step), self.kernel_body(kernel, Some(label))],
            )
        };
        let (condition, body) =
            (Node::infix(test, &Type::Bool, node, last), Node::statement(Form::Block, parts));
        let repeat = Node::statement(Form::While { label }, [condition, body]);
        Node::statement(Form::Block, [Node::statement(Form::Let(counter), [first]), repeat])
    }

    /// `for item in &mut items`, or the same to read, perhaps with a count kept by hand.
    fn element_loop(&mut self, mut kernel: Kernel) -> Node {
        let sequence = kernel.sequences.remove(self.random.usize(..kernel.sequences.len()));
        let is_changed = can_change(&sequence) && self.chance(50);
        let (lent, holding) = if is_changed {
            (Holding::MutableBorrow, Holding::MutableBorrow)
        } else {
            (Holding::Borrow, Holding::Value)
        };
        let (item, mut statements) = (self.new_variable(holding), Vec::new());
        let (element, counter) =
            (Node::variable(item, &sequence.ty.element()), self.define(int(0), &mut statements));
        kernel.values.push(element.clone());
        kernel.counters.push(counter.clone());
        let change =
            is_changed.then(|| assign("", element.clone(), self.lane(&kernel, &element.ty, 2)));
        let parts = change
            .into_iter()
            .chain([self.kernel_body(kernel, None), assign("+", counter, int(1))]);
        let body = Node::statement(Form::Block, parts.collect::<Vec<_>>());
        let borrow = Node::new(Form::Borrow(lent), &sequence.ty.clone(), [sequence]);
        statements.push(Node::statement(Form::Each(item), [borrow, body]));
        Node::statement(Form::Block, statements)
    }

    /// With a `label`, it may leave the loop or the turn.
    fn kernel_body(&mut self, mut kernel: Kernel, label: Option<usize>) -> Node {
        let mut statements = Vec::new();
        for _ in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
            let total = self.pick(&kernel.totals);
            let is_odd = self.chance(2 * kernel.oddness);
            let statement = match (self.random.u8(..8), label) {
                (0..3, _) if is_odd => {
                    let (condition, action) =
                        (self.lane_test(&kernel), self.kernel_body(kernel.clone(), label));
                    let otherwise = self.chance(40).then(|| self.kernel_step(&kernel));
                    Node::statement(
                        Form::If,
                        [
                            condition,
                            action,
                            Node::statement(Form::Block, Vec::from_iter(otherwise)),
                        ],
                    )
                }
                (3, Some(label)) if is_odd => {
                    let exit = self.pick(&[Form::Break { label }, Form::Continue { label }]);
                    Node::statement(exit, []).only_if(self.lane_test(&kernel))
                }
                (4, _) if is_odd && kernel.counters.len() < 2 && !kernel.sequences.is_empty() => {
                    self.kernel_loop(kernel.clone())
                }
                (5, _) if is_odd => assign("", total.clone(), self.lane(&kernel, &total.ty, 1)),
                (6, _) if is_odd && self.chance(20) => total.shown(),
                (7, _) => {
                    let value = self.lane(&kernel, &total.ty, 1);
                    kernel.values.push(self.define(value, &mut statements));
                    self.kernel_step(&kernel)
                }
                _ => self.kernel_step(&kernel),
            };
            statements.push(statement);
        }
        Node::statement(Form::Block, statements)
    }

    /// A store, or a step of a reduction.
    fn kernel_step(&mut self, kernel: &Kernel) -> Node {
        let targets: Vec<_> = kernel.sequences.iter().filter(|it| can_change(it)).collect();
        let target = self.random.choice(targets).filter(|_| self.chance(55));
        let place = match target {
            Some(sequence) => self.element(kernel, sequence),
            None => self.pick(&kernel.totals),
        };
        let depth = self.random.usize(..3);
        let (value, is_integer) =
            (self.lane(kernel, &place.ty, depth), matches!(place.ty, Type::Integer(_)));
        match self.random.u8(..if kernel.oddness == 0 { 16 } else { 10 }) {
            0..6 if target.is_some() => assign("", place, value),
            0 if is_integer => {
                let form = Form::Method(self.pick(&["min", "max"]));
                assign("", place.clone(), Node::new(form, &value.ty.clone(), [place, value]))
            }
            1 => {
                let test = Node::infix(
                    self.pick(&COMPARISONS[2..]),
                    &Type::Bool,
                    value.clone(),
                    place.clone(),
                );
                assign("", place, value).only_if(test)
            }
            2 => assign("+", place.clone(), int(1).cast(&place.ty)).only_if(self.lane_test(kernel)),
            3 if self.chance(30) => {
                let scaled = operate("*", &place, self.constant(&place.ty));
                assign("", place, operate("+", &scaled, value))
            }
            _ => assign(
                self.pick(
                    &["+", "+", "+", "-", "*", "^", "|", "&"][..if is_integer { 8 } else { 5 }],
                ),
                place,
                value,
            ),
        }
    }

    fn element(&mut self, kernel: &Kernel, sequence: &Node) -> Node {
        let (outer, counter) = (&kernel.counters[0], &kernel.counters[kernel.counters.len() - 1]);
        let distance =
            self.pick(&[int(1), int(1), int(2), int(3), int(4), int(8), kernel.offset.clone()]);
        let index = match self.random.u8(..9) {
            _ if !self.chance(10 + kernel.oddness) => counter.clone(),
            0..4 => operate(self.pick(&["+", "+", "-"]), counter, distance),
            4 if kernel.counters.len() > 1 => {
                operate("+", &operate("*", outer, distance), counter.clone())
            }
            4 => operate("+", &operate("*", counter, int(2)), int(self.random.i128(0..2))),
            5 => operate(
                "-",
                &operate("-", &self.pick(&[length(sequence), kernel.count.clone()]), int(1)),
                counter.clone(),
            ),
            6 => self.pick(&[distance, outer.clone()]),
            7 => operate(self.pick(&["/", "%", "&", ">>"]), counter, int(self.random.i128(1..4))),
            _ => operate("&", &self.lane(kernel, &INT, 0), int(3)),
        };
        Node::new(Form::Index, &sequence.ty.element(), [sequence.clone(), index])
    }

    fn lane_test(&mut self, kernel: &Kernel) -> Node {
        let ty = kernel.factor.ty.clone();
        let (left, right) = match self.random.u8(..10) {
            0 => return kernel.flag.clone(),
            1 => (kernel.offset.clone(), int(2)),
            2 => (self.pick(&kernel.counters), self.pick(&[int(0), int(5), kernel.offset.clone()])),
            3 if self.chance(50) => {
                return operate(
                    self.pick(&["&&", "||"]),
                    &self.lane_test(kernel),
                    self.lane_test(kernel),
                );
            }
            _ => (self.lane(kernel, &ty, 0), self.lane(kernel, &ty, 0)),
        };
        Node::infix(self.pick(&COMPARISONS), &Type::Bool, left, right)
    }

    /// A value of the turn.
    fn lane(&mut self, kernel: &Kernel, ty: &Type, depth: usize) -> Node {
        let Some(depth) = depth.checked_sub(1) else {
            let leaf = match (self.random.u8(..12), self.random.choice(&kernel.sequences)) {
                (0..3, _) if !kernel.values.is_empty() => self.pick(&kernel.values),
                (0..8, Some(sequence)) => self.element(kernel, sequence),
                (8, _) => kernel.factor.clone(),
                (9, _) if self.chance(kernel.oddness) => self.pick(&kernel.totals),
                (10, _) if self.chance(10 + kernel.oddness) => self.pick(&kernel.counters),
                _ => self.constant(ty),
            };
            return converted(leaf, ty);
        };
        let left = self.lane(kernel, ty, depth);
        let integer = if let Type::Integer(integer) = ty { Some(integer) } else { None };
        match (self.random.u8(..if kernel.oddness == 0 { 30 } else { 16 }), integer) {
            (0, _) => {
                Node::new(Form::If, ty, [self.lane_test(kernel), left, self.lane(kernel, ty, 0)])
            }
            (1, _) => {
                let other = self.number_type();
                converted(self.lane(kernel, &other, depth + 1), ty)
            }
            (2, None) => Node::new(
                self.pick(&[Form::Prefix("-"), Form::Method("abs"), Form::Method("sqrt")]),
                ty,
                [left],
            ),
            (_, None) => {
                operate(self.pick(&["+", "-", "*", "/"]), &left, self.lane(kernel, ty, depth))
            }
            (2, Some(integer)) => {
                let forms = [Form::Prefix("~"), Form::Method("abs"), Form::Prefix("-")];
                Node::new(self.pick(&forms[..if integer.signed { 3 } else { 1 }]), ty, [left])
            }
            (3, _) => Node::new(
                Form::Method(self.pick(&["min", "max"])),
                ty,
                [left, self.lane(kernel, ty, 0)],
            ),
            (4 | 5, Some(integer)) => {
                let constant = Node::integer(self.random.i128(0..integer.bits.into()), ty);
                let count = if self.chance(70) { constant } else { self.lane(kernel, ty, 0) };
                operate(self.pick(&["<<", ">>"]), &left, count)
            }
            (6, _) => {
                operate(self.pick(&["/", "%"]), &left, Node::integer(self.pick(&[2, 3, 8, 10]), ty))
            }
            (7, _) => operate("+", &left, self.lane_test(kernel).cast(ty)),
            _ => operate(
                self.pick(&["+", "+", "-", "*", "&", "|", "^"]),
                &left,
                self.lane(kernel, ty, depth),
            ),
        }
    }
}
