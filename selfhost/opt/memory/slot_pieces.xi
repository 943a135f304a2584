// The second half of splitting slots: rewrites each access as reads and writes of pieces.
//
// A piece holds its bytes in the low bits of its variable, and zeros above them. Most of the masks
// and shifts that keep it so are folded by the next simplification.
module selfhost.opt.memory.slot_pieces

use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.memory.split_slots.SlotSplitter;
use selfhost.opt.values.evaluate.shift_right_unsigned;
use selfhost.opt.workspace.Workspace;

pub fn SlotSplitter.rewrite_block(&mut self, work: &mut Workspace, block: BlockId) {
  let body = work.function.blocks[block].body;
  let start = work.function.schedule_end();
  self.block = block;
  for index in 0..body.len() {
    let value = work.function.schedule.at(body, index);
    let instruction = &work.function.values[value];
    if self.is_split(self.spots[instruction.first])
      || self.is_split(self.spots[instruction.second])
    {
      self.rewrite(work, value);
    } else {
      work.function.push(value);
    }
  }
  work.function.set_body(block, start);
}

fn SlotSplitter.rewrite(&mut self, work: &mut Workspace, value: Value) {
  let instruction = work.function.values[value];
  let spot = self.spots[instruction.first];
  self.site = instruction.site;
  match instruction.op {
    Op.Load(access) => {
      let start = self.byte(spot) + access.offset as Int;
      var loaded = self.read(work, start, access.format.size(), access.format.ty());
      if access.format is Format.I8 {
        loaded = self.unary(work, Unary.SignExtend8, Type.I32, loaded);
      }
      if access.format is Format.I16 {
        loaded = self.unary(work, Unary.SignExtend16, Type.I32, loaded);
      }
      work.replace(value, loaded);
    }
    Op.Store(access) => {
      let start = self.byte(spot) + access.offset as Int;
      self.write(work, start, access.format.size(), instruction.second);
    }
    Op.CopyMemory(_) | Op.MoveMemory(_) | Op.FillMemory(_) => self.rewrite_bulk(work, instruction),
    Op.SlotStart => {
      let candidate = self.candidates[spot.slot];
      for byte in self.bytes.slice(candidate.bytes, candidate.bytes + candidate.size) {
        if byte.size == 0 { continue; }
        let undefined = work.function.add_leaf(Op.Undefined, byte.format.ty());
        work.variables.set(self.block, byte.variable, undefined);
      }
    }
    _ => {}
  }
}

/// Moves the bytes in the parts that the pieces of one side give: first every read, and then every
/// write, since the two sides may overlap.
fn SlotSplitter.rewrite_bulk(&mut self, work: &mut Workspace, bulk: Instruction) {
  let to = self.spots[bulk.first];
  let from = self.spots[bulk.second];
  let size = work.function.as_constant(bulk.third).unwrap();
  let guide = self.byte(if self.is_split(to) { to } else { from });
  self.in_transit.clear();
  var offset = 0;
  while offset < size {
    let format = self.part(guide + offset, size - offset);
    let part = if bulk.op is Op.FillMemory(_) {
      let byte = work.function.as_constant(bulk.second).unwrap() & 0xff;
      work.function.add_constant(format.ty(), byte * 0x0101010101010101)
    } elif self.is_split(from) {
      self.read(work, self.byte(from) + offset, format.size(), format.ty())
    } else {
      let load = Op.Load(Access.new(format, offset, ANY_CLASS));
      work.function.emit(load, format.ty(), bulk.second, NO_VALUE, self.site)
    };
    self.in_transit.push(part);
    offset += format.size();
  }
  offset = 0;
  for index in 0..self.in_transit.len() {
    let format = self.part(guide + offset, size - offset);
    if self.is_split(to) {
      self.write(work, guide + offset, format.size(), self.in_transit[index]);
    } else {
      let store = Op.Store(Access.new(format, offset, ANY_CLASS));
      work.function.emit(store, Type.Void, bulk.first, self.in_transit[index], self.site);
    }
    offset += format.size();
  }
}

fn SlotSplitter.piece_start(&self, mut index: Int) -> Int {
  while self.bytes[index].continues { index -= 1; }
  index
}

/// The widest format of at most `limit` bytes that stays within the piece at `index`.
fn SlotSplitter.part(&self, index: Int, limit: Int) -> Format {
  let start = self.piece_start(index);
  let piece = self.bytes[start];
  let room = limit.min(start + piece.size as Int - index);
  if room >= piece.format.size() { return piece.format; }
  if room >= 4 { Format.I32 } elif room >= 2 { Format.U16 } else { Format.U8 }
}

fn low_bytes(count: Int) -> Int { shift_right_unsigned(-1, 64 - 8 * count) }

/// `size` bytes from any pieces, extended by zeros to `ty`.
fn SlotSplitter.read(&self, work: &mut Workspace, start: Int, size: Int, ty: Type) -> Value {
  var whole = NO_VALUE;
  var index = start;
  while index < start + size {
    let first = self.piece_start(index);
    let piece = self.bytes[first];
    let end = (first + piece.size as Int).min(start + size);
    var part = work.variables.get(&mut work.function, self.block, piece.variable);
    if first == start && piece.size as Int == size { return self.convert(work, part, ty); }
    part = self.convert(work, part, Type.I64);
    part = self.apply(work, Binary.ShiftRightUnsigned, part, 8 * (index - first));
    part = self.apply(work, Binary.And, part, low_bytes(end - index));
    part = self.apply(work, Binary.ShiftLeft, part, 8 * (index - start));
    whole = if index == start {
      part
    } else {
      work.function.emit_binary(Binary.Or, whole, part, self.site)
    };
    index = end;
  }
  self.convert(work, whole, ty)
}

/// Puts the low `size` bytes of `value` in the one piece that holds them.
fn SlotSplitter.write(&self, work: &mut Workspace, start: Int, size: Int, mut value: Value) {
  let first = self.piece_start(start);
  let piece = self.bytes[first];
  let is_undefined = work.function.values[value].op is Op.Undefined;
  if size < 4 && !is_undefined { value = self.apply(work, Binary.And, value, low_bytes(size)); }
  if piece.size as Int != size {
    let shift = 8 * (start - first);
    let old = work.variables.get(&mut work.function, self.block, piece.variable);
    let rest = low_bytes(piece.size) & ~(low_bytes(size) << shift);
    let kept = self.apply(work, Binary.And, self.convert(work, old, Type.I64), rest);
    let placed = self.apply(work, Binary.ShiftLeft, self.convert(work, value, Type.I64), shift);
    value = work.function.emit_binary(Binary.Or, kept, placed, self.site);
  }
  let contents = self.convert(work, value, piece.format.ty());
  work.variables.set(self.block, piece.variable, contents);
}

/// The same low bits, as another type.
fn SlotSplitter.convert(&self, work: &mut Workspace, value: Value, to: Type) -> Value {
  let from = work.function.type_of(value);
  if from == to { return value; }
  if from.bits() == to.bits() { return self.unary(work, Unary.BitCast, to, value); }
  let (operator, step) = match from {
    Type.F32 => (Unary.BitCast, Type.I32),
    Type.F64 => (Unary.BitCast, Type.I64),
    Type.I32 => (Unary.ZeroExtend, Type.I64),
    _ => (Unary.Truncate, Type.I32),
  };
  let stepped = self.unary(work, operator, step, value);
  self.convert(work, stepped, to)
}

fn SlotSplitter.unary(
  &self,
  work: &mut Workspace,
  operator: Unary,
  ty: Type,
  value: Value,
) -> Value {
  work.function.emit(Op.Unary(operator), ty, value, NO_VALUE, self.site)
}

fn SlotSplitter.apply(
  &self,
  work: &mut Workspace,
  operator: Binary,
  value: Value,
  bits: Int,
) -> Value {
  if bits == 0 && operator.is_shift() { return value; }
  work.function.emit_with_constant(operator, value, bits, self.site)
}
