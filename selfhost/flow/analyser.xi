// Makes the finished graph of one instance at a time, and finds its ownership problems.
//
//   build -> moves -> borrows -> lending -> debts -> drops
//
// The borrow check may turn a move back into a copy, and lending may leave out either, so the drops
// come last. A body with no owner and no view is finished as soon as it is built.
module selfhost.flow.analyser

use selfhost.check.program.Program;
use selfhost.check.typed.Intrinsic;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.attempts;
use selfhost.flow.bindings.Forms;
use selfhost.flow.borrows.check_borrows;
use selfhost.flow.builder.build;
use selfhost.flow.debts.entries.find_mixed;
use selfhost.flow.debts.entries.list_entries;
use selfhost.flow.debts.flags.Flags;
use selfhost.flow.debts.flags.Writer;
use selfhost.flow.debts.ledger.Debts;
use selfhost.flow.debts.ledger.find_debts;
use selfhost.flow.debts.masks.Masks;
use selfhost.flow.drops.Drops;
use selfhost.flow.elements.may_be_seen;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.moves.Moves;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Credit;
use selfhost.flow.summaries.Summaries;
use selfhost.support.table.Ids;
use selfhost.types.types.InstanceId;
use xiom.mem;

pub type Analyser = {
  program: &Program;
  summaries: &Summaries;
  instance: InstanceId;
  graph: Graph;
  findings: Findings;
  accesses: Accesses;
  moves: Moves;
  loans: Loans;
  lending: Lending;
  drops: Drops;
  has_owners: Bool;
  spare: Vec[Statement];
}

pub fn Analyser.new(program: &Program, summaries: &Summaries) -> Analyser {
  Analyser{
    program: program,
    summaries: summaries,
    instance: InstanceId{ index: 0 },
    graph: Graph.new(),
    findings: Findings.new(),
    accesses: Accesses.new(),
    moves: Moves.new(),
    loans: Loans.new(),
    lending: Lending.new(),
    drops: Drops.new(),
    has_owners: false,
    spare: Vec[Statement].new(),
  }
}

/// Fills `graph` and `findings.problems`.
pub fn Analyser.analyse(&mut self, instance: InstanceId) {
  self.decide(instance);
  if self.has_owners { self.finish(); }
}

/// How much of the credit on `offer` would spare `instance` a copy.
pub fn Analyser.use_of(&mut self, instance: InstanceId, offer: &Credit) -> Credit {
  self.decide(instance);
  var used = Credit.none();
  let debts = self.find_debts(offer);
  for position in offer.positions() {
    if debts.has(parameter_place(position)) { used.parameters |= 1 << position; }
  }
  if debts.positions.get(&RESULT) is Some(position) {
    let scene = Scene.new(self.program, self.summaries, instance, &self.graph, &self.accesses);
    let entries = list_entries(&scene, &self.findings, &debts);
    used.result = Some(debts.debtors[position].shown);
    used.is_mixed = find_mixed(&self.graph, &debts, &entries).contains(&RESULT);
  }
  used
}

fn Analyser.find_debts(&mut self, credit: &Credit) -> Debts {
  if !self.has_owners || self.program.instances[self.instance].traits.lends || self.has_errors() {
    return Debts.new();
  }
  let scene = Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
  find_debts(&scene, &self.findings, &mut self.loans, &mut self.lending, credit)
}

fn Analyser.decide(&mut self, instance: InstanceId) {
  self.instance = instance;
  var forms = Forms.new(self.program, instance);
  var is_worth_trying = true;
  while is_worth_trying {
    self.attempt(&forms);
    is_worth_trying = false;
    let scene = Scene.new(self.program, self.summaries, instance, &self.graph, &self.accesses);
    for problem in self.findings.problems {
      if forms.reconsider(&scene, &problem) { is_worth_trying = true; }
    }
  }
  // A getter's callers rely on the graph that was written.
  if !self.has_owners || self.summaries.facts.is_lender(instance) { return; }
  self.spare_copies(&mut forms);
}

pub fn Analyser.has_errors(&self) -> Bool {
  for problem in self.findings.problems {
    let shape = self.program.types.shape(self.graph.type_of(problem.place));
    if problem.fault != Fault.UsedAfterMove || shape.is_unique() { return true; }
  }
  false
}

pub fn Analyser.attempt(&mut self, forms: &Forms) {
  let needs = build(self.program, &self.summaries.facts, self.instance, forms, &mut self.graph);
  self.has_owners = needs.owners || self.summaries.facts.credits.contains_key(&self.instance);
  self.findings.problems.clear();
  if self.has_owners || needs.views || needs.assignments {
    self.study(self.has_owners || needs.assignments);
  }
}

pub fn Analyser.study(&mut self, has_moves: Bool) {
  let summaries = self.summaries;
  self.findings.reset(&self.graph);
  self.accesses.fill(self.program, summaries, self.instance, &self.graph);
  let scene = Scene.new(self.program, summaries, self.instance, &self.graph, &self.accesses);
  if has_moves { self.moves.decide(&scene, &mut self.findings); }
  if self.has_owners { self.drops.find_needless(&scene, &mut self.findings); }
  self.loans.fill(&scene);
  check_borrows(&scene, &mut self.loans, &mut self.findings);
  if !self.has_owners { return; }
  self.lending.decide(&scene, &mut self.loans, &mut self.findings);
}

/// Gives each statement its fate, and puts in those that the drops have added.
fn Analyser.finish(&mut self) {
  let credit = self.summaries.facts.own_credit(self.instance);
  let debts = self.find_debts(&credit);
  let scene = Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
  let entries = list_entries(&scene, &self.findings, &debts);
  var writer = Writer{
    program: self.program,
    facts: &self.summaries.facts,
    masks: Masks.new(&mut self.graph),
    additions: &mut self.drops.additions,
    flags: Flags.none(),
  };
  writer.write(&self.accesses, &debts, &entries, &credit);
  let flags = writer.flags;
  self.drops.settle(self.program, &mut self.graph, &self.accesses, &self.findings);
  for id in self.graph.statements.ids() {
    let fate = self.findings.fates[id];
    match self.graph.statements[id].action {
      Action.Take(source, _) => {
        let root = self.graph.root(source);
        self.graph.statements[id].action = match fate {
          Fate.Lend => Action.Use(Operand.Place(source)),
          Fate.Move if !self.findings.is_lent[root] => Action.Use(Operand.Place(source)),
          Fate.Extract => Action.Extract(source),
          _ => Action.Clone(source),
        };
      }
      Action.Intrinsic(Intrinsic.MayBeSeen, arguments) => {
        let scene =
          Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
        let answer = Operand.Flag(may_be_seen(&scene, id, arguments));
        self.graph.statements[id].action = Action.Use(answer);
      }
      Action.BoxClosure(closure) if fate == Fate.Lend => {
        self.graph.statements[id].action = Action.LendClosure(closure);
      }
      Action.Construct(_, captures) if fate == Fate.LendCaptures => {
        self.graph.operands.items[captures.start as Int + captures.len() - 1] = Operand.Flag(true);
      }
      _ => {}
    }
  }
  if !self.drops.additions.added.is_empty() { self.insert_additions(&flags); }
}

pub fn Analyser.insert_additions(&mut self, flags: &Flags) {
  let facts = &self.summaries.facts;
  self.drops.additions.group(2 * self.graph.statements.len() + 1);
  mem.swap(&mut self.spare, &mut self.graph.statements.items);
  self.graph.statements.clear();
  for rank in 0..self.graph.order.len() {
    let block = self.graph.order[rank];
    let start = self.graph.statements.next_id().index;
    for id in self.graph.blocks[block].statements {
      let original = self.spare[id.index];
      for position in 2 * id.index..2 * id.index + 2 {
        for added in self.drops.additions.of(position) {
          flags.emit(self.program, facts, &mut self.graph, Statement{
            span: original.span,
            ..added
          });
        }
      }
      flags.emit(self.program, facts, &mut self.graph, original);
    }
    let end = self.graph.statements.next_id().index;
    self.graph.blocks[block].statements = Ids[StatementId]{ start: start, end: end };
  }
}
