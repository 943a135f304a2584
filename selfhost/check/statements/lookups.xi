// Recognises the calls that read or store one value of a container, and compares what they name.
module selfhost.check.statements.lookups

use selfhost.check.vocabulary.*;
use selfhost.types.shape.Ownership;

/// A library method's call on a container that has a name. A guard holds one value, and so its
/// `key` is `NOTHING`.
pub type Lookup = { call: ExprId; method: Str; container: ExprId; key: ExprId; }

pub fn Checker.lookup_in(&mut self, call: ExprId) -> Option[Lookup] {
  if self.kind_of(call) is ExprKind.MethodCall(instance, arguments)
    && !arguments.is_empty()
    && self.origin_of(instance) is Some((function, _))
    && self.functions[function].origin == Origin.Library
    && self.functions[function].head is Some(Head.Data(data))
    && self.names.text(self.functions[function].name) is method
    && method is "get" | "index" | "index_mut" | "insert" | "set"
  {
    let key = match self.names.text(self.types.data[data].name) {
      "Map" | "BTreeMap" | "Vec" | "Slice" if arguments.len() > 1 =>
        self.plain_place(self.frame.body.lists.at(arguments, 1)),
      "MutexGuard" | "WriteGuard" | "RefMut" => NOTHING,
      _ => return None,
    };
    let container = self.plain_place(self.frame.body.lists.at(arguments, 0));
    if self.root_variable(container).is_some() && (key == NOTHING || self.is_repeatable(key)) {
      return Some(Lookup{ call, method, container, key });
    }
  }
  None
}

/// The lookup behind `v[i]`.
pub fn Checker.indexed(&mut self, place: ExprId) -> Option[Lookup] {
  if self.kind_of(place) is ExprKind.Deref(call)
    && self.lookup_in(call) is Some(found)
    && found.method is "index" | "index_mut"
  {
    return Some(found);
  }
  None
}

/// An argument without the borrows, slices and shared strings that were made of it.
pub fn Checker.plain_place(&self, node: ExprId) -> ExprId {
  match self.kind_of(node) {
    ExprKind.Borrow(inner, _) | ExprKind.Take(inner) | ExprKind.ArraySlice(inner) =>
      self.plain_place(inner),
    ExprKind.MethodCall(_, arguments)
      if self.is_library_call(node, "as_slice")
        || self.is_library_call(node, "as_mut_slice")
        || (self.type_of(node) == self.known.text && self.is_library_call(node, "clone")) =>
      self.plain_place(self.frame.body.lists.at(arguments, 0)),
    _ => node,
  }
}

/// The node of the variable that a place lies in or behind, if no index or call is on the way.
pub fn Checker.root_variable(&self, place: ExprId) -> Option[ExprId] {
  match self.kind_of(place) {
    ExprKind.Local(_) | ExprKind.Global(_) => Some(place),
    ExprKind.Field(base, _) | ExprKind.Deref(base) | ExprKind.Unbox(base) =>
      self.root_variable(base),
    _ => None,
  }
}

pub fn Checker.root_local(&self, place: ExprId) -> Option[ExprId] {
  let root = self.root_variable(place)?;
  if self.kind_of(root) is ExprKind.Local(_) { Some(root) } else { None }
}

/// True for a key that is made of literals and variables, and finds the same entry each time.
fn Checker.is_repeatable(&mut self, key: ExprId) -> Bool {
  if !self.is_plain_key(self.type_of(key)) { return false; }
  if self.kind_of(key) is ExprKind.Integer(_) | ExprKind.Text(_) { return true; }
  match self.ingredients(key) {
    Some(parts) => {
      for part in parts {
        if !self.is_repeatable(part) && !self.is_watched(part) { return false; }
      }
      true
    }
    None => self.is_watched(key),
  }
}

/// True for a place that changes only by an assignment or a mutable borrow. A view inside a
/// variable would also change it by being passed on.
fn Checker.is_watched(&mut self, place: ExprId) -> Bool {
  self.root_local(place) is Some(root)
    && self.known_shape(self.referent(self.type_of(root))) is Some(shape)
    && !shape.is_view
}

/// True if no code of the program's compares or hashes the type.
fn Checker.is_plain_key(&mut self, written: TypeId) -> Bool {
  let id = self.resolve(written);
  if id.is_primitive() || id == self.known.text { return true; }
  if !(self.types.kind(id) is Type.Data(_, _) | Type.Tuple(_))
    || !self.is_known_as(id, Ownership.Plain)
    || !self.is_mere_data(id, &mut Set[TypeId].new())
  {
    return false;
  }
  for name in [self.words.eq, self.words.compare, self.words.hash] {
    if self.own_method(id, name, false).is_some() { return false; }
  }
  for variant in 0..self.variant_count(id) {
    for field in self.fields_of(id, variant as Int32) {
      if !self.is_plain_key(field.type_id) { return false; }
    }
  }
  true
}

/// What a computed key is computed from: operands, fields, or a vector and an index.
fn Checker.ingredients(&mut self, key: ExprId) -> Option[Vec[ExprId]] {
  match self.kind_of(key) {
    ExprKind.Binary(_, left, right) => Some([left, right]),
    ExprKind.Construct(_, fields) => {
      var parts = Vec[ExprId].new();
      for field in self.frame.body.lists.slice(fields) { parts.push(self.plain_place(field)); }
      Some(parts)
    }
    ExprKind.Field(base, _) if self.root_variable(base).is_none() => {
      let element = self.indexed(base)?;
      Some([element.container, element.key])
    }
    _ => {
      let element = self.indexed(key)?;
      Some([element.container, element.key])
    }
  }
}

/// True if a change to `place` may change `key`.
pub fn Checker.may_alter(&mut self, place: ExprId, key: ExprId) -> Bool {
  if self.ingredients(key) is Some(parts) {
    for part in parts { if self.may_alter(place, part) { return true; } }
    return false;
  }
  self.root_local(key) is Some(root)
    && self.kind_of(root) is ExprKind.Local(local)
    && self.is_reached_from(place, local)
}

pub fn Checker.is_same(&self, first: ExprId, second: ExprId) -> Bool {
  match (self.kind_of(self.plain_place(first)), self.kind_of(self.plain_place(second))) {
    (ExprKind.Field(a, i), ExprKind.Field(b, j)) => i == j && self.is_same(a, b),
    (ExprKind.Deref(a), ExprKind.Deref(b)) | (ExprKind.Unbox(a), ExprKind.Unbox(b)) =>
      self.is_same(a, b),
    (ExprKind.Binary(f, a, x), ExprKind.Binary(g, b, y)) =>
      f == g && self.is_same(a, b) && self.is_same(x, y),
    (ExprKind.Construct(i, a), ExprKind.Construct(j, b)) => i == j && self.are_same(a, b),
    (ExprKind.MethodCall(f, a), ExprKind.MethodCall(g, b)) => f == g && self.are_same(a, b),
    (left, right) => left == right,
  }
}

fn Checker.are_same(&self, first: Run[ExprId], second: Run[ExprId]) -> Bool {
  let lists = &self.frame.body.lists;
  if first.len() != second.len() { return false; }
  for position in 0..first.len() {
    if !self.is_same(lists.at(first, position), lists.at(second, position)) { return false; }
  }
  true
}

/// True if `place` is a field of a value that holds `container` in another field.
pub fn Checker.is_beside(&self, place: ExprId, container: ExprId) -> Bool {
  match (self.kind_of(place), self.kind_of(container)) {
    (ExprKind.Field(a, i), ExprKind.Field(b, j)) if self.is_same(a, b) => i != j,
    (_, ExprKind.Field(base, _) | ExprKind.Deref(base) | ExprKind.Unbox(base)) =>
      self.is_beside(place, base),
    _ => false,
  }
}

/// True if `container` is a part of `place`.
pub fn Checker.is_around(&self, place: ExprId, container: ExprId) -> Bool {
  self.kind_of(container) is ExprKind.Field(base, _) | ExprKind.Deref(base) | ExprKind.Unbox(base)
    && (self.is_same(place, base) || self.is_around(place, base))
}

/// True if nothing in the type runs the program's code, or shows when it is copied or dropped.
pub fn Checker.is_mere_data(&mut self, written: TypeId, seen: &mut Set[TypeId]) -> Bool {
  let id = self.resolve(written);
  if id.is_primitive() || id == self.known.text || !seen.insert(id) { return true; }
  var parts = self.types.parts(self.types.kind(id));
  match self.types.kind(id) {
    Type.Data(data, _) if self.types.data[data].in_library => {
      if !(
        self.names.text(self.types.data[data].name) is "Vec" | "Map" | "Set" | "Box" | "Option"
          | "Result" | "VecDeque" | "BTreeMap" | "BTreeSet"
      ) { return false; }
    }
    Type.Data(_, _) if self.own_method(id, self.words.default, false).is_none() => {
      for variant in 0..self.variant_count(id) {
        for field in self.fields_of(id, variant as Int32) { parts.push(field.type_id); }
      }
    }
    Type.Tuple(_) | Type.Array(_, _) | Type.Constant(_) => {}
    _ => return false,
  }
  for part in parts {
    if !self.is_mere_data(part, seen) { return false; }
  }
  true
}
