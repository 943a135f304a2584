//! Makes a random program from a seed: its types, functions, variables and places.
//!
//! Each variable in scope has an access, which is lowered while something borrows it. That keeps
//! the program inside the ownership rules, and away from orders of evaluation that could be argued.

use std::rc::Rc;

use fastrand::Rng;

use super::program::{
    Form, Function, Habit, Holding, INT, Integer, Node, Program, Type, UINT, Variable, int,
};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    None,
    Read,
    Write,
}

#[derive(Clone)]
pub struct Entry {
    pub variable: Variable,
    pub ty: Type,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Subset,
    /// The subset for some of the seeds, and the whole language for the rest.
    Any,
    /// Now and then it uses what is borrowed or moved, so the compiler may have to refuse it.
    Careless,
}

pub struct Generator {
    pub random: Rng,
    pub types: Vec<Type>,
    pub functions: Vec<Function>,
    pub scope: Vec<Entry>,
    /// The labels of the loops around this point.
    pub loops: Vec<usize>,
    /// The result type of the function or closure that is being made.
    pub result: Type,
    /// Whether this point may call the function that it is in, which is the last of `functions`.
    pub can_recurse: bool,
    pub is_in_subset: bool,
    /// Whether an index or a divisor may go unguarded, so that the program may panic.
    pub is_risky: bool,
    pub has_tokens: bool,
    /// The type that `handovers.rs` passes around, which alone has a global that is no scalar.
    pub passed: Option<Type>,
    /// A fault abandons the `defer`s inside an `unsafe` block, so none is put there.
    pub is_confined: bool,
    /// Whether this point may have no effect, and so may run at any time or on any thread.
    pub is_pure: bool,
    dialect: Dialect,
    next_id: usize,
}

const HABITS: [Habit; 10] = [
    Habit::WordOperators,
    Habit::LetMut,
    Habit::AngleBrackets,
    Habit::StructKeyword,
    Habit::SemicolonFields,
    Habit::DoubleColons,
    Habit::LastStatementValue,
    Habit::BareSelf,
    Habit::ImplicitBorrows,
    Habit::ImplicitModules,
];

pub fn generate(seed: u64, dialect: Dialect) -> Program {
    let mut random = Rng::with_seed(seed);
    let is_in_subset = dialect == Dialect::Subset || dialect == Dialect::Any && random.u8(..4) == 0;
    let mut generator = Generator {
        is_risky: random.u8(..4) == 0,
        has_tokens: !is_in_subset && random.bool(),
        random,
        passed: None,
        types: Vec::new(),
        functions: Vec::new(),
        scope: Vec::new(),
        loops: Vec::new(),
        result: Type::Unit,
        can_recurse: false,
        is_in_subset,
        is_confined: false,
        is_pure: false,
        dialect,
        next_id: 0,
    };
    let mut runs = 1;
    let checks_overflow = dialect == Dialect::Any && !is_in_subset && generator.chance(5);
    if checks_overflow {
        runs = generator.add_overflows();
    } else if dialect != Dialect::Careless && generator.chance(35) {
        runs = generator.add_kernels();
    } else {
        generator.add_types();
        generator.add_functions();
    }
    let has_habits = !is_in_subset && generator.chance(30);
    let habits = HABITS.into_iter().filter(|_| has_habits && generator.chance(60)).collect();
    Program { functions: generator.functions, is_in_subset, checks_overflow, habits, runs }
}

impl Generator {
    pub fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// Whether to forget an ownership rule this once.
    pub fn slips(&mut self) -> bool {
        self.dialect == Dialect::Careless && self.chance(50)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    /// A type from the program's own few, so that values of it are often at hand.
    pub fn type_where(&mut self, test: impl Fn(&Type) -> bool) -> Option<Type> {
        let suitable: Vec<_> = self.types.iter().filter(|ty| test(ty)).collect();
        self.random.choice(suitable).cloned()
    }

    pub fn any_type(&mut self) -> Type {
        let is_scalar = self.chance(40);
        self.type_where(|ty| ty.is_scalar() || !is_scalar).unwrap_or(INT)
    }

    pub fn integer_type(&mut self) -> Type {
        self.type_where(|ty| matches!(ty, Type::Integer(_))).unwrap_or(INT)
    }

    fn add_types(&mut self) {
        self.types = vec![INT, Type::Bool];
        for _ in 0..self.random.usize(1..5) {
            let integer = Integer { bits: 8 << self.random.u32(..4), signed: self.random.bool() };
            self.types.push(Type::Integer(integer));
        }
        for ty in [Type::Float { bits: 32 }, Type::Float { bits: 64 }, Type::Text] {
            if self.chance(45) {
                self.types.push(ty);
            }
        }
        if !self.is_in_subset && self.chance(25) {
            self.types.push(Type::Integer(Integer { bits: 128, signed: self.random.bool() }));
        }
        self.types.extend(self.has_tokens.then_some(Type::Token));
        for id in 0..self.random.usize(1..9) {
            let ty = match self.random.u8(..10) {
                0 => Type::Tuple(self.part_types(2..4)),
                1 | 2 => Type::Struct(id, self.part_types(1..6)),
                3 => Type::Enum(
                    id,
                    (0..self.random.usize(2..7)).map(|_| self.part_types(0..3)).collect(),
                ),
                4 => Type::Option(Rc::new(self.any_type())),
                5 => Type::Array(self.pick(&[1, 2, 3, 4, 8]), Rc::new(self.any_type())),
                6 | 7 => Type::Vector(Rc::new(self.any_type())),
                8 => Type::Box(Rc::new(self.any_type())),
                _ => {
                    let key = self.type_where(|ty| matches!(ty, Type::Integer(_) | Type::Text));
                    let value = self.type_where(|ty| !ty.is_resource());
                    Type::Map(Rc::new(Type::Tuple(key.into_iter().chain(value).collect())))
                }
            };
            if Node::simplest(&ty).is_some_and(|value| value.size() < 30) {
                self.types.push(ty);
            }
        }
    }

    pub fn part_types(&mut self, count: std::ops::Range<usize>) -> Vec<Type> {
        (0..self.random.usize(count)).map(|_| self.any_type()).collect()
    }

    pub fn new_variable(&mut self, holding: Holding) -> Variable {
        self.next_id += 1;
        Variable { id: self.next_id, holding }
    }

    pub fn declare(&mut self, ty: &Type, holding: Holding, access: Access) -> Variable {
        let variable = self.new_variable(holding);
        let access = if holding == Holding::Borrow { Access::Read } else { access };
        self.scope.push(Entry { variable, ty: ty.clone(), access });
        variable
    }

    /// Runs `make`, and then restores the scope and every access.
    pub fn scoped<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let made = make(self);
        self.scope = outer;
        made
    }

    /// Runs `make` with no right to change any variable.
    pub fn frozen<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            this.scope
                .iter_mut()
                .filter(|entry| entry.access == Access::Write)
                .for_each(|entry| entry.access = Access::Read);
            make(this)
        })
    }

    /// Runs `make` with no right to have any effect.
    pub fn pure<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_pure, true);
        let made = self.frozen(make);
        self.is_pure = outer;
        made
    }

    /// The entry of the variable that `place` is a part of.
    pub fn root(&mut self, place: &Node) -> &mut Entry {
        match place.form {
            Form::Variable(variable) => self
                .scope
                .iter_mut()
                .find(|entry| entry.variable == variable)
                .expect("a place is made from the scope"),
            _ => self.root(&place.children[0]),
        }
    }

    /// Borrows `place`, until the enclosing `scoped` ends.
    pub fn borrow(&mut self, place: Node, holding: Holding) -> Node {
        if !(place.ty.is_owning() || self.root(&place).ty.is_owning()) || !self.slips() {
            self.root(&place).access =
                if holding == Holding::MutableBorrow { Access::None } else { Access::Read };
        }
        Node::new(Form::Borrow(holding), &place.ty.clone(), [place])
    }

    /// A variable, or a part of one, whose type passes `test`. Later variables are likelier.
    pub fn place(&mut self, access: Access, test: &dyn Fn(&Type) -> bool) -> Option<Node> {
        fn reaches(ty: &Type, test: &dyn Fn(&Type) -> bool) -> bool {
            let has_places =
                !matches!(ty, Type::Enum(..) | Type::Option(_) | Type::Map(_) | Type::Token);
            test(ty)
                || (has_places && ty.variants().concat().iter().any(|part| reaches(part, test)))
        }
        let entries: Vec<_> =
            self.scope.iter().filter(|it| it.access >= access && reaches(&it.ty, test)).collect();
        let index = self.random.choice(0..entries.len())?.max(self.random.usize(..entries.len()));
        let mut place = entries[index].node();
        while !test(&place.ty) {
            let parts = place.ty.variants().remove(0);
            let index = self.pick(
                &(0..parts.len()).filter(|&index| reaches(&parts[index], test)).collect::<Vec<_>>(),
            );
            place = match place.ty {
                Type::Array(..) | Type::Vector(_) => {
                    let index = self.index(&place);
                    Node::new(Form::Index, &parts[0], [place, index])
                }
                _ => Node::new(Form::Field(index), &parts[index], [place]),
            };
        }
        Some(place)
    }

    /// An index that reads only literals and whole variables, so it has no effect.
    fn index(&mut self, sequence: &Node) -> Node {
        let integers = self
            .scope
            .iter()
            .filter(|it| it.access >= Access::Read && matches!(it.ty, Type::Integer(_)));
        let Some(number) = self.random.choice(integers.collect::<Vec<_>>()).map(Entry::node) else {
            return int(0);
        };
        let length = if let Type::Array(length, _) = sequence.ty { length as i128 } else { 1 };
        match self.random.u8(..4) {
            0 => int(self.random.i128(0..length)),
            1 if length.count_ones() == 1 => {
                Node::infix("&", &INT, number.cast(&INT), int(length - 1))
            }
            _ => {
                let length = Node::new(Form::Method("len"), &INT, [sequence.clone()]);
                Node::infix("%", &UINT, number.cast(&UINT), length.cast(&UINT)).cast(&INT)
            }
        }
    }
}

impl Entry {
    pub fn node(&self) -> Node {
        Node::variable(self.variable, &self.ty)
    }

    pub fn shown(&self) -> Option<Node> {
        let can_show = self.access >= Access::Read && !matches!(self.ty, Type::Function(..));
        can_show.then(|| self.node().shown())
    }
}
