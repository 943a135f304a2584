// Adds the statements that work out flags, and that pay by them.
//
// A flag has a bit for each part that is in debt. That of a root which is never *mixed* has all its
// bits the same, and so takes less code to heed.
module selfhost.flow.debts.masks

use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.UnaryOperator;
use selfhost.flow.debts.parts.Extent;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.parts.bits;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.Step;
use selfhost.source.span.NO_SPAN;
use selfhost.types.types.BOOL;
use selfhost.types.types.INT;
use selfhost.types.types.TypeId;

/// What a value owes. `count` is the number of its parts.
pub type Debt = { flag: Operand; count: Int32; is_mixed: Bool; }

pub const NO_DEBT: Debt = Debt{ flag: Operand.Bits(0), count: 1, is_mixed: false };

/// `flag` is all ones or all zeros.
pub fn Debt.uniform(flag: Operand) -> Debt { Debt{ flag, ..NO_DEBT } }

/// Some statements for one point of a graph.
pub type Masks = { graph: &mut Graph; statements: Vec[Statement]; }

pub fn Masks.new(graph: &mut Graph) -> Masks { Masks{ graph, statements: Vec[Statement].new() } }

pub fn Masks.add(&mut self, place: PlaceId, action: Action) {
  self.statements.push(Statement{ action, place, span: NO_SPAN });
}

fn Masks.compute(&mut self, type_id: TypeId, action: Action) -> Operand {
  let value = self.graph.add_root(Step.Temporary, type_id);
  self.add(value, action);
  Operand.Place(value)
}

fn Masks.combine(&mut self, operator: BinaryOperator, left: Operand, right: Operand) -> Operand {
  self.compute(INT, Action.Binary(operator, left, right))
}

pub fn Masks.both(&mut self, left: Operand, right: Operand) -> Operand {
  if left == Operand.Bits(WHOLLY) { return right; }
  self.combine(BinaryOperator.BitAnd, left, right)
}

pub fn Masks.either(&mut self, left: Operand, right: Operand) -> Operand {
  self.combine(BinaryOperator.BitOr, left, right)
}

pub fn Masks.inverse(&mut self, mask: Operand) -> Operand {
  self.compute(INT, Action.Unary(UnaryOperator.Not, mask))
}

/// A `Bool`.
pub fn Masks.are_equal(&mut self, left: Operand, right: Operand) -> Operand {
  self.compute(BOOL, Action.Binary(BinaryOperator.Equal, left, right))
}

/// All ones if the `Bool` is true.
pub fn Masks.spread(&mut self, truth: Operand) -> Operand {
  self.compute(INT, Action.Unary(UnaryOperator.Negate, self.compute(INT, Action.Convert(truth))))
}

/// All ones if the part is in debt.
pub fn Masks.bit(&mut self, debt: Debt, part: Int32) -> Operand {
  if !debt.is_mixed { return debt.flag; }
  let raised = self.combine(BinaryOperator.ShiftLeft, debt.flag, Operand.Bits(63 - part));
  self.combine(BinaryOperator.ShiftRight, raised, Operand.Bits(63))
}

/// All ones if every part is in debt.
pub fn Masks.wholly(&mut self, debt: Debt) -> Operand { self.all_of(debt, bits(0, debt.count)) }

pub fn Masks.all_of(&mut self, debt: Debt, parts: Int32) -> Operand {
  if !debt.is_mixed { return debt.flag; }
  let filled = self.either(debt.flag, Operand.Bits(~parts));
  self.spread(self.are_equal(filled, Operand.Bits(WHOLLY)))
}

/// What `place` owes, of a root that owes `debt`.
pub fn Masks.share_of(&mut self, debt: Debt, place: PlaceId, extent: Extent) -> Debt {
  if !debt.is_mixed || self.graph.is_root(place) { return debt; }
  if extent.place != place || extent.count == 1 {
    return Debt.uniform(self.bit(debt, extent.first));
  }
  let flag = self.combine(BinaryOperator.ShiftRight, debt.flag, Operand.Bits(extent.first));
  Debt{ flag, count: extent.count, is_mixed: true }
}

/// `flag`, with the bits of `debt` in place of `count` set ones from `first` on.
pub fn Masks.place(&mut self, flag: Operand, debt: Debt, first: Int32, count: Int32) -> Operand {
  let others = Operand.Bits(~bits(first, count));
  if debt == NO_DEBT { return self.both(flag, others); }
  let shifted = if debt.is_mixed {
    self.combine(BinaryOperator.ShiftLeft, debt.flag, Operand.Bits(first))
  } else {
    debt.flag
  };
  self.both(flag, self.either(shifted, others))
}

/// Copies those of the `parts` of `root` that are in debt.
pub fn Masks.copy(&mut self, root: PlaceId, debt: Debt, parts: Int32) {
  self.graph.places[root].varies = true;
  self.add(root, Action.CloneOwed(debt.flag, if debt.is_mixed { Some(parts) } else { None }));
}

pub fn Masks.set(&mut self, debt: Debt, value: Operand) {
  if debt.flag is Operand.Place(flag) { self.add(flag, Action.Use(value)); }
}

/// Pays for the `parts` of `root`, unless there is an `excuse` and that is all ones.
pub fn Masks.pay(&mut self, root: PlaceId, debt: Debt, parts: Int32, excuse: Option[Operand]) {
  if debt == NO_DEBT { return; }
  match excuse {
    Some(mask) => {
      let due = self.both(debt.flag, self.inverse(mask));
      self.copy(root, Debt{ flag: due, ..debt }, WHOLLY);
      self.set(debt, self.both(debt.flag, mask));
    }
    None => {
      self.copy(root, debt, parts);
      self.forget(debt, parts);
    }
  }
}

pub fn Masks.forget(&mut self, debt: Debt, parts: Int32) {
  self.set(
    debt,
    if parts == WHOLLY { Operand.Bits(0) } else { self.both(debt.flag, Operand.Bits(~parts)) },
  );
}

/// Pays all, unless all is owed, and gives the flag as one that is not mixed.
pub fn Masks.even_out(&mut self, root: PlaceId, debt: Debt) -> Operand {
  let wholly = self.wholly(debt);
  if debt.is_mixed { self.pay(root, debt, WHOLLY, Some(wholly)); }
  wholly
}

/// What a drop or a release becomes, of a value that owes `debt`.
pub fn Masks.end_what_is_owned(&mut self, end: Action, debt: Debt) -> Action {
  var holds = Operand.Flag(true);
  if end is Action.DropIf(flag) | Action.ReleaseIf(flag) { holds = Operand.Place(flag); }
  if debt.is_mixed { return Action.DropOwned(debt.flag, holds); }
  let owns = self.graph.add_root(Step.Temporary, BOOL);
  self.add(
    owns,
    Action.Binary(BinaryOperator.BitAnd, self.are_equal(debt.flag, NO_DEBT.flag), holds),
  );
  if end is Action.Drop | Action.DropIf(_) { Action.DropIf(owns) } else { Action.ReleaseIf(owns) }
}
