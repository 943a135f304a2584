// `as` among scalars. Integers truncate or extend, and floats saturate.
module selfhost.lower.conversions

use selfhost.check.typed.BinaryOperator;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.layout.format_of;
use selfhost.lower.locations.Parts;
use selfhost.types.hooks.Hook;
use selfhost.types.types.BOOL;
use selfhost.types.types.CHAR;
use selfhost.types.types.FLOAT32;
use selfhost.types.types.FLOAT64;
use selfhost.types.types.INT;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT32;
use selfhost.types.types.UINT8;
use selfhost.types.types.UINT;

const LEAST: Int = 1 << 63;
const REPLACEMENT_CHARACTER: Int = 0xFFFD;

/// Among numbers, `Char` and pointers, and from `Bool`.
pub fn Emitter.convert(&mut self, value: Parts, from: TypeId, to: TypeId) -> Parts {
  if from == to { return value; }
  if to == CHAR && from != UINT8 {
    if from.is_float() { return self.convert(self.convert(value, from, INT), INT, CHAR); }
    let code = self.convert(value, from, UINT32);
    let is_valid = self.fits(value, from, code, CHAR);
    let replacement = self.builder.constant(Machine.I32, REPLACEMENT_CHARACTER);
    return Parts.one(self.builder.select(is_valid, code.first(), replacement));
  }
  if from.is_float() && to.is_float() {
    return Parts.one(self.builder.unary(Unary.FloatConvert, format_of(to).ty(), value.first()));
  }
  if from.is_float() { return self.float_to_integer(value.first(), from, as_integer(to)); }
  if to.is_float() { return Parts.one(self.integer_to_float(value, as_integer(from), to)); }
  if self.types.target(from).is_some() && self.types.target(to).is_some() {
    return self.convert_pointer(value, to);
  }
  self.resize(value, as_integer(from), as_integer(to))
}

/// Among integers and `Char`.
pub fn Emitter.convert_checked(&mut self, value: Parts, from: TypeId, to: TypeId) -> Parts {
  let converted = self.resize(value, as_integer(from), as_integer(to));
  let fits = self.fits(value, from, converted, to);
  self.panic_if(self.test(Condition.Equal, fits, 0), Hook.PanicConversion, []);
  converted
}

/// A pointer to `dyn` keeps its vtable only if the new type has room for one.
fn Emitter.convert_pointer(&mut self, value: Parts, to: TypeId) -> Parts {
  if self.size_of(to) == 8 { return Parts.one(value.first()); }
  Parts.two(value.first(), if value.len() == 2 { value.second() } else { self.word(0) })
}

/// The integer type that a `Bool`, a `Char` or a pointer is held as.
fn as_integer(id: TypeId) -> TypeId {
  if id.is_integer() { id } elif id == BOOL { UINT8 } elif id == CHAR { UINT32 } else { UINT }
}

fn Emitter.resize(&mut self, value: Parts, from: TypeId, to: TypeId) -> Parts {
  if to.is_wide() {
    if from.is_wide() { return value; }
    let low = self.resize(value, from, INT).first();
    return Parts.two(low, self.extension(low, from.is_signed()));
  }
  var scalar = value.first();
  if to.bits() == 64 {
    if from.bits() >= 64 { return Parts.one(scalar); }
    let extend = if from.is_signed() { Unary.SignExtend } else { Unary.ZeroExtend };
    return Parts.one(self.builder.unary(extend, Machine.I64, scalar));
  }
  if from.bits() >= 64 { scalar = self.builder.unary(Unary.Truncate, Machine.I32, scalar); }
  let is_lossless = from == to || from.bits() < to.bits() && (to.is_signed() || !from.is_signed());
  Parts.one(if is_lossless { scalar } else { self.normalise(scalar, format_of(to)) })
}

/// Whether `converted`, of type `to`, stands for the same number as `value`.
fn Emitter.fits(&mut self, value: Parts, from: TypeId, converted: Parts, to: TypeId) -> Value {
  let source = as_integer(from);
  let target = as_integer(to);
  let back = self.resize(converted, target, source);
  var fits = self.binary(BinaryOperator.Equal, source, back, value).first();
  if source.is_signed() != target.is_signed() {
    let signed = if source.is_signed() { value } else { converted };
    let is_natural = self.test(Condition.GreaterEqual, signed.values[signed.len() - 1], 0);
    fits = self.builder.binary(Binary.And, fits, is_natural);
  }
  if to != CHAR { return fits; }
  // This moves the surrogates, and nothing else below 0x110000, out of range.
  let flipped = self.builder.binary_constant(Binary.Xor, converted.first(), 0xD800);
  let shifted = self.builder.binary_constant(Binary.Subtract, flipped, 0x800);
  self.builder.binary(Binary.And, fits, self.test(Condition.Below, shifted, 0x110000 - 0x800))
}

fn Emitter.integer_to_float(&mut self, value: Parts, from: TypeId, to: TypeId) -> Value {
  if from.is_wide() {
    let hook = if from.is_signed() { Hook.SignedWideToFloat } else { Hook.WideToFloat };
    // On the way to a `Float32` the `Float64` must be exact, or the value would be rounded twice.
    let kept = self.word(if to == FLOAT32 { 53 } else { 64 });
    let float = self.call_hook(hook, [value.first(), value.second(), kept]);
    return self.convert(float, FLOAT64, to).first();
  }
  let ty = format_of(to).ty();
  let word = self.resize(value, from, INT).first();
  let as_signed = self.builder.unary(Unary.IntegerToFloat, ty, word);
  if from != UINT { return as_signed; }
  // Halve it, keeping the lost bit so that it rounds as the whole would.
  let half = self.builder.binary_constant(Binary.ShiftRightUnsigned, word, 1);
  let odd = self.builder.binary(Binary.Or, half, self.builder.binary_constant(Binary.And, word, 1));
  let halved = self.builder.unary(Unary.IntegerToFloat, ty, odd);
  let doubled = self.builder.binary(Binary.FloatAdd, halved, halved);
  self.builder.select(self.test(Condition.Less, word, 0), doubled, as_signed)
}

fn Emitter.float_to_integer(&mut self, value: Value, from: TypeId, to: TypeId) -> Parts {
  let float = self.convert(Parts.one(value), from, FLOAT64).first();
  if to.is_wide() {
    let hook = if to.is_signed() { Hook.FloatToSignedWide } else { Hook.FloatToWide };
    return self.call_hook(hook, [float]);
  }
  if to == UINT { return Parts.one(self.float_to_unsigned(float)); }
  var word = self.float_to_signed(float);
  if to == INT { return Parts.one(word); }
  let least = if to.is_signed() { -1 << (to.bits() - 1) } else { 0 };
  let greatest = least + (1 << to.bits()) - 1;
  word = self.builder.select(self.test(Condition.Less, word, least), self.word(least), word);
  word =
    self.builder.select(self.test(Condition.Greater, word, greatest), self.word(greatest), word);
  Parts.one(self.builder.unary(Unary.Truncate, Machine.I32, word))
}

fn Emitter.float_to_signed(&mut self, float: Value) -> Value {
  let word = self.builder.unary(Unary.FloatToInteger, Machine.I64, float);
  let answer = self.builder.variable(Machine.I64);
  self.builder.set(answer, word);
  let end = self.start_if(self.test(Condition.Equal, word, LEAST));
  self.builder.mark_cold();
  let high =
    self.builder.select(self.test(Condition.FloatGreater, float, 0), self.word(~LEAST), word);
  let is_nan = self.builder.compare(Condition.FloatNotEqual, float, float);
  self.builder.set(answer, self.builder.select(is_nan, self.word(0), high));
  self.rejoin(end);
  self.builder.get(answer)
}

fn Emitter.float_to_unsigned(&mut self, float: Value) -> Value {
  let half_range = self.builder.constant(Machine.F64, 9223372036854775808.0.to_bits() as Int);
  let excess = self.float_to_signed(self.builder.binary(Binary.FloatSubtract, float, half_range));
  let large = self.builder.binary_constant(Binary.Xor, excess, LEAST);
  let word = self.builder.unary(Unary.FloatToInteger, Machine.I64, float);
  let small = self.builder.select(self.test(Condition.Less, word, 0), self.word(0), word);
  let is_large = self.builder.compare(Condition.FloatGreaterEqual, float, half_range);
  self.builder.select(is_large, large, small)
}
