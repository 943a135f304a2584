// Splits each small type into the machine scalars that hold it in registers.
//
// A struct's pieces are those of its fields. An enum's are those of all its variants, and where two
// overlap the larger one holds both, so every scalar lies within exactly one piece:
//
//   enum Token { Number(value: Float64), Pair(a: Int32, b: Int32) }     U8 at 0, I32 at 4, I64 at 8
//
// A type with more than `MAX_PIECES` is large: it lives in memory and is passed by address.
//
// Each piece also has an alias class. A struct's field whose address the program never takes can be
// reached only by naming it, and so has a class of its own; that is what keeps a `Vec`'s length in
// a register while its elements are written. Every other scalar has the class of its format.
module selfhost.lower.layout

use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.AliasClass;
use selfhost.ir.instruction.Format;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.shape.Progress;
use selfhost.types.shape.Tag;
use selfhost.types.types.BOOL;
use selfhost.types.types.CHAR;
use selfhost.types.types.FLOAT32;
use selfhost.types.types.FLOAT64;
use selfhost.types.types.INT16;
use selfhost.types.types.INT8;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

pub const MAX_PIECES: Int = 4;

pub type Piece = { offset: Int32; class: AliasClass; format: Format; }

type Layout = { pieces: Run[Piece]; is_large: Bool; is_known: Bool; }

pub type Layouts = {
  layouts: Table[TypeId, Layout];
  pieces: Pool[Piece];
  /// By a field's place in `Types.fields`: whether it has an alias class of its own.
  is_private: Vec[Bool];
}

const POINTER_CLASS: AliasClass = AliasClass{ index: 1 };
const TAG_CLASS: AliasClass = AliasClass{ index: 2 };
const FIRST_FORMAT_CLASS: Int32 = 3;
const FIRST_FIELD_CLASS: Int32 = 16;

pub fn Layouts.empty() -> Layouts {
  Layouts{ layouts: Table[TypeId, Layout].new(), pieces: Pool[Piece].new(), is_private: [] }
}

/// `borrowed_fields` lists, by their places in `Types.fields`, those whose address is taken.
pub fn Layouts.new(types: &Types, borrowed_fields: Slice[Int32]) -> Layouts {
  let unknown = Layout{ pieces: Run[Piece].empty(), is_large: false, is_known: false };
  var layouts = Layouts{
    layouts: Table[TypeId, Layout].filled(types.entries.len(), unknown),
    pieces: Pool[Piece].new(),
    is_private: Vec[Bool].filled(types.fields.items.len(), false),
  };
  for id in types.entries.ids() {
    // Patterns borrow the payloads of enums freely, and closures their captures.
    if types.variants_of(id).len() != 1 || types.kind(id) is Type.Closure(_) { continue; }
    let fields = types.fields_of(id, 0);
    for index in 0..fields.len() {
      let number = field_number(types, id, 0, index);
      layouts.is_private[number] = is_scalar(types, fields[index].type_id);
    }
  }
  for field in borrowed_fields { layouts.is_private[field] = false; }
  for id in types.entries.ids() {
    if types.shape(id).progress == Progress.Done { layouts.compute(types, id); }
  }
  layouts
}

pub fn Layouts.is_large(&self, id: TypeId) -> Bool { self.layouts[id].is_large }

/// In the order of their offsets. A large type has none.
pub fn Layouts.pieces_of(&self, id: TypeId) -> Slice[Piece] {
  self.pieces.slice(self.layouts[id].pieces)
}

/// The class that a field gives its scalar in place of the scalar's own, or `ANY_CLASS` for none.
pub fn Layouts.field_class(
  &self,
  types: &Types,
  owner: TypeId,
  variant: Int,
  field: Int,
) -> AliasClass {
  let number = field_number(types, owner, variant, field);
  if !self.is_private[number] { return ANY_CLASS; }
  AliasClass{ index: FIRST_FIELD_CLASS + number }
}

/// The scalar that tells an enum's variants apart.
pub fn Layouts.tag_piece(&self, types: &Types, id: TypeId) -> Piece {
  match types.shape(id).tag {
    Tag.Stored(bytes) => Piece{ offset: 0, class: TAG_CLASS, format: unsigned_format(bytes) },
    Tag.Null(offset, _) => {
      Piece{ offset: offset as Int32, class: self.class_at(types, id, offset), format: Format.I64 }
    }
    Tag.Absent => unreachable(),
  }
}

/// The class of the non-null word at `offset` in a value of type `id`.
fn Layouts.class_at(&self, types: &Types, id: TypeId, offset: Int) -> AliasClass {
  if types.kind(id) is Type.Borrow(_, _) | Type.Pointer(_, _) { return POINTER_CLASS; }
  for variant in 0..types.variants_of(id).len() {
    let fields = types.fields_of(id, variant);
    for index in 0..fields.len() {
      let inner = offset - fields[index].offset;
      if inner < 0 || inner >= types.shape(fields[index].type_id).size { continue; }
      let class = self.field_class(types, id, variant, index);
      if class != ANY_CLASS { return class; }
      return self.class_at(types, fields[index].type_id, inner);
    }
  }
  ANY_CLASS
}

fn Layouts.compute(&mut self, types: &Types, id: TypeId) {
  if self.layouts[id].is_known { return; }
  var pieces = Vec[Piece].new();
  let fits = self.collect(types, id, &mut pieces) && pieces.len() <= MAX_PIECES;
  let run = if fits { self.pieces.add(&pieces) } else { Run[Piece].empty() };
  self.layouts[id] = Layout{ pieces: run, is_large: !fits, is_known: true };
}

/// False if the type turns out to be large.
fn Layouts.collect(&mut self, types: &Types, id: TypeId, pieces: &mut Vec[Piece]) -> Bool {
  let size = types.shape(id).size;
  if size == 0 { return true; }
  if size > MAX_PIECES * 8 { return false; }
  match types.kind(id) {
    Type.Borrow(_, _) | Type.Pointer(_, _) | Type.Function(_, _) => {
      for word in 0..size / 8 {
        pieces.push(Piece{ offset: (word * 8) as Int32, class: POINTER_CLASS, format: Format.I64 });
      }
    }
    Type.Bool | Type.Char | Type.Integer(_, _) | Type.Float(_) => {
      let format = format_of(id);
      let class = AliasClass{ index: FIRST_FORMAT_CLASS + format as Int32 };
      pieces.push(Piece{ offset: 0, class: class, format: format });
      if id.is_wide() { pieces.push(Piece{ offset: 8, class: class, format: format }); }
    }
    Type.Array(element, _) => {
      let stride = types.shape(element).size;
      for index in 0..size / stride {
        if !self.include(types, element, index * stride, ANY_CLASS, pieces) { return false; }
      }
    }
    _ => return self.collect_fields(types, id, pieces),
  }
  true
}

fn Layouts.collect_fields(&mut self, types: &Types, id: TypeId, pieces: &mut Vec[Piece]) -> Bool {
  if types.shape(id).tag is Tag.Stored(_) { pieces.push(self.tag_piece(types, id)); }
  for variant in 0..types.variants_of(id).len() {
    let fields = types.fields_of(id, variant);
    for index in 0..fields.len() {
      let field = fields[index];
      let class = self.field_class(types, id, variant, index);
      if !self.include(types, field.type_id, field.offset, class, pieces) { return false; }
    }
  }
  true
}

fn Layouts.include(
  &mut self,
  types: &Types,
  part: TypeId,
  offset: Int,
  class: AliasClass,
  pieces: &mut Vec[Piece],
) -> Bool {
  self.compute(types, part);
  for piece in self.pieces_of(part) {
    merge(pieces, Piece{
      offset: piece.offset + offset as Int32,
      class: if class == ANY_CLASS { piece.class } else { class },
      format: piece.format,
    });
  }
  !self.is_large(part)
}

/// Pieces are aligned to their sizes, so of two that overlap, one holds the other.
fn merge(pieces: &mut Vec[Piece], added: Piece) {
  var piece = added;
  var index = 0;
  while index < pieces.len() && pieces[index].end() <= piece.offset as Int { index += 1; }
  while index < pieces.len() && (pieces[index].offset as Int) < piece.end() {
    let other = pieces[index];
    pieces.remove(index);
    let size = piece.format.size().max(other.format.size());
    piece = Piece{
      offset: piece.offset.min(other.offset),
      class: if piece.class == other.class { piece.class } else { ANY_CLASS },
      format: if piece.format == other.format { piece.format } else { unsigned_format(size) },
    };
  }
  pieces.insert(index, piece);
}

pub fn Piece.end(&self) -> Int { self.offset as Int + self.format.size() }

/// A field's place in `Types.fields`.
pub fn field_number(types: &Types, owner: TypeId, variant: Int, field: Int) -> Int32 {
  types.variants_of(owner)[variant].fields.start + field as Int32
}

fn is_scalar(types: &Types, id: TypeId) -> Bool {
  types.kind(id) is Type.Bool | Type.Char | Type.Integer(_, _) | Type.Float(_) | Type.Borrow(_, _)
  | Type.Pointer(_, _)
}

pub fn unsigned_format(bytes: Int) -> Format {
  match bytes {
    1 => Format.U8,
    2 => Format.U16,
    4 => Format.I32,
    _ => Format.I64,
  }
}

/// The format of a scalar type, or of each half of a 128-bit one.
pub fn format_of(id: TypeId) -> Format {
  if id == BOOL { return Format.U8; }
  if id == CHAR { return Format.I32; }
  if id == INT8 { return Format.I8; }
  if id == INT16 { return Format.I16; }
  if id == FLOAT32 { return Format.F32; }
  if id == FLOAT64 { return Format.F64; }
  if id.is_integer() { unsigned_format(id.bits() / 8) } else { Format.I64 }
}
