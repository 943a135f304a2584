//! Random expressions of a given type.

use std::rc::Rc;

use super::{
    generate::{Access, Generator},
    program::{Form, Holding, INT, Integer, Node, Type},
};

pub const TEXTS: [&str; 4] = ["", "a", "xy", "a text that is longer than most"];
pub const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
const FLOATS: [f64; 12] =
    [0.0, -0.0, 1.0, -1.0, 0.5, 0.1, 3.0, 255.5, -129.25, 4294967296.0, 1e19, 1e-30];

impl Generator {
    /// Mostly small numbers, the ends of the range, and the neighbours of powers of two.
    pub fn number(&mut self, integer: Integer) -> i128 {
        integer.wrap(match self.random.u8(..10) {
            0..4 => self.random.i128(-2..10),
            4 => integer.least().wrapping_add(self.random.i128(-2..2)),
            5 | 6 => {
                (1i128 << self.random.u32(..integer.bits)).wrapping_add(self.random.i128(-1..2))
            }
            7 => self.random.i128(-300..300),
            _ => self.random.i128(..),
        })
    }

    pub fn expression(&mut self, ty: &Type, depth: usize) -> Node {
        for _ in 0..depth.min(1) * 4 {
            let made = if self.chance(60) {
                self.operation(ty, depth - 1)
            } else {
                self.general(ty, depth - 1)
            };
            if let Some(node) = made {
                return node;
            }
        }
        match self.place(Access::Read, &|found| found == ty) {
            Some(place) if self.chance(80) => self.read(place),
            // A call that is never inlined keeps the optimiser from folding everything.
            _ if self.chance(40) => {
                Node::new(Form::Generic("hidden"), ty, [self.literal(ty, depth)])
            }
            _ => self.literal(ty, depth),
        }
    }

    /// Outside the subset an owning value is often just moved, and the compiler must add the copy.
    fn read(&mut self, place: Node) -> Node {
        let can_move = !self.is_in_subset
            && !place.ty.is_resource()
            && self.root(&place).access == Access::Write;
        if !place.ty.is_owning() || can_move && self.chance(70) {
            return place;
        }
        Node::new(Form::Method("clone"), &place.ty.clone(), [place])
    }

    pub fn literal(&mut self, ty: &Type, depth: usize) -> Node {
        let form = match ty {
            Type::Bool => Form::Integer(self.random.i128(0..2)),
            Type::Integer(integer) => Form::Integer(self.number(*integer)),
            Type::Float { .. } => Form::Float(self.pick(&FLOATS)),
            // Only a text that is made at run time is on the heap.
            Type::Text if self.chance(40) => {
                let [start, end] =
                    [(); 2].map(|()| Node::new(Form::Text(self.pick(&TEXTS)), ty, []));
                return Node::infix("+", ty, Node::new(Form::Generic("hidden"), ty, [start]), end);
            }
            Type::Text => Form::Text(self.pick(&TEXTS)),
            Type::Function(parameter, result) => {
                return self.closure(parameter, Holding::Value, result, depth);
            }
            _ => {
                let mut variants = ty.variants();
                let variant = self.random.usize(..variants.len());
                let mut parts = variants.swap_remove(variant);
                if matches!(ty, Type::Vector(_) | Type::Map(_)) {
                    parts.resize(self.pick(&[1, 2, 3, 5, 9]), parts[0].clone());
                }
                let depth = if parts.len() > 3 { 0 } else { depth / 2 };
                let parts: Vec<_> = parts.iter().map(|part| self.expression(part, depth)).collect();
                return Node::new(Form::Build(variant), ty, parts);
            }
        };
        Node::new(form, ty, [])
    }

    /// It captures no borrow and no resource, and changes nothing that it captures.
    pub fn closure(
        &mut self,
        parameter: &Type,
        holding: Holding,
        result: &Type,
        depth: usize,
    ) -> Node {
        let ty = &Type::Function(Rc::new(parameter.clone()), Rc::new(result.clone()));
        let loops = std::mem::take(&mut self.loops);
        let outer_result = std::mem::replace(&mut self.result, result.clone());
        let can_recurse = std::mem::take(&mut self.can_recurse);
        let closure = self.frozen(|this| {
            this.scope.retain(|entry| {
                entry.variable.holding == Holding::Value && !entry.ty.is_resource()
            });
            let parameter = this.declare(parameter, holding, Access::Write);
            Node::new(Form::Closure(parameter), ty, [this.expression(result, depth + 1)])
        });
        (self.loops, self.result, self.can_recurse) = (loops, outer_result, can_recurse);
        closure
    }

    /// The forms that can have any type.
    fn general(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        if matches!(ty, Type::Function(..)) {
            return None;
        }
        Some(match self.random.u8(..20) {
            0..4 | 8 | 9 | 11 | 17.. if self.is_pure => return None,
            17 => self.global(ty)?,
            18 => self.iterator_result(ty, depth)?,
            19 if !self.is_in_subset && !self.has_tokens && self.chance(10) => {
                let parameter = self.any_type();
                let work = self.pure(|this| this.closure(&parameter, Holding::Value, ty, depth));
                Node::new(
                    Form::Generic("on_two_threads"),
                    ty,
                    [work, self.expression(&parameter, 0)],
                )
            }
            0..4 => {
                let callees: Vec<_> = (0..self.functions.len())
                    .filter(|&index| self.functions[index].body.ty == *ty)
                    .collect();
                let function = self.random.choice(callees)?;
                self.call(function, depth)?
            }
            4..7 => {
                let condition = self.expression(&Type::Bool, depth);
                let form = if self.chance(80) { Form::If } else { Form::Generic("choose") };
                Node::new(
                    form,
                    ty,
                    [condition, self.expression(ty, depth), self.expression(ty, depth)],
                )
            }
            7 => self.matching(ty, depth),
            8 => self.block(ty, 1, depth),
            9 => {
                let parameter = self.any_type();
                let function = Type::Function(Rc::new(parameter.clone()), Rc::new(ty.clone()));
                Node::new(
                    Form::Generic("apply"),
                    ty,
                    [self.expression(&function, depth), self.expression(&parameter, depth)],
                )
            }
            10 => self.scoped(|this| {
                let place = this.place(Access::Write, &|found| found == ty)?;
                let place = this.borrow(place, Holding::MutableBorrow);
                Some(Node::new(
                    Form::Generic("mem.replace"),
                    ty,
                    [place, this.expression(ty, depth)],
                ))
            })?,
            12..17 => self.extraction(ty, depth)?,
            11 if matches!(self.result, Type::Option(_)) => Node::new(
                Form::Try,
                ty,
                [self.expression(&Type::Option(Rc::new(ty.clone())), depth)],
            ),
            _ => return None,
        })
    }

    /// It is never borrowed, so any call may change it.
    pub fn global(&self, ty: &Type) -> Option<Node> {
        ty.is_scalar().then(|| Node::new(Form::Global, ty, []))
    }

    /// Takes a value out of something else.
    fn extraction(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        let option = Type::Option(Rc::new(ty.clone()));
        Some(match (self.random.u8(..6), ty) {
            (0 | 1, Type::Option(inner)) if !ty.is_resource() && self.random.bool() => {
                let vector =
                    self.place(Access::Read, &|found| *found == Type::Vector(inner.clone()))?;
                Node::new(
                    Form::Method("get"),
                    ty,
                    [vector, self.frozen(|this| this.expression(&INT, 0))],
                )
            }
            (0 | 1, Type::Option(_)) => Node::new(
                Form::Method("take"),
                ty,
                [self.place(Access::Write, &|found| found == ty)?],
            ),
            (0 | 1, Type::Struct(_, fields)) if !ty.is_resource() => {
                let index = self.random.usize(..fields.len());
                Node::new(
                    Form::Update(index),
                    ty,
                    [self.expression(&fields[index], depth), self.expression(ty, 0)],
                )
            }
            (2, _) if self.types.contains(&option) => self.frozen(|this| {
                Node::new(
                    Form::Method("unwrap_or"),
                    ty,
                    [this.expression(&option, depth), this.expression(ty, 0)],
                )
            }),
            (3, _) if !ty.is_resource() => self.scoped(|this| {
                let condition = this.expression(&Type::Bool, depth.min(1));
                let mut lend = || {
                    this.place(Access::Read, &|found| found == ty)
                        .map(|it| this.borrow(it, Holding::Borrow))
                };
                Some(Node::new(Form::Generic("either"), ty, [condition, lend()?, lend()?]))
            })?,
            _ => {
                let has_fields =
                    |it: &Type| matches!(it, Type::Tuple(_) | Type::Struct(..) | Type::Box(_));
                let whole =
                    self.type_where(|it| has_fields(it) && it.variants()[0].contains(ty))?;
                let index = whole.variants()[0].iter().position(|part| part == ty)?;
                Node::new(
                    Form::Field(index),
                    ty,
                    [Node::new(Form::Block, &whole, [self.expression(&whole, depth)])],
                )
            }
        })
    }

    fn operation(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        let is_number = matches!(ty, Type::Integer(_) | Type::Float { .. });
        Some(match (ty, self.random.u8(..10)) {
            (Type::Bool, 0) => Node::new(Form::Prefix("!"), ty, [self.expression(ty, depth)]),
            (Type::Bool, 1..4) => Node::infix(
                self.pick(&["&&", "||"]),
                ty,
                self.expression(ty, depth),
                self.expression(ty, depth),
            ),
            (Type::Bool, _) => self.comparison(depth),
            (Type::Text, 0..4) => {
                let integer = self.integer_type();
                Node::new(Form::Method("to_str"), ty, [self.expression(&integer, depth)])
            }
            (Type::Text, _) => self.frozen(|this| {
                Node::infix("+", ty, this.expression(ty, depth), this.expression(ty, depth))
            }),
            (_, 0..6) if is_number => {
                let left = self.expression(ty, depth);
                let (operator, right) = self.operator_and_operand(ty, depth);
                Node::infix(operator, ty, left, right)
            }
            (_, 6 | 7) if is_number => {
                let source = self.type_where(|source| {
                    source.is_scalar()
                        && (*source != Type::Bool || !matches!(ty, Type::Float { .. }))
                })?;
                self.expression(&source, depth).cast(ty)
            }
            (Type::Integer(integer), 8) => {
                let operator = if integer.signed && self.random.bool() { "-" } else { "~" };
                Node::new(Form::Prefix(operator), ty, [self.expression(ty, depth)])
            }
            (Type::Integer(integer), _) if integer.bits < 128 => {
                self.frozen(|this| this.integer_method(ty, depth))?
            }
            (Type::Integer(_), _) => return None,
            (Type::Float { .. }, _) => {
                let form =
                    self.pick(&[Form::Prefix("-"), Form::Method("abs"), Form::Method("sqrt")]);
                Node::new(form, ty, [self.expression(ty, depth)])
            }
            (_, 0..4) => self.literal(ty, depth + 1),
            _ => return None,
        })
    }

    pub fn operator_and_operand(&mut self, ty: &Type, depth: usize) -> (&'static str, Node) {
        let Type::Integer(integer) = *ty else {
            return (self.pick(&["+", "-", "*", "/", "+", "*", "%"]), self.expression(ty, depth));
        };
        let operator = self.pick(&["+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
        let is_division = matches!(operator, "/" | "%");
        if self.chance(40) {
            let value = self.number(integer);
            return (
                operator,
                Node::integer(if is_division && value == 0 { 3 } else { value }, ty),
            );
        }
        if !self.is_in_subset
            && !is_division
            && self.chance(20)
            && let Some(narrower) =
                self.type_where(|it| matches!(it, Type::Integer(it) if it.bits < integer.bits))
        {
            // The cast keeps the wider type from reaching into the operand.
            return (operator, self.expression(&narrower, depth).cast(&narrower));
        }
        let operand = self.expression(ty, depth);
        (
            operator,
            if is_division { Node::infix("|", ty, operand, Node::integer(1, ty)) } else { operand },
        )
    }

    pub fn comparison(&mut self, depth: usize) -> Node {
        let ty = if self.chance(60) { self.integer_type() } else { self.any_type() };
        // Maps have no order, and the oracle would compare them in that of their insertions.
        let ty = if ty.holds(|part| matches!(part, Type::Map(_))) { INT } else { ty };
        if !self.is_in_subset && matches!(ty, Type::Integer(_)) && self.chance(20) {
            let [left, right] =
                [ty, self.integer_type()].map(|ty| self.expression(&ty, depth).cast(&ty));
            return Node::infix(self.pick(&COMPARISONS), &Type::Bool, left, right);
        }
        // The order of aggregates that hold a NaN is not defined.
        let has_order = ty.is_scalar() || !ty.holds(|part| matches!(part, Type::Float { .. }));
        let operator = self.pick(&COMPARISONS[..if has_order && ty != Type::Bool { 6 } else { 2 }]);
        let compare = |this: &mut Self| {
            Node::infix(
                operator,
                &Type::Bool,
                this.expression(&ty, depth),
                this.expression(&ty, depth / 2),
            )
        };
        if ty.is_scalar() { compare(self) } else { self.frozen(compare) }
    }

    fn integer_method(&mut self, ty: &Type, depth: usize) -> Option<Node> {
        let names = [
            "min",
            "max",
            "abs",
            "swap_bytes",
            "rotate_left",
            "len",
            "count_ones",
            "leading_zeros",
            "trailing_zeros",
        ];
        let name = self.pick(&names);
        let (result, operands) = match name {
            // A receiver is borrowed after the arguments are evaluated, so they must not change it.
            "min" | "max" => {
                (ty, vec![self.expression(ty, depth), self.pure(|this| this.expression(ty, depth))])
            }
            "abs" | "swap_bytes" => (ty, vec![self.expression(ty, depth)]),
            "rotate_left" => {
                (ty, vec![self.expression(ty, depth), self.pure(|this| this.expression(&INT, 0))])
            }
            "len" => (
                &INT,
                vec![self.place(Access::Read, &|ty| {
                    matches!(ty, Type::Text | Type::Vector(_) | Type::Map(_))
                })?],
            ),
            _ => (&INT, vec![self.expression(ty, depth)]),
        };
        Some(Node::new(Form::Method(name), result, operands).cast(ty))
    }
}
