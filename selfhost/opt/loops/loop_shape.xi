// The forms of loops that the loop passes look for.
module selfhost.opt.loops.loop_shape

use selfhost.ir.function.BlockId;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.values.prove.Test;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// Makes preheaders, `homes` and `memory` ready. False if there are no loops.
pub fn Workspace.prepare_loops(&mut self, callees: &Callees) -> Bool {
  if !self.graph.has_loops { return false; }
  add_preheaders(self);
  self.find_homes();
  self.memory.analyse(&self.function, callees);
  true
}

/// Gives every loop a *preheader*: the one block that enters it, and does nothing else after.
pub fn add_preheaders(work: &mut Workspace) {
  let block_count = work.function.blocks.len();
  for id in work.loops.ids() {
    let header = work.loops[id].header;
    let predecessors = work.graph.predecessors(header);
    let count = predecessors.len();
    let is_only_entrance = work.graph.is_back_edge(predecessors[count - 2].source, header);
    if is_only_entrance && work.function.ends_with_jump(predecessors[count - 1].source) {
      continue;
    }
    let preheader = work.function.add_forwarder(header);
    for incoming in predecessors {
      if !work.graph.is_back_edge(incoming.source, header) {
        work.function.edges[incoming.edge].target = preheader;
      }
    }
    // With one entrance, it can take the arguments as they are.
    if is_only_entrance {
      let entrance = predecessors[count - 1].edge;
      let onward = work.function.edges_of(preheader).at(0);
      work.function.edges[onward].arguments = work.function.edges[entrance].arguments;
      work.function.edges[entrance].arguments = Run[Value].empty();
      work.function.blocks[preheader].parameters = Run[Value].empty();
    }
  }
  if work.function.blocks.len() > block_count { work.refresh(); }
}

/// The one edge of `block` that stays in the loop, if it is a branch whose other edge leaves.
pub fn staying_edge(work: &Workspace, id: LoopId, block: BlockId) -> Option[Int] {
  work.function.branch_condition(block)?;
  let first_stays = work.loops.contains(id, work.function.edge(block, 0).target);
  let second_stays = work.loops.contains(id, work.function.edge(block, 1).target);
  if first_stays == second_stays { None } else { Some(second_stays as Int) }
}

/// Whether `block`, which has a staying edge, leaves only for a panic or the like.
pub fn is_check(function: &Function, block: BlockId, staying: Int) -> Bool {
  function.is_cold(function.edge(block, 1 - staying).target)
}

pub fn Workspace.any_loop(&self, test: impl fn(LoopId) -> Bool) -> Bool {
  for id in self.loops.ids() {
    if test(id) { return true; }
  }
  false
}

pub fn Workspace.any_in_loop(&self, id: LoopId, test: impl fn(Value) -> Bool) -> Bool {
  for block in self.loops.blocks(id) {
    for value in self.function.body(block) {
      if test(value) { return true; }
    }
  }
  false
}

/// Whether the loop checks the bounds of `index`, or it plus a constant.
pub fn Workspace.is_compared(&self, id: LoopId, index: Value) -> Bool {
  self.any_in_loop(id, |value| {
    let test = &self.function.values[value];
    test.op is Op.Compare(Condition.Below | Condition.AboveEqual)
      && self.function.split_sum(test.first).0 == index
  })
}

/// Whether any turn may make a call, or do something else that has to keep its place.
pub fn Workspace.may_stop(&self, id: LoopId) -> Bool {
  self.any_in_loop(id, |value| self.function.values[value].op.may_stop())
}

/// Whether it is an innermost loop that may be worth work beforehand.
pub fn Workspace.may_run_long(&self, id: LoopId) -> Bool {
  let header = self.loops[id].header;
  self.loops[id].is_innermost
    && !self.function.blocks[header].is_brief
    && !self.function.is_cold(header)
}

/// Whether only a panic leaves the loop before its end. A search often ends in its first few turns.
pub fn Workspace.runs_to_end(&self, id: LoopId) -> Bool {
  let latch = self.graph.predecessors(self.loops[id].header)[0].source;
  self.loops.blocks(id).all(|block| {
    block == latch
      || !self.can_leave(id, block)
      || staying_edge(self, id, block) is Some(staying) && is_check(&self.function, block, staying)
  })
}

pub fn Workspace.preheader(&self, id: LoopId) -> BlockId {
  self.graph.dominator(self.loops[id].header)
}

/// The last block that every turn of the loop passes through.
pub fn Workspace.last_certain_block(&self, id: LoopId) -> BlockId {
  let header = self.loops[id].header;
  var last = self.graph.predecessors(header)[0].source;
  for incoming in self.graph.predecessors(header) {
    if self.graph.is_back_edge(incoming.source, header) {
      last = self.graph.common_dominator(last, incoming.source);
    }
  }
  last
}

pub fn Workspace.can_leave(&self, id: LoopId, block: BlockId) -> Bool {
  for edge in self.function.edges_of(block) {
    if !self.loops.contains(id, self.function.edges[edge].target) { return true; }
  }
  false
}

/// Whether control may never come out of the instruction, or it may fault.
pub fn Op.may_stop(&self) -> Bool {
  match *self {
    Op.Load(access) | Op.Store(access) => access.is_volatile,
    Op.CopyMemory(is_volatile) | Op.MoveMemory(is_volatile) | Op.FillMemory(is_volatile) =>
      is_volatile,
    Op.DivideVolatile | Op.Atomic(_) => true,
    _ => self.is_call(),
  }
}

/// Whether a pure instruction is harmless whatever its operands are.
pub fn Function.can_speculate(&self, instruction: &Instruction) -> Bool {
  if instruction.op is Op.Binary(operator) && operator.is_division() {
    return self.as_constant(instruction.second) is Some(bits) && bits != 0 && bits != -1;
  }
  instruction.op.is_pure()
}

/// A rotated loop with a preheader and one latch, which goes round again while `counter + step`
/// stands in `condition` to `limit`. `step` and `limit` do not change in it. A loop that tests
/// its counter before the step, as `..=` does, is such a loop only if `limit + step` fits.
pub type Counted = {
  id: LoopId;
  header: BlockId;
  latch: BlockId;
  entrance: EdgeId;
  back_edge: EdgeId;
  counter: Value;
  step: Value;
  condition: Condition;
  limit: Value;
}

/// Needs preheaders and `homes`.
pub fn Workspace.as_counted(&self, id: LoopId) -> Option[Counted] {
  let header = self.loops[id].header;
  let predecessors = self.graph.predecessors(header);
  if predecessors.len() != 2 { return None; }
  staying_edge(self, id, predecessors[0].source)?;
  var test = test_on_edge(&self.function, predecessors[0])?;
  if self.is_outside(id, test.left) {
    test = Test{ condition: test.condition.swapped(), left: test.right, right: test.left };
  }
  let back_edge = predecessors[0].edge;
  let arguments = self.function.operands.slice(self.function.edges[back_edge].arguments);
  let parameters = self.function.parameters(header);
  if parameters.index_of(&test.left) is Some(early) {
    let condition = match (test.condition, self.function.split_sum(arguments[early]).1) {
      (Condition.Less, 1) => Condition.LessEqual,
      (Condition.Greater, -1) => Condition.GreaterEqual,
      _ => return None,
    };
    test = Test{ condition, left: arguments[early], ..test };
  }
  let counter = parameters[arguments.index_of(&test.left)?];
  if !self.is_outside(id, test.right) { return None; }
  Some(Counted{
    id: id,
    header: header,
    latch: predecessors[0].source,
    entrance: predecessors[1].edge,
    back_edge: back_edge,
    counter: counter,
    step: self.step_of(id, counter, test.left)?,
    condition: test.condition,
    limit: test.right,
  })
}

/// What `next` adds to `parameter`, if that does not change in the loop.
pub fn Workspace.step_of(&self, id: LoopId, parameter: Value, next: Value) -> Option[Value] {
  let sum = &self.function.values[next];
  if sum.op != Op.Binary(Binary.Add) || sum.first != parameter && sum.second != parameter {
    return None;
  }
  let step = if sum.first == parameter { sum.second } else { sum.first };
  if self.is_outside(id, step) { Some(step) } else { None }
}

/// What `edge` passes for `parameter`.
pub fn Function.argument_for(&self, edge: EdgeId, parameter: Value) -> Value {
  let index = self.parameters(self.edges[edge].target).index_of(&parameter).unwrap();
  self.operands.at(self.edges[edge].arguments, index)
}

/// Whether every turn makes a call.
pub fn Workspace.makes_calls(&self, id: LoopId) -> Bool {
  var block = self.last_certain_block(id);
  while self.loops.contains(id, block) {
    for value in self.function.body(block) {
      if self.function.values[value].op.is_call() { return true; }
    }
    block = self.graph.dominator(block);
  }
  false
}

pub fn Workspace.loop_cost(&self, id: LoopId) -> Int {
  var cost: Int32 = 0;
  for block in self.loops.blocks(id) { cost += self.function.cost(block); }
  cost
}

pub fn Workspace.has_checks(&self, id: LoopId) -> Bool {
  for block in self.loops.blocks(id) {
    if staying_edge(self, id, block) is Some(staying) && is_check(&self.function, block, staying) {
      return true;
    }
  }
  false
}
