// Lists the moves that take the registers at the end of a block to those that a successor starts
// with. Where they would do no harm on the branch's other way, they are made before it:
//
//   cmp rdi, rsi                   mov r9, rdi
//   jge .done                      cmp rdi, rsi
//   mov r9, rdi           =>       jl .again
//   jmp .again
module selfhost.x64.allocation.edges

use selfhost.support.pool.Run;
use selfhost.x64.allocation.registers.Allocator;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.MachineEdge;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Role;
use selfhost.x64.mnemonic.Mnemonic;

const MOST_EARLY_MOVES: Int = 4;

/// Lists the moves along each edge of block `number`.
pub fn Allocator.join_edges(&mut self, number: Int) {
  let edges = self.machine.blocks[number].edges;
  self.block = number;
  for index in edges.start..edges.start + edges.count {
    let edge = self.machine.edges.items[index];
    if self.storage.boundaries[edge.target].entry < 0 { continue; }
    let start = self.machine.moves.items.len() as Int32;
    self.join(number, edge);
    let count = self.machine.moves.items.len() as Int32 - start;
    self.machine.edges.items[index].moves = Run[Move]{ start, count };
  }
  let last = self.machine.blocks[number].end as Int - 1;
  if self.machine.instructions[last].role == Role.Branch {
    let (first, second) = (edges.start as Int, edges.start as Int + 1);
    // The edge to the next block has room for its moves anyway.
    let is_next = self.machine.edges.items[first].target as Int == number + 1;
    let (taken, other) = if is_next { (second, first) } else { (first, second) };
    self.move_early(taken, other);
  }
}

/// Makes the moves of `edge` before the branch, if they are a few cheap ones that spare all that
/// the edge `other` needs.
fn Allocator.move_early(&mut self, edge: Int, other: Int) {
  let moves = self.machine.edges.items[edge].moves;
  if moves.is_empty()
    || moves.len() > MOST_EARLY_MOVES
    || self.machine.is_unlikely(self.block, self.machine.edges.items[edge].target)
  {
    return;
  }
  var written = NO_REGISTERS;
  for step in self.machine.moves.slice(moves) {
    if step.from is Location.Home(value) && self.machine.lives[value].is_computed() {
      return;
    }
    match (step.kind, step.to) {
      (MoveKind.Copy, Location.Register(register)) => written.add(register),
      _ => return,
    }
  }
  if !written.within(self.needed_along(self.machine.edges.items[other])).is_empty() {
    return;
  }
  // A comparison and its jump are one operation to the processor, if nothing comes between.
  let branch = self.machine.blocks[self.block].end as Int - 1;
  let test = &self.machine.instructions[branch - 1];
  let is_before_test = test.mnemonic is Mnemonic.Compare | Mnemonic.Test
    && self.machine.moves_before(branch).is_empty()
    && !written.has(test.left.register)
    && !written.has(test.address.base.register)
    && !written.has(test.address.index.register);
  self.machine.blocks[self.block].early_at = (branch - is_before_test as Int) as Int32;
  self.machine.blocks[self.block].early_moves = moves;
  self.machine.edges.items[edge].moves = Run[Move].empty();
}

/// The registers whose values go on along an edge of the current block.
fn Allocator.needed_along(&self, edge: MachineEdge) -> RegisterSet {
  let exit = &self.storage.states[self.storage.boundaries[self.block].exit];
  var needed = NO_REGISTERS;
  for register in exit.occupied {
    let value = exit.holder(register);
    if self.liveness.is_live_in(edge.target, &self.machine.lives[value])
      || self.machine.arguments.slice(edge.arguments).contains(&value)
    {
      needed.add(register);
    }
  }
  needed
}

fn Allocator.join(&mut self, source: Int, edge: MachineEdge) {
  let exit = self.storage.states[self.storage.boundaries[source].exit];
  let entry = self.storage.states[self.storage.boundaries[edge.target].entry];
  let target = self.machine.blocks[edge.target];
  var carried = entry.occupied;
  for index in 0..edge.arguments.len() {
    let parameter = self.machine.parameters.at(target.parameters, index);
    if parameter.dies && self.machine.lives[parameter.value].bit >= 0 { continue; }
    let argument = self.machine.arguments.at(edge.arguments, index);
    let register = parameter.register;
    carried.remove(register);
    let to = if register.exists() {
      Location.Register(register)
    } else {
      Location.Home(parameter.value)
    };
    self.storage.shuffle.add(argument, exit.locate(argument), to);
  }
  // The registers whose values need no store, since they go on unsaved.
  var kept = NO_REGISTERS;
  for register in carried {
    let value = entry.holder(register);
    let stays = exit.occupied.has(register) && exit.holder(register) == value;
    let from = if stays { Location.Register(register) } else { exit.locate(value) };
    if !stays { self.storage.shuffle.add(value, from, Location.Register(register)); }
    if entry.unsaved.has(register) && from is Location.Register(old) { kept.add(old); }
  }
  let frequency = self.machine.blocks[source].frequency.min(target.frequency);
  for register in exit.unsaved.without(kept) {
    let value = exit.holder(register);
    if self.liveness.is_live_in(edge.target, &self.machine.lives[value]) {
      self.spill(value, register, frequency);
    }
  }
  self.storage.shuffle.resolve(self.machine);
}
