// Chooses the registers with which each block starts.
//
// A block takes over the state of its best predecessor among those already allocated: the most
// frequent, and rather one with no call. A loop's header then rearranges that state, so that the
// values that the loop uses most are in registers that it leaves alone, and the rest are out of
// its way. All the stores, loads and copies that this takes happen once, on the way in.
module selfhost.x64.allocation.boundaries

use selfhost.x64.allocation.registers.Allocator;
use selfhost.x64.allocation.registers.Boundary;
use selfhost.x64.convention.PRESERVED;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.MachineEdge;
use selfhost.x64.machine.Operand;
use selfhost.x64.machine.Virtual;
use xiom.mem;

/// What the hot blocks of a loop ask of the registers.
type Demand = { pressure: [2]Int32; reserved: RegisterSet; call_frequency: Int; }

pub fn Allocator.enter_block(&mut self) {
  let number = self.block;
  let block = self.machine.blocks[number];
  let boundary = self.storage.boundaries[number];
  self.locked = NO_REGISTERS;
  self.avoided = if block.header >= 0 {
    self.storage.boundaries[block.header].taken
  } else {
    NO_REGISTERS
  };
  self.is_framed = self.is_framed || !boundary.is_in_lobby && (block.has_call || block.header >= 0);
  self.inherit(boundary.model);
  if block.predecessor_count <= 1 && block.parameters.is_empty() && boundary.model >= 0 { return; }
  if boundary.follows_call { self.keep_refuges(); }
  self.place_parameters(boundary);
  if block.last_of_loop >= 0 { self.arrange_loop(); }
  for index in block.parameters.start..block.parameters.start + block.parameters.count {
    let value = self.machine.parameters.items[index].value;
    let register = self.register_of(value);
    self.machine.parameters.items[index].register = register;
    if register.exists() {
      self.define(value, register);
    } elif !self.machine.parameters.items[index].dies || self.machine.lives[value].bit < 0 {
      self.give_slot(value);
    }
  }
  self.storage.boundaries[number].entry = self.save_state();
}

fn Allocator.save_state(&mut self) -> Int32 {
  self.storage.states.push(self.state);
  (self.storage.states.len() - 1) as Int32
}

/// Takes over what is still live of the registers at the end of block `model`.
fn Allocator.inherit(&mut self, model: Int) {
  if model != self.block - 1 {
    for register in self.state.occupied { self.vacate(register); }
    if model < 0 { return; }
    let exit = self.storage.boundaries[model].exit;
    for register in self.storage.states[exit].occupied {
      let value = self.storage.states[exit].holder(register);
      if self.liveness.is_live_in(self.block, &self.machine.lives[value]) {
        self.assign(value, register, !self.storage.states[exit].unsaved.has(register));
      }
    }
    return;
  }
  for register in self.state.occupied {
    let life = &self.machine.lives[self.state.holder(register)];
    if !self.liveness.is_live_in(self.block, life) { self.vacate(register); }
  }
}

/// A value that one path has moved out of a call's way stays there, ready for the next call.
fn Allocator.keep_refuges(&mut self) {
  for register in self.state.occupied.without(PRESERVED) {
    let value = self.state.holder(register);
    let refuge = self.machine.lives[value].hint;
    if PRESERVED.without(self.state.occupied).has(refuge) { self.reassign(register, refuge); }
  }
}

/// A parameter takes its argument's register if that is now free, and else any free one.
fn Allocator.place_parameters(&mut self, boundary: Boundary) {
  let parameters = self.machine.blocks[self.block].parameters;
  if boundary.model >= 0 {
    let exit = self.storage.boundaries[boundary.model].exit;
    let arguments = self.machine.edges.items[boundary.edge].arguments;
    for index in 0..parameters.len() {
      let parameter = self.machine.parameters.at(parameters, index);
      let argument = self.machine.arguments.at(arguments, index);
      if self.wants_register(parameter)
        && self.storage.states[exit].locate(argument) is Location.Register(register)
        && !self.state.occupied.has(register)
      {
        self.assign(parameter.value, register, false);
      }
    }
  }
  for index in 0..parameters.len() {
    let parameter = self.machine.parameters.at(parameters, index);
    let free = self.free_for(parameter.value);
    if self.wants_register(parameter)
      && !self.register_of(parameter.value).exists()
      && !free.is_empty()
    {
      self.assign(parameter.value, self.choose(parameter.value, free), false);
    }
  }
}

fn Allocator.wants_register(&self, parameter: Operand) -> Bool {
  !parameter.dies && self.machine.lives[parameter.value].extent == Extent.Global
}

pub fn Allocator.leave_block(&mut self) {
  let number = self.block;
  let block = self.machine.blocks[number];
  let merit = block.frequency * if block.has_call { 1 } else { 3 };
  var is_needed = false;
  for index in block.edges.start..block.edges.start + block.edges.count {
    let edge = self.machine.edges.items[index];
    let target = edge.target as Int;
    is_needed = is_needed
      || target != number + 1
      || self.machine.blocks[target].predecessor_count > 1
      || !edge.arguments.is_empty();
    if target <= number { continue; }
    self.suggest_registers(edge);
    let boundary = &mut self.storage.boundaries[target];
    boundary.follows_call = boundary.follows_call || block.has_call && !block.is_cold;
    if merit > boundary.merit {
      boundary.model = number as Int32;
      boundary.edge = index;
      boundary.merit = merit;
    }
  }
  if is_needed { self.storage.boundaries[number].exit = self.save_state(); }
}

/// Tells the target's other predecessors where this one has the arguments.
fn Allocator.suggest_registers(&mut self, edge: MachineEdge) {
  let parameters = self.machine.blocks[edge.target].parameters;
  for index in 0..edge.arguments.len() {
    let argument = self.machine.arguments.at(edge.arguments, index);
    let register = self.register_of(argument);
    let stays = self.liveness.is_live_in(edge.target, &self.machine.lives[argument]);
    let life = &mut self.machine.lives[self.machine.parameters.at(parameters, index).value];
    if !life.hint.exists() && !stays { life.hint = register; }
  }
}

fn Allocator.measure_loop(&self) -> Demand {
  let header = &self.machine.blocks[self.block];
  var demand = Demand{ pressure: [0, 0], reserved: NO_REGISTERS, call_frequency: 0 };
  for block in self.machine.blocks.slice(self.block, header.last_of_loop as Int + 1) {
    if block.has_call { demand.call_frequency += block.frequency.min(header.frequency); }
    // An inner loop makes room for itself.
    if block.header as Int != self.block { continue; }
    demand.reserved = demand.reserved.with(block.reserved);
    for kind in 0..2 { demand.pressure[kind] = demand.pressure[kind].max(block.pressure[kind]); }
  }
  demand
}

fn Allocator.arrange_loop(&mut self) {
  let demand = self.measure_loop();
  var candidates = mem.replace(&mut self.storage.candidates, Vec[Virtual].new());
  candidates.clear();
  self.liveness.list_live_in(self.block, &mut candidates);
  for parameter in self.machine.parameters.slice(self.machine.blocks[self.block].parameters) {
    if self.wants_register(parameter) { candidates.push(parameter.value); }
  }
  // The registers left for the candidates, once the loop's own values have theirs.
  var room: [2]Int = [Class.General.registers().len(), Class.Float.registers().len()];
  var counts: [2]Int = [0, 0];
  for value in candidates { counts[self.machine.lives[value].class.is_vector() as Int] += 1; }
  for kind in 0..2 {
    room[kind] = (room[kind] - (demand.pressure[kind] as Int - counts[kind]).max(1)).max(4);
  }
  let is_settled = demand.call_frequency == 0
    && counts[0] < room[0]
    && counts[1] < room[1]
    && self.state.occupied.len() == candidates.len()
    && self.state.occupied.within(demand.reserved).is_empty();
  if !is_settled {
    self.weigh(&mut candidates);
    self.seat(&candidates, demand, room[0], room[1]);
  }
  self.storage.candidates = candidates;
  self.avoided = self.state.occupied.with(demand.reserved);
  self.storage.boundaries[self.block].taken = self.avoided;
}

/// Sorts values by how much the loop uses them, most first.
fn Allocator.weigh(&mut self, candidates: &mut Vec[Virtual]) {
  let machine = &mut *self.machine;
  let header = machine.blocks[self.block];
  for value in candidates.as_slice() {
    let life = &mut machine.lives[value];
    life.weight = if life.block as Int == self.block { header.frequency } else { 0 };
  }
  for block in machine.blocks.slice(self.block, header.last_of_loop as Int + 1) {
    for instruction in machine.instructions.slice(block.start, block.end) {
      machine.lives[instruction.left.value].weight += block.frequency;
      machine.lives[instruction.address.base.value].weight += block.frequency;
      machine.lives[instruction.address.index.value].weight += block.frequency;
      for input in machine.bindings.slice(machine.constraints[instruction.constraint].inputs) {
        machine.lives[input.value].weight += block.frequency / 2;
      }
    }
  }
  let lives = &machine.lives;
  candidates.sort_by(|first, second| lives[*second].weight.compare(&lives[*first].weight));
}

/// Gives registers to the first of `candidates`, and takes them from the rest.
fn Allocator.seat(
  &mut self,
  candidates: Slice[Virtual],
  demand: Demand,
  generals: Int,
  vectors: Int,
) {
  let before = self.state;
  var room: [2]Int = [generals, vectors];
  var lasting_room = PRESERVED.len();
  // The values that must change their register, with the registers that would suit each.
  var movers: [32]Virtual;
  var wishes: [32]RegisterSet;
  var mover_count = 0;
  for value in candidates {
    let life = self.machine.lives[value];
    let kind = life.class.is_vector() as Int;
    var suitable = life.class.registers().without(demand.reserved);
    var is_seated = room[kind] > 0 && (life.weight > 0 || life.register.exists() && room[kind] > 1);
    if demand.call_frequency > 0 && life.crosses_call {
      if kind == 0 && lasting_room > 0 && life.weight > 0 {
        suitable = PRESERVED;
        lasting_room -= 1;
      } else {
        suitable = suitable.without(PRESERVED);
        is_seated = is_seated && life.weight > demand.call_frequency;
      }
    }
    if is_seated { room[kind] -= 1; }
    if is_seated && suitable.has(life.register) { continue; }
    if life.register.exists() { self.vacate(life.register); }
    if !is_seated { continue; }
    movers[mover_count] = value;
    wishes[mover_count] = suitable;
    mover_count += 1;
  }
  for index in 0..mover_count {
    let value = movers[index];
    let register = self.choose(value, self.free_for(value).preferring(wishes[index]));
    let is_saved = self.machine.lives[value].block as Int != self.block
      && !(before.locate(value) is Location.Register(old) && before.unsaved.has(old));
    self.assign(value, register, is_saved);
    self.machine.lives[value].hint = register;
  }
}
