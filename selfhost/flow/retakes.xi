// Reads a copied variable from its source again, just before it is first changed or moved from:
//
//   var account = accounts[i];
//   if account.id == id {                    account = accounts[i];
//     account.history.push(amount);
//     accounts[i] = account;
//   }
//
// Nothing has changed by then, so nobody can tell. But the second read may be a move, where the
// first could not be, and the first is then a copy that is never made.
module selfhost.flow.retakes

use selfhost.flow.accesses.Use;
use selfhost.flow.drops.before;
use selfhost.flow.elements.lookup;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.groups.Groups;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.paths.Overlap;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.source.span.NO_SPAN;

/// So many variables of a function are looked at, as each costs a walk of it.
const MOST_VARIABLES: Int = 32;

/// `lookups` are the borrows and calls that lead to the source of `take`, in their order.
pub type Retake = { take: StatementId; lookups: Vec[(StatementId, StatementId)]; at: StatementId; }

pub fn find_retakes(
  scene: &Scene,
  findings: &Findings,
  loans: &mut Loans,
  lending: &mut Lending,
) -> Vec[Retake] {
  var retakes = Vec[Retake].new();
  if scene.body.regions.len() > 0 { return retakes; }
  var count = 0;
  for take in scene.accesses.calls {
    let variable = scene.graph.statements[take].place;
    if scene.graph.statements[take].action is Action.Take(source, _)
      && count < MOST_VARIABLES
      && scene.graph.places[variable].step is Step.Variable(_)
      && !findings.moves(take)
      && scene.facts.may_owe(scene.program, scene.graph.type_of(variable))
    {
      var changes = changes_to(scene, findings, take);
      if changes.is_empty() { continue; }
      var lookups = Vec[(StatementId, StatementId)].new();
      let base = find_base(scene, source, &mut lookups);
      count += 1;
      if !may_be_given_up(scene, base, changes[0], !lookups.is_empty()) { continue; }
      if disturbances(scene, findings, loans, lending, take, base) is Some(disturbing) {
        disturbing.extend(&changes);
        remove_followers(scene, take, &disturbing, &mut changes);
        for at in changes { retakes.push(Retake{ take, lookups: lookups.clone(), at }); }
      }
    }
  }
  retakes
}

/// The statements that change the variable which `take` sets, or none if it is set elsewhere too.
fn changes_to(scene: &Scene, findings: &Findings, take: StatementId) -> Vec[StatementId] {
  let variable = scene.graph.statements[take].place;
  var changes = Vec[StatementId].new();
  for access in scene.accesses.changes_of(variable) {
    match access.kind {
      Use.Write if access.place == variable && access.statement != take => {
        return Vec[StatementId].new();
      }
      Use.Write | Use.Drop | Use.End if access.place == variable => {}
      Use.Take if !findings.moves(access.statement) => {}
      _ => changes.push(access.statement),
    }
  }
  changes
}

/// The outermost `Vec` of which `place` is in an element, or else `place` itself.
fn find_base(
  scene: &Scene,
  place: PlaceId,
  lookups: &mut Vec[(StatementId, StatementId)],
) -> PlaceId {
  match lookup(scene, place) {
    Some(found) if !found.is_passed => {
      let base = find_base(scene, found.vector, lookups);
      lookups.push((found.borrow, scene.accesses.of(scene.graph.root(place))[0].statement));
      base
    }
    _ => place,
  }
}

/// False if no read of `base` could be a move, from `start` on.
fn may_be_given_up(scene: &Scene, base: PlaceId, start: StatementId, is_element: Bool) -> Bool {
  let graph = scene.graph;
  let root = graph.root(base);
  if graph.has_element(base) || !(graph.places[root].step is Step.Variable(_) | Step.Global(_)) {
    return false;
  }
  if !is_element && !graph.places[base].is_indirect && !graph.is_global(base) { return true; }
  scene.accesses.changes_of(root)
    .any(
      |access| access.statement.index > start.index
        && access.kind == (if is_element { Use.Change } else { Use.Replace })
        && graph.overlap(access.place, base) != Overlap.Apart,
    )
}

/// The statements after which the source of `take` may be another value, if they are known.
fn disturbances(
  scene: &Scene,
  findings: &Findings,
  loans: &mut Loans,
  lending: &mut Lending,
  take: StatementId,
  base: PlaceId,
) -> Option[Vec[StatementId]] {
  lending.forget_sources();
  if scene.graph.statements[take].action is Action.Take(source, _)
    && !lending.add_sources(scene, loans, take, source)
  {
    return None;
  }
  var found = Vec[StatementId].new();
  loans.hold_for_ever(scene);
  for source in lending.sources {
    loans.find_conflicts(scene, findings, source, take);
    for conflict in loans.conflicts { found.push(conflict.statement); }
  }
  // To point a borrow elsewhere ends its loan with no conflict.
  for access in scene.accesses.changes_of(scene.graph.root(base)) {
    if scene.graph.overlap(access.place, base) == Overlap.Contains && access.kind != Use.Take {
      found.push(access.statement);
    }
  }
  Some(found)
}

/// Removes the `points` that may come after one of the `earlier` ones, with no `take` between.
fn remove_followers(
  scene: &Scene,
  take: StatementId,
  earlier: Slice[StatementId],
  points: &mut Vec[StatementId],
) {
  var waiting = Vec[Int32].new();
  for id in earlier { waiting.push(id.index + 1); }
  var followers = Set[Int32].new();
  while let Some(start) = waiting.pop() {
    let block = scene.accesses.blocks[StatementId{ index: start }];
    let end = scene.graph.blocks[block].statements.end;
    var point = start;
    while point < end && point != take.index && followers.insert(point) { point += 1; }
    if point < end { continue; }
    for next in scene.accesses.successors.of(block.index) {
      waiting.push(scene.graph.blocks[next].statements.start);
    }
  }
  points.retain(|point| !followers.contains(&point.index));
}

type Repeater = {
  graph: &mut Graph;
  additions: &mut Groups[Statement];
  position: Int32;
  /// For each root of a lookup, the one that stands for it.
  roots: Map[PlaceId, PlaceId];
}

/// Gives the temporary that the source is taken into.
pub fn Retake.add_to(&self, graph: &mut Graph, additions: &mut Groups[Statement]) -> PlaceId {
  var repeater = Repeater{
    graph,
    additions,
    position: before(self.at),
    roots: Map[PlaceId, PlaceId].new(),
  };
  for (borrow, call) in self.lookups {
    repeater.repeat(borrow);
    repeater.repeat(call);
  }
  let value = repeater.repeat(self.take);
  let variable = graph.statements[self.take].place;
  graph.places[variable].varies = true;
  for action in [Action.Drop, Action.Use(Operand.Place(value))] {
    additions.add(before(self.at), Statement{ action, place: variable, span: NO_SPAN });
  }
  value
}

fn Repeater.repeat(&mut self, id: StatementId) -> PlaceId {
  let original = self.graph.statements[id];
  let action = match original.action {
    Action.Borrow(vector, mutable) => Action.Borrow(self.same_place(vector), mutable),
    Action.Take(source, _) => Action.Take(self.same_place(source), Taking.Silent),
    Action.Call(callee, arguments) => {
      var operands = self.graph.operands.slice(arguments).to_vec();
      if operands[0] is Operand.Place(vector) { vector = self.same_place(vector); }
      // The index is the one that the first lookup had.
      if operands[1] is Operand.Place(index) {
        index = self.add(before(id), index, Action.Use(Operand.Place(index)));
      }
      Action.Call(callee, self.graph.operands.add(&operands))
    }
    _ => unreachable(),
  };
  let result = self.add(self.position, original.place, action);
  self.roots.insert(original.place, result);
  result
}

/// Adds a statement that fills a new temporary, of the type of `like`.
fn Repeater.add(&mut self, position: Int32, like: PlaceId, action: Action) -> PlaceId {
  let place = self.graph.add_root(Step.Temporary, self.graph.type_of(like));
  self.graph.places[place].is_assigned = true;
  self.additions.add(position, Statement{ action, place, span: NO_SPAN });
  place
}

fn Repeater.same_place(&mut self, place: PlaceId) -> PlaceId {
  let part = self.graph.places[place];
  if part.depth == 0 { return self.roots.get_or(&place, place); }
  self.graph.add_part(self.same_place(part.parent), part.step, part.type_id)
}
