// Copies blocks, for threading, rotation and versioning.
//
// A copy does what its original does, so a pass may send any edge to either. That breaks SSA: a
// later use of the original's value now means "whichever of the two ran last". So each value and
// its copies are made one variable, and `repair` reads that variable at every use in another block.
module selfhost.opt.branches.duplicate

use selfhost.ir.function.Block;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.variables.Variable;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

const NO_VARIABLE: Variable = Variable{ index: -1 };

pub type Duplicator = {
  /// The variable of each value that has been copied, or is a copy.
  families: Table[Value, Variable];
  /// The latest copy of each value.
  copies: Table[Value, Value];
  block_copies: Table[BlockId, BlockId];
  is_active: Bool;
}

/// A copy of `block` that nothing leads to yet. Given an edge, it just jumps along that one.
pub fn Duplicator.duplicate(
  &mut self,
  work: &mut Workspace,
  block: BlockId,
  only_edge: Option[EdgeId],
) -> BlockId {
  self.activate(work);
  let original = work.function.blocks[block];
  let copy = work.function.add_block();
  work.function.blocks[copy] = Block{ edges: Ids[EdgeId]{ start: 0, end: 0 }, ..original };
  work.function.blocks[copy].parameters = self.copy_values(work, original.parameters, block, copy);
  work.function.blocks[copy].body = self.copy_values(work, original.body, block, copy);
  let edges = match only_edge {
    Some(edge) => Ids[EdgeId]{ start: edge.index, end: edge.index + 1 },
    None => original.edges,
  };
  for id in edges {
    let edge = work.function.edges[id];
    let arguments = self.copy_operands(work, edge.arguments, block);
    work.function.add_edge(copy, edge.target, arguments);
  }
  if only_edge is Some(_) {
    let edge = work.function.edges_of(copy).at(0);
    work.function.keep_only_edge(copy, edge);
  }
  copy
}

/// A copy of a whole loop, which leaves by the same exits.
pub fn Duplicator.duplicate_loop(&mut self, work: &mut Workspace, id: LoopId) {
  self.block_copies.items.resize(work.function.blocks.len(), NO_BLOCK);
  for index in 0..work.loops.blocks(id).len() {
    let block = work.loops.blocks(id)[index];
    self.block_copies[block] = self.duplicate(work, block, None);
  }
  for block in work.loops.blocks(id) {
    for edge in work.function.edges_of(self.copy_of(block)) {
      let target = work.function.edges[edge].target;
      if work.loops.contains(id, target) {
        work.function.edges[edge].target = self.copy_of(target);
      }
    }
  }
}

/// Of a block in the loop that was copied last.
pub fn Duplicator.copy_of(&self, block: BlockId) -> BlockId { self.block_copies[block] }

pub fn Duplicator.copy_of_value(&self, value: Value) -> Value { self.copies[value] }

pub fn Duplicator.copy_of_edge(&self, function: &Function, original: Incoming) -> EdgeId {
  let number = original.edge.index - function.edges_of(original.source).start;
  function.edges_of(self.copy_of(original.source)).at(number)
}

/// Says that, after `block`, `twin` is what a use of `value` means.
pub fn Duplicator.stand_in(
  &mut self,
  work: &mut Workspace,
  value: Value,
  block: BlockId,
  twin: Value,
) {
  self.activate(work);
  work.variables.set(block, self.family(work, value, work.homes[value]), twin);
}

fn Duplicator.family(&mut self, work: &mut Workspace, value: Value, home: BlockId) -> Variable {
  if self.families[value] == NO_VARIABLE {
    self.families[value] = work.variables.declare(work.function.type_of(value));
    work.variables.set(home, self.families[value], value);
  }
  self.families[value]
}

fn Duplicator.activate(&mut self, work: &mut Workspace) {
  if !self.is_active {
    self.is_active = true;
    self.families.clear();
    work.find_homes();
  }
  self.cover_values(work);
}

/// Makes room for the values that the pass has made.
fn Duplicator.cover_values(&mut self, work: &mut Workspace) {
  let count = work.function.values.len();
  self.families.items.resize(count, NO_VARIABLE);
  self.copies.items.resize(count, NO_VALUE);
  work.homes.items.resize(count, NO_BLOCK);
}

fn Duplicator.copy_values(
  &mut self,
  work: &mut Workspace,
  run: Run[Value],
  block: BlockId,
  copy: BlockId,
) -> Run[Value] {
  let start = work.function.schedule_end();
  for index in 0..run.len() {
    let value = work.function.schedule.at(run, index);
    var instruction = work.function.values[value];
    instruction.first = self.operand(work, instruction.first, block);
    instruction.second = self.operand(work, instruction.second, block);
    instruction.third = self.operand(work, instruction.third, block);
    let arguments = self.copy_operands(work, instruction.op.arguments(), block);
    instruction.op = instruction.op.with_arguments(arguments);
    let twin = work.function.values.add(instruction);
    work.function.push(twin);
    if instruction.ty != Type.Void {
      work.variables.set(copy, self.family(work, value, block), twin);
    }
    self.copies[value] = twin;
    self.copies.add(NO_VALUE);
    self.families.add(self.families[value]);
    work.homes.add(copy);
  }
  work.function.pushed_since(start)
}

fn Duplicator.operand(&self, work: &Workspace, value: Value, block: BlockId) -> Value {
  if work.homes[value] == block { self.copies[value] } else { value }
}

fn Duplicator.copy_operands(
  &self,
  work: &mut Workspace,
  run: Run[Value],
  block: BlockId,
) -> Run[Value] {
  let copy = work.function.copy_operands(run);
  for index in 0..copy.len() {
    let operand = self.operand(work, work.function.operands.at(copy, index), block);
    work.function.operands.set(copy, index, operand);
  }
  copy
}

/// Restores SSA and the graph. False if nothing was copied.
pub fn Duplicator.repair(&mut self, work: &mut Workspace) -> Bool {
  if !self.is_active { return false; }
  self.is_active = false;
  self.cover_values(work);
  work.refresh();
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    let body = work.function.blocks[block].body;
    for index in 0..body.len() {
      let value = work.function.schedule.at(body, index);
      var instruction = work.function.values[value];
      instruction.first = self.current(work, instruction.first, block);
      instruction.second = self.current(work, instruction.second, block);
      instruction.third = self.current(work, instruction.third, block);
      work.function.values[value] = instruction;
      self.repair_operands(work, instruction.op.arguments(), block);
    }
    for edge in work.function.edges_of(block) {
      self.repair_operands(work, work.function.edges[edge].arguments, block);
    }
  }
  work.resolve();
  true
}

#[inline]
fn Duplicator.current(&self, work: &mut Workspace, value: Value, block: BlockId) -> Value {
  let family = self.families[value];
  if family == NO_VARIABLE || work.homes[value] == block { return value; }
  work.variables.get(&mut work.function, block, family)
}

#[inline]
fn Duplicator.repair_operands(&self, work: &mut Workspace, run: Run[Value], block: BlockId) {
  for index in 0..run.len() {
    let operand = self.current(work, work.function.operands.at(run, index), block);
    work.function.operands.set(run, index, operand);
  }
}
