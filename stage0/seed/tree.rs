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

/// As conditions, `Let` and `Bind` are true. A `Match` runs the first arm whose test holds. With
/// `receiver_last`, a call evaluates its first argument after the others.
#[derive(Clone)]
pub enum Kind {
    Constant(i64), // The bits of a scalar, extended to 64 by its sign.
    Text(&'static str),
    Zeroed,
    SizeOf(Type),
    AlignOf(Type),
    Local(LocalId),
    Static(Static),
    Field { base: Box<Term>, variant: usize, index: usize },
    Overlay(Box<Term>), // The start of `base`, read as another type.
    Deref(Box<Term>),
    Address(Box<Term>), // Of a place, or of a temporary that holds any other value.
    Offset(Box<Term>, Box<Term>), // A pointer, moved by a count of elements.
    Copy(Box<Term>, CalleeId), // By the callee if it has an instance, or else of the bytes.
    Construct { variant: usize, parts: Vec<(usize, Term)> }, // In the order of evaluation.
    Arithmetic(Arithmetic, Box<Term>, Box<Term>),
    Compare(Comparison, Box<Term>, Box<Term>),
    Convert(Box<Term>),
    Not(Box<Term>),
    And(Box<Term>, Box<Term>),
    Or(Box<Term>, Box<Term>),
    Primitive(Primitive, Vec<Term>),
    Call { callee: CalleeId, arguments: Vec<Term>, receiver_last: bool },
    CallValue(Box<Term>, Vec<Term>),
    CallC(Name, Vec<Term>),
    FunctionValue(Code), // A function value with no captures.
    CodeAddress(Code),
    CEntry(CalleeId, Type), // The address through which C calls a function of this type.
    Let(LocalId, Option<Box<Term>>),
    Bind(LocalId, Box<Term>), // Makes a pattern's variable an alias or a copy of a place.
    Assign(Option<Arithmetic>, Box<Term>, Box<Term>), // Evaluates the value and then the place.
    Initialise(Box<Term>, Box<Term>), // Builds a value where a pointer points.
    Block(Vec<Term>, Option<Box<Term>>),
    If(Box<Term>, Box<Term>, Box<Term>),
    Match(Vec<Arm>),
    Loop { id: LoopId, condition: Box<Term>, body: Box<Term>, step: Box<Term> },
    Break(LoopId),
    Continue(LoopId), // Goes to the loop's `step`.
    Return(Box<Term>),
}

#[derive(Clone)]
pub struct Arm {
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

    pub fn int(value: usize, at: Position) -> Term {
        Term::constant(value as i64, Type::INT, at)
    }

    pub fn call(callee: CalleeId, arguments: Vec<Term>, ty: Type, at: Position) -> Term {
        Term::new(Kind::Call { callee, arguments, receiver_last: false }, ty, at)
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

    /// An element of this array, with no check of the index.
    pub fn at_index(self, index: Term) -> Term {
        let pointer = self.ty.element().pointer();
        self.address(true).retyped(pointer).offset(index).deref()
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
            Kind::Constant(0) => self,
            Kind::Constant(_) => right.into_value(),
            _ => self.wrap(Type::BOOL, |left| Kind::And(left, right.into())),
        }
    }

    pub fn or(self, right: Term) -> Term {
        match self.kind {
            Kind::Constant(0) => right.into_value(),
            Kind::Constant(_) => self,
            _ => self.wrap(Type::BOOL, |left| Kind::Or(left, right.into())),
        }
    }

    pub fn assign(self, value: Term) -> Term {
        self.wrap(Type::UNIT, |place| Kind::Assign(None, place, value.into()))
    }

    /// Builds `value` where this pointer points.
    pub fn initialise(self, value: Term) -> Term {
        self.wrap(Type::UNIT, |pointer| Kind::Initialise(pointer, value.into()))
    }

    /// `if self { action }`
    pub fn then(self, action: Term) -> Term {
        let nothing = Term::unit(self.at);
        self.wrap(Type::UNIT, |condition| Kind::If(condition, action.into(), nothing.into()))
    }

    /// This term's value, once `statements` have run.
    pub fn after(self, statements: Vec<Term>) -> Term {
        if statements.is_empty() { self } else { self.in_block(statements) }
    }

    pub fn in_block(self, statements: Vec<Term>) -> Term {
        let ty = self.ty;
        self.wrap(ty, |value| Kind::Block(statements, Some(value)))
    }

    /// Runs this term for its effect, where one of type `ty` is needed.
    pub fn discarded(self, ty: Type) -> Term {
        self.wrap(ty, |statement| Kind::Block(vec![*statement], None))
    }

    /// The bytes of this term, as something that is not a place.
    pub fn into_value(self) -> Term {
        if self.is_place() { self.in_block(Vec::new()) } else { self }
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
        use Kind::*;
        match &self.kind {
            Field { base, .. } | Overlay(base) | Deref(base) | Address(base) => vec![base],
            Convert(operand) | Not(operand) | Return(operand) => vec![operand],
            Arithmetic(_, left, right) | Compare(_, left, right) => vec![left, right],
            Offset(pointer, other) | Initialise(pointer, other) => vec![pointer, other],
            Assign(_, place, value) => vec![value, place],
            Construct { parts, .. } => parts.iter().map(|(_, part)| part).collect(),
            Call { arguments, receiver_last: true, .. } => {
                arguments[1..].iter().chain(&arguments[..1]).collect()
            }
            Call { arguments, .. } | CallC(_, arguments) => arguments.iter().collect(),
            Primitive(_, operands) => operands.iter().collect(),
            CallValue(function, arguments) => [&**function].into_iter().chain(arguments).collect(),
            Block(statements, value) => statements.iter().chain(value.as_deref()).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether evaluating this makes no call and changes nothing.
    pub fn is_pure(&self) -> bool {
        use Kind::*;
        let has_pure_operands = || self.operands().into_iter().rev().all(Term::is_pure);
        match &self.kind {
            Constant(_) | Text(_) | SizeOf(_) | Local(_) | Static(_) => true,
            And(left, right) | Or(left, right) => right.is_pure() && left.is_pure(),
            Arithmetic(self::Arithmetic::Remainder, ..) if self.ty.is_float() => false,
            Field { .. } | Overlay(_) | Deref(_) | Address(_) | Offset(..) => has_pure_operands(),
            Convert(_) | Not(_) | Arithmetic(..) | Compare(..) => has_pure_operands(),
            Construct { .. } => has_pure_operands(),
            _ => false,
        }
    }
}
