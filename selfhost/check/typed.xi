// The body of one instance, fully typed and in canonical form.
//
// Every borrow, dereference and conversion is explicit, and both operands of an operator are
// scalars of one type. Indexing a container, `for`, `?`, contracts, operators on other types and
// every accepted form have become the nodes below. So `total += v[i]` is
//
//   Update(Add, Local(total), Deref(MethodCall(Vec[Int].index, Borrow(Local(v)), Local(i))))
//
// A *place* used as a value is moved or copied; which of the two is for `flow` to decide. Any other
// node used as a place is a temporary. A node of type `!` may stand where any type is wanted. The
// checker has already refused writes to a `let`, through a `&T` and to an implicit copy.
module selfhost.check.typed

use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;

pub type ExprId = { index: Int32; }
pub type PatternId = { index: Int32; }
pub type LocalId = { index: Int32; }
pub type RegionId = { index: Int32; }
pub type AssemblyId = { index: Int32; }
pub type GlobalId = { index: Int32; }
pub type ExternId = { index: Int32; }
pub type VtableId = { index: Int32; }

/// Every body's first node is the value `()`. It also stands for a missing `else`, step or value.
pub const NOTHING: ExprId = ExprId{ index: 0 };

pub type Expr = { kind: ExprKind; type_id: TypeId; span: Span; }

pub enum ExprKind {
  // Constants.
  Unit,
  /// An integer of up to 64 bits (extended by its own sign), a `Bool`, a `Char` or a null pointer.
  Integer(value: Int),
  /// A 128-bit integer: two `Integer` nodes.
  WideInteger(low: ExprId, high: ExprId),
  /// For a `Float32`, already rounded.
  Float(value: Float64),
  Text(text: Name),
  /// All bytes zero.
  Zeroed,
  /// A named function, as a value of a `fn` type.
  Function(instance: InstanceId),
  /// A C function, as a value of a `fn` type.
  CFunction(function: ExternId),

  // Places.
  Local(local: LocalId),
  Global(global: GlobalId),
  /// Of a struct, tuple or closure.
  Field(base: ExprId, field: Int32),
  /// Of an array, with a bounds check; `index` is an `Int`.
  Element(array: ExprId, index: ExprId),
  /// Through a borrow or a raw pointer.
  Deref(pointer: ExprId),
  /// The contents of a `Box`.
  Unbox(owner: ExprId),
  /// The one payload of `variant` in an `Option` or `Result`. If `base` is the other variant,
  /// `failure` runs, and it has type `!`. Reading it never warns about a copy.
  Unwrap(base: ExprId, variant: Int32, failure: ExprId),

  // Values made of others, which are evaluated in order.
  /// A struct, tuple, enum variant or closure, with every field in declaration order.
  Construct(variant: Int32, fields: Run[ExprId]),
  Array(elements: Run[ExprId]),
  /// An array of copies of one value.
  Repeat(element: ExprId),
  /// `maker` is the hook `vec_of_length[T]`.
  VecOf(maker: InstanceId, elements: Run[ExprId]),
  Borrow(place: ExprId, mutable: Bool),
  /// The address of a place, as any kind of pointer. It may later be changed through that.
  AddressOf(place: ExprId),
  /// A `Slice` of the array that `borrow` refers to; writable if the borrow is.
  ArraySlice(borrow: ExprId),
  /// The value of a place: moved if that is its last use, and otherwise copied with no warning.
  Take(place: ExprId),
  /// A copy of a place, part by part, for a type that has no `clone` method.
  Clone(place: ExprId),
  /// A closure's struct of captures, as a value of a `fn` type.
  BoxClosure(closure: ExprId),
  /// A `&T` or `Box[T]`, as one of `dyn`.
  Unsize(pointer: ExprId, vtable: VtableId),

  // Operators, on integers, floats, `Bool`, `Char` and pointers.
  Unary(operator: UnaryOperator, operand: ExprId),
  /// The count of a shift is an `Int`. So is the right operand of `Add` or `Subtract` on a pointer,
  /// which counts elements. Enums with no payloads are compared through `Convert`.
  Binary(operator: BinaryOperator, left: ExprId, right: ExprId),
  And(left: ExprId, right: ExprId),
  Or(left: ExprId, right: ExprId),
  /// `as` among numbers, `Char` and pointers; from `Bool`; from any enum to its variant's index;
  /// from a borrow to a pointer; and between a pointer and a function.
  Convert(operand: ExprId),
  /// Among integers and `Char`, with a panic if the value does not fit.
  ConvertChecked(operand: ExprId),

  // Calls.
  /// A closure's instance takes a borrow of its captures first.
  Call(instance: InstanceId, arguments: Run[ExprId]),
  /// The first argument is a borrowed receiver, whose borrow starts after the rest are evaluated.
  MethodCall(instance: InstanceId, arguments: Run[ExprId]),
  /// `callee` has a `fn` type, and is not consumed.
  CallValue(callee: ExprId, arguments: Run[ExprId]),
  /// Like `MethodCall`, on a borrow of a `dyn`; `slot` indexes its vtable's methods.
  CallDyn(slot: Int32, arguments: Run[ExprId]),
  /// The arguments after a variadic function's own are already promoted as C does.
  CallC(function: ExternId, arguments: Run[ExprId]),
  Intrinsic(intrinsic: Intrinsic, arguments: Run[ExprId]),

  // Control.
  /// A scope for the locals that its statements declare. A statement's value is dropped.
  Block(statements: Run[ExprId], value: ExprId),
  If(condition: ExprId, then: ExprId, otherwise: ExprId),
  /// Exhaustive. Its bindings borrow the parts of `subject`.
  Match(subject: ExprId, arms: Run[Arm]),
  /// Binds as `Match` does. The bindings last as long as the enclosing `If`, `While` or arm.
  Is(subject: ExprId, pattern: PatternId),
  /// `Continue`, and the end of `body`, go to `step`.
  While(condition: ExprId, body: ExprId, step: ExprId),
  Loop(body: ExprId, step: ExprId),
  /// Has the value of `body`, or of a `Break` that names it.
  Labelled(body: ExprId),
  /// `target` is an enclosing `While`, `Loop` or `Labelled` node.
  Break(target: ExprId, value: ExprId),
  Continue(target: ExprId),
  Return(value: ExprId),
  /// An `unsafe` or `checked` block.
  Region(region: RegionId),

  // Statements, of type `()`.
  /// The pattern cannot fail, and its bindings own their values.
  Let(pattern: PatternId, value: ExprId),
  /// A `let` with no initialiser, which must be assigned once before it is read.
  Declare(local: LocalId),
  Assign(place: ExprId, value: ExprId),
  /// `place op= value` on a scalar.
  Update(operator: BinaryOperator, place: ExprId, value: ExprId),
  Defer(action: ExprId),
  Assembly(assembly: AssemblyId),
}

/// `Not` flips a `Bool`, or every bit of an integer.
pub enum UnaryOperator { Negate, Not }

pub enum BinaryOperator {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
}

pub fn BinaryOperator.is_comparison(&self) -> Bool { *self >= BinaryOperator.Equal }

/// See docs/library-interface.md. Counts, sizes and alignments are 64-bit integers. `@raw` and its
/// kin are `AddressOf`, `@ptr_offset` is `Binary`, and the casts are `Convert`.
pub enum Intrinsic {
  BitCast,
  CountOnes,
  LeadingZeros,
  TrailingZeros,
  RotateLeft,
  SwapBytes,
  MultiplyHigh,
  SquareRoot,
  Forget,
  /// Also the unaligned forms.
  PointerRead,
  PointerWrite,
  ByteCopy,
  ByteMove,
  ByteSet,
  Allocate,
  AllocateZeroed,
  Free,
  Reallocate,
  Resize,
  SystemCall,
  DropInPlace,
  DropHead,
  CloneHead,
  SizeOfValue,
  AlignOfValue,
  AtomicLoad,
  AtomicStore,
  AtomicAdd,
  AtomicSwap,
  AtomicCompareSwap,
  /// Its argument is a `Function` node.
  FunctionAddress,
  ReturnSlot,
  CallSites,
  /// Whether anything could see a gap that is left in a container until the next store, which
  /// `flow` answers. If the container is in a global, the argument is its id, with the span of the
  /// store's container. It has no spelling.
  MayBeSeen,
  /// Only the checker sees it: see `generated/inert.xi`.
  IfInert,
  DivideUnchecked,
}

/// `guard` is `NOTHING` if there is none.
pub type Arm = { pattern: PatternId; guard: ExprId; body: ExprId; }

/// `type_id` is the type of what the pattern is matched against.
pub type Pattern = { kind: PatternKind; type_id: TypeId; span: Span; }

pub enum PatternKind {
  Wildcard,
  Bind(local: LocalId),
  /// Binds a borrow of the subject, for `ref` and `ref mut`.
  BindBorrow(local: LocalId),
  /// An integer of up to 64 bits, a `Bool` or a `Char`.
  Integer(value: Int),
  /// Of the same types, from `low` to `high` inclusive.
  Range(low: Int, high: Int),
  /// Matches if `condition` holds with the subject bound to `subject`, as for a string.
  Test(subject: LocalId, condition: ExprId),
  /// A pattern for every field of a struct, a tuple or one variant.
  Fields(variant: Int32, fields: Run[PatternId]),
  /// The subject is a borrow, and `inner` matches what it refers to.
  Deref(inner: PatternId),
  Unbox(inner: PatternId),
  /// The subject is a wrapper. With it bound to `subject`, `inner` matches `place`.
  Through(subject: LocalId, place: ExprId, inner: PatternId),
  /// Every alternative binds the same locals.
  Either(alternatives: Run[PatternId]),
}

pub type Local = {
  name: Name;
  type_id: TypeId;
  span: Span;
  kind: LocalKind;
  /// Something assigns to it or to a part of it, borrows it `&mut` or takes its address. Changing
  /// what it refers to does not count.
  is_changed: Bool;
  /// A use after a move copies it with no warning: it is a parameter that `ensures` reads.
  copies_silently: Bool;
}

/// A `Binding` belongs to a `Match` or an `Is`. A `Temporary` is the checker's own, with no name.
pub enum LocalKind { Parameter, Let, Var, Binding, Temporary }

/// A C call that a contract sanctions runs as a region of its own.
pub enum RegionKind { Unsafe, Checked, CCall }

pub type Region = {
  kind: RegionKind;
  keyword: Span;
  reason: Option[Name];
  /// Under `#[unsafe_direct]`: not confined, and `on_fault` is `NOTHING`.
  is_direct: Bool;
  may_retry: Bool;
  body: ExprId;
  /// What the function returns after a fault, skipping its `ensures`.
  on_fault: ExprId;
  /// `on_fault` hands the fault to the caller as `Err`, so no line is printed.
  returns_fault: Bool;
}

/// An output's `value` is a place.
pub type AssemblyOperand = { constraint: Name; value: ExprId; span: Span; }

pub type Assembly = {
  template: Name;
  template_span: Span;
  outputs: Vec[AssemblyOperand];
  inputs: Vec[AssemblyOperand];
  clobbers: Vec[Name];
}

pub type Body = {
  /// The parameters come first.
  locals: Table[LocalId, Local];
  parameter_count: Int;
  result: TypeId;
  /// Its value is the function's result.
  root: ExprId;
  exprs: Table[ExprId, Expr];
  patterns: Table[PatternId, Pattern];
  lists: Pool[ExprId];
  pattern_lists: Pool[PatternId];
  arms: Pool[Arm];
  regions: Table[RegionId, Region];
  assemblies: Table[AssemblyId, Assembly];
  /// The instances and globals that its nodes name, each once.
  callees: Vec[InstanceId];
  globals: Vec[GlobalId];
  /// The nodes that whole-program passes look for, so that they need not read the rest: see
  /// `is_landmark`.
  landmarks: Vec[ExprId];
  /// The statements that serve only the library's `ensures`. The compiler does not run them for a
  /// constant, so that `--check-heap` takes every constant that other builds do.
  doubts: Run[ExprId];
}

pub fn Body.is_landmark(&self, node: ExprId) -> Bool {
  match self.exprs[node].kind {
    ExprKind.Text(_) | ExprKind.Function(_) | ExprKind.CFunction(_) | ExprKind.BoxClosure(_) =>
      true,
    ExprKind.Unsize(_, _) | ExprKind.Array(_) | ExprKind.VecOf(_, _) | ExprKind.Intrinsic(_, _) =>
      true,
    ExprKind.Match(_, _) | ExprKind.Is(_, _) | ExprKind.AddressOf(_) | ExprKind.Convert(_) => true,
    ExprKind.Borrow(place, _) => self.exprs[place].kind is ExprKind.Field(_, _),
    _ => false,
  }
}
