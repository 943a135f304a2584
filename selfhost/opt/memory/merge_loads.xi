// Reads a number in one load where the program puts it together from neighbouring bytes.
//
//   bytes[i] | bytes[i + 1] << 8      =>      load.u16 bytes + i
//
// A value is described by a *map*: a word whose every byte is zero, or else says where in memory
// that byte of the value comes from. Shifts and `or` then act on maps as they do on values.
module selfhost.opt.memory.merge_loads

use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.evaluate.evaluate_unary;
use selfhost.opt.values.simplify.Simplifier;

const DEEPEST: Int = 10;

/// In a map, the first byte of the first load that is met.
const MIDDLE: Int = 0x40;

const EACH_BYTE: Int = 0x0101_0101_0101_0101;
const ASCENDING: Int = 0x0706_0504_0302_0100;

/// `pointer + index + offset`. The index may be `NO_VALUE`.
type Address = { pointer: Value; index: Value; offset: Int; }

/// The first load that was met, and the one at the lowest address, with its number in a map.
type Loads = { first: Address; lowest: Place; lowest_number: Int; }

/// One load for `left | right`, which have no bit in common, or else `NO_VALUE`.
pub fn Simplifier.merge_loads(&mut self, ty: Type, left: Value, right: Value) -> Value {
  var loads: Option[Loads] = None;
  if self.map_of(left, &mut loads, DEEPEST) is Some(low)
    && self.map_of(right, &mut loads, DEEPEST) is Some(high)
    && loads is Some(found)
  {
    return self.load_map(ty, low | high, found);
  }
  NO_VALUE
}

fn Simplifier.load_map(&mut self, ty: Type, map: Int, loads: Loads) -> Value {
  let shift = map.trailing_zeros() & ~7;
  let bits = 64 - (map.leading_zeros() & ~7) - shift;
  let format = match bits {
    16 => Format.U16,
    32 => Format.I32,
    64 => Format.I64,
    _ => return NO_VALUE,
  };
  let in_order = run_of(loads.lowest_number, format);
  let is_swapped = map >> shift == in_order.swap_bytes() >> 64 - bits;
  if !is_swapped && map >> shift != in_order { return NO_VALUE; }
  var value =
    self.add_load(Place{ access: Access{ format, ..loads.lowest.access }, ..loads.lowest });
  if is_swapped {
    value = self.unary(Unary.SwapBytes, format.ty(), value);
    value = self.with_constant(Binary.ShiftRightUnsigned, value, format.ty().bits() - bits);
  }
  if format.ty() != ty { value = self.unary(Unary.ZeroExtend, ty, value); }
  self.with_constant(Binary.ShiftLeft, value, shift)
}

/// The map of a load whose first byte has `number`.
fn run_of(number: Int, format: Format) -> Int {
  (ASCENDING + number * EACH_BYTE) << 64 - format.size() * 8 >> 64 - format.size() * 8
}

fn Simplifier.map_of(
  &mut self,
  value: Value,
  loads: &mut Option[Loads],
  depth: Int,
) -> Option[Int] {
  if depth == 0 { return None; }
  let instruction = self.function.values[value];
  let (first, second, ty) = (instruction.first, instruction.second, instruction.ty);
  let map = match instruction.op {
    Op.Load(_) => self.map_of_load(value, loads)?,
    Op.Binary(Binary.Or | Binary.Add) if self.ones(first) & self.ones(second) == 0 => {
      self.map_of(first, loads, depth - 1)? | self.map_of(second, loads, depth - 1)?
    }
    Op.Binary(operator) if operator is Binary.ShiftLeft | Binary.ShiftRightUnsigned => {
      let count = self.function.as_constant(second)?;
      if count % 8 != 0 { return None; }
      evaluate_binary(operator, ty, self.map_of(first, loads, depth - 1)?, count)?
    }
    Op.Unary(operator) if operator is Unary.ZeroExtend | Unary.SwapBytes => {
      evaluate_unary(
        operator,
        self.function.type_of(first),
        ty,
        self.map_of(first, loads, depth - 1)?,
      )?
    }
    _ => return None,
  };
  Some(map & ty.mask())
}

fn Simplifier.map_of_load(&mut self, load: Value, loads: &mut Option[Loads]) -> Option[Int] {
  let place = self.function.place_of(load);
  let is_plain =
    place.access.format is Format.U8 | Format.U16 | Format.I32 && !place.access.is_volatile;
  if !is_plain || self.contents_of(place) != load { return None; }
  let address = self.address_of(place);
  var known = loads.unwrap_or(Loads{ first: address, lowest: place, lowest_number: MIDDLE });
  let distance = address.offset - known.first.offset;
  if (address.pointer, address.index) != (known.first.pointer, known.first.index)
    || place.access.class != known.lowest.access.class
    || distance.abs() >= 8
  {
    return None;
  }
  if MIDDLE + distance < known.lowest_number {
    known = Loads{ lowest: place, lowest_number: MIDDLE + distance, ..known };
  }
  *loads = Some(known);
  Some(run_of(MIDDLE + distance, place.access.format))
}

fn Simplifier.address_of(&self, place: Place) -> Address {
  let offset = place.access.offset as Int;
  let sum = &self.function.values[place.base];
  if !(sum.op is Op.Binary(Binary.Add)) {
    return Address{ pointer: place.base, index: NO_VALUE, offset };
  }
  let (index, step) = self.function.split_sum(sum.second);
  Address{ pointer: sum.first, index, offset: offset + step }
}
