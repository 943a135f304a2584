// What the analyses of one instance read, and what they conclude.
module selfhost.flow.scene

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.GlobalId;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.accesses.Use;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.shown.Credit;
use selfhost.flow.summaries.Summaries;
use selfhost.source.files.Origin;
use selfhost.source.span.Span;
use selfhost.support.table.Table;
use selfhost.types.shape.Shape;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;

pub type Scene = {
  program: &Program;
  summaries: &Summaries;
  facts: &Facts;
  instance: InstanceId;
  body: &Body;
  graph: &Graph;
  accesses: &Accesses;
}

pub fn Scene.new(
  program: &Program,
  summaries: &Summaries,
  instance: InstanceId,
  graph: &Graph,
  accesses: &Accesses,
) -> Scene {
  Scene{
    program: program,
    summaries: summaries,
    facts: &summaries.facts,
    instance: instance,
    body: &program.instances[instance].body,
    graph: graph,
    accesses: accesses,
  }
}

pub fn Scene.shape(&self, place: PlaceId) -> &Shape {
  self.program.types.shape(self.graph.type_of(place))
}

pub fn Scene.operand_type(&self, operand: Operand) -> TypeId {
  self.graph.operand_type(self.body, operand)
}

/// None unless the statement is a call on credit.
pub fn Scene.credit_of(&self, id: StatementId) -> Option[&Credit] {
  self.facts.credit_of(self.program, self.body, self.graph, self.graph.statements[id].action)
}

pub fn Scene.calls_library(&self, id: StatementId, short_name: Str) -> Bool {
  self.graph.statements[id].action is Action.Call(callee, _)
    && self.program.instances[callee].origin == Origin.Library
    && self.program.instances[callee].short_name == short_name
}

/// The fault block of the innermost confined block that the statement is in, or else `ENTRY`.
pub fn Scene.home_of(&self, statement: StatementId) -> BlockId {
  self.graph.blocks[self.accesses.blocks[statement]].fault
}

pub fn Scene.span(&self, statement: StatementId) -> Span { self.graph.statements[statement].span }

/// What becomes of a statement. A `Take` is a `Copy` until something better is proved.
pub enum Fate {
  Copy,
  Move,
  /// A move out of a place that others own, and that is assigned before they can look. The shared
  /// borrow that finds such an element has this fate too, and counts as a change.
  Extract,
  /// The target shares the bytes of the source, and owns nothing.
  Lend,
  /// A closure is made that says it does not own its captures, so it can be moved and dropped.
  LendCaptures,
  /// A drop of what is certainly gone.
  Needless,
}

/// Where a view ends up that may not keep it.
pub enum Keeper {
  Heap,
  Global(root: PlaceId),
  Callee(instance: InstanceId),
  Parameter(root: PlaceId),
}

/// What keeps a loan alive.
pub enum Later { Nothing, Use(span: Span), Drop(span: Span), Return }

pub enum Fault {
  /// A value is moved `at`, and used again at `cause`.
  UsedAfterMove,
  /// A value that has no implicit copy is read from a place that must keep it.
  CannotMoveOut,
  /// A `let` is read `at`, or assigned there again after `cause`.
  Unassigned,
  Reassigned,
  /// The place is touched `at` in a way that its loan, made at `cause`, forbids.
  Changed,
  Moved,
  Read,
  Ended,
  /// The loan made at `cause` is of a global that the call `at` may use.
  GlobalUsed(global: GlobalId, is_changed: Bool),
  /// A binding lost its payload `at`, or a guard changed its subject.
  SubjectReplaced,
  ChangedInGuard,
  /// What is changed `at` is only a copy of the place, made at `cause`.
  ChangeLost,
  WrittenThroughShared,
  WrittenThroughSlice,
  /// A closure returns a function value that borrows from the closure itself.
  CapturesReturned,
  /// A view of the place, made at `cause`, is stored `at`.
  Stored(keeper: Keeper),
}

/// A rule that is broken, for `safety` to put in words.
pub type Problem = {
  fault: Fault;
  place: PlaceId;
  at: Span;
  cause: Span;
  later: Later;
  is_mutable: Bool;
}

pub type Findings = {
  fates: Table[StatementId, Fate];
  /// The roots that own nothing, though their type needs a drop.
  is_lent: Table[PlaceId, Bool];
  /// For each element that is moved out of a `Vec`, its `Take` by the borrow of the `Vec`.
  extractions: Map[StatementId, StatementId];
  /// The moves whose sources are read again, and which were copies as far as the language goes.
  leave_remains: Set[StatementId];
  problems: Vec[Problem];
}

pub fn Findings.new() -> Findings {
  Findings{
    fates: Table[StatementId, Fate].new(),
    is_lent: Table[PlaceId, Bool].new(),
    extractions: Map[StatementId, StatementId].new(),
    leave_remains: Set[StatementId].new(),
    problems: Vec[Problem].new(),
  }
}

pub fn Findings.reset(&mut self, graph: &Graph) {
  self.fates.refill(graph.statements.len(), Fate.Copy);
  self.is_lent.refill(graph.places.len(), false);
  if !self.extractions.is_empty() { self.extractions.clear(); }
  if !self.leave_remains.is_empty() { self.leave_remains.clear(); }
  self.problems.clear();
}

pub fn Findings.moves(&self, statement: StatementId) -> Bool {
  self.fates[statement] == Fate.Move || self.fates[statement] == Fate.Extract
}

/// True if the temporary that `access` names gives up its value, which it does not to a lent root.
pub fn Findings.consumes(&self, access: Access) -> Bool {
  access.kind == Use.Consume && self.fates[access.statement] != Fate.Lend
}

pub fn Problem.new(fault: Fault, place: PlaceId, at: Span, cause: Span) -> Problem {
  Problem{
    fault: fault,
    place: place,
    at: at,
    cause: cause,
    later: Later.Nothing,
    is_mutable: false,
  }
}

pub fn Findings.report(&mut self, fault: Fault, place: PlaceId, at: Span, cause: Span) {
  self.problems.push(Problem.new(fault, place, at, cause));
}
