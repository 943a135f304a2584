// Gives each root of the flow graph a home, and finds places and operands.
//
// A small root lives in registers unless it is borrowed, indexed, or written from inside a confined
// block. One that is written just once needs no variable at all: its values are used directly.
module selfhost.lower.places

use selfhost.check.program.Instance;
use selfhost.check.typed.Expr;
use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.Place;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.AliasClass;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type as Machine;
use selfhost.ir.instruction.Value;
use selfhost.ir.variables.Variable;
use selfhost.lower.closures;
use selfhost.lower.data.float_bits;
use selfhost.lower.data.integer_of;
use selfhost.lower.hosting.Host;
use selfhost.lower.hosting.NO_HOST;
use selfhost.lower.hosting;
use selfhost.lower.layout.format_of;
use selfhost.lower.locations.Aliasing;
use selfhost.lower.locations.Home;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.nest.OUTERMOST;
use selfhost.lower.translator.Translator;
use selfhost.source.files.Origin;
use selfhost.types.types.BOOL;
use selfhost.types.types.INT;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;
use selfhost.types.types.UINT128;
use selfhost.types.types.UINT;
use selfhost.types.types.UNIT;

/// A short cut to a root that is one scalar in a register, as most of them are.
pub enum Scalar { Unknown, Value(value: Value), Variable(variable: Variable) }

pub type Root = {
  location: Location;
  is_placed: Bool;
  is_indexed: Bool;
  host: Host;
  /// For a borrow or an `Address`, how the place that it points at is accessed.
  target_aliasing: Aliasing;
  target_class: AliasClass;
}

/// How an instance's raw pointers are accessed. Those of a library function that is handed one are
/// really its caller's.
pub fn raw_aliasing(types: &Types, instance: &Instance) -> Aliasing {
  let body = &instance.body;
  if instance.origin == Origin.User { return Aliasing.Volatile; }
  if body.regions.len() == 0 { return Aliasing.Typed; }
  if instance.traits.is_public && instance.name.starts_with("xiom.") {
    for index in 0..body.parameter_count {
      if is_pointer(types, body.locals.items[index].type_id) { return Aliasing.Volatile; }
    }
  }
  for expr in body.exprs.items {
    if expr.kind is ExprKind.Convert(operand) && is_pointer(types, expr.type_id) {
      let source = body.exprs[operand].type_id;
      if types.target(source) != types.target(expr.type_id) { return Aliasing.Punned; }
    }
  }
  Aliasing.Typed
}

pub fn is_pointer(types: &Types, id: TypeId) -> Bool { types.kind(id) is Type.Pointer(_, _) }

/// The type of what a root itself holds.
pub fn storage_type(types: &Types, place: &Place) -> TypeId {
  if !(place.step is Step.Address(_)) { return place.type_id; }
  if types.kind(place.type_id) is Type.Dyn(_, _) { UINT128 } else { UINT }
}

pub fn Translator.reset_roots(&mut self) {
  let unplaced = Root{
    location: Location.at(NO_VALUE, UNIT),
    is_placed: false,
    is_indexed: false,
    host: NO_HOST,
    target_aliasing: Aliasing.Typed,
    target_class: ANY_CLASS,
  };
  self.frame.scalars.refill(self.graph.places.len(), Scalar.Unknown);
  self.frame.roots.refill(self.graph.places.len(), unplaced);
  var has_guests = false;
  for id in self.graph.places.ids() {
    let place = &self.graph.places[id];
    if self.plan.options.optimise && self.can_be_guest(id) { has_guests = true; }
    if place.step is Step.Element(_) && !place.is_indirect {
      self.frame.roots[place.root].is_indexed = true;
    }
  }
  if has_guests && self.nest.is_flat() { self.find_hosts(); }
}

pub fn Translator.place_root(&mut self, root: PlaceId, location: Location) {
  self.frame.roots[root].location = location;
  self.frame.roots[root].is_placed = true;
  if let Some(local) = self.named_local(root) { self.name_variable(local, location); }
}

pub fn Translator.lives_in_memory(&self, root: PlaceId) -> Bool {
  let place = &self.graph.places[root];
  place.is_borrowed
    || self.frame.roots[root].is_indexed
    || self.nest.is_written_within(root)
    || self.plan.layouts.is_large(storage_type(self.types, place))
    || self.named_local(root).is_some()
}

/// Whether the optimiser is told when the slot of a root is in use.
pub fn Translator.marks_lifetime(&self, root: PlaceId) -> Bool {
  self.plan.options.optimise
    && self.nest.is_flat()
    && self.lives_in_memory(root)
    && root.index >= parameter_place(self.body.parameter_count).index
}

fn Translator.new_home(&mut self, root: PlaceId) -> Location {
  let place = &self.graph.places[root];
  let id = storage_type(self.types, place);
  if !self.lives_in_memory(root) {
    let registers = self.out.new_registers(id, self.is_fixed(root));
    if self.frame.scalars[root] is Scalar.Value(value) {
      self.out.write(registers, Parts.one(value));
    }
    if registers.home is Home.Registers(first, _)
      && !first.is_fixed
      && self.plan.layouts.pieces_of(id).len() == 1
    {
      self.frame.scalars[root] = Scalar.Variable(Variable{ index: first.index });
    }
    return registers;
  }
  let host = self.frame.roots[root].host;
  if host.root != NO_PLACE { return self.locate(host.root).part(host.offset, id); }
  let slot = self.out.new_slot(id);
  if !place.varies && self.marks_lifetime(root) {
    self.out.builder.start_slot(self.out.address_of(slot));
  }
  slot
}

pub fn Translator.locate(&mut self, id: PlaceId) -> Location {
  if self.scope != OUTERMOST && self.graph.is_root(id) {
    // A block is not given the roots that have no size, and any aligned address serves for one.
    let type_id = storage_type(self.types, &self.graph.places[id]);
    let shape = self.types.shape(type_id);
    if shape.size == 0 { return Location.at(self.out.word(shape.align), type_id); }
  }
  if self.frame.roots[id].is_placed { return self.frame.roots[id].location; }
  let place = &self.graph.places[id];
  match place.step {
    Step.Variable(_) | Step.Temporary | Step.Address(_) => {
      let home = self.new_home(id);
      self.place_root(id, home);
      home
    }
    Step.Global(global) => Location.at(self.global_address(global), place.type_id),
    Step.Field(variant, field) => self.out.field(self.locate(place.parent), variant, field),
    Step.Element(index) => {
      let array = self.locate(place.parent);
      self.out.element(array, place.type_id, self.scalar(index))
    }
    Step.Deref => self.dereference(id),
    Step.Unbox => Location.at(self.pointer_to(id).first(), place.type_id),
  }
}

fn Translator.global_address(&mut self, global: GlobalId) -> Value {
  let symbol = self.plan.globals[global];
  if !self.out.program.globals[global].is_thread_local {
    return self.out.builder.symbol_address(symbol);
  }
  self.out.builder.emit(Op.ThreadAddress(symbol), Machine.I64, NO_VALUE, NO_VALUE, NO_VALUE)
}

/// The pointer that a `Deref` or an `Unbox` goes through.
pub fn Translator.pointer_to(&mut self, id: PlaceId) -> Parts {
  let place = &self.graph.places[id];
  if place.step is Step.Deref { return self.read(place.parent); }
  self.out.read(self.out.field(self.locate(place.parent), 0, 0))
}

fn Translator.dereference(&mut self, id: PlaceId) -> Location {
  let place = &self.graph.places[id];
  let address = self.pointer_to(id).first();
  let parent = &self.graph.places[place.parent];
  let root = self.frame.roots[place.parent];
  if !(parent.step is Step.Address(_)) {
    let is_raw = is_pointer(self.types, parent.type_id);
    let aliasing = if is_raw { self.raw_aliasing } else { root.target_aliasing };
    return Location.through(address, place.type_id, aliasing);
  }
  if root.target_aliasing == Aliasing.Typed && (parent.varies || !self.nest.is_flat()) {
    // It may point at any of several fields.
    return Location.through(address, place.type_id, Aliasing.Punned);
  }
  Location{
    class: root.target_class,
    ..Location.through(address, place.type_id, root.target_aliasing)
  }
}

pub fn Translator.read(&mut self, place: PlaceId) -> Parts {
  match self.frame.scalars[place] {
    Scalar.Value(value) => Parts.one(value),
    Scalar.Variable(variable) => Parts.one(self.out.builder.get(variable)),
    Scalar.Unknown => self.out.read(self.locate(place)),
  }
}

pub fn Translator.assign(&mut self, place: PlaceId, value: Parts) {
  if self.frame.scalars[place] is Scalar.Variable(variable) {
    self.out.builder.set(variable, value.first());
  } elif value.len() == 1 && self.is_plain_value(place) {
    self.frame.scalars[place] = Scalar.Value(value.first());
  } elif value.len() > 0 {
    self.out.write(self.locate(place), value);
  }
}

/// Whether a place is a root that can simply stand for the one scalar that it is given.
fn Translator.is_plain_value(&self, id: PlaceId) -> Bool {
  let place = &self.graph.places[id];
  place.root == id
    && !(place.step is Step.Global(_))
    && self.is_fixed(id)
    && !self.lives_in_memory(id)
}

/// A drop may come where the value was not made, and so may the end of the function.
fn Translator.is_fixed(&self, root: PlaceId) -> Bool {
  let place = &self.graph.places[root];
  !place.varies
    && root != RESULT
    && self.nest.is_flat()
    && self.out.is_bitwise(storage_type(self.types, place))
}

pub fn Translator.type_of(&self, operand: Operand) -> TypeId {
  match operand {
    Operand.Place(place) => self.graph.type_of(place),
    Operand.Constant(value) => self.body.exprs[value].type_id,
    Operand.Flag(_) => BOOL,
    Operand.Bits(_) => INT,
  }
}

pub fn Translator.operand(&mut self, operand: Operand) -> Parts {
  match operand {
    Operand.Place(place) => self.read(place),
    Operand.Constant(value) => self.constant(self.body.exprs[value]),
    Operand.Flag(value) => Parts.one(self.out.truth(value)),
    Operand.Bits(value) => Parts.one(self.out.word(value)),
  }
}

pub fn Translator.scalar(&mut self, operand: Operand) -> Value { self.operand(operand).first() }

fn Translator.constant(&mut self, expr: Expr) -> Parts {
  match expr.kind {
    ExprKind.Integer(value) => {
      let low = self.out.builder.constant(format_of(expr.type_id).ty(), value);
      if self.out.size_of(expr.type_id) <= 8 { return Parts.one(low); }
      Parts.two(low, self.out.extension(low, expr.type_id.is_signed()))
    }
    ExprKind.WideInteger(low, high) => {
      Parts.two(
        self.out.word(integer_of(self.body, low)),
        self.out.word(integer_of(self.body, high)),
      )
    }
    ExprKind.Float(value) => {
      let bits = float_bits(value, expr.type_id);
      Parts.one(self.out.builder.constant(format_of(expr.type_id).ty(), bits))
    }
    ExprKind.Text(text) => {
      let bytes = self.out.builder.symbol_address(self.plan.texts[text]);
      var parts = Parts.two(bytes, self.out.word(self.names.text(text).len()));
      parts.push(self.out.word(0));
      parts
    }
    ExprKind.Function(_) | ExprKind.CFunction(_) => {
      let (code, c_address) = self.plan.named_function(expr);
      self.out.uncounted_function(code, c_address)
    }
    ExprKind.Zeroed => {
      let zeros = self.scratch(expr.type_id);
      self.out.write_zeros(zeros);
      self.out.read(zeros)
    }
    _ => Parts.none(),
  }
}

/// Room in which one statement can put a value together.
pub fn Translator.scratch(&mut self, id: TypeId) -> Location {
  if self.plan.layouts.is_large(id) {
    self.out.temporary(id)
  } else {
    self.out.new_registers(id, true)
  }
}

/// Whether nothing that a call does can reach the bytes of a place.
pub fn Translator.is_out_of_reach(&self, id: PlaceId) -> Bool {
  let root = &self.graph.places[self.graph.root(id)];
  !self.graph.places[id].is_indirect
    && !(root.step is Step.Global(_))
    && !(root.is_borrowed && root.varies)
}
