// What each register holds as allocation walks forwards, and the choice of one for a value.
//
// A live value is in one register or in its home, or in both. Since it never changes, a store to
// its home is good for the rest of its life on that path, and a second eviction costs nothing.
module selfhost.x64.allocation.registers

use selfhost.x64.allocation.liveness.Liveness;
use selfhost.x64.allocation.shuffle.Shuffle;
use selfhost.x64.convention.PRESERVED;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Virtual;

pub type State = {
  /// Only those of `occupied` mean anything.
  holders: [32]Virtual;
  occupied: RegisterSet;
  /// The registers whose value is not in its home too.
  unsaved: RegisterSet;
}

pub fn State.new() -> State {
  var holders: [32]Virtual;
  State{ holders, occupied: NO_REGISTERS, unsaved: NO_REGISTERS }
}

pub fn State.holder(&self, register: Register) -> Virtual { self.holders[register.number & 31] }

pub fn State.locate(&self, value: Virtual) -> Location {
  for register in self.occupied {
    if self.holder(register) == value { return Location.Register(register); }
  }
  Location.Home(value)
}

/// What is kept about a block. The states are places in `Storage.states`, or -1.
pub type Boundary = {
  entry: Int32;
  exit: Int32;
  /// The predecessor whose registers it starts with, by which edge, and how good a choice that is.
  model: Int32;
  edge: Int32;
  merit: Int;
  /// For a loop's header: the registers that values of the loop would do well to leave alone.
  taken: RegisterSet;
  /// Whether one of those predecessors makes a call, and is not cold.
  follows_call: Bool;
  /// Whether it is one of the tests for an early exit that start the function, or such an exit.
  is_in_lobby: Bool;
}

/// Storage that is kept from one function to the next.
pub type Storage = {
  boundaries: Vec[Boundary];
  states: Vec[State];
  /// Spill slots of eight bytes that a dead value has given back.
  free_slots: Vec[Int32];
  candidates: Vec[Virtual];
  shuffle: Shuffle;
}

pub fn Storage.new() -> Storage {
  Storage{
    boundaries: Vec[Boundary].new(),
    states: Vec[State].new(),
    free_slots: Vec[Int32].new(),
    candidates: Vec[Virtual].new(),
    shuffle: Shuffle.new(),
  }
}

pub type Allocator = {
  machine: &mut Machine;
  liveness: &Liveness;
  storage: &mut Storage;
  state: State;
  /// The registers that the current instruction needs as they are.
  locked: RegisterSet;
  /// Registers to take only when no other is free.
  avoided: RegisterSet;
  /// Whether the code so far needs a frame, so that a preserved register spoils no early exit.
  is_framed: Bool;
  block: Int;
  position: Int;
}

/// How many values a hint is followed through.
const HINT_REACH: Int = 8;

/// How many instructions ahead eviction looks for uses.
const HORIZON: Int = 48;

fn Allocator.is_in_lobby(&self) -> Bool { self.storage.boundaries[self.block].is_in_lobby }

pub fn Allocator.register_of(&self, value: Virtual) -> Register {
  self.machine.lives[value].register
}

pub fn Allocator.location_of(&self, value: Virtual) -> Location {
  let register = self.register_of(value);
  if register.exists() { Location.Register(register) } else { Location.Home(value) }
}

#[inline]
pub fn Allocator.assign(&mut self, value: Virtual, register: Register, is_saved: Bool) {
  self.state.holders[register.number & 31] = value;
  self.state.occupied.add(register);
  if !is_saved { self.state.unsaved.add(register); }
  self.machine.lives[value].register = register;
  self.machine.changed.add(register);
}

/// Forgets what `register` holds.
#[inline]
pub fn Allocator.vacate(&mut self, register: Register) {
  self.machine.lives[self.state.holder(register)].register = NO_REGISTER;
  self.state.occupied.remove(register);
  self.state.unsaved.remove(register);
}

/// Notes that what `from` holds is now in `to` instead.
pub fn Allocator.reassign(&mut self, from: Register, to: Register) {
  let (value, is_saved) = (self.state.holder(from), !self.state.unsaved.has(from));
  self.vacate(from);
  self.assign(value, to, is_saved);
}

/// Gives back what a value has, at its last use.
pub fn Allocator.release(&mut self, value: Virtual) {
  let life = &self.machine.lives[value];
  let register = life.register;
  if life.slot >= 0 && life.extent == Extent.Local && life.class.size() == 8 {
    self.storage.free_slots.push(life.slot);
  }
  if register.exists() { self.vacate(register); }
}

pub fn Allocator.add_move(&mut self, kind: MoveKind, value: Virtual, from: Location, to: Location) {
  self.machine.moves.items.push(Move{ kind, value, from, to });
}

/// Sees that a value has a spill slot.
pub fn Allocator.give_slot(&mut self, value: Virtual) {
  let life = &self.machine.lives[value];
  if life.slot >= 0 { return; }
  if life.extent == Extent.Local
    && life.class.size() == 8
    && self.storage.free_slots.pop() is Some(slot)
  {
    self.machine.lives[value].slot = slot;
  } else {
    self.machine.add_spill_slot(value);
  }
}

/// Stores a value that is in `register`, at a place that runs with `frequency`.
pub fn Allocator.spill(&mut self, value: Virtual, register: Register, frequency: Int) {
  self.give_slot(value);
  self.machine.lives[value].spill_cost += frequency;
  let kind = if self.is_in_lobby() { MoveKind.Copy } else { MoveKind.Spill };
  self.add_move(kind, value, Location.Register(register), Location.Home(value));
}

pub fn Allocator.evict(&mut self, register: Register) {
  if self.state.unsaved.has(register) {
    self.spill(self.state.holder(register), register, self.machine.blocks[self.block].frequency);
  }
  self.vacate(register);
}

/// Puts a new value in `register`.
pub fn Allocator.define(&mut self, value: Virtual, register: Register) {
  let extent = self.machine.lives[value].extent;
  self.assign(value, register, extent == Extent.Homed);
  self.machine.lives[value].hint = register;
  if extent == Extent.Local || extent == Extent.Global && self.is_in_lobby() { return; }
  if extent == Extent.Homed { self.give_slot(value); }
  self.add_move(MoveKind.Definition, value, Location.Register(register), Location.Home(value));
}

/// The registers that could take `value` now, with nothing evicted.
pub fn Allocator.free_for(&self, value: Virtual) -> RegisterSet {
  self.machine.lives[value].class.registers().without(self.state.occupied).without(self.locked)
}

/// A register for `value`, which is emptied if none is free.
pub fn Allocator.obtain(&mut self, value: Virtual) -> Register {
  let free = self.free_for(value);
  if !free.is_empty() { return self.choose(value, free); }
  let victim = self.choose_victim(self.machine.lives[value].class.registers().without(self.locked));
  self.evict(victim);
  victim
}

/// The register among `free` that `value`, or what it turns into, is wanted in, and whether any
/// of them lives across a call.
pub fn Allocator.wish(&self, value: Virtual, free: RegisterSet) -> (Register, Bool) {
  var crosses_call = false;
  var next = value;
  for _ in 0..HINT_REACH {
    let life = &self.machine.lives[next];
    crosses_call = crosses_call || life.crosses_call && self.is_framed && !life.class.is_vector();
    if free.has(life.hint) && (!crosses_call || PRESERVED.has(life.hint) || next != value) {
      return (life.hint, crosses_call);
    }
    next = life.follows;
    if !next.exists() { break; }
  }
  (NO_REGISTER, crosses_call)
}

pub fn Allocator.choose(&self, value: Virtual, free: RegisterSet) -> Register {
  let (wished, crosses_call) = self.wish(value, free);
  let lasting = free.within(PRESERVED);
  let is_exposed = self.machine.lives[value].crosses_call && crosses_call && !lasting.is_empty();
  if wished.exists() && (!is_exposed || lasting.has(wished)) { return wished; }
  let kind = if crosses_call { free.preferring(PRESERVED) } else { free.avoiding(PRESERVED) };
  let best = kind.avoiding(self.avoided);
  // A preserved register that is not yet in use costs a push and a pop.
  if !best.within(PRESERVED).is_empty() { return best.preferring(self.machine.changed).first(); }
  // Instructions ask for the low registers, so long lives start from the other end.
  if self.machine.lives[value].extent == Extent.Global { best.last() } else { best.first() }
}

/// Of `choices`, the register whose value is not needed for longest, and is cheapest to give up.
pub fn Allocator.choose_victim(&self, choices: RegisterSet) -> Register {
  var left = choices;
  let header = self.machine.blocks[self.block].header;
  var (start, end) = (self.machine.instructions.len(), self.machine.instructions.len());
  if header >= 0 {
    start = self.machine.blocks[header].start as Int;
    end = self.machine.blocks[self.machine.blocks[header].last_of_loop].end as Int;
  }
  var position = self.position;
  for _ in 0..HORIZON {
    if position == end { position = start; }
    if position == end || left.bits & (left.bits - 1) == 0 { break; }
    left = left.avoiding(self.registers_read(position));
    position += 1;
  }
  left.avoiding(self.state.unsaved).avoiding(self.avoided).first()
}

fn Allocator.registers_read(&self, position: Int) -> RegisterSet {
  let instruction = &self.machine.instructions[position];
  var read = self.register_of(instruction.left.value).set();
  read.add(self.register_of(instruction.address.base.value));
  read.add(self.register_of(instruction.address.index.value));
  for input in self.machine.bindings.slice(
    self.machine.constraints[instruction.constraint].inputs,
  ) {
    read.add(self.register_of(input.value));
  }
  read
}
