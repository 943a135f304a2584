// Builds the graph of one body. This file holds the state, and the ways to add to the graph.
//
// An operand that names a place is read only by the statement that uses it. Until then it waits on
// a stack, and is copied to a temporary just if something that could change the place comes first:
//
//   x * (y + 1)     t1 = y + 1;  t2 = x * t1
//   x * next()      t1 = x;  t2 = next();  t3 = t1 * t2
//
// Code that nothing reaches is walked like any other, and leaves no statements.
module selfhost.flow.builder

use selfhost.check.program.Program;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.LocalId;
use selfhost.check.typed.NOTHING;
use selfhost.check.typed.PatternId;
use selfhost.check.typed.RegionId;
use selfhost.flow.bindings.Forms;
use selfhost.flow.calls;
use selfhost.flow.control;
use selfhost.flow.expressions;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Block;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.ENTRY;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.matches;
use selfhost.flow.patterns;
use selfhost.flow.scopes.Cleanup;
use selfhost.flow.scopes.Exit;
use selfhost.source.span.Span;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;
use selfhost.types.types.UNIT;

/// What a local's name stands for. Each use of a binding that is a part of its subject touches
/// `watch`, which is otherwise `NO_PLACE`.
pub type Meaning = { place: PlaceId; watch: PlaceId; }

/// Where `break` and `continue` go for one loop or label, and where a `break` puts its value.
pub type Target = { node: ExprId; end: BlockId; next: BlockId; value: PlaceId; }

/// A binding pattern, and the place that it matched.
pub type Matched = { pattern: PatternId; place: PlaceId; }

/// Which analyses a graph needs.
pub type Needs = { owners: Bool; views: Bool; assignments: Bool; }

pub type Builder = {
  program: &Program;
  facts: &Facts;
  body: &Body;
  graph: &mut Graph;
  forms: &Forms;
  needs: Needs;
  meanings: Table[LocalId, Meaning];

  /// Of the place that was named last, for the copies that `settle` makes.
  span: Span;
  block: BlockId;
  is_reachable: Bool;
  region: Option[RegionId];
  fault: BlockId;
  return_block: BlockId;

  pending: Vec[Operand];
  /// The operands before this one can no longer change.
  settled: Int;
  /// The argument that the call in hand bequeaths, or `NOTHING`.
  bequest: ExprId;
  cleanups: Vec[Cleanup];
  /// Where the innermost block's `defer`s start among the cleanups.
  first_defer: Option[Int];
  exits: Vec[Exit];
  targets: Vec[Target];
  matched: Vec[Matched];
  /// The condition in hand has an `is` under a `!`.
  binds_when_false: Bool;
}

/// Fills `graph` for `instance`, with each `Take` still open and a `Drop` at every end of scope.
pub fn build(
  program: &Program,
  facts: &Facts,
  instance: InstanceId,
  forms: &Forms,
  graph: &mut Graph,
) -> Needs {
  let body = &program.instances[instance].body;
  let unbound = Meaning{ place: NO_PLACE, watch: NO_PLACE };
  graph.clear();
  graph.parameter_count = body.parameter_count;
  var builder = Builder{
    program: program,
    facts: facts,
    body: body,
    graph: graph,
    forms: forms,
    needs: Needs{ owners: false, views: false, assignments: false },
    meanings: Table[LocalId, Meaning].filled(body.locals.len(), unbound),
    span: program.instances[instance].span,
    block: ENTRY,
    is_reachable: false,
    region: None,
    fault: ENTRY,
    return_block: ENTRY,
    pending: Vec[Operand].new(),
    settled: 0,
    bequest: NOTHING,
    cleanups: Vec[Cleanup].new(),
    first_defer: None,
    exits: Vec[Exit].new(),
    targets: Vec[Target].new(),
    matched: Vec[Matched].new(),
    binds_when_false: false,
  };
  builder.function();
  builder.needs
}

fn Builder.function(&mut self) {
  self.graph.add_root(Step.Temporary, UNIT);
  self.root(Step.Temporary, self.body.result);
  let entry = self.new_block();
  self.return_block = self.new_block();
  self.reach(entry);
  self.begin(entry);
  for position in 0..self.body.parameter_count {
    let local = LocalId{ index: position as Int32 };
    let place = self.graph.add_root(Step.Variable(local), self.body.locals[local].type_id);
    self.graph.places[place].is_assigned = true;
    self.meanings[local].place = place;
    self.own(place);
  }
  let span = self.span_of(self.body.root);
  for position in 0..self.body.parameter_count {
    let local = LocalId{ index: position as Int32 };
    if self.is_reassigned_owner(local) {
      let variable = self.variable(local);
      self.take(variable, parameter_place(position), Taking.Silent, self.body.locals[local].span);
      self.own(variable);
    }
  }
  self.evaluate(self.result_place(), self.body.root);
  self.close(0, span);
  self.land(0, self.return_block);
  self.continue_in(self.return_block, span);
  self.finish(RESULT, Action.Return, closing(span));
}

/// Such a parameter is a variable apart from its argument, which can then be lent to it.
fn Builder.is_reassigned_owner(&self, parameter: LocalId) -> Bool {
  let body = self.body;
  body.locals[parameter].is_changed
    && self.facts.may_owe(self.program, body.locals[parameter].type_id)
    && body.regions.len() == 0
    && body.exprs.items.any(
      |expr| expr.kind is ExprKind.Assign(place, _)
        && body.exprs[place].kind == ExprKind.Local(parameter),
    )
}

/// The last byte of `span`, which for a block is its brace.
pub fn closing(span: Span) -> Span {
  var last = span;
  if span.end.offset > span.start.offset { last.start.offset = span.end.offset - 1; }
  last
}

pub fn Builder.result_place(&self) -> PlaceId {
  if self.body.result.index <= UNIT.index { NO_PLACE } else { RESULT }
}

pub fn Builder.span_of(&self, expr: ExprId) -> Span { self.body.exprs[expr].span }

pub fn Builder.type_of(&self, expr: ExprId) -> TypeId { self.body.exprs[expr].type_id }

pub fn Builder.is_bitwise(&self, type_id: TypeId) -> Bool {
  type_id.is_number() || self.program.types.shape(type_id).is_bitwise
}

pub fn Builder.is_view(&self, type_id: TypeId) -> Bool {
  !type_id.is_number() && self.program.types.shape(type_id).is_view
}

pub fn Builder.root(&mut self, step: Step, type_id: TypeId) -> PlaceId {
  if !type_id.is_number() && self.facts.slots[type_id].count > 0 { self.needs.views = true; }
  self.graph.add_root(step, type_id)
}

pub fn Builder.temporary(&mut self, type_id: TypeId) -> PlaceId {
  self.root(Step.Temporary, type_id)
}

/// The root of a local, new each time its declaration is walked.
pub fn Builder.variable(&mut self, local: LocalId) -> PlaceId {
  let place = self.root(Step.Variable(local), self.body.locals[local].type_id);
  self.meanings[local] = Meaning{ place: place, watch: NO_PLACE };
  place
}

// Statements.

pub fn Builder.emit(&mut self, place: PlaceId, action: Action, span: Span) {
  if self.is_reachable {
    self.graph.statements.add(Statement{ action: action, place: place, span: span });
  }
}

/// Adds a statement that gives `place` a value and changes nothing else.
pub fn Builder.write(&mut self, place: PlaceId, action: Action, span: Span) {
  let written = &mut self.graph.places[place];
  if written.depth == 0 {
    written.varies = written.varies || written.is_assigned;
    written.is_assigned = true;
  } else {
    self.note_change(place);
  }
  self.emit(place, action, span);
}

/// Like `write`, for an action that may have other effects.
pub fn Builder.perform(&mut self, place: PlaceId, action: Action, span: Span) {
  self.settle();
  self.write(place, action, span);
}

pub fn Builder.note_change(&mut self, place: PlaceId) {
  let part = self.graph.places[place];
  if !part.is_indirect { self.graph.places[part.root].varies = true; }
}

pub fn Builder.note_borrow(&mut self, place: PlaceId, mutable: Bool) {
  let part = self.graph.places[place];
  self.needs.views = true;
  if !part.is_indirect { self.graph.places[part.root].is_borrowed = true; }
  if mutable || self.program.types.shape(part.type_id).holds_cell { self.note_change(place); }
}

// Pending operands.

/// Reads now each waiting operand whose place might change.
pub fn Builder.settle(&mut self) {
  while self.settled < self.pending.len() {
    let operand = self.pending[self.settled];
    self.pending[self.settled] = self.fix(operand);
    self.settled += 1;
  }
}

/// An operand that keeps the value which `operand` has now.
pub fn Builder.fix(&mut self, operand: Operand) -> Operand {
  if operand is Operand.Place(place) && !self.is_stable(place) {
    return Operand.Place(self.copy(place));
  }
  operand
}

fn Builder.is_stable(&self, place: PlaceId) -> Bool {
  match self.graph.places[place].step {
    Step.Temporary => true,
    Step.Variable(local) => {
      let declared = &self.body.locals[local];
      !declared.is_changed && !self.graph.places[place].varies
    }
    _ => false,
  }
}

/// A temporary with the bytes of `place`.
pub fn Builder.copy(&mut self, place: PlaceId) -> PlaceId {
  let copy = self.temporary(self.graph.type_of(place));
  self.write(copy, Action.Use(Operand.Place(place)), self.span);
  copy
}

pub fn Builder.truncate(&mut self, mark: Int) {
  self.pending.truncate(mark);
  self.settled = self.settled.min(mark);
}

pub fn Builder.pop(&mut self) -> Operand {
  let top = self.pending.len() - 1;
  let operand = self.pending[top];
  self.truncate(top);
  operand
}

// Blocks.

pub fn Builder.new_block(&mut self) -> BlockId {
  self.graph.blocks.add(Block{
    statements: Ids[StatementId]{ start: 0, end: 0 },
    region: None,
    fault: ENTRY,
    entries: 0,
  })
}

pub fn Builder.reach(&mut self, target: BlockId) { self.graph.blocks[target].entries += 1; }

/// Makes `block` the current one. All its edges but a loop's must be known.
pub fn Builder.begin(&mut self, block: BlockId) {
  self.block = block;
  self.is_reachable = self.graph.blocks[block].entries > 0;
  if !self.is_reachable { return; }
  self.graph.order.push(block);
  let start = self.graph.statements.next_id().index;
  let begun = &mut self.graph.blocks[block];
  begun.statements.start = start;
  begun.region = self.region;
  begun.fault = self.fault;
}

/// Ends the current block with `action`, whose targets the caller has reached.
pub fn Builder.finish(&mut self, place: PlaceId, action: Action, span: Span) {
  if !self.is_reachable { return; }
  self.settle();
  self.emit(place, action, span);
  self.graph.blocks[self.block].statements.end = self.graph.statements.next_id().index;
  self.is_reachable = false;
}

pub fn Builder.jump(&mut self, target: BlockId, span: Span) {
  if self.is_reachable { self.reach(target); }
  self.finish(NO_PLACE, Action.Jump(target), span);
}

/// Falls through into `block`.
pub fn Builder.continue_in(&mut self, block: BlockId, span: Span) {
  self.jump(block, span);
  self.begin(block);
}

pub fn Builder.branch(&mut self, test: Operand, then: BlockId, otherwise: BlockId, span: Span) {
  if !self.is_reachable { return; }
  self.reach(then);
  self.reach(otherwise);
  self.finish(NO_PLACE, Action.Branch(test, then, otherwise), span);
}
