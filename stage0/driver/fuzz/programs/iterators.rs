//! Random chains of iterators. Their closures have no effect, so when each runs does not matter.

use std::rc::Rc;

use super::{
    generate::{Access, Generator},
    program::{Form, Holding, INT, Node, Type, int},
};

pub fn stage(name: &'static str, element: Type, operands: impl Into<Vec<Node>>) -> Node {
    Node::new(Form::Iterate(name), &Type::Iterator(Rc::new(element)), operands)
}

impl Generator {
    /// A range, or a `Vec` that stays borrowed until the enclosing `scoped` ends.
    fn source(&mut self) -> Node {
        let is_vector = |ty: &Type| matches!(ty, Type::Vector(_)) && !ty.is_resource();
        if self.chance(70)
            && let Some(vector) = self.place(Access::Read, &is_vector)
        {
            let mut borrow = self.borrow(vector, Holding::Borrow);
            return stage("iter", borrow.ty.element(), [borrow.children.remove(0)]);
        }
        let end = Node::infix("&", &INT, self.expression(&INT, 0), int(15));
        stage("range", INT, [int(self.random.i128(-3..3)), end])
    }

    fn test(&mut self, element: &Type, depth: usize) -> Node {
        self.pure(|this| this.closure(element, Holding::Borrow, &Type::Bool, depth))
    }

    fn mapped(&mut self, items: Node, ty: &Type, depth: usize) -> Node {
        let element = items.ty.element();
        let convert = self.pure(|this| this.closure(&element, Holding::Value, ty, depth));
        stage("map", ty.clone(), [items, convert])
    }

    fn chain(&mut self, depth: usize) -> Node {
        let mut items = self.source();
        for _ in 0..self.random.u8(..4) {
            let element = items.ty.element();
            items = match self.random.u8(..10) {
                0..3 => {
                    let name = self.pick(&["filter", "filter", "take_while", "skip_while"]);
                    stage(name, element.clone(), [items, self.test(&element, depth)])
                }
                3 | 4 => {
                    let count = int(self.random.i128(1..5));
                    stage(self.pick(&["take", "skip", "step_by"]), element, [items, count])
                }
                5 => stage("rev", element, [items]),
                6 => stage("enumerate", Type::Tuple(vec![INT, element]), [items]),
                7 => match self.source() {
                    other if other.ty == items.ty && self.chance(50) => {
                        stage("chain", element, [items, other])
                    }
                    other => {
                        stage("zip", Type::Tuple(vec![element, other.ty.element()]), [items, other])
                    }
                },
                _ => {
                    let ty = self.type_where(|ty| !ty.is_resource()).unwrap_or(INT);
                    self.mapped(items, &ty, depth)
                }
            };
        }
        items
    }

    pub fn iterator_loop(&mut self, depth: usize) -> Option<Node> {
        if self.is_in_subset {
            return None;
        }
        let items = self.chain(depth.min(1));
        let element = items.ty.element();
        if self.chance(25) {
            let vector = Type::Vector(Rc::new(element));
            return Some(Node::new(Form::Iterate("collect"), &vector, [items]).shown());
        }
        let item = self.declare(&element, Holding::Value, Access::Read);
        let body = [Node::variable(item, &element).shown(), self.loop_body(item.id, depth)];
        Some(Node::statement(Form::Each(item), [items, Node::statement(Form::Block, body)]))
    }

    pub fn iterator_result(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        let is_result = ty.is_scalar() || matches!(ty, Type::Option(_)) && !ty.is_resource();
        if self.is_in_subset || !is_result || self.chance(50) {
            return None;
        }
        let depth = depth.min(1);
        let (name, operands) = self.frozen(|this| {
            let items = this.chain(depth);
            match ty {
                Type::Bool => {
                    let test = this.test(&items.ty.element(), depth);
                    (this.pick(&["any", "all"]), vec![items, test])
                }
                Type::Option(inner) => {
                    let items = this.mapped(items, inner, depth);
                    match **inner {
                        Type::Integer(_) if this.chance(60) => {
                            (this.pick(&["min", "max"]), vec![items])
                        }
                        _ if this.chance(50) => ("find", vec![items, this.test(inner, depth)]),
                        _ => ("last", vec![items]),
                    }
                }
                _ if *ty == INT && this.chance(30) => ("count", vec![items]),
                _ => ("sum", vec![this.mapped(items, ty, depth)]),
            }
        });
        Some(Node::new(Form::Iterate(name), ty, operands))
    }
}
