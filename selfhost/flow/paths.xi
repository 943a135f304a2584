// How places relate to one another.
module selfhost.flow.paths

use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.types.types.Type;
use selfhost.types.types.Types;

/// How one place lies to another of the same root.
pub enum Overlap { Apart, Same, Contains, Inside }

/// Any two elements of an array may be the same one, and so may parts of different variants.
pub fn Graph.overlap(&self, first: PlaceId, second: PlaceId) -> Overlap {
  let first_depth = self.places[first].depth;
  let second_depth = self.places[second].depth;
  var left = self.ancestor(first, second_depth);
  var right = self.ancestor(second, first_depth);
  var overlap = if first_depth == second_depth {
    Overlap.Same
  } elif first_depth < second_depth {
    Overlap.Contains
  } else {
    Overlap.Inside
  };
  while left != right {
    if self.places[left].step is Step.Field(variant, field)
      && self.places[right].step is Step.Field(other_variant, other_field)
      && (variant != other_variant || field != other_field)
    {
      overlap = Overlap.Apart;
    }
    left = self.places[left].parent;
    right = self.places[right].parent;
  }
  overlap
}

/// The place at `depth` on the way to `place`, or `place` if it is no deeper.
pub fn Graph.ancestor(&self, place: PlaceId, depth: Int32) -> PlaceId {
  var current = place;
  while self.places[current].depth > depth { current = self.places[current].parent; }
  current
}

/// True if there is a `Deref` among the steps to `place` that come after `depth`.
pub fn Graph.dereferences_after(&self, place: PlaceId, depth: Int32) -> Bool {
  var current = place;
  while self.places[current].depth > depth {
    if self.places[current].step is Step.Deref { return true; }
    current = self.places[current].parent;
  }
  false
}

pub fn Graph.has_element(&self, place: PlaceId) -> Bool {
  var current = place;
  while self.places[current].depth > 0 {
    if self.places[current].step is Step.Element(_) { return true; }
    current = self.places[current].parent;
  }
  false
}

pub fn Graph.is_global(&self, place: PlaceId) -> Bool {
  self.places[self.root(place)].step is Step.Global(_)
}

pub fn Graph.is_temporary(&self, place: PlaceId) -> Bool {
  self.places[place].step is Step.Temporary
}

/// The pointer or borrow behind which `place` lies most closely.
pub fn Graph.pointer_to(&self, place: PlaceId) -> Option[PlaceId] {
  var current = place;
  while self.places[current].is_indirect {
    let part = &self.places[current];
    if part.step is Step.Deref { return Some(part.parent); }
    current = part.parent;
  }
  None
}

/// What a `Deref` of a place goes through.
pub enum Pointer { Shared, Mutable, Raw }

/// An `Address` counts as mutable, since it takes no rights from the borrows behind it.
pub fn Graph.pointer_kind(&self, types: &Types, pointer: PlaceId) -> Pointer {
  if self.places[pointer].step is Step.Address(_) { return Pointer.Mutable; }
  match types.kind(self.type_of(pointer)) {
    Type.Borrow(_, true) => Pointer.Mutable,
    Type.Borrow(_, false) => Pointer.Shared,
    _ => Pointer.Raw,
  }
}

pub fn Graph.is_raw(&self, types: &Types, place: PlaceId) -> Bool {
  self.pointer_to(place) is Some(pointer) && self.pointer_kind(types, pointer) == Pointer.Raw
}

/// The last shared borrow or raw pointer on the way to `place`; `Mutable` if there is neither.
pub fn Graph.rights(&self, types: &Types, place: PlaceId) -> Pointer {
  var current = place;
  while self.pointer_to(current) is Some(pointer) {
    let kind = self.pointer_kind(types, pointer);
    if kind != Pointer.Mutable { return kind; }
    current = pointer;
  }
  Pointer.Mutable
}
