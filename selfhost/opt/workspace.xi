// The function being optimised, and the analyses that passes share. A pass that changes control
// flow calls `refresh` before it returns, so the graph and the loops are always true between
// passes.
module selfhost.opt.workspace

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Graph;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.loops.Loops;
use selfhost.ir.variables.Variables;
use selfhost.opt.memory.places.Memory;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

pub type Workspace = {
  function: Function;
  graph: Graph;
  loops: Loops;
  variables: Variables;
  /// True only of the function as it was when a pass last called `analyse`.
  memory: Memory;
  /// The block of each value, or `NO_BLOCK`, as of the last `find_homes`.
  homes: Table[Value, BlockId];
  is_likely: Table[BlockId, Bool];
}

pub fn Workspace.refresh(&mut self) {
  self.graph.compute(&mut self.function);
  self.loops.compute(&self.function, &self.graph);
}

/// Takes effect at the next `substitute` or `resolve`.
pub fn Workspace.replace(&mut self, old: Value, new: Value) {
  self.variables.substitution.replace(old, new);
}

pub fn Workspace.substitute(&mut self) { self.variables.substitution.apply(&mut self.function); }

pub fn Workspace.resolve(&mut self) { self.variables.resolve(&mut self.function, &self.graph); }

pub fn Workspace.find_homes(&mut self) {
  self.homes.refill(self.function.values.len(), NO_BLOCK);
  for block in self.function.layout {
    for value in self.function.parameters(block) { self.homes[value] = block; }
    for value in self.function.body(block) { self.homes[value] = block; }
  }
}

/// Whether `value` is made outside the loop. One made since `find_homes` counts as outside.
pub fn Workspace.is_outside(&self, id: LoopId, value: Value) -> Bool {
  if value.index as Int >= self.homes.len() { return true; }
  let home = self.homes[value];
  home == NO_BLOCK || !self.loops.contains(id, home)
}

pub fn Function.is_cold(&self, block: BlockId) -> Bool {
  self.blocks[block].is_cold || self.blocks[block].is_unlikely || self.never_leaves(block)
}

/// The operand of the block's terminator, if that is a branch.
pub fn Function.branch_condition(&self, block: BlockId) -> Option[Value] {
  let terminator = &self.values[self.terminator(block)];
  if terminator.op is Op.Branch { Some(terminator.first) } else { None }
}

pub fn Function.ends_with_jump(&self, block: BlockId) -> Bool {
  self.values[self.terminator(block)].op is Op.Jump
}

/// `value` as `base + offset`, where the offset is a constant and may be zero.
pub fn Function.split_sum(&self, value: Value) -> (Value, Int) {
  let sum = &self.values[value];
  if sum.op is Op.Binary(Binary.Add) && self.as_constant(sum.second) is Some(offset) {
    return (sum.first, offset);
  }
  (value, 0)
}

/// Adds an instruction to the body that is being pushed.
pub fn Function.emit(
  &mut self,
  op: Op,
  ty: Type,
  first: Value,
  second: Value,
  site: Site,
) -> Value {
  let value = self.values.add(Instruction{
    op: op,
    first: first,
    second: second,
    third: NO_VALUE,
    site: site,
    ty: ty,
  });
  self.push(value);
  value
}

pub fn Function.emit_unary(&mut self, operator: Unary, ty: Type, of: Value, site: Site) -> Value {
  self.emit(Op.Unary(operator), ty, of, NO_VALUE, site)
}

pub fn Function.emit_binary(
  &mut self,
  operator: Binary,
  left: Value,
  right: Value,
  site: Site,
) -> Value {
  self.emit(Op.Binary(operator), self.type_of(left), left, right, site)
}

/// The same, but in no block yet.
pub fn Function.add_binary(
  &mut self,
  operator: Binary,
  left: Value,
  right: Value,
  site: Site,
) -> Value {
  let value = self.emit_binary(operator, left, right, site);
  self.schedule.items.pop();
  value
}

pub fn Function.emit_with_constant(
  &mut self,
  operator: Binary,
  left: Value,
  right: Int,
  site: Site,
) -> Value {
  self.emit_binary(operator, left, self.add_constant(self.type_of(left), right), site)
}

pub fn Function.emit_compare(
  &mut self,
  condition: Condition,
  left: Value,
  right: Value,
  site: Site,
) -> Value {
  self.emit(Op.Compare(condition), Type.I32, left, right, site)
}

pub fn Function.emit_select(
  &mut self,
  condition: Value,
  if_true: Value,
  if_false: Value,
  site: Site,
) -> Value {
  let value = self.emit(Op.Select, self.type_of(if_true), condition, if_true, site);
  self.values[value].third = if_false;
  value
}

/// Ends the body that has been pushed since `start` with a jump, and gives it to `block`.
pub fn Function.end_with_jump(&mut self, block: BlockId, start: Int, edge: Edge, site: Site) {
  self.emit(Op.Jump, Type.Void, NO_VALUE, NO_VALUE, site);
  self.set_body(block, start);
  self.blocks[block].edges = Ids[EdgeId]{ start: 0, end: 0 };
  self.add_edge(block, edge.target, edge.arguments);
}

/// The same with a branch, which takes the first edge if `condition` holds.
pub fn Function.end_with_branch(
  &mut self,
  block: BlockId,
  start: Int,
  condition: Value,
  edges: [2]Edge,
  site: Site,
) {
  self.emit(Op.Branch, Type.Void, condition, NO_VALUE, site);
  self.set_body(block, start);
  self.blocks[block].edges = Ids[EdgeId]{ start: 0, end: 0 };
  for edge in edges { self.add_edge(block, edge.target, edge.arguments); }
}

/// A new block that takes the same parameters as `target`, and passes them on to it.
pub fn Function.add_forwarder(&mut self, target: BlockId) -> BlockId {
  let block = self.add_block();
  let model = self.blocks[target].parameters;
  let start = self.schedule_end();
  let arguments = Run[Value]{ start: self.operands.items.len() as Int32, count: model.count };
  for index in 0..model.len() {
    let parameter = self.add_leaf(Op.Parameter, self.type_of(self.schedule.at(model, index)));
    self.push(parameter);
    self.operands.items.push(parameter);
  }
  self.blocks[block].parameters = self.pushed_since(start);
  self.blocks[block].is_cold = self.blocks[target].is_cold;
  let site = self.values[self.body(target)[0]].site;
  self.end_with_jump(
    block,
    self.schedule_end(),
    Edge{ target: target, arguments: arguments },
    site,
  );
  block
}

/// Puts `values` just before the terminator of `block`.
pub fn Function.insert_at_end(&mut self, block: BlockId, values: Slice[Value]) {
  if values.is_empty() { return; }
  let body = self.blocks[block].body;
  let start = self.schedule_end();
  self.push_run(Run[Value]{ count: body.count - 1, ..body });
  for value in values { self.push(value); }
  self.push(self.terminator(block));
  self.set_body(block, start);
}

/// A copy of `operands`, which belong to the target of `edge`, with the edge's arguments in place
/// of that block's parameters.
pub fn Function.pass_through(&mut self, edge: Edge, operands: Run[Value]) -> Run[Value] {
  let arguments = self.copy_operands(operands);
  for index in 0..arguments.len() {
    let argument = self.operands.at(arguments, index);
    if self.parameters(edge.target).index_of(&argument) is Some(number) {
      self.operands.set(arguments, index, self.operands.at(edge.arguments, number));
    }
  }
  arguments
}

pub fn Function.edges_agree(&self, left: Edge, right: Edge) -> Bool {
  left.target == right.target
    && self.operands.slice(left.arguments) == self.operands.slice(right.arguments)
}
