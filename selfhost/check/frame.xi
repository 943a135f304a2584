// The state of checking one body, and the names in scope there.
module selfhost.check.frame

use selfhost.check.checker.Checker;
use selfhost.check.constants.evaluate.Value;
use selfhost.check.items.declarations.Bound;
use selfhost.check.items.declarations.FunctionId;
use selfhost.check.items.declarations.Item;
use selfhost.check.typed.*;
use selfhost.check.uses.Use;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Name;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Span;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.syntax.tree.ExprId as SyntaxId;
use selfhost.types.types.*;

/// The variants of `Option` and `Result`.
pub const NONE: Int32 = 0;
pub const SOME: Int32 = 1;
pub const OK: Int32 = 0;
pub const ERR: Int32 = 1;

/// What the surroundings say about an expression's type.
pub enum Wanted {
  Anything,
  /// Guides literals and inference, but is no requirement.
  Hint(type_id: TypeId),
  /// Each branch of an `if` or `match` is converted to it.
  Exactly(type_id: TypeId),
  /// The value is dropped, so branches need not agree.
  Nothing,
}

/// An argument as written, or one that the checker made.
pub enum Argument { Written(syntax: SyntaxId), Typed(node: ExprId) }

/// A function, with what the call says of its owner and its own type arguments.
pub type Callee = { function: FunctionId; owner: Option[TypeId]; written: Run[TypeId]; }

pub fn Callee.of(function: FunctionId) -> Callee {
  Callee{ function, owner: None, written: Run[TypeId].empty() }
}

pub fn Callee.on(function: FunctionId, owner: TypeId) -> Callee {
  Callee{ owner: Some(owner), ..Callee.of(function) }
}

/// All that a call needs of a function whose type arguments are known. `parameters` has the
/// receiver.
pub type FixedCall = { instance: InstanceId; parameters: Run[TypeId]; result: TypeId; }

pub enum Meaning { Local(local: LocalId), Constant(value: Int32), Item(item: Item) }

/// A name in scope. `depth` counts the frames around its own, and `hidden` is the entry it shadows.
pub type Binding = { name: Name; meaning: Meaning; depth: Int32; hidden: Int32; }

pub type LocalConstant = { value: Value; type_id: TypeId; }

pub type LoopScope = { label: Option[Name]; node: ExprId; is_left: Bool; }

/// Where a closure is written. Only one that is spawned may take a resource with it.
pub enum Destination { Value, Argument, Flattened, Spawned }

pub enum Safety { Safe, Checked, Unsafe }

/// A call whose type arguments are not all known yet. Its node holds a negative id.
pub type PendingCall = {
  function: FunctionId;
  arguments: Run[TypeId];
  within_clause: Bool;
  span: Span;
}

pub type Capture = {
  binding: Binding;
  type_id: TypeId;
  span: Span;
  /// For a resource that a thread takes, the local that it is moved to. `type_id` is then an `Option`.
  owner: Option[LocalId];
  /// Only this field of what the variable refers to is borrowed.
  part: Option[Int32];
}

/// One function or closure.
pub type Frame = {
  body: Body;
  is_closure: Bool;
  destination: Destination;
  loops: Vec[LoopScope];
  /// Where `return` goes when there are `ensures` or invariants to check.
  exit: Option[ExprId];
  /// The parameters whose invariants are checked there, and not after each assignment.
  guarded: Vec[LocalId];
  safety: Safety;
  in_defer: Bool;
  calls_c: Bool;
  /// The local that keeps the results of `c_str` until the innermost block, or the function, ends.
  c_texts: Option[LocalId];
  /// The place that each `Binding` local is part of.
  sources: Map[LocalId, ExprId];
  /// Each variable that starts as an array literal.
  literals: Set[LocalId];
  /// The borrows that stand for an `x.get(i).unwrap()`.
  elements: Set[ExprId];
  /// Each `let` that has no initialiser.
  unassigned: Set[LocalId];
  /// The nodes that spell out a named constant, in order.
  constant_uses: Vec[ExprId];
  /// The value whose `Some` leads into the block that is about to be read, for `put_back.xi`.
  matched: ExprId;
  captures: Vec[Capture];
  /// Needs a `&mut` of its captures.
  changes_captures: Bool;
  /// The first change to a captured copy, as opposed to what a captured borrow refers to.
  capture_write: Option[Span];
  /// The target of the latest assignment of a `Str`, as it is written.
  assigned_text: Str;
}

/// What a contract clause that is being checked can see.
pub type ClauseScope = {
  /// The statements that copy each `e@pre` on entry; absent outside `ensures`.
  snapshots: Option[Vec[ExprId]];
  result: Option[LocalId];
  /// The variant whose payload `result` also stands for.
  payload: Option[Int32];
  /// What is being read is evaluated on entry.
  is_on_entry: Bool;
}

/// One try at checking an instance, closures included. See `bodies.xi` for why there may be more.
pub type Attempt = {
  instance: InstanceId;
  function: Option[FunctionId];
  within_clause: Bool;
  /// The scope's entries below this belong to another instance.
  floor: Int;
  /// Frames below this depth are not ours to capture from.
  base_depth: Int;
  solutions: Vec[Option[TypeId]];
  /// The variables solved so far, in order, so that a failed unification can be undone.
  trail: Vec[Int32];
  pending: Vec[PendingCall];
  closures: Set[InstanceId];
  clause: Option[ClauseScope];
  /// How often a type was needed before anything had decided it.
  stalls: Int;
  /// Such a type is taken to be `Int`.
  defaults: Bool;
  has_guessed: Bool;
  /// The types of `let`s, by position: those this attempt saw, and those the one before worked out.
  declared: Vec[(UInt32, TypeId)];
  seeds: Map[UInt32, TypeId];
  /// The `let`s, `for`s and calls that a use has shown to be meant otherwise, which each may be once.
  reconsidered: Set[UInt32];
  /// The types written as `impl I`, with the interface that each must turn out to satisfy.
  promises: Vec[(TypeId, Bound, Span)];
  /// The function's own receiver or parameters turned out otherwise than was assumed.
  is_stale: Bool;
  uses: Vec[(Use, Option[TypeId])];
  diagnostics: Vec[Diagnostic];
  /// The latest of those to say that a type was expected, until something has said why.
  mismatch: Option[(Int, TypeId)];
}

pub fn Attempt.new(instance: InstanceId, floor: Int, base_depth: Int) -> Attempt {
  Attempt{
    instance,
    function: None,
    within_clause: false,
    floor,
    base_depth,
    solutions: Vec[Option[TypeId]].new(),
    trail: Vec[Int32].new(),
    pending: Vec[PendingCall].new(),
    closures: Set[InstanceId].new(),
    clause: None,
    stalls: 0,
    defaults: false,
    has_guessed: false,
    declared: Vec[(UInt32, TypeId)].new(),
    seeds: Map[UInt32, TypeId].new(),
    reconsidered: Set[UInt32].new(),
    promises: Vec[(TypeId, Bound, Span)].new(),
    is_stale: false,
    uses: Vec[(Use, Option[TypeId])].new(),
    diagnostics: Vec[Diagnostic].new(),
    mismatch: None,
  }
}

pub fn Body.new() -> Body {
  var exprs = Table[ExprId, Expr].new();
  exprs.add(Expr{ kind: ExprKind.Unit, type_id: UNIT, span: NO_SPAN });
  Body{
    locals: Table[LocalId, Local].new(),
    parameter_count: 0,
    result: UNIT,
    root: NOTHING,
    exprs,
    patterns: Table[PatternId, Pattern].new(),
    lists: Pool[ExprId].new(),
    pattern_lists: Pool[PatternId].new(),
    arms: Pool[Arm].new(),
    regions: Table[RegionId, Region].new(),
    assemblies: Table[AssemblyId, Assembly].new(),
    callees: Vec[InstanceId].new(),
    globals: Vec[GlobalId].new(),
    landmarks: Vec[ExprId].new(),
    doubts: Run[ExprId].empty(),
  }
}

pub fn Frame.new() -> Frame {
  Frame{
    body: Body.new(),
    is_closure: false,
    destination: Destination.Value,
    loops: Vec[LoopScope].new(),
    exit: None,
    guarded: Vec[LocalId].new(),
    safety: Safety.Safe,
    in_defer: false,
    calls_c: false,
    c_texts: None,
    sources: Map[LocalId, ExprId].new(),
    literals: Set.new(),
    elements: Set.new(),
    unassigned: Set[LocalId].new(),
    constant_uses: Vec[ExprId].new(),
    matched: NOTHING,
    captures: Vec[Capture].new(),
    changes_captures: false,
    capture_write: None,
    assigned_text: "",
  }
}

pub fn Wanted.hint(&self) -> Option[TypeId] {
  match *self {
    Wanted.Hint(type_id) | Wanted.Exactly(type_id) => Some(type_id),
    _ => None,
  }
}

/// The same guidance, without the requirement.
pub fn Wanted.loosely(&self) -> Wanted {
  if self.hint() is Some(type_id) { Wanted.Hint(type_id) } else { Wanted.Anything }
}

/// Brings `name` into scope until `close_scope`.
pub fn Checker.bind(&mut self, name: Name, meaning: Meaning) {
  if name.index as Int >= self.innermost.len() { self.innermost.resize(self.names.len(), -1); }
  let hidden = self.innermost[name.index];
  self.innermost[name.index] = self.scope.len() as Int32;
  self.scope.push(Binding{ name, meaning, depth: self.outer.len() as Int32, hidden });
}

/// Forgets the names bound since the scope had `mark` entries.
pub fn Checker.close_scope(&mut self, mark: Int) {
  while self.scope.len() > mark {
    let binding = self.scope.pop().unwrap();
    self.innermost[binding.name.index] = binding.hidden;
  }
}

/// The position in the scope of what `name` means there.
pub fn Checker.find_binding(&self, name: Name) -> Option[Int32] {
  if !self.context.in_body || name.index as Int >= self.innermost.len() { return None; }
  let position = self.innermost[name.index];
  if position as Int >= self.attempt.floor { Some(position) } else { None }
}

/// The variable called `name`, if it is the current function's own and so needs no capture.
#[inline]
pub fn Checker.own_local(&self, name: Name) -> Option[LocalId] {
  let binding = &self.scope[self.find_binding(name)?];
  match binding.meaning {
    Meaning.Local(local) if binding.depth as Int == self.outer.len() => Some(local),
    _ => None,
  }
}
