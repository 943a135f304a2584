// Selects addresses, and the instructions that read and write memory.
module selfhost.x64.selection.memory

use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Atomic;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.types.target.Target;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.encoder.low_bytes;
use selfhost.x64.encoding.register.NO_REGISTERS;
use selfhost.x64.encoding.register.RAX;
use selfhost.x64.machine.Address;
use selfhost.x64.machine.Area;
use selfhost.x64.machine.Class;
use selfhost.x64.machine.MachineInstruction;
use selfhost.x64.machine.NO_VIRTUAL;
use selfhost.x64.machine.Role;
use selfhost.x64.machine.Virtual;
use selfhost.x64.mnemonic.Mnemonic;
use selfhost.x64.mnemonic.Shape;
use selfhost.x64.selection.arithmetic.bitwise_or_additive;
use selfhost.x64.selection.conditions;
use selfhost.x64.selection.selector.Selector;
use selfhost.x64.selection.selector.is_near;

/// Longer copies and fills call the C library.
const LONGEST_INLINE_COPY: Int = 128;
const LONGEST_INLINE_FILL: Int = 256;

/// An addition with more uses is worth a register of its own.
const MOST_ABSORBED_USES: Int32 = 4;

/// The address `value + offset`, with as much of the work of `value` as an address can do.
pub fn Selector.address(&mut self, value: Value, offset: Int) -> Address {
  if !is_near(offset) { return Address.pointer(self.held(value), offset); }
  let (sum, displacement) = self.split_constant(value, 0, offset);
  let is_absorbed = self.op(sum) is Op.Binary(Binary.Add)
    && self.can_absorb(sum)
    && self.facts.values[sum].uses <= MOST_ABSORBED_USES;
  if is_absorbed { return self.sum_address(self.first(sum), self.second(sum), displacement); }
  if self.op(sum) is Op.SymbolAddress(symbol)
    && self.relocation_for(symbol) == RelocationKind.Distance
  {
    return Address.of(Area.Symbol(symbol, RelocationKind.Distance), displacement);
  }
  self.base_address(sum, displacement)
}

/// The address `first + second + offset`.
pub fn Selector.sum_address(&mut self, first: Value, second: Value, offset: Int) -> Address {
  let is_swapped = self.scale_of(first) > self.scale_of(second) || self.is_fixed_base(second);
  let (base, displacement) =
    self.split_constant(if is_swapped { second } else { first }, 0, offset);
  var index = if is_swapped { first } else { second };
  let scale = self.scale_of(index);
  if scale > 0 { index = self.first(index); }
  // An index with other uses is computed anyway, and is often the next value of a counter.
  let (rest, total) = if self.has_one_use(index) {
    self.split_constant(index, scale, displacement)
  } else {
    (index, displacement)
  };
  var address = self.base_address(base, total);
  address.index = self.held(rest).operand();
  address.scale = scale as UInt8;
  address
}

fn Selector.is_fixed_base(&self, value: Value) -> Bool {
  self.op(value) is Op.SlotAddress(_) | Op.ThreadAddress(_)
}

fn Selector.base_address(&mut self, base: Value, displacement: Int) -> Address {
  if self.op(base) is Op.SlotAddress(slot) {
    self.machine.slots.push(slot);
    return Address.of(Area.Slot(slot), displacement);
  }
  if self.op(base) is Op.ThreadAddress(symbol)
    && self.has_thread_offsets()
    && !(self.op(self.origin) is Op.Binary(Binary.Add))
  {
    return Address.of(Area.Thread(symbol), displacement);
  }
  Address.pointer(self.held(base), displacement)
}

/// Moves the constants that are added to `value`, times `1 << scale`, into `displacement`.
fn Selector.split_constant(&self, value: Value, scale: Int, displacement: Int) -> (Value, Int) {
  var rest = value;
  var total = displacement;
  for _ in 0..4 {
    let sign = match self.op(rest) {
      Op.Binary(Binary.Add) => 1,
      Op.Binary(Binary.Subtract) => -1,
      _ => break,
    };
    if self.immediate(self.second(rest)) is Some(term) && is_near(total + (sign * term << scale)) {
      total += sign * term << scale;
      rest = self.first(rest);
    } else {
      break;
    }
  }
  (rest, total)
}

/// 1, 2 or 3 if `value` is its first operand shifted left by so much, and otherwise 0.
pub fn Selector.scale_of(&self, value: Value) -> Int {
  let op = self.op(value);
  if !(op is Op.Binary(Binary.ShiftLeft | Binary.Multiply)) { return 0; }
  match (op, self.op(self.second(value))) {
    (Op.Binary(Binary.ShiftLeft), Op.Constant(1))
    | (Op.Binary(Binary.Multiply), Op.Constant(2)) => 1,
    (Op.Binary(Binary.ShiftLeft), Op.Constant(2))
    | (Op.Binary(Binary.Multiply), Op.Constant(4)) => 2,
    (Op.Binary(Binary.ShiftLeft), Op.Constant(3))
    | (Op.Binary(Binary.Multiply), Op.Constant(8)) => 3,
    _ => 0,
  }
}

/// The access of a load that the current instruction can make in its place.
#[inline]
pub fn Selector.absorbed_load(&self, value: Value) -> Option[Access] {
  if self.op(value) is Op.Load(access)
    && !access.is_volatile
    && self.has_one_use(value)
    && self.facts.values[value].epoch == self.facts.values[self.origin].epoch
  {
    return Some(access);
  }
  None
}

pub fn Selector.is_memory_operand(&self, value: Value) -> Bool {
  self.absorbed_load(value) is Some(access) && access.format.size() >= 4
}

/// `value` as the operand that may be in memory.
pub fn Selector.operand(&mut self, value: Value) -> Address {
  if self.absorbed_load(value) is Some(access) && access.format.size() >= 4 {
    return self.address(self.first(value), access.offset);
  }
  Address.direct(self.held(value))
}

/// Also extends a narrow integer that is in a register.
pub fn Selector.load(&mut self, format: Format, result: Virtual, address: Address) {
  let mnemonic = match format {
    Format.I8 => Mnemonic.SignExtend8,
    Format.U8 => Mnemonic.ZeroExtend8,
    Format.I16 => Mnemonic.SignExtend16,
    Format.U16 => Mnemonic.ZeroExtend16,
    Format.I32 | Format.I64 => Mnemonic.Move,
    Format.F32 => Mnemonic.Move32,
    Format.F64 => Mnemonic.Move64,
    _ => unreachable(),
  };
  self.compute(mnemonic, format.size().max(4), result, address);
}

pub fn Selector.select_store(&mut self, access: Access, base: Value, stored: Value) {
  let size = access.format.size();
  let address = self.address(base, access.offset);
  let value = self.without_narrowing(stored, size);
  if size == 1 && self.has_one_use(value) && self.can_absorb(value) && self.has_flag(value) {
    let flag = self.test(value);
    self.add(Role.Plain, Mnemonic.SetIf, 1, NO_VIRTUAL, NO_VIRTUAL, address).flag = flag;
    return;
  }
  if !access.is_volatile && self.update_in_place(access, base, value, address) { return; }
  let ty = self.type_of(value);
  if ty.is_float() && self.immediate(value).is_none() {
    return self.write(ty.choose(Mnemonic.Move32, Mnemonic.Move64), size, address, self.held(value));
  }
  self.write_integer(Mnemonic.Move, size, address, value);
  while self.settings.optimise && self.merge_constant_stores() {}
}

fn Selector.is_constant_store(&self, instruction: &MachineInstruction) -> Bool {
  instruction.mnemonic == Mnemonic.Move
    && instruction.shape == Shape.Immediate
    && self.op(instruction.origin) is Op.Store(access)
    && !access.is_volatile
}

/// Joins the store just added to the one that follows it in the program, if they are neighbours.
fn Selector.merge_constant_stores(&mut self) -> Bool {
  let count = self.machine.instructions.len();
  if count < self.machine.blocks[self.block].start as Int + 2 { return false; }
  let (low, high) = (&self.machine.instructions[count - 1], &self.machine.instructions[count - 2]);
  let size = low.size as Int;
  if size == 8
    || low.size != high.size
    || !self.is_constant_store(low)
    || !self.is_constant_store(high)
    || low.address.plus(size) != high.address
  {
    return false;
  }
  let bits = (high.immediate as Int) << size * 8 | low.immediate as Int & ((1 << size * 8) - 1);
  let address = low.address;
  if !fits_32_bits(bits) { return false; }
  self.machine.instructions.truncate(count - 2);
  self.apply(Mnemonic.Move, size * 2, address, bits);
  true
}

fn Selector.write_integer(
  &mut self,
  mnemonic: Mnemonic,
  size: Int,
  address: Address,
  value: Value,
) {
  match self.immediate(value) {
    Some(bits) => self.apply(mnemonic, size, address, low_bytes(bits, size)),
    None => self.write(mnemonic, size, address, self.held(value)),
  }
}

/// Passes over an extension that changes none of the low `size` bytes.
fn Selector.without_narrowing(&self, value: Value, size: Int) -> Value {
  if size > 2 || !self.has_one_use(value) { return value; }
  let is_extension = match self.op(value) {
    Op.Unary(Unary.SignExtend8) => size == 1,
    Op.Unary(Unary.SignExtend16) => true,
    Op.Binary(Binary.And) => {
      self.op(self.second(value)) is Op.Constant(mask) && low_bytes(mask, size) == -1
    }
    _ => false,
  };
  if is_extension { self.first(value) } else { value }
}

/// Selects `add [address], x` and its kin, if `value` is computed from what it overwrites.
fn Selector.update_in_place(
  &mut self,
  access: Access,
  base: Value,
  value: Value,
  address: Address,
) -> Bool {
  if self.op(value) is Op.Binary(operator)
    && self.has_one_use(value)
    && bitwise_or_additive(operator) is Some(mnemonic)
  {
    let (first, second) = (self.first(value), self.second(value));
    let is_first = self.reads_back(first, access, base);
    if is_first || operator.is_commutative() && self.reads_back(second, access, base) {
      self.write_integer(
        mnemonic,
        access.format.size(),
        address,
        if is_first { second } else { first },
      );
      return true;
    }
  }
  false
}

fn Selector.reads_back(&self, value: Value, store: Access, base: Value) -> Bool {
  self.absorbed_load(value) is Some(load)
    && self.first(value) == base
    && load.offset == store.offset
    && load.format.size() == store.format.size()
}

pub fn Selector.select_copy(&mut self, routine: SymbolId, to: Value, from: Value, length: Value) {
  if self.immediate(length) is Some(size) && size >= 0 && size <= LONGEST_INLINE_COPY {
    return self.copy_inline(self.address(to, 0), self.address(from, 0), size);
  }
  self.call_library(routine, [self.held(to), self.held(from), self.held(length)]);
}

pub fn Selector.copy(&mut self, to: Address, from: Value, size: Int) {
  if size <= LONGEST_INLINE_COPY { return self.copy_inline(to, self.address(from, 0), size); }
  let target = self.temporary(Class.General);
  self.compute(Mnemonic.LoadAddress, 8, target, to);
  let length = self.constant(Class.General, size);
  self.call_library(self.settings.memcpy, [target, self.held(from), length]);
}

/// The size of the next piece, when `left` bytes remain.
fn piece_size(left: Int) -> Int { 1 << (63 - left.leading_zeros()).min(4) }

/// Reads everything before it writes, so the two ranges may overlap.
fn Selector.copy_inline(&mut self, to: Address, from: Address, size: Int) {
  if size == 0 { return; }
  let width = piece_size(size);
  let piece = self.temporary(if width == 16 { Class.Packed } else { Class.General });
  match width {
    1 => self.load(Format.U8, piece, from),
    2 => self.load(Format.U16, piece, from),
    _ => self.compute(mover(width), width, piece, from),
  }
  self.copy_inline(to.plus(width), from.plus(width), size - width);
  self.write(mover(width), width, to, piece);
}

fn mover(width: Int) -> Mnemonic {
  if width == 16 { Mnemonic.MoveUnaligned } else { Mnemonic.Move }
}

pub fn Selector.select_fill(&mut self, to: Value, byte: Value, length: Value) {
  if self.immediate(length) is Some(size)
    && self.immediate(byte) is Some(bits)
    && size >= 0
    && size <= if bits == 0
  {
    LONGEST_INLINE_FILL
  } else {
    LONGEST_INLINE_FILL / 4
  } {
    return self.fill_inline(self.address(to, 0), (bits & 0xFF) * 0x0101_0101_0101_0101, size);
  }
  self.call_library(self.settings.memset, [self.held(to), self.held(byte), self.held(length)]);
}

fn Selector.fill_inline(&mut self, to: Address, pattern: Int, size: Int) {
  let wide = self.constant(if pattern == 0 { Class.Packed } else { Class.General }, pattern);
  var offset = 0;
  while offset < size {
    let width = piece_size(size - offset).min(if pattern == 0 { 16 } else { 8 });
    if width < 16 && fits_32_bits(low_bytes(pattern, width)) {
      self.apply(Mnemonic.Move, width, to.plus(offset), low_bytes(pattern, width));
    } else {
      self.write(mover(width), width, to.plus(offset), wide);
    }
    offset += width;
  }
}

pub fn Selector.select_atomic(&mut self, operator: Atomic, value: Value) {
  let address = self.address(self.first(value), 0);
  if operator == Atomic.Load {
    return self.load(self.type_of(value).format(), self.held(value), address);
  }
  let size = self.type_of(self.second(value)).size();
  let operand = self.held(self.second(value));
  let result = if operator == Atomic.Store {
    self.temporary(Class.General)
  } else {
    self.held(value)
  };
  if operator == Atomic.CompareSwap {
    let constraint = self.fix(operand, RAX, result, RAX, NO_REGISTERS);
    let new = self.held(self.function.values[value].third);
    self.add(Role.Plain, Mnemonic.CompareExchange, size, NO_VIRTUAL, new, address).constraint =
      constraint;
    return;
  }
  let mnemonic = if operator == Atomic.Add { Mnemonic.ExchangeAdd } else { Mnemonic.Exchange };
  self.add(Role.Tied, mnemonic, size, result, operand, address);
}

fn Selector.has_thread_offsets(&self) -> Bool {
  self.settings.target == Target.Linux && self.settings.is_executable
}

/// Where Windows keeps, for each thread, an array with the thread-local block of each module.
const THREAD_BLOCKS: Int = 0x58;

pub fn Selector.select_thread_address(&mut self, symbol: SymbolId, result: Virtual) {
  let block = self.temporary(Class.General);
  if self.settings.target == Target.Windows {
    let (index, blocks) = (self.temporary(Class.General), self.temporary(Class.General));
    self.load(Format.I32, index, Address.of(Area.Symbol(symbol, RelocationKind.ThreadIndex), 0));
    self.load(Format.I64, blocks, Address.of(Area.ThreadBlock, THREAD_BLOCKS));
    let entry = Address{ index: index.operand(), scale: 3, ..Address.pointer(blocks, 0) };
    self.load(Format.I64, block, entry);
  } elif self.settings.is_shared_library {
    self.call_for_address(self.settings.thread_block, block);
  } else {
    self.load(Format.I64, block, Address.of(Area.ThreadBlock, 0));
    if !self.has_thread_offsets() {
      let offset = Address.of(Area.Symbol(symbol, RelocationKind.ThreadOffsetSlot), 0);
      self.add(Role.Tied, Mnemonic.Add, 8, result, block, offset);
      return;
    }
  }
  let address = Address{ base: block.operand(), ..Address.of(Area.Thread(symbol), 0) };
  self.compute(Mnemonic.LoadAddress, 8, result, address);
}
