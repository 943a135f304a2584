// Where the fields of a struct or enum go.
//
// A struct has C's layout. So has each variant of an enum, after a tag as narrow as the number of
// variants allows; and `Option[Box[T]]` and its like need no tag, since a `Box` is never null.
module selfhost.types.layout

use selfhost.source.names.Name;
use selfhost.types.shape.Field;
use selfhost.types.shape.Shape;
use selfhost.types.shape.Tag;
use selfhost.types.shape.Variant;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// A variant whose fields have no offsets yet.
pub type Members = { name: Name; fields: Vec[Field]; }

pub fn align_up(offset: Int, align: Int) -> Int { (offset + align - 1) & -align }

/// The shape of a struct or an enum, given the shapes of all its fields.
pub fn Types.lay_out(&mut self, variants: Slice[Members]) -> Shape {
  var tag = self.choose_tag(variants);
  let start = if tag is Tag.Stored(bytes) { bytes } else { 0 };
  var shape = Shape.scalar(start, start.max(1));
  var placed = Vec[Variant].new();
  for variant in variants {
    var fields = variant.fields.clone();
    var end = start;
    for field in &mut fields {
      let part = self.shapes[field.type_id];
      field.offset = align_up(end, part.align);
      end = field.offset + part.size;
      shape.include(&part);
      if shape.non_null.is_none() && part.non_null is Some(offset) {
        shape.non_null = Some(field.offset + offset);
      }
    }
    shape.size = shape.size.max(end);
    placed.push(Variant{ name: variant.name, fields: self.fields.add(&fields) });
  }
  if tag is Tag.Null(_, empty) { tag = Tag.Null(shape.non_null.unwrap(), empty); }
  if variants.len() != 1 { shape.non_null = None; }
  shape.tag = tag;
  shape.size = align_up(shape.size, shape.align);
  shape.variants = self.variants.add(&placed);
  shape
}

pub fn Types.lay_out_array(&self, element: TypeId, length: Int) -> Shape {
  let part = self.shape(element);
  var shape = Shape.scalar(part.size * length, 1);
  shape.include(part);
  shape
}

fn Types.choose_tag(&self, variants: Slice[Members]) -> Tag {
  let count = variants.len();
  if count <= 1 { return Tag.Absent; }
  for empty in 0..2 {
    if count != 2 || !variants[empty].fields.is_empty() { continue; }
    for field in variants[1 - empty].fields {
      if self.shapes[field.type_id].non_null.is_some() { return Tag.Null(0, empty); }
    }
  }
  Tag.Stored(if count <= 0x100 { 1 } elif count <= 0x10000 { 2 } else { 4 })
}

/// Takes on what holding `part` in place implies.
fn Shape.include(&mut self, part: &Shape) {
  self.align = self.align.max(part.align);
  if part.ownership > self.ownership { self.ownership = part.ownership; }
  self.is_bitwise = self.is_bitwise && part.is_bitwise;
  self.is_clonable = self.is_clonable && part.is_clonable;
  self.is_view = self.is_view || part.is_view;
  self.holds_function = self.holds_function || part.holds_function;
  self.holds_cell = self.holds_cell || part.holds_cell;
}
