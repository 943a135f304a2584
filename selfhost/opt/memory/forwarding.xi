// Replaces a load by the value that was last stored or loaded there.
//
// The changes to memory form a tree that follows the dominator tree: a store or a call is one
// change, and a join is one change that stands for everything between it and its dominator. When a
// place's contents are on record, a load climbs from the present to the time of that record, and
// takes it if no change on the way can have touched the place.
module selfhost.opt.memory.forwarding

use selfhost.ir.function.BlockId;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Format;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Data;
use selfhost.ir.program.Definition;
use selfhost.ir.program.Storage;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.effects.ALL_CLASSES;
use selfhost.opt.memory.effects.ALL_WRITES;
use selfhost.opt.memory.effects.NO_WRITES;
use selfhost.opt.memory.effects.Writes;
use selfhost.opt.memory.places.Place;
use selfhost.opt.values.evaluate.evaluate_binary;
use selfhost.opt.values.numbering.Key;
use selfhost.opt.values.numbering.MOST_KEYED_ARGUMENTS;
use selfhost.opt.values.simplify.Knowledge;
use selfhost.opt.values.simplify.Simplifier;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// `store` is the one store that made the change, or `NO_VALUE`.
pub type Change = { writes: Writes; store: Value; previous: Int32; }

/// How many changes a climb looks at before it gives up, which keeps the pass linear.
const PATIENCE: Int = 100;

pub fn Simplifier.record(&mut self, writes: Writes, store: Value) {
  if writes.is_empty() { return; }
  self.history.push(Change{ writes: writes, store: store, previous: self.state });
  self.state = self.history.len() as Int32 - 1;
}

pub fn Simplifier.join_memory(&mut self, work: &Workspace, callees: &Callees, block: BlockId) {
  var writes = NO_WRITES;
  if self.live_edges.len() == 1 {
    self.state = self.exit_states[self.live_edges[0].source];
  } else {
    self.state = self.exit_states[work.graph.dominator(block)];
    for incoming in self.live_edges {
      writes = writes.with(self.writes_since(self.state, self.exit_states[incoming.source]));
    }
  }
  if work.graph.is_loop_header(block) {
    let blocks = work.loops.blocks(work.loops.loop_of(block));
    writes = writes.with(self.memory.loop_writes(&self.function, callees, blocks));
  }
  self.record(writes, NO_VALUE);
}

fn Simplifier.writes_since(&self, past: Int32, mut state: Int32) -> Writes {
  var writes = NO_WRITES;
  for _ in 0..PATIENCE {
    if state <= past { return writes; }
    writes = writes.with(self.history[state].writes);
    state = self.history[state].previous;
  }
  ALL_WRITES
}

fn Simplifier.is_unchanged_since(&self, past: Int32, place: Place) -> Bool {
  if self.memory.is_frozen(place) { return true; }
  var state = self.state;
  for _ in 0..PATIENCE {
    if state <= past { return true; }
    let change = &self.history[state];
    let store = &self.function.values[change.store];
    if store.op is Op.Store(access) {
      if self.memory.may_overlap(Place{ base: store.first, access: access }, place) {
        return false;
      }
    } elif self.memory.may_change(change.writes, place) {
      return false;
    }
    state = change.previous;
  }
  false
}

/// Keeps, or does away with, an instruction that is neither pure nor a choice.
pub fn Simplifier.visit_effect(&mut self, callees: &Callees, value: Value) {
  let instruction = self.function.values[value];
  match instruction.op {
    Op.Load(access) if !access.is_volatile => {
      let place = self.place(instruction.first, access);
      self.knowledge[value].replacement = self.visit_load(callees, value, place);
    }
    Op.Store(access) if !access.is_volatile => {
      self.visit_store(callees, value, self.place(instruction.first, access));
    }
    Op.CopyMemory(false) | Op.MoveMemory(false) if instruction.first == instruction.second => {}
    Op.CopyMemory(false) | Op.MoveMemory(false) | Op.FillMemory(false)
      if self.function.as_constant(instruction.third) == Some(0) => {}
    // What the slot held cannot be loaded again after this, since another slot may have its room.
    Op.SlotEnd => {
      self.function.push(value);
      self.record(self.memory.writing(instruction.first, ALL_CLASSES), NO_VALUE);
    }
    Op.Call(arguments) if self.is_pure_call(callees, instruction) => {
      self.keep_unless_known(
        value,
        Key.of_call(instruction.first, self.function.operands.slice(arguments)),
      );
    }
    Op.Output(index) if self.is_pure_call(callees, self.function.values[instruction.first]) => {
      self.keep_unless_known(value, Key.of_output(instruction.first, index));
    }
    _ => {
      self.function.push(value);
      self.record(self.memory.writes(&self.function, callees, value), NO_VALUE);
    }
  }
}

fn Simplifier.is_pure_call(&self, callees: &Callees, call: Instruction) -> Bool {
  call.op is Op.Call(arguments)
    && arguments.len() <= MOST_KEYED_ARGUMENTS
    && !self.memory.effects_of(&self.function, callees, call.first).uses_memory
}

fn Simplifier.keep_unless_known(&mut self, value: Value, key: Key) {
  let bucket = self.numbering.bucket(key);
  let found = self.numbering.find(bucket, key, self.position);
  if found >= 0 {
    self.knowledge[value].replacement = self.numbering.entries[found].value;
  } else {
    self.numbering.insert(bucket, key, value, self.scope_end, 0);
    self.function.push(value);
  }
}

fn Simplifier.visit_load(&mut self, callees: &Callees, load: Value, place: Place) -> Value {
  let constant = self.read_constant(callees, place);
  if constant != NO_VALUE { return constant; }
  let contents = self.contents_of(place);
  if contents != NO_VALUE { return self.as_loaded(contents, place.access.format); }
  self.keep_load(load, place);
  load
}

/// The value whose low bits `place` is known to hold now, or `NO_VALUE`.
pub fn Simplifier.contents_of(&mut self, place: Place) -> Value {
  let key = Key.of_contents(place);
  let bucket = self.numbering.bucket(key);
  let found = self.numbering.find(bucket, key, self.position);
  if found < 0 || !self.is_unchanged_since(self.numbering.entries[found].state, place) {
    return NO_VALUE;
  }
  let contents = self.numbering.entries[found].value;
  // A fresh record keeps the next climb short.
  if self.numbering.entries[found].state + 8 < self.state {
    self.numbering.insert(bucket, key, contents, self.scope_end, self.state);
  }
  contents
}

fn Simplifier.keep_load(&mut self, load: Value, place: Place) {
  self.function.values[load].op = Op.Load(place.access);
  self.function.values[load].first = place.base;
  self.knowledge[load].ones = self.possible_ones(self.function.values[load]);
  let key = Key.of_contents(place);
  self.numbering.insert(self.numbering.bucket(key), key, load, self.scope_end, self.state);
  self.function.push(load);
}

pub fn Simplifier.add_load(&mut self, place: Place) -> Value {
  let load = self.function.add_leaf(Op.Undefined, place.access.format.ty());
  self.function.values[load].site = self.site;
  self.knowledge.add(Knowledge.new(load, -1));
  self.keep_load(load, place);
  load
}

fn Simplifier.visit_store(&mut self, callees: &Callees, store: Value, place: Place) {
  var contents = self.function.values[store].second;
  if self.function.values[contents].op is Op.Undefined { return; }
  let key = Key.of_contents(place);
  let size = place.access.format.size();
  self.function.values[store].op = Op.Store(place.access);
  self.function.values[store].first = place.base;
  if size < 4 { self.function.values[store].second = self.demand(contents, (1 << size * 8) - 1); }
  self.function.push(store);
  self.record(self.memory.writes(&self.function, callees, store), store);
  self.numbering.insert(self.numbering.bucket(key), key, contents, self.scope_end, self.state);
}

/// What a load in `format` gives, of bytes that hold the low bits of `contents`.
fn Simplifier.as_loaded(&mut self, contents: Value, format: Format) -> Value {
  match format {
    Format.I8 => self.unary(Unary.SignExtend8, Type.I32, contents),
    Format.I16 => self.unary(Unary.SignExtend16, Type.I32, contents),
    Format.U8 => self.with_constant(Binary.And, contents, 0xff),
    Format.U16 => self.with_constant(Binary.And, contents, 0xffff),
    _ if self.function.type_of(contents) == format.ty() => contents,
    _ => self.unary(Unary.BitCast, format.ty(), contents),
  }
}

/// What `place` holds, if that never changes. Otherwise `NO_VALUE`.
fn Simplifier.read_constant(&mut self, callees: &Callees, place: Place) -> Value {
  let op = self.function.values[place.base].op;
  if op is Op.TableAddress(words) { return self.read_table(words, place.access); }
  if op is Op.SymbolAddress(symbol) | Op.ThreadAddress(symbol)
    && callees.program.symbols[symbol].definition is Definition.Data(data)
    && (data.storage == Storage.ReadOnly || !callees.summaries[symbol].may_change)
  {
    return self.read_data(&data, place.access);
  }
  NO_VALUE
}

fn Simplifier.read_table(&mut self, words: Run[Int], access: Access) -> Value {
  let start = access.offset as Int;
  if start < 0 || start >= words.len() * 8 || start % 8 + access.format.size() > 8 {
    return NO_VALUE;
  }
  let bits = self.function.cases.at(words, start / 8) >> start % 8 * 8;
  self.as_loaded(self.constant(access.format.ty(), bits), access.format)
}

fn Simplifier.read_data(&mut self, data: &Data, access: Access) -> Value {
  let start = access.offset as Int;
  let end = start + access.format.size();
  let is_inside = start >= 0 && end <= data.size;
  if !is_inside || access.format.is_vector() || data.pointers.len() > PATIENCE {
    return NO_VALUE;
  }
  for pointer in data.pointers {
    if pointer.offset >= end || pointer.offset + 8 <= start { continue; }
    if pointer.offset != start || access.format != Format.I64 { return NO_VALUE; }
    let target =
      self.make(Op.SymbolAddress(pointer.target), Type.I64, NO_VALUE, NO_VALUE, NO_VALUE);
    return self.with_constant(Binary.Add, target, pointer.addend);
  }
  var bits = 0;
  for offset in start..end.min(data.bytes.len()) {
    bits |= data.bytes[offset] as Int << (offset - start) * 8;
  }
  self.as_loaded(self.constant(access.format.ty(), bits), access.format)
}

/// The same bytes, with as much of the address as possible moved into the constant offset, so that
/// `v[i]` and `v[i + 1]` have one base.
fn Simplifier.place(&mut self, address: Value, access: Access) -> Place {
  var (base, offset) = self.function.split_sum(address);
  let sum = self.function.values[base];
  if sum.op is Op.Binary(Binary.Add) {
    let (left, left_offset) = self.without_offset(sum.first);
    let (right, right_offset) = self.without_offset(sum.second);
    if left != sum.first || right != sum.second {
      base = self.binary(Binary.Add, left, right);
      offset += left_offset + right_offset;
    }
  }
  offset += access.offset as Int;
  if offset < -(1 << 30) || offset > 1 << 30 { return Place{ base: address, access: access }; }
  Place{ base: base, access: Access{ offset: offset as Int32, ..access } }
}

/// Takes the constant out of `x + c`, `(x + c) << n` or `(x + c) * n`.
fn Simplifier.without_offset(&mut self, term: Value) -> (Value, Int) {
  let scaled = self.function.values[term];
  if scaled.op is Op.Binary(operator)
    && operator is Binary.ShiftLeft | Binary.Multiply
    && self.function.as_constant(scaled.second) is Some(scale)
  {
    let (index, offset) = self.function.split_sum(scaled.first);
    if offset == 0 || self.knowledge[scaled.first].is_compared { return (term, 0); }
    let scaled_offset = evaluate_binary(operator, Type.I64, offset, scale).unwrap();
    return (self.binary(operator, index, scaled.second), scaled_offset);
  }
  if self.knowledge[term].is_compared { (term, 0) } else { self.function.split_sum(term) }
}
