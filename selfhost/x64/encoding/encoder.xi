// Turns a form and its operands into bytes, for the compiler and the assembler alike.
//
//   add rax, [rbx + r9*8 + 16]     4A    03      44       CB    10
//                                  REX   opcode  mod r/m  SIB   displacement
module selfhost.x64.encoding.encoder

use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.RIP;
use selfhost.x64.encoding.register.Register;

pub type Label = { index: Int32; }

/// What is added to a displacement once its own place is known.
pub enum Reference { Nothing, Label(label: Label), Symbol(symbol: SymbolId, kind: RelocationKind) }

pub enum Segment { Flat, Fs, Gs }

/// The register `base`, or the memory at `base + (index << scale) + displacement + reference`.
pub type Place = {
  base: Register;
  index: Register;
  scale: UInt8;
  is_memory: Bool;
  displacement: Int32;
  reference: Reference;
  segment: Segment;
}

pub fn Place.memory(base: Register, displacement: Int) -> Place {
  Place{
    base,
    index: NO_REGISTER,
    scale: 0,
    is_memory: true,
    displacement: displacement as Int32,
    reference: Reference.Nothing,
    segment: Segment.Flat,
  }
}

pub fn Place.register(register: Register) -> Place {
  var place = Place.memory(register, 0);
  place.is_memory = false;
  place
}

pub fn Place.indexed(base: Register, index: Register, scale: Int) -> Place {
  Place{ index, scale: scale as UInt8, ..Place.memory(base, 0) }
}

pub fn Place.relative(reference: Reference) -> Place { Place{ reference, ..Place.memory(RIP, 0) } }

/// The operands of one instruction, by where they go. A register in the opcode is the `place`.
pub type Fields = {
  /// Of the operation, in bytes.
  size: Int;
  immediate: Int;
  place: Place;
  register: Register;
  extra: Register;
  flag: Flag;
}

pub fn Fields.new(size: Int, register: Register, place: Place, immediate: Int) -> Fields {
  Fields{ size, immediate, place, register, extra: NO_REGISTER, flag: Flag.Overflow }
}

pub fn fits_byte(value: Int) -> Bool { value as Int8 as Int == value }

pub fn fits_32_bits(value: Int) -> Bool { value as Int32 as Int == value }

/// The low `size` bytes of `bits`, sign-extended.
pub fn low_bytes(bits: Int, size: Int) -> Int { bits << 64 - size * 8 >> 64 - size * 8 }

/// Appends the instruction, and gives the offset in `bytes` at which its displacement ends.
pub fn encode(bytes: &mut Vec[UInt8], form: &Form, fields: &Fields) -> Int {
  match fields.place.segment {
    Segment.Flat => {}
    Segment.Fs => bytes.push(0x64),
    Segment.Gs => bytes.push(0x65),
  }
  if form.is_vex { push_vex(bytes, form, fields); } else { push_prefixes(bytes, form, fields); }
  var opcode = form.opcode;
  if form.is_sized && fields.size == 1 { opcode -= 1; }
  if form.has_condition { opcode += fields.flag as Int; }
  if form.has_register_in_opcode { opcode += low_bits(fields.place.base); }
  bytes.push(opcode as UInt8);
  if form.has_place {
    let field = if form.digit >= 0 { form.digit } else { low_bits(fields.register) };
    push_place(bytes, field << 3, &fields.place);
  }
  let end = bytes.len();
  let size = if form.immediate_size < 0 { fields.size.min(4) } else { form.immediate_size };
  push_number(bytes, fields.immediate, size);
  if form.suffix >= 0 { bytes.push(form.suffix as UInt8); }
  end
}

pub fn push_number(bytes: &mut Vec[UInt8], value: Int, size: Int) {
  for index in 0..size { bytes.push((value >> index * 8) as UInt8); }
}

/// The REX prefix that an instruction needs, or 0. One that has it cannot name `ah` and its kin.
pub fn rex_prefix(form: &Form, fields: &Fields) -> Int {
  let bits = extension_bits(form, fields);
  if bits != 0 { return 0x40 | bits; }
  let is_byte = form.is_sized && fields.size == 1;
  if !is_byte && !form.has_byte_place { return 0; }
  let by_place = !fields.place.is_memory && is_late_byte(fields.place.base);
  if by_place || is_byte && is_late_byte(fields.register) { 0x40 } else { 0 }
}

/// `spl`, `bpl`, `sil` and `dil`.
fn is_late_byte(register: Register) -> Bool { register.number >= 4 && register.number < 8 }

fn low_bits(register: Register) -> Int { register.code() & 7 }

/// W, R, X and B, as REX has them.
fn extension_bits(form: &Form, fields: &Fields) -> Int {
  let is_wide = form.is_wide || form.is_sized && fields.size == 8;
  (is_wide as Int) << 3 | fields.register.code() >> 3 << 2 | fields.place.index.code() >> 3 << 1
    | fields.place.base.code() >> 3
}

fn push_prefixes(bytes: &mut Vec[UInt8], form: &Form, fields: &Fields) {
  if form.is_sized && fields.size == 2 { bytes.push(0x66); }
  if form.prefix != 0 { bytes.push(form.prefix as UInt8); }
  let rex = rex_prefix(form, fields);
  if rex != 0 { bytes.push(rex as UInt8); }
  if form.map == 0 { return; }
  bytes.push(0x0F);
  if form.map > 1 { bytes.push(if form.map == 2 { 0x38 } else { 0x3A }); }
}

fn push_vex(bytes: &mut Vec[UInt8], form: &Form, fields: &Fields) {
  let bits = extension_bits(form, fields);
  let prefix = match form.prefix { 0x66 => 1, 0xF3 => 2, 0xF2 => 3, _ => 0 };
  let last = (~fields.extra.code() & 15) << 3 | ((fields.size == 32) as Int) << 2 | prefix;
  if form.map == 1 && bits & 0b1011 == 0 {
    bytes.push(0xC5);
    bytes.push(((~bits & 4) << 5 | last) as UInt8);
  } else {
    bytes.push(0xC4);
    bytes.push(((~bits & 7) << 5 | form.map) as UInt8);
    bytes.push(((bits & 8) << 4 | last) as UInt8);
  }
}

/// The mod r/m byte, whose `reg` field is `field`, and what follows it.
fn push_place(bytes: &mut Vec[UInt8], field: Int, place: &Place) {
  let base = if place.base.exists() { low_bits(place.base) } else { 5 };
  if !place.is_memory { return bytes.push((0xC0 | field | base) as UInt8); }
  let displacement = place.displacement as Int;
  if place.base == RIP {
    bytes.push((field | 5) as UInt8);
    return push_number(bytes, displacement, 4);
  }
  // With no displacement, the number of rbp would mean that there is no base.
  let (mode, size) = if !place.base.exists() {
    (0, 4)
  } elif !fits_byte(displacement) || !(place.reference is Reference.Nothing) {
    (0x80, 4)
  } elif displacement != 0 || base == 5 {
    (0x40, 1)
  } else {
    (0, 0)
  };
  // The number of rsp means that a SIB byte follows, and in that byte that there is no index.
  if place.index.exists() || base == 4 || !place.base.exists() {
    let index = if place.index.exists() { low_bits(place.index) } else { 4 };
    bytes.push((mode | field | 4) as UInt8);
    bytes.push(((place.scale as Int) << 6 | index << 3 | base) as UInt8);
  } else {
    bytes.push((mode | field | base) as UInt8);
  }
  push_number(bytes, displacement, size);
}

/// Appends `size` bytes of instructions that do nothing, as few as can be.
pub fn push_padding(bytes: &mut Vec[UInt8], size: Int) {
  var left = size;
  while left > 0 {
    let length = left.min(8);
    let instruction = match length {
      1 => 0x90,
      2 => 0x9066,
      3 => 0x1F0F,
      4 => 0x401F0F,
      5 => 0x441F0F,
      6 => 0x441F0F66,
      7 => 0x801F0F,
      _ => 0x841F0F,
    };
    push_number(bytes, instruction, length);
    left -= length;
  }
}
