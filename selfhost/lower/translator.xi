// Lowers one function of a flow graph: its entry, its blocks, and the jumps between them.
module selfhost.lower.translator

use selfhost.check.program.Inlining;
use selfhost.check.program.Instance;
use selfhost.check.program.InstanceKind;
use selfhost.check.typed.Body;
use selfhost.check.typed.LocalId;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId as FlowBlock;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.summaries.Summaries;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.InlineHint;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Value;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Signature;
use selfhost.lower.acts.Provenance;
use selfhost.lower.closures.is_guarded;
use selfhost.lower.confinement;
use selfhost.lower.debug.scopes_of_locals;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.nest.Nest;
use selfhost.lower.nest.OUTERMOST;
use selfhost.lower.nest.ScopeId;
use selfhost.lower.places.Root;
use selfhost.lower.places.Scalar;
use selfhost.lower.places;
use selfhost.lower.plan.Plan;
use selfhost.lower.statements;
use selfhost.lower.switches;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.Types;

/// The tables of the function being lowered, kept for the sake of their storage.
pub type Frame = {
  roots: Table[PlaceId, Root];
  scalars: Table[PlaceId, Scalar];
  blocks: Table[FlowBlock, BlockId];
  cases: Vec[Int];
  targets: Vec[BlockId];
  /// Of the confined blocks that the function is in, outermost first.
  checkpoints: Vec[Value];
  /// For the blocks that it enters.
  own_checkpoint: Value;
  provenances: Table[PlaceId, Provenance];
  local_scopes: Table[LocalId, Span];
}

pub fn Frame.new() -> Frame {
  Frame{
    roots: Table[PlaceId, Root].new(),
    scalars: Table[PlaceId, Scalar].new(),
    blocks: Table[FlowBlock, BlockId].new(),
    cases: Vec[Int].new(),
    targets: Vec[BlockId].new(),
    checkpoints: Vec[Value].new(),
    own_checkpoint: NO_VALUE,
    provenances: Table[PlaceId, Provenance].new(),
    local_scopes: Table[LocalId, Span].new(),
  }
}

pub type Translator = {
  out: &mut Emitter;
  frame: &mut Frame;
  plan: &Plan;
  summaries: &Summaries;
  types: &Types;
  names: &Names;
  graph: &Graph;
  nest: &Nest;
  id: InstanceId;
  instance: &Instance;
  body: &Body;
  /// The instance's own function, or one of its confined blocks.
  scope: ScopeId;
  raw_aliasing: Aliasing;
}

pub fn Translator.translate(&mut self) {
  if self.scope == OUTERMOST { self.reset_frame(); }
  self.frame.checkpoints.clear();
  self.frame.own_checkpoint = NO_VALUE;
  if self.scope == OUTERMOST { self.begin_function(); } else { self.begin_confined(); }
  self.out.checks_overflow =
    self.plan.options.checks_overflow && self.instance.origin != Origin.Library;
  let blocks = self.nest.blocks_of(self.graph, self.scope);
  for index in 0..blocks.len() {
    let block = blocks[index];
    if !self.out.builder.is_open() {
      // Jumps pass it by, or only a fault leads here, from a block that cannot have one.
      if self.frame.blocks[block] == NO_BLOCK { continue; }
      self.out.builder.enter(self.frame.blocks[block]);
    }
    self.translate_block(block, blocks.get(index + 1).unwrap_or(block));
  }
  if self.scope != OUTERMOST { self.forget_captures(); }
}

/// The instance's own function comes first, and its blocks then share these tables.
fn Translator.reset_frame(&mut self) {
  self.reset_roots();
  self.frame.blocks.refill(self.graph.blocks.len(), NO_BLOCK);
  if self.names_variables() { self.frame.local_scopes = scopes_of_locals(self.body); }
  if !self.nest.is_flat() { self.reset_provenances(); }
}

/// Where nothing else leads to `next`, the IR block is left open and goes on with that.
fn Translator.translate_block(&mut self, block: FlowBlock, next: FlowBlock) {
  let statements = self.graph.blocks[block].statements;
  for index in statements.start..statements.end - 1 {
    let statement = &self.graph.statements.items[index];
    self.out.builder.position = statement.span.start;
    if self.scope == OUTERMOST {
      self.statement(statement);
    } else {
      self.confined_statement(StatementId{ index });
    }
    if !self.out.temporaries.is_empty() { self.out.end_temporaries(); }
  }
  let last = &self.graph.statements.items[statements.end - 1];
  let runs_on = last.action is Action.Jump(target)
    && target == next
    && next != block
    && self.graph.blocks[next].entries == 1;
  if runs_on { return; }
  self.out.builder.position = last.span.start;
  self.terminator(block, last);
}

/// True for a closure whose captures a second call may change while it runs.
fn Translator.may_be_entered_again(&self) -> Bool {
  self.instance.kind is InstanceKind.Closure(_)
    && self.summaries.facts.is_fixed[self.id]
    && self.types.kind(self.body.locals.items[0].type_id) is Type.Borrow(captures, true)
    && !is_guarded(self.out.program, captures)
}

fn Translator.begin_function(&mut self) {
  let body = self.body;
  let promises = self.plan.options.optimise
    && (self.instance.origin == Origin.Library || !self.plan.exposes_borrows);
  var signature = Signature.new(Convention.Xiom);
  for index in 0..body.parameter_count {
    let is_promised = promises && !(index == 0 && self.may_be_entered_again());
    self.out.add_parameter(&mut signature, body.locals.items[index].type_id, is_promised);
  }
  self.out.add_hidden_parameters(&mut signature, &self.summaries.facts.own_credit(self.id));
  self.out.add_result(&mut signature, body.result);
  self.out.begin(self.plan.functions[self.id], signature, self.instance.span.start);
  self.out.builder.function.hint = match self.instance.traits.inlining {
    Inlining.Automatic => InlineHint.Default,
    Inlining.Always => InlineHint.Always,
    Inlining.Cold => InlineHint.Never,
  };
  var next = 0;
  for index in 0..body.parameter_count {
    let value = self.out.receive(body.locals.items[index].type_id, &mut next);
    self.take_parameter(parameter_place(index), value);
  }
  for root in self.graph.hidden_parameters {
    self.assign(root, Parts.one(self.out.builder.parameter(next)));
    next += 1;
  }
  if self.plan.layouts.is_large(body.result) {
    self.place_root(RESULT, Location.at(self.out.builder.parameter(next), body.result));
  }
  if self.summaries.crossings.first_thread_only.contains(&self.id) {
    self.out.require_thread(self.out.word(0));
  }
}

/// The caller keeps a bitwise argument, so a large one is copied before it is changed.
fn Translator.take_parameter(&mut self, root: PlaceId, value: Parts) {
  let place = &self.graph.places[root];
  let shape = self.types.shape(place.type_id);
  let needs_copy = shape.is_bitwise && (place.varies || shape.holds_cell);
  if self.plan.layouts.is_large(place.type_id) && !needs_copy {
    self.place_root(root, Location.at(value.first(), place.type_id));
  } else {
    self.assign(root, value);
  }
}

/// Where a block goes, if that is all that it does.
fn Translator.forwarding(&self, block: FlowBlock) -> Option[FlowBlock] {
  let first = self.graph.blocks[block].statements.start;
  if self.graph.statements.items[first].action is Action.Jump(target) { Some(target) } else { None }
}

/// The IR block for an edge to `wanted`.
pub fn Translator.block(&mut self, wanted: FlowBlock) -> BlockId {
  var block = wanted;
  if self.forwarding(wanted) is Some(target) && self.forwarding(target).is_none() {
    block = target;
  }
  if self.frame.blocks[block] == NO_BLOCK {
    let created = self.out.builder.block();
    self.frame.blocks[block] = created;
  }
  self.frame.blocks[block]
}

pub fn Translator.jump(&mut self, target: FlowBlock) { self.out.builder.jump(self.block(target)); }

fn Translator.terminator(&mut self, block: FlowBlock, statement: &Statement) {
  match statement.action {
    Action.Jump(target) => self.jump(target),
    Action.Branch(condition, then, otherwise) => {
      let value = self.scalar(condition);
      self.out.builder.branch(value, self.block(then), self.block(otherwise));
    }
    Action.Switch(cases, otherwise) => self.switch(statement.place, cases, otherwise),
    Action.Enter(region, body, fault) => self.enter(block, region, body, fault),
    Action.Leave(region, target) => self.leave(block, region, statement.place, target),
    Action.Return => {
      let is_large = self.plan.layouts.is_large(self.body.result);
      let value = if is_large { Parts.none() } else { self.read(RESULT) };
      self.out.return_value(self.body.result, value);
    }
    _ => self.out.builder.unreachable(),
  }
}
