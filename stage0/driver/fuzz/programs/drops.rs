//! Blocks of values that print when they are dropped, so that the order and moment of drops show.
//!
//! They are kept apart from the other variables, since here each move must be known to the oracle.

use std::rc::Rc;

use super::{
    generate::{Access, Generator},
    program::{Form, Holding, INT, Node, Type, Variable, int},
};

#[derive(Clone)]
struct Owner {
    variable: Variable,
    ty: Type,
    /// Whether it is whole on every path to this point.
    is_whole: bool,
    /// Whether it was declared outside the innermost loop, whose next turn would miss it.
    must_stay: bool,
}

impl Generator {
    pub fn noisy_block(&mut self, depth: usize) -> Node {
        let first = self.noisy_type(2);
        let types = [Type::Noisy, first, self.noisy_type(2)];
        self.noisy_statements(&types, &mut Vec::new(), 8, depth.min(2))
    }

    fn noisy_type(&mut self, depth: usize) -> Type {
        let Some(depth) = depth.checked_sub(1) else { return Type::Noisy };
        let (inner, id) = (self.noisy_type(depth), self.new_variable(Holding::Value).id + 100);
        match self.random.u8(..8) {
            0 => Type::Tuple(vec![inner, Type::Noisy]),
            1 => Type::Struct(id, vec![Type::Noisy, INT, inner]),
            2 => Type::Enum(id, vec![vec![Type::Noisy], vec![], vec![inner, Type::Noisy]]),
            3 => Type::Option(Rc::new(inner)),
            4 => Type::Array(2, Rc::new(inner)),
            5 => Type::Vector(Rc::new(inner)),
            6 => Type::Box(Rc::new(inner)),
            _ => inner,
        }
    }

    fn noisy_statements(
        &mut self,
        types: &[Type],
        owners: &mut [Owner],
        count: usize,
        depth: usize,
    ) -> Node {
        let mut inner = owners.to_vec();
        let statements: Vec<_> = self.scoped(|this| {
            (0..count).filter_map(|_| this.noisy_statement(types, &mut inner, depth)).collect()
        });
        owners.iter_mut().zip(inner).for_each(|(owner, after)| owner.is_whole &= after.is_whole);
        Node::statement(Form::Block, statements)
    }

    fn noisy_statement(
        &mut self,
        types: &[Type],
        owners: &mut Vec<Owner>,
        depth: usize,
    ) -> Option<Node> {
        let ty = self.pick(types);
        Some(match self.random.u8(..if owners.len() < 2 { 2 } else { 13 }) {
            0 | 1 => {
                let (value, variable) =
                    (self.noisy_value(&ty, owners), self.new_variable(Holding::Value));
                owners.push(Owner { variable, ty, is_whole: true, must_stay: false });
                Node::statement(Form::Let(variable), [value])
            }
            2 | 3 => {
                let index = self.random.usize(..owners.len());
                let value = self.noisy_value(&owners[index].ty.clone(), owners);
                owners[index].is_whole = true;
                let place = Node::variable(owners[index].variable, &value.ty);
                Node::statement(Form::Assign(""), [place, value])
            }
            4 => {
                let owner = self.random.choice(&*owners).filter(|owner| owner.is_whole)?;
                self.noisy_change(Node::variable(owner.variable, &owner.ty))?
            }
            5 => Node::statement(Form::Generic("mem.drop"), [self.noisy_value(&ty, owners)]),
            6 => {
                let values = [ty, self.pick(types)].map(|ty| self.noisy_value(&ty, owners));
                Node::statement(Form::Generic("consume"), values)
            }
            7..10 => {
                let (depth, condition) = (depth.saturating_sub(1), self.expression(&Type::Bool, 0));
                let branches =
                    [2, depth].map(|count| self.noisy_statements(types, owners, count, depth));
                Node::statement(Form::If, [&[condition], &branches[..]].concat())
            }
            10 => self.noisy_loop(types, owners, depth.checked_sub(1)?),
            11 => self.exit()?.only_if(self.expression(&Type::Bool, 0)),
            _ => self.statement(0),
        })
    }

    fn noisy_loop(&mut self, types: &[Type], owners: &[Owner], depth: usize) -> Node {
        let mut outer: Vec<_> =
            owners.iter().map(|it| Owner { must_stay: true, ..it.clone() }).collect();
        self.scoped(|this| {
            let counter = this.declare(&INT, Holding::Value, Access::Read);
            this.loops.push(counter.id);
            let body = this.noisy_statements(types, &mut outer, 4, depth);
            this.loops.pop();
            let [start, end] = [0, this.random.i128(0..4)].map(int);
            Node::statement(Form::Range { counter, inclusive: false }, [start, end, body])
        })
    }

    /// Overwrites a part, or changes the length of a `Vec`.
    fn noisy_change(&mut self, whole: Node) -> Option<Node> {
        let part = whole.ty.variants().swap_remove(0).into_iter().next().filter(Type::is_noisy)?;
        let value = self.noisy_value(&part, &mut []);
        let place = match whole.ty {
            Type::Vector(_) if self.chance(40) => {
                return Some(Node::statement(Form::Method("push"), [whole, value]));
            }
            Type::Vector(_) if self.chance(50) => {
                return Some(Node::statement(Form::Method("truncate"), [whole, int(1)]));
            }
            Type::Vector(_) | Type::Array(..) => Node::new(Form::Index, &part, [whole, int(0)]),
            Type::Enum(..) => return None,
            _ => Node::new(Form::Field(0), &part, [whole]),
        };
        Some(Node::statement(Form::Assign(""), [place, value]))
    }

    /// A new value, or one moved out of a variable or of its field.
    fn noisy_value(&mut self, ty: &Type, owners: &mut [Owner]) -> Node {
        let owner = self.random.choice(owners.iter_mut()).filter(|it| it.is_whole && !it.must_stay);
        if let Some(owner) = owner {
            let whole = Node::variable(owner.variable, &owner.ty);
            let place = match &owner.ty {
                same if same == ty => Some(whole),
                Type::Tuple(parts) | Type::Struct(_, parts) => {
                    let index = parts.iter().position(|part| part == ty && ty.is_noisy());
                    index.map(|index| Node::new(Form::Field(index), ty, [whole]))
                }
                _ => None,
            };
            if let Some(place) = place {
                owner.is_whole = false;
                return Node::new(Form::Move, ty, [place]);
            }
        }
        if *ty == INT {
            return Node::integer(self.random.i128(1000..10000), ty);
        }
        let variant = self.random.usize(..ty.variants().len());
        let count = if matches!(ty, Type::Vector(_)) { 3 } else { 1 };
        let parts = vec![ty.variants().swap_remove(variant); count].concat();
        let parts: Vec<_> = parts.iter().map(|part| self.noisy_value(part, owners)).collect();
        Node::new(Form::Build(variant), ty, parts)
    }
}
