// Makes the finished graph of one instance at a time, and finds its ownership problems.
//
//   build -> moves -> drops of resources -> borrows -> lending -> other drops -> finish
//
// A guard that was moved away no longer holds its loan at the end of its scope, so resources come
// before the borrow check. That check may turn other moves back into copies, so their drops come
// after it. A body with no owner and no view is finished as soon as it is built.
module selfhost.flow.analyser

use selfhost.check.program.Program;
use selfhost.check.typed.LocalId;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.bindings.blamed_binding;
use selfhost.flow.bindings.borrowed_bindings;
use selfhost.flow.borrows.check_borrows;
use selfhost.flow.builder.build;
use selfhost.flow.drops.Drops;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.moves.Moves;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.summaries.Summaries;
use selfhost.support.table.Ids;
use selfhost.types.shape.Ownership;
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
    spare: Vec[Statement].new(),
  }
}

/// Fills `graph` and `findings.problems`.
pub fn Analyser.analyse(&mut self, instance: InstanceId) {
  self.instance = instance;
  var in_place = borrowed_bindings(self.program, instance);
  var reconsidered = Vec[LocalId].new();
  loop {
    self.attempt(&in_place);
    let before = reconsidered.len();
    let scene = Scene.new(self.program, self.summaries, instance, &self.graph, &self.accesses);
    for problem in self.findings.problems {
      if blamed_binding(&scene, &problem, &in_place) is Some(local) && !reconsidered.contains(&local) {
        reconsidered.push(local);
        if let Some(index) = in_place.index_of(&local) { in_place.remove(index); } else { in_place.push(local); }
      }
    }
    if reconsidered.len() == before { return; }
  }
}

fn Analyser.attempt(&mut self, in_place: Slice[LocalId]) {
  let program = self.program;
  let summaries = self.summaries;
  let needs = build(program, &summaries.facts, self.instance, in_place, &mut self.graph);
  self.findings.problems.clear();
  if !needs.owners && !needs.views && !needs.assignments { return; }
  self.findings.reset(&self.graph);
  self.accesses.fill(program, summaries, &self.graph);
  let unsettled = Scene.new(program, summaries, self.instance, &self.graph, &self.accesses);
  if needs.owners || needs.assignments { self.moves.decide(&unsettled, &mut self.findings); }
  let roots = self.graph.places.len();
  if needs.owners { self.settle_drops(roots, true); }

  let scene = Scene.new(program, summaries, self.instance, &self.graph, &self.accesses);
  self.loans.fill(&scene);
  check_borrows(&scene, &mut self.loans, &mut self.findings);
  if !needs.owners { return; }
  for position in 0..self.graph.parameter_count {
    self.findings.is_lent[parameter_place(position)] = summaries.is_lent(self.instance, position);
  }
  self.lending.decide(&scene, &mut self.loans, &mut self.findings);
  self.settle_drops(roots, false);
  self.finish();
}

/// Settles those of the first `count` places that are resources, or all the others.
fn Analyser.settle_drops(&mut self, count: Int, are_resources: Bool) {
  for index in 0..count {
    let root = PlaceId{ index: index as Int32 };
    let place = self.graph.places[root];
    if place.depth > 0 || place.type_id.is_number() { continue; }
    let shape = self.program.types.shape(place.type_id);
    if !shape.is_bitwise && (shape.ownership == Ownership.Resource) == are_resources {
      self.drops.settle(self.program, &mut self.graph, &self.accesses, root, &mut self.findings);
    }
  }
}

/// Gives each statement its fate, and puts in those that the drops have added.
fn Analyser.finish(&mut self) {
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
      Action.BoxClosure(closure) if fate == Fate.Lend => {
        self.graph.statements[id].action = Action.LendClosure(closure);
      }
      _ if fate == Fate.Needless => self.graph.statements[id].action = Action.Nothing,
      _ => {}
    }
  }
  if !self.drops.additions.added.is_empty() { self.insert_additions(); }
}

fn Analyser.insert_additions(&mut self) {
  self.drops.additions.group(2 * self.graph.statements.len() + 1);
  mem.swap(&mut self.spare, &mut self.graph.statements.items);
  self.graph.statements.clear();
  for block in self.graph.order {
    let start = self.graph.statements.next_id().index;
    for id in self.graph.blocks[block].statements {
      let original = self.spare[id.index];
      for position in 2 * id.index..2 * id.index + 2 {
        for added in self.drops.additions.of(position) {
          self.graph.statements.add(Statement{ span: original.span, ..added });
        }
      }
      self.graph.statements.add(original);
    }
    let end = self.graph.statements.next_id().index;
    self.graph.blocks[block].statements = Ids[StatementId]{ start: start, end: end };
  }
}
