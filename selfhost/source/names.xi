// Interned text. Every identifier and string literal becomes a `Name` once, in the lexer, so that
// later phases compare and index by number.
module selfhost.source.names

/// Names are numbered densely from 0, so a `Table` can hold something for each.
pub type Name = { index: Int32; }

pub type Names = {
  texts: Vec[Str];
  /// An open-addressed table whose size is a power of two, and which is at most half full.
  slots: Vec[Slot];
}

type Slot = { hash: UInt32; name: Name; }

const VACANT: Int32 = -1;
const INITIAL_SLOTS: Int = 4096;

/// The hash of no bytes. The lexer extends it as it scans, and so reads each name only once.
pub const EMPTY_HASH: UInt32 = 0x811C9DC5;

#[inline]
pub fn extend_hash(hash: UInt32, byte: UInt8) -> UInt32 { (hash ^ byte as UInt32) * 0x01000193 }

fn hash_of(text: Str) -> UInt32 {
  var hash = EMPTY_HASH;
  for byte in text.as_bytes() { hash = extend_hash(hash, byte); }
  hash
}

fn vacant_slots(count: Int) -> Vec[Slot] {
  Vec[Slot].filled(count, Slot{ hash: 0, name: Name{ index: VACANT } })
}

pub fn Names.new() -> Names { Names{ texts: Vec[Str].new(), slots: vacant_slots(INITIAL_SLOTS) } }

pub fn Names.len(&self) -> Int { self.texts.len() }

pub fn Names.text(&self, name: Name) -> Str { self.texts[name.index] }

pub fn Names.find(&self, text: Str) -> Option[Name] {
  let name = self.slots[self.slot_of(text.as_bytes(), hash_of(text))].name;
  if name.index == VACANT { None } else { Some(name) }
}

pub fn Names.intern(&mut self, text: Str) -> Name {
  self.intern_hashed(text.as_bytes(), hash_of(text))
}

/// Interns text whose hash the caller already has.
#[inline]
pub fn Names.intern_hashed(&mut self, bytes: Slice[UInt8], hash: UInt32) -> Name {
  let slot = self.slot_of(bytes, hash);
  let name = self.slots[slot].name;
  if name.index == VACANT { self.insert(slot, bytes, hash) } else { name }
}

fn Names.insert(&mut self, slot: Int, bytes: Slice[UInt8], hash: UInt32) -> Name {
  let name = Name{ index: self.texts.len() as Int32 };
  self.texts.push(Str.from_bytes(bytes));
  self.slots[slot] = Slot{ hash: hash, name: name };
  if self.texts.len() * 2 > self.slots.len() { self.grow(); }
  name
}

/// A path such as `a.b.c`, as text.
pub fn Names.dotted(&self, path: Slice[Name]) -> Str {
  var text = "";
  for name in path {
    if !text.is_empty() { text += "."; }
    text += self.text(name);
  }
  text
}

/// The slot that holds `bytes`, or the vacant one where they belong.
#[inline]
fn Names.slot_of(&self, bytes: Slice[UInt8], hash: UInt32) -> Int {
  let mask = self.slots.len() - 1;
  var position = hash as Int & mask;
  loop {
    let slot = self.slots[position];
    if slot.name.index == VACANT { return position; }
    if slot.hash == hash && are_same(self.texts[slot.name.index].as_bytes(), bytes) {
      return position;
    }
    position = (position + 1) & mask;
  }
}

/// Names are short, so a loop beats a call to a general comparison.
#[inline]
fn are_same(left: Slice[UInt8], right: Slice[UInt8]) -> Bool {
  if left.len() != right.len() { return false; }
  for offset in 0..left.len() {
    if left[offset] != right[offset] { return false; }
  }
  true
}

fn Names.grow(&mut self) {
  var slots = vacant_slots(self.slots.len() * 4);
  let mask = slots.len() - 1;
  for slot in self.slots {
    if slot.name.index == VACANT { continue; }
    var position = slot.hash as Int & mask;
    while slots[position].name.index != VACANT { position = (position + 1) & mask; }
    slots[position] = slot;
  }
  self.slots = slots;
}
