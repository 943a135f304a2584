// What a signature does not say: which of a function's values share their bytes, and with what.
module selfhost.flow.shown

use selfhost.check.typed.GlobalId;
use selfhost.flow.summaries.is_lent;
use selfhost.flow.views.add_new;

/// In place of a field's number.
pub const WHOLE: Int32 = -1;

/// What lies behind one of an operand's slots, or one field of the struct that does.
pub type Sight = { position: Int; offset: Int; field: Int32; }

/// What a result may be part of. A value is the position of an operand that is no borrow. With
/// `is_in_cell`, it may be part of what a `RefCell` there holds.
pub type Shown = { sights: Vec[Sight]; values: Vec[Int]; globals: Vec[GlobalId]; is_in_cell: Bool; }

/// What may be in debt as it passes through a call: a bit for each such operand, and the result.
/// If `is_mixed`, the result may be so only in part. An open credit is only an offer, and lets the result be part of anything.
pub type Credit = { parameters: Int; result: Option[Shown]; is_mixed: Bool; is_open: Bool; }

pub fn Shown.nothing() -> Shown {
  Shown{
    sights: Vec[Sight].new(),
    values: Vec[Int].new(),
    globals: Vec[GlobalId].new(),
    is_in_cell: false,
  }
}

pub fn Shown.len(&self) -> Int {
  self.sights.len() + self.values.len() + self.globals.len() + self.is_in_cell as Int
}

pub fn Sight.whole(position: Int, offset: Int) -> Sight { Sight{ position, offset, field: WHOLE } }

pub fn Shown.add_sight(&mut self, sight: Sight) {
  if !self.sights.contains(&Sight{ field: WHOLE, ..sight }) { add_new(&mut self.sights, sight); }
}

pub fn Shown.add_global(&mut self, global: GlobalId) { add_new(&mut self.globals, global); }

/// False if `other` adds nothing.
pub fn Shown.absorb(&mut self, other: &Shown) -> Bool {
  let count = self.len();
  for sight in other.sights { self.add_sight(sight); }
  for value in other.values { add_new(&mut self.values, value); }
  for global in other.globals { self.add_global(global); }
  self.is_in_cell = self.is_in_cell || other.is_in_cell;
  self.len() > count
}

pub fn Credit.none() -> Credit {
  Credit{ parameters: 0, result: None, is_mixed: false, is_open: false }
}

pub fn Credit.is_none(&self) -> Bool { self.parameters == 0 && self.result.is_none() }

pub fn Credit.has_parameter(&self, position: Int) -> Bool { is_lent(self.parameters, position) }

/// Of the operands that may be in debt.
pub fn Credit.positions(&self) -> Vec[Int] {
  var positions = Vec[Int].new();
  var position = 0;
  while self.parameters >> position != 0 {
    if self.has_parameter(position) { positions.push(position); }
    position += 1;
  }
  positions
}

/// True if the callers expect a result that is part of `sources`.
pub fn Credit.allows(&self, sources: &Shown) -> Bool {
  self.result is Some(shown) && (self.is_open || !shown.clone().absorb(sources))
}

/// False if `other` adds nothing.
pub fn Credit.absorb(&mut self, other: &Credit) -> Bool {
  var has_grown = other.parameters & ~self.parameters != 0 || (other.is_mixed && !self.is_mixed);
  self.parameters |= other.parameters;
  self.is_mixed = self.is_mixed || other.is_mixed;
  if other.result is Some(added) {
    if self.result.is_none() {
      has_grown = true;
      self.result = Some(Shown.nothing());
    }
    if self.result is Some(shown) && shown.absorb(&added) { has_grown = true; }
  }
  has_grown
}
