//! Types, and their unification.
//!
//! A type is a head and its arguments. An inference variable is a cell that unification fills in,
//! so the types in a checked tree become exact without the tree being visited again.

use crate::source::{Id, leak};
use crate::syntax::{Definition, TypeDeclaration};
use std::cell::Cell;
use std::fmt;

type Variable = Id<Cell<Option<Type>>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Head {
    Integer { bits: u8, signed: bool },
    Float { bits: u8 },
    Bool,
    Char,
    Never,
    Tuple,
    Array { length: usize },
    Borrow { mutable: bool },
    Pointer,
    Function, // The arguments are the parameters and then the result.
    Named(Id<TypeDeclaration>),
    Unknown(Variable),
}

/// Only the results of `exact` may be compared or hashed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type {
    head: Head,
    arguments: &'static [Type],
}

impl Type {
    pub const UNIT: Type = Type::simple(Head::Tuple);
    pub const NEVER: Type = Type::simple(Head::Never);
    pub const BOOL: Type = Type::simple(Head::Bool);
    pub const CHAR: Type = Type::simple(Head::Char);
    pub const INT: Type = Type::integer(64, true);
    pub const UINT: Type = Type::integer(64, false);
    pub const BYTE: Type = Type::integer(8, false);
    pub const FLOAT: Type = Type::simple(Head::Float { bits: 64 });
    pub const ADDRESS: Type = Type { head: Head::Pointer, arguments: &[Type::BYTE] };

    const fn simple(head: Head) -> Type {
        Type { head, arguments: &[] }
    }

    pub const fn integer(bits: u8, signed: bool) -> Type {
        Type::simple(Head::Integer { bits, signed })
    }

    pub fn new(head: Head, arguments: Vec<Type>) -> Type {
        Type { head, arguments: arguments.leak() }
    }

    pub fn unknown() -> Type {
        Type::simple(Head::Unknown(Id(leak(Cell::new(None)))))
    }

    pub fn function(mut parameters: Vec<Type>, result: Type) -> Type {
        parameters.push(result);
        Type::new(Head::Function, parameters)
    }

    pub fn predefined(name: &str) -> Option<Type> {
        Some(match name {
            "Int" | "Int64" | "i64" | "isize" | "ISize" => Type::INT,
            "Int32" | "i32" => Type::integer(32, true),
            "Int16" | "i16" => Type::integer(16, true),
            "Int8" | "i8" => Type::integer(8, true),
            "UInt" | "UInt64" | "u64" | "usize" | "USize" => Type::UINT,
            "UInt32" | "u32" => Type::integer(32, false),
            "UInt16" | "u16" => Type::integer(16, false),
            "UInt8" | "u8" | "Byte" => Type::BYTE,
            "Float64" | "f64" | "Float" => Type::FLOAT,
            "Float32" | "f32" => Type::simple(Head::Float { bits: 32 }),
            "Bool" | "bool" => Type::BOOL,
            "Char" => Type::CHAR,
            "Unit" | "Void" => Type::UNIT,
            "Never" => Type::NEVER,
            _ => return None,
        })
    }

    pub fn borrowed(self, mutable: bool) -> Type {
        Type::new(Head::Borrow { mutable }, vec![self])
    }

    pub fn pointer(self) -> Type {
        Type::new(Head::Pointer, vec![self])
    }

    fn followed(mut self) -> Type {
        while let Head::Unknown(variable) = self.head
            && let Some(value) = variable.get()
        {
            self = value;
        }
        self
    }

    pub fn head(self) -> Head {
        self.followed().head
    }

    pub fn arguments(self) -> &'static [Type] {
        self.followed().arguments
    }

    /// What a borrow or pointer refers to, or a container holds.
    pub fn element(self) -> Type {
        self.arguments()[0]
    }

    pub fn declaration(self) -> Option<&'static TypeDeclaration> {
        if let Head::Named(declaration) = self.head() { Some(declaration.0) } else { None }
    }

    pub fn has_attribute(self, attribute: &str) -> bool {
        self.declaration().is_some_and(|declaration| declaration.header.has(attribute))
    }

    pub fn is_enum(self) -> bool {
        self.declaration().is_some_and(|it| matches!(it.definition, Definition::Enum(_)))
    }

    /// Whether this is an enum with no payloads, and so nothing but its tag.
    pub fn is_bare_enum(self) -> bool {
        let is_bare = |it: &TypeDeclaration| it.variants().iter().all(|it| it.fields.is_empty());
        self.is_enum() && self.declaration().is_some_and(is_bare)
    }

    pub fn is_struct(self) -> bool {
        self.declaration().is_some() && !self.is_enum()
    }

    /// A struct or a tuple has one.
    pub fn variant_count(self) -> usize {
        self.declaration().map_or(1, |declaration| declaration.variants().len())
    }

    /// The type of an enum's tag.
    pub fn tag(self) -> Type {
        Type::integer(if self.variant_count() <= 256 { 8 } else { 32 }, false)
    }

    pub fn is_unit(self) -> bool {
        self.head() == Head::Tuple && self.arguments().is_empty()
    }

    pub fn is_never(self) -> bool {
        self.head() == Head::Never
    }

    pub fn is_unknown(self) -> bool {
        matches!(self.head(), Head::Unknown(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self.head(), Head::Integer { .. })
    }

    pub fn is_signed(self) -> bool {
        matches!(self.head(), Head::Integer { signed: true, .. })
    }

    pub fn is_float(self) -> bool {
        matches!(self.head(), Head::Float { .. })
    }

    pub fn is_array(self) -> bool {
        matches!(self.head(), Head::Array { .. })
    }

    pub fn is_borrow(self) -> bool {
        matches!(self.head(), Head::Borrow { .. })
    }

    /// Whether the processor compares values of this type.
    pub fn is_scalar(self) -> bool {
        self.is_integer()
            || self.is_float()
            || matches!(self.head(), Head::Bool | Head::Char | Head::Pointer)
    }

    /// The width of a scalar.
    pub fn bits(self) -> u8 {
        match self.head() {
            Head::Integer { bits, .. } | Head::Float { bits } => bits,
            Head::Bool => 8,
            Head::Char => 32,
            _ => 64,
        }
    }

    /// Whether `wider` is another numeric type that holds every value of this one.
    pub fn widens_to(self, wider: Type) -> bool {
        let keeps_sign = wider.is_signed() || !self.is_signed();
        let same_family = (self.is_integer() && wider.is_integer() && keeps_sign)
            || (self.is_float() && wider.is_float());
        same_family && self.bits() < wider.bits()
    }

    /// `value` wrapped at this integer type's width, and extended to 64 bits by its sign.
    pub fn wrap(self, value: i64) -> i64 {
        let unused = 64 - self.bits();
        if self.is_signed() {
            value << unused >> unused
        } else {
            ((value as u64) << unused >> unused) as i64
        }
    }

    fn mentions(self, wanted: &impl Fn(Head) -> bool) -> bool {
        wanted(self.head) || self.arguments.iter().any(|argument| argument.mentions(wanted))
    }

    /// This type with what is known so far filled in.
    pub fn known(self) -> Type {
        let ty = self.followed();
        if !ty.arguments.iter().any(|it| it.mentions(&|head| matches!(head, Head::Unknown(_)))) {
            return ty;
        }
        Type::new(ty.head, ty.arguments.iter().map(|argument| argument.known()).collect())
    }

    pub fn is_known(self) -> bool {
        !self.is_unknown() && self.arguments().iter().all(|argument| argument.is_known())
    }

    /// This type with no variables. One that nothing has decided becomes `Int`.
    pub fn exact(self) -> Type {
        self.settle();
        self.known()
    }

    fn settle(self) {
        if let Head::Unknown(variable) = self.head() {
            variable.set(Some(Type::INT));
        }
        self.arguments().iter().for_each(|argument| argument.settle());
    }

    /// Makes the two types one, or changes nothing and returns false.
    pub fn unify(self, other: Type) -> bool {
        let mut bound = Vec::new();
        let agrees = self.bind(other, &mut bound);
        if !agrees {
            bound.iter().for_each(|variable| variable.set(None));
        }
        agrees
    }

    /// What `types` would be if this type were `other`.
    pub fn supposing(self, other: Type, types: &[Type]) -> Vec<Type> {
        let mut bound = Vec::new();
        let agrees = self.bind(other, &mut bound);
        let supposed = types.iter().map(|&ty| if agrees { ty.known() } else { ty }).collect();
        bound.iter().for_each(|variable| variable.set(None));
        supposed
    }

    fn bind(self, other: Type, bound: &mut Vec<Variable>) -> bool {
        let (left, right) = (self.followed(), other.followed());
        if left.head == right.head {
            let mut pairs = left.arguments.iter().zip(right.arguments);
            return left.arguments.len() == right.arguments.len()
                && pairs.all(|(left, right)| left.bind(*right, bound));
        }
        match (left.head, right.head) {
            (Head::Unknown(variable), _) if !right.known().mentions(&|head| head == left.head) => {
                variable.set(Some(right));
                bound.push(variable);
                true
            }
            (Head::Unknown(_), _) => false,
            (_, Head::Unknown(_)) => right.bind(left, bound),
            _ => false,
        }
    }
}

/// Type arguments as they are written, if there are any.
pub fn in_brackets(types: &[Type]) -> String {
    if types.is_empty() { String::new() } else { format!("[{}]", comma_separated(types)) }
}

fn comma_separated(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let arguments = self.arguments();
        match self.head() {
            Head::Integer { bits: 64, signed: true } => write!(out, "Int"),
            Head::Integer { bits, signed } => {
                write!(out, "{}Int{bits}", if signed { "" } else { "U" })
            }
            Head::Float { bits } => write!(out, "Float{bits}"),
            Head::Bool => write!(out, "Bool"),
            Head::Char => write!(out, "Char"),
            Head::Never => write!(out, "!"),
            Head::Tuple => write!(out, "({})", comma_separated(arguments)),
            Head::Array { length } => write!(out, "[{length}]{}", arguments[0]),
            Head::Borrow { mutable } => {
                write!(out, "&{}{}", if mutable { "mut " } else { "" }, arguments[0])
            }
            Head::Pointer => write!(out, "*{}", arguments[0]),
            Head::Function => {
                let (parameters, result) = arguments.split_at(arguments.len() - 1);
                write!(out, "fn({}) -> {}", comma_separated(parameters), result[0])
            }
            Head::Named(named) => write!(out, "{}{}", named.header.name, in_brackets(arguments)),
            Head::Unknown(_) => write!(out, "_"),
        }
    }
}
