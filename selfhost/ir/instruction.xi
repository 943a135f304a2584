// The instructions of the IR, and the machine scalars that they work on.
//
// An instruction has an operation and up to three operands, at the same place whatever the
// operation, so that a walk over operands need not look at it. Each instruction is also the one
// value that it yields.
module selfhost.ir.instruction

use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.program.SymbolId;
use selfhost.source.span.Position;
use selfhost.support.pool.Run;

pub type Value = { index: Int32; }
pub type SlotId = { index: Int32; }
pub type SignatureId = { index: Int32; }
pub type AssemblyId = { index: Int32; }
pub type InliningId = { index: Int32; }

/// Fills the operands that an operation does not have. It is a real entry of every function, an
/// `Undefined` of type `Void`, so it can index a side table.
pub const NO_VALUE: Value = Value{ index: 0 };

pub const NOT_INLINED: InliningId = InliningId{ index: -1 };

/// Pointers are `I64`. An 8- or 16-bit integer is an `I32` that is always extended by its own
/// signedness, and a `Bool` is an `I32` that is 0 or 1. Only the vectoriser makes a `V256`, which
/// is never live across a call or an `EndVectors`. A `Pair` is two `F64`s, which any processor has.
pub enum Type { Void, I32, I64, F32, F64, Pair, V256 }

pub fn Type.is_float(&self) -> Bool { *self is Type.F32 | Type.F64 }

pub fn Type.is_integer(&self) -> Bool { *self is Type.I32 | Type.I64 }

pub fn Type.bits(&self) -> Int { if *self is Type.I32 | Type.F32 { 32 } else { 64 } }

/// The format that holds every bit of the type.
pub fn Type.format(&self) -> Format {
  match *self {
    Type.I32 => Format.I32,
    Type.I64 | Type.Void => Format.I64,
    Type.F32 => Format.F32,
    Type.F64 => Format.F64,
    Type.Pair => Format.Pair,
    Type.V256 => Format.V256,
  }
}

/// How a scalar is kept in memory. Loading a narrow one extends it to `I32`; storing truncates.
/// The formats of vectors are their first 4, 8, 16 and 32 bytes.
pub enum Format { I8, U8, I16, U16, I32, I64, F32, F64, Pair, V32, V64, V128, V256 }

pub fn Format.vector(size: Int) -> Format {
  match size { 4 => Format.V32, 8 => Format.V64, 16 => Format.V128, _ => Format.V256 }
}

pub fn Format.is_vector(&self) -> Bool { *self as Int >= Format.V32 as Int }

pub fn Format.size(&self) -> Int {
  match *self {
    Format.I8 | Format.U8 => 1,
    Format.I16 | Format.U16 => 2,
    Format.I32 | Format.F32 | Format.V32 => 4,
    Format.I64 | Format.F64 | Format.V64 => 8,
    Format.Pair | Format.V128 => 16,
    Format.V256 => 32,
  }
}

pub fn Format.ty(&self) -> Type {
  match *self {
    Format.I64 => Type.I64,
    Format.F32 => Type.F32,
    Format.F64 => Type.F64,
    Format.Pair => Type.Pair,
    Format.V32 | Format.V64 | Format.V128 | Format.V256 => Type.V256,
    _ => Type.I32,
  }
}

/// A load never reads what a store of another class wrote, unless one of the two is `ANY_CLASS`.
pub type AliasClass = { index: Int32; }

pub const ANY_CLASS: AliasClass = AliasClass{ index: 0 };

/// A load or store at a base plus `offset`, which need not be aligned. A volatile access is never
/// removed, merged, speculated or moved past another effect. That of a vector touches only the
/// lanes of a mask, which is its last operand.
pub type Access = { offset: Int32; class: AliasClass; format: Format; is_volatile: Bool; }

pub fn Access.new(format: Format, offset: Int, class: AliasClass) -> Access {
  Access{ offset: offset as Int32, class: class, format: format, is_volatile: false }
}

pub enum Unary {
  // These keep the type of their operand. Zero has as many leading or trailing zeros as bits.
  Negate, Not, CountOnes, LeadingZeros, TrailingZeros, SwapBytes,
  FloatNegate, FloatAbsolute, SquareRoot,
  // `I32` to `I32`: extend the low 8 or 16 bits. To extend by zero, use `And`.
  SignExtend8, SignExtend16,
  // `I32` to `I64`, and back.
  SignExtend, ZeroExtend, Truncate,
  // The integer is signed. NaN, and a float out of range, give the type's least integer.
  IntegerToFloat, FloatToInteger,
  // Between the two float types.
  FloatConvert,
  // Between an integer and a float of one size.
  BitCast,
}

/// Integer arithmetic wraps. Both operands have the result's type, but for the count of a shift or
/// rotation, which is of either integer type and is taken modulo 32 or 64.
pub enum Binary {
  Add, Subtract, Multiply, And, Or, Xor,
  ShiftLeft, ShiftRightSigned, ShiftRightUnsigned, RotateLeft,
  // `I64` only.
  MultiplyHighSigned, MultiplyHighUnsigned,
  // The divisor is never 0, and the least integer is never divided by -1: a test comes first.
  // An unsigned division may have as `third` a constant with every bit that its dividend may have.
  DivideSigned, DivideUnsigned, RemainderSigned, RemainderUnsigned,
  FloatAdd, FloatSubtract, FloatMultiply, FloatDivide,
}

/// `Less` and its kin are signed, `Below` and its kin unsigned. Every float condition but
/// `FloatNotEqual` is false of NaN.
pub enum Condition {
  Equal, NotEqual,
  Less, LessEqual, Greater, GreaterEqual,
  Below, BelowEqual, Above, AboveEqual,
  FloatEqual, FloatNotEqual, FloatLess, FloatLessEqual, FloatGreater, FloatGreaterEqual,
}

pub enum Overflow {
  AddSigned, AddUnsigned, SubtractSigned, SubtractUnsigned, MultiplySigned, MultiplyUnsigned,
}

/// Sequentially consistent, on an `I32` or `I64` at the address `first`. All but `Store` yield the
/// old contents. `CompareSwap` writes `third` if they equal `second`.
pub enum Atomic { Load, Store, Add, Swap, CompareSwap }

pub enum Op {
  // Floating values are in no block. They may be used anywhere, and are made afresh at each use.

  /// Any bits at all.
  Undefined,
  /// An `I32` is kept sign-extended, and a float as its bit pattern (an `F32` sign-extended too).
  Constant(bits: Int),
  SlotAddress(slot: SlotId),
  /// Of a function, data or an import; never of thread-local data.
  SymbolAddress(symbol: SymbolId),
  /// Of constant words in `Function.cases`, which are written after the function's code.
  TableAddress(words: Run[Int]),

  /// One of a block's `parameters`.
  Parameter,

  // Pure operations.

  Unary(operator: Unary),
  Binary(operator: Binary),
  /// Yields a `Bool`.
  Compare(condition: Condition),
  /// Yields a `Bool`: whether the operation on `first` and `second` would not fit their type.
  Overflows(operator: Overflow),
  /// `second` if the `Bool` `first` is true, and otherwise `third`. Of any type.
  Select,
  /// A task never moves to another thread, so this is the same throughout a function.
  ThreadAddress(symbol: SymbolId),
  /// Where this function's return address is stored.
  ReturnSlot,
  Lanes(operator: LaneOperator, lane: Format),
  /// Extends the integers at the start of a `V256`, or converts among `I32`, `F32` and `F64`.
  ConvertLanes(from: Format, to: Format, is_signed: Bool),

  // Memory. `first` is the address that is written, or else the one that is read.

  Load(access: Access),
  /// Stores `second`.
  Store(access: Access),
  /// `third` bytes from `second`. The two ranges are the same or do not overlap.
  CopyMemory(is_volatile: Bool),
  /// `third` bytes from `second`, which may overlap.
  MoveMemory(is_volatile: Bool),
  /// `third` bytes, each the low byte of the `I32` `second`.
  FillMemory(is_volatile: Bool),
  Atomic(operator: Atomic),
  /// The slot at `first` comes into use, with undefined contents. A slot with no `SlotStart` is in
  /// use throughout the function. Neither marker makes any code.
  SlotStart,
  /// The slot at `first` is not touched again before its next `SlotStart`. May be left out.
  SlotEnd,
  /// An unsigned `I64` division that is never removed, and faults if `second` is zero.
  DivideVolatile,
  /// Comes after each use of vectors, so that scalar floats run at their full speed again.
  EndVectors,

  // Calls have type `Void`. An `Output` for each result follows at once, in order, used or not.

  /// Calls `first`, which is a `SymbolAddress` if the call is direct, by the XIOM convention.
  Call(arguments: Run[Value]),
  CallC(signature: SignatureId, arguments: Run[Value]),
  /// Like `Call`, but first stores the stack pointer at `second` and a resume address at
  /// `second + 8`, and keeps no register. Its one `I64` output is the callee's, or -1 on resuming.
  CallConfined(arguments: Run[Value]),
  /// The number, then up to six arguments, all `I64`. One `I64` output.
  SystemCall(arguments: Run[Value]),
  /// An argument for each operand that is read, and an output for each one that is written.
  Assembly(assembly: AssemblyId, arguments: Run[Value]),
  /// A result of the call `first`.
  Output(index: Int32),

  // Terminators. Their targets are the block's `edges`.

  Jump,
  /// Takes edge 0 if the `Bool` `first` is true, and otherwise edge 1.
  Branch,
  /// Takes edge `n + 1` if `first` equals case `n`, and otherwise edge 0. Cases are distinct, in
  /// any order, and kept as constants of that type are.
  Switch(cases: Run[Int]),
  Return(results: Run[Value]),
  /// Never reached, as after a call that does not return. Paths that must end here are cold.
  Unreachable,
}

/// Where an instruction was written, and the inlined call that it came through.
pub type Site = { position: Position; inlining: InliningId; }

pub type Instruction = { op: Op; first: Value; second: Value; third: Value; site: Site; ty: Type; }

/// The operands beyond `first`, `second` and `third`, in `Function.operands`.
pub fn Op.arguments(&self) -> Run[Value] {
  match *self {
    Op.Call(arguments) | Op.CallC(_, arguments) | Op.CallConfined(arguments)
    | Op.SystemCall(arguments) | Op.Assembly(_, arguments) | Op.Return(arguments) => arguments,
    _ => Run[Value].empty(),
  }
}

pub fn Op.is_floating(&self) -> Bool {
  *self is Op.Undefined | Op.Constant(_) | Op.SlotAddress(_) | Op.SymbolAddress(_)
  | Op.TableAddress(_)
}

pub fn Op.is_pure(&self) -> Bool {
  *self is Op.Unary(_) | Op.Binary(_) | Op.Compare(_) | Op.Overflows(_) | Op.Select
  | Op.ThreadAddress(_) | Op.ReturnSlot | Op.Lanes(_, _) | Op.ConvertLanes(_, _, _)
}

pub fn Op.is_call(&self) -> Bool {
  *self is Op.Call(_) | Op.CallC(_, _) | Op.CallConfined(_) | Op.SystemCall(_) | Op.Assembly(_, _)
}

pub fn Op.is_terminator(&self) -> Bool {
  *self is Op.Jump | Op.Branch | Op.Switch(_) | Op.Return(_) | Op.Unreachable
}

/// Whether an instruction can go if nothing uses its value.
pub fn Op.is_removable(&self) -> Bool {
  if *self is Op.Load(access) { return !access.is_volatile; }
  self.is_pure()
}

pub fn Binary.is_commutative(&self) -> Bool {
  *self is Binary.Add | Binary.Multiply | Binary.And | Binary.Or | Binary.Xor
  | Binary.MultiplyHighSigned | Binary.MultiplyHighUnsigned | Binary.FloatAdd | Binary.FloatMultiply
}

pub fn Binary.is_shift(&self) -> Bool {
  *self is Binary.ShiftLeft | Binary.ShiftRightSigned | Binary.ShiftRightUnsigned
  | Binary.RotateLeft
}

pub fn Binary.is_division(&self) -> Bool {
  *self is Binary.DivideSigned | Binary.DivideUnsigned | Binary.RemainderSigned
  | Binary.RemainderUnsigned
}

pub fn Binary.is_float(&self) -> Bool {
  *self is Binary.FloatAdd | Binary.FloatSubtract | Binary.FloatMultiply | Binary.FloatDivide
}

pub fn Condition.is_float(&self) -> Bool { *self as Int >= Condition.FloatEqual as Int }

/// The condition that gives the same answer with its operands exchanged.
pub fn Condition.swapped(&self) -> Condition {
  match *self {
    Condition.Less => Condition.Greater,
    Condition.LessEqual => Condition.GreaterEqual,
    Condition.Greater => Condition.Less,
    Condition.GreaterEqual => Condition.LessEqual,
    Condition.Below => Condition.Above,
    Condition.BelowEqual => Condition.AboveEqual,
    Condition.Above => Condition.Below,
    Condition.AboveEqual => Condition.BelowEqual,
    Condition.FloatLess => Condition.FloatGreater,
    Condition.FloatLessEqual => Condition.FloatGreaterEqual,
    Condition.FloatGreater => Condition.FloatLess,
    Condition.FloatGreaterEqual => Condition.FloatLessEqual,
    _ => *self,
  }
}

/// The opposite of an integer condition. Because of NaN, a float's ordering has none.
pub fn Condition.negated(&self) -> Condition {
  match *self {
    Condition.Equal => Condition.NotEqual,
    Condition.NotEqual => Condition.Equal,
    Condition.Less => Condition.GreaterEqual,
    Condition.LessEqual => Condition.Greater,
    Condition.Greater => Condition.LessEqual,
    Condition.GreaterEqual => Condition.Less,
    Condition.Below => Condition.AboveEqual,
    Condition.BelowEqual => Condition.Above,
    Condition.Above => Condition.BelowEqual,
    Condition.AboveEqual => Condition.Below,
    _ => unreachable(),
  }
}

/// `bits` as a constant of type `ty` keeps them.
pub fn Type.wrap(&self, bits: Int) -> Int {
  if self.bits() == 32 { bits as Int32 as Int } else { bits }
}

/// The same operation, with other `arguments`.
pub fn Op.with_arguments(&self, arguments: Run[Value]) -> Op {
  match *self {
    Op.Call(_) => Op.Call(arguments),
    Op.CallC(signature, _) => Op.CallC(signature, arguments),
    Op.CallConfined(_) => Op.CallConfined(arguments),
    Op.SystemCall(_) => Op.SystemCall(arguments),
    Op.Assembly(assembly, _) => Op.Assembly(assembly, arguments),
    Op.Return(_) => Op.Return(arguments),
    _ => *self,
  }
}
