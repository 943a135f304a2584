// One way to encode an instruction, read from a row of the tables beside this file.
//
//   imul r,m,s8 6B            the name, the operands, then the bytes and options
//   psrlq u,i8 66 0F 73 /2
//
// An operand is a letter and a size in bits. With no size it has that of the whole operation.
//
//   r  x      a general or vector register, in the `reg` field; `X` is `x128`
//   m  w      a general or vector register or memory, in the `r/m` field
//   M  n  u   only memory, only a general register, or only a vector register, in the `r/m` field
//   v  h      a general or vector register, in VEX's `vvvv` field
//   o  z      a general register in the opcode; a vector register in a last byte
//   i  s8     an immediate of at most 32 bits, unless it says 64; a byte that is sign-extended
//   cl xmm0   that register, which is not encoded
//
// The options are:
//
//   /N        the `reg` field holds N
//   +c        the name ends in a condition, which is added to the opcode
//   b  d  q   the operation's sizes are 8 to 64 bits (8 clears the opcode's low bit); 32 or 64;
//             64 with no need of REX.W. They are otherwise 16 to 64, or 128 and with VEX 256
//   W  L      REX.W or VEX.W is always set; the size is always 256 bits
//   vex       only VEX encodes it
//   Z         only EVEX encodes it, and the size is 512 bits. There are no masks
//   v2 v3 vd  `v` before the name makes a VEX form with the same operands, with one more source
//             after the first, or with a destination before them
module selfhost.x64.encoding.form

pub enum Field { Register, Place, Extra, Opcode, Last, Immediate, Implied }

pub enum Accepts { General, GeneralOrMemory, Vector, VectorOrMemory, Memory, Number, SignedByte }

/// `size` is in bytes, and 0 stands for the size of the operation.
pub type Pattern = { field: Field; accepts: Accepts; size: UInt8; }

pub fn Pattern.size_in(&self, operation: Int) -> Int {
  if self.size == 0 { operation } else { self.size as Int }
}

pub enum Twin { Absent, SameOperands, ExtraSource, ExtraDestination }

pub type Form = {
  name: Str;
  operands: [4]Pattern;
  operand_count: Int;
  /// The sizes that the operation may have, in bytes, added together.
  sizes: Int;
  /// 0x66, 0xF2, 0xF3 or 0.
  prefix: Int;
  /// 0 for a plain opcode; 1, 2 and 3 for one after `0F`, `0F 38` and `0F 3A`.
  map: Int;
  opcode: Int;
  /// A fixed last byte, or -1.
  suffix: Int;
  /// What the `reg` field holds when no operand does, or -1.
  digit: Int;
  /// In bytes; 0 for none, and -1 for the size of the operation.
  immediate_size: Int;
  has_place: Bool;
  has_register_in_opcode: Bool;
  has_condition: Bool;
  /// Whether the `r/m` operand is a byte at any size of operation.
  has_byte_place: Bool;
  /// Whether prefixes give the size of the operation.
  is_sized: Bool;
  is_wide: Bool;
  is_vex: Bool;
  twin: Twin;
}

const NO_PATTERN: Pattern = Pattern{ field: Field.Implied, accepts: Accepts.Number, size: 0 };

pub fn Form.parse(row: Str) -> Form {
  let words = row.split(" ");
  var form = Form{
    name: words[0],
    operands: [NO_PATTERN, NO_PATTERN, NO_PATTERN, NO_PATTERN],
    operand_count: 0,
    sizes: 0,
    prefix: 0,
    map: 0,
    opcode: -1,
    suffix: -1,
    digit: -1,
    immediate_size: 0,
    has_place: false,
    has_register_in_opcode: false,
    has_condition: false,
    has_byte_place: false,
    is_sized: false,
    is_wide: false,
    is_vex: false,
    twin: Twin.Absent,
  };
  if words[1] != "-" {
    for word in words[1].split(",") { form.add_operand(parse_pattern(word)); }
  }
  for word in words.slice(2, words.len()) { form.add_option(word); }
  if form.is_vex && form.sizes == 16 { form.sizes = 16 + 32; }
  form
}

fn parse_pattern(word: Str) -> Pattern {
  if word == "cl" { return Pattern{ field: Field.Implied, accepts: Accepts.General, size: 1 }; }
  if word == "xmm0" { return Pattern{ field: Field.Implied, accepts: Accepts.Vector, size: 16 }; }
  let (field, accepts) = match word.slice(0, 1) {
    "r" => (Field.Register, Accepts.General),
    "x" | "X" => (Field.Register, Accepts.Vector),
    "m" => (Field.Place, Accepts.GeneralOrMemory),
    "w" => (Field.Place, Accepts.VectorOrMemory),
    "M" => (Field.Place, Accepts.Memory),
    "n" => (Field.Place, Accepts.General),
    "u" => (Field.Place, Accepts.Vector),
    "v" => (Field.Extra, Accepts.General),
    "h" => (Field.Extra, Accepts.Vector),
    "o" => (Field.Opcode, Accepts.General),
    "z" => (Field.Last, Accepts.Vector),
    "s" => (Field.Immediate, Accepts.SignedByte),
    _ => (Field.Immediate, Accepts.Number),
  };
  var bits = if word == "X" { 128 } else { 0 };
  for index in 1..word.len() { bits = bits * 10 + word.byte_at(index) - '0' as Int; }
  Pattern{ field, accepts, size: (bits / 8) as UInt8 }
}

fn Form.add_operand(&mut self, pattern: Pattern) {
  self.operands[self.operand_count] = pattern;
  self.operand_count += 1;
  match pattern.field {
    Field.Place => {
      self.has_place = true;
      self.has_byte_place = pattern.size == 1 && pattern.accepts == Accepts.GeneralOrMemory;
    }
    Field.Opcode => self.has_register_in_opcode = true,
    Field.Last => self.immediate_size = 1,
    Field.Immediate => self.immediate_size = if pattern.size == 0 {
      -1
    } else {
      pattern.size as Int
    },
    _ => {}
  }
  if pattern.size != 0 { return; }
  match pattern.accepts {
    Accepts.General | Accepts.GeneralOrMemory => {
      self.sizes = 2 + 4 + 8;
      self.is_sized = true;
    }
    Accepts.Vector | Accepts.VectorOrMemory => self.sizes = 16,
    _ => {}
  }
}

fn Form.add_option(&mut self, word: Str) {
  match word {
    "+c" => self.has_condition = true,
    "b" => self.sizes += 1,
    "d" => self.sizes = 4 + 8,
    "q" => {
      self.sizes = 8;
      self.is_sized = false;
    }
    "W" => self.is_wide = true,
    "L" => self.sizes = 32,
    "vex" => self.is_vex = true,
    "Z" => {
      self.sizes = 64;
      self.is_vex = true;
    }
    "v2" => self.twin = Twin.SameOperands,
    "v3" => self.twin = Twin.ExtraSource,
    "vd" => self.twin = Twin.ExtraDestination,
    _ if word.starts_with("/") => self.digit = word.byte_at(1) - '0' as Int,
    _ => self.add_byte(word.parse_int_radix(16).unwrap()),
  }
}

fn Form.add_byte(&mut self, byte: Int) {
  if self.opcode >= 0 {
    self.suffix = byte;
    return;
  }
  match (self.map, byte) {
    (0, 0x66 | 0xF2 | 0xF3) => self.prefix = byte,
    (0, 0x0F) => self.map = 1,
    (1, 0x38) => self.map = 2,
    (1, 0x3A) => self.map = 3,
    _ => self.opcode = byte,
  }
}

/// The sizes that the operation may have. One that does not matter is 8.
pub fn Form.possible_sizes(&self) -> Vec[Int] {
  var sizes = Vec[Int].new();
  for power in 0..7 {
    if self.sizes >> power & 1 != 0 { sizes.push(1 << power); }
  }
  if sizes.is_empty() { [8] } else { sizes }
}

/// The VEX form that `twin` describes.
pub fn Form.vex_twin(&self) -> Form
  requires: self.twin != Twin.Absent
{
  var form = self.clone();
  form.name = "v" + self.name;
  form.is_vex = true;
  form.twin = Twin.Absent;
  if form.sizes == 16 { form.sizes = 16 + 32; }
  if self.twin != Twin.SameOperands {
    for index in 0..self.operand_count { form.operands[index + 1] = self.operands[index]; }
    let position = if self.twin == Twin.ExtraSource { 1 } else { 0 };
    form.operands[position] = Pattern{ field: Field.Extra, ..self.operands[0] };
    form.operand_count += 1;
  }
  form
}

/// The first row of `table` that starts with `start`.
pub fn find_row(table: Str, start: Str) -> Option[Str] {
  let first = table.find("\n" + start)? + 1;
  Some(table.slice(first, table.find_from("\n", first)?))
}
