// Works out the shape of each type: its layout, and how it is copied and dropped.
module selfhost.check.items.shapes

use selfhost.check.instances.SUSPECT_DEPTH;
use selfhost.check.items.nesting;
use selfhost.check.vocabulary.*;
use selfhost.types.layout.Members;
use selfhost.types.shape.Field;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Progress;
use selfhost.types.shape.Shape;

/// Offsets within a value are 32 bits in machine code.
const LARGEST_SIZE: Int = 1 << 30;

/// What a container inherits from its contents, although they are on the heap.
enum Taint { Resource, Unclonable }

/// The shape of a type that is not open.
pub fn Checker.shape_of(&mut self, id: TypeId) -> Shape {
  if self.types.shapes[id].progress == Progress.Pending {
    self.types.shapes[id].progress = Progress.Started;
    var shape = self.work_out_shape(id);
    if shape.size > LARGEST_SIZE {
      self.refuse_shape(id, "is larger than the limit of 1 GiB");
      shape.size = 0;
    }
    self.types.shapes[id] = shape;
  } elif self.types.shapes[id].progress == Progress.Started {
    self.refuse_shape(id, "contains itself; put the inner one in a `Box`");
    self.types.shapes[id] = Shape.scalar(0, 1);
  }
  self.types.shapes[id]
}

/// The shape of a type, if inference has decided all of it so far.
pub fn Checker.known_shape(&mut self, id: TypeId) -> Option[Shape] {
  let resolved = self.resolve(id);
  if self.types.is_open(resolved) { None } else { Some(self.shape_of(resolved)) }
}

pub fn Checker.is_known_as(&mut self, id: TypeId, ownership: Ownership) -> Bool {
  self.known_shape(id) is Some(shape) && shape.ownership == ownership
}

pub fn Checker.refuse_type(&mut self, id: TypeId, message: Str) {
  self.lacks_layouts = true;
  self.diagnostics.push(Diagnostic.error(Code.T001, self.source_of(id), message));
}

fn Checker.refuse_shape(&mut self, id: TypeId, problem: Str) {
  self.refuse_type(id, "the type " + self.quote_type(id) + " " + problem);
}

/// The declaration of the outermost type of the program's that `id` is or starts with.
fn Checker.source_of(&self, id: TypeId) -> Span {
  if self.types.data_of(id) is Some(data) && !self.types.data[data].in_library {
    return self.types.data[data].span;
  }
  if self.array_spans.get(&id) is Some(span) { return span; }
  if self.types.kind(id) is Type.Dyn(bound, _) {
    let site = self.interfaces[bound].site;
    return self.trees[site.home.unit].items[site.item].name.span;
  }
  for part in self.types.parts(self.types.kind(id)) {
    let span = self.source_of(part);
    if span != NO_SPAN { return span; }
  }
  NO_SPAN
}

fn Checker.work_out_shape(&mut self, id: TypeId) -> Shape {
  if self.is_too_deep(id) { return Shape.scalar(0, 1); }
  match self.types.kind(id) {
    Type.Bool => Shape.scalar(1, 1),
    Type.Char => Shape.scalar(4, 4),
    Type.Integer(bytes, _) | Type.Float(bytes) => Shape.scalar(bytes, bytes),
    Type.Borrow(target, _) => Shape{
      is_view: true,
      non_null: Some(0),
      ..self.address_shape(target)
    },
    Type.Pointer(target, _) => self.address_shape(target),
    Type.Function(_, _) => Shape{ is_bitwise: false, holds_function: true, ..Shape.scalar(16, 8) },
    Type.Dyn(_, _) => {
      let ownership = Ownership.Resource;
      Shape{ ownership, is_bitwise: false, is_clonable: false, ..Shape.scalar(0, 1) }
    }
    Type.Array(_, length) if !(self.types.kind(length) is Type.Constant(count) && count >= 0) => {
      self.refuse_shape(id, "needs a length that is a constant, and not negative");
      Shape.scalar(0, 1)
    }
    Type.Array(element, _) if !self.check_sized(element, id) => Shape.scalar(0, 1),
    Type.Array(element, _) => {
      self.shape_of(element);
      self.types.lay_out_array(element, self.types.array_length(id))
    }
    Type.Tuple(_) => self.aggregate_shape(id),
    // A closure copies freely, whatever it has captured.
    Type.Closure(_) => {
      var shape = self.aggregate_shape(id);
      if shape.ownership == Ownership.Owning { shape.ownership = Ownership.Plain; }
      shape
    }
    Type.Data(data, _) => self.data_shape(id, self.types.data[data]),
    _ => Shape.scalar(0, 1),
  }
}

/// A generic can put a `dyn` where nobody could write one.
fn Checker.check_sized(&mut self, part: TypeId, whole: TypeId) -> Bool {
  if self.types.kind(part) is Type.Dyn(_, _) {
    self.refuse_shape(
      whole,
      "holds an interface, whose values have no one size; put it in a `Box`",
    );
    return false;
  }
  true
}

fn Checker.address_shape(&self, target: TypeId) -> Shape {
  Shape.scalar(if self.types.kind(target) is Type.Dyn(_, _) { 16 } else { 8 }, 8)
}

fn Checker.aggregate_shape(&mut self, id: TypeId) -> Shape {
  var variants = Vec[Members].new();
  for position in 0..self.variant_count(id) {
    let variant = position as Int32;
    var fields = Vec[Field].new();
    for field in self.fields_of(id, variant) {
      var type_id = self.stored_type(field);
      if self.types.is_open(type_id) || !self.check_sized(type_id, id) { type_id = UNIT; }
      self.shape_of(type_id);
      fields.push(Field{ name: field.name, type_id, offset: 0 });
    }
    let name = match self.types.data_of(id) {
      Some(data) => self.variant_name(data, variant),
      None => self.words.blank,
    };
    variants.push(Members{ name, fields });
  }
  self.types.lay_out(&variants)
}

fn Checker.data_shape(&mut self, id: TypeId, data: Data) -> Shape {
  var shape = self.aggregate_shape(id);
  if data.is_non_null { shape.non_null = Some(0); }
  shape.is_view = shape.is_view || data.is_view;
  shape.holds_cell = shape.holds_cell || data.is_cell;
  if data.is_counted || data.is_owning || data.is_resource { shape.is_bitwise = false; }
  if data.is_owning || data.is_resource || !shape.is_clonable {
    let is_resource = self.is_tainted(id, Taint.Resource, &mut Set[TypeId].new());
    shape.ownership = if is_resource { Ownership.Resource } else { Ownership.Owning };
    shape.is_clonable =
      !is_resource || !self.is_tainted(id, Taint.Unclonable, &mut Set[TypeId].new());
  }
  shape
}

/// A search, not a recurrence on shapes, because a type may hold itself through the heap.
fn Checker.is_tainted(&mut self, id: TypeId, taint: Taint, seen: &mut Set[TypeId]) -> Bool {
  // A `dyn` has no size, and so no copy, but its box may have one.
  if self.types.kind(id) is Type.Dyn(bound, _) {
    return self.options.unique_interfaces.contains(&bound);
  }
  let known = self.types.shapes[id];
  if known.progress == Progress.Done {
    return if taint == Taint.Resource {
      known.ownership == Ownership.Resource
    } else {
      !known.is_clonable
    };
  }
  if self.types.is_open(id) || self.is_too_deep(id) || !seen.insert(id) { return false; }
  var contents = Vec[TypeId].new();
  match self.types.kind(id) {
    Type.Array(element, _) => contents.push(element),
    Type.Data(declared, arguments) => {
      let data = self.types.data[declared];
      let clone = self.own_method(id, self.words.clone, true);
      if data.is_shared { return false; }
      if taint == Taint.Unclonable && clone.is_some() && !data.in_library { return false; }
      if data.is_resource || (data.is_owning && clone.is_none()) { return true; }
      if data.is_owning { contents = self.types_in(arguments); }
    }
    _ => {}
  }
  for variant in 0..self.variant_count(id) {
    for field in self.fields_of(id, variant as Int32) { contents.push(field.type_id); }
  }
  for part in contents {
    if self.is_tainted(part, taint, seen) { return true; }
  }
  false
}

/// Gives every new type its shape, and asks for the methods that dropping and copying it call.
pub fn Checker.shape_new_types(&mut self) {
  while self.shaped_count < self.types.entries.len() && !self.is_stopped {
    let id = TypeId{ index: self.shaped_count as Int32 };
    self.shaped_count += 1;
    if self.types.is_open(id) { continue; }
    let known = self.types.entries.len();
    let shape = self.shape_of(id);
    if self.types.entries[id].depth as Int > SUSPECT_DEPTH { self.shape_deepest(known); }
    if !shape.is_bitwise && self.types.data_of(id) is Some(data) {
      self.request_glue(id, self.types.data[data], !shape.is_unique() && !self.is_boxed_dyn(id));
      self.note_nesting(id, data);
      if data == self.known.boxed
        && self.glue_method(id, self.names.intern("release")) is Some(release)
      {
        self.box_releases.insert(id, release);
      }
    }
  }
}

/// Such a box is copied through its vtable, and not by the library's `clone`.
pub fn Checker.is_boxed_dyn(&self, id: TypeId) -> Bool {
  self.argument_of(id, self.known.boxed) is Some(inner) && self.form(inner) is Type.Dyn(_, _)
}

/// Follows one line of the types that shaping has made since there were `known`, to its end.
fn Checker.shape_deepest(&mut self, known: Int) {
  var next = known;
  while next < self.types.entries.len() && !self.is_stopped {
    let (id, count) = (TypeId{ index: next as Int32 }, self.types.entries.len());
    if !self.types.is_open(id)
      && self.types.data_of(id) is Some(data)
      && !self.types.data[data].in_library
    {
      self.shape_of(id);
    }
    next = if self.types.entries.len() > count { count } else { next + 1 };
  }
}

fn Checker.request_glue(&mut self, id: TypeId, data: Data, is_copied: Bool) {
  let is_special = data.is_counted || data.is_owning || data.is_resource;
  if is_special && self.glue_method(id, self.words.drop) is Some(drop) {
    self.drops.insert(id, drop);
  }
  // An implicit copy of anything else must be one that nobody can tell from the original.
  if is_special && is_copied && self.glue_method(id, self.words.clone) is Some(clone) {
    self.clones.insert(id, clone);
  }
}

fn Checker.glue_method(&mut self, id: TypeId, name: Name) -> Option[InstanceId] {
  let method = self.own_method(id, name, true)?;
  let instance = self.request_method(method, id)?;
  self.roots.push(instance);
  Some(instance)
}
