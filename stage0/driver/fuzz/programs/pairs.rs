//! The same work on neighbouring floats, which the optimiser does in the two lanes of a register.

use super::{
    generate::Generator,
    program::{Form, Holding, INT, Node, Route, Type, int},
};

const FLOAT: Type = Type::Float { bits: 64 };

/// The values that the two sides may use.
struct Operands {
    /// Each has at least two floats as its parts. The first two can be changed, and may be one.
    points: Vec<Node>,
    scalars: Vec<Node>,
}

fn part(whole: &Node, index: usize) -> Node {
    Node::new(Form::Field(index), &FLOAT, [whole.clone()])
}

impl Generator {
    pub fn add_pairs(&mut self) -> Node {
        let point = Type::Tuple(vec![FLOAT; self.random.usize(2..5)]);
        let (vector, source) = (Type::Vector(point.clone().into()), self.add_source());
        let [items, first, second, factor] = &self.parameters(&[
            (Holding::MutableBorrow, &vector),
            (Holding::Value, &INT),
            (Holding::Value, &INT),
            (Holding::Value, &FLOAT),
        ])[..] else {
            unreachable!("there are four")
        };
        let (counter, is_loop) = (self.new_variable(Holding::Value), self.chance(40));
        let first = if is_loop { Node::variable(counter, &INT) } else { first.clone() };
        let item = |index| Node::new(Form::Index, &point, [items.clone(), index]);
        let points = vec![item(first), item(second.clone())];
        let (mut operands, mut statements) =
            (Operands { points, scalars: vec![factor.clone()] }, Vec::new());
        // With their bounds checked here, the rest is one block.
        for point in operands.points.clone() {
            operands.points.push(self.define(point, &mut statements));
        }
        for _ in 0..self.random.u8(1..4) {
            if self.chance(35) {
                let (ty, argument) = (Type::Tuple(vec![FLOAT; 2]), self.pick(&operands.scalars));
                let call = Node::new(Form::Call(source, Route::Direct), &ty, [argument]);
                let results = self.define(call, &mut statements);
                operands.scalars = [0, 1].map(|index| part(&results, index)).into();
                statements.push(Node::statement(Form::SetGlobal, [part(&results, 1)]));
            }
            self.store_pair(&mut operands, &mut statements);
        }
        let (result, last) = (self.pick(&operands.scalars), Form::Assign(""));
        statements.push(Node::statement(last, [factor.clone(), result]));
        if is_loop {
            let (range, body) = (Form::Range { counter, inclusive: false }, statements);
            let length = Node::new(Form::Method("len"), &INT, [items.clone()]);
            statements =
                vec![Node::statement(range, [int(0), length, Node::statement(Form::Block, body)])];
        }
        let call = self.add_with(statements, factor.clone());
        self.try_pairs(call, &vector)
    }

    /// A function with two floats as its results. It calls itself, so it is never inlined.
    fn add_source(&mut self) -> usize {
        let (source, ty) = (self.functions.len(), Type::Tuple(vec![FLOAT; 2]));
        let value = self.parameters(&[(Holding::Value, &FLOAT)]).remove(0);
        let parts = ["+", "*"].map(|it| Node::infix(it, &FLOAT, value.clone(), self.some_float()));
        let is_large =
            Node::infix(">", &Type::Bool, value, Node::new(Form::Float(9.0), &FLOAT, []));
        let again = Node::new(Form::Call(source, Route::Direct), &ty, [self.some_float()]);
        let results = Node::new(Form::Build(0), &ty, parts);
        self.add_with(Vec::new(), Node::new(Form::If, &ty, [is_large, again, results]));
        source
    }

    fn some_float(&mut self) -> Node {
        Node::new(Form::Float(f64::from(self.random.i8(-20..20)) / 7.0), &FLOAT, [])
    }

    fn neighbours(&mut self, point: &Node) -> [Node; 2] {
        let low = self.random.usize(..point.ty.variants()[0].len() - 1);
        [part(point, low), part(point, low + 1)]
    }

    /// Either store may come first, and the second value may be worked out before or after that.
    fn store_pair(&mut self, operands: &mut Operands, statements: &mut Vec<Node>) {
        let (target, depth) = (self.pick(&operands.points[..2]), self.random.usize(..4));
        let (places, mut values) = (self.neighbours(&target), self.pair(operands, depth));
        if self.chance(40) {
            values = values.map(|value| self.define(value, statements));
            operands.scalars.extend(self.chance(30).then(|| self.pick(&values)));
        }
        let form = Form::Assign(self.pick(&["", "", "+", "-", "*"]));
        let store = |(place, value)| Node::statement(form.clone(), [place, value]);
        let mut stores: Vec<_> = places.into_iter().zip(values).map(store).collect();
        if self.chance(20) {
            let other = self.pick(&operands.points[..2]);
            let [place, _] = self.neighbours(&other);
            stores.push(store((place, self.some_float())));
        }
        self.random.shuffle(&mut stores);
        statements.extend(stores);
    }

    /// Two expressions of mostly one shape.
    fn pair(&mut self, operands: &Operands, depth: usize) -> [Node; 2] {
        let Some(depth) = depth.checked_sub(1) else {
            let (point, scalar) = (self.pick(&operands.points), self.pick(&operands.scalars));
            let [low, high] = self.neighbours(&point);
            return match self.random.u8(..10) {
                0 => [high, low],
                1 => [low.clone(), low],
                2 => [self.some_float(), self.some_float()],
                3 => [scalar, self.pick(&operands.scalars)],
                4 | 5 => [scalar.clone(), scalar],
                _ => [low, high],
            };
        };
        let other_depth = self.random.usize(..=depth);
        let ([low, high], [by_low, by_high]) =
            (self.pair(operands, depth), self.pair(operands, other_depth));
        let (first, second) = self.pick(&["++", "--", "**", "**", "//", "+-", "-+"]).split_at(1);
        let (high, by_high) = if self.chance(15) { (by_high, high) } else { (high, by_high) };
        [Node::infix(first, &FLOAT, low, by_low), Node::infix(second, &FLOAT, high, by_high)]
    }

    /// Calls the function with elements that are apart, and with one element twice.
    fn try_pairs(&mut self, call: Form, vector: &Type) -> Node {
        let (point, mut statements) = (vector.element(), Vec::new());
        let points = [(); 3].map(|()| {
            let parts: Vec<_> = point.variants()[0].iter().map(|_| self.some_float()).collect();
            Node::new(Form::Build(0), &point, parts)
        });
        let items = self.define(Node::new(Form::Build(0), vector, points), &mut statements);
        let lent = Node::new(Form::Borrow(Holding::MutableBorrow), vector, [items.clone()]);
        let factor = self.some_float();
        statements.push(self.for_each([0, 1].map(int).into(), |second| {
            let result = Node::new(call, &FLOAT, [lent, int(1), second, factor]);
            let global = Node::new(Form::Global, &FLOAT, []);
            Node::statement(Form::Block, [result, global, items].map(Node::shown))
        }));
        Node::statement(Form::Block, statements)
    }
}
