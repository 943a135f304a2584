// A view made from a raw pointer has no source that a statement shows. It borrows from the
// function's first view parameter: from the borrow itself, or from what a copyable view such as a
// `Slice` looks at, since that outlives the view.
module selfhost.flow.raw_views

use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.origins.HEAP_RANGE;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.Range;
use selfhost.flow.origins.SlotId;
use selfhost.flow.tracing.Tracer;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// The first view parameter.
fn Tracer.first_view(&self) -> Option[PlaceId] {
  for position in 0..self.scene.graph.parameter_count {
    if self.scene.shape(parameter_place(position)).is_view {
      return Some(parameter_place(position));
    }
  }
  None
}

/// Its slots, without the outer borrow if that is of a copyable view.
pub fn Tracer.raw_origin(&self) -> Option[Range] {
  let types = &self.scene.program.types;
  let parameter = self.first_view()?;
  let range = self.origins.ranges[parameter];
  if types.kind(self.scene.graph.type_of(parameter)) is Type.Borrow(target, _)
    && types.kind(target) is Type.Data(data, _)
    && types.data[data].is_view
    && types.shape(target).is_bitwise
  {
    return Some(range.skip(1));
  }
  Some(range)
}

pub fn Tracer.make_view(&mut self, type_id: TypeId, target: Range) {
  if self.raw_origin() is Some(origin) {
    let own = Range{ count: 1, ..target };
    if !self.is_slice(type_id) { return self.join(origin, own); }
    self.origins.connect(origin.at(0), target.at(0), self.statement, false);
    self.seal_if_shared(origin.at(0), target.at(0));
    if self.origins.slots[origin.at(0)].kind == Kind.Slice
      && self.scene.program.types.kind(self.scene.graph.type_of(parameter_place(0))) is Type.Borrow(
        _,
        false,
      )
    {
      self.origins.mark_read_only(target.at(0), self.statement);
    }
    let element = self.scene.program.types.lists.at(self.scene.program.types.arguments(type_id), 0);
    self.read_raw(element, target.skip(1));
  }
}

pub fn Tracer.seal_if_shared(&mut self, source: SlotId, slice: SlotId) {
  if self.origins.slots[source].kind == Kind.Shared {
    self.origins.mark_read_only(slice, self.statement);
  }
}

/// The slots of the value of `type_id` that the first view parameter refers to, if there is one.
pub fn Tracer.referred(&self, type_id: TypeId) -> Option[Range] {
  if self.scene.facts.slots[type_id].count == 0 { return None; }
  self.referred_by(self.first_view()?, type_id)
}

fn Tracer.referred_by(&self, parameter: PlaceId, type_id: TypeId) -> Option[Range] {
  var whole = self.scene.graph.type_of(parameter);
  var range = self.origins.ranges[parameter];
  loop {
    whole = self.referent(whole)?;
    range = range.skip(1);
    if whole == type_id { return Some(range); }
  }
}

/// `target` receives a value of `type_id` from raw memory. That is what the first view parameter
/// refers to, if the types agree, and otherwise may be the heap.
pub fn Tracer.read_raw(&mut self, type_id: TypeId, target: Range) {
  if self.scene.facts.slots[type_id].count == 0 { return; }
  if self.referred(type_id) is Some(range) {
    for position in 0..range.count.max(target.count) as Int {
      self.origins.connect(range.at(position), target.at(position), self.statement, false);
    }
    return;
  }
  if self.first_view() is Some(parameter) { self.join(self.innermost(parameter), target); }
  self.join(HEAP_RANGE, target);
  if self.has_new_view(type_id) && self.raw_origin() is Some(origin) {
    self.join(Range{ count: 1, ..origin }, target);
  }
}

/// True if the type holds a view that is none of a container's own elements.
fn Tracer.has_new_view(&self, type_id: TypeId) -> Bool {
  let types = &self.scene.program.types;
  let elements = types.list(self.scene.program.instances[self.scene.instance].type_arguments);
  if !types.shape(type_id).is_view || elements.contains(&type_id) { return false; }
  let parts = types.parts(types.kind(type_id));
  if self.referent(type_id).is_some() || parts.none(|part| types.shape(part).is_view) {
    return true;
  }
  for part in parts { if self.has_new_view(part) { return true; } }
  false
}

/// Bytes are copied from behind a pointer. They may be the views that any parameter refers to, and
/// go where a write of one would.
pub fn Tracer.copy_raw(&mut self, pointer: TypeId) {
  let type_id = self.scene.program.types.target(pointer).unwrap_or(pointer);
  if self.scene.facts.slots[type_id].count == 0 { return; }
  let target = self.referred(type_id).unwrap_or(HEAP_RANGE);
  for position in 0..self.scene.graph.parameter_count {
    if self.referred_by(parameter_place(position), type_id) is Some(source) {
      for slot in 0..source.count.max(target.count) as Int {
        self.origins.connect(source.at(slot), target.at(slot), self.statement, true);
      }
    }
  }
}

/// The slots of what a parameter refers to, behind all its borrows and slices.
fn Tracer.innermost(&self, parameter: PlaceId) -> Range {
  var whole = self.scene.graph.type_of(parameter);
  var range = self.origins.ranges[parameter];
  while self.referent(whole) is Some(inner) {
    whole = inner;
    range = range.skip(1);
  }
  range
}

fn Tracer.referent(&self, type_id: TypeId) -> Option[TypeId] {
  let types = &self.scene.program.types;
  if types.kind(type_id) is Type.Borrow(inner, _) { return Some(inner); }
  if self.is_slice(type_id) { Some(types.lists.at(types.arguments(type_id), 0)) } else { None }
}
