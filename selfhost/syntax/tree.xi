// The tree of one file: what was written, with no names resolved.
//
// Nodes are small plain values in tables, and lists are runs in pools. Forms that differ only in
// spelling (`and`, `else if`, `::`, `let mut`, `if let`, parentheses) have one shape here. Where
// the parser reported an error it leaves an `Error` node, which needs no further message.
module selfhost.syntax.tree

use selfhost.source.files.FileId;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

pub type ItemId = { index: Int32; }
pub type StatementId = { index: Int32; }
pub type ExprId = { index: Int32; }
pub type PatternId = { index: Int32; }
pub type TypeExprId = { index: Int32; }
pub type IntegerId = { index: Int32; }
pub type StructLiteralId = { index: Int32; }
pub type ClosureId = { index: Int32; }
pub type LoopId = { index: Int32; }
pub type AssemblyId = { index: Int32; }

pub type Identifier = { name: Name; span: Span; }

/// A long file may have several trees, which share their `module_path`.
pub type Tree = {
  file: FileId;
  /// The path after `module`; empty if the file has no header.
  header: Run[Identifier];
  /// What the module is called: its header, or else the path by which the loader found it.
  module_path: Vec[Name];
  /// The file's items. One that `#[cfg]` drops is in no list.
  top_level: Run[ItemId];
  comments: Vec[Span];
  /// Each `Name` node that a dot follows. The steps of its path are the nodes after it.
  path_starts: Vec[ExprId];
  /// Whether the file has lexical or syntax errors.
  is_damaged: Bool;
  /// The declarations that hold those errors.
  damage: Vec[Span];
  /// The errors leave too little to check.
  is_unusable: Bool;

  items: Table[ItemId, Item];
  statements: Table[StatementId, Statement];
  exprs: Table[ExprId, Expr];
  patterns: Table[PatternId, Pattern];
  types: Table[TypeExprId, TypeExpr];
  integers: Table[IntegerId, IntegerLiteral];
  struct_literals: Table[StructLiteralId, StructLiteral];
  closures: Table[ClosureId, Closure];
  loops: Table[LoopId, Loop];
  assemblies: Table[AssemblyId, Assembly];

  item_lists: Pool[ItemId];
  statement_lists: Pool[StatementId];
  expr_lists: Pool[ExprId];
  pattern_lists: Pool[PatternId];
  type_lists: Pool[TypeExprId];
  identifiers: Pool[Identifier];
  attributes: Pool[Attribute];
  generics: Pool[Generic];
  parameters: Pool[Parameter];
  clauses: Pool[Clause];
  fields: Pool[Field];
  variants: Pool[Variant];
  branches: Pool[Branch];
  arms: Pool[Arm];
  field_values: Pool[FieldValue];
  field_patterns: Pool[FieldPattern];
  operands: Pool[AssemblyOperand];
}

// Items

pub type Item = {
  kind: ItemKind;
  /// What it declares. For a `use`, the alias or the last name; for an `impl`, the interface.
  name: Identifier;
  is_public: Bool;
  /// All but `cfg`, which the parser has applied.
  attributes: Run[Attribute];
  span: Span;
}

pub type Attribute = { name: Identifier; has_arguments: Bool; span: Span; }

/// The members of an `extern "C" { … }` block are items of whatever holds the block.
pub enum ItemKind {
  /// A leading `stdlib.` has been dropped.
  Use(path: Run[Identifier], form: UseForm),
  /// `module a.b { … }` is a module `a` that holds a public module `b`.
  Module(members: Run[ItemId]),
  Function(function: Function),
  /// Also `type P = (Int, Str)`, with fields named `_0` and `_1`.
  Struct(record: Record),
  Enum(enumeration: Enumeration),
  Alias(generics: Run[Generic], target: TypeExprId),
  Interface(definition: Interface),
  /// `implemented` is a `Named` type. `impl I[T] { … }` has no `target`.
  Impl(implemented: TypeExprId, target: Option[TypeExprId], members: Run[ItemId]),
  Constant(annotation: Option[TypeExprId], value: ExprId),
  Global(annotation: Option[TypeExprId], value: Option[ExprId]),
  /// A `var` in an `extern` block.
  ExternGlobal(annotation: TypeExprId),
  /// A declaration of which only the name could be read.
  Error,
}

pub enum UseForm { Plain, Renamed, Glob }

pub type Function = {
  /// `Bag` and `[T]` in `fn Bag[T].add[U](…)`.
  owner: Option[Identifier];
  owner_generics: Run[Generic];
  generics: Run[Generic];
  receiver: Receiver;
  /// Of the word `self`, if there is a receiver.
  receiver_span: Span;
  /// Without the receiver.
  parameters: Run[Parameter];
  is_variadic: Bool;
  result: Option[TypeExprId];
  /// The `where` clause.
  constraints: Run[Generic];
  clauses: Run[Clause];
  body: Option[ExprId];
  /// It has a body, but nothing after its receiver has been parsed. See deferral.xi.
  is_deferred: Bool;
  linkage: Linkage;
  is_async: Bool;
  is_unchecked: Bool;
  /// From `fn` to the end of the result type.
  signature_span: Span;
}

pub fn Function.has_body(&self) -> Bool { self.body.is_some() || self.is_deferred }

/// `Imported` is declared in an `extern` block, and `Exported` is an `extern "C" fn` with a body.
pub enum Linkage { Xiom, Imported, Exported }

/// Nothing, `self`, `&self`, `&mut self` and `self: T`.
pub enum Receiver { Absent, Bare, Shared, Mutable, Typed(annotation: TypeExprId) }

/// Only a parameter of a `|x| …` closure can lack an annotation.
pub type Parameter = { name: Identifier; annotation: Option[TypeExprId]; }

/// `T: A + B`, or `const N: Int` if it has a `constant_type`.
pub type Generic = { name: Identifier; bounds: Run[TypeExprId]; constant_type: Option[TypeExprId]; }

pub enum ClauseKind { Requires, Ensures, Invariant }

pub fn ClauseKind.word(&self) -> Str {
  match *self {
    ClauseKind.Requires => "requires",
    ClauseKind.Ensures => "ensures",
    ClauseKind.Invariant => "invariant",
  }
}

/// One condition of a contract. `span` covers its whole text, with any outer parentheses.
pub type Clause = { kind: ClauseKind; condition: ExprId; span: Span; }

/// A field that was written with no name is called `_0`, `_1` and so on, by its position.
pub type Field = { name: Identifier; annotation: TypeExprId; is_positional: Bool; }

pub type Record = {
  generics: Run[Generic];
  fields: Run[Field];
  invariants: Run[Clause];
  derives: Run[Identifier];
}

pub type Variant = { name: Identifier; payload: Run[Field]; }

pub type Enumeration = { generics: Run[Generic]; variants: Run[Variant]; derives: Run[Identifier]; }

pub type Interface = {
  generics: Run[Generic];
  parents: Run[TypeExprId];
  methods: Run[ItemId];
  fields: Run[Field];
}

// Statements

pub type Statement = { kind: StatementKind; span: Span; }

pub enum StatementKind {
  Let(pattern: PatternId, annotation: Option[TypeExprId], value: Option[ExprId], is_mutable: Bool),
  /// A constant, or a function of an `extern` block.
  Item(item: ItemId),
  Expr(value: ExprId),
  Defer(body: ExprId),
}

// Expressions

pub type Expr = { kind: ExprKind; span: Span; }

pub enum ExprKind {
  Error,
  Integer(literal: IntegerId),
  /// The text has no `_` and no suffix. `1f32` is a float too.
  Float(text: Name, suffix: Suffix),
  /// Escapes have been decoded.
  String(text: Name),
  Character(value: Char),
  Boolean(value: Bool),
  Name(name: Name),
  SelfValue,
  /// Also a step of a path. `t.0` is `t._0`.
  Field(object: ExprId, field: Identifier),
  Call(callee: ExprId, arguments: Run[ExprId]),
  /// `name: value`, only as an argument of a `Call`.
  Labelled(label: Identifier, value: ExprId),
  /// Indexing or instantiation, according to what `object` is.
  Bracket(object: ExprId, arguments: Run[ExprId]),
  /// An argument of a `Bracket` or an `Intrinsic` that can only be a type.
  Type(written: TypeExprId),
  /// `@name(…)`.
  Intrinsic(name: Name, arguments: Run[ExprId]),
  /// `dbg!(…)`, `todo!(…)` or `unimplemented!(…)`.
  Macro(which: Macro, arguments: Run[ExprId]),
  Try(value: ExprId),
  /// `value@pre`.
  Previous(value: ExprId),
  Unary(operator: UnaryOperator, operand: ExprId),
  Binary(operator: BinaryOperator, left: ExprId, right: ExprId),
  Range(start: ExprId, end: ExprId, is_inclusive: Bool),
  /// The end of a range that `x[1..]` or `x[..2]` leaves out.
  OpenBound,
  Cast(value: ExprId, target: TypeExprId),
  /// Also `let pattern = value` as a condition.
  Is(value: ExprId, pattern: PatternId),
  /// With no elements, `()`.
  Tuple(elements: Run[ExprId]),
  Array(elements: Run[ExprId]),
  Repeat(element: ExprId, count: ExprId),
  Struct(literal: StructLiteralId),
  Closure(closure: ClosureId),
  Await(value: ExprId),
  /// `comptime e` and `const { e }`.
  Comptime(value: ExprId),
  Block(statements: Run[StatementId], value: Option[ExprId]),
  /// The node's span starts at the keyword.
  Confined(keyword: Confinement, reason: Option[Name], body: ExprId),
  If(branches: Run[Branch], otherwise: Option[ExprId]),
  Match(scrutinee: ExprId, arms: Run[Arm]),
  Loop(repetition: LoopId),

  // These stand only as a statement or as the body of an arm.
  Assign(place: ExprId, value: ExprId),
  CompoundAssign(operator: BinaryOperator, place: ExprId, value: ExprId),
  Return(value: Option[ExprId]),
  Break(label: Option[Name]),
  Continue(label: Option[Name]),
  Spawn(body: ExprId),
  Assembly(assembly: AssemblyId),
}

pub enum Suffix { Absent, I8, I16, I32, I64, U8, U16, U32, U64, F32, F64 }

pub type IntegerLiteral = { low: UInt64; high: UInt64; suffix: Suffix; is_decimal: Bool; }

pub enum UnaryOperator { Not, Negate, Complement, Dereference, Borrow, BorrowMutably }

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
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  And,
  Or,
  Implies,
}

pub fn UnaryOperator.spelling(&self) -> Str {
  match *self {
    UnaryOperator.Not => "!",
    UnaryOperator.Negate => "-",
    UnaryOperator.Complement => "~",
    UnaryOperator.Dereference => "*",
    UnaryOperator.Borrow => "&",
    UnaryOperator.BorrowMutably => "&mut",
  }
}

pub fn BinaryOperator.spelling(&self) -> Str {
  match *self {
    BinaryOperator.Add => "+",
    BinaryOperator.Subtract => "-",
    BinaryOperator.Multiply => "*",
    BinaryOperator.Divide => "/",
    BinaryOperator.Remainder => "%",
    BinaryOperator.BitAnd => "&",
    BinaryOperator.BitOr => "|",
    BinaryOperator.BitXor => "^",
    BinaryOperator.ShiftLeft => "<<",
    BinaryOperator.ShiftRight => ">>",
    BinaryOperator.Equal => "==",
    BinaryOperator.NotEqual => "!=",
    BinaryOperator.Less => "<",
    BinaryOperator.LessOrEqual => "<=",
    BinaryOperator.Greater => ">",
    BinaryOperator.GreaterOrEqual => ">=",
    BinaryOperator.And => "&&",
    BinaryOperator.Or => "||",
    BinaryOperator.Implies => "=>",
  }
}

pub enum Macro { Debug, Todo, Unimplemented }

pub enum Confinement { Unsafe, Checked }

/// `path` is made of `Name`, `Field` and `Bracket` nodes, and is absent from `{ x: 1 }`.
pub type StructLiteral = { path: Option[ExprId]; fields: Run[FieldValue]; base: Option[ExprId]; }

/// The shorthand `x` is `x: x`.
pub type FieldValue = { name: Identifier; value: ExprId; }

/// `has_bars` tells `|x| …`, whose result is inferred, from `fn(x: T) { … }`.
pub type Closure = {
  parameters: Run[Parameter];
  result: Option[TypeExprId];
  body: ExprId;
  has_bars: Bool;
}

pub type Branch = { condition: ExprId; body: ExprId; }

pub type Arm = { pattern: PatternId; guard: Option[ExprId]; body: ExprId; }

pub type Loop = { label: Option[Name]; kind: LoopKind; body: ExprId; }

pub enum LoopKind {
  Forever,
  While(condition: ExprId, invariants: Run[Clause]),
  For(pattern: PatternId, source: ExprId),
}

/// A string literal's decoded text, and its span with the quotes.
pub type Quoted = { text: Name; span: Span; }

pub type AssemblyOperand = { constraint: Quoted; value: ExprId; }

/// Each clobber is a `String` expression.
pub type Assembly = {
  template: Quoted;
  outputs: Run[AssemblyOperand];
  inputs: Run[AssemblyOperand];
  clobbers: Run[ExprId];
}

// Patterns

pub type Pattern = { kind: PatternKind; span: Span; }

pub enum PatternKind {
  Error,
  Wildcard,
  /// A variant, a constant or a binding.
  Name(name: Name),
  /// `ref x` and `ref mut x`.
  Reference(name: Name, is_mutable: Bool),
  /// A literal, or a `Negate` of one.
  Literal(value: ExprId),
  Range(start: ExprId, end: ExprId, is_inclusive: Bool),
  Tuple(elements: Run[PatternId]),
  /// Two names or more, and no payload.
  Path(path: Run[Identifier]),
  /// `Path(a, name: b)` or `Path{ name, other: b, .. }`.
  Constructor(path: Run[Identifier], fields: Run[FieldPattern], has_rest: Bool),
  Or(alternatives: Run[PatternId]),
}

pub type FieldPattern = { name: Option[Identifier]; pattern: PatternId; }

// Types

pub type TypeExpr = { kind: TypeExprKind; span: Span; }

pub enum TypeExprKind {
  Error,
  Named(path: Run[Identifier], arguments: Run[TypeExprId]),
  Borrow(target: TypeExprId, is_mutable: Bool),
  /// `*T`, `*const T` and `*mut T`.
  Pointer(target: TypeExprId),
  /// `ptr const T` and `ptr mut T`.
  CheckedPointer(target: TypeExprId, is_mutable: Bool),
  Tuple(elements: Run[TypeExprId]),
  Array(length: ExprId, element: TypeExprId),
  Function(parameters: Run[TypeExprId], result: Option[TypeExprId]),
  /// The bound is `Named` or `Function`.
  Impl(bound: TypeExprId),
  Dyn(bound: TypeExprId),
  Never,
  /// A type argument that can only be a value, such as `4` or `N + 1`.
  Value(value: ExprId),
}

pub fn Tree.new(file: FileId) -> Tree {
  Tree{
    file,
    header: Run[Identifier].empty(),
    module_path: Vec[Name].new(),
    top_level: Run[ItemId].empty(),
    comments: Vec[Span].new(),
    path_starts: Vec[ExprId].new(),
    is_damaged: false,
    damage: Vec[Span].new(),
    is_unusable: false,
    items: Table[ItemId, Item].new(),
    statements: Table[StatementId, Statement].new(),
    exprs: Table[ExprId, Expr].new(),
    patterns: Table[PatternId, Pattern].new(),
    types: Table[TypeExprId, TypeExpr].new(),
    integers: Table[IntegerId, IntegerLiteral].new(),
    struct_literals: Table[StructLiteralId, StructLiteral].new(),
    closures: Table[ClosureId, Closure].new(),
    loops: Table[LoopId, Loop].new(),
    assemblies: Table[AssemblyId, Assembly].new(),
    item_lists: Pool[ItemId].new(),
    statement_lists: Pool[StatementId].new(),
    expr_lists: Pool[ExprId].new(),
    pattern_lists: Pool[PatternId].new(),
    type_lists: Pool[TypeExprId].new(),
    identifiers: Pool[Identifier].new(),
    attributes: Pool[Attribute].new(),
    generics: Pool[Generic].new(),
    parameters: Pool[Parameter].new(),
    clauses: Pool[Clause].new(),
    fields: Pool[Field].new(),
    variants: Pool[Variant].new(),
    branches: Pool[Branch].new(),
    arms: Pool[Arm].new(),
    field_values: Pool[FieldValue].new(),
    field_patterns: Pool[FieldPattern].new(),
    operands: Pool[AssemblyOperand].new(),
  }
}
