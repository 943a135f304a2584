//! The tree of what was written.
//!
//! Types and statements are expressions here, because only name resolution can tell `items[i]`
//! from `Vec[T]`. A path is a chain of `Field`s, and `*T` is a `Deref`.

use crate::source::{Outcome, Position};

pub type Name = &'static str;
pub type Node = &'static Expr;

pub struct Expr {
    pub kind: ExprKind,
    pub at: Position,
}

pub enum ExprKind {
    Integer(u128, Name),
    Float(&'static str, Name),
    Bool(bool),
    Char(char),
    Text(&'static str),
    Name(Name),
    Field(Node, Name),
    Index(Node, Vec<Node>),
    Call(Node, Vec<Node>),
    Intrinsic(Name, Vec<Node>),
    Try(Node),
    Pre(Node),
    Negate(Node),
    Not(Node),
    Complement(Node),
    Borrow { mutable: bool, operand: Node },
    Deref(Node),
    Cast(Node, Node),
    Arithmetic(Arithmetic, Node, Node),
    Compare(Comparison, Node, Node),
    And(Node, Node),
    Or(Node, Node),
    Implies(Node, Node),
    Is(Node, Pattern), // Also the condition of `if let` and `while let`.
    Range { start: Node, end: Node, inclusive: bool },
    Tuple(Vec<Node>),
    Array(Vec<Node>),
    Repeat { element: Node, count: Node },
    Struct { path: Node, fields: Vec<(Name, Node)>, base: Option<Node> },
    Closure { parameters: Vec<(Name, Option<Node>)>, result: Option<Node>, body: Node },
    Block { statements: Vec<Node>, value: Option<Node> },
    Unsafe(Node), // An `unsafe` or `checked` block.
    If { condition: Node, then: Node, otherwise: Option<Node> },
    Match(Node, Vec<Arm>),
    Loop { label: Option<Name>, condition: Option<Node>, body: Node },
    For { label: Option<Name>, pattern: Pattern, source: Node, body: Node },
    Let { pattern: Pattern, annotation: Option<Node>, value: Option<Node> },
    Constant(Global),
    Assign { operator: Option<Arithmetic>, place: Node, value: Node },
    Return(Option<Node>),
    Break(Option<Name>),
    Continue(Option<Name>),
    ArrayType { length: Node, element: Node },
    FunctionType { parameters: Vec<Node>, result: Option<Node> },
    NeverType,
    Unsupported(&'static str), // Something outside the subset, which is an error once it is reached.
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
}

impl Arithmetic {
    pub fn is_shift(self) -> bool {
        matches!(self, Arithmetic::ShiftLeft | Arithmetic::ShiftRight)
    }

    pub fn is_division(self) -> bool {
        matches!(self, Arithmetic::Divide | Arithmetic::Remainder)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Node>,
    pub body: Node,
}

pub struct Pattern {
    pub kind: PatternKind,
    pub at: Position,
}

/// `Parts` is a variant or a struct, where a part with no name goes by its position.
pub enum PatternKind {
    Wildcard,
    Literal(Node),
    Range { start: Node, end: Node, inclusive: bool },
    Tuple(Vec<Pattern>),
    Path(Node), // A binding, a constant, or a variant with no payload.
    Parts { path: Node, parts: Vec<(Option<Name>, Pattern)>, has_rest: bool },
    Alternatives(Vec<Pattern>),
}

/// What every declaration starts with.
#[derive(Clone)]
pub struct Header {
    pub name: Name,
    pub at: Position,
    pub is_public: bool,
    pub attributes: Vec<Name>,
}

impl Header {
    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.contains(&attribute)
    }

    pub fn clashes_with(&self, first: &Header) -> Outcome<()> {
        self.at.error(format!("`{}` is already declared at {}", self.name, first.at))
    }
}

#[derive(Clone)]
pub struct Generic {
    pub name: Name,
    /// A bound that is a function type. Other bounds only reject programs.
    pub signature: Option<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Borrowed { mutable: bool },
    Value,
}

pub struct Clause {
    pub condition: Node,
    pub text: &'static str,
    pub at: Position,
}

pub struct Function {
    pub header: Header,
    /// The type or family that a method belongs to, and that type's parameters.
    pub owner: Option<(Name, Vec<Generic>)>,
    pub generics: Vec<Generic>,
    pub receiver: Option<Receiver>,
    pub parameters: Vec<(Name, Node)>,
    pub is_variadic: bool,
    pub result: Option<Node>,
    pub requires: Vec<Clause>,
    pub ensures: Vec<Clause>,
    /// A C function has none.
    pub body: Option<Node>,
    pub unsupported: Option<&'static str>,
}

/// A variant of an enum. A struct has exactly one.
pub struct Variant {
    pub name: Name,
    pub fields: Vec<(Name, Node)>,
}

pub enum Definition {
    Struct(Variant),
    Enum(Vec<Variant>),
    Alias(Node),
}

pub struct TypeDeclaration {
    pub header: Header,
    pub generics: Vec<Generic>,
    pub definition: Definition,
    pub unsupported: Option<&'static str>,
}

impl TypeDeclaration {
    pub fn variants(&self) -> &[Variant] {
        match &self.definition {
            Definition::Struct(only) => std::slice::from_ref(only),
            Definition::Enum(variants) => variants,
            Definition::Alias(_) => &[],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Constant,
    Variable,
    /// Data that C defines.
    External,
}

pub struct Global {
    pub header: Header,
    pub storage: Storage,
    pub annotation: Option<Node>,
    pub value: Option<Node>,
}

/// A `use`. The header's name is the one that it binds, or `*`.
pub struct Import {
    pub header: Header,
    pub path: Vec<Name>,
}

pub enum Declaration {
    Import(Import),
    Function(Function),
    Type(TypeDeclaration),
    Global(Global),
}
