// Writes the debts into a graph: each debtor's flag, its payments, and the hidden arguments of each
// call on credit. Those follow the others: a flag for each parameter that may be in debt, and then
// the address of one for the result, which the caller has cleared.
module selfhost.flow.debts.flags

use selfhost.check.program.Program;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.debts.entries.Entry;
use selfhost.flow.debts.entries.Owed;
use selfhost.flow.debts.entries.find_mixed;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.debts.masks.Debt;
use selfhost.flow.debts.masks.Masks;
use selfhost.flow.debts.masks.NO_DEBT;
use selfhost.flow.debts.parts.ELEMENTS;
use selfhost.flow.debts.parts.WHOLLY;
use selfhost.flow.debts.transfers.Manner;
use selfhost.flow.debts.transfers.Transfer;
use selfhost.flow.debts.vectors.VECTOR_LENGTH;
use selfhost.flow.drops.after;
use selfhost.flow.drops.before;
use selfhost.flow.drops.home_of;
use selfhost.flow.drops.new_flag;
use selfhost.flow.drops.start_of;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.groups.Groups;
use selfhost.flow.shown.Credit;
use selfhost.types.types.INT;

/// Where the statements go that a function starts with.
const START: Int32 = 0;

pub type Flags = { by_debtor: Map[PlaceId, Debt]; }

pub fn Flags.none() -> Flags { Flags{ by_debtor: Map[PlaceId, Debt].new() } }

pub type Writer = {
  program: &Program;
  facts: &Facts;
  masks: Masks;
  additions: &mut Groups[Statement];
  flags: Flags;
}

pub fn Writer.write(
  &mut self,
  accesses: &Accesses,
  debts: &Debts,
  entries: Slice[Entry],
  credit: &Credit,
) {
  let mixed = find_mixed(&*self.masks.graph, debts, entries);
  for debtor in debts.debtors {
    let debt = self.new_debt(debtor.root, mixed.contains(&debtor.root));
    self.flags.by_debtor.insert(debtor.root, debt);
    self.masks.graph.places[debtor.root].varies = true;
    self.masks.forget(debt, WHOLLY);
    let home = home_of(&*self.masks.graph, accesses, debtor.root);
    self.put_at(start_of(&*self.masks.graph, accesses, home));
  }
  for debtor in debts.debtors {
    for payment in debtor.payments {
      var excuse: Option[Operand] = None;
      if payment.unless is Some(unless) && debts.has(unless.lender) {
        excuse = Some(self.masks.all_of(self.debt_of(unless.lender), unless.parts));
      }
      self.masks.pay(debtor.root, self.debt_of(debtor.root), payment.parts, excuse);
      self.put_at(before(payment.before));
    }
  }
  self.receive(credit);
  for entry in entries { self.enter(&entry); }
}

/// Gives the statements in hand their position.
fn Writer.put_at(&mut self, position: Int32) {
  for statement in self.masks.statements { self.additions.add(position, statement); }
  self.masks.statements.clear();
}

fn Writer.new_debt(&mut self, root: PlaceId, is_mixed: Bool) -> Debt {
  let count = self.facts.part_count(self.program, self.masks.graph.type_of(root));
  let flag = Operand.Place(new_flag(self.masks.graph, INT));
  Debt{ flag, count, is_mixed: is_mixed && count > 1 }
}

fn Writer.debt_of(&self, root: PlaceId) -> Debt { self.flags.by_debtor.get_or(&root, NO_DEBT) }

/// `root` has just been given a value that owes `debt`.
fn Writer.inherit(&mut self, root: PlaceId, debt: Debt, may_stay: Bool) {
  let own = self.debt_of(root);
  if may_stay && own != NO_DEBT { return self.masks.set(own, debt.flag); }
  if debt != NO_DEBT { self.masks.copy(root, debt, WHOLLY); }
  self.masks.forget(own, WHOLLY);
}

fn Writer.receive(&mut self, credit: &Credit) {
  for position in credit.positions() {
    let owed = self.masks.graph.add_root(Step.Temporary, INT);
    self.masks.graph.hidden_parameters.push(owed);
    self.inherit(parameter_place(position), Debt.uniform(Operand.Place(owed)), true);
  }
  self.put_at(START);
  if credit.result.is_none() { return; }
  let address = self.masks.graph.add_root(Step.Address(true), INT);
  self.masks.graph.hidden_parameters.push(address);
  let debt = self.debt_of(RESULT);
  if debt == NO_DEBT { return; }
  let flag = if credit.is_mixed { debt.flag } else { self.masks.even_out(RESULT, debt) };
  let answer = self.masks.graph.add_part(address, Step.Deref, INT);
  self.masks.add(answer, Action.Use(flag));
  let graph = &*self.masks.graph;
  self.put_at(before(graph.last(graph.order[graph.order.len() - 1])));
}

fn Writer.enter(&mut self, entry: &Entry) {
  let id = entry.statement;
  let place = self.masks.graph.statements[id].place;
  var hidden = Vec[Operand].new();
  for position in entry.credit.positions() {
    hidden.push(match self.masks.graph.operand_of(id, position) {
      Operand.Place(argument) => self.masks.even_out(argument, self.debt_of(argument)),
      _ => NO_DEBT.flag,
    });
  }
  self.put_at(before(id));
  match entry.owed {
    Owed.Nothing => self.masks.forget(self.debt_of(place), WHOLLY),
    Owed.Copy(source) => {
      self.masks.graph.statements[id].action = Action.Share(source);
      self.masks.set(self.debt_of(place), Operand.Bits(WHOLLY));
    }
    Owed.AsMuchAs(transfer) => self.hand_on(id, &transfer),
    Owed.AsTheCallSays(may_stay) => {
      let answer = self.new_debt(place, entry.credit.is_mixed);
      hidden.push(self.address_of_cleared(answer));
      self.put_at(before(id));
      self.inherit(place, answer, may_stay);
    }
  }
  if entry.replaced != 0 {
    self.masks.forget(self.debt_of(self.masks.graph.root(place)), entry.replaced);
  }
  self.put_at(after(id));
  let graph = &mut *self.masks.graph;
  if graph.statements[id].action is Action.Call(_, arguments) | Action.CallValue(_, arguments)
  | Action.CallDyn(_, arguments) {
    var all = graph.operands.slice(arguments).to_vec();
    all.extend(&hidden);
    arguments = graph.operands.add(&all);
  }
}

fn Writer.address_of_cleared(&mut self, debt: Debt) -> Operand {
  let address = self.masks.graph.add_root(Step.Address(true), INT);
  self.masks.forget(debt, WHOLLY);
  if debt.flag is Operand.Place(flag) {
    self.masks.graph.places[flag].is_borrowed = true;
    self.masks.add(address, Action.Borrow(flag, true));
  }
  Operand.Place(address)
}

fn Writer.hand_on(&mut self, id: StatementId, transfer: &Transfer) {
  let own = self.debt_of(transfer.receiver);
  let givers = &transfer.givers;
  var position = before(id);
  let debt = match transfer.manner {
    Manner.Moved(source) => {
      let extent = self.facts.extent_of(self.program, &*self.masks.graph, source);
      self.masks.share_of(self.debt_of(givers[0]), source, extent)
    }
    Manner.Popped(vector) => {
      let extent = self.facts.extent_of(self.program, &*self.masks.graph, vector);
      Debt.uniform(self.masks.bit(self.debt_of(givers[0]), extent.first + 1))
    }
    _ if own == NO_DEBT => {
      for giver in givers { self.masks.pay(giver, self.debt_of(giver), WHOLLY, None); }
      NO_DEBT
    }
    Manner.Fields if own.is_mixed => Debt{ flag: self.owed_by_fields(id), ..own },
    Manner.Fields | Manner.Together => Debt.uniform(self.owed_by_all(givers, Operand.Bits(WHOLLY))),
    Manner.Listed => self.as_elements(self.owed_by_all(givers, Operand.Bits(WHOLLY))),
    Manner.Pushed => {
      position = before(StatementId{ index: id.index - 1 });
      let all = self.owed_by_all(givers, self.takes_elements_in_debt(transfer.receiver));
      self.masks.pay(transfer.receiver, own, WHOLLY, Some(all));
      self.as_elements(all)
    }
  };
  self.put_at(position);
  self.inherit(transfer.receiver, debt, true);
}

/// For a `Construct`. The bits of constants, and of other variants, stay set.
fn Writer.owed_by_fields(&mut self, id: StatementId) -> Operand {
  let statement = self.masks.graph.statements[id];
  let whole = self.masks.graph.type_of(statement.place);
  var flag = Operand.Bits(WHOLLY);
  if statement.action is Action.Construct(variant, fields) {
    for index in 0..fields.len() {
      if self.masks.graph.operands.at(fields, index) is Operand.Place(part) {
        let first = self.facts.first_part(self.program, whole, variant, index);
        let count = self.facts.part_count(self.program, self.masks.graph.type_of(part));
        if count > 0 { flag = self.masks.place(flag, self.debt_of(part), first, count); }
      }
    }
  }
  flag
}

/// Whether the `givers` are all wholly in debt, and `may_stay` so. If not, they pay now.
fn Writer.owed_by_all(&mut self, givers: Slice[PlaceId], may_stay: Operand) -> Operand {
  var all = may_stay;
  for giver in givers { all = self.masks.both(all, self.masks.wholly(self.debt_of(giver))); }
  for giver in givers {
    let debt = self.debt_of(giver);
    if debt.is_mixed || all != debt.flag { self.masks.pay(giver, debt, WHOLLY, Some(all)); }
  }
  all
}

fn Writer.as_elements(&mut self, owed: Operand) -> Debt {
  Debt{ flag: self.masks.both(owed, Operand.Bits(ELEMENTS)), count: 2, is_mixed: true }
}

/// Whether a vector has its own storage, and owns none of the elements there.
fn Writer.takes_elements_in_debt(&mut self, vector: PlaceId) -> Operand {
  let debt = self.debt_of(vector);
  let length = Operand.Place(self.masks.graph.add_part(vector, Step.Field(0, VECTOR_LENGTH), INT));
  let is_empty = self.masks.spread(self.masks.are_equal(length, Operand.Bits(0)));
  let owns_no_element = self.masks.either(is_empty, self.masks.bit(debt, 1));
  self.masks.both(owns_no_element, self.masks.inverse(self.masks.bit(debt, 0)))
}

/// Adds `statement` to the graph. A debtor's drop leaves out what is in debt.
pub fn Flags.emit(
  &self,
  program: &Program,
  facts: &Facts,
  graph: &mut Graph,
  statement: Statement,
) {
  var action = statement.action;
  if action is Action.Drop | Action.DropIf(_) | Action.Release | Action.ReleaseIf(_)
    && self.by_debtor.get(&graph.root(statement.place)) is Some(whole)
  {
    let extent = facts.extent_of(program, &*graph, statement.place);
    var masks = Masks.new(graph);
    action = masks.end_what_is_owned(action, masks.share_of(whole, statement.place, extent));
    for added in masks.statements {
      masks.graph.statements.add(Statement{ span: statement.span, ..added });
    }
  }
  graph.statements.add(Statement{ action, ..statement });
}
