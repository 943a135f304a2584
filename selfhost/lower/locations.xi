// Where values are kept, in memory or in registers, and how they are read and written there.
module selfhost.lower.locations

use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.AliasClass;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.variables.Variable;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.layout.Piece;
use selfhost.lower.layout.unsigned_format;
use selfhost.types.shape.Tag;
use selfhost.types.types.TypeId;

/// A value: the scalars of a small type, or the address of the bytes of a large one.
pub type Parts = { count: Int32; values: [4]Value; }

pub fn Parts.none() -> Parts { Parts{ count: 0, values: [NO_VALUE, NO_VALUE, NO_VALUE, NO_VALUE] } }

pub fn Parts.one(value: Value) -> Parts {
  Parts{ count: 1, values: [value, NO_VALUE, NO_VALUE, NO_VALUE] }
}

pub fn Parts.two(first: Value, second: Value) -> Parts {
  Parts{ count: 2, values: [first, second, NO_VALUE, NO_VALUE] }
}

pub fn Parts.len(&self) -> Int { self.count }

pub fn Parts.first(&self) -> Value { self.values[0] }

pub fn Parts.second(&self) -> Value { self.values[1] }

pub fn Parts.push(&mut self, value: Value) {
  self.values[self.count] = value;
  self.count += 1;
}

/// What may be assumed about an access to memory.
pub enum Aliasing {
  /// It holds what its type says.
  Typed,
  /// Trusted code may be viewing it as another type.
  Punned,
  /// A user's raw pointer leads there, so the access must happen exactly as written.
  Volatile,
}

pub enum Home {
  Memory(base: Value, aliasing: Aliasing),
  /// Consecutive registers, one for each piece of `whole`.
  Registers(first: Register, whole: TypeId),
}

/// An SSA variable or, for what is written once before every use, an entry of `Emitter.fixed`.
pub type Register = { index: Int32; is_fixed: Bool; }

/// `class` is that of the field, if the location is a scalar field that has its own.
pub type Location = { home: Home; offset: Int; type_id: TypeId; class: AliasClass; }

pub fn Location.at(address: Value, type_id: TypeId) -> Location {
  Location.through(address, type_id, Aliasing.Typed)
}

pub fn Location.through(address: Value, type_id: TypeId, aliasing: Aliasing) -> Location {
  Location{ home: Home.Memory(address, aliasing), offset: 0, type_id: type_id, class: ANY_CLASS }
}

pub fn Location.aliasing(&self) -> Aliasing {
  if self.home is Home.Memory(_, aliasing) { aliasing } else { Aliasing.Typed }
}

/// The part of type `type_id` that starts `offset` bytes in.
pub fn Location.part(&self, offset: Int, type_id: TypeId) -> Location {
  Location{ home: self.home, offset: self.offset + offset, type_id: type_id, class: ANY_CLASS }
}

pub fn Emitter.field(&self, owner: Location, variant: Int, index: Int) -> Location {
  let field = self.types.fields_of(owner.type_id, variant)[index];
  Location{
    home: owner.home,
    offset: owner.offset + field.offset,
    type_id: field.type_id,
    class: self.layouts.field_class(self.types, owner.type_id, variant, index),
  }
}

/// `index` is known to be in bounds.
pub fn Emitter.element(&mut self, array: Location, element: TypeId, index: Value) -> Location {
  let distance = self.scale(index, self.size_of(element));
  let address = self.builder.binary(Binary.Add, self.address_of(array), distance);
  Location.through(address, element, array.aliasing())
}

pub fn Emitter.new_slot(&mut self, type_id: TypeId) -> Location {
  let shape = self.types.shape(type_id);
  Location.at(self.builder.slot(shape.size, shape.align), type_id)
}

/// A slot that lasts until `end_temporaries`.
pub fn Emitter.temporary(&mut self, type_id: TypeId) -> Location {
  let slot = self.new_slot(type_id);
  if self.plan.options.optimise {
    let address = self.address_of(slot);
    self.builder.start_slot(address);
    self.temporaries.push(address);
  }
  slot
}

pub fn Emitter.end_temporaries(&mut self) {
  if self.builder.is_open() {
    for address in self.temporaries { self.builder.end_slot(address); }
  }
  self.temporaries.clear();
}

pub fn Emitter.new_registers(&mut self, type_id: TypeId, is_fixed: Bool) -> Location {
  var first = self.fixed.len() as Int32;
  let pieces = self.layouts.pieces_of(type_id);
  for index in 0..pieces.len() {
    if is_fixed {
      self.fixed.push(NO_VALUE);
    } else {
      first = self.builder.variable(pieces[index].format.ty()).index - index as Int32;
    }
  }
  let home = Home.Registers(Register{ index: first, is_fixed: is_fixed }, type_id);
  Location{ home: home, offset: 0, type_id: type_id, class: ANY_CLASS }
}

fn Emitter.get(&mut self, register: Register, format: Format) -> Value {
  if !register.is_fixed { return self.builder.get(Variable{ index: register.index }); }
  let value = self.fixed[register.index];
  if value == NO_VALUE { self.builder.undefined(format.ty()) } else { value }
}

fn Emitter.set(&mut self, register: Register, value: Value) {
  if register.is_fixed {
    self.fixed[register.index] = value;
  } else {
    self.builder.set(Variable{ index: register.index }, value);
  }
}

pub fn Emitter.address_of(&mut self, location: Location) -> Value {
  match location.home {
    Home.Memory(base, _) => self.builder.offset(base, location.offset),
    Home.Registers(_, _) => panic("a register has no address"),
  }
}

/// The address of the value, or of a copy of its bytes if it is in registers.
pub fn Emitter.spill(&mut self, location: Location) -> Value {
  if location.home is Home.Memory(_, _) { return self.address_of(location); }
  self.address_of(self.in_memory(self.read(location), location.type_id))
}

pub fn Emitter.in_memory(&mut self, value: Parts, type_id: TypeId) -> Location {
  if self.layouts.is_large(type_id) { return Location.at(value.first(), type_id); }
  let slot = self.temporary(type_id);
  self.write(slot, value);
  slot
}

/// A large value is not copied, so it lasts only until the location is next written.
pub fn Emitter.read(&mut self, location: Location) -> Parts {
  if self.layouts.is_large(location.type_id) {
    if location.aliasing() != Aliasing.Volatile { return Parts.one(self.address_of(location)); }
    let copy = self.address_of(self.temporary(location.type_id));
    self.copy_volatile(copy, self.address_of(location), self.size_of(location.type_id));
    return Parts.one(copy);
  }
  var parts = Parts.none();
  for piece in self.layouts.pieces_of(location.type_id) {
    parts.push(self.read_piece(location, piece));
  }
  parts
}

pub fn Emitter.read_scalar(&mut self, location: Location) -> Value { self.read(location).first() }

pub fn Emitter.write(&mut self, location: Location, value: Parts) {
  if self.layouts.is_large(location.type_id) {
    let address = self.address_of(location);
    let size = self.size_of(location.type_id);
    if location.aliasing() == Aliasing.Volatile {
      self.copy_volatile(address, value.first(), size);
    } elif address != value.first() {
      self.builder.copy(address, value.first(), size);
    }
    return;
  }
  let pieces = self.layouts.pieces_of(location.type_id);
  for index in 0..pieces.len() { self.write_piece(location, pieces[index], value.values[index]); }
}

fn Emitter.copy_volatile(&mut self, to: Value, from: Value, size: Int) {
  self.builder.emit(Op.MoveMemory(true), Machine.Void, to, from, self.word(size));
}

pub fn Emitter.write_zeros(&mut self, location: Location) {
  if self.layouts.is_large(location.type_id) {
    self.builder.zero(self.address_of(location), self.size_of(location.type_id));
    return;
  }
  for piece in self.layouts.pieces_of(location.type_id) {
    self.write_piece(location, piece, self.builder.constant(piece.format.ty(), 0));
  }
}

fn Emitter.read_piece(&mut self, location: Location, piece: Piece) -> Value {
  let offset = location.offset + piece.offset as Int;
  match location.home {
    Home.Memory(base, _) => {
      let (start, access) = self.access(base, location, piece);
      self.builder.load(start, access)
    }
    Home.Registers(first, whole) => {
      let (register, holder) = self.holder(first, whole, offset);
      let value = self.get(register, holder.format);
      if holder.format == piece.format { return value; }
      self.extract(value, (offset - holder.offset as Int) * 8, piece.format)
    }
  }
}

fn Emitter.write_piece(&mut self, location: Location, piece: Piece, value: Value) {
  let offset = location.offset + piece.offset as Int;
  match location.home {
    Home.Memory(base, _) => {
      let (start, access) = self.access(base, location, piece);
      self.builder.store(start, access, value);
    }
    Home.Registers(first, whole) => {
      let (register, holder) = self.holder(first, whole, offset);
      if holder.format == piece.format {
        self.set(register, value);
      } else {
        let shift = (offset - holder.offset as Int) * 8;
        self.insert(register, holder.format, shift, value, piece.format);
      }
    }
  }
}

const MAX_DISPLACEMENT: Int = 1 << 30;

fn Emitter.access(&mut self, base: Value, location: Location, piece: Piece) -> (Value, Access) {
  let offset = location.offset + piece.offset as Int;
  let class = if location.class == ANY_CLASS { piece.class } else { location.class };
  let aliasing = location.aliasing();
  let access = Access{
    offset: offset as Int32,
    class: if aliasing == Aliasing.Typed { class } else { ANY_CLASS },
    format: piece.format,
    is_volatile: aliasing == Aliasing.Volatile,
  };
  if offset < MAX_DISPLACEMENT { return (base, access); }
  (self.builder.offset(base, offset), Access{ offset: 0, ..access })
}

/// The register that holds the byte at `offset`, with its piece.
fn Emitter.holder(&self, first: Register, whole: TypeId, offset: Int) -> (Register, Piece) {
  let pieces = self.layouts.pieces_of(whole);
  var index = 0;
  while pieces[index].end() <= offset { index += 1; }
  (Register{ index: first.index + index as Int32, ..first }, pieces[index])
}

/// The scalar that starts at bit `shift` of an integer.
fn Emitter.extract(&mut self, holder: Value, shift: Int, format: Format) -> Value {
  var value = holder;
  if shift > 0 { value = self.builder.binary_constant(Binary.ShiftRightUnsigned, value, shift); }
  if self.builder.type_of(value).bits() > format.ty().bits() {
    value = self.builder.unary(Unary.Truncate, Machine.I32, value);
  }
  if format.ty().is_float() { return self.builder.unary(Unary.BitCast, format.ty(), value); }
  self.normalise(value, format)
}

fn Emitter.insert(
  &mut self,
  register: Register,
  holder: Format,
  shift: Int,
  scalar: Value,
  format: Format,
) {
  let unsigned = unsigned_format(format.size());
  var value = scalar;
  if format.ty().is_float() {
    value = self.builder.unary(Unary.BitCast, unsigned.ty(), value);
  } elif format != unsigned {
    value = self.normalise(value, unsigned);
  }
  if holder.ty() != unsigned.ty() {
    value = self.builder.unary(Unary.ZeroExtend, Machine.I64, value);
  }
  if shift > 0 { value = self.builder.binary_constant(Binary.ShiftLeft, value, shift); }
  if holder.size() > format.size() {
    let old = self.get(register, holder);
    if self.builder.function.as_constant(old) != Some(0) {
      let mask = ((1 << (format.size() * 8)) - 1) << shift;
      let others = self.builder.binary_constant(Binary.And, old, ~mask);
      value = self.builder.binary(Binary.Or, others, value);
    }
  }
  self.set(register, value);
}

/// Readies `location` for the fields of `variant`, which may be that of a struct.
pub fn Emitter.start_variant(&mut self, location: Location, variant: Int) {
  let tag = self.types.shape(location.type_id).tag;
  if tag is Tag.Absent { return; }
  // Otherwise the pieces that this variant leaves alone would stay alive from its last value.
  if location.home is Home.Registers(_, _) { self.write_zeros(location); }
  if tag is Tag.Null(_, empty) && variant != empty { return; }
  let piece = self.layouts.tag_piece(self.types, location.type_id);
  let number = if tag is Tag.Stored(_) { variant } else { 0 };
  self.write_piece(location, piece, self.builder.constant(piece.format.ty(), number));
}

/// The index of the variant that an enum holds, as an `I32`.
pub fn Emitter.variant_of(&mut self, location: Location) -> Value {
  let tag = self.types.shape(location.type_id).tag;
  if tag is Tag.Absent { return self.builder.constant(Machine.I32, 0); }
  let value = self.read_piece(location, self.layouts.tag_piece(self.types, location.type_id));
  if tag is Tag.Null(_, empty) {
    return self.test(if empty == 0 { Condition.NotEqual } else { Condition.Equal }, value, 0);
  }
  value
}
