// Writes allocated instructions and moves, with the constants that they read.
module selfhost.x64.emission.emitter

use selfhost.ir.function.Function;
use selfhost.object.code.RelocationKind;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.support.pool.Run;
use selfhost.types.target.Target;
use selfhost.x64.emission.frame.Frame;
use selfhost.x64.emission.switch.TableJump;
use selfhost.x64.emission.vectors.VectorForms;
use selfhost.x64.encoding.buffer.Buffer;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.Reference;
use selfhost.x64.encoding.encoder.Segment;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.encoding.register.RDX;
use selfhost.x64.encoding.register.RIP;
use selfhost.x64.encoding.register.RSP;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.XMM15;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.Home;
use selfhost.x64.machine.Location;
use selfhost.x64.machine.Machine;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.Move;
use selfhost.x64.machine.MoveKind;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.UNCONSTRAINED;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Forms;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.mnemonic.Shape;
use selfhost.x64.settings.Settings;

/// A float or a mask, which is kept after the function's code.
type Literal = { bits: Int; class: Class; label: Label; }

/// How many of the latest literals are searched for an equal one.
const LITERAL_REACH: Int = 32;

/// An edge whose moves are written after the blocks.
pub type Stub = { label: Label; edge: Int; is_framed: Bool; }

/// Storage that is kept from one function to the next.
pub type Output = {
  buffer: Buffer;
  forms: Forms;
  vector_forms: VectorForms;
  literals: Vec[Literal];
  constant_tables: Map[Run[Int], Label];
  stubs: Vec[Stub];
  /// For each block, the one that a jump to it really goes to. An empty block is never written.
  destinations: Vec[Int32];
  /// For a latch that is written first, and for its header, the block that skips to it. Else -1.
  skips: Vec[Int32];
  /// The entries of the jump tables, each as its table and its target.
  tables: Vec[(Label, Label)];
  /// The table jumps with which loops start, each with its block.
  dispatches: Vec[(Int, TableJump)];
  diagnostics: Vec[Diagnostic];
}

pub fn Output.new() -> Output {
  Output{
    buffer: Buffer.new(),
    forms: Forms.new(),
    vector_forms: VectorForms.new(),
    literals: Vec[Literal].new(),
    constant_tables: Map[Run[Int], Label].new(),
    stubs: Vec[Stub].new(),
    destinations: Vec[Int32].new(),
    skips: Vec[Int32].new(),
    tables: Vec[(Label, Label)].new(),
    dispatches: Vec[(Int, TableJump)].new(),
    diagnostics: Vec[Diagnostic].new(),
  }
}

pub type Emitter = {
  function: &Function;
  settings: &Settings;
  machine: &Machine;
  frame: &Frame;
  output: &mut Output;
  /// Whether the frame steps so far say that there is a frame.
  is_framed: Bool;
}

pub fn Emitter.put_fields(&mut self, mnemonic: Mnemonic, shape: Shape, fields: &Fields) {
  let output = &mut *self.output;
  output.buffer.put(output.forms.get(mnemonic, shape), fields);
}

/// `mnemonic register, place`
pub fn Emitter.put(&mut self, mnemonic: Mnemonic, size: Int, register: Register, place: Place) {
  self.put_fields(mnemonic, Shape.Plain, &Fields.new(size, register, place, 0));
}

/// `mnemonic place, register`
pub fn Emitter.put_store(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  place: Place,
  register: Register,
) {
  self.put_fields(mnemonic, Shape.Store, &Fields.new(size, register, place, 0));
}

/// `mnemonic register, immediate`
pub fn Emitter.put_immediate(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  register: Register,
  value: Int,
) {
  let fields = Fields.new(size, NO_REGISTER, Place.register(register), value);
  self.put_fields(mnemonic, Shape.for_immediate(value), &fields);
}

/// An instruction with one register as its operand, or with `NO_REGISTER` none.
pub fn Emitter.put_single(&mut self, mnemonic: Mnemonic, register: Register) {
  self.put(mnemonic, 8, NO_REGISTER, Place.register(register));
}

/// Writes an instruction that does not end its block.
pub fn Emitter.emit_instruction(&mut self, instruction: &MachineInstruction) {
  let (result, left) = (instruction.result.register, instruction.left.register);
  let is_tied = instruction.role.is_tied();
  if is_tied && result != left {
    if instruction.role == Role.Sum && self.add_by_address(instruction) { return; }
    self.copy_register(result, left);
  }
  let register = if left.exists() && !is_tied { left } else { result };
  var fields =
    Fields.new(instruction.size, register, Place.register(result), instruction.immediate);
  fields.flag = instruction.flag;
  if !(instruction.address.area is Area.Result) {
    self.locate(&instruction.address, &mut fields.place);
  }
  if is_tied && instruction.shape == Shape.Store {
    fields.register = fields.place.base;
    fields.place.base = result;
  }
  if instruction.mnemonic == Mnemonic.MoveIf && result.is_vector() {
    return self.move_float_if(instruction.flag, result, fields.place);
  }
  if instruction.constraint != UNCONSTRAINED || instruction.mnemonic == Mnemonic.ExchangeAdd {
    self.emit_lead_in(instruction);
  }
  let form = self.output.forms.get(instruction.mnemonic, instruction.shape);
  if form.digit >= 0 || !form.has_place { fields.register = NO_REGISTER; }
  self.output.buffer.put(form, &fields);
}

/// Writes a sum of registers, or of one and a constant, as `lea`. False if it reads memory.
fn Emitter.add_by_address(&mut self, sum: &MachineInstruction) -> Bool {
  let right = sum.address.base.register;
  let place = match sum.address.area {
    Area.Result => Place.memory(sum.left.register, sum.immediate),
    Area.Direct if right.exists() => Place.indexed(sum.left.register, right, 0),
    _ => return false,
  };
  self.put(Mnemonic.LoadAddress, sum.size, sum.result.register, place);
  true
}

/// What must come just before a division or an atomic operation.
fn Emitter.emit_lead_in(&mut self, instruction: &MachineInstruction) {
  match instruction.mnemonic {
    Mnemonic.DivideSigned => {
      let mnemonic = if instruction.size == 8 {
        Mnemonic.SpreadSign64
      } else {
        Mnemonic.SpreadSign32
      };
      self.put_single(mnemonic, NO_REGISTER);
    }
    Mnemonic.DivideUnsigned => self.put(Mnemonic.Xor, 4, RDX, Place.register(RDX)),
    Mnemonic.ExchangeAdd | Mnemonic.CompareExchange => self.output.buffer.lock(),
    _ => {}
  }
}

/// SSE has no conditional move.
fn Emitter.move_float_if(&mut self, flag: Flag, register: Register, place: Place) {
  let after = self.output.buffer.label();
  self.output.buffer.branch(flag.negated(), after);
  self.put(
    if place.is_memory { Mnemonic.Move64 } else { Mnemonic.MoveVector },
    16,
    register,
    place,
  );
  self.output.buffer.bind(after);
}

/// Turns `place`, which is the result's register, into the place that `address` means.
#[inline]
pub fn Emitter.locate(&mut self, address: &Address, place: &mut Place) {
  place.is_memory = true;
  place.base = address.base.register;
  place.displacement = address.displacement;
  place.index = address.index.register;
  place.scale = address.scale;
  match address.area {
    Area.Result => unreachable(),
    Area.Direct | Area.Register => {
      if place.base.exists() {
        place.is_memory = false;
      } else {
        *place = self.home_of(address.base.value);
      }
    }
    Area.Pointer => {}
    Area.Slot(slot) => {
      place.base = RSP;
      place.displacement += self.frame.slots[slot] as Int32;
    }
    Area.Symbol(symbol, kind) => {
      place.base = RIP;
      place.reference = Reference.Symbol(symbol, kind);
    }
    Area.Thread(symbol) => {
      if !place.base.exists() { place.segment = Segment.Fs; }
      place.reference = Reference.Symbol(symbol, RelocationKind.ThreadOffset);
    }
    Area.ThreadBlock => {
      place.segment = if self.settings.target == Target.Linux { Segment.Fs } else { Segment.Gs };
    }
    Area.Incoming => {
      place.base = RSP;
      place.displacement += self.frame.total() as Int32 + 8;
    }
    Area.Outgoing => place.base = RSP,
  }
}

/// The memory that holds a spilled value or a constant.
fn Emitter.home_of(&mut self, value: Virtual) -> Place {
  let life = self.machine.lives[value];
  if life.home is Home.Constant(bits) {
    return Place.relative(Reference.Label(self.literal(bits, life.class)));
  }
  Place.memory(RSP, self.frame.spills + life.slot as Int)
}

fn Emitter.literal(&mut self, bits: Int, class: Class) -> Label {
  let count = self.output.literals.len();
  for literal in self.output.literals.slice((count - LITERAL_REACH).max(0), count) {
    if literal.bits == bits && literal.class == class { return literal.label; }
  }
  let label = self.output.buffer.label();
  self.output.literals.push(Literal{ bits, class, label });
  label
}

fn Emitter.table(&mut self, words: Run[Int]) -> Label {
  let unused = self.output.buffer.label();
  *self.output.constant_tables.get_or_insert(words, unused)
}

pub fn Emitter.emit_constant_tables(&mut self) {
  let output = &mut *self.output;
  if output.constant_tables.is_empty() { return; }
  for (words, label) in output.constant_tables {
    output.buffer.align(16);
    output.buffer.bind(label);
    for word in self.function.cases.slice(words) { output.buffer.number(word, 8); }
  }
  output.constant_tables.clear();
}

/// Writes the masks, which must be aligned, and then the floats.
pub fn Emitter.emit_literals(&mut self) {
  let output = &mut *self.output;
  if output.literals.is_empty() { return; }
  output.buffer.align(16);
  for round in 0..2 {
    for literal in output.literals {
      if (literal.class == Class.Packed) != (round == 0) { continue; }
      output.buffer.bind(literal.label);
      output.buffer.number(literal.bits, 8);
      if round == 0 { output.buffer.number(0, 8); }
    }
  }
  output.literals.clear();
}

fn Emitter.copy_register(&mut self, to: Register, from: Register) {
  let mnemonic = if to.is_vector() { Mnemonic.MoveVector } else { Mnemonic.Move };
  self.put(mnemonic, if to.is_vector() { 16 } else { 8 }, to, Place.register(from));
}

pub fn Emitter.has_code(&self, moves: Run[Move]) -> Bool {
  for step in self.machine.moves.slice(moves) {
    if self.machine.performs(step) && !self.is_undefined(step.from) { return true; }
  }
  false
}

fn Emitter.is_undefined(&self, location: Location) -> Bool {
  location is Location.Home(value) && self.machine.lives[value].home is Home.Undefined
}

pub fn Emitter.emit_moves(&mut self, moves: Run[Move], keeps_flags: Bool) {
  for index in 0..moves.len() {
    let step = self.machine.moves.at(moves, index);
    if !self.machine.performs(step) || self.is_undefined(step.from) { continue; }
    match (step.from, step.to) {
      _ if self.machine.lives[step.value].class == Class.Wide => self.move_vector(step),
      (Location.Register(from), Location.Register(to)) => {
        if step.kind == MoveKind.Swap {
          self.put(Mnemonic.Exchange, 8, to, Place.register(from));
        } else {
          self.copy_register(to, from);
        }
      }
      (Location.Register(from), _) => self.store(step.value, self.memory_at(step.to), from),
      (Location.Home(value), Location.Register(to)) => self.reload(value, to, keeps_flags),
      (Location.Home(value), _) => self.copy_to_memory(value, self.memory_at(step.to)),
      (Location.Outgoing(_), _) => unreachable(),
    }
  }
}

pub fn Emitter.memory_at(&mut self, location: Location) -> Place {
  match location {
    Location.Home(value) => self.home_of(value),
    Location.Outgoing(offset) => Place.memory(RSP, offset),
    Location.Register(_) => unreachable(),
  }
}

/// The instruction that moves `value` between `register` and memory.
fn Emitter.mover(&self, value: Virtual, register: Register) -> Mnemonic {
  if !register.is_vector() { return Mnemonic.Move; }
  if self.machine.lives[value].class == Class.Packed {
    Mnemonic.MoveUnaligned
  } else {
    Mnemonic.Move64
  }
}

fn size_of(register: Register) -> Int { if register.is_vector() { 16 } else { 8 } }

fn Emitter.store(&mut self, value: Virtual, place: Place, register: Register) {
  self.put_store(self.mover(value, register), size_of(register), place, register);
}

fn Emitter.reload(&mut self, value: Virtual, register: Register, keeps_flags: Bool) {
  let home = self.machine.lives[value].home;
  match home {
    Home.Constant(0) if register.is_vector() => {
      self.put(Mnemonic.XorVector, 16, register, Place.register(register));
    }
    Home.Constant(0) if !keeps_flags =>
      self.put(Mnemonic.Xor, 4, register, Place.register(register)),
    Home.Constant(bits) if !register.is_vector() => self.set_register(register, bits),
    Home.Slot(slot, offset) => {
      self.put(
        Mnemonic.LoadAddress,
        8,
        register,
        Place.memory(RSP, self.frame.slots[slot] + offset as Int),
      );
    }
    Home.Symbol(symbol, kind) => {
      let mnemonic = if kind == RelocationKind.Distance {
        Mnemonic.LoadAddress
      } else {
        Mnemonic.Move
      };
      self.put(mnemonic, 8, register, Place.relative(Reference.Symbol(symbol, kind)));
    }
    Home.Table(words) => {
      self.put(
        Mnemonic.LoadAddress,
        8,
        register,
        Place.relative(Reference.Label(self.table(words))),
      );
    }
    _ => self.put(self.mover(value, register), size_of(register), register, self.home_of(value)),
  }
}

pub fn Emitter.set_register(&mut self, register: Register, bits: Int) {
  let (mnemonic, shape, size) = if bits >> 32 == 0 {
    (Mnemonic.MoveUnsigned, Shape.Plain, 4)
  } elif fits_32_bits(bits) {
    (Mnemonic.Move, Shape.Immediate, 8)
  } else {
    (Mnemonic.MoveWide, Shape.Plain, 8)
  };
  self.put_fields(mnemonic, shape, &Fields.new(size, NO_REGISTER, Place.register(register), bits));
}

/// Goes through xmm15. An address needs a general register, so rax waits there meanwhile.
fn Emitter.copy_to_memory(&mut self, value: Virtual, place: Place) {
  let life = self.machine.lives[value];
  match life.home {
    Home.Constant(bits) if fits_32_bits(bits) && life.class != Class.Packed => {
      self.put_fields(Mnemonic.Move, Shape.Immediate, &Fields.new(8, NO_REGISTER, place, bits));
    }
    Home.Slot(_, _) | Home.Symbol(_, _) | Home.Table(_) => {
      self.put(Mnemonic.ToVector64, 8, XMM15, Place.register(RAX));
      self.reload(value, RAX, true);
      self.store(value, place, RAX);
      self.put(Mnemonic.FromVector64, 8, XMM15, Place.register(RAX));
    }
    _ => {
      self.reload(value, XMM15, true);
      self.store(value, place, XMM15);
    }
  }
}
