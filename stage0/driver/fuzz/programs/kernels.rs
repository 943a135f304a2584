//! Programs of numeric loops, in the shapes that the optimiser unrolls, versions and vectorises.
//!
//! Each kernel is a function over a few sequences, with a driver that makes them and shows the
//! results. Its indices are not known to be in bounds, so the oracle tries each call first. A call
//! that only just goes out of bounds gets a run of the program to itself.

use std::rc::Rc;

use super::{
    generate::Generator,
    loops::Kernel,
    oracle,
    program::{Form, Function, Holding, INT, Integer, Node, Route, Type, int},
};

const ARRAY_LENGTH: usize = 48;

/// The arguments of a driver: the kernel's `count`, `offset` and `flag`, a seed, and three lengths.
type Trial = [i128; 7];
const FIRST_LENGTH: usize = 4;

fn call(driver: usize, trial: Trial) -> Node {
    Node::statement(Form::Call(driver, Route::Pointer), trial.map(int))
}

impl Generator {
    /// Gives how many runs the program has.
    pub fn add_kernels(&mut self) -> usize {
        let mut calls: Vec<_> = (0..self.random.usize(2..6)).map(|_| self.add_idiom()).collect();
        let (count, mut panics) = (self.functions.len() + 2 * self.random.usize(4..8), Vec::new());
        while self.functions.len() < count {
            let (driver, kernel) = (self.functions.len() + 1, self.kernel());
            let functions = [kernel.clone(), self.driver(&kernel)];
            self.functions.extend(functions);
            let mut trials = [9, 40, 45, 80, 80, 150].map(|most| self.trial(most)).to_vec();
            trials.retain(|trial| self.status_of(call(driver, *trial)) == Some(0));
            if trials.len() < 2 {
                self.functions.truncate(driver - 1);
                continue;
            }
            panics.extend(self.barely_failing(driver, trials[1]));
            calls.extend(trials.into_iter().map(|trial| call(driver, trial)));
        }
        let runs = 1 + panics.len();
        for (run, panic) in (1..).zip(panics) {
            let is_due = Node::infix("==", &Type::Bool, Node::new(Form::Run, &INT, []), int(run));
            calls.insert(0, panic.only_if(is_due));
        }
        let entry = Function::new(Vec::new(), &Type::Unit);
        self.functions.push(Function { body: Node::statement(Form::Block, calls), ..entry });
        runs
    }

    fn trial(&mut self, most: i128) -> Trial {
        let count = self.random.i128(most / 2 - 5..most);
        let offset = match self.random.u8(..3) {
            0 => self.random.i128(-1..4),
            1 => self.pick(&[3, 4, 7, 8, 15, 16, 31, 32]),
            _ => self.random.i128(0..40),
        };
        let spare = self.pick(&[0, 1, 9, offset, offset + 1, count + offset]);
        let mut trial = [count + spare; 7];
        let start = [count, offset, self.random.i128(0..2), self.random.i128(0..1000)];
        trial[..FIRST_LENGTH].copy_from_slice(&start);
        trial[self.random.usize(FIRST_LENGTH..7)] += self.pick(&[0, 0, -3, 1, 40]);
        trial
    }

    /// A trial that passes, but with one sequence an element too short.
    fn barely_failing(&mut self, driver: usize, mut trial: Trial) -> Option<Node> {
        let sequences = self.functions[driver - 1].parameters.len() - 5;
        let length = FIRST_LENGTH + self.random.usize(..sequences);
        let (mut fails, mut passes) = (-1, trial[length]);
        while passes - fails > 1 {
            trial[length] = (fails + passes) / 2;
            match self.status_of(call(driver, trial))? {
                0 => passes = trial[length],
                _ => fails = trial[length],
            }
        }
        trial[length] = fails;
        (fails >= 0).then(|| call(driver, trial))
    }

    fn status_of(&mut self, body: Node) -> Option<i32> {
        self.functions.push(Function { body, ..Function::new(Vec::new(), &Type::Unit) });
        let status = oracle::run(&self.functions, 0).map(|behaviour| behaviour.status);
        self.functions.pop();
        status
    }

    pub fn number_type(&mut self) -> Type {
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
        let (is_dense, float) = (self.chance(35), Type::Float { bits: self.pick(&[32, 64]) });
        let main = if is_dense && self.chance(25) { float } else { self.number_type() };
        let oddness = if is_dense { 0 } else { self.pick(&[0, 5, 10, 20, 40]) };
        let (mixing, spread) = (self.pick(&[0, 0, 30, 70]), self.pick(&[0, 10, 30, 60]));
        let mut sequences = Vec::new();
        for position in 0..self.pick(&[1, 1, 2, 2, 3]) {
            let element =
                Rc::new(if self.chance(mixing) { self.number_type() } else { main.clone() });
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
        let cell = self.local(&main, Holding::MutableBorrow);
        let parameter = |node: &Node| match node.form {
            Form::Variable(variable) => (variable, node.ty.clone()),
            _ => unreachable!("each is a variable"),
        };
        let parameters = sequences.iter().chain([&cell]).chain(&scalars).map(parameter).collect();
        let (mut statements, mut totals) = (Vec::new(), Vec::new());
        for _ in 0..2 {
            let other = if self.chance(40) { INT } else { self.number_type() };
            let ty = if self.chance(20 + mixing) { other } else { main.clone() };
            let ty = if is_dense && !matches!(ty, Type::Integer(_)) { INT } else { ty };
            let start = self.constant(&ty);
            totals.push(self.define(start, &mut statements));
        }
        let result = Type::Tuple(totals.iter().map(|total| total.ty.clone()).collect());
        let gathered = Node::new(Form::Build(0), &result, totals.clone());
        totals.extend(self.chance(25).then_some(cell));
        let ([count, offset, flag, factor], counters, values) = (scalars, Vec::new(), Vec::new());
        let kernel = Kernel {
            sequences,
            count,
            offset,
            flag,
            factor,
            totals,
            counters,
            values,
            oddness,
            spread: if is_dense { spread / 4 } else { spread },
            is_dense,
        };
        for _ in 0..self.pick(&[1, 1, 2]) {
            statements.push(self.kernel_loop(kernel.clone()));
        }
        statements.push(gathered);
        let (body, attribute) =
            (Node::new(Form::Block, &result, statements), self.pick(&["", "", "", "#[cold]\n"]));
        Function { body, attribute, ..Function::new(parameters, &result) }
    }

    /// For the kernel that is to be the next function.
    fn driver(&mut self, kernel: &Function) -> Function {
        let variables = [(); 7].map(|()| self.new_variable(Holding::Value));
        let given = variables.map(|variable| Node::variable(variable, &INT));
        let (lent, scalars) = kernel.parameters.split_at(kernel.parameters.len() - 4);
        let (mut statements, mut arguments, mut shown) = (Vec::new(), Vec::new(), Vec::new());
        for (position, (parameter, ty)) in lent.iter().enumerate() {
            let value = if ty.is_scalar() {
                self.constant(ty)
            } else {
                let seed = Node::infix("+", &INT, given[3].clone(), int(position as i128));
                self.sequence(ty, seed, given[FIRST_LENGTH + position].clone(), &mut statements)
            };
            let place = self.define(value, &mut statements);
            shown.extend((parameter.holding != Holding::Borrow).then(|| place.clone().shown()));
            arguments.push(Node::new(Form::Borrow(parameter.holding), &place.ty.clone(), [place]));
        }
        let flag = Node::infix("!=", &Type::Bool, given[2].clone(), int(0));
        arguments.extend([given[0].clone(), given[1].clone(), flag, self.constant(&scalars[3].1)]);
        let form = Form::Call(self.functions.len(), self.pick(&[Route::Pointer, Route::Direct]));
        statements.push(Node::new(form, &kernel.body.ty, arguments).shown());
        let body = Node::statement(Form::Block, [statements, shown].concat());
        Function { body, ..Function::new(variables.map(|it| (it, INT)).into(), &Type::Unit) }
    }

    pub fn sequence(
        &mut self,
        ty: &Type,
        seed: Node,
        length: Node,
        statements: &mut Vec<Node>,
    ) -> Node {
        let (element, is_array) = (ty.element(), matches!(ty, Type::Array(..)));
        let length = if is_array { int(ARRAY_LENGTH as i128) } else { length };
        let shift = int(self.pick(&[0, 0, 30, 48, 56, 61]));
        let zero = Node::simplest(&element).expect("it is a number");
        let vector = Type::Vector(Rc::new(element.clone()));
        let noise = Node::new(Form::Generic("noise"), &vector, [zero, seed, shift, length]);
        if !is_array {
            return noise;
        }
        let (noise, counter) = (self.define(noise, statements), self.new_variable(Holding::Value));
        let array = self.define(Node::simplest(ty).expect("it holds numbers"), statements);
        let item = |whole: &Node| {
            Node::new(Form::Index, &element, [whole.clone(), Node::variable(counter, &INT)])
        };
        let copy = Node::statement(Form::Assign(""), [item(&array), item(&noise)]);
        let range = Form::Range { counter, inclusive: false };
        statements.push(Node::statement(range, [int(0), int(ARRAY_LENGTH as i128), copy]));
        array
    }
}
