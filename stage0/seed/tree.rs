//! The typed tree: what the checker hands to the code generator for one instance of a function.
//!
//! Methods, patterns, `for`, `?`, contracts and coercions are gone by now. What remains is places,
//! calls, arithmetic on scalars, and structured jumps.

use crate::source::{Id, Position};
use crate::syntax::{Arithmetic, Comparison, Function, Global, Name};
use crate::types::Type;

pub type LocalId = usize;
pub type LoopId = usize;
/// An index into `Body::callees`.
pub type CalleeId = usize;
pub type InstanceId = usize;

#[derive(Clone)]
pub struct Term {
    pub kind: Kind,
    pub ty: Type,
    pub at: Position,
}

#[derive(Clone)]
pub enum Kind {
    /// The bits of a scalar, extended to 64 by its sign.
    Constant(i64),
    Text(&'static str),
    Zeroed,
    SizeOf(Type),
    AlignOf(Type),
    Local(LocalId),
    Static(Static),
    Field {
        base: Box<Term>,
        variant: usize,
        index: usize,
    },
    /// The start of `base`, read as another type.
    Overlay(Box<Term>),
    Deref(Box<Term>),
    /// The address of a place, or of a temporary that holds any other value.
    Address(Box<Term>),
    /// A pointer, moved by a count of elements.
    Offset(Box<Term>, Box<Term>),
    /// A copy of a place: by the callee if it turns out to have an instance, or else of its bytes.
    Copy(Box<Term>, CalleeId),
    /// A struct, variant, tuple or array. Its parts are in the order of their evaluation.
    Construct {
        variant: usize,
        parts: Vec<(usize, Term)>,
    },
    Arithmetic(Arithmetic, Box<Term>, Box<Term>),
    Compare(Comparison, Box<Term>, Box<Term>),
    Convert(Box<Term>),
    Not(Box<Term>),
    And(Box<Term>, Box<Term>),
    Or(Box<Term>, Box<Term>),
    Primitive(Primitive, Vec<Term>),
    /// With `receiver_last`, the first argument is evaluated after the others.
    Call {
        callee: CalleeId,
        arguments: Vec<Term>,
        receiver_last: bool,
    },
    CallValue(Box<Term>, Vec<Term>),
    CallC(Name, Vec<Term>),
    /// A function value with no captures.
    FunctionValue(Code),
    CodeAddress(Code),
    /// The address through which C calls a function of this type.
    CEntry(CalleeId, Type),
    /// As a condition it is true.
    Let(LocalId, Option<Box<Term>>),
    /// Makes a pattern's variable an alias or a copy of a place. As a condition it is true.
    Bind(LocalId, Box<Term>),
    /// Evaluates the value and then the place.
    Assign(Option<Arithmetic>, Box<Term>, Box<Term>),
    /// Builds a value where a pointer points.
    Initialise(Box<Term>, Box<Term>),
    Block(Vec<Term>, Option<Box<Term>>),
    If(Box<Term>, Box<Term>, Box<Term>),
    /// Runs the first arm whose test holds. `key`, an integer, lets the search skip arms.
    Match {
        key: Option<Box<Term>>,
        arms: Vec<Arm>,
    },
    /// `Continue` goes to `step`.
    Loop {
        id: LoopId,
        condition: Box<Term>,
        body: Box<Term>,
        step: Box<Term>,
    },
    Break(LoopId),
    Continue(LoopId),
    Return(Box<Term>),
}

#[derive(Clone)]
pub struct Arm {
    /// The only values of the key for which the test can hold, if those are known.
    pub keys: Option<Vec<i64>>,
    pub test: Term,
    pub body: Term,
}

#[derive(Clone, Copy)]
pub enum Code {
    Function(CalleeId),
    /// An index into `Body::closures`.
    Closure(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Static {
    Value(Id<Global>),
    IsInitialised(Id<Global>),
    /// Set while a contract clause is evaluated.
    InContract,
    /// Data or a function that C defines.
    External(Name),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    BitCast,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    RotateLeft,
    SwapBytes,
    MultiplyHigh,
    SquareRoot,
    AtomicAdd,
    AtomicSwap,
    AtomicCompareSwap,
    ReturnSlot,
    CallSites,
}

#[derive(Clone, Copy)]
pub struct Local {
    pub ty: Type,
    /// Whether its slot holds the address of its value.
    pub is_alias: bool,
}

/// A function's own code, or that of a closure in it.
pub struct Routine {
    pub parameters: Vec<LocalId>,
    /// Receives the address of a closure's captures.
    pub environment: Option<LocalId>,
    pub result: Type,
    pub code: Term,
}

pub struct Body {
    pub routine: Routine,
    pub closures: Vec<Routine>,
    pub locals: Vec<Local>,
    pub callees: Vec<Option<InstanceId>>,
}

/// The methods that every type has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Supplied {
    Clone,
    Equal,
    Compare,
    Hash,
}

/// What an instance is an instance of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Template {
    Function(Id<Function>),
    Supplied(Supplied),
    /// Gives the address of a global, after initialising it on the first call.
    Accessor(Id<Global>),
}

impl Term {
    pub fn new(kind: Kind, ty: Type, at: Position) -> Term {
        Term { kind, ty, at }
    }

    pub fn constant(value: i64, ty: Type, at: Position) -> Term {
        Term::new(Kind::Constant(value), ty, at)
    }

    pub fn truth(value: bool, at: Position) -> Term {
        Term::constant(value.into(), Type::BOOL, at)
    }

    pub fn unit(at: Position) -> Term {
        Term::new(Kind::Block(Vec::new(), None), Type::UNIT, at)
    }

    /// A term of type `ty`, with this one as an operand and at the same position.
    pub fn wrap(self, ty: Type, kind: impl FnOnce(Box<Term>) -> Kind) -> Term {
        let at = self.at;
        Term::new(kind(Box::new(self)), ty, at)
    }

    pub fn deref(self) -> Term {
        let ty = self.ty.element();
        self.wrap(ty, Kind::Deref)
    }

    pub fn address(self, mutable: bool) -> Term {
        let ty = self.ty.borrowed(mutable);
        self.wrap(ty, Kind::Address)
    }

    pub fn overlay(self, ty: Type) -> Term {
        self.wrap(ty, Kind::Overlay)
    }

    pub fn tag(self) -> Term {
        let ty = self.ty.tag();
        if matches!(self.kind, Kind::Constant(_)) { Term { ty, ..self } } else { self.overlay(ty) }
    }

    pub fn field(self, variant: usize, index: usize, ty: Type) -> Term {
        self.wrap(ty, |base| Kind::Field { base, variant, index })
    }

    pub fn offset(self, count: Term) -> Term {
        let ty = self.ty;
        self.wrap(ty, |pointer| Kind::Offset(pointer, count.into()))
    }

    /// The same address, as another kind of pointer or borrow.
    pub fn retyped(self, ty: Type) -> Term {
        if matches!(self.kind, Kind::Address(_)) {
            Term { ty, ..self }
        } else {
            self.wrap(ty, Kind::Convert)
        }
    }

    pub fn compare(self, comparison: Comparison, right: Term) -> Term {
        self.wrap(Type::BOOL, |left| Kind::Compare(comparison, left, right.into()))
    }

    pub fn tag_equals(self, variant: usize) -> Term {
        let wanted = Term::constant(variant as i64, self.ty.tag(), self.at);
        self.tag().compare(Comparison::Equal, wanted)
    }

    pub fn not(self) -> Term {
        match self.kind {
            Kind::Constant(value) => Term::truth(value == 0, self.at),
            _ => self.wrap(Type::BOOL, Kind::Not),
        }
    }

    pub fn and(self, right: Term) -> Term {
        match self.kind {
            Kind::Constant(value) => {
                if value == 0 {
                    self
                } else {
                    right.into_value()
                }
            }
            _ => self.wrap(Type::BOOL, |left| Kind::And(left, right.into())),
        }
    }

    pub fn or(self, right: Term) -> Term {
        match self.kind {
            Kind::Constant(value) => {
                if value == 0 {
                    right.into_value()
                } else {
                    self
                }
            }
            _ => self.wrap(Type::BOOL, |left| Kind::Or(left, right.into())),
        }
    }

    pub fn assign(self, value: Term) -> Term {
        self.wrap(Type::UNIT, |place| Kind::Assign(None, place, value.into()))
    }

    /// `if self { action }`
    pub fn then(self, action: Term) -> Term {
        let nothing = Term::unit(self.at);
        self.wrap(Type::UNIT, |condition| Kind::If(condition, action.into(), nothing.into()))
    }

    /// This term's value, once `statements` have run.
    pub fn after(self, statements: Vec<Term>) -> Term {
        let ty = self.ty;
        if statements.is_empty() {
            self
        } else {
            self.wrap(ty, |value| Kind::Block(statements, Some(value)))
        }
    }

    /// Runs this term for its effect, where one of type `ty` is needed.
    pub fn discarded(self, ty: Type) -> Term {
        self.wrap(ty, |statement| Kind::Block(vec![*statement], None))
    }

    /// The bytes of this term, as something that is not a place.
    pub fn into_value(self) -> Term {
        let ty = self.ty;
        if self.is_place() {
            self.wrap(ty, |value| Kind::Block(Vec::new(), Some(value)))
        } else {
            self
        }
    }

    pub fn is_place(&self) -> bool {
        match &self.kind {
            Kind::Local(_) | Kind::Static(_) | Kind::Deref(_) | Kind::Text(_) => true,
            Kind::Field { base, .. } | Kind::Overlay(base) => base.is_place(),
            _ => false,
        }
    }

    /// The operands of a term that is not a branch, in the order of their evaluation.
    pub fn operands(&self) -> Vec<&Term> {
        match &self.kind {
            Kind::Field { base: operand, .. }
            | Kind::Overlay(operand)
            | Kind::Deref(operand)
            | Kind::Address(operand)
            | Kind::Convert(operand)
            | Kind::Not(operand)
            | Kind::Return(operand) => vec![operand],
            Kind::Offset(first, second)
            | Kind::Arithmetic(_, first, second)
            | Kind::Compare(_, first, second)
            | Kind::Initialise(first, second)
            | Kind::Assign(_, second, first) => vec![first, second],
            Kind::Construct { parts, .. } => parts.iter().map(|(_, part)| part).collect(),
            Kind::Call { arguments, receiver_last: true, .. } => {
                arguments[1..].iter().chain(&arguments[..1]).collect()
            }
            Kind::Call { arguments, .. }
            | Kind::CallC(_, arguments)
            | Kind::Primitive(_, arguments) => arguments.iter().collect(),
            Kind::CallValue(function, arguments) => {
                std::iter::once(&**function).chain(arguments).collect()
            }
            Kind::Block(statements, value) => statements.iter().chain(value.as_deref()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether evaluating this makes no call and changes nothing.
    pub fn is_pure(&self) -> bool {
        match &self.kind {
            Kind::Constant(_)
            | Kind::Text(_)
            | Kind::SizeOf(_)
            | Kind::Local(_)
            | Kind::Static(_) => true,
            Kind::Field { base: operand, .. }
            | Kind::Overlay(operand)
            | Kind::Deref(operand)
            | Kind::Address(operand)
            | Kind::Convert(operand)
            | Kind::Not(operand) => operand.is_pure(),
            Kind::Arithmetic(Arithmetic::Remainder, ..) if self.ty.is_float() => false,
            Kind::Offset(left, right)
            | Kind::Arithmetic(_, left, right)
            | Kind::Compare(_, left, right)
            | Kind::And(left, right)
            | Kind::Or(left, right) => right.is_pure() && left.is_pure(),
            Kind::Construct { parts, .. } => parts.iter().all(|(_, part)| part.is_pure()),
            _ => false,
        }
    }
}
