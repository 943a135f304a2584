// Rewrites what an object has, and COFF has no words for.
module selfhost.link.pe.prepare

use selfhost.ir.program.SymbolId;
use selfhost.object.code.RelocationKind;
use selfhost.object.object.Object;
use selfhost.object.object.SectionKind;

/// Windows relocates read-only data in place, and keeps a thread's zeros in its template.
pub fn merge_sections(object: &mut Object) {
  object.merge(SectionKind.ReadOnly, SectionKind.Relocated);
  object.merge(SectionKind.ThreadData, SectionKind.ThreadZeros);
}

/// Makes every reference through a slot a plain distance to it. `slots` has those that exist
/// already, and each other one becomes a pointer in read-only data.
pub fn resolve_slots(
  object: &mut Object,
  slots: &mut Map[SymbolId, SymbolId],
  thread_index: SymbolId,
) {
  for index in 0..object[SectionKind.Text].relocations.len() {
    var relocation = object[SectionKind.Text].relocations[index];
    match relocation.kind {
      RelocationKind.ThreadIndex => relocation.target = thread_index,
      RelocationKind.AddressSlot => relocation.target = slot_for(object, slots, relocation.target),
      _ => continue,
    }
    relocation.kind = RelocationKind.Distance;
    object[SectionKind.Text].relocations[index] = relocation;
  }
}

fn slot_for(
  object: &mut Object,
  slots: &mut Map[SymbolId, SymbolId],
  target: SymbolId,
) -> SymbolId {
  if let Some(slot) = slots.get(&target) { return slot; }
  let slot = object.declare("");
  let offset = object[SectionKind.ReadOnly].begin_item(8);
  object[SectionKind.ReadOnly].put_reference(RelocationKind.Address, target, 0);
  object.define(slot, SectionKind.ReadOnly, offset);
  slots.insert(target, slot);
  slot
}
