// Reads the operands of an instruction, and finds the form that takes them.
module selfhost.x64.assembler.operands

use selfhost.x64.assembler.expressions.Sum;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.Token;
use selfhost.x64.encoding.encoder.Fields;
use selfhost.x64.encoding.encoder.Label;
use selfhost.x64.encoding.encoder.Place;
use selfhost.x64.encoding.encoder.fits_32_bits;
use selfhost.x64.encoding.encoder.fits_byte;
use selfhost.x64.encoding.encoder.low_bytes;
use selfhost.x64.encoding.form.Accepts;
use selfhost.x64.encoding.form.Field;
use selfhost.x64.encoding.form.Form;
use selfhost.x64.encoding.form.Pattern;
use selfhost.x64.encoding.form.Twin;
use selfhost.x64.encoding.integer_forms.INTEGER_FORMS;
use selfhost.x64.encoding.register.AH;
use selfhost.x64.encoding.register.FLAGS;
use selfhost.x64.encoding.register.Flag;
use selfhost.x64.encoding.register.NO_REGISTER;
use selfhost.x64.encoding.register.RCX;
use selfhost.x64.encoding.register.RSP;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.XMM0;
use selfhost.x64.encoding.text.size_name;
use selfhost.x64.encoding.vector_forms.VECTOR_FORMS;

/// Sizes are in bytes, and 0 where none is written.
pub enum Written {
  Register(register: Register, size: Int),
  Memory(place: Place, size: Int),
  Number(value: Int, size: Int),
  Label(label: Label),
}

/// The register that `text` names, with its size.
pub fn register_named(text: Str) -> Option[(Register, Int)] {
  let name = text.to_lowercase();
  if name.len() < 2 || name.len() > 5 { return None; }
  if name.slice(1, 3) == "mm" {
    let size = 16 << "xyz".find(name.slice(0, 1))?;
    let register =
      Register.vector(name.slice(3, 5).parse_int().ok()? & if size == 64 { 31 } else { 15 });
    return if register.name(size) == name { Some((register, size)) } else { None };
  }
  if name.slice(1, 5) == "h" {
    return Some((Register.at(AH.number as Int + "acdb".find(name.slice(0, 1))?), 1));
  }
  // The name tells which register it could be.
  let number = match name.byte_at(1) as Char {
    '1'..='9' =>
      name.slice(1, if name.byte_at(1) as Char == '1' { 3 } else { 2 }).parse_int().ok()?,
    _ => {
      let word = if name.len() == 3 && !name.ends_with("l") {
        name.slice(1, 3)
      } else {
        name.slice(0, 2)
      };
      "axcxdxbxspbpsidialcldlbl".find(word)? / 2 % 8
    }
  };
  let register = Register.at(number & 15);
  for power in 0..4 {
    if register.name(8 >> power) == name { return Some((register, 8 >> power)); }
  }
  None
}

/// The size that `word` names, or 0.
pub fn size_named(word: Str) -> Int {
  let name = word.to_lowercase();
  for power in 0..7 {
    if size_name(1 << power) == name { return 1 << power; }
  }
  0
}

/// The place at the sum of at most two registers and a number.
pub fn place_of_sum(sum: &Sum, at: Token) -> Result[Place, Problem] {
  var place = Place.memory(NO_REGISTER, sum.number);
  if !fits_32_bits(sum.number) { return Err(at.problem("a displacement must fit in 32 bits")); }
  for (register, factor) in sum.registers {
    if factor == 1 && !place.base.exists() {
      place.base = register;
    } elif factor is 1 | 2 | 4 | 8 && !place.index.exists() {
      place.index = register;
      place.scale = factor.trailing_zeros() as UInt8;
    } elif factor is 3 | 5 | 9 && sum.registers.len() == 1 {
      place = Place{
        displacement: place.displacement,
        ..Place.indexed(register, register, (factor - 1).trailing_zeros())
      };
    } else {
      return Err(at.problem("an address has at most a base, and an index times 1, 2, 4 or 8"));
    }
  }
  if place.index == RSP && place.scale == 0 {
    place = Place{ base: RSP, index: place.base, ..place };
  }
  if place.index == RSP { return Err(at.problem("`rsp` cannot be an index")); }
  Ok(place)
}

/// Every form of the instruction `name`. One with a condition is named without it.
pub fn forms_named(name: Str) -> Vec[Form] {
  var forms = Vec[Form].new();
  for row in rows_named(INTEGER_FORMS, name) { forms.push(Form.parse(row)); }
  for row in rows_named(VECTOR_FORMS, name) { forms.push(Form.parse(row)); }
  if name.strip_prefix("v") is Some(plain) {
    for row in rows_named(VECTOR_FORMS, plain) {
      let form = Form.parse(row);
      if form.twin != Twin.Absent { forms.push(form.vex_twin()); }
    }
  }
  forms
}

fn rows_named(table: Str, name: Str) -> Vec[Str] {
  var rows = Vec[Str].new();
  var rest = table;
  while rest.find("\n" + name + " ") is Some(start) {
    let end = rest.find_from("\n", start + 1).unwrap();
    rows.push(rest.slice(start + 1, end));
    rest = rest.slice(end, rest.len());
  }
  rows
}

/// The condition that an instruction's name ends in, in any of its spellings.
pub fn flag_named(suffix: Str) -> Option[Flag] {
  let plain = match suffix {
    "z" => "e",
    "c" => "b",
    "pe" => "p",
    "po" => "np",
    _ => suffix,
  };
  for flag in FLAGS {
    if flag.suffix() == plain { return Some(flag); }
  }
  let rest = plain.strip_prefix("n")?;
  if rest.starts_with("n") { None } else { Some(flag_named(rest)?.negated()) }
}

pub enum Choice { Found(index: Int, fields: Fields), NoForm, NeedsSize }

/// The first of `forms` that takes `operands`. All that do must agree on the size of the memory.
pub fn choose_form(forms: Slice[Form], operands: Slice[Written]) -> Choice {
  var choice = Choice.NoForm;
  var agreed = 0;
  for index in 0..forms.len() {
    let form = &forms[index];
    if form.operand_count != operands.len() { continue; }
    for size in form.possible_sizes() {
      if fill_fields(form, size, operands) is Some(fields) {
        let width = memory_size(form, size, operands);
        if choice is Choice.NoForm {
          choice = Choice.Found(index, fields);
          agreed = width;
        }
        if width != agreed { return Choice.NeedsSize; }
      }
    }
  }
  choice
}

fn memory_size(form: &Form, size: Int, operands: Slice[Written]) -> Int {
  match operands.position(|operand| operand is Written.Memory(_, _)) {
    Some(index) => form.operands[index].size_in(size),
    None => 0,
  }
}

fn fill_fields(form: &Form, size: Int, operands: Slice[Written]) -> Option[Fields] {
  var fields = Fields.new(size, NO_REGISTER, Place.register(NO_REGISTER), 0);
  for index in 0..operands.len() {
    let pattern = form.operands[index];
    if !accepts(pattern, size, operands[index]) { return None; }
    match (operands[index], pattern.field) {
      (Written.Register(register, _), Field.Register) => fields.register = register,
      (Written.Register(register, _), Field.Extra) => fields.extra = register,
      (Written.Register(register, _), Field.Last) => fields.immediate = register.code() << 4,
      (Written.Register(register, _), Field.Implied) => {
        if register != RCX && register != XMM0 { return None; }
      }
      (Written.Register(register, _), _) => fields.place = Place.register(register),
      (Written.Memory(place, _), _) => fields.place = place,
      (Written.Number(value, _), _) => fields.immediate = value,
      (Written.Label(_), _) => return None,
    }
  }
  Some(fields)
}

/// Whether `value` is a signed or an unsigned number of `size` bytes.
pub fn fits_size(value: Int, size: Int) -> Bool {
  size >= 8 || value >= -(1 << size * 8 - 1) && value < 1 << size * 8
}

fn accepts(pattern: Pattern, size: Int, operand: Written) -> Bool {
  let wanted = pattern.size_in(size);
  match (operand, pattern.accepts) {
    (Written.Register(register, width), Accepts.General | Accepts.GeneralOrMemory) => {
      !register.is_vector() && width == wanted
    }
    (Written.Register(register, width), Accepts.Vector | Accepts.VectorOrMemory) => {
      register.is_vector() && width == wanted.max(16)
    }
    (
      Written.Memory(_, width),
      Accepts.GeneralOrMemory | Accepts.VectorOrMemory | Accepts.Memory,
    ) => {
      width == 0 || width == wanted
    }
    (Written.Number(value, _), Accepts.SignedByte) => {
      fits_size(value, size) && fits_byte(low_bytes(value, size))
    }
    (Written.Number(value, _), Accepts.Number) => {
      if pattern.size == 0 && size == 8 { fits_32_bits(value) } else { fits_size(value, wanted) }
    }
    _ => false,
  }
}
