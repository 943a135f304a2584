// Lends to a variable that is assigned again and again, but never changed in place:
//
//   var best = rows[0];
//   for row in rows { if row.len() > best.len() { best = row; } }
//
// A part of the variable that comes back to it, directly or by way of *relays*, belongs to the same
// sources:
//
//   var rest = self.head;
//   while rest.is_some() { let link = rest.unwrap(); rest = link.next; }
module selfhost.flow.lent_variables

use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.lending.Lending;
use selfhost.flow.loans.Loans;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.tracing.Terms;
use selfhost.flow.views.add_new;
use selfhost.types.shape.Ownership;

const MOST_RELAYS: Int = 12;

/// True if the statement gives its first value to an owning `var` that is changed later.
pub fn starts_variable(scene: &Scene, id: StatementId) -> Bool {
  let root = scene.graph.statements[id].place;
  let place = &scene.graph.places[root];
  place.varies
    && !place.type_id.is_primitive()
    && place.step is Step.Variable(local)
    && scene.body.locals[local].is_changed
    && scene.shape(root).ownership == Ownership.Owning
    && scene.facts.is_lendable(scene.program, place.type_id)
    && !scene.graph.is_parameter(root)
    && scene.accesses.of(root)[0].statement == id
}

/// True if nothing that moves into the variable is changed, or moves on to anything that keeps it.
pub fn only_walks(scene: &Scene, findings: &Findings, start: StatementId) -> Bool {
  let graph = scene.graph;
  if !starts_variable(scene, start) || scene.body.regions.len() > 0 { return false; }
  var family = [graph.statements[start].place];
  var next = 0;
  while family.get(next) is Some(member) {
    next += 1;
    if next > MOST_RELAYS || !is_local(scene, member) { return false; }
    for access in scene.accesses.changes_of(member) {
      let statement = &graph.statements[access.statement];
      match access.kind {
        Use.Take if !findings.moves(access.statement) => {}
        Use.Take if scene.shape(access.place).ownership == Ownership.Plain => {}
        Use.Take | Use.Consume if statement.action is Action.Take(_, _) | Action.Use(_) => {
          add_new(&mut family, statement.place);
        }
        Use.Write | Use.Drop if access.place == member => {}
        Use.End => {}
        _ => return false,
      }
    }
  }
  true
}

fn is_local(scene: &Scene, place: PlaceId) -> Bool {
  scene.graph.places[place].step is Step.Variable(_) | Step.Temporary
    && place != RESULT
    && !scene.graph.is_parameter(place)
    && scene.facts.is_lendable(scene.program, scene.graph.type_of(place))
}

/// True for a local that is lent, or that a part of `root` or of a literal is moved into.
fn is_relay(scene: &Scene, findings: &Findings, local: PlaceId, root: PlaceId) -> Bool {
  var current = local;
  for _ in 0..MOST_RELAYS {
    if current == root { return true; }
    if !is_local(scene, current) { return false; }
    if findings.is_lent[current] { return true; }
    match scene.graph.statements[scene.accesses.of(current)[0].statement].action {
      Action.Take(source, _) => current = scene.graph.root(source),
      Action.Construct(_, _) => return scene.graph.is_temporary(current),
      _ => return false,
    }
  }
  false
}

/// Finds the sources of each value that `local` is given. False if it is changed in any other way.
fn Lending.add_member(&mut self, scene: &Scene, loans: &mut Loans, local: PlaceId) -> Bool {
  if add_new(&mut self.family, local) == 0 { return true; }
  for access in scene.accesses.changes_of(local) {
    let is_fine = match (access.kind, scene.graph.statements[access.statement].action) {
      (Use.Write | Use.Drop, _) if access.place != local => false,
      (Use.Write, Action.Use(Operand.Place(chosen))) if scene.graph.places[chosen].varies => {
        self.makers.push(access.statement);
        scene.graph.is_temporary(chosen) && self.add_member(scene, loans, chosen)
      }
      (Use.Write, _) => self.find_sources(scene, loans, access.statement),
      (Use.Consume, _) => self.makers.contains(&access.statement),
      (kind, _) => kind is Use.Take | Use.Drop | Use.End,
    };
    if !is_fine { return false; }
  }
  true
}

/// Finds the relays of `root`, and leaves only the sources outside them.
fn Lending.find_family(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  root: PlaceId,
  findings: &Findings,
) -> Bool {
  self.forget_sources();
  self.family.clear();
  if !self.add_member(scene, loans, root) { return false; }
  var next = 0;
  while self.sources.get(next) is Some(source) {
    let lender = scene.graph.root(source.place);
    if !is_relay(scene, findings, lender, root) {
      next += 1;
      continue;
    }
    let is_owned = source.terms == Terms.Place && !scene.graph.places[source.place].is_indirect;
    if !is_owned || !self.add_member(scene, loans, lender) { return false; }
    self.sources.remove(next);
  }
  true
}

pub fn Lending.lend_variable(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  root: PlaceId,
  findings: &mut Findings,
) {
  if scene.body.regions.len() > 0
    || scene.accesses.changes_of(root).any(|access| access.kind == Use.Change)
    || !self.find_family(scene, loans, root, &*findings)
  {
    return;
  }
  var (copies, moves) = (0, 0);
  for maker in self.makers {
    match scene.graph.statements[maker].action {
      Action.Take(_, _) if findings.fates[maker] == Fate.Copy => copies += 1,
      Action.Take(source, _) if findings.is_lent[scene.graph.root(source)] => copies += 1,
      Action.Take(source, _) if !self.family.contains(&scene.graph.root(source)) => moves += 1,
      Action.BoxClosure(_) => return,
      _ => {}
    }
  }
  // A value that would only have moved through the variable must not be copied.
  if copies == 0 || (moves > 0 && self.is_moved_on(scene, &*findings)) { return; }
  if self.add_all_users(scene, loans, &*findings) {
    self.lend_if_undisturbed(scene, loans, findings);
  }
}

fn Lending.is_moved_on(&self, scene: &Scene, findings: &Findings) -> Bool {
  for member in self.family {
    for access in scene.accesses.changes_of(member) {
      if findings.moves(access.statement) && !self.makers.contains(&access.statement) {
        return true;
      }
    }
  }
  false
}
