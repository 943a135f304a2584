// Dropping and cloning values, and the functions that do so for each type, part by part.
module selfhost.lower.glue

use selfhost.flow.slots.lent_flag;
use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Value;
use selfhost.ir.variables.Variable;
use selfhost.lower.data.VTABLE_CLONE;
use selfhost.lower.data.VTABLE_DROP;
use selfhost.lower.emitter.Emitter;
use selfhost.lower.emitter.procedure_signature;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.source.span.NOWHERE;
use selfhost.types.hooks.Hook;
use selfhost.types.hooks.PUT_OFF_VALUE;
use selfhost.types.shape.Ownership;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT;

/// A switch over the variants of a struct or enum that hold something more than bytes.
pub type Variants = { numbers: Vec[Int]; blocks: Vec[BlockId]; end: BlockId; }

/// The caller enters each block with `enter_variant`, and then rejoins at `end`.
pub fn Emitter.switch_variants(&mut self, location: Location) -> Variants {
  var variants = Variants{ numbers: [], blocks: [], end: self.builder.block() };
  let count = self.types.variants_of(location.type_id).len();
  for variant in 0..count {
    for field in self.types.fields_of(location.type_id, variant) {
      if self.is_bitwise(field.type_id) { continue; }
      variants.numbers.push(variant);
      variants.blocks.push(self.builder.block());
      break;
    }
  }
  if variants.numbers.is_empty() {
    self.builder.jump(variants.end);
  } elif count == 1 {
    self.builder.jump(variants.blocks[0]);
  } else {
    self.switch(self.variant_of(location), &variants.numbers, &variants.blocks, variants.end);
  }
  variants
}

/// Gives the number of the variant.
pub fn Emitter.enter_variant(&mut self, variants: &Variants, index: Int) -> Int {
  if self.builder.is_open() { self.builder.jump(variants.end); }
  self.builder.enter(variants.blocks[index]);
  variants.numbers[index]
}

pub fn Emitter.switch(
  &mut self,
  value: Value,
  cases: Slice[Int],
  targets: Slice[BlockId],
  otherwise: BlockId,
) {
  match cases.len() {
    0 => self.builder.jump(otherwise),
    1 => self.builder.branch(self.test(Condition.Equal, value, cases[0]), targets[0], otherwise),
    _ => self.builder.switch(value, cases, targets, otherwise),
  }
}

pub fn Emitter.field_count(&self, location: Location, variant: Int) -> Int {
  self.types.fields_of(location.type_id, variant).len()
}

pub fn Emitter.drop_value(&mut self, location: Location) {
  if self.is_bitwise(location.type_id) { return; }
  self.call_procedure(self.plan.droppers[location.type_id], [self.spill(location)]);
}

/// Drops what a pointer to a `dyn` refers to.
pub fn Emitter.drop_dynamic(&mut self, pointer: Parts) {
  let dropper = self.load_word(pointer.second(), VTABLE_DROP);
  let end = self.start_if(self.test(Condition.NotEqual, dropper, 0));
  self.builder.call(dropper, [pointer.first()], []);
  self.rejoin(end);
}

pub fn Emitter.define_drop(&mut self, id: TypeId) {
  self.begin(self.plan.droppers[id], procedure_signature(1), NOWHERE);
  let location = Location.at(self.builder.parameter(0), id);
  match self.types.kind(id) {
    Type.Function(_, _) => self.drop_function(self.read(location)),
    Type.Array(element, _) => {
      let counter = self.start_count(self.word(self.types.array_length(id)));
      self.drop_value(self.element(location, element, counter.index));
      self.end_count(counter);
    }
    _ if self.types.shape(id).nests_drops => self.drop_within_depth(location),
    _ => self.drop_parts(location, None),
  }
  self.builder.return_with([]);
}

/// Drops the value unless the runtime puts it off, and then whatever the runtime says is due.
fn Emitter.drop_within_depth(&mut self, location: Location) {
  let size = self.word(self.size_of(location.type_id));
  let dropper = self.builder.symbol_address(self.plan.droppers[location.type_id]);
  let is_now = self.call_hook(Hook.EnterDrop, [self.address_of(location), size, dropper]);
  let skipped = self.start_if(is_now.first());
  self.drop_parts(location, None);
  let due = self.builder.variable(Machine.I64);
  self.builder.set(due, self.call_hook(Hook.LeaveDrop, []).first());
  let head = self.builder.block();
  self.rejoin(head);
  let entry = self.builder.get(due);
  let end = self.start_if(self.test(Condition.NotEqual, entry, 0));
  let value = self.builder.binary_constant(Binary.Add, entry, PUT_OFF_VALUE);
  self.builder.call(self.load_word(entry, 0), [value], []);
  self.builder.set(due, self.call_hook(Hook.NextDrop, [entry]).first());
  self.builder.jump(head);
  self.builder.enter(end);
  self.rejoin(skipped);
}

/// Where `@drop_head` leaves the last owning part, and the variable that says it did.
type Tail = { location: Location; was_moved: Variable; }

/// Drops a value, unless its last owning part has the type of `tail`: that part is moved there.
pub fn Emitter.drop_head(&mut self, location: Location, tail: Location) -> Value {
  let was_moved = self.builder.variable(Machine.I32);
  self.builder.set(was_moved, self.truth(false));
  self.drop_or_move(location, Tail{ location: tail, was_moved: was_moved });
  self.builder.get(was_moved)
}

fn Emitter.drop_or_move(&mut self, location: Location, tail: Tail) {
  if location.type_id == tail.location.type_id {
    self.write(tail.location, self.read(location));
    self.builder.set(tail.was_moved, self.truth(true));
  } elif self.can_end_in(location.type_id, tail.location.type_id) {
    self.drop_parts(location, Some(tail));
  } else {
    self.drop_value(location);
  }
}

fn Emitter.can_end_in(&self, id: TypeId, tail: TypeId) -> Bool {
  if id == tail { return true; }
  for variant in 0..self.types.variants_of(id).len() {
    if let Some(last) = self.last_owning_field(id, variant) {
      if self.can_end_in(self.types.fields_of(id, variant)[last].type_id, tail) { return true; }
    }
  }
  false
}

fn Emitter.last_owning_field(&self, id: TypeId, variant: Int) -> Option[Int] {
  let fields = self.types.fields_of(id, variant);
  var last: Option[Int] = None;
  for index in 0..fields.len() {
    if self.types.shape(fields[index].type_id).ownership != Ownership.Plain { last = Some(index); }
  }
  last
}

fn Emitter.drop_parts(&mut self, location: Location, tail: Option[Tail]) {
  if let Some(own) = self.program.own_drop(location.type_id) {
    self.call_instance(own, [self.address_of(location)]);
  }
  let skipped = self.start_if_owned(location);
  let variants = self.switch_variants(location);
  for position in 0..variants.numbers.len() {
    let variant = self.enter_variant(&variants, position);
    let last = self.last_owning_field(location.type_id, variant);
    for index in 0..self.field_count(location, variant) {
      let field = self.field(location, variant, index);
      if tail is Some(target) && last == Some(index) {
        self.drop_or_move(field, target);
      } else {
        self.drop_value(field);
      }
    }
  }
  self.rejoin(variants.end);
  if skipped is Some(end) { self.rejoin(end); }
}

/// Starts code that is skipped for a closure whose captures are only lent to it.
fn Emitter.start_if_owned(&mut self, location: Location) -> Option[BlockId] {
  let flag = self.field(location, 0, lent_flag(self.types, location.type_id)?);
  Some(self.start_if(self.test(Condition.Equal, self.read(flag).first(), 0)))
}

/// An independent copy. A large one is made at `destination`, unless that is `NO_VALUE`.
pub fn Emitter.clone_value(&mut self, source: Location, destination: Value) -> Parts {
  let id = source.type_id;
  if self.is_bitwise(id) { return self.read(source); }
  let mark = self.arguments.len();
  self.pass(Parts.one(self.spill(source)));
  if let Some(own) = self.program.own_clone(id) {
    return self.finish_instance_call(mark, own, destination);
  }
  let cloner = self.builder.symbol_address(self.plan.cloners[id]);
  self.finish_call(mark, cloner, id, destination, NO_VALUE)
}

/// `target` is apart from `source`.
pub fn Emitter.clone_into(&mut self, target: Location, source: Location) {
  let is_in_place = self.layouts.is_large(source.type_id) && target.aliasing() == Aliasing.Typed;
  let destination = if is_in_place { self.address_of(target) } else { NO_VALUE };
  let copy = self.clone_value(source, destination);
  if !is_in_place || self.is_bitwise(source.type_id) { self.write(target, copy); }
}

/// Copies the bytes, and then replaces each part that needs more than that.
pub fn Emitter.define_clone(&mut self, id: TypeId) {
  var signature = procedure_signature(1);
  self.add_result(&mut signature, id);
  self.begin(self.plan.cloners[id], signature, NOWHERE);
  let source = Location.at(self.builder.parameter(0), id);
  let target = if self.layouts.is_large(id) {
    Location.at(self.builder.parameter(1), id)
  } elif self.types.kind(id) is Type.Array(_, _) {
    self.new_slot(id)
  } else {
    self.new_registers(id, false)
  };
  match self.types.kind(id) {
    Type.Function(_, _) => self.write(target, self.clone_function(self.read(source))),
    Type.Array(element, _) => {
      let counter = self.start_count(self.word(self.types.array_length(id)));
      let index = counter.index;
      self.clone_into(self.element(target, element, index), self.element(source, element, index));
      self.end_count(counter);
    }
    _ if self.program.is_boxed_dyn(id) => self.write(target, self.clone_dynamic(self.read(source))),
    _ => self.clone_parts(target, source, None),
  }
  self.return_value(id, self.read(target));
}

/// The vtable's entry takes a borrow of a plain `Box`, which is one word of any alias class.
fn Emitter.clone_dynamic(&mut self, boxed: Parts) -> Parts {
  let plain = self.address_of(self.new_slot(UINT));
  self.store_word(plain, 0, boxed.first());
  let cloner = self.load_word(boxed.second(), VTABLE_CLONE);
  Parts.two(self.builder.call(cloner, [plain], [Machine.I64]).at(0), boxed.second())
}

/// The type of the part that `@clone_head` leaves shared, and the variable for its address.
type Link = { type_id: TypeId; address: Variable; }

/// Clones a value, unless its last owning part has the type `tail`: of that part it copies the
/// bytes, and gives the address. Otherwise gives null.
pub fn Emitter.clone_head(&mut self, target: Location, source: Location, tail: TypeId) -> Value {
  let address = self.builder.variable(Machine.I64);
  self.builder.set(address, self.word(0));
  self.clone_or_link(target, source, Link{ type_id: tail, address: address });
  self.builder.get(address)
}

fn Emitter.clone_or_link(&mut self, target: Location, source: Location, link: Link) {
  let id = source.type_id;
  if id == link.type_id {
    self.write(target, self.read(source));
    self.builder.set(link.address, self.address_of(target));
  } elif self.can_end_in(id, link.type_id) && self.program.own_clone(id).is_none() {
    self.clone_parts(target, source, Some(link));
  } else {
    self.clone_into(target, source);
  }
}

fn Emitter.clone_parts(&mut self, target: Location, source: Location, link: Option[Link]) {
  self.write(target, self.read(source));
  let skipped = self.start_if_owned(source);
  let variants = self.switch_variants(source);
  for position in 0..variants.numbers.len() {
    let variant = self.enter_variant(&variants, position);
    let last = self.last_owning_field(source.type_id, variant);
    for index in 0..self.field_count(source, variant) {
      let field = self.field(source, variant, index);
      if link is Some(tail) && last == Some(index) {
        self.clone_or_link(self.field(target, variant, index), field, tail);
      } elif !self.is_bitwise(field.type_id) {
        self.clone_into(self.field(target, variant, index), field);
      }
    }
  }
  self.rejoin(variants.end);
  if skipped is Some(end) { self.rejoin(end); }
}
