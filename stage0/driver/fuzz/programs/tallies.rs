//! Loops that only count, sum and gather bits, whose turns the optimiser may skip by a formula.
//!
//!   while bits > 9 { total += counter * 3; bits >>= 1; counter += 1; }

use super::{
    generate::Generator,
    program::{Form, Holding, INT, Integer, Node, Type, int},
};

/// The variables of one loop.
struct Tally {
    counter: Node,
    bits: Node,
    steady: Node,
}

fn with(operator: &'static str, left: &Node, right: i128) -> Node {
    Node::infix(operator, &left.ty, left.clone(), Node::integer(right, &left.ty))
}

fn test(operator: &'static str, left: Node, right: Node) -> Node {
    Node::infix(operator, &Type::Bool, left, right)
}

pub fn assign(operator: &'static str, place: &Node, value: Node) -> Node {
    Node::statement(Form::Assign(operator), [place.clone(), value.cast(&place.ty)])
}

impl Generator {
    pub fn add_tally(&mut self, integer: Integer) -> Node {
        let ty = Type::Integer(integer);
        let parameters = self.parameters(&[&ty, &ty, &INT].map(|ty| (Holding::Value, ty)));
        let mut statements = Vec::new();
        let tally = Tally {
            counter: self.define(parameters[0].clone(), &mut statements),
            bits: self.define(parameters[1].clone(), &mut statements),
            steady: parameters[1].clone(),
        };
        let (condition, mut body) = match self.chance(50) {
            true => self.counted_course(&tally, parameters[2].clone(), &mut statements),
            false => self.dwindling_course(&tally, integer, &mut statements),
        };
        let mut results = vec![tally.counter.clone(), tally.bits.clone()];
        for _ in 0..self.random.u8(1..4) {
            let other = self.integer_type();
            let kind = self.pick(&[&ty, &ty, &INT, &other]);
            let start = self.constant(kind);
            let total = self.define(start, &mut statements);
            body.push(self.gathering(&tally, &total));
            results.push(total);
        }
        self.random.shuffle(&mut body);
        let label = self.new_variable(Holding::Value).id;
        let body = Node::statement(Form::Block, body);
        statements.push(Node::statement(Form::While { label }, [condition, body]));
        let result = Type::Tuple(results.iter().map(|it| it.ty.clone()).collect());
        let call = self.add_with(statements, Node::new(Form::Build(0), &result, results));
        let calls = [0, 1, 2, 7, 8, 31, 32, 33, 63, 64, 65, 100].map(|turns| {
            let arguments = [self.constant(&ty), self.constant(&ty), int(turns)];
            Node::new(call.clone(), &result, arguments).shown()
        });
        Node::statement(Form::Block, calls)
    }

    /// The test and the steps of a loop whose counter moves about `distance`, and never wraps past its end.
    fn counted_course(
        &mut self,
        Tally { counter, bits, .. }: &Tally,
        distance: Node,
        statements: &mut Vec<Node>,
    ) -> (Node, Vec<Node>) {
        let (ty, step) = (&counter.ty, self.pick(&[1, 1, 1, 2, 3, 4]));
        let (way, tests) = self.pick(&[("+", ["<", "<=", "!="]), ("-", [">", ">=", "!="])]);
        if way == "+" && self.chance(40) {
            statements.push(assign("", counter, Node::integer(0, ty)));
        }
        let distance = if self.chance(25) { int(self.pick(&[8, 16, 32, 64])) } else { distance };
        let end = self.define(Node::infix(way, ty, counter.clone(), distance.cast(ty)), statements);
        let wraps = test(if way == "+" { "<" } else { ">" }, with(way, &end, step), end.clone());
        let restart = [counter, &end].map(|it| assign("", it, Node::integer(50, ty)));
        statements.push(Node::statement(Form::Block, restart).only_if(wraps));
        let comparison = self.pick(&tests[..if step == 1 { 3 } else { 2 }]);
        let mut steps = vec![assign(way, counter, Node::integer(step, ty))];
        if self.chance(60) {
            steps.push(assign("", bits, with(">>", bits, self.pick(&[1, 1, 1, 2, 5]))));
        }
        (test(comparison, counter.clone(), end), steps)
    }

    /// The same for a loop that ends when it has used up some bits.
    fn dwindling_course(
        &mut self,
        Tally { counter, bits, .. }: &Tally,
        integer: Integer,
        statements: &mut Vec<Node>,
    ) -> (Node, Vec<Node>) {
        let number = |value| Node::integer(value, &bits.ty);
        let above = test(">", bits.clone(), number(self.pick(&[0, 0, 0, 1, 9, 16, 127])));
        let not_zero = test("!=", bits.clone(), number(0));
        let (condition, next) = match self.random.u8(..6) {
            0 | 1 => {
                let rest = Node::infix("&", &bits.ty, bits.clone(), with("-", bits, 1));
                (self.pick(&[above, not_zero]), rest)
            }
            2 => {
                let bit = integer.wrap(1 << self.random.u32(..integer.bits));
                statements.push(assign("|", bits, number(bit)));
                (test("==", with("&", bits, 1), number(0)), with(">>", bits, 1))
            }
            3 => (self.pick(&[above, not_zero]), with("/", bits, self.pick(&[2, 2, 8, 10, 16]))),
            _ => {
                let condition = if integer.signed { above } else { self.pick(&[above, not_zero]) };
                (condition, with(">>", bits, self.pick(&[1, 1, 1, 3, 7])))
            }
        };
        (condition, vec![assign("", bits, next), assign("+", counter, number(self.pick(&[1, 3])))])
    }

    fn gathering(&mut self, Tally { counter, bits, steady }: &Tally, total: &Node) -> Node {
        let shifted = Node::infix(">>", &steady.ty, steady.clone(), counter.clone());
        let bit = with("&", self.pick(&[bits, bits, &shifted]), self.pick(&[1, 1, 1, 1, 1, 3]));
        match self.random.u8(..8) {
            0 => assign(self.pick(&["+", "+", "^", "|", "-"]), total, bit),
            1 => {
                let is_due = test(self.pick(&["!=", "=="]), bit, Node::integer(0, &bits.ty));
                Node::statement(Form::Block, [assign("+", total, int(1))]).only_if(is_due)
            }
            2 | 3 => {
                let doubled = self.pick(&[with("<<", total, 1), with("*", total, 2)]);
                let operator = self.pick(&["|", "+", "^"]);
                assign("", total, Node::infix(operator, &total.ty, doubled, bit.cast(&total.ty)))
            }
            _ => {
                let mut term = self.pick(&[counter, counter, steady]).clone();
                for _ in 0..self.random.u8(..3) {
                    let constant = self.constant(&term.ty);
                    let operand = self.pick(&[&constant, &constant, steady, counter]).clone();
                    let operator = self.pick(&["+", "-", "*", "*", "<<"]);
                    term = Node::infix(operator, &counter.ty, term, operand);
                }
                assign(self.pick(&["+", "+", "-"]), total, term)
            }
        }
    }
}
