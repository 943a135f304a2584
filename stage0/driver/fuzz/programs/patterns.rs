//! Random `match`es.

use super::{
    expressions::TEXTS,
    generate::{Access, Generator},
    program::{Form, Holding, Integer, Node, Pattern, Type},
};

impl Generator {
    /// The last arm takes whatever is left.
    pub fn matching(&mut self, ty: &Type, depth: usize) -> Node {
        let has_patterns = |ty: &Type| {
            matches!(ty, Type::Enum(..) | Type::Option(_) | Type::Tuple(_) | Type::Text)
        };
        let subject_type = if self.chance(60) { self.type_where(has_patterns) } else { None };
        let subject_type = subject_type.unwrap_or_else(|| self.integer_type());
        self.scoped(|this| {
            let (holding, wanted) = this
                .pick(&[(Holding::Borrow, Access::Read), (Holding::MutableBorrow, Access::Write)]);
            let (subject, access) = match this.place(wanted, &|found| *found == subject_type) {
                Some(place) if this.chance(70) => {
                    (this.borrow(place, holding).children.remove(0), wanted)
                }
                _ => {
                    // A change to an implicit copy is refused, since it would be lost.
                    let value = this.expression(&subject_type, depth);
                    let access =
                        if subject_type.is_owning() { Access::Read } else { Access::Write };
                    (Node::new(Form::Block, &subject_type, [value]), access)
                }
            };
            let count =
                if this.chance(15) { this.pick(&[7, 9, 14]) } else { this.random.usize(2..5) };
            let (mut patterns, mut children) = (Vec::new(), vec![subject]);
            for arm in 1..=count {
                this.scoped(|this| {
                    patterns.push(if arm == count {
                        Pattern::Any
                    } else {
                        this.pattern(&subject_type, access, true)
                    });
                    let has_guard = arm < count && this.chance(20);
                    children.push(if has_guard {
                        this.guard()
                    } else {
                        Node::integer(1, &Type::Bool)
                    });
                    let depth = if count > 4 { depth.min(1) } else { depth };
                    children.push(if *ty == Type::Unit {
                        this.block(ty, 1, depth)
                    } else {
                        this.expression(ty, depth)
                    });
                });
            }
            Node::new(Form::Match(patterns), ty, children)
        })
    }

    fn guard(&mut self) -> Node {
        self.frozen(|this| this.comparison(0))
    }

    fn range(&mut self, integer: Integer) -> Pattern {
        let first = match self.random.u8(..8) {
            0..5 => self.random.i128(0..9),
            5 => self.random.i128(-20..100),
            _ => self.number(integer),
        };
        let first = first.max(integer.least());
        let width = self.pick(&[0, 0, 0, 0, 1, 3, 40, 1 << 33]);
        Pattern::Range(first, integer.most().min(first.saturating_add(width)))
    }

    fn pattern(&mut self, ty: &Type, access: Access, is_outermost: bool) -> Pattern {
        let tests = is_outermost || self.chance(35);
        match ty {
            Type::Integer(integer) if tests && self.chance(75) => self.range(*integer),
            Type::Integer(integer) if tests => {
                Pattern::Either((0..self.random.u8(2..5)).map(|_| self.range(*integer)).collect())
            }
            Type::Text if tests => Pattern::Text(self.pick(&TEXTS)),
            Type::Enum(..) | Type::Option(_) | Type::Tuple(_) if tests => {
                let variants = ty.variants();
                let variant = self.random.usize(..variants.len());
                Pattern::Parts(
                    variant,
                    variants[variant]
                        .iter()
                        .map(|part| self.pattern(part, access, false))
                        .collect(),
                )
            }
            _ if self.chance(80) => Pattern::Bind(self.declare(ty, Holding::Value, access)),
            _ => Pattern::Any,
        }
    }
}
