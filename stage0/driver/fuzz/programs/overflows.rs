//! Programs for `--overflow-checks`, whose tests of ranges may or may not rule an overflow out.
//!
//!   if x >= 0 && x <= 127 && y >= -1 && y <= 1 { x + y } else { 0 }

use super::{
    generate::Generator,
    program::{Form, Function, Holding, INT, Integer, Node, Type, int},
};

const RUNS: usize = 8;

impl Generator {
    /// Each run calls one function, at the corners of its ranges. Gives how many runs there are.
    pub fn add_overflows(&mut self) -> usize {
        let mut call = |run| {
            let is_due = Node::infix("==", &Type::Bool, Node::new(Form::Run, &INT, []), int(run));
            self.add_guarded_arithmetic().only_if(is_due)
        };
        let body = Node::statement(Form::Block, Vec::from_iter((0..RUNS as i128).map(&mut call)));
        self.functions.push(Function { body, ..Function::new(Vec::new(), &Type::Unit) });
        RUNS
    }

    fn add_guarded_arithmetic(&mut self) -> Node {
        let integer = Integer { bits: 8 << self.random.u32(..4), signed: self.random.bool() };
        let (ty, operator) = (Type::Integer(integer), self.pick(&["+", "-", "*"]));
        let operands = self.parameters(&[(Holding::Value, &ty); 2]);
        let limit = self.pick(&[integer.least(), integer.most(), integer.most()]);
        let right = self.number(integer);
        let left = match operator {
            "+" => limit - right,
            "-" => limit + right,
            _ => limit.checked_div(right).unwrap_or(limit),
        };
        let ranges = [left + self.random.i128(-1..2), right].map(|edge| {
            let (edge, inner) =
                (edge.clamp(integer.least(), integer.most()), self.pick(&[0, 0, 1]));
            [inner, edge].map(|it| Node::integer(it, &ty))
        });
        let mut value = Node::new(Form::Checked(operator), &ty, operands.clone());
        for (operand, range) in operands.iter().zip(&ranges) {
            let [low, high] =
                ["min", "max"].map(|it| Node::new(Form::Method(it), &ty, range.clone()));
            for (comparison, bound) in [(">=", low), ("<=", high)] {
                let test = Node::infix(comparison, &Type::Bool, operand.clone(), bound);
                value = Node::new(Form::If, &ty, [test, value, Node::integer(0, &ty)]);
            }
        }
        let (call, [lefts, rights]) = (self.add_with(Vec::new(), value), ranges);
        let calls = lefts.map(|left| {
            self.for_each(rights.to_vec(), |right| {
                Node::new(call.clone(), &ty, [left, right]).shown()
            })
        });
        Node::statement(Form::Block, calls)
    }
}
