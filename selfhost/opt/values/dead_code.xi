// Removes the instructions and block parameters that nothing with an effect depends on.
module selfhost.opt.values.dead_code

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

/// Which parameter of which block a value is.
type Seat = { block: BlockId; index: Int32; }

pub type DeadCode = {
  is_live: Table[Value, Bool];
  seats: Table[Value, Seat];
  pending: Vec[Value];
}

/// One walk backwards meets the users of a value before it, except along back edges. What those
/// keep alive is then followed one value at a time.
pub fn DeadCode.run(&mut self, work: &mut Workspace) {
  let count = work.function.layout.len();
  self.is_live.refill(work.function.values.len(), false);
  for index in 1..count + 1 {
    self.mark_block(&work.function, work.function.layout[count - index]);
  }
  if work.graph.has_loops { self.follow_back_edges(work); }
  for index in 0..count {
    let block = work.function.layout[index];
    self.sweep_body(&mut work.function, block);
    if block != ENTRY { self.sweep_parameters(work, block); }
  }
}

fn DeadCode.mark_block(&mut self, function: &Function, block: BlockId) {
  for id in function.edges_of(block) {
    let edge = function.edges[id];
    for index in 0..edge.arguments.len() {
      if self.is_live[function.parameters(edge.target)[index]] {
        self.is_live[function.operands.at(edge.arguments, index)] = true;
      }
    }
  }
  let body = function.body(block);
  for index in 1..body.len() + 1 {
    let value = body[body.len() - index];
    let instruction = &function.values[value];
    if !instruction.op.is_removable() {
      self.is_live[value] = true;
      for argument in function.operands.slice(instruction.op.arguments()) {
        self.is_live[argument] = true;
      }
    } elif !self.is_live[value] {
      continue;
    }
    self.is_live[instruction.first] = true;
    self.is_live[instruction.second] = true;
    self.is_live[instruction.third] = true;
  }
}

fn DeadCode.follow_back_edges(&mut self, work: &Workspace) {
  let function = &work.function;
  self.seats.refill(function.values.len(), Seat{ block: NO_BLOCK, index: 0 });
  for block in function.layout {
    let parameters = function.parameters(block);
    for index in 0..parameters.len() {
      self.seats[parameters[index]] = Seat{ block: block, index: index as Int32 };
      if self.is_live[parameters[index]] && work.graph.is_loop_header(block) {
        self.pending.push(parameters[index]);
      }
    }
  }
  while let Some(value) = self.pending.pop() {
    let seat = self.seats[value];
    if seat.block == NO_BLOCK {
      let instruction = &function.values[value];
      self.revive(instruction.first);
      self.revive(instruction.second);
      self.revive(instruction.third);
      continue;
    }
    for incoming in work.graph.predecessors(seat.block) {
      self.revive(function.operands.at(function.edges[incoming.edge].arguments, seat.index));
    }
  }
}

fn DeadCode.revive(&mut self, value: Value) {
  if self.is_live[value] { return; }
  self.is_live[value] = true;
  self.pending.push(value);
}

fn DeadCode.sweep_body(&self, function: &mut Function, block: BlockId) {
  let body = function.blocks[block].body;
  var kept = 0;
  for index in 0..body.len() {
    let value = function.schedule.at(body, index);
    function.schedule.set(body, kept, value);
    kept += self.is_live[value] as Int;
  }
  function.blocks[block].body.count = kept as Int32;
}

fn DeadCode.sweep_parameters(&self, work: &mut Workspace, block: BlockId) {
  let function = &mut work.function;
  let parameters = function.blocks[block].parameters;
  var kept = 0;
  for index in 0..parameters.len() {
    let parameter = function.schedule.at(parameters, index);
    if !self.is_live[parameter] { continue; }
    if kept < index {
      function.schedule.set(parameters, kept, parameter);
      for incoming in work.graph.predecessors(block) {
        let arguments = function.edges[incoming.edge].arguments;
        function.operands.set(arguments, kept, function.operands.at(arguments, index));
      }
    }
    kept += 1;
  }
  if kept == parameters.len() { return; }
  function.blocks[block].parameters.count = kept as Int32;
  for incoming in work.graph.predecessors(block) {
    function.edges[incoming.edge].arguments.count = kept as Int32;
  }
}
