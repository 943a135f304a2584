// Orders moves that are meant to happen all at once.
//
// A move is made as soon as no other still reads its destination. What is then left are cycles,
// such as `a <- b, b <- a`, which are turned with exchanges, or through a spare place.
module selfhost.x64.allocation.shuffle

use selfhost.x64.encoding.register.REGISTER_COUNT;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.machine.Home;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Virtual;

/// The moves that still have to read a place, and the one that writes it, counted from 1.
type Traffic = { readers: Int32; writer: Int32; }

pub type Shuffle = {
  pending: Vec[Move];
  /// For each register, and then for each value's home. All zero between uses.
  traffic: Vec[Traffic];
}

pub fn Shuffle.new() -> Shuffle { Shuffle{ pending: Vec[Move].new(), traffic: Vec[Traffic].new() } }

pub fn Shuffle.add(&mut self, value: Virtual, from: Location, to: Location) {
  if from != to { self.pending.push(Move{ kind: MoveKind.Copy, value, from, to }); }
}

/// Nothing reads the arguments of a call, so they can all share the entry of `NO_VIRTUAL`.
fn key(location: Location) -> Int {
  match location {
    Location.Register(register) => register.number as Int,
    Location.Home(value) => REGISTER_COUNT + value.index as Int,
    Location.Outgoing(_) => REGISTER_COUNT,
  }
}

/// Adds the pending moves to the function's, in an order that has their effect.
pub fn Shuffle.resolve(&mut self, machine: &mut Machine) {
  if self.pending.len() > 1 {
    self.order(machine);
  } else {
    machine.moves.items.extend(&self.pending);
  }
  self.pending.clear();
}

fn Shuffle.order(&mut self, machine: &mut Machine) {
  let size = REGISTER_COUNT + machine.lives.len();
  if self.traffic.len() < size { self.traffic.resize(size, Traffic{ readers: 0, writer: 0 }); }
  for index in 0..self.pending.len() {
    let step = self.pending[index];
    if step.to is Location.Outgoing(_) {
      machine.moves.items.push(step);
    } else {
      self.traffic[key(step.from)].readers += 1;
      self.traffic[key(step.to)].writer = index as Int32 + 1;
    }
  }
  for index in 0..self.pending.len() { self.drain(key(self.pending[index].to), machine); }
  for index in 0..self.pending.len() {
    if self.traffic[key(self.pending[index].to)].writer != 0 { self.turn_cycle(index, machine); }
  }
}

/// Marks the move into `place` as made, and gives it.
fn Shuffle.take(&mut self, place: Int) -> Move {
  let step = self.pending[self.traffic[place].writer - 1];
  self.traffic[place].writer = 0;
  self.traffic[key(step.from)].readers -= 1;
  step
}

/// Makes the move into `start` if nothing reads it any more, and so on for that move's source.
fn Shuffle.drain(&mut self, start: Int, machine: &mut Machine) {
  var place = start;
  while self.traffic[place].writer != 0 && self.traffic[place].readers == 0 {
    let step = self.take(place);
    machine.moves.items.push(step);
    place = key(step.from);
  }
}

fn Shuffle.turn_cycle(&mut self, index: Int, machine: &mut Machine) {
  let first = self.pending[index];
  let is_in_registers = self.is_in_registers(first);
  if is_in_registers && !machine.lives[first.value].class.is_vector() {
    var step = self.take(key(first.to));
    while step.from != first.to {
      machine.moves.items.push(Move{ kind: MoveKind.Swap, ..step });
      step = self.take(key(step.from));
    }
    return;
  }
  var spare = Location.Register(XMM15);
  if !is_in_registers {
    let value = machine.add_virtual(machine.lives[first.value].class, Home.Spilled, 0);
    machine.add_spill_slot(value);
    spare = Location.Home(value);
  }
  self.take(key(first.to));
  machine.moves.items.push(Move{ to: spare, ..first });
  self.drain(key(first.from), machine);
  machine.moves.items.push(Move{ from: spare, ..first });
}

fn Shuffle.is_in_registers(&self, first: Move) -> Bool {
  var step = first;
  while step.from is Location.Register(_) {
    if step.from == first.to { return true; }
    step = self.pending[self.traffic[key(step.from)].writer - 1];
  }
  false
}
