// A hash table of what has been computed on the way down the dominator tree.
//
// Blocks are visited in layout order, where those that a block dominates follow it. So an entry
// needs no undoing: it holds until a known position, and is then stale for good.
module selfhost.opt.values.numbering

use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.memory.places.Place;
use xiom.mem;

/// What is computed. `kind` and `detail` between them stand for the operation and its type.
pub type Key = { detail: Int; kind: Int32; first: Value; second: Value; third: Value; }

/// `state` is, for the contents of memory, when they were last known to be `value`.
pub type Entry = { key: Key; value: Value; expiry: Int32; state: Int32; next: Int32; }

pub const NEVER: Int32 = 0x7fffffff;

/// Kinds that no pure operation and no place has.
const CALL: Int32 = -100;
const OUTPUT: Int32 = -101;

pub type Numbering = { buckets: Vec[Int32]; entries: Vec[Entry]; }

pub fn Numbering.reset(&mut self, expected: Int) {
  self.entries.clear();
  self.buckets.clear();
  self.buckets.resize(1 << (64 - expected.leading_zeros()), -1);
}

pub fn Numbering.bucket(&self, key: Key) -> Int {
  let operands = key.first.index as Int + (key.second.index as Int << 20);
  let mixed = key.detail * 0x2545f491 + operands + (key.kind as Int << 40) + key.third.index as Int;
  mixed * 0x9e3779b97f4a7c15 >> 36 & (self.buckets.len() - 1)
}

/// The index of the latest entry for `key` that still holds at `position`, or -1.
pub fn Numbering.find(&mut self, bucket: Int, key: Key, position: Int32) -> Int32 {
  var index = self.buckets[bucket];
  while index >= 0 && self.entries[index].expiry <= position { index = self.entries[index].next; }
  self.buckets[bucket] = index;
  while index >= 0 {
    let entry = &self.entries[index];
    if entry.key == key && entry.expiry > position { break; }
    index = entry.next;
  }
  index
}

pub fn Numbering.insert(
  &mut self,
  bucket: Int,
  key: Key,
  value: Value,
  expiry: Int32,
  state: Int32,
) {
  let next = self.buckets[bucket];
  self.buckets[bucket] = self.entries.len() as Int32;
  self.entries.push(Entry{ key: key, value: value, expiry: expiry, state: state, next: next });
}

pub fn Key.of(instruction: Instruction) -> Key {
  var first = instruction.first;
  var second = instruction.second;
  let (family, detail) = match instruction.op {
    Op.Constant(bits) => (1, bits),
    Op.SlotAddress(slot) => (2, slot.index as Int),
    Op.SymbolAddress(symbol) => (3, symbol.index as Int),
    Op.TableAddress(words) => (0, words.start as Int),
    Op.Unary(operator) => (4, operator as Int),
    Op.Binary(operator) => {
      if operator.is_commutative() && first.index > second.index {
        mem.swap(&mut first, &mut second);
      }
      (5, operator as Int)
    }
    Op.Compare(condition) => (6, condition as Int),
    Op.Overflows(operator) => (7, operator as Int),
    Op.Select => (8, 0),
    Op.ThreadAddress(symbol) => (9, symbol.index as Int),
    Op.ReturnSlot => (10, 0),
    Op.Undefined => (11, 0),
    Op.ConvertLanes(from, to, is_signed) =>
      (12, (from as Int * 16 + to as Int) * 2 + is_signed as Int),
    Op.Lanes(operator, lane) => (13, operator as Int * 16 + lane as Int),
    _ => unreachable(),
  };
  let kind = (family * 16 + instruction.ty as Int) as Int32;
  Key{ detail: detail, kind: kind, first: first, second: second, third: instruction.third }
}

pub const MOST_KEYED_ARGUMENTS: Int = 3;

pub fn Key.of_call(callee: Value, arguments: Slice[Value]) -> Key {
  Key{
    detail: callee.index as Int,
    kind: CALL,
    first: arguments.get(0).unwrap_or(NO_VALUE),
    second: arguments.get(1).unwrap_or(NO_VALUE),
    third: arguments.get(2).unwrap_or(NO_VALUE),
  }
}

pub fn Key.of_output(call: Value, index: Int) -> Key {
  Key{ detail: index, kind: OUTPUT, first: call, second: NO_VALUE, third: NO_VALUE }
}

/// Stands for the bytes at a place, whatever their format.
pub fn Key.of_contents(place: Place) -> Key {
  Key{
    detail: place.access.offset,
    kind: -(place.access.format.size() as Int32),
    first: place.base,
    second: NO_VALUE,
    third: NO_VALUE,
  }
}
