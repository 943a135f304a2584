// Gives registers to a function's values, in one walk forwards through its blocks.
//
// A value gets a register where it is defined, loses it when a call or another value needs it, and
// gets one again at its next use. So a life is split wherever that helps, and what a cold block
// does to its registers is undone on its own way out. Each block starts from the registers of one
// predecessor (`boundaries.xi`), and moves along the other edges make them agree (`edges.xi`).
module selfhost.x64.allocation.allocate

use selfhost.x64.allocation.boundaries;
use selfhost.x64.allocation.edges;
use selfhost.x64.allocation.liveness.Liveness;
use selfhost.x64.allocation.registers.Allocator;
use selfhost.x64.allocation.registers.Boundary;
use selfhost.x64.allocation.registers.State;
use selfhost.x64.allocation.registers.Storage;
use selfhost.x64.convention.ALLOCATABLE;
use selfhost.x64.convention.PRESERVED;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Constraint;
use selfhost.x64.machine.Home;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Operand;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;

pub fn allocate_registers(machine: &mut Machine, liveness: &Liveness, storage: &mut Storage) {
  let boundary = Boundary{
    entry: -1,
    exit: -1,
    model: -1,
    edge: -1,
    merit: -1,
    taken: NO_REGISTERS,
    follows_call: false,
    is_in_lobby: false,
  };
  let count = machine.blocks.len();
  storage.boundaries.clear();
  storage.boundaries.resize(count, boundary);
  storage.states.clear();
  storage.free_slots.clear();
  let body = find_lobby(machine, &mut storage.boundaries);
  var allocator = Allocator{
    machine,
    liveness,
    storage,
    state: State.new(),
    locked: NO_REGISTERS,
    avoided: NO_REGISTERS,
    is_framed: false,
    block: 0,
    position: 0,
  };
  for block in 0..count { allocator.allocate_block(block, block == body); }
  for block in 0..count { allocator.join_edges(block); }
}

/// Marks the tests for early exits that a function starts with, and gives the block after them.
/// Their values count as defined there, so that storing them does not make the exits need a frame.
fn find_lobby(machine: &Machine, boundaries: &mut Vec[Boundary]) -> Int {
  var test = 0;
  while machine.blocks[test].edges.len() == 2 && !machine.blocks[test].has_call {
    let edges = machine.edges.slice(machine.blocks[test].edges);
    let is_first = machine.blocks[edges[0].target].edges.is_empty();
    let (exit, rest) = if is_first { (edges[0], edges[1]) } else { (edges[1], edges[0]) };
    let is_plain = edges.all(
      |edge| edge.arguments.is_empty() && machine.blocks[edge.target].predecessor_count == 1,
    );
    if !is_plain || !machine.blocks[exit.target].edges.is_empty() { break; }
    boundaries[test].is_in_lobby = true;
    boundaries[exit.target].is_in_lobby = true;
    test = rest.target;
  }
  test
}

fn Allocator.leave_lobby(&mut self) {
  for register in self.state.unsaved {
    let value = self.state.holder(register);
    self.machine.lives[value].block = self.block as Int32;
    self.define(value, register);
  }
}

fn Allocator.allocate_block(&mut self, number: Int, follows_lobby: Bool) {
  let (start, end) = (self.machine.blocks[number].start, self.machine.blocks[number].end);
  self.block = number;
  self.position = start as Int;
  self.enter_block();
  if follows_lobby { self.leave_lobby(); }
  while self.position < end as Int {
    self.allocate_instruction();
    self.position += 1;
  }
  self.leave_block();
}

fn Allocator.allocate_instruction(&mut self) {
  let instruction = &self.machine.instructions[self.position];
  let (id, role, result) = (instruction.constraint, instruction.role, instruction.result);
  self.locked = NO_REGISTERS;
  if id != UNCONSTRAINED { self.satisfy(self.machine.constraints[id]); }
  let reserved = self.locked;
  let dying = self.fetch_operands();
  var register = NO_REGISTER;
  if role.is_tied() { register = self.choose_tied(); }
  for dead in dying { self.vacate(dead); }
  if result.value.exists() && !role.is_tied() {
    self.locked = reserved;
    register = self.obtain(result.value);
  }
  // Only now, since a value that the result evicts is stored before the operands are read.
  if self.machine.spill_size > 0 { self.release_operands(); }
  let moves_end = self.machine.moves.items.len() as Int32;
  let allocated = &mut self.machine.instructions[self.position];
  allocated.moves_end = moves_end;
  allocated.result.register = register;
  if id != UNCONSTRAINED { self.take_outputs(self.machine.constraints[id]); }
  if result.value.exists() {
    self.define(result.value, register);
    if result.dies { self.release(result.value); }
  }
}

/// Brings the instruction's inputs into registers, which it locks. Gives those of the
/// inputs that die here.
fn Allocator.fetch_operands(&mut self) -> RegisterSet {
  let instruction = &self.machine.instructions[self.position];
  var (left, base, index) = (instruction.left, instruction.address.base, instruction.address.index);
  if !left.value.exists() && !base.value.exists() && !index.value.exists() { return NO_REGISTERS; }
  let is_direct = instruction.address.area is Area.Direct;
  left.register = self.register_of(left.value);
  base.register = self.register_of(base.value);
  index.register = self.register_of(index.value);
  self.locked =
    self.locked.with(left.register.set()).with(base.register.set()).with(index.register.set());
  if left.is_missing() { left.register = self.fetch(left.value); }
  if index.is_missing() { index.register = self.fetch(index.value); }
  if base.is_missing() && !(is_direct && self.stays_home(base)) {
    base.register = self.fetch(base.value);
  }
  let fetched = &mut self.machine.instructions[self.position];
  fetched.left.register = left.register;
  fetched.address.base.register = base.register;
  fetched.address.index.register = index.register;
  left.freed().with(base.freed()).with(index.freed()).within(ALLOCATABLE)
}

fn Operand.is_missing(&self) -> Bool { self.value.exists() && !self.register.exists() }

fn Operand.freed(&self) -> RegisterSet {
  if self.dies { self.register.set() } else { NO_REGISTERS }
}

/// Whether an operand that may be in memory is best read from there.
fn Allocator.stays_home(&self, operand: Operand) -> Bool {
  let life = &self.machine.lives[operand.value];
  if life.register.exists() { return false; }
  match life.home {
    Home.Spilled => operand.dies || self.free_for(operand.value).without(self.avoided).is_empty(),
    Home.Constant(_) => life.class.is_vector(),
    _ => false,
  }
}

fn Allocator.fetch(&mut self, value: Virtual) -> Register {
  var register = self.register_of(value);
  if register.exists() { return register; }
  register = self.obtain_for_reload(value);
  self.add_move(MoveKind.Copy, value, Location.Home(value), Location.Register(register));
  self.assign(value, register, true);
  self.locked.add(register);
  register
}

/// A cold block does not start to use a preserved register, since every call would pay for that.
fn Allocator.obtain_for_reload(&mut self, value: Virtual) -> Register {
  let is_framed = self.is_framed;
  self.is_framed = is_framed && !self.machine.blocks[self.block].is_cold;
  let register = self.obtain(value);
  self.is_framed = is_framed;
  register
}

/// The register for a result that overwrites a copy of `left`. If it is not that of `left`, it is
/// that of no other input either, unless the instruction is a sum.
fn Allocator.choose_tied(&mut self) -> Register {
  let instruction = &self.machine.instructions[self.position];
  let (result, left, right) =
    (instruction.result.value, instruction.left, instruction.address.base);
  let role = instruction.role;
  if left.dies && role == Role.Tied { return left.register; }
  let is_direct = instruction.address.area is Area.Direct && right.register.exists();
  let is_free_to_move = role == Role.Sum && (is_direct || instruction.address.area is Area.Result);
  var reusable = if left.dies { left.register.set() } else { NO_REGISTERS };
  if role != Role.Tied && is_direct && right.dies { reusable.add(right.register); }
  let free = self.free_for(result);
  // Rather than evict another value, use up a copy that can be fetched again.
  if reusable.is_empty() && free.is_empty() && !self.state.unsaved.has(left.register) {
    self.vacate(left.register);
    return left.register;
  }
  if reusable.is_empty() { return self.obtain(result); }

  var register = if is_free_to_move {
    self.choose_for_sum(result, reusable, free)
  } else {
    self.wish(result, reusable).0
  };
  if !register.exists() { register = if left.dies { left.register } else { right.register }; }
  if register == right.register && register != left.register {
    let swapped = &mut self.machine.instructions[self.position];
    swapped.left = right;
    swapped.address.base = left;
    swapped.flag = swapped.flag.negated();
  }
  register
}

fn Allocator.choose_for_sum(
  &self,
  result: Virtual,
  reusable: RegisterSet,
  free: RegisterSet,
) -> Register {
  let (wished, crosses_call) = self.wish(result, reusable.with(free));
  if wished.exists() || !crosses_call || !reusable.within(PRESERVED).is_empty() { return wished; }
  if free.within(PRESERVED).is_empty() { NO_REGISTER } else { self.choose(result, free) }
}

fn Allocator.release_operands(&mut self) {
  let instruction = &self.machine.instructions[self.position];
  let (left, base, index) = (instruction.left, instruction.address.base, instruction.address.index);
  if left.dies { self.release(left.value); }
  if base.dies { self.release(base.value); }
  if index.dies { self.release(index.value); }
}

/// Moves each bound input to its place, and whatever is still needed out of the reserved registers.
fn Allocator.satisfy(&mut self, constraint: Constraint) {
  var undisturbed = NO_REGISTERS;
  for index in 0..constraint.inputs.len() {
    let input = self.machine.bindings.at(constraint.inputs, index);
    let from = self.location_of(input.value);
    self.storage.shuffle.add(input.value, from, input.location);
    if from == input.location { undisturbed.add(self.register_of(input.value)); }
  }
  // Spill slots are given back only after the moves that read them.
  for index in 0..constraint.inputs.len() {
    let input = self.machine.bindings.at(constraint.inputs, index);
    let register = self.register_of(input.value);
    if input.dies && register.exists() { self.vacate(register); }
  }
  undisturbed = undisturbed.without(constraint.clobbers).without(self.plain_inputs());
  self.locked = constraint.reserved;
  for register in self.state.occupied.within(constraint.reserved).without(undisturbed) {
    self.move_aside(register);
  }
  self.storage.shuffle.resolve(self.machine);
  for index in 0..constraint.inputs.len() {
    let input = self.machine.bindings.at(constraint.inputs, index);
    if input.dies { self.release(input.value); }
  }
  self.locked = constraint.reserved;
}

/// The registers of the instruction's operands that are not bound.
fn Allocator.plain_inputs(&self) -> RegisterSet {
  let instruction = &self.machine.instructions[self.position];
  var registers = self.register_of(instruction.left.value).set();
  registers.add(self.register_of(instruction.address.base.value));
  registers.add(self.register_of(instruction.address.index.value));
  registers
}

/// Keeps the value in `register` in one that is not locked, or else in its home.
fn Allocator.move_aside(&mut self, register: Register) {
  let value = self.state.holder(register);
  var free = self.free_for(value);
  if self.machine.instructions[self.position].role.is_call() {
    self.is_framed = true;
    if self.machine.blocks[self.block].is_cold { free = NO_REGISTERS; }
    // A value that is already stored is not worth a push and a pop.
    if !self.state.unsaved.has(register) { free = free.within(self.machine.changed); }
  }
  if free.is_empty() || !self.machine.lives[value].is_computed() { return self.evict(register); }
  let refuge = self.choose(value, free);
  self.reassign(register, refuge);
  if PRESERVED.has(refuge) { self.machine.lives[value].hint = refuge; }
  self.storage.shuffle.add(value, Location.Register(register), Location.Register(refuge));
}

fn Allocator.take_outputs(&mut self, constraint: Constraint) {
  for index in 0..constraint.outputs.len() {
    let output = self.machine.bindings.at(constraint.outputs, index);
    if output.location is Location.Register(register) { self.define(output.value, register); }
    if output.dies { self.release(output.value); }
  }
}
