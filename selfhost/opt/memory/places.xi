// Which loads a store or a call may change.
//
// An address has a *root* if it is a slot or a parameter, plus offsets. A root *escapes* if such an
// address is used for anything but an access, a comparison, or an argument that the callee does not
// keep. A slot or an exclusive parameter that does not escape is *private*: nothing else reaches
// its memory. Failing that, two accesses are told apart by their offsets or their alias classes.
module selfhost.opt.memory.places

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.Definition;
use selfhost.ir.signature.Passing;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.effects.ALL_CLASSES;
use selfhost.opt.memory.effects.ANY_EFFECTS;
use selfhost.opt.memory.effects.Classes;
use selfhost.opt.memory.effects.Effects;
use selfhost.opt.memory.effects.NO_CLASSES;
use selfhost.opt.memory.effects.NO_EFFECTS;
use selfhost.opt.memory.effects.NO_WRITES;
use selfhost.opt.memory.effects.Writes;
use selfhost.support.table.Table;
use xiom.mem;

pub type RootId = { index: Int32; }

/// The root of every value that has none. Then come the parameters, and then the slots.
const NO_ROOT: RootId = RootId{ index: 0 };

/// Any parameter may be `Plain`, even one that is no pointer.
enum Kind { Unknown, Plain, Exclusive, Frozen, Slot }

/// The first `size` bytes can always be read.
type Root = { kind: Kind; escapes: Bool; size: Int; }

/// The bytes that a load or a store touches.
pub type Place = { base: Value; access: Access; }

/// Of a load or a store.
pub fn Function.place_of(&self, value: Value) -> Place {
  match self.values[value].op {
    Op.Load(access) | Op.Store(access) => Place{
      base: self.values[value].first,
      access: access,
    },
    _ => unreachable(),
  }
}

pub type Memory = {
  roots: Table[RootId, Root];
  root_of: Table[Value, RootId];
  /// What the function's calls of itself are taken to do.
  own_effects: Effects;
}

pub fn Memory.analyse(&mut self, function: &Function, callees: &Callees) {
  self.find_roots(function);
  for block in function.layout {
    for value in function.body(block) {
      let instruction = &function.values[value];
      let roots = self.root_of[instruction.first].index | self.root_of[instruction.second].index
        | self.root_of[instruction.third].index;
      if roots != NO_ROOT.index || !instruction.op.is_removable() {
        self.follow(function, callees, value);
      }
    }
    for edge in function.edges_of(block) {
      for argument in function.operands.slice(function.edges[edge].arguments) {
        self.escape(argument);
      }
    }
  }
}

fn Memory.find_roots(&mut self, function: &Function) {
  self.roots.clear();
  self.roots.add(Root{ kind: Kind.Unknown, escapes: true, size: 0 });
  self.root_of.refill(function.values.len(), NO_ROOT);
  let parameters = function.parameters(ENTRY);
  for index in 0..parameters.len() {
    let root = match function.signature.parameters[index].passing {
      Passing.Exclusive(size) => Root{ kind: Kind.Exclusive, escapes: false, size: size },
      Passing.Frozen(size) => Root{ kind: Kind.Frozen, escapes: false, size: size },
      _ => Root{ kind: Kind.Plain, escapes: false, size: 0 },
    };
    self.root_of[parameters[index]] = self.roots.add(root);
  }
  if function.slots.len() == 0 { return; }
  let first_slot = self.roots.next_id().index;
  for slot in function.slots.items {
    self.roots.add(Root{ kind: Kind.Slot, escapes: false, size: slot.size });
  }
  for value in function.values.ids() {
    if function.values[value].op is Op.SlotAddress(slot) {
      self.root_of[value] = RootId{ index: first_slot + slot.index };
    }
  }
}

fn Memory.escape(&mut self, value: Value) { self.roots[self.root_of[value]].escapes = true; }

fn Memory.follow(&mut self, function: &Function, callees: &Callees, value: Value) {
  let instruction = &function.values[value];
  match instruction.op {
    Op.Binary(Binary.Add) => self.follow_sum(value, instruction.first, instruction.second),
    Op.Load(access) => if access.is_volatile { self.escape(instruction.first); },
    Op.Store(access) => {
      if access.is_volatile { self.escape(instruction.first); }
      self.escape(instruction.second);
    }
    Op.CopyMemory(false) | Op.MoveMemory(false) | Op.FillMemory(false) => {}
    Op.Compare(_) | Op.SlotStart | Op.SlotEnd => {}
    Op.Call(run) => {
      let effects = self.effects_of(function, callees, instruction.first);
      let arguments = function.operands.slice(run);
      for index in 0..arguments.len() {
        if effects.captures(index) { self.escape(arguments[index]); }
      }
    }
    _ => {
      self.escape(instruction.first);
      self.escape(instruction.second);
      self.escape(instruction.third);
      for argument in function.operands.slice(instruction.op.arguments()) { self.escape(argument); }
    }
  }
}

/// Gives a root to a sum, which may be one that was made after `analyse`.
pub fn Memory.follow_sum(&mut self, sum: Value, left: Value, right: Value) {
  while self.root_of.len() <= sum.index as Int { self.root_of.add(NO_ROOT); }
  var stronger = self.root(left);
  var weaker = self.root(right);
  if stronger == NO_ROOT && weaker == NO_ROOT { return; }
  if self.strength(stronger) < self.strength(weaker) { mem.swap(&mut stronger, &mut weaker); }
  self.roots[weaker].escapes = true;
  if self.strength(stronger) == self.strength(weaker) {
    self.roots[stronger].escapes = true;
    stronger = NO_ROOT;
  }
  self.root_of[sum] = stronger;
}

/// For any other operation made after `analyse`. A private root can reach one only by way of a sum
/// that was rewritten, as `address + -offset` is, so the result is still an address in that root.
#[inline]
pub fn Memory.follow_rewritten_sum(&mut self, result: Value, left: Value, right: Value) {
  if self.is_private(self.root(left)) || self.is_private(self.root(right)) {
    self.follow_sum(result, left, right);
  }
}

/// How sure it is that a value with this root is a pointer.
fn Memory.strength(&self, root: RootId) -> Int { (self.roots[root].kind as Int).min(2) }

fn Memory.root(&self, value: Value) -> RootId {
  if value.index as Int < self.root_of.len() { self.root_of[value] } else { NO_ROOT }
}

fn Memory.is_private(&self, root: RootId) -> Bool {
  !self.roots[root].escapes && self.roots[root].kind is Kind.Exclusive | Kind.Slot
}

pub fn Memory.effects_of(&self, function: &Function, callees: &Callees, callee: Value) -> Effects {
  match function.as_symbol(callee) {
    Some(symbol) if symbol == function.symbol => self.own_effects,
    Some(symbol) => callees.summaries[symbol].effects,
    None => ANY_EFFECTS,
  }
}

pub fn Memory.writing(&self, address: Value, classes: Classes) -> Writes {
  let root = self.root(address);
  if !self.is_private(root) { return Writes{ shared: classes, ..NO_WRITES }; }
  Writes{ shared: NO_CLASSES, private: classes, roots: 1 << root.index as Int }
}

/// What one instruction may write. Whatever orders memory counts as writing all that is shared.
pub fn Memory.writes(&self, function: &Function, callees: &Callees, value: Value) -> Writes {
  let instruction = &function.values[value];
  match instruction.op {
    Op.Store(access) if !access.is_volatile => {
      self.writing(instruction.first, Classes.of(access.class))
    }
    Op.Store(_) | Op.CopyMemory(_) | Op.MoveMemory(_) | Op.FillMemory(_) => {
      self.writing(instruction.first, ALL_CLASSES)
    }
    Op.Call(run) => {
      let effects = self.effects_of(function, callees, instruction.first);
      var writes = Writes{ shared: effects.shared, ..NO_WRITES };
      for index in 0..run.len() {
        if !effects.writes_through(index) { continue; }
        let argument = function.operands.at(run, index);
        writes = writes.with(self.writing(argument, effects.through_parameters));
      }
      writes
    }
    Op.Atomic(_) | Op.CallC(_, _) | Op.CallConfined(_) | Op.SystemCall(_) | Op.Assembly(_, _) => {
      Writes{ shared: ALL_CLASSES, ..NO_WRITES }
    }
    _ => NO_WRITES,
  }
}

pub fn Memory.loop_writes(
  &self,
  function: &Function,
  callees: &Callees,
  blocks: Slice[BlockId],
) -> Writes {
  var writes = NO_WRITES;
  for block in blocks {
    for value in function.body(block) {
      if !function.values[value].op.is_removable() {
        writes = writes.with(self.writes(function, callees, value));
      }
    }
  }
  writes
}

pub fn Memory.is_frozen(&self, place: Place) -> Bool {
  self.roots[self.root(place.base)].kind is Kind.Frozen
}

pub fn Memory.may_change(&self, writes: Writes, place: Place) -> Bool {
  if self.is_frozen(place) { return false; }
  let root = self.root(place.base);
  let classes = Classes.of(place.access.class);
  if !self.is_private(root) { return writes.shared.meets(classes); }
  writes.roots >> root.index as Int & 1 != 0 && writes.private.meets(classes)
}

pub fn Memory.may_overlap(&self, left: Place, right: Place) -> Bool {
  if left.base == right.base {
    let distance = right.access.offset as Int - left.access.offset as Int;
    return distance < left.access.format.size() && -distance < right.access.format.size();
  }
  let left_root = self.root(left.base);
  let right_root = self.root(right.base);
  if left_root != right_root {
    if self.is_private(left_root) || self.is_private(right_root) { return false; }
    if self.is_frozen(left) || self.is_frozen(right) { return false; }
  }
  let left_class = left.access.class;
  let right_class = right.access.class;
  left_class == right_class || left_class == ANY_CLASS || right_class == ANY_CLASS
}

/// Whether the place can be read anywhere in the function without a fault.
pub fn Memory.is_readable(&self, function: &Function, callees: &Callees, place: Place) -> Bool {
  let size = match function.values[place.base].op {
    Op.Parameter | Op.SlotAddress(_) => self.roots[self.root(place.base)].size,
    Op.SymbolAddress(symbol) | Op.ThreadAddress(symbol) => {
      if callees.program.symbols[symbol].definition is Definition.Data(data) {
        data.size
      } else {
        0
      }
    }
    _ => 0,
  };
  place.access.offset >= 0 && place.access.offset as Int + place.access.format.size() <= size
}

/// The function's effects, for its callers. For a function that calls itself, they are the least
/// that are true when its own calls are taken to have them.
pub fn Memory.summarise(&mut self, function: &Function, callees: &Callees, is_recursive: Bool) {
  self.own_effects = NO_EFFECTS;
  loop {
    self.analyse(function, callees);
    var effects = self.own_effects;
    for index in 0..function.signature.parameters.len().min(64) {
      if self.roots.items[index + 1].escapes { effects.captured |= 1 << index; }
    }
    for block in function.layout {
      if function.never_leaves(block) { continue; }
      for value in function.body(block) {
        if self.uses_memory(function, callees, value) { effects.uses_memory = true; }
        if !function.values[value].op.is_removable() {
          self.add_effects(&mut effects, function, callees, value);
        }
      }
    }
    let is_stable = effects == self.own_effects;
    self.own_effects = effects;
    if is_stable || !is_recursive { return; }
  }
}

fn Memory.uses_memory(&self, function: &Function, callees: &Callees, value: Value) -> Bool {
  let instruction = &function.values[value];
  match instruction.op {
    Op.Call(_) => self.effects_of(function, callees, instruction.first).uses_memory,
    Op.Output(_) => false,
    Op.ReturnSlot => true,
    _ => !instruction.op.is_pure() && !instruction.op.is_terminator(),
  }
}

fn Memory.add_effects(
  &self,
  effects: &mut Effects,
  function: &Function,
  callees: &Callees,
  value: Value,
) {
  let instruction = &function.values[value];
  match instruction.op {
    Op.Store(access) if !access.is_volatile => {
      self.add_write(effects, instruction.first, Classes.of(access.class));
    }
    Op.CopyMemory(false) | Op.MoveMemory(false) | Op.FillMemory(false) => {
      self.add_write(effects, instruction.first, ALL_CLASSES);
    }
    Op.Call(run) => {
      let called = self.effects_of(function, callees, instruction.first);
      effects.shared = effects.shared.with(called.shared);
      for index in 0..run.len() {
        if !called.writes_through(index) { continue; }
        self.add_write(effects, function.operands.at(run, index), called.through_parameters);
      }
    }
    _ => effects.shared = effects.shared.with(self.writes(function, callees, value).shared),
  }
}

fn Memory.add_write(&self, effects: &mut Effects, address: Value, classes: Classes) {
  let id = self.root(address);
  let root = self.roots[id];
  if root.kind is Kind.Slot { return; }
  if root.escapes || id.index > 64 {
    effects.shared = effects.shared.with(classes);
  } else {
    effects.written |= 1 << (id.index as Int - 1);
    effects.through_parameters = effects.through_parameters.with(classes);
  }
}
