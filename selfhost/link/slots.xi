// Finds the addresses that code reads from a table that the loader fills in. A direct call of an
// import is sent to a stub that jumps through that table.
module selfhost.link.slots

use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;
use selfhost.support.table.Table;

pub const SLOT_SIZE: Int = 8;

const JUMP_THROUGH_SLOT: Int = 0x25FF;
const NO_SLOT: Int32 = -1;

/// The slot of a thread-local symbol holds its offset from the thread's pointer.
pub type Slots = { symbols: Vec[SymbolId]; numbers: Table[SymbolId, Int32]; }

pub fn Slots.collect(object: &mut Object) -> Slots {
  add_stubs(object, [SectionKind.Text]);
  let numbers = Table[SymbolId, Int32].filled(object.symbols.len(), NO_SLOT);
  var slots = Slots{ symbols: Vec[SymbolId].new(), numbers };
  for relocation in object[SectionKind.Text].relocations {
    let needs_slot =
      relocation.kind is RelocationKind.AddressSlot | RelocationKind.ThreadOffsetSlot;
    if needs_slot && slots.numbers[relocation.target] == NO_SLOT {
      slots.numbers[relocation.target] = slots.symbols.len() as Int32;
      slots.symbols.push(relocation.target);
    }
  }
  slots
}

pub fn Slots.size(&self) -> Int { self.symbols.len() * SLOT_SIZE }

pub fn Slots.offset_of(&self, symbol: SymbolId) -> Int { self.numbers[symbol] as Int * SLOT_SIZE }

/// Sends every reference to an import in these sections, but those through a slot, to a stub.
pub fn add_stubs(object: &mut Object, kinds: Slice[SectionKind]) {
  var stubs = Map[SymbolId, SymbolId].new();
  for kind in kinds {
    for index in 0..object[kind].relocations.len() {
      let relocation = object[kind].relocations[index];
      let import = relocation.target;
      if relocation.kind == RelocationKind.AddressSlot || !object.symbols[import].is_imported() {
        continue;
      }
      if !stubs.contains_key(&import) { stubs.insert(import, add_stub(object, import)); }
      object[kind].relocations[index].target = stubs.get(&import).unwrap();
    }
  }
}

fn add_stub(object: &mut Object, import: SymbolId) -> SymbolId {
  let text = &mut object[SectionKind.Text];
  let offset = text.begin_item(8);
  text.bytes.put16(JUMP_THROUGH_SLOT);
  text.put_reference(RelocationKind.AddressSlot, import, 0);
  let stub = object.declare(object.symbols[import].name + "@stub");
  object.define(stub, SectionKind.Text, offset);
  stub
}
