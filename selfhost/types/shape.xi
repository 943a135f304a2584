// What a value of a type looks like in memory, and what copying or dropping one involves.
module selfhost.types.shape

use selfhost.source.names.Name;
use selfhost.support.pool.Run;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// `offset` is from the start of the whole value, in an enum too.
pub type Field = { name: Name; type_id: TypeId; offset: Int; }

pub type Variant = { name: Name; fields: Run[Field]; }

/// How an enum records its variant.
pub enum Tag {
  /// There is at most one variant.
  Absent,
  /// The variant's index, unsigned, at offset 0.
  Stored(bytes: Int),
  /// There are two variants, and the word at `offset` is zero exactly for the one that is empty.
  Null(offset: Int, empty_variant: Int),
}

pub enum Ownership { Plain, Owning, Resource }

pub enum Progress { Pending, Started, Done }

pub type Shape = {
  progress: Progress;
  /// A multiple of `align`.
  size: Int;
  align: Int;
  /// A struct, tuple or closure has one.
  variants: Run[Variant];
  tag: Tag;
  /// The offset of a word that is never zero, which an enclosing enum may use as its tag.
  non_null: Option[Int];
  ownership: Ownership;
  /// A copy is a copy of the bytes, and a drop does nothing.
  is_bitwise: Bool;
  /// False if it holds a resource with no `clone` of its own, or is a `dyn`.
  is_clonable: Bool;
  /// Is, or holds in place, a borrow or a `#[view]` type.
  is_view: Bool;
  /// Is, or holds in place, a function value, whose captures may be views.
  holds_function: Bool;
  /// Is, or holds in place, a `#[cell]` type, and so may change behind a shared borrow.
  holds_cell: Bool;
  /// A container whose drop may recurse without bound, by a way that its own loop does not follow.
  nests_drops: Bool;
}

pub fn Shape.pending() -> Shape { Shape{ progress: Progress.Pending, ..Shape.scalar(0, 1) } }

pub fn Shape.scalar(size: Int, align: Int) -> Shape {
  Shape{
    progress: Progress.Done,
    size: size,
    align: align,
    variants: Run[Variant].empty(),
    tag: Tag.Absent,
    non_null: None,
    ownership: Ownership.Plain,
    is_bitwise: true,
    is_clonable: true,
    is_view: false,
    holds_function: false,
    holds_cell: false,
    nests_drops: false,
  }
}

/// True if a value has no implicit copy.
pub fn Shape.is_unique(&self) -> Bool { self.ownership == Ownership.Resource || !self.is_clonable }

pub fn Types.shape(&self, id: TypeId) -> &Shape { &self.shapes[id] }

pub fn Types.variants_of(&self, id: TypeId) -> Slice[Variant] {
  self.variants.slice(self.shapes[id].variants)
}

/// The fields of one variant; those of a struct, tuple or closure are variant 0.
pub fn Types.fields_of(&self, id: TypeId, variant: Int) -> Slice[Field] {
  self.fields.slice(self.variants.at(self.shapes[id].variants, variant).fields)
}
