// Lays out a function's frame, and finds the blocks that can run before it exists.
//
//   arguments on the stack
//   return address
//   pushed registers
//   saved vector registers (only in a function that Windows' C calls)
//   slots, the small ones lowest
//   spill slots
//   arguments of calls          <- rsp, a multiple of 16 that does not change
//
// An early exit, or a leaf whose only calls are panics, then pushes nothing on its way.
module selfhost.x64.emission.frame

use selfhost.ir.function.Function;
use selfhost.ir.instruction.SlotId;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.target.Target;
use selfhost.x64.convention.PRESERVED;
use selfhost.x64.convention.rules_of;
use selfhost.x64.encoding.register.GENERAL_REGISTERS;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RBP;
use selfhost.x64.encoding.register.RegisterSet;
use selfhost.x64.encoding.register.VECTOR_REGISTERS;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Home;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.Role;
use selfhost.x64.settings.Settings;

/// A frame of at least this size could step over a guard page, and so touches each page first.
pub const PROBED_SIZE: Int = 4096 - 128;

/// Displacements have 32 bits.
pub const LARGEST_FRAME: Int = 1 << 30;

const SMALL_SLOT: Int = 64;

/// How often the need for a frame is carried along the edges, before every block is given one.
const MOST_ROUNDS: Int = 4;

pub enum Framing { Frameless, Prologue, Framed }

pub type Frame = {
  /// Starts with `push rbp; mov rbp, rsp`, without which gdb's `step` stops inside the prologue.
  has_pointer: Bool;
  pushed: RegisterSet;
  saved_vectors: RegisterSet;
  /// What the prologue subtracts from rsp after its pushes.
  size: Int;
  spills: Int;
  vectors: Int;
  slots: Table[SlotId, Int];
  /// For each block.
  framings: Vec[Framing];
}

pub fn Frame.new() -> Frame {
  Frame{
    has_pointer: false,
    pushed: NO_REGISTERS,
    saved_vectors: NO_REGISTERS,
    size: 0,
    spills: 0,
    vectors: 0,
    slots: Table[SlotId, Int].new(),
    framings: Vec[Framing].new(),
  }
}

/// The distance from rsp to the return address.
pub fn Frame.total(&self) -> Int { self.size + (self.pushed.len() + self.has_pointer as Int) * 8 }

pub fn Frame.lay_out(&mut self, function: &Function, machine: &Machine, settings: &Settings) {
  let rules = rules_of(function.signature.convention, settings.target);
  let saved = machine.changed.with(XMM15.set()).within(rules.preserved);
  self.has_pointer = !function.variables.is_empty();
  self.pushed = saved.within(GENERAL_REGISTERS);
  if self.has_pointer { self.pushed.remove(RBP); }
  self.saved_vectors = saved.within(VECTOR_REGISTERS);
  self.spills = machine.outgoing_size.next_multiple_of(16);
  self.size = self.spills + machine.spill_size;
  self.slots.refill(function.slots.len(), -1);
  self.place_slots(function, machine, SMALL_SLOT);
  self.place_slots(function, machine, Int.max_value());
  self.vectors = self.size.next_multiple_of(16);
  if !self.saved_vectors.is_empty() { self.size = self.vectors + self.saved_vectors.len() * 16; }
  if machine.has_call || self.size > 0 {
    self.size += (self.total() + 8).next_multiple_of(16) - (self.total() + 8);
  }
  // Windows describes only a prologue that starts its function.
  let may_defer = settings.optimise && settings.target == Target.Linux && self.size < PROBED_SIZE;
  if !(may_defer && self.total() > 0 && self.defer_prologue(machine)) {
    self.framings.clear();
    self.framings.resize(machine.blocks.len(), Framing.Framed);
    self.framings[0] = Framing.Prologue;
  }
}

fn Frame.place_slots(&mut self, function: &Function, machine: &Machine, largest: Int) {
  for id in machine.slots {
    let slot = function.slots[id];
    if self.slots[id] >= 0 || slot.size > largest { continue; }
    assert(slot.align <= 16, "a slot needs more alignment than the stack has");
    self.slots[id] = self.size.next_multiple_of(slot.align.max(1));
    self.size = self.slots[id] + slot.size.clamp(1, LARGEST_FRAME);
  }
}

/// Starts the frame only in the blocks that need it. A block's predecessors either all have one or
/// all lack one. False if that comes to starting it on entry.
fn Frame.defer_prologue(&mut self, machine: &Machine) -> Bool {
  self.framings.clear();
  self.framings.resize(machine.blocks.len(), Framing.Frameless);
  for number in 0..machine.blocks.len() {
    if self.framings[number] == Framing.Frameless && needs_frame(machine, number) {
      if number == 0 { return false; }
      self.framings[number] = Framing.Prologue;
    }
    self.spread(machine, number);
  }
  for _ in 0..MOST_ROUNDS {
    var has_changed = false;
    for number in 0..machine.blocks.len() {
      has_changed = self.spread(machine, machine.blocks.len() - 1 - number) || has_changed;
    }
    for number in 0..machine.blocks.len() {
      has_changed = self.spread(machine, number) || has_changed;
    }
    if !has_changed { return true; }
  }
  false
}

/// Makes a block agree with its successors. True if that changed anything.
fn Frame.spread(&mut self, machine: &Machine, number: Int) -> Bool {
  var has_changed = false;
  for edge in machine.edges.slice(machine.blocks[number].edges) {
    let is_framed = self.framings[number] != Framing.Frameless;
    if is_framed == (self.framings[edge.target] == Framing.Framed) { continue; }
    if is_framed {
      self.framings[edge.target] = Framing.Framed;
    } else {
      self.framings[number] = Framing.Prologue;
    }
    has_changed = true;
  }
  has_changed
}

fn needs_frame(machine: &Machine, number: Int) -> Bool {
  let block = &machine.blocks[number];
  if block.has_call || !block.reserved.within(PRESERVED).is_empty() { return true; }
  for index in block.start..block.end {
    let instruction = &machine.instructions[index];
    let base = instruction.address.base;
    let is_on_stack = match instruction.address.area {
      Area.Slot(_) | Area.Incoming | Area.Outgoing => true,
      Area.Direct => !base.register.exists() && is_in_frame(machine, Location.Home(base.value)),
      _ => false,
    };
    // Assembly may push, or call its own labels.
    if is_on_stack
      || PRESERVED.has(instruction.result.register)
      || instruction.role == Role.Assembly
      || moves_need_frame(machine, machine.moves_before(index))
    {
      return true;
    }
  }
  for edge in machine.edges.slice(block.edges) {
    if moves_need_frame(machine, edge.moves) { return true; }
  }
  moves_need_frame(machine, block.early_moves)
}

fn moves_need_frame(machine: &Machine, moves: Run[Move]) -> Bool {
  for step in machine.moves.slice(moves) {
    if machine.performs(step)
      && (is_in_frame(machine, step.from) || is_in_frame(machine, step.to))
    {
      return true;
    }
  }
  false
}

fn is_in_frame(machine: &Machine, location: Location) -> Bool {
  match location {
    Location.Register(register) => PRESERVED.has(register),
    Location.Home(value) => machine.lives[value].home is Home.Spilled | Home.Slot(_, _),
    Location.Outgoing(_) => true,
  }
}
