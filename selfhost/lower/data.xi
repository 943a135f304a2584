// Lays out what is known before the program runs: strings, globals, long literals and vtables.
module selfhost.lower.data

use selfhost.check.program.Global;
use selfhost.check.program.Vtable;
use selfhost.check.typed.Body;
use selfhost.check.typed.ExprId;
use selfhost.check.typed.ExprKind;
use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Pointer;
use selfhost.ir.program.Storage;
use selfhost.ir.program.SymbolId;
use selfhost.lower.closures.UNCOUNTED;
use selfhost.lower.plan.NO_SYMBOL;
use selfhost.lower.plan.Planner;
use selfhost.source.names.Name;
use selfhost.support.pool.Run;
use selfhost.types.shape.Tag;
use selfhost.types.types.FLOAT32;
use selfhost.types.types.InstanceId;
use selfhost.types.types.TypeId;

// A vtable's words, which the methods follow. The first is null if there is nothing to drop.
pub const VTABLE_DROP: Int = 0;
pub const VTABLE_SIZE: Int = 8;
pub const VTABLE_ALIGN: Int = 16;
/// Copies a `Box` of the type. It is null unless one needs to be copied as a box of `dyn`.
pub const VTABLE_CLONE: Int = 24;
pub const VTABLE_METHODS: Int = 32;

pub fn Planner.text(&mut self, text: Name) -> SymbolId {
  if self.plan.texts[text] == NO_SYMBOL {
    self.plan.texts[text] = self.declare_text(self.names.text(text));
  }
  self.plan.texts[text]
}

/// The bytes of `text`, and a NUL.
pub fn Planner.declare_text(&mut self, text: Str) -> SymbolId {
  var data = Data.zeroed(Storage.ReadOnly, text.len() + 1, 1);
  data.bytes.extend(text.as_bytes());
  self.plan.image.declare("text", Definition.Data(data))
}

/// Their contents wait for `define_data`, since they may point at functions.
pub fn Planner.declare_globals(&mut self) {
  let program = self.program;
  for global in program.globals.items {
    let name = self.names.text(global.name);
    let symbol = if global.is_imported {
      self.import(name, Definition.ImportedData)
    } else {
      self.plan.image.declare(name, Definition.Function)
    };
    self.plan.globals.add(symbol);
    if global.is_static && global.initialiser is Some(initialiser) {
      self.survey_static(initialiser);
    }
  }
}

fn Planner.survey_static(&mut self, initialiser: InstanceId) {
  for expr in self.program.instances[initialiser].body.exprs.items {
    if expr.kind is ExprKind.CFunction(_) { self.note_crossing(expr.type_id); }
    if expr.kind is ExprKind.Function(function) {
      self.reach(function);
      self.function_values.push((function, expr.type_id));
    }
  }
}

pub fn Planner.define_data(&mut self) {
  let program = self.program;
  for id in program.globals.ids() {
    if program.globals[id].is_imported { continue; }
    let data = self.global_data(&program.globals[id]);
    let symbol = self.plan.globals[id];
    self.plan.image.symbols[symbol].definition = Definition.Data(data);
  }
  for id in program.vtables.ids() {
    let symbol = self.define_vtable(&program.vtables[id]);
    self.plan.vtables.add(symbol);
  }
}

fn Planner.global_data(&mut self, global: &Global) -> Data {
  let shape = self.program.types.shape(global.type_id);
  let storage = if global.is_thread_local {
    Storage.ThreadLocal
  } elif global.is_constant && global.is_static && !shape.holds_cell && !shape.holds_function {
    Storage.ReadOnly
  } else {
    Storage.Writable
  };
  var data = Data.zeroed(storage, shape.size, shape.align);
  if global.is_static && global.initialiser is Some(initialiser) {
    let body = &self.program.instances[initialiser].body;
    self.encode(&mut data, 0, body, body.root);
  }
  data
}

fn Planner.define_vtable(&mut self, vtable: &Vtable) -> SymbolId {
  let shape = self.program.types.shape(vtable.type_id);
  var data = Data.zeroed(Storage.ReadOnly, VTABLE_METHODS + vtable.methods.len() * 8, 8);
  if !shape.is_bitwise {
    encode_pointer(&mut data, VTABLE_DROP, self.plan.droppers[vtable.type_id], 0);
  }
  if vtable.boxed is Some(boxed) && self.program.own_clone(boxed) is Some(clone) {
    encode_pointer(&mut data, VTABLE_CLONE, self.plan.functions[clone], 0);
  }
  encode_integer(&mut data, VTABLE_SIZE, 8, shape.size);
  encode_integer(&mut data, VTABLE_ALIGN, 8, shape.align);
  for slot in 0..vtable.methods.len() {
    let method = self.plan.functions[vtable.methods[slot]];
    encode_pointer(&mut data, VTABLE_METHODS + slot * 8, method, 0);
  }
  let name = "vtable[" + self.program.types.describe(vtable.type_id, self.names) + "]";
  self.plan.image.declare(name, Definition.Data(data))
}

/// Writes a constant at `offset`, in bytes that are still zero.
fn Planner.encode(&mut self, data: &mut Data, offset: Int, body: &Body, id: ExprId) {
  let expr = body.exprs[id];
  let size = self.program.types.shape(expr.type_id).size;
  match expr.kind {
    ExprKind.Unit | ExprKind.Zeroed => {}
    ExprKind.Integer(value) => encode_integer(data, offset, size.min(8), value),
    ExprKind.WideInteger(low, high) => {
      encode_integer(data, offset, 8, integer_of(body, low));
      encode_integer(data, offset + 8, 8, integer_of(body, high));
    }
    ExprKind.Float(value) => encode_integer(data, offset, size, float_bits(value, expr.type_id)),
    ExprKind.Text(text) => encode_text(data, offset, self.text(text), self.names.text(text).len()),
    ExprKind.Function(_) | ExprKind.CFunction(_) => {
      let (code, address) = self.plan.named_function(expr);
      encode_pointer(data, offset, code, 0);
      if address != NO_SYMBOL { encode_pointer(data, offset + 8, address, UNCOUNTED); }
    }
    ExprKind.Construct(variant, fields) => {
      self.encode_variant(data, offset, body, expr.type_id, variant, fields);
    }
    ExprKind.Array(elements) => self.encode_list(data, offset, body, elements),
    ExprKind.Repeat(element) => self.encode_copies(data, offset, size, body, element),
    ExprKind.Block(statements, value) if statements.is_empty() => {
      self.encode(data, offset, body, value);
    }
    _ => panic("a static initialiser holds something other than constants"),
  }
}

fn Planner.encode_variant(
  &mut self,
  data: &mut Data,
  offset: Int,
  body: &Body,
  id: TypeId,
  variant: Int,
  values: Run[ExprId],
) {
  let types = &self.program.types;
  if types.shape(id).tag is Tag.Stored(bytes) { encode_integer(data, offset, bytes, variant); }
  let first_pointer = data.pointers.len();
  let fields = types.fields_of(id, variant);
  for index in 0..fields.len() {
    self.encode(data, offset + fields[index].offset, body, body.lists.at(values, index));
  }
  // An enum's fields need not lie in the order of their declaration.
  let count = data.pointers.len();
  data.pointers.slice_mut(first_pointer, count).sort();
}

pub fn Planner.encode_list(
  &mut self,
  data: &mut Data,
  offset: Int,
  body: &Body,
  elements: Run[ExprId],
) {
  var next = offset;
  for element in body.lists.slice(elements) {
    self.encode(data, next, body, element);
    next += self.program.types.shape(body.exprs[element].type_id).size;
  }
}

fn Planner.encode_copies(
  &mut self,
  data: &mut Data,
  offset: Int,
  size: Int,
  body: &Body,
  element: ExprId,
) {
  if size == 0 { return; }
  let stride = self.program.types.shape(body.exprs[element].type_id).size;
  for index in 0..size / stride {
    self.encode(data, offset + index * stride, body, element);
    // Nothing was written, so the element is all zeros, and so are the rest.
    if data.bytes.len() <= offset { return; }
  }
}

pub fn integer_of(body: &Body, id: ExprId) -> Int {
  if body.exprs[id].kind is ExprKind.Integer(value) { value } else { unreachable() }
}

pub fn float_bits(value: Float64, id: TypeId) -> Int {
  if id == FLOAT32 { (value as Float32).to_bits() as Int } else { value.to_bits() as Int }
}

fn encode_integer(data: &mut Data, offset: Int, size: Int, value: Int) {
  if value == 0 { return; }
  reserve(data, offset + size);
  for index in 0..size { data.bytes[offset + index] = (value >> (index * 8)) as UInt8; }
}

fn encode_pointer(data: &mut Data, offset: Int, target: SymbolId, addend: Int) {
  reserve(data, offset + 8);
  data.pointers.push(Pointer{ offset: offset, target: target, addend: addend });
}

pub fn encode_text(data: &mut Data, offset: Int, bytes: SymbolId, length: Int) {
  encode_pointer(data, offset, bytes, 0);
  encode_integer(data, offset + 8, 8, length);
}

fn reserve(data: &mut Data, length: Int) {
  if data.bytes.len() < length { data.bytes.resize(length, 0); }
}
