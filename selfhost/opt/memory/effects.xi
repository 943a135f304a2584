// What code may write, in a few words that are cheap to join and to test.
module selfhost.opt.memory.effects

use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.AliasClass;

/// A set of alias classes that may hold more than was put in. Each class is one bit of each word,
/// so two classes are seldom taken for one another.
pub type Classes = { low: Int; high: Int; }

pub const NO_CLASSES: Classes = Classes{ low: 0, high: 0 };
pub const ALL_CLASSES: Classes = Classes{ low: -1, high: -1 };

pub fn Classes.of(class: AliasClass) -> Classes {
  if class == ANY_CLASS { return ALL_CLASSES; }
  let index = class.index as Int;
  Classes{ low: 1 << index, high: 1 << (index * 0x9e3779b1 >> 26) }
}

pub fn Classes.with(&self, other: Classes) -> Classes {
  Classes{ low: self.low | other.low, high: self.high | other.high }
}

pub fn Classes.meets(&self, other: Classes) -> Bool {
  self.low & other.low != 0 && self.high & other.high != 0
}

/// What part of a function may write. Memory is private if only one root reaches it (see `Memory`),
/// and `roots` has a bit for each such root that is written.
pub type Writes = { shared: Classes; private: Classes; roots: Int; }

pub const NO_WRITES: Writes = Writes{ shared: NO_CLASSES, private: NO_CLASSES, roots: 0 };
pub const ALL_WRITES: Writes = Writes{ shared: ALL_CLASSES, private: ALL_CLASSES, roots: -1 };

pub fn Writes.with(&self, other: Writes) -> Writes {
  Writes{
    shared: self.shared.with(other.shared),
    private: self.private.with(other.private),
    roots: self.roots | other.roots,
  }
}

pub fn Writes.is_empty(&self) -> Bool { self.shared.low | self.roots == 0 }

/// What a caller sees of a call that returns. The masks have a bit for each parameter.
pub type Effects = {
  /// Written through pointers that are not made from a parameter in `written`.
  shared: Classes;
  through_parameters: Classes;
  written: Int;
  /// The pointers that the callee may keep, return, or use in ways that were not followed.
  captured: Int;
  /// Whether it may touch memory at all. If not, its arguments alone decide its results.
  uses_memory: Bool;
}

pub const NO_EFFECTS: Effects = Effects{
  shared: NO_CLASSES,
  through_parameters: NO_CLASSES,
  written: 0,
  captured: 0,
  uses_memory: false,
};

pub const ANY_EFFECTS: Effects = Effects{
  shared: ALL_CLASSES,
  through_parameters: NO_CLASSES,
  written: 0,
  captured: -1,
  uses_memory: true,
};

pub fn Effects.captures(&self, parameter: Int) -> Bool {
  parameter >= 64 || self.captured >> parameter & 1 != 0
}

pub fn Effects.writes_through(&self, parameter: Int) -> Bool {
  parameter < 64 && self.written >> parameter & 1 != 0
}
