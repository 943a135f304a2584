// Numbers the parts of a value that can be in debt apart from one another, as the bits of a flag.
//
//   type Job = { id: Int; name: Str; log: Vec[Str]; steps: Vec[Job]; }
//                         bit 0      bit 1          bits 2 and 3
//
// A vector of owning values has one bit for its storage, and a second for all its elements, which
// is set whenever the first is.
module selfhost.flow.debts.parts

use selfhost.check.program.Program;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.flow.scene.Scene;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// A type with more is one part.
const MOST_PARTS: Int32 = 30;

pub const WHOLLY: Int32 = -1;
pub const ELEMENTS: Int32 = 2;

/// With `is_split`, the parts are those of its fields.
pub type Division = { count: Int32; is_split: Bool; }

pub const UNDIVIDED: Division = Division{ count: -1, is_split: false };

/// The parts of a root that make up `place`, the nearest one around a given place that has its own.
pub type Extent = { place: PlaceId; first: Int32; count: Int32; }

pub fn bits(first: Int32, count: Int32) -> Int32 { ((1 << count) - 1) << first }

/// Fills `divisions`, and gives the number of parts.
pub fn Facts.divide(&mut self, program: &Program, id: TypeId) -> Int32 {
  let types = &program.types;
  if types.shape(id).is_bitwise { return 0; }
  if !self.may_owe(program, id) { return 1; }
  if self.divisions[id] != UNDIVIDED { return self.divisions[id].count; }
  var division = Division{ count: 1, is_split: false };
  if types.data_of(id) == Some(program.known.vector) {
    if self.may_owe(program, types.list(types.arguments(id))[0]) { division.count = 2; }
  } elif has_own_fields(program, id) {
    var count: Int32 = 0;
    for variant in types.variants_of(id) {
      for field in types.fields.slice(variant.fields) {
        count = (count + self.divide(program, field.type_id)).min(MOST_PARTS + 1);
      }
    }
    if count <= MOST_PARTS { division = Division{ count, is_split: true }; }
  }
  self.divisions[id] = division;
  division.count
}

/// True if a value is copied and dropped field by field.
fn has_own_fields(program: &Program, id: TypeId) -> Bool {
  !program.types.variants_of(id).is_empty()
    && !(program.types.kind(id) is Type.Closure(_))
    && program.own_drop(id).is_none()
}

pub fn Facts.part_count(&self, program: &Program, id: TypeId) -> Int32 {
  if program.types.shape(id).is_bitwise { 0 } else { self.divisions[id].count.max(1) }
}

/// The number of the first part of a field, in a type that is split.
pub fn Facts.first_part(&self, program: &Program, id: TypeId, variant: Int, field: Int) -> Int32 {
  var first: Int32 = 0;
  for earlier in 0..=variant {
    let fields = program.types.fields_of(id, earlier);
    for index in 0..(if earlier == variant { field } else { fields.len() }) {
      first += self.part_count(program, fields[index].type_id);
    }
  }
  first
}

pub fn Facts.extent_of(&self, program: &Program, graph: &Graph, place: PlaceId) -> Extent {
  let part = &graph.places[place];
  let count = self.part_count(program, part.type_id);
  if part.depth == 0 { return Extent{ place, first: 0, count }; }
  let outer = self.extent_of(program, graph, part.parent);
  let whole = graph.type_of(part.parent);
  if outer.place == part.parent
    && self.divisions[whole].is_split
    && part.step is Step.Field(variant, field)
  {
    return Extent{
      place,
      first: outer.first + self.first_part(program, whole, variant, field),
      count,
    };
  }
  outer
}

pub fn Scene.extent_of(&self, place: PlaceId) -> Extent {
  self.facts.extent_of(self.program, self.graph, place)
}

/// Of the parts that `place` holds, or lies in.
pub fn Scene.bits_of(&self, place: PlaceId) -> Int32 {
  let extent = self.extent_of(place);
  let is_all = extent.count == self.extent_of(self.graph.root(place)).count;
  if is_all { WHOLLY } else { bits(extent.first, extent.count) }
}
