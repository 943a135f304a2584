// Finds which values are live on entry to each block, and where each value dies.
//
// Only a value that is used outside its own block gets a bit in the sets. So that the sets of a
// huge function stay linear in its size, they have a greatest width, and values beyond it are
// `Homed`: they pass from block to block in memory.
//
// The last walk, backwards through each block, also leaves hints for allocation: the register that
// a value will be wanted in, the value that it turns into, and whether it lives across a call.
module selfhost.x64.allocation.liveness

use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.x64.machine.Binding;
use selfhost.x64.machine.Constraint;
use selfhost.x64.machine.Extent;
use selfhost.x64.machine.Life;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.Operand;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;

/// The sets of all blocks together have about this many words at most, unless each has the least.
const MOST_WORDS: Int = 1 << 19;
const LEAST_WIDTH: Int = 8;

pub type Liveness = {
  /// The words in one set.
  width: Int;
  /// A set for each block. Its own parameters are not live on entry to it.
  live_in: Vec[Int];
  defined: Vec[Int];
  /// The value of each bit.
  globals: Vec[Virtual];
  /// Single sets: what is live at the place being looked at, what is kept in vector registers, and
  /// what is live across some call.
  live: Vec[Int];
  vectors: Vec[Int];
  crossing: Vec[Int];
  /// The block being walked, the calls passed in it, and the number of live values of each kind.
  block: Int32;
  calls: Int32;
  counts: [2]Int32;
}

pub fn Liveness.new() -> Liveness {
  Liveness{
    width: 0,
    live_in: Vec[Int].new(),
    defined: Vec[Int].new(),
    globals: Vec[Virtual].new(),
    live: Vec[Int].new(),
    vectors: Vec[Int].new(),
    crossing: Vec[Int].new(),
    block: 0,
    calls: 0,
    counts: [0, 0],
  }
}

fn word_of(bit: Int32) -> Int { bit as Int >> 6 }

fn mask_of(bit: Int32) -> Int { 1 << bit as Int }

fn zero(words: &mut Vec[Int], count: Int) {
  words.clear();
  words.resize(count, 0);
}

pub fn Liveness.is_live_in(&self, block: Int, life: &Life) -> Bool {
  life.bit >= 0 && self.live_in[block * self.width + word_of(life.bit)] & mask_of(life.bit) != 0
}

/// Adds the values that are live on entry to `block` to `values`.
pub fn Liveness.list_live_in(&self, block: Int, values: &mut Vec[Virtual]) {
  for word in 0..self.width {
    var bits = self.live_in[block * self.width + word];
    while bits != 0 {
      values.push(self.globals[word * 64 + bits.trailing_zeros()]);
      bits &= bits - 1;
    }
  }
}

pub fn Liveness.compute(&mut self, machine: &mut Machine) {
  self.number_globals(machine);
  self.seed_sets(machine);
  while self.propagate(machine) {}
  var block = machine.blocks.len();
  while block > 0 {
    block -= 1;
    self.walk_block(machine, block);
  }
  for bit in 0..self.globals.len() as Int32 {
    if self.crossing[word_of(bit)] & mask_of(bit) != 0 {
      machine.lives[self.globals[bit]].crosses_call = true;
    }
  }
}

fn Liveness.number_globals(&mut self, machine: &mut Machine) {
  self.globals.clear();
  for value in machine.lives.ids() {
    if machine.lives[value].extent == Extent.Global { self.globals.push(value); }
  }
  let room = (MOST_WORDS / machine.blocks.len()).max(LEAST_WIDTH) * 64;
  if self.globals.len() > room { self.keep_hottest(machine, room); }
  self.width = (self.globals.len() + 63) / 64;
}

fn Liveness.keep_hottest(&mut self, machine: &mut Machine, room: Int) {
  for (block, value) in machine.imports {
    machine.lives[value].weight += machine.blocks[block].frequency;
  }
  let lives = &machine.lives;
  self.globals.sort_by(|first, second| lives[*second].weight.compare(&lives[*first].weight));
  for index in room..self.globals.len() {
    machine.lives[self.globals[index]].extent = Extent.Homed;
  }
  self.globals.truncate(room);
}

fn Liveness.seed_sets(&mut self, machine: &mut Machine) {
  let width = self.width;
  zero(&mut self.live_in, machine.blocks.len() * width);
  zero(&mut self.defined, machine.blocks.len() * width);
  zero(&mut self.live, width);
  zero(&mut self.vectors, width);
  zero(&mut self.crossing, width);
  for bit in 0..self.globals.len() as Int32 {
    let life = &mut machine.lives[self.globals[bit]];
    life.bit = bit;
    self.defined[life.block as Int * width + word_of(bit)] |= mask_of(bit);
    if life.class.is_vector() { self.vectors[word_of(bit)] |= mask_of(bit); }
  }
  for (block, value) in machine.imports {
    let bit = machine.lives[value].bit;
    if bit >= 0 { self.live_in[block as Int * width + word_of(bit)] |= mask_of(bit); }
  }
}

#[inline]
fn Liveness.live_out(&self, machine: &Machine, block: Int, word: Int) -> Int {
  var bits = 0;
  for edge in machine.edges.slice(machine.blocks[block].edges) {
    bits |= self.live_in[edge.target as Int * self.width + word];
  }
  bits
}

/// Carries the sets backwards once. True if that changed one.
fn Liveness.propagate(&mut self, machine: &Machine) -> Bool {
  var added = 0;
  var block = machine.blocks.len();
  while block > 0 {
    block -= 1;
    for word in 0..self.width {
      let index = block * self.width + word;
      let new = self.live_out(machine, block, word) & ~self.defined[index] & ~self.live_in[index];
      self.live_in[index] |= new;
      added |= new;
    }
  }
  added != 0
}

fn Liveness.walk_block(&mut self, machine: &mut Machine, number: Int) {
  self.block = number as Int32;
  self.calls = 0;
  self.counts = [0, 0];
  for word in 0..self.width {
    let bits = self.live_out(machine, number, word);
    self.live[word] = bits;
    self.counts[0] += (bits & ~self.vectors[word]).count_ones() as Int32;
    self.counts[1] += (bits & self.vectors[word]).count_ones() as Int32;
  }
  self.walk_edges(machine, number);
  var pressure = self.counts;
  var index = machine.blocks[number].end as Int;
  while index > machine.blocks[number].start as Int {
    index -= 1;
    self.walk_instruction(machine, index);
    pressure = [pressure[0].max(self.counts[0]), pressure[1].max(self.counts[1])];
  }
  machine.blocks[number].pressure = pressure;
  let parameters = machine.blocks[number].parameters;
  for index in parameters.start..parameters.start + parameters.count {
    let parameter = &mut machine.parameters.items[index];
    parameter.dies = !self.define(&mut machine.lives[parameter.value]);
  }
}

fn Liveness.walk_edges(&mut self, machine: &mut Machine, number: Int) {
  let edges = machine.blocks[number].edges;
  for index in 0..edges.len() {
    let edge = machine.edges.at(edges, index);
    let parameters = machine.blocks[edge.target].parameters;
    for position in 0..edge.arguments.len() {
      let argument = machine.arguments.at(edge.arguments, position);
      let parameter = machine.parameters.at(parameters, position).value;
      let life = &mut machine.lives[argument];
      self.read(life);
      // The way round a loop matters more than the way out of it.
      if !life.follows.exists() || edge.target as Int <= number { life.follows = parameter; }
    }
  }
}

#[inline]
fn Liveness.walk_instruction(&mut self, machine: &mut Machine, index: Int) {
  let (id, role) = (machine.instructions[index].constraint, machine.instructions[index].role);
  if id != UNCONSTRAINED { self.walk_outputs(machine, machine.constraints[id], role.is_call()); }
  let instruction = &mut machine.instructions[index];
  let lives = &mut machine.lives;
  if instruction.result.value.exists() {
    instruction.result.dies = !self.define(&mut lives[instruction.result.value]);
  }
  self.read_operand(&mut instruction.left, lives);
  self.read_operand(&mut instruction.address.base, lives);
  self.read_operand(&mut instruction.address.index, lives);
  if role.is_tied() {
    let source = if instruction.left.dies { instruction.left } else { instruction.address.base };
    if source.dies && !lives[source.value].follows.exists() {
      lives[source.value].follows = instruction.result.value;
    }
  }
  if id != UNCONSTRAINED { self.walk_inputs(machine, machine.constraints[id].inputs); }
}

fn Liveness.walk_outputs(&mut self, machine: &mut Machine, constraint: Constraint, is_call: Bool) {
  for position in constraint.outputs.start..constraint.outputs.start + constraint.outputs.count {
    let output = &mut machine.bindings.items[position];
    output.dies = !self.define(&mut machine.lives[output.value]);
  }
  let block = &mut machine.blocks[self.block];
  if is_call {
    block.has_call = true;
    if !block.is_cold { self.pass_call(); }
  } else {
    block.reserved = block.reserved.with(constraint.reserved);
  }
}

fn Liveness.walk_inputs(&mut self, machine: &mut Machine, inputs: Run[Binding]) {
  let is_cold = machine.blocks[self.block].is_cold;
  for position in inputs.start..inputs.start + inputs.count {
    let input = &mut machine.bindings.items[position];
    let life = &mut machine.lives[input.value];
    input.dies = self.read(life);
    if input.dies && !is_cold && input.location is Location.Register(register) {
      life.hint = register;
    }
  }
}

fn Liveness.pass_call(&mut self) {
  self.calls += 1;
  for word in 0..self.width { self.crossing[word] |= self.live[word]; }
}

#[inline]
fn Liveness.read_operand(&mut self, operand: &mut Operand, lives: &mut Table[Virtual, Life]) {
  if operand.value.exists() { operand.dies = self.read(&mut lives[operand.value]); }
}

/// Makes a value live. True if it was not.
#[inline]
fn Liveness.read(&mut self, life: &mut Life) -> Bool {
  if self.is_live(life) { return false; }
  if life.bit >= 0 { self.live[word_of(life.bit)] |= mask_of(life.bit); }
  life.seen_in = self.block;
  life.calls_after = self.calls;
  if life.is_computed() { self.counts[life.class.is_vector() as Int] += 1; }
  true
}

/// Ends a value's life. True if it was live.
#[inline]
fn Liveness.define(&mut self, life: &mut Life) -> Bool {
  if !self.is_live(life) { return false; }
  if life.bit >= 0 {
    self.live[word_of(life.bit)] &= ~mask_of(life.bit);
  } else {
    life.crosses_call = self.calls > life.calls_after;
  }
  self.counts[life.class.is_vector() as Int] -= 1;
  true
}

fn Liveness.is_live(&self, life: &Life) -> Bool {
  if life.bit < 0 { return life.seen_in == self.block; }
  self.live[word_of(life.bit)] & mask_of(life.bit) != 0
}
