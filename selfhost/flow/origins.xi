// Where each view in a function may come from.
//
// Every root has the slots of its type, and an edge says that one slot may receive what another
// holds. A call adds the edges of its callee's summary. Nothing here depends on the order of
// statements; `loans` adds that.
//
//   t = &mut (*self).items          self.0 -> t.0        (a borrow through a borrow)
//   first = Call(index, t, 0)       t.0 -> first.0
//
// Two marks then spread backwards. A slot is *written* if something is changed through it, which is
// what makes a `Slice` exclusive. It is *stored* if a view is put into it from behind a pointer,
// and then whatever the pointer was made from receives that view too.
module selfhost.flow.origins

use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.groups.Marks;
use selfhost.flow.scene.Scene;
use selfhost.flow.slots.Slots;
use selfhost.flow.slots.has_bit;
use selfhost.support.table.Table;
use selfhost.types.types.Type;

pub type SlotId = { index: Int32; }

/// Stands for globals, the heap and other threads. The result's slots and the parameters' follow.
pub const HEAP: SlotId = SlotId{ index: 0 };

pub const NO_EDGE: Int32 = -1;

pub enum Kind { Shared, Function, Mutable, Slice, Mixed }

pub type Slot = {
  root: PlaceId;
  kind: Kind;
  is_behind: Bool;
  /// It stands for all the slots of its type.
  is_merged: Bool;
  is_written: Bool;
  is_stored: Bool;
  /// It came by way of a shared borrow, at `sealed_at`.
  is_read_only: Bool;
  written_at: StatementId;
  sealed_at: StatementId;
  first_out: Int32;
  first_in: Int32;
}

pub type Edge = {
  from: SlotId;
  to: SlotId;
  statement: StatementId;
  is_store: Bool;
  next_out: Int32;
  next_in: Int32;
}

/// The slots of a place. If they are merged, one stands for all that its type has.
pub type Range = { start: Int32; count: Int32; is_merged: Bool; }

pub const NO_RANGE: Range = Range{ start: 0, count: 0, is_merged: false };
pub const HEAP_RANGE: Range = Range{ start: 0, count: 1, is_merged: true };

pub fn Range.at(&self, offset: Int) -> SlotId {
  SlotId{ index: if self.is_merged { self.start } else { self.start + offset as Int32 } }
}

/// The slots after the first `count`.
pub fn Range.skip(&self, count: Int) -> Range {
  if self.is_merged { return *self; }
  Range{ start: self.start + count as Int32, count: self.count - count as Int32, is_merged: false }
}

/// The first slots, which are those of a part.
pub fn Range.first(&self, part: &Slots) -> Range {
  if self.is_merged && part.count > 0 { return *self; }
  Range{ start: self.start, count: part.count as Int32, is_merged: part.is_merged }
}

pub fn Range.contains(&self, slot: SlotId) -> Bool {
  slot.index >= self.start && slot.index < self.start + self.count
}

pub type Origins = {
  slots: Table[SlotId, Slot];
  edges: Vec[Edge];
  ranges: Table[PlaceId, Range];
  has_stores: Bool;
  /// The result of the last search.
  found: Vec[SlotId];
  is_found: Marks;
}

pub fn Origins.new() -> Origins {
  Origins{
    slots: Table[SlotId, Slot].new(),
    edges: Vec[Edge].new(),
    ranges: Table[PlaceId, Range].new(),
    has_stores: false,
    found: Vec[SlotId].new(),
    is_found: Marks.new(),
  }
}

/// Gives every place its slots, with no edges yet.
pub fn Origins.number(&mut self, scene: &Scene) {
  self.slots.clear();
  self.edges.clear();
  self.ranges.clear();
  self.has_stores = false;
  self.add_slot(PlaceId{ index: 0 }, Kind.Shared, false);
  for id in scene.graph.places.ids() {
    let place = &scene.graph.places[id];
    let range = if place.step is Step.Address(_) {
      self.add_slots(id, scene.facts.slots[place.type_id].borrowed(true))
    } elif scene.facts.slots[place.type_id].count == 0 {
      NO_RANGE
    } elif place.step is Step.Global(_) {
      HEAP_RANGE
    } elif place.depth == 0 {
      self.add_slots(id, scene.facts.slots[place.type_id])
    } else {
      self.part_range(scene, id)
    };
    self.ranges.add(range);
  }
}

fn Origins.add_slot(&mut self, root: PlaceId, kind: Kind, is_behind: Bool) {
  self.slots.add(Slot{
    root: root,
    kind: kind,
    is_behind: is_behind,
    is_merged: false,
    is_written: false,
    is_stored: false,
    is_read_only: false,
    written_at: StatementId{ index: 0 },
    sealed_at: StatementId{ index: 0 },
    first_out: NO_EDGE,
    first_in: NO_EDGE,
  });
}

fn Origins.add_slots(&mut self, root: PlaceId, slots: Slots) -> Range {
  let start = self.slots.next_id().index;
  for position in 0..slots.count {
    let kind = if has_bit(slots.mutable, position) {
      Kind.Mutable
    } elif has_bit(slots.slices, position) {
      Kind.Slice
    } elif has_bit(slots.mixed, position) {
      Kind.Mixed
    } elif has_bit(slots.functions, position) {
      Kind.Function
    } else {
      Kind.Shared
    };
    self.add_slot(root, kind, has_bit(slots.behind, position));
  }
  if slots.is_merged { self.slots.items[start].is_merged = true; }
  Range{ start: start, count: slots.count as Int32, is_merged: slots.is_merged }
}

fn Origins.part_range(&self, scene: &Scene, id: PlaceId) -> Range {
  let types = &scene.program.types;
  let place = &scene.graph.places[id];
  let whole = self.ranges[place.parent];
  let own = &scene.facts.slots[place.type_id];
  if whole.count == 0 { return HEAP_RANGE; }
  if whole.is_merged { return whole; }
  var offset = 0;
  match place.step {
    Step.Deref => offset = 1,
    Step.Field(variant, field) => {
      let whole_type = scene.graph.type_of(place.parent);
      if types.kind(whole_type) is Type.Data(data, _) && types.data[data].is_view { offset = 1; }
      for earlier in 0..=variant as Int {
        let fields = types.fields_of(whole_type, earlier);
        let count = if earlier == variant as Int { field as Int } else { fields.len() };
        for position in 0..count { offset += scene.facts.slots[fields[position].type_id].count; }
      }
    }
    _ => {}
  }
  Range{ start: whole.start + offset as Int32, count: own.count as Int32, is_merged: own.is_merged }
}

pub fn Origins.connect(
  &mut self,
  from: SlotId,
  to: SlotId,
  statement: StatementId,
  is_store: Bool,
) {
  if from == to { return; }
  self.add_edge(from, to, statement, is_store);
  // Only a view of a constant gets into the heap.
  if from == HEAP && self.slots[to].kind == Kind.Slice { self.mark_read_only(to, statement); }
}

/// Notes that `slot` is given a view that comes from no other.
pub fn Origins.mark_stored(&mut self, slot: SlotId, statement: StatementId) {
  if slot != HEAP { self.add_edge(slot, slot, statement, true); }
}

fn Origins.add_edge(&mut self, from: SlotId, to: SlotId, statement: StatementId, is_store: Bool) {
  let id = self.edges.len() as Int32;
  self.edges.push(Edge{
    from: from,
    to: to,
    statement: statement,
    is_store: is_store,
    next_out: self.slots[from].first_out,
    next_in: self.slots[to].first_in,
  });
  self.slots[from].first_out = id;
  self.slots[to].first_in = id;
  if is_store {
    self.slots[to].is_stored = true;
    self.has_stores = true;
  }
}

pub fn Origins.mark_written(&mut self, id: SlotId, statement: StatementId) {
  let slot = &mut self.slots[id];
  if slot.kind >= Kind.Mutable && !slot.is_written {
    slot.is_written = true;
    slot.written_at = statement;
  }
}

pub fn Origins.mark_read_only(&mut self, id: SlotId, statement: StatementId) {
  let slot = &mut self.slots[id];
  if slot.kind >= Kind.Mutable && !slot.is_merged && !slot.is_read_only {
    slot.is_read_only = true;
    slot.sealed_at = statement;
  }
}

pub fn Origins.has_receivers(&self, slot: SlotId) -> Bool { self.slots[slot].first_out != NO_EDGE }

/// True if what goes into the slot outlives the call.
pub fn Origins.is_outside(&self, scene: &Scene, id: SlotId) -> Bool {
  let slot = &self.slots[id];
  id == HEAP || (slot.is_behind && slot.is_stored && scene.graph.is_parameter(slot.root))
}

/// One of the statements that made `slot` stored.
pub fn Origins.statement_of_store(&self, slot: SlotId) -> StatementId {
  var next = self.slots[slot].first_in;
  while !self.edges[next].is_store { next = self.edges[next].next_in; }
  self.edges[next].statement
}

/// Adds the way back along each pointer that a view is stored through.
pub fn Origins.spread_stores(&mut self) {
  if !self.has_stores { return; }
  self.found.clear();
  for slot in self.slots.ids() {
    if self.slots[slot].is_stored { self.found.push(slot); }
  }
  while let Some(slot) = self.found.pop() {
    if !self.slots[slot].is_behind { continue; }
    let statement = self.statement_of_store(slot);
    var next = self.slots[slot].first_in;
    while next != NO_EDGE {
      let edge = self.edges[next];
      if !edge.is_store {
        if !self.slots[edge.from].is_stored { self.found.push(edge.from); }
        self.connect(slot, edge.from, statement, true);
      }
      next = edge.next_in;
    }
  }
}

/// Only a `Slice` passes its rights to a `Slice`; other edges say no more than how long it lasts.
fn Origins.passes_rights(&self, edge: Edge) -> Bool {
  let from = self.slots[edge.from].kind;
  from >= Kind.Mutable && (from != Kind.Slice || self.slots[edge.to].kind >= Kind.Slice)
}

/// Marks as written whatever a written slot comes from.
pub fn Origins.spread_writes(&mut self) {
  self.found.clear();
  for slot in self.slots.ids() {
    if self.slots[slot].is_written { self.found.push(slot); }
  }
  while let Some(slot) = self.found.pop() {
    if self.slots[slot].is_read_only { continue; }
    var next = self.slots[slot].first_in;
    while next != NO_EDGE {
      let edge = self.edges[next];
      if self.passes_rights(edge) && !self.slots[edge.from].is_written {
        self.mark_written(edge.from, self.slots[slot].written_at);
        self.found.push(edge.from);
      }
      next = edge.next_in;
    }
  }
}

pub enum Direction { Forwards, Backwards }

pub fn Origins.start_search(&mut self) {
  self.found.clear();
  self.is_found.reset(self.slots.len());
}

pub fn Origins.add_start(&mut self, slot: SlotId) {
  if self.is_found.insert(slot.index) { self.found.push(slot); }
}

/// Adds to `found` all that its slots lead to, or come from. No way leads through `HEAP`, unless
/// the search starts there, or through the slots of `avoided`.
pub fn Origins.search(&mut self, direction: Direction, avoided: Range) {
  let is_forwards = direction == Direction.Forwards;
  var position = 0;
  while position < self.found.len() {
    let slot = self.found[position];
    var next = if is_forwards { self.slots[slot].first_out } else { self.slots[slot].first_in };
    if slot == HEAP && position > 0 { next = NO_EDGE; }
    while next != NO_EDGE {
      let edge = self.edges[next];
      let other = if is_forwards { edge.to } else { edge.from };
      if !avoided.contains(other) { self.add_start(other); }
      next = if is_forwards { edge.next_out } else { edge.next_in };
    }
    position += 1;
  }
}

/// The statement that puts into `slot` something that the last search found.
pub fn Origins.statement_into(&self, slot: SlotId, otherwise: StatementId) -> StatementId {
  var next = self.slots[slot].first_in;
  while next != NO_EDGE {
    let edge = self.edges[next];
    if edge.is_store && self.is_found.contains(edge.from.index) { return edge.statement; }
    next = edge.next_in;
  }
  otherwise
}

/// The read-only `Slice` that `slot` may have come from.
pub fn Origins.read_only_source(&mut self, slot: SlotId) -> Option[SlotId] {
  self.start_search();
  self.add_start(slot);
  var position = 0;
  while position < self.found.len() {
    let current = self.found[position];
    if self.slots[current].is_read_only { return Some(current); }
    var next = self.slots[current].first_in;
    while next != NO_EDGE {
      let edge = self.edges[next];
      if self.slots[edge.from].kind >= Kind.Slice { self.add_start(edge.from); }
      next = edge.next_in;
    }
    position += 1;
  }
  None
}
