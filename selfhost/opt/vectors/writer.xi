// Writes operations on vectors, and makes up for those that AVX2 lacks.
//
// Every vector has one lane for each of `lanes` turns. Narrow lanes fill only its start, and what
// follows them means nothing.
module selfhost.opt.vectors.writer

use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.lanes.VECTOR_SIZE;
use selfhost.opt.values.evaluate.shift_right_unsigned;
use selfhost.opt.values.range.Interval;

/// What `PickWords` takes to bring together the first word of each half, and to swap the halves.
const JOIN_HALVES: Int = 0b1000;
const SWAP_HALVES: Int = 0b0100_1110;

/// What `PickBytes` takes to keep the low half of each lane of 2, 4 and 8 bytes.
const LOW_HALVES: [3]Int = [0x0E0C_0A08_0604_0200, 0x0D0C_0908_0504_0100, 0x0B0A_0908_0302_0100];

/// Instructions wait in `pending` for their block. What is `fixed` goes straight into the block that
/// is being pushed, which comes before the loop.
pub type Writer = {
  function: &mut Function;
  pending: Vec[Value];
  fixed: Vec[Value];
  constants: Vec[([4]Int, Value)];
  lanes: Int;
  site: Site;
}

pub fn integer_lane(size: Int) -> Format {
  match size { 1 => Format.U8, 2 => Format.U16, 4 => Format.I32, _ => Format.I64 }
}

pub fn Writer.add(&mut self, op: Op, ty: Type, first: Value, second: Value) -> Value {
  let value = self.function.values.add(Instruction{
    op,
    first,
    second,
    third: NO_VALUE,
    site: self.site,
    ty,
  });
  let is_fixed = op.is_pure()
    && ty == Type.V256
    && self.fixed.contains(&first)
    && (self.function.type_of(second) != Type.V256 || self.fixed.contains(&second));
  if is_fixed { self.fix(value); } else { self.pending.push(value); }
  value
}

fn Writer.fix(&mut self, value: Value) {
  self.function.push(value);
  self.fixed.push(value);
}

pub fn Writer.flush(&mut self) {
  for value in self.pending { self.function.push(value); }
  self.pending.clear();
}

pub fn Writer.apply(
  &mut self,
  operator: LaneOperator,
  lane: Format,
  left: Value,
  right: Value,
) -> Value {
  self.add(Op.Lanes(operator, lane), Type.V256, left, right)
}

pub fn Writer.integers(
  &mut self,
  operator: LaneOperator,
  size: Int,
  left: Value,
  right: Value,
) -> Value {
  self.apply(operator, integer_lane(size), left, right)
}

pub fn Writer.bitwise(&mut self, operator: LaneOperator, left: Value, right: Value) -> Value {
  self.integers(operator, 8, left, right)
}

pub fn Writer.with_count(
  &mut self,
  operator: LaneOperator,
  size: Int,
  vector: Value,
  count: Int,
) -> Value {
  self.integers(operator, size, vector, self.function.add_constant(Type.I32, count))
}

/// A constant whose lanes of `size` bytes hold `element` of their numbers.
pub fn Writer.table(&mut self, size: Int, element: impl fn(Int) -> Int) -> Value {
  var words: [4]Int = [0, 0, 0, 0];
  for lane in 0..VECTOR_SIZE / size {
    let bits = element(lane) & shift_right_unsigned(-1, 64 - size * 8);
    words[lane * size / 8] |= bits << lane * size % 8 * 8;
  }
  for (known, value) in self.constants {
    if known == words { return value; }
  }
  let address = self.function.add_leaf(Op.TableAddress(self.function.cases.add(&words)), Type.I64);
  let load = Op.Load(Access.new(Format.V256, 0, ANY_CLASS));
  let value = self.function.emit(load, Type.V256, address, NO_VALUE, self.site);
  self.constants.push((words, value));
  self.fixed.push(value);
  value
}

pub fn Writer.constant(&mut self, size: Int, bits: Int) -> Value { self.table(size, |lane| bits) }

/// Of a scalar that is known before the loop.
pub fn Writer.broadcast(&mut self, size: Int, mut scalar: Value) -> Value {
  self.fixed.push(scalar);
  if self.function.type_of(scalar).is_integer() {
    scalar = self.bitwise(LaneOperator.FromScalar, scalar, NO_VALUE);
  }
  self.integers(LaneOperator.Broadcast, size, scalar, NO_VALUE)
}

pub fn Writer.complement(&mut self, vector: Value) -> Value {
  self.bitwise(LaneOperator.Xor, vector, self.constant(8, -1))
}

pub fn Writer.negate(&mut self, size: Int, vector: Value) -> Value {
  self.integers(LaneOperator.Subtract, size, self.constant(8, 0), vector)
}

pub fn Writer.blend(&mut self, mask: Value, if_true: Value, if_false: Value) -> Value {
  let made = self.function.values[mask];
  if made.op is Op.Lanes(LaneOperator.Xor, _) && made.second == self.constant(8, -1) {
    return self.blend(made.first, if_false, if_true);
  }
  let zero = self.constant(8, 0);
  if if_true == zero { return self.bitwise(LaneOperator.AndNot, mask, if_false); }
  let chosen = self.bitwise(LaneOperator.And, mask, if_true);
  if if_false == zero { return chosen; }
  self.bitwise(LaneOperator.Or, chosen, self.bitwise(LaneOperator.AndNot, mask, if_false))
}

pub fn Writer.convert(
  &mut self,
  vector: Value,
  from: Format,
  to: Format,
  is_signed: Bool,
) -> Value {
  self.add(Op.ConvertLanes(from, to, is_signed), Type.V256, vector, NO_VALUE)
}

/// Extends or truncates each lane.
pub fn Writer.resize(&mut self, mut vector: Value, from: Int, to: Int, is_signed: Bool) -> Value {
  if from < to { return self.convert(vector, integer_lane(from), integer_lane(to), is_signed); }
  var size = from;
  while size > to {
    let picks = self.constant(8, LOW_HALVES[size.trailing_zeros() - 1]);
    vector = self.bitwise(LaneOperator.PickBytes, vector, picks);
    if size * self.lanes == VECTOR_SIZE {
      vector = self.with_count(LaneOperator.PickWords, 8, vector, JOIN_HALVES);
    }
    size /= 2;
  }
  vector
}

/// Moves the second `count` bytes to the start.
pub fn Writer.drop_bytes(&mut self, vector: Value, count: Int) -> Value {
  if count == VECTOR_SIZE / 2 {
    self.with_count(LaneOperator.PickWords, 8, vector, SWAP_HALVES)
  } else {
    self.with_count(LaneOperator.DropBytes, 8, vector, count)
  }
}

pub fn Writer.reverse(&mut self, size: Int, vector: Value) -> Value {
  let length = size * self.lanes;
  let picks = self.table(1, |byte| (byte ^ (length - size)) & 15);
  let turned = self.bitwise(LaneOperator.PickBytes, vector, picks);
  if length == VECTOR_SIZE { self.drop_bytes(turned, VECTOR_SIZE / 2) } else { turned }
}

/// The mask of `left > right`.
pub fn Writer.greater(
  &mut self,
  size: Int,
  is_signed: Bool,
  mut left: Value,
  mut right: Value,
) -> Value {
  if !is_signed {
    left = self.flip_sign(size, left);
    right = self.flip_sign(size, right);
  }
  self.integers(LaneOperator.Greater, size, left, right)
}

pub fn Writer.flip_sign(&mut self, size: Int, vector: Value) -> Value {
  self.bitwise(LaneOperator.Xor, vector, self.constant(size, 1 << (size * 8 - 1)))
}

/// The lesser or greater of integers in `range`, as `condition` says.
pub fn Writer.extreme(
  &mut self,
  condition: Condition,
  range: Interval,
  size: Int,
  left: Value,
  right: Value,
) -> Value {
  let is_signed = orders_with_sign(condition, range, size);
  let is_greatest = condition is Condition.Greater | Condition.Above;
  if size == 8 {
    let mask = self.greater(size, is_signed, left, right);
    return if is_greatest { self.blend(mask, left, right) } else { self.blend(mask, right, left) };
  }
  let operator = match (is_greatest, is_signed) {
    (true, true) => LaneOperator.GreatestSigned,
    (true, false) => LaneOperator.GreatestUnsigned,
    (false, true) => LaneOperator.LeastSigned,
    (false, false) => LaneOperator.LeastUnsigned,
  };
  self.integers(operator, size, left, right)
}

/// Whether `condition`, on integers in `range`, is the signed order of lanes that hold them.
pub fn orders_with_sign(condition: Condition, range: Interval, size: Int) -> Bool {
  if range.low >= 0 { return range.fits_signed(size); }
  condition is Condition.Less | Condition.LessEqual | Condition.Greater | Condition.GreaterEqual
}

/// Multiplies lanes of 8 bytes by their halves, leaving out those that the ranges show to be zero.
pub fn Writer.multiply_words(
  &mut self,
  left: (Value, Interval),
  right: (Value, Interval),
) -> Value {
  if left.1.hull(right.1).fits_signed(4) {
    return self.bitwise(LaneOperator.MultiplyHalvesSigned, left.0, right.0);
  }
  var product = self.bitwise(LaneOperator.MultiplyHalvesUnsigned, left.0, right.0);
  for (wide, other) in [(left, right), (right, left)] {
    if wide.1.fits_unsigned(4) { continue; }
    let high = self.with_count(LaneOperator.ShiftRightUnsigned, 8, wide.0, 32);
    let cross = self.bitwise(LaneOperator.MultiplyHalvesUnsigned, high, other.0);
    product = self.bitwise(
      LaneOperator.Add,
      product,
      self.with_count(LaneOperator.ShiftLeft, 8, cross, 32),
    );
  }
  product
}

/// Adds a whole vector's lanes of `from` bytes together, into lanes of `to` bytes.
pub fn Writer.condense(&mut self, mut vector: Value, from: Int, to: Int, is_signed: Bool) -> Value {
  if from == 1 && to > 1 && !is_signed {
    return self.bitwise(LaneOperator.SumDistances, vector, self.constant(8, 0));
  }
  var size = from;
  while size < to {
    let low = self.resize(vector, size, size * 2, is_signed);
    let high = self.resize(self.drop_bytes(vector, VECTOR_SIZE / 2), size, size * 2, is_signed);
    size *= 2;
    vector = self.integers(LaneOperator.Add, size, low, high);
  }
  vector
}
