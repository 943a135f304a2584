//! Programs of numeric loops, in the shapes that the optimiser unrolls, versions and vectorises.
//!
//! Each kernel is a function over a few sequences, called with several lengths. Its indices are not
//! known to be in bounds: the oracle tries each call, and one that panics ends the program.

use std::rc::Rc;

use super::{
    generate::Generator,
    loops::Kernel,
    oracle,
    program::{Form, Function, Holding, INT, Integer, Node, Program, Route, Type, int},
};

const ARRAY_LENGTH: usize = 48;

impl Generator {
    pub fn add_kernels(&mut self) {
        let mut calls: Vec<_> = (0..self.random.usize(2..7)).map(|_| self.add_idiom()).collect();
        let (count, mut panics) = (self.functions.len() + self.random.usize(4..9), Vec::new());
        while self.functions.len() < count {
            let (index, kernel) = (self.functions.len(), self.kernel());
            self.functions.push(kernel);
            let (mut passed, mut failed) = (Vec::new(), Vec::new());
            for _ in 0..4 {
                let call = self.kernel_call(index);
                match self.status_of(&call) {
                    Some(0) => passed.push(call),
                    Some(_) => failed.push(call),
                    None => {}
                }
            }
            if passed.is_empty() {
                self.functions.pop();
            } else {
                calls.extend(passed);
                panics.extend(failed);
            }
        }
        calls.extend(self.random.choice(panics));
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
        let cell = self.local(&main, Holding::MutableBorrow);
        let parameter = |node: &Node| match node.form {
            Form::Variable(variable) => (variable, node.ty.clone()),
            _ => unreachable!("each is a variable"),
        };
        let parameters = sequences.iter().chain([&cell]).chain(&scalars).map(parameter).collect();
        let (mut statements, mut totals) = (Vec::new(), Vec::new());
        for _ in 0..2 {
            let ty = if self.chance(10 + oddness) { self.number_type() } else { main.clone() };
            let start = self.constant(&ty);
            totals.push(self.define(start, &mut statements));
        }
        let result = Type::Tuple(totals.iter().map(|total| total.ty.clone()).collect());
        let gathered = Node::new(Form::Build(0), &result, totals.clone());
        totals.extend(self.chance(25).then_some(cell));
        let ([count, offset, flag, factor], counters, values) = (scalars, Vec::new(), Vec::new());
        let kernel =
            Kernel { sequences, count, offset, flag, factor, totals, counters, values, oddness };
        for _ in 0..self.pick(&[1, 1, 2]) {
            statements.push(self.kernel_loop(kernel.clone()));
        }
        statements.push(gathered);
        let (body, attribute) =
            (Node::new(Form::Block, &result, statements), self.pick(&["", "", "", "#[cold]\n"]));
        Function { body, attribute, ..Function::new(parameters, &result) }
    }

    /// Makes the arguments, calls the kernel, and shows all that it may have changed.
    fn kernel_call(&mut self, index: usize) -> Node {
        let Function { parameters, body, .. } = self.functions[index].clone();
        let (lent, scalars) = parameters.split_at(parameters.len() - 4);
        let (mut statements, mut arguments, mut shown) = (Vec::new(), Vec::new(), Vec::new());
        let most = self.pick(&[5, 20, 40, 75, 140, 200]);
        let count = self.random.i128(-1..most);
        let spare = self.pick(&[0, 0, -1, 1, 4, 9, count + 9]);
        for (parameter, ty) in lent {
            let size = if self.chance(85) { count + spare } else { self.random.i128(0..most + 9) };
            let value = if ty.is_scalar() {
                self.constant(ty)
            } else {
                self.sequence(ty, size, &mut statements)
            };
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
}
