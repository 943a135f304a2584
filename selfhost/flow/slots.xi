// The views inside a type, numbered. Each *slot* is what Rust would give a lifetime of its own.
//
//   type Context = { program: &Program; out: &mut Vec[Int]; }
//   &mut Context      slot 0: the borrow itself;  1: program;  2: out     (1 and 2 are behind 0)
//
// A function value has a slot too, as its captures may be views, and so has a closure whose
// captures may be lent. A heap container or a cell has
// none, so whatever goes into one must borrow nothing.
module selfhost.flow.slots

use selfhost.check.program.Program;
use selfhost.support.table.Table;
use selfhost.types.shape.Progress;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// A type with more slots than this, or with no end of them, has all merged into one.
const MOST_SLOTS: Int = 60;

/// Each set has a bit for each slot.
pub type Slots = {
  count: Int;
  is_merged: Bool;
  /// `&mut` borrows.
  mutable: Int;
  slices: Int;
  /// The others that may be written through: iterators, and merged slots.
  mixed: Int;
  functions: Int;
  /// Those that lie behind a borrow, and those behind a shared one.
  behind: Int;
  sealed: Int;
}

pub const NO_SLOTS: Slots = Slots{
  count: 0,
  is_merged: false,
  mutable: 0,
  slices: 0,
  mixed: 0,
  functions: 0,
  behind: 0,
  sealed: 0,
};

const ONE_SLOT: Slots = Slots{ count: 1, ..NO_SLOTS };

pub fn has_bit(set: Int, position: Int) -> Bool { (set >> position) & 1 != 0 }

/// The slots that may be written through.
pub fn Slots.exclusive(&self) -> Int { self.mutable | self.slices | self.mixed }

fn Slots.then(&self, rest: Slots) -> Slots {
  if rest.count == 0 { return *self; }
  let shift = self.count;
  if self.is_merged || shift + rest.count > MOST_SLOTS {
    return merged(self.exclusive() | rest.exclusive() != 0);
  }
  Slots{
    count: shift + rest.count,
    is_merged: false,
    mutable: self.mutable | rest.mutable << shift,
    slices: self.slices | rest.slices << shift,
    mixed: self.mixed | rest.mixed << shift,
    functions: self.functions | rest.functions << shift,
    behind: self.behind | rest.behind << shift,
    sealed: self.sealed | rest.sealed << shift,
  }
}

/// Some of what a merged slot stands for lies behind the rest.
fn merged(is_exclusive: Bool) -> Slots {
  Slots{ is_merged: true, mixed: is_exclusive as Int, functions: 1, behind: 1, ..ONE_SLOT }
}

/// The slots of a borrow of something with these.
pub fn Slots.borrowed(&self, mutable: Bool) -> Slots {
  let all = (1 << self.count) - 1;
  let sealed = if mutable { self.sealed } else { all };
  Slots{ mutable: mutable as Int, ..ONE_SLOT }.then(Slots{ behind: all, sealed: sealed, ..*self })
}

/// The position of the field that says a closure does not own its captures, if it has one. Like the
/// closure, that field has no name.
pub fn lent_flag(types: &Types, id: TypeId) -> Option[Int] {
  if !(types.kind(id) is Type.Closure(_)) { return None; }
  let variant = types.variants_of(id).first()?;
  let fields = types.fields.slice(variant.fields);
  if fields.last()?.name == variant.name { Some(fields.len() - 1) } else { None }
}

/// True if a `&mut` lies in the value itself.
pub fn holds_mutable_borrow(types: &Types, id: TypeId) -> Bool {
  if !types.shape(id).is_view { return false; }
  match types.kind(id) {
    Type.Borrow(_, mutable) => return mutable,
    Type.Array(element, _) => return holds_mutable_borrow(types, element),
    _ => {}
  }
  for variant in types.variants_of(id) {
    for field in types.fields.slice(variant.fields) {
      if holds_mutable_borrow(types, field.type_id) { return true; }
    }
  }
  false
}

type Numbering = {
  program: &Program;
  slots: Table[TypeId, Slots];
  progress: Table[TypeId, Progress];
}

pub fn number_slots(program: &Program) -> Table[TypeId, Slots] {
  let count = program.types.entries.len();
  var numbering = Numbering{
    program: program,
    slots: Table[TypeId, Slots].filled(count, NO_SLOTS),
    progress: Table[TypeId, Progress].filled(count, Progress.Pending),
  };
  for id in program.types.entries.ids() { numbering.of(id); }
  numbering.slots
}

fn Numbering.of(&mut self, id: TypeId) -> Slots {
  match self.progress[id] {
    Progress.Done => {}
    Progress.Started => {
      // Only a declared type can close a cycle, so the walk goes on until it meets that again.
      if self.program.types.data_of(id).is_none() { return self.compute(id); }
      self.slots[id] = merged(true);
    }
    Progress.Pending => {
      self.progress[id] = Progress.Started;
      let slots = self.compute(id);
      if !self.slots[id].is_merged { self.slots[id] = slots; }
      self.progress[id] = Progress.Done;
    }
  }
  self.slots[id]
}

fn Numbering.compute(&mut self, id: TypeId) -> Slots {
  let types = &self.program.types;
  match types.kind(id) {
    Type.Borrow(target, mutable) => self.of(target).borrowed(mutable),
    Type.Function(_, _) | Type.Dyn(_, _) => Slots{ functions: 1, ..ONE_SLOT },
    Type.Array(element, _) => self.of(element),
    Type.Data(data, arguments) if data == self.program.known.slice => {
      let borrowed = self.of(types.lists.at(arguments, 0)).borrowed(true);
      if borrowed.is_merged { return borrowed; }
      Slots{ mutable: borrowed.mutable & ~1, slices: borrowed.slices | 1, ..borrowed }
    }
    Type.Data(data, _) if types.data[data].is_view => {
      // A copyable view, such as an iterator, is exclusive if it hands out `&mut` borrows.
      self.with_fields(Slots{ mixed: types.shape(id).is_bitwise as Int, ..ONE_SLOT }, id)
    }
    Type.Data(data, _) if types.data[data].is_cell || types.data[data].is_owning => NO_SLOTS,
    Type.Closure(_) if lent_flag(types, id).is_some() => {
      self.with_fields(NO_SLOTS, id).then(Slots{ functions: 1, ..ONE_SLOT })
    }
    _ => self.with_fields(NO_SLOTS, id),
  }
}

fn Numbering.with_fields(&mut self, own: Slots, id: TypeId) -> Slots {
  let types = &self.program.types;
  var slots = own;
  if !types.shape(id).is_view && types.shape(id).is_bitwise { return slots; }
  for variant in types.variants_of(id) {
    for field in types.fields.slice(variant.fields) { slots = slots.then(self.of(field.type_id)); }
  }
  slots
}
