// Splits stack slots into scalars.
//
// A slot qualifies if its address is only ever used at constant offsets, to load, store, copy or
// fill. It is cut into *pieces* of at most eight bytes, each of which becomes a variable. Accesses
// that overlap, as an enum's payloads do, share one piece, and shift and mask within it. Bytes that
// are only copied take their cuts from the slot at the other end of the copy, if that has any.
//
//   store.i32 [slot0], v1
//   copy slot1, slot0, 8      =>     (v2 is v1)
//   v2 = load.i32 [slot1]
module selfhost.opt.memory.split_slots

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Value;
use selfhost.ir.variables.Variable;
use selfhost.ir.variables.Variables;
use selfhost.opt.memory.slot_pieces;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;

/// The largest slot that is split, and the most pieces that a copy to or from memory may become.
const MAX_SIZE: Int = 512;
const MAX_COPIED_PIECES: Int = 32;

/// An address within a slot, or `NOT_IN_SLOT`.
pub type Spot = { slot: Int32; offset: Int32; }

const NOT_IN_SLOT: Spot = Spot{ slot: -1, offset: 0 };

/// `bytes` is where its entries start in `SlotSplitter.bytes`.
pub type Candidate = { bytes: Int32; size: Int32; is_splittable: Bool; }

/// What is known of one byte of a slot.
pub type Byte = {
  is_used: Bool;
  /// Whether it is in the same piece as the byte before it.
  continues: Bool;
  /// If a piece starts here: how it is accessed, and then its size and its variable.
  format: Format;
  size: Int32;
  variable: Variable;
}

type Copy = { to: Spot; from: Spot; size: Int; }

pub type SlotSplitter = {
  spots: Table[Value, Spot];
  candidates: Vec[Candidate];
  bytes: Vec[Byte];
  copies: Vec[Copy];
  /// Where instructions are being added.
  block: BlockId;
  site: Site;
  in_transit: Vec[Value];
}

pub fn SlotSplitter.run(&mut self, work: &mut Workspace) -> Bool {
  if work.function.slots.len() == 0 || !self.find_candidates(&work.function) { return false; }
  for block in work.function.layout {
    for value in work.function.body(block) { self.survey(&work.function, value); }
    for edge in work.function.edges_of(block) {
      self.give_up_all(&work.function, work.function.edges[edge].arguments);
    }
  }
  self.share_cuts();
  if !self.make_pieces(&mut work.variables) { return false; }
  for index in 0..work.function.layout.len() {
    self.rewrite_block(work, work.function.layout[index]);
  }
  work.resolve();
  // The addresses are dead, and must not make a later run look at these slots again.
  for value in self.spots.ids() {
    if self.is_split(self.spots[value]) && work.function.values[value].op is Op.SlotAddress(_) {
      work.function.values[value].op = Op.Undefined;
    }
  }
  true
}

fn SlotSplitter.find_candidates(&mut self, function: &Function) -> Bool {
  self.candidates.clear();
  self.bytes.clear();
  self.copies.clear();
  self.candidates.resize(function.slots.len(), Candidate{
    bytes: 0,
    size: 0,
    is_splittable: false,
  });
  self.spots.refill(function.values.len(), NOT_IN_SLOT);
  var total = 0;
  for value in function.values.ids() {
    if function.values[value].op is Op.SlotAddress(slot) && function.slots[slot].size <= MAX_SIZE {
      self.spots[value] = Spot{ slot: slot.index, offset: 0 };
      if self.candidates[slot.index].is_splittable { continue; }
      let size = function.slots[slot].size;
      self.candidates[slot.index] = Candidate{
        bytes: total as Int32,
        size: size as Int32,
        is_splittable: true,
      };
      total += size + 1;
    }
  }
  let unused = Byte{
    is_used: false,
    continues: false,
    format: Format.I64,
    size: 0,
    variable: Variable{ index: 0 },
  };
  self.bytes.resize(total, unused);
  total > 0
}

pub fn SlotSplitter.is_split(&self, spot: Spot) -> Bool {
  spot.slot >= 0 && self.candidates[spot.slot].is_splittable
}

/// The index in `bytes` of the byte at `spot`.
pub fn SlotSplitter.byte(&self, spot: Spot) -> Int {
  self.candidates[spot.slot].bytes + spot.offset
}

fn SlotSplitter.give_up(&mut self, spot: Spot) {
  if spot.slot >= 0 { self.candidates[spot.slot].is_splittable = false; }
}

fn SlotSplitter.give_up_all(&mut self, function: &Function, run: Run[Value]) {
  for value in function.operands.slice(run) { self.give_up(self.spots[value]); }
}

/// The spot `offset` bytes on. Gives up the slot unless it holds `size` bytes from there.
fn SlotSplitter.reach(&mut self, address: Value, offset: Int, size: Int) -> Spot {
  let spot = self.spots[address];
  if !self.is_split(spot) { return NOT_IN_SLOT; }
  let start = spot.offset as Int + offset;
  let room = self.candidates[spot.slot].size as Int;
  if start >= 0 && start <= room && size >= 0 && size <= room - start {
    return Spot{ offset: start as Int32, ..spot };
  }
  self.give_up(spot);
  NOT_IN_SLOT
}

fn SlotSplitter.survey(&mut self, function: &Function, value: Value) {
  let instruction = &function.values[value];
  let first = instruction.first;
  let second = instruction.second;
  match instruction.op {
    Op.Load(access) | Op.Store(access) if !access.is_volatile => {
      self.give_up(self.spots[second]);
      let spot = self.reach(first, access.offset, access.format.size());
      if spot.slot >= 0 { self.claim(self.byte(spot), access.format.size(), access.format); }
      return;
    }
    Op.Binary(Binary.Add) => {
      if function.as_constant(second) is Some(offset) {
        self.spots[value] = self.reach(first, offset, 0);
        return;
      }
    }
    Op.CopyMemory(false) | Op.MoveMemory(false) | Op.FillMemory(false) => {
      let is_known =
        instruction.op != Op.FillMemory(false) || function.as_constant(second) is Some(_);
      if is_known && function.as_constant(instruction.third) is Some(size) {
        let to = self.reach(first, 0, size);
        let from = self.reach(second, 0, size);
        let is_fill = instruction.op is Op.FillMemory(_);
        if to.slot >= 0 || from.slot >= 0 {
          self.copies.push(Copy{ to: to, from: if is_fill { to } else { from }, size: size });
        }
        return;
      }
    }
    Op.SlotStart | Op.SlotEnd => return,
    _ => self.give_up_all(function, instruction.op.arguments()),
  }
  self.give_up(self.spots[first]);
  self.give_up(self.spots[second]);
  self.give_up(self.spots[instruction.third]);
}

/// Puts `size` bytes in one piece.
fn SlotSplitter.claim(&mut self, start: Int, size: Int, format: Format) {
  // Only a piece that is always accessed as one float is kept as one.
  let is_new = !self.bytes[start].is_used;
  if is_new || self.bytes[start].format != format {
    self.bytes[start].format = if is_new { format } else { Format.I64 };
  }
  self.bytes[start].is_used = true;
  for index in start + 1..start + size {
    self.bytes[index].is_used = true;
    self.bytes[index].continues = true;
  }
}

/// How many bytes the piece at `start` has.
fn SlotSplitter.extent(&self, start: Int) -> Int {
  var end = start + 1;
  while self.bytes[end].continues { end += 1; }
  end - start
}

/// Gives pieces to all the bytes that are copied.
fn SlotSplitter.share_cuts(&mut self) {
  let count = self.copies.len();
  // Forwards and then backwards, to follow a chain of copies from either end.
  for turn in 0..2 * count {
    let copy = self.copies[if turn < count { turn } else { 2 * count - 1 - turn }];
    if !self.is_split(copy.to) || !self.is_split(copy.from) { continue; }
    self.lend_cuts(self.byte(copy.from), self.byte(copy.to), copy.size);
    self.lend_cuts(self.byte(copy.to), self.byte(copy.from), copy.size);
  }
  for index in 0..count {
    let copy = self.copies[index];
    let is_internal = self.is_split(copy.to) && self.is_split(copy.from);
    for spot in [copy.to, copy.from] {
      if !self.is_split(spot) { continue; }
      let pieces = self.cover(spot, copy.size);
      if pieces > MAX_COPIED_PIECES && !is_internal { self.give_up(spot); }
    }
  }
}

fn SlotSplitter.lend_cuts(&mut self, from: Int, to: Int, size: Int) {
  for offset in 0..size {
    let byte = self.bytes[from + offset];
    if !byte.is_used || byte.continues || self.bytes[to + offset].is_used { continue; }
    let extent = self.extent(from + offset);
    if offset + extent <= size && self.is_free(to + offset, extent) {
      self.claim(to + offset, extent, byte.format);
    }
  }
}

fn SlotSplitter.is_free(&self, start: Int, size: Int) -> Bool {
  for index in start..start + size {
    if self.bytes[index].is_used { return false; }
  }
  true
}

/// Cuts the unused bytes of a range into aligned pieces, and counts all the pieces in it.
fn SlotSplitter.cover(&mut self, spot: Spot, size: Int) -> Int {
  let start = self.byte(spot);
  var pieces = 0;
  for offset in 0..size {
    if !self.bytes[start + offset].is_used {
      var width = 1 << ((spot.offset as Int + offset) | 8).trailing_zeros();
      while offset + width > size || !self.is_free(start + offset, width) { width /= 2; }
      self.claim(start + offset, width, Format.I64);
    }
    if !self.bytes[start + offset].continues { pieces += 1; }
  }
  pieces
}

/// False if there is no slot left to split.
fn SlotSplitter.make_pieces(&mut self, variables: &mut Variables) -> Bool {
  var found = false;
  for slot in 0..self.candidates.len() {
    let candidate = self.candidates[slot];
    if !candidate.is_splittable { continue; }
    for index in candidate.bytes as Int..(candidate.bytes + candidate.size) as Int {
      let byte = self.bytes[index];
      if !byte.is_used || byte.continues { continue; }
      let size = self.extent(index);
      if size > 8 { self.candidates[slot].is_splittable = false; }
      let is_float = byte.format.ty().is_float() && byte.format.size() == size;
      let format = if is_float { byte.format } elif size > 4 { Format.I64 } else { Format.I32 };
      let variable = variables.declare(format.ty());
      self.bytes[index] = Byte{ format: format, size: size as Int32, variable: variable, ..byte };
    }
    if self.candidates[slot].is_splittable { found = true; }
  }
  if !found { variables.clear(); }
  found
}
