//! Short loops whose variables trade places, and whose counter picks what each turn does.
//!
//!   while turn < 6 { let old = a; a = b; b = old; total += match turn { 0 => a, 1 => b * 3, … }; … }

use super::{
    generate::Generator,
    program::{Form, Holding, INT, Node, Pattern, Type, int},
    tallies::assign,
};

impl Generator {
    pub fn add_turns(&mut self, ty: &Type) -> Node {
        let parameters = self.parameters(&[ty, &INT].map(|ty| (Holding::Value, ty)));
        let (mut statements, mut body) = (Vec::new(), Vec::new());
        let starts = [self.constant(ty), self.constant(ty), parameters[0].clone()];
        let usual = self.pick(&starts);
        let traders: Vec<_> = (0..3)
            .map(|_| {
                let start = if self.chance(75) { usual.clone() } else { self.pick(&starts) };
                self.define(start, &mut statements)
            })
            .collect();
        let old = self.define(traders[0].clone(), &mut body);
        body.push(assign("", &traders[0], traders[1].clone()));
        body.push(assign("", &traders[1], self.pick(&[&old, &old, &traders[2]]).clone()));
        body.push(assign("", &traders[2], self.pick(&[&old, &traders[2], &starts[1]]).clone()));
        let total = self.define(parameters[0].clone(), &mut statements);
        let turn = self.define(int(0), &mut statements);
        body.push(self.step_by_turn(&turn, &total, &traders));
        if self.chance(70) {
            let count = self.pick(&[int(3), parameters[1].clone(), turn.clone()]);
            let inner = self.define(int(0), &mut body);
            let counter = self.pick(&[&turn, &turn, &inner]);
            let step = self.step_by_turn(counter, &total, &traders);
            body.push(self.count_up(&inner, count, vec![step]));
        }
        let count =
            if self.chance(70) { int(self.random.i128(2..9)) } else { parameters[1].clone() };
        statements.push(self.count_up(&turn, count, body));
        let result = Type::Tuple(vec![ty.clone(); 4]);
        let all = Node::new(Form::Build(0), &result, [traders, vec![total]].concat());
        let (call, argument) = (self.add_with(statements, all), self.constant(ty));
        self.for_each([0, 1, 2, 3, 9].map(int).into(), |count| {
            Node::new(call, &result, [argument, count]).shown()
        })
    }

    fn step_by_turn(&mut self, turn: &Node, total: &Node, operands: &[Node]) -> Node {
        let arms = self.random.i128(4..8);
        let patterns = (0..arms).map(|arm| Pattern::Range(arm, arm)).chain([Pattern::Any]);
        let mut children = vec![turn.clone()];
        for _ in 0..=arms {
            let (operator, operand) = (self.pick(&["+", "-", "*", "^"]), self.pick(operands));
            let value = Node::infix(operator, &total.ty, total.clone(), operand);
            children.extend([Node::integer(1, &Type::Bool), value]);
        }
        assign("+", total, Node::new(Form::Match(patterns.collect()), &total.ty, children))
    }

    fn count_up(&mut self, counter: &Node, limit: Node, mut body: Vec<Node>) -> Node {
        body.push(assign("+", counter, int(1)));
        let condition = Node::infix("<", &Type::Bool, counter.clone(), limit);
        let label = self.new_variable(Holding::Value).id;
        Node::statement(Form::While { label }, [condition, Node::statement(Form::Block, body)])
    }
}
