//! A generated program. Every node has the same shape, so that one reducer serves them all.

use std::{collections::BTreeSet, rc::Rc};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Integer {
    pub bits: u32,
    pub signed: bool,
}

impl Integer {
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits;
        if self.signed {
            value << unused >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }

    pub fn least(self) -> i128 {
        if self.signed { -1 << (self.bits - 1) } else { 0 }
    }

    /// For `UInt128`, only the most that an `i128` holds.
    pub fn most(self) -> i128 {
        self.wrap(!self.least()) & i128::MAX
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Unit,
    Bool,
    Integer(Integer),
    Float {
        bits: u32,
    },
    Text,
    /// A resource that counts its live values, so that a lost or repeated drop shows.
    Token,
    /// A resource that prints its number when it is dropped. Only `drops.rs` makes one.
    Noisy,
    Tuple(Vec<Type>),
    Struct(usize, Vec<Type>),
    Enum(usize, Vec<Vec<Type>>),
    Option(Rc<Type>),
    Array(usize, Rc<Type>),
    /// Never empty, so that it always has an element to index.
    Vector(Rc<Type>),
    Box(Rc<Type>),
    /// Of pairs, each a key and a value.
    Map(Rc<Type>),
    /// Only for a parameter.
    Slice(Rc<Type>),
    Iterator(Rc<Type>),
    Function(Rc<Type>, Rc<Type>),
}

pub const INT: Type = Type::Integer(Integer { bits: 64, signed: true });
pub const UINT: Type = Type::Integer(Integer { bits: 64, signed: false });

impl Type {
    /// The types of the parts of each form that a value can take. A `Vec` is given one part.
    pub fn variants(&self) -> Vec<Vec<Type>> {
        match self {
            Type::Tuple(parts) | Type::Struct(_, parts) => vec![parts.clone()],
            Type::Enum(_, variants) => variants.clone(),
            Type::Option(inner) => vec![vec![], vec![(**inner).clone()]],
            Type::Array(length, element) => vec![vec![(**element).clone(); *length]],
            Type::Vector(inner) | Type::Box(inner) | Type::Map(inner) | Type::Slice(inner) => {
                vec![vec![(**inner).clone()]]
            }
            Type::Token | Type::Noisy => vec![vec![INT]],
            _ => Vec::new(),
        }
    }

    pub fn holds(&self, test: fn(&Type) -> bool) -> bool {
        test(self) || self.variants().iter().flatten().any(|part| part.holds(test))
    }

    pub fn is_owning(&self) -> bool {
        self.holds(|ty| matches!(ty, Type::Vector(_) | Type::Box(_) | Type::Map(_) | Type::Token))
    }

    pub fn is_noisy(&self) -> bool {
        self.holds(|ty| *ty == Type::Noisy)
    }

    /// Of a sequence, an iterator, a `Map` or a `Box`.
    pub fn element(&self) -> Type {
        match self {
            Type::Iterator(element) => (**element).clone(),
            _ => self.variants().swap_remove(0).swap_remove(0),
        }
    }

    pub fn is_resource(&self) -> bool {
        self.holds(|ty| *ty == Type::Token)
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Type::Bool | Type::Integer(_) | Type::Float { .. })
    }
}

/// How a variable holds its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Value,
    Borrow,
    MutableBorrow,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Variable {
    pub id: usize,
    pub holding: Holding,
}

#[derive(Clone)]
pub enum Pattern {
    Any,
    Bind(Variable),
    /// Integers from the first to the second.
    Range(i128, i128),
    Parts(usize, Vec<Pattern>),
    Text(&'static str),
    /// Any of these, none of which binds a variable.
    Either(Vec<Pattern>),
}

/// How a call reaches its function. All but the first two are for the method of an interface.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Direct,
    Pointer,
    DefaultMethod,
    Bound,
    Dynamic,
    Boxed,
}

/// Each comment lists the node's children.
#[derive(Clone)]
pub enum Form {
    /// An integer or a `Bool`.
    Integer(i128),
    Float(f64),
    Text(&'static str),
    Variable(Variable),
    /// The number of this run of the program, which is how many arguments it has.
    Run,
    /// The global of this type.
    Global,
    /// A new value for the global of its type.
    SetGlobal,
    /// A place that holds something noisy, which it gives up.
    Move,
    /// A tuple, a struct or a `Box`: a place, or a temporary.
    Field(usize),
    /// An array or a `Vec`, and an index.
    Index,
    /// The parts of this variant.
    Build(usize),
    /// A new value for this field, and the struct that gives the rest.
    Update(usize),
    /// The operand.
    Prefix(&'static str),
    /// Both operands.
    Infix(&'static str),
    /// Both operands, in a program that checks for overflow.
    Checked(&'static str),
    Cast,
    /// The receiver, and any argument.
    Method(&'static str),
    /// A place.
    Borrow(Holding),
    /// The arguments.
    Call(usize, Route),
    /// An iterator, or what starts one, and any argument. Its closures have no effect.
    Iterate(&'static str),
    /// The arguments of a generic function, from the program's helpers or from `xiom.mem`.
    Generic(&'static str),
    /// The body.
    Closure(Variable),
    /// An `Option`.
    Try,
    /// The condition, and both branches.
    If,
    /// The subject, and then a guard and a body for each pattern.
    Match(Vec<Pattern>),
    /// Statements, and then the value unless the type is `()`.
    Block,
    /// The value.
    Let(Variable),
    /// A tuple.
    Unpack(Vec<Variable>),
    /// A `Borrow`, and the block in which the variable holds it.
    With(Variable),
    /// The place and the value. The operator may be empty.
    Assign(&'static str),
    /// The start, the end and the body. The variable's id labels the loop.
    Range {
        counter: Variable,
        inclusive: bool,
    },
    /// An iterator or a `Borrow` of a sequence, and the body.
    Each(Variable),
    /// The condition and the body.
    While {
        label: usize,
    },
    Break {
        label: usize,
    },
    Continue {
        label: usize,
    },
    /// The value.
    Return,
    /// A value, whose every scalar is printed.
    Show,
    /// A statement, which runs when its block is left.
    Defer,
    /// A block, which is run as `unsafe`.
    Confined,
    /// A write through a null pointer.
    Fault,
    /// A fault that safe code can make, when a confined block calls it.
    DivisionByZero,
    /// A condition. Only among a function's clauses, as is the next.
    Requires,
    /// A value from before the call, and a condition on that and on the result.
    Ensures {
        before: Variable,
        result: Variable,
    },
}

#[derive(Clone)]
pub struct Node {
    pub form: Form,
    pub ty: Type,
    pub children: Vec<Node>,
}

pub fn int(value: i128) -> Node {
    Node::integer(value, &INT)
}

impl Node {
    pub fn new(form: Form, ty: &Type, children: impl Into<Vec<Node>>) -> Node {
        Node { form, ty: ty.clone(), children: children.into() }
    }

    pub fn statement(form: Form, children: impl Into<Vec<Node>>) -> Node {
        Node::new(form, &Type::Unit, children)
    }

    pub fn integer(value: i128, ty: &Type) -> Node {
        Node::new(Form::Integer(value), ty, [])
    }

    pub fn infix(operator: &'static str, ty: &Type, left: Node, right: Node) -> Node {
        Node::new(Form::Infix(operator), ty, [left, right])
    }

    pub fn variable(variable: Variable, ty: &Type) -> Node {
        Node::new(Form::Variable(variable), ty, [])
    }

    pub fn only_if(self, condition: Node) -> Node {
        Node::statement(Form::If, [condition, self, Node::statement(Form::Block, [])])
    }

    pub fn shown(self) -> Node {
        Node::statement(Form::Show, [self])
    }

    pub fn cast(self, ty: &Type) -> Node {
        Node::new(Form::Cast, ty, [self])
    }

    /// The simplest value of a type, if it has a literal.
    pub fn simplest(ty: &Type) -> Option<Node> {
        let (form, children) = match ty {
            Type::Unit => (Form::Block, Vec::new()),
            Type::Bool | Type::Integer(_) => (Form::Integer(0), Vec::new()),
            Type::Float { .. } => (Form::Float(0.0), Vec::new()),
            Type::Text => (Form::Text(""), Vec::new()),
            _ => (
                Form::Build(0),
                ty.variants().first()?.iter().map(Node::simplest).collect::<Option<_>>()?,
            ),
        };
        Some(Node::new(form, ty, children))
    }

    /// Calls `visit` on this node and each one below it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        self.children.iter().for_each(|child| child.walk(visit));
    }

    pub fn is_place(&self) -> bool {
        match self.form {
            Form::Variable(_) => true,
            Form::Field(_) | Form::Index => self.children[0].is_place(),
            _ => false,
        }
    }

    pub fn size(&self) -> usize {
        1 + self.children.iter().map(Node::size).sum::<usize>()
    }
}

#[derive(Clone)]
pub struct Function {
    pub parameters: Vec<(Variable, Type)>,
    /// If set, the first parameter counts down the calls that it may make to itself.
    pub is_recursive: bool,
    /// If set, it may fault, and so only one confined block calls it.
    pub is_for_a_block: bool,
    pub attribute: &'static str,
    /// If set, it is the one required method of this interface, and takes `self` first.
    pub interface: Option<usize>,
    pub clauses: Vec<Node>,
    pub body: Node,
}

impl Function {
    /// With an empty body.
    pub fn new(parameters: Vec<(Variable, Type)>, result: &Type) -> Function {
        Function {
            parameters,
            is_recursive: false,
            is_for_a_block: false,
            attribute: "",
            interface: None,
            clauses: Vec::new(),
            body: Node::new(Form::Block, result, []),
        }
    }
}

/// An accepted form that a program uses in place of the canonical one.
#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    WordOperators,
    LetMut,
    AngleBrackets,
    StructKeyword,
    SemicolonFields,
    DoubleColons,
    LastStatementValue,
    BareSelf,
    ImplicitBorrows,
    ImplicitModules,
}

/// The last function is the entry.
#[derive(Clone)]
pub struct Program {
    pub functions: Vec<Function>,
    pub is_in_subset: bool,
    pub checks_overflow: bool,
    pub habits: Vec<Habit>,
    /// How many times to run it.
    pub runs: usize,
}

impl Program {
    /// Those that the entry can reach. A function calls none that comes after it.
    pub fn used_functions(&self) -> BTreeSet<usize> {
        let mut used = BTreeSet::from([self.functions.len() - 1]);
        for (index, function) in self.functions.iter().enumerate().rev() {
            if used.contains(&index) {
                function.body.walk(&mut |node| {
                    if let Form::Call(callee, _) = node.form {
                        used.insert(callee);
                    }
                });
            }
        }
        used
    }
}
