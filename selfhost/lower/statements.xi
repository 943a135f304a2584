// Lowers each statement of the flow graph but for the terminators.
module selfhost.lower.statements

use selfhost.check.typed.ExprKind;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.Step;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.lower.assembly;
use selfhost.lower.calls;
use selfhost.lower.closures;
use selfhost.lower.debts;
use selfhost.lower.glue;
use selfhost.lower.intrinsics;
use selfhost.lower.locations.Home;
use selfhost.lower.locations.Location;
use selfhost.lower.locations.Parts;
use selfhost.lower.translator.Translator;
use selfhost.support.pool.Run;
use selfhost.types.hooks.Hook;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.UINT32;
use selfhost.types.types.UNIT;

pub fn Translator.statement(&mut self, statement: &Statement) {
  let place = statement.place;
  match statement.action {
    Action.Use(value) => self.store(place, value),
    Action.Share(source) => self.store(place, Operand.Place(source)),
    Action.Clone(source) => {
      let destination = self.destination(place);
      self.deliver(place, destination, self.out.clone_value(self.locate(source), destination));
    }
    Action.CloneOwed(owed, among) =>
      self.out.clone_owed(self.locate(place), self.scalar(owed), among),
    Action.DropOwned(owed, holds) => {
      let end = self.out.start_if(self.scalar(holds));
      self.out.drop_owned(self.locate(place), self.scalar(owed));
      self.out.rejoin(end);
    }
    Action.Alias(source) => {
      let function = self.out.read(self.locate(source));
      self.out.retain_function(function);
      self.assign(place, function);
    }
    Action.Extract(source) => self.extract(place, source),
    Action.Borrow(source, _) | Action.AddressOf(source) => self.borrow(place, source),
    Action.Construct(variant, fields) => self.construct(place, variant, fields),
    Action.Array(elements) => self.store_elements(self.locate(place), elements),
    Action.Repeat(element) => self.repeat(place, element),
    Action.VecOf(maker, elements) => self.vector(place, maker, elements),
    Action.Call(instance, arguments) => self.call(place, instance, arguments),
    Action.CallValue(callee, arguments) => self.call_value(place, callee, arguments),
    Action.CallDyn(slot, arguments) => self.call_dynamic(place, slot, arguments),
    Action.CallC(function, arguments) => self.call_c(place, function, arguments),
    Action.Intrinsic(intrinsic, arguments) => {
      let value = self.intrinsic(intrinsic, self.graph.operands.slice(arguments), place);
      self.assign(place, value);
    }
    Action.CheckIndex(index) => self.check_index(place, index),
    Action.Drop => self.drop_place(place),
    Action.Release => self.release(place),
    Action.DropIf(flag) | Action.ReleaseIf(flag) => {
      let end = self.out.start_if(self.read(flag).first());
      if statement.action is Action.DropIf(_) {
        self.drop_place(place);
      } else {
        self.release(place);
      }
      self.out.rejoin(end);
    }
    Action.Assembly(assembly, operands) => self.assembly(assembly, operands),
    Action.Declare => self.declare(place),
    Action.End => {
      if self.frame.roots[place].is_placed && self.marks_lifetime(place) {
        self.out.builder.end_slot(self.out.address_of(self.locate(place)));
      }
    }
    Action.Nothing | Action.Watch(_, _) | Action.Touch => {}
    _ => self.assign(place, self.compute(statement.action, self.graph.type_of(place))),
  }
}

fn Translator.compute(&mut self, action: Action, result: TypeId) -> Parts {
  match action {
    Action.Binary(operator, left, right) => {
      self.out.binary(operator, self.type_of(left), self.operand(left), self.operand(right))
    }
    Action.Unary(operator, operand) => self.out.unary(operator, result, self.operand(operand)),
    Action.Convert(operand) => self.convert(operand, result),
    Action.ConvertChecked(operand) => {
      self.out.convert_checked(self.operand(operand), self.type_of(operand), result)
    }
    Action.ArraySlice(borrow) => {
      let length = self.types.array_length(self.types.target(self.type_of(borrow)).unwrap());
      Parts.two(self.scalar(borrow), self.out.word(length))
    }
    Action.BoxClosure(closure) | Action.LendClosure(closure) => {
      let is_lent = action is Action.LendClosure(_);
      self.out.box_closure(self.operand(closure), self.type_of(closure), is_lent)
    }
    Action.Unsize(pointer, vtable) => {
      Parts.two(self.scalar(pointer), self.out.builder.symbol_address(self.plan.vtables[vtable]))
    }
    _ => panic("the flow graph is not finished"),
  }
}

fn Translator.convert(&mut self, operand: Operand, to: TypeId) -> Parts {
  let from = self.type_of(operand);
  if self.types.data_of(from).is_some() {
    let location = if operand is Operand.Place(place) {
      self.locate(place)
    } else {
      self.out.in_memory(self.operand(operand), from)
    };
    return self.out.convert(Parts.one(self.out.variant_of(location)), UINT32, to);
  }
  var value = self.operand(operand);
  if from == to { return value; }
  if self.types.kind(from) is Type.Function(_, _) {
    value = Parts.one(self.out.function_to_c(value));
  }
  if self.types.kind(to) is Type.Function(_, _) {
    return self.out.function_from_c(value.first(), to);
  }
  self.out.convert(value, from, to)
}

fn Translator.declare(&mut self, root: PlaceId) {
  if self.graph.places[root].varies && self.marks_lifetime(root) {
    self.out.builder.start_slot(self.out.address_of(self.locate(root)));
  }
}

fn Translator.is_zeroed(&self, operand: Operand) -> Bool {
  operand is Operand.Constant(value) && self.body.exprs[value].kind is ExprKind.Zeroed
}

fn Translator.store(&mut self, place: PlaceId, value: Operand) {
  if self.is_zeroed(value) {
    self.out.write_zeros(self.locate(place));
  } elif place != NO_PLACE {
    self.assign(place, self.operand(value));
  }
}

fn Translator.store_at(&mut self, location: Location, value: Operand) {
  if self.is_zeroed(value) {
    self.out.write_zeros(location);
  } else {
    self.out.write(location, self.operand(value));
  }
}

fn Translator.extract(&mut self, place: PlaceId, source: PlaceId) {
  let location = self.locate(source);
  self.assign(place, self.out.read(location));
  self.out.write_zeros(location);
}

fn Translator.borrow(&mut self, place: PlaceId, source: PlaceId) {
  if self.types.kind(self.graph.type_of(source)) is Type.Dyn(_, _) {
    return self.assign(place, self.pointer_to(source));
  }
  let location = self.locate(source);
  self.frame.roots[place].target_aliasing = location.aliasing();
  if self.graph.places[place].step is Step.Address(_) {
    self.frame.roots[place].target_class = location.class;
  } else {
    assert(location.class == ANY_CLASS, "a field with its own alias class is borrowed");
  }
  self.assign(place, Parts.one(self.out.address_of(location)));
}

fn Translator.construct(&mut self, place: PlaceId, variant: Int, fields: Run[Operand]) {
  let id = self.graph.type_of(place);
  if self.out.size_of(id) == 0 { return; }
  let destination = self.locate(place);
  // Writing a field of a variable piecemeal would make it depend on the variable's old value.
  let is_direct = destination.home is Home.Memory(_, _) || self.graph.is_root(place);
  let location = if is_direct { destination } else { self.scratch(id) };
  self.out.start_variant(location, variant);
  for index in 0..fields.len() {
    let operand = self.graph.operands.at(fields, index);
    if !self.is_guest(operand) { self.store_at(self.out.field(location, variant, index), operand); }
  }
  if !is_direct { self.out.write(destination, self.out.read(location)); }
}

/// Writes from the start of `location`, whatever its type.
fn Translator.store_elements(&mut self, location: Location, elements: Run[Operand]) {
  if elements.is_empty() { return; }
  let first = self.graph.operands.at(elements, 0);
  let element = self.type_of(first);
  let stride = self.out.size_of(element);
  if stride == 0 { return; }
  if first is Operand.Constant(value) && self.plan.lists.get(&(self.id, value)) is Some(list) {
    let data = self.out.builder.symbol_address(list);
    return self.out.builder.copy(self.out.address_of(location), data, stride * elements.len());
  }
  for index in 0..elements.len() {
    self.store_at(location.part(index * stride, element), self.graph.operands.at(elements, index));
  }
}

fn Translator.vector(&mut self, place: PlaceId, maker: InstanceId, elements: Run[Operand]) {
  let vector = self.out.call_instance(maker, [self.out.word(elements.len())]);
  self.store_elements(Location.at(vector.first(), UNIT), elements);
  self.assign(place, vector);
}

fn Translator.repeat(&mut self, place: PlaceId, operand: Operand) {
  let id = self.graph.type_of(place);
  let element = self.type_of(operand);
  let is_zero =
    operand is Operand.Constant(value) && self.body.exprs[value].kind is ExprKind.Integer(0);
  if is_zero || self.is_zeroed(operand) { return self.out.write_zeros(self.locate(place)); }
  let value = self.operand(operand);
  let length = self.types.array_length(id);
  if length == 0 { return self.out.drop_value(self.out.in_memory(value, element)); }
  let destination = self.locate(place);
  let is_direct = destination.home is Home.Memory(_, _);
  let array = if is_direct { destination } else { self.out.temporary(id) };
  let last = array.part((length - 1) * self.out.size_of(element), element);
  self.out.write(last, value);
  let counter = self.out.start_count(self.out.word(length - 1));
  let target = self.out.element(array, element, counter.index);
  if self.out.is_bitwise(element) {
    self.out.write(target, value);
  } else {
    self.out.clone_into(target, last);
  }
  self.out.end_count(counter);
  if !is_direct { self.out.write(destination, self.out.read(array)); }
}

fn Translator.check_index(&mut self, array: PlaceId, operand: Operand) {
  let length = self.types.array_length(self.graph.type_of(array));
  let index = self.scalar(operand);
  if self.ceiling(index) is Some(most) && most >= 0 && most < length { return; }
  let is_outside = self.out.test(Condition.AboveEqual, index, length);
  self.out.panic_if(is_outside, Hook.PanicIndex, [index, self.out.word(length)]);
}

/// The constant that a value is, or is masked with.
fn Translator.ceiling(&self, value: Value) -> Option[Int] {
  let function = &self.out.builder.function;
  let instruction = &function.values[value];
  function.as_constant(if instruction.op is Op.Binary(Binary.And) {
    instruction.second
  } else {
    value
  })
}

fn Translator.drop_place(&mut self, place: PlaceId) {
  if self.types.kind(self.graph.type_of(place)) is Type.Dyn(_, _) {
    self.out.drop_dynamic(self.pointer_to(place));
  } else {
    self.out.drop_value(self.locate(place));
  }
}

fn Translator.release(&mut self, owner: PlaceId) {
  let method = self.out.program.box_releases.get(&self.graph.type_of(owner)).unwrap();
  let address = self.out.spill(self.locate(owner));
  self.out.call_instance(method, [address]);
}
