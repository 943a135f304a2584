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
use xiom.bytes;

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
  if fields.place.segment != Segment.Flat {
    bytes.push(if fields.place.segment == Segment.Fs { 0x64 } else { 0x65 });
  }
  var head = if form.is_vex { vex_prefix(form, fields) } else { prefixes(form, fields) };
  var opcode = form.opcode;
  if form.is_sized && fields.size == 1 { opcode -= 1; }
  if form.has_condition { opcode += fields.flag as Int; }
  if form.has_register_in_opcode { opcode += low_bits(fields.place.base); }
  head.add(opcode);
  var displacement_size = 0;
  if form.has_place {
    let field = if form.digit >= 0 { form.digit } else { low_bits(fields.register) };
    displacement_size = head.add_place(field << 3, &fields.place, fields.size == 64);
  }
  push_number(bytes, head.bytes, head.width >> 3);
  if displacement_size > 0 { push_number(bytes, fields.place.displacement, displacement_size); }
  let end = bytes.len();
  let size = if form.immediate_size < 0 { fields.size.min(4) } else { form.immediate_size };
  if size > 0 { push_number(bytes, fields.immediate, size); }
  if form.suffix >= 0 { bytes.push(form.suffix as UInt8); }
  end
}

/// The bytes before the displacement, of which there are at most eight. `width` is in bits.
type Head = { bytes: Int; width: Int; }

fn Head.add(&mut self, byte: Int) {
  self.bytes |= byte << self.width;
  self.width += 8;
}

/// One store of eight bytes is quicker than a loop over `size` of them.
#[inline]
pub fn push_number(bytes: &mut Vec[UInt8], value: Int, size: Int) {
  let end = bytes.len() + size;
  bytes.push_le(value);
  bytes.truncate(end);
}

/// The REX prefix that an instruction needs, or 0. One that has it cannot name `ah` and its kin.
#[inline]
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
#[inline]
fn extension_bits(form: &Form, fields: &Fields) -> Int {
  let is_wide = form.is_wide || form.is_sized && fields.size == 8;
  (is_wide as Int) << 3 | fields.register.code() >> 3 << 2 | fields.place.index.code() >> 3 << 1
    | fields.place.base.code() >> 3
}

fn prefixes(form: &Form, fields: &Fields) -> Head {
  var head = Head{ bytes: 0, width: 0 };
  if form.is_sized && fields.size == 2 { head.add(0x66); }
  if form.prefix != 0 { head.add(form.prefix); }
  let rex = rex_prefix(form, fields);
  if rex != 0 { head.add(rex); }
  if form.map > 0 { head.add(0x0F); }
  if form.map > 1 { head.add(if form.map == 2 { 0x38 } else { 0x3A }); }
  head
}

fn vex_prefix(form: &Form, fields: &Fields) -> Head {
  let bits = extension_bits(form, fields);
  let prefix = match form.prefix { 0x66 => 1, 0xF3 => 2, 0xF2 => 3, _ => 0 };
  let last = (~fields.extra.code() & 15) << 3 | ((fields.size == 32) as Int) << 2 | prefix;
  if fields.size == 64 { return evex_prefix(form, fields, bits, last); }
  let is_short = form.map == 1 && bits & 0b1011 == 0;
  var head = Head{ bytes: if is_short { 0xC5 } else { 0xC4 }, width: 8 };
  if is_short {
    head.add((~bits & 4) << 5 | last);
  } else {
    head.add((~bits & 7) << 5 | form.map);
    head.add((bits & 8) << 4 | last);
  }
  head
}

/// VEX's fields, with a fifth bit for each register.
#[cold]
fn evex_prefix(form: &Form, fields: &Fields, bits: Int, last: Int) -> Head {
  let extensions = (bits & 7) << 5 | fields.place.base.bank() << 2 | fields.register.bank();
  var head = Head{ bytes: 0x62, width: 8 };
  head.add(extensions ^ 0xF0 | form.map);
  head.add((bits & 8) << 4 | last | 4);
  head.add(0x48 ^ fields.extra.bank() >> 1);
  head
}

/// Adds the mod r/m byte, whose `reg` field is `field`, and gives the size of the displacement.
/// EVEX would scale one of a single byte.
#[inline]
fn Head.add_place(&mut self, field: Int, place: &Place, is_evex: Bool) -> Int {
  if !place.is_memory {
    self.add(0xC0 | field | low_bits(place.base));
    return 0;
  }
  if place.base == RIP {
    self.add(field | 5);
    return 4;
  }
  let base = if place.base.exists() { low_bits(place.base) } else { 5 };
  // With no displacement, the number of rbp would mean that there is no base.
  let (mode, size) = if !place.base.exists() {
    (0, 4)
  } elif !fits_byte(place.displacement)
    || is_evex && place.displacement != 0
    || !(place.reference is Reference.Nothing)
  {
    (0x80, 4)
  } elif place.displacement != 0 || base == 5 {
    (0x40, 1)
  } else {
    (0, 0)
  };
  // The number of rsp means that a SIB byte follows, and in that byte that there is no index.
  if place.index.exists() || base == 4 || !place.base.exists() {
    let index = if place.index.exists() { low_bits(place.index) } else { 4 };
    self.add(mode | field | 4);
    self.add((place.scale as Int) << 6 | index << 3 | base);
  } else {
    self.add(mode | field | base);
  }
  size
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
