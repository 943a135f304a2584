// Writes the debts into a graph: each debtor's flag, its payments, and the hidden arguments of each
// call on credit. Those follow the others: a flag for each parameter that may be in debt, and then
// the address of one for the result, which the caller has cleared.
module selfhost.flow.debts.flags

use selfhost.check.typed.BinaryOperator;
use selfhost.check.typed.UnaryOperator;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.accesses.Use;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.debts.transfers.givers;
use selfhost.flow.drops.after;
use selfhost.flow.drops.before;
use selfhost.flow.drops.home_of;
use selfhost.flow.drops.new_flag;
use selfhost.flow.drops.start_of;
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
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Credit;
use selfhost.source.span.NO_SPAN;
use selfhost.types.types.BOOL;

/// Where the statements go that a function starts with.
const START: Int32 = 0;

/// What a statement's root owes once it has its value.
enum Owed {
  Nothing,
  Copy(source: PlaceId),
  AsMuchAs(givers: Vec[PlaceId]),
  AsTheCallSays(may_stay: Bool),
}

/// A statement that writes a debtor, may write a debt, or calls on credit.
pub type Entry = { statement: StatementId; owed: Owed; credit: Credit; }

pub type Flags = { by_debtor: Map[PlaceId, PlaceId]; }

pub fn Flags.none() -> Flags { Flags{ by_debtor: Map[PlaceId, PlaceId].new() } }

type Writer = {
  graph: &mut Graph;
  additions: &mut Groups[Statement];
  flags: Map[PlaceId, PlaceId];
}

pub fn list_entries(scene: &Scene, findings: &Findings, debts: &Debts) -> Vec[Entry] {
  var entries = Vec[Entry].new();
  if debts.debtors.is_empty() && scene.facts.credits.is_empty() { return entries; }
  for id in scene.graph.statements.ids() {
    var entry = Entry{ statement: id, owed: Owed.Nothing, credit: Credit.none() };
    if scene.credit_of(id) is Some(credit) {
      entry.credit = credit.clone();
      if credit.result.is_some() { entry.owed = Owed.AsTheCallSays(debts.incurred.contains(&id)); }
    } elif debts.debtors.is_empty() {
      continue;
    } elif scene.graph.statements[id].action is Action.Take(source, _)
      && debts.incurred.contains(&id)
    {
      entry.owed = Owed.Copy(source);
    } elif givers(scene, findings, id).any(|root| debts.has(root)) {
      entry.owed = Owed.AsMuchAs(givers(scene, findings, id));
    } elif !is_written(scene, debts, id) {
      continue;
    }
    entries.push(entry);
  }
  entries
}

fn is_written(scene: &Scene, debts: &Debts, id: StatementId) -> Bool {
  let root = scene.graph.statements[id].place;
  debts.has(root) && scene.accesses.has(root, id, Use.Write)
}

pub fn write_flags(
  graph: &mut Graph,
  accesses: &Accesses,
  additions: &mut Groups[Statement],
  debts: &Debts,
  entries: Slice[Entry],
  credit: &Credit,
) -> Flags {
  var writer = Writer{ graph, additions, flags: Map[PlaceId, PlaceId].new() };
  for debtor in debts.debtors {
    let flag = new_flag(writer.graph);
    writer.flags.insert(debtor.root, flag);
    writer.graph.places[debtor.root].varies = true;
    let start = start_of(&*writer.graph, accesses, home_of(&*writer.graph, accesses, debtor.root));
    writer.add(start, flag, Action.Use(Operand.Flag(false)));
  }
  for debtor in debts.debtors {
    for payment in debtor.payments {
      writer.pay(debtor.root, payment.before, writer.flags.get(&payment.unless));
    }
  }
  writer.receive(credit);
  for entry in entries { writer.enter(&entry); }
  Flags{ by_debtor: writer.flags }
}

fn Writer.add(&mut self, position: Int32, place: PlaceId, action: Action) {
  self.additions.add(position, Statement{ action, place, span: NO_SPAN });
}

fn Writer.compute(&mut self, position: Int32, action: Action) -> PlaceId {
  let value = self.graph.add_root(Step.Temporary, BOOL);
  self.add(position, value, action);
  value
}

fn Writer.pay(&mut self, root: PlaceId, statement: StatementId, unless: Option[PlaceId]) {
  let (position, flag) = (before(statement), self.flags[root]);
  var (due, left) = (flag, Operand.Flag(false));
  if unless is Some(excuse) {
    left = Operand.Place(self.compute(position, both(flag, excuse)));
    due = self.compute(position, Action.Binary(BinaryOperator.BitXor, Operand.Place(flag), left));
  }
  self.add(position, root, Action.CloneIf(due));
  self.add(position, flag, Action.Use(left));
}

fn both(first: PlaceId, second: PlaceId) -> Action {
  Action.Binary(BinaryOperator.BitAnd, Operand.Place(first), Operand.Place(second))
}

/// `root` has just been given a value, which is in debt if `owed` is set.
fn Writer.inherit(&mut self, position: Int32, root: PlaceId, owed: PlaceId, may_stay: Bool) {
  if may_stay && self.flags.contains_key(&root) {
    return self.set_flag(position, root, Operand.Place(owed));
  }
  self.graph.places[root].varies = true;
  self.add(position, root, Action.CloneIf(owed));
  self.set_flag(position, root, Operand.Flag(false));
}

fn Writer.set_flag(&mut self, position: Int32, root: PlaceId, value: Operand) {
  if self.flags.get(&root) is Some(flag) { self.add(position, flag, Action.Use(value)); }
}

/// Whether all the `parts` are in debt. If not, those that are pay now.
fn Writer.owed_by_all(&mut self, id: StatementId, parts: Slice[PlaceId]) -> PlaceId {
  if parts.len() == 1 { return self.flags[parts[0]]; }
  var all = self.compute(
    before(id),
    Action.Use(Operand.Flag(parts.all(|part| self.flags.contains_key(&part)))),
  );
  for part in parts {
    if self.flags.get(&part) is Some(flag) { all = self.compute(before(id), both(all, flag)); }
  }
  for part in parts {
    if self.flags.contains_key(&part) { self.pay(part, id, Some(all)); }
  }
  all
}

fn Writer.receive(&mut self, credit: &Credit) {
  for position in credit.positions() {
    let owed = self.graph.add_root(Step.Temporary, BOOL);
    self.graph.hidden_parameters.push(owed);
    self.inherit(START, parameter_place(position), owed, true);
  }
  if credit.result.is_none() { return; }
  let address = self.graph.add_root(Step.Address(true), BOOL);
  self.graph.hidden_parameters.push(address);
  if self.flags.get(&RESULT) is Some(flag) {
    let last = self.graph.last(self.graph.order[self.graph.order.len() - 1]);
    let answer = self.graph.add_part(address, Step.Deref, BOOL);
    self.add(before(last), answer, Action.Use(Operand.Place(flag)));
  }
}

fn Writer.enter(&mut self, entry: &Entry) {
  let id = entry.statement;
  let root = self.graph.statements[id].place;
  var hidden = Vec[Operand].new();
  for position in entry.credit.positions() {
    hidden.push(match self.graph.operand_of(id, position) {
      Operand.Place(argument) if self.flags.get(&argument) is Some(flag) => Operand.Place(flag),
      _ => Operand.Flag(false),
    });
  }
  match entry.owed {
    Owed.Nothing => self.set_flag(after(id), root, Operand.Flag(false)),
    Owed.Copy(source) => {
      self.graph.statements[id].action = Action.Use(Operand.Place(source));
      self.set_flag(after(id), root, Operand.Flag(true));
    }
    Owed.AsMuchAs(from) => self.inherit(after(id), root, self.owed_by_all(id, &from), true),
    Owed.AsTheCallSays(may_stay) => {
      let answer = new_flag(self.graph);
      self.inherit(after(id), root, answer, may_stay);
      hidden.push(Operand.Place(self.address_of_cleared(answer, before(id))));
    }
  }
  if self.graph.statements[id].action is Action.Call(_, arguments) | Action.CallValue(_, arguments)
  | Action.CallDyn(_, arguments) {
    var all = self.graph.operands.slice(arguments).to_vec();
    all.extend(&hidden);
    arguments = self.graph.operands.add(&all);
  }
}

fn Writer.address_of_cleared(&mut self, flag: PlaceId, position: Int32) -> PlaceId {
  let address = self.graph.add_root(Step.Address(true), BOOL);
  self.graph.places[flag].is_borrowed = true;
  self.add(position, flag, Action.Use(Operand.Flag(false)));
  self.add(position, address, Action.Borrow(flag, true));
  address
}

/// Adds `statement` to the graph. A debtor's drop is skipped while it is in debt.
pub fn Flags.emit(&self, graph: &mut Graph, statement: Statement) {
  var action = statement.action;
  if action is Action.Drop | Action.DropIf(_) | Action.Release | Action.ReleaseIf(_)
    && self.by_debtor.get(&graph.root(statement.place)) is Some(flag)
  {
    var owns = compute(graph, statement, Action.Unary(UnaryOperator.Not, Operand.Place(flag)));
    if action is Action.DropIf(holds) | Action.ReleaseIf(holds) {
      owns = compute(graph, statement, both(owns, holds));
    }
    action = if action is Action.Drop | Action.DropIf(_) {
      Action.DropIf(owns)
    } else {
      Action.ReleaseIf(owns)
    };
  }
  graph.statements.add(Statement{ action, ..statement });
}

fn compute(graph: &mut Graph, next: Statement, action: Action) -> PlaceId {
  let place = graph.add_root(Step.Temporary, BOOL);
  graph.statements.add(Statement{ action, place, span: next.span });
  place
}
