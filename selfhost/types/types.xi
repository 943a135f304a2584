// Interned types: two types are the same exactly when their ids are.
module selfhost.types.types

use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use selfhost.types.describe;
use selfhost.types.layout;
use selfhost.types.shape.Field;
use selfhost.types.shape.Shape;
use selfhost.types.shape.Variant;

pub type TypeId = { index: Int32; }

/// A struct or enum as declared, before it is given type arguments.
pub type DataId = { index: Int32; }

pub type InterfaceId = { index: Int32; }

/// A function with its type arguments, or a closure.
pub type InstanceId = { index: Int32; }

pub enum Type {
  /// Stands in after an error, and agrees with everything. No phase after the checker sees it.
  Error,
  Never,
  Bool,
  Char,
  Integer(bytes: UInt8, signed: Bool),
  Float(bytes: UInt8),
  /// With no parts, the unit type.
  Tuple(parts: Run[TypeId]),
  /// `length` is a `Constant`.
  Array(element: TypeId, length: TypeId),
  Data(data: DataId, arguments: Run[TypeId]),
  /// A borrow of, or pointer to, a `Dyn` is two words: the address, then the vtable.
  Borrow(target: TypeId, mutable: Bool),
  Pointer(target: TypeId, kind: PointerKind),
  /// Two words: code, then a counted environment.
  Function(parameters: Run[TypeId], result: TypeId),
  /// The struct of one closure's captures.
  Closure(body: InstanceId),
  Dyn(bound: InterfaceId, arguments: Run[TypeId]),
  /// The argument of a `const` parameter.
  Constant(value: Int),
  /// A declaration's own type parameter, by position. Only the checker sees it.
  Parameter(position: Int32),
  /// Not yet inferred. Only the checker sees it.
  Unknown(variable: Int32),
}

/// `*T`, `ptr const T` and `ptr mut T`.
pub enum PointerKind { Raw, Const, Mutable }

pub const ERROR: TypeId = TypeId{ index: 0 };
pub const NEVER: TypeId = TypeId{ index: 1 };
pub const UNIT: TypeId = TypeId{ index: 2 };
pub const BOOL: TypeId = TypeId{ index: 3 };
pub const CHAR: TypeId = TypeId{ index: 4 };
pub const INT8: TypeId = TypeId{ index: 5 };
pub const UINT8: TypeId = TypeId{ index: 6 };
pub const INT16: TypeId = TypeId{ index: 7 };
pub const UINT16: TypeId = TypeId{ index: 8 };
pub const INT32: TypeId = TypeId{ index: 9 };
pub const UINT32: TypeId = TypeId{ index: 10 };
pub const INT: TypeId = TypeId{ index: 11 };
pub const UINT: TypeId = TypeId{ index: 12 };
pub const INT128: TypeId = TypeId{ index: 13 };
pub const UINT128: TypeId = TypeId{ index: 14 };
pub const FLOAT32: TypeId = TypeId{ index: 15 };
pub const FLOAT64: TypeId = TypeId{ index: 16 };

/// What the attributes and declaration of a struct or enum say about all of its instances.
pub type Data = {
  name: Name;
  span: Span;
  is_enum: Bool;
  in_library: Bool;
  /// Has `impl Drop`.
  is_resource: Bool;
  has_invariant: Bool;
  is_opaque: Bool;
  is_counted: Bool;
  is_owning: Bool;
  is_shared: Bool;
  is_view: Bool;
  is_wrapper: Bool;
  is_non_null: Bool;
  is_cell: Bool;
  is_synchronised: Bool;
  is_thread_bound: Bool;
}

pub type Entry = {
  kind: Type;
  /// Mentions an `Unknown`, a `Parameter` or `Error`.
  is_open: Bool;
  has_error: Bool;
  /// How deeply it nests, which bounds generic instantiation.
  depth: Int32;
  /// `&T` and `&mut T`, or `ERROR` until they are asked for.
  borrows: [2]TypeId;
}

pub type Types = {
  entries: Table[TypeId, Entry];
  /// Filled for every type that is not open by the time the checker is done.
  shapes: Table[TypeId, Shape];
  data: Table[DataId, Data];
  interface_names: Table[InterfaceId, Name];
  lists: Pool[TypeId];
  fields: Pool[Field];
  variants: Pool[Variant];
  ids: Map[Type, TypeId];
  /// Lists are interned an item at a time: each extends the one at some position in `runs`.
  list_ids: Map[(Int32, TypeId), Int32];
  /// Empty for a list that has so far only been the start of another.
  runs: Vec[Run[TypeId]];
}

pub fn Types.new() -> Types {
  var types = Types{
    entries: Table[TypeId, Entry].new(),
    shapes: Table[TypeId, Shape].new(),
    data: Table[DataId, Data].new(),
    interface_names: Table[InterfaceId, Name].new(),
    lists: Pool[TypeId].new(),
    fields: Pool[Field].new(),
    variants: Pool[Variant].new(),
    ids: Map[Type, TypeId].new(),
    list_ids: Map[(Int32, TypeId), Int32].new(),
    runs: [Run[TypeId].empty()],
  };
  // In the order of the constants above.
  for kind in [Type.Error, Type.Never, Type.Tuple(Run[TypeId].empty()), Type.Bool, Type.Char] {
    types.intern(kind);
  }
  for power in 0..5 {
    types.intern(Type.Integer((1 << power) as UInt8, true));
    types.intern(Type.Integer((1 << power) as UInt8, false));
  }
  types.intern(Type.Float(4));
  types.intern(Type.Float(8));
  types
}

pub fn Types.kind(&self, id: TypeId) -> Type { self.entries[id].kind }

pub fn Types.list(&self, run: Run[TypeId]) -> Slice[TypeId] { self.lists.slice(run) }

/// The id of `kind`, whose lists must come from `intern_list`.
pub fn Types.intern(&mut self, kind: Type) -> TypeId {
  if let Some(id) = self.ids.get(&kind) { return id; }
  var entry = Entry{
    kind: kind,
    is_open: kind is Type.Unknown(_) || kind is Type.Parameter(_) || kind is Type.Error,
    has_error: kind is Type.Error,
    depth: 0,
    borrows: [ERROR, ERROR],
  };
  for part in self.parts(kind) {
    let inner = self.entries[part];
    entry.is_open = entry.is_open || inner.is_open;
    entry.has_error = entry.has_error || inner.has_error;
    entry.depth = entry.depth.max(inner.depth + 1);
  }
  let id = self.entries.add(entry);
  self.shapes.add(Shape.pending());
  self.ids.insert(kind, id);
  id
}

pub fn Types.intern_list(&mut self, items: Slice[TypeId]) -> Run[TypeId] {
  var position: Int32 = 0;
  for item in items {
    position = *self.list_ids.get_or_insert((position, item), self.runs.len() as Int32);
    if position as Int == self.runs.len() { self.runs.push(Run[TypeId].empty()); }
  }
  if self.runs[position].len() != items.len() { self.runs[position] = self.lists.add(items); }
  self.runs[position]
}

/// The types that `kind` is written in terms of.
pub fn Types.parts(&self, kind: Type) -> Vec[TypeId] {
  match kind {
    Type.Tuple(list) | Type.Data(_, list) | Type.Dyn(_, list) => self.list(list).to_vec(),
    Type.Array(element, length) => [element, length],
    Type.Borrow(target, _) | Type.Pointer(target, _) => [target],
    Type.Function(parameters, result) => {
      var parts = self.list(parameters).to_vec();
      parts.push(result);
      parts
    }
    _ => Vec[TypeId].new(),
  }
}

/// A type of the same form as `kind`, with other `parts`.
pub fn Types.with_parts(&mut self, kind: Type, parts: Slice[TypeId]) -> TypeId {
  let last = parts.len() - 1;
  let rebuilt = match kind {
    Type.Tuple(_) => Type.Tuple(self.intern_list(parts)),
    Type.Data(data, _) => Type.Data(data, self.intern_list(parts)),
    Type.Dyn(bound, _) => Type.Dyn(bound, self.intern_list(parts)),
    Type.Array(_, _) => Type.Array(parts[0], parts[1]),
    Type.Borrow(_, mutable) => Type.Borrow(parts[0], mutable),
    Type.Pointer(_, pointer) => Type.Pointer(parts[0], pointer),
    Type.Function(_, _) => Type.Function(self.intern_list(parts.slice(0, last)), parts[last]),
    _ => kind,
  };
  self.intern(rebuilt)
}

pub fn Types.is_open(&self, id: TypeId) -> Bool { self.entries[id].is_open }

pub fn Types.has_error(&self, id: TypeId) -> Bool { self.entries[id].has_error }

pub fn Types.borrow(&mut self, target: TypeId, mutable: Bool) -> TypeId {
  // Nearly every call asks for one, so each type remembers its two.
  if self.entries[target].borrows[mutable as Int] == ERROR {
    self.entries[target].borrows[mutable as Int] = self.intern(Type.Borrow(target, mutable));
  }
  self.entries[target].borrows[mutable as Int]
}

pub fn Types.tuple(&mut self, parts: Slice[TypeId]) -> TypeId {
  self.intern(Type.Tuple(self.intern_list(parts)))
}

pub fn Types.array(&mut self, element: TypeId, length: Int) -> TypeId {
  self.intern(Type.Array(element, self.intern(Type.Constant(length))))
}

pub fn Types.function(&mut self, parameters: Slice[TypeId], result: TypeId) -> TypeId {
  self.intern(Type.Function(self.intern_list(parameters), result))
}

pub fn Types.instance(&mut self, data: DataId, arguments: Slice[TypeId]) -> TypeId {
  self.intern(Type.Data(data, self.intern_list(arguments)))
}

/// `pattern` with each `Parameter` replaced by its argument.
pub fn Types.substitute(&mut self, pattern: TypeId, arguments: Slice[TypeId]) -> TypeId {
  if !self.is_open(pattern) { return pattern; }
  let kind = self.kind(pattern);
  if kind is Type.Parameter(position) { return arguments[position]; }
  var parts = self.parts(kind);
  for offset in 0..parts.len() { parts[offset] = self.substitute(parts[offset], arguments); }
  self.with_parts(kind, &parts)
}

/// One of the constants above.
pub fn TypeId.is_primitive(&self) -> Bool { self.index <= FLOAT64.index }

pub fn TypeId.is_integer(&self) -> Bool { self.index >= INT8.index && self.index <= UINT128.index }

pub fn TypeId.is_wide(&self) -> Bool { *self == INT128 || *self == UINT128 }

pub fn TypeId.is_float(&self) -> Bool { *self == FLOAT32 || *self == FLOAT64 }

pub fn TypeId.is_number(&self) -> Bool { self.is_integer() || self.is_float() }

pub fn TypeId.is_signed(&self) -> Bool { self.is_integer() && (self.index - INT8.index) % 2 == 0 }

pub fn TypeId.bits(&self) -> Int
  requires: self.is_integer()
{
  8 << ((self.index - INT8.index) / 2)
}

/// What a borrow or pointer refers to.
pub fn Types.target(&self, id: TypeId) -> Option[TypeId] {
  match self.kind(id) {
    Type.Borrow(target, _) | Type.Pointer(target, _) => Some(target),
    _ => None,
  }
}

pub fn Types.data_of(&self, id: TypeId) -> Option[DataId] {
  if self.kind(id) is Type.Data(data, _) { Some(data) } else { None }
}

/// The type arguments of a struct or enum; none for any other type.
pub fn Types.arguments(&self, id: TypeId) -> Run[TypeId] {
  if self.kind(id) is Type.Data(_, arguments) { arguments } else { Run[TypeId].empty() }
}

pub fn Types.array_length(&self, id: TypeId) -> Int {
  if self.kind(id) is Type.Array(_, length) && self.kind(length) is Type.Constant(count) {
    return count;
  }
  panic("not an array of known length")
}
