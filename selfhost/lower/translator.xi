// Lowers one function of a flow graph: its entry, its blocks, and the jumps between them.
module selfhost.lower.translator

use selfhost.check.program.Inlining;
use selfhost.check.program.Instance;
use selfhost.check.typed.Body;
use selfhost.check.typed.LocalId;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId as FlowBlock;
use selfhost.flow.graph.Case;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.parameter_place;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.InlineHint;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Value;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Signature;
use selfhost.lower.acts.Provenance;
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
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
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

const WIDEST_LISTED_RANGE: UInt = 32;
const FEW_CASES: Int = 3;

pub fn Translator.translate(&mut self) {
  self.reset_roots();
  if self.names_variables() { self.frame.local_scopes = scopes_of_locals(self.body); }
  self.frame.blocks.refill(self.graph.blocks.len(), NO_BLOCK);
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
      self.confined_statement(statement);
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

fn Translator.begin_function(&mut self) {
  let body = self.body;
  // A user's raw pointers are not bound by the rules of borrowing.
  let promises = self.plan.options.optimise
    && (self.instance.origin == Origin.Library || body.regions.len() == 0);
  var signature = Signature.new(Convention.Xiom);
  for index in 0..body.parameter_count {
    self.out.add_parameter(&mut signature, body.locals.items[index].type_id, promises);
  }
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
  if self.plan.layouts.is_large(body.result) {
    self.place_root(RESULT, Location.at(self.out.builder.parameter(next), body.result));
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

fn Translator.switch(&mut self, subject: PlaceId, cases: Run[Case], otherwise: FlowBlock) {
  let is_enum = self.types.data_of(self.graph.type_of(subject)).is_some();
  let value = if is_enum {
    self.out.variant_of(self.locate(subject))
  } else {
    self.read(subject).first()
  };
  self.frame.cases.clear();
  self.frame.targets.clear();
  var has_ranges = false;
  for case in self.graph.cases.slice(cases) {
    if is_tested(case, cases.len()) {
      has_ranges = true;
      continue;
    }
    let target = self.block(case.target);
    for step in 0..case.high - case.low + 1 {
      self.frame.cases.push(case.low + step);
      self.frame.targets.push(target);
    }
  }
  let rest = if has_ranges { self.out.builder.block() } else { self.block(otherwise) };
  self.out.switch(value, &self.frame.cases, &self.frame.targets, rest);
  if has_ranges {
    self.out.builder.enter(rest);
    self.test_ranges(value, cases, otherwise);
  }
}

/// Whether a range is tested with a comparison, and not listed value by value.
fn is_tested(case: Case, case_count: Int) -> Bool {
  let width = (case.high - case.low) as UInt;
  width >= WIDEST_LISTED_RANGE || width > 0 && case_count <= FEW_CASES
}

fn Translator.test_ranges(&mut self, value: Value, cases: Run[Case], otherwise: FlowBlock) {
  for case in self.graph.cases.slice(cases) {
    if !is_tested(case, cases.len()) { continue; }
    let distance = self.out.builder.binary_constant(Binary.Subtract, value, case.low);
    let is_within = self.out.test(Condition.BelowEqual, distance, case.high - case.low);
    let next = self.out.builder.block();
    self.out.builder.branch(is_within, self.block(case.target), next);
    self.out.builder.enter(next);
  }
  self.jump(otherwise);
}
