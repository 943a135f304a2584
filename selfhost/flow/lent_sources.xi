// Finds what a value would share its bytes with if it were lent, as the loans that must then hold.
module selfhost.flow.lent_sources

use selfhost.check.program.InstanceKind;
use selfhost.check.typed.ExprKind;
use selfhost.flow.exposure.Threat;
use selfhost.flow.facts.Role;
use selfhost.flow.facts.changes_captures;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.lending.Lending;
use selfhost.flow.lending.MOST_SOURCES;
use selfhost.flow.loans.Loans;
use selfhost.flow.origins.Direction;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.paths.Pointer;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.shown.WHOLE;
use selfhost.flow.sights.Look;
use selfhost.flow.sights.look_at;
use selfhost.flow.sights.look_for;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.flow.views.add_new;

/// Lists the statements that make a root, and their loans. False if one of them must own.
pub fn Lending.find_sources(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
) -> Bool {
  self.makers.push(maker);
  if self.makers.len() + self.sources.len() > MOST_SOURCES { return false; }
  match scene.graph.statements[maker].action {
    Action.Take(source, _) => {
      let whole = scene.graph.root(source);
      if !scene.graph.is_temporary(whole)
        || scene.graph.places[source].is_indirect
        || whole == RESULT
      {
        return self.add_sources(scene, loans, maker, source);
      }
      // A temporary ends too soon to lend, so look to where it came from.
      let earlier = scene.accesses.of(whole)[0].statement;
      match scene.graph.statements[earlier].action {
        Action.Call(callee, _) if scene.facts.lenders.get_ref(&callee) is Some(shown) =>
          self.add_shown(scene, loans, maker, shown, earlier),
        Action.Take(_, _) if !self.is_kept[whole] && !scene.graph.places[whole].varies =>
          self.find_sources(scene, loans, earlier),
        _ => self.add_sources(scene, loans, maker, source),
      }
    }
    Action.BoxClosure(closure) => self.find_part(scene, loans, closure),
    Action.Use(Operand.Place(value)) => self.find_part(scene, loans, Operand.Place(value)),
    Action.Construct(_, fields) => {
      if scene.program.own_drop(scene.graph.type_of(scene.graph.statements[maker].place))
        .is_some()
      {
        return false;
      }
      for field in scene.graph.operands.slice(fields) {
        if !self.find_part(scene, loans, field) { return false; }
      }
      true
    }
    _ => owns_nothing(scene, maker),
  }
}

fn Lending.find_part(&mut self, scene: &Scene, loans: &mut Loans, operand: Operand) -> Bool {
  if operand is Operand.Place(part) && !scene.shape(part).is_bitwise {
    return scene.graph.is_temporary(part)
      && !scene.graph.places[part].varies
      && scene.facts.is_lendable(scene.program, scene.graph.type_of(part))
      && self.find_sources(scene, loans, scene.accesses.of(part)[0].statement);
  }
  true
}

/// Adds the loans that keep `source` as it is: its own, and those of the borrows that lead to it.
pub fn Lending.add_sources(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  source: PlaceId,
) -> Bool {
  if !is_watchable(scene, source) { return false; }
  self.sources.push(Loan{
    statement: maker,
    place: source,
    terms: Terms.Place,
    is_mutable: false,
    holder: HEAP,
    field: WHOLE,
  });
  match look_at(scene, &loans.origins, source) {
    Some(look) => self.add_held(scene, loans, maker, look),
    None => {
      if !is_out_of_reach(scene, source) { self.add_exposure(scene, maker); }
      true
    }
  }
}

/// A pointer to a variable that is assigned may change what that then shares.
pub fn Lending.mind_pointers_to(&mut self, scene: &Scene, root: PlaceId) {
  if scene.graph.places[root].varies && scene.is_exposed(root) {
    self.add_exposure(scene, scene.accesses.of(root)[0].statement);
  }
}

fn Lending.add_exposure(&mut self, scene: &Scene, maker: StatementId) {
  if scene.may_run(Threat.Foreign) {
    add_new(&mut self.sources, Loan.against(Threat.Foreign, maker));
  }
}

/// Adds the loans of the borrows and globals that the result of `call` is part of.
pub fn Lending.add_shown(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  shown: &Shown,
  call: StatementId,
) -> Bool {
  if scene.has_unfollowed_pointers() { return false; }
  if shown.is_in_cell { self.sources.push(Loan.against(Threat.Cell, maker)); }
  for global in shown.globals {
    self.sources.push(Loan{
      statement: maker,
      place: scene.graph.root_of(global),
      terms: Terms.Global(global),
      is_mutable: false,
      holder: HEAP,
      field: WHOLE,
    });
    if !scene.program.globals[global].is_constant { self.add_exposure(scene, maker); }
  }
  for sight in shown.sights {
    match look_for(scene, &loans.origins, call, sight) {
      Some(look) if self.add_held(scene, loans, maker, look) => {}
      _ => return false,
    }
  }
  true
}

/// True if the statement makes a value with nothing to free, which a lent root may as well hold.
pub fn owns_nothing(scene: &Scene, id: StatementId) -> Bool {
  match scene.graph.statements[id].action {
    Action.Use(Operand.Constant(value)) =>
      scene.body.exprs[value].kind is ExprKind.Text(_) | ExprKind.Zeroed,
    Action.Call(callee, _) => scene.facts.roles[callee] == Role.Empty,
    Action.VecOf(_, elements) => elements.is_empty(),
    _ => false,
  }
}

/// Adds the loans that the slot of `look` may hold.
pub fn Lending.add_held(
  &mut self,
  scene: &Scene,
  loans: &mut Loans,
  maker: StatementId,
  look: Look,
) -> Bool {
  self.looks.push(look);
  loans.origins.start_search();
  loans.origins.add_start(look.slot);
  loans.origins.search(Direction.Backwards, NO_RANGE);
  var is_exposed = false;
  for holder in loans.origins.found {
    let root = loans.origins.slots[holder].root;
    if holder == HEAP || scene.accesses.raw_views.contains(&root) { return false; }
    if scene.graph.is_parameter(root) { is_exposed = true; }
    var index = self.last_held[holder.index];
    while index >= 0 && self.sources.len() <= MOST_SOURCES {
      let loan = loans.list[index];
      let field = if holder == look.slot && lends_its_referent(scene, &loans.origins, loan) {
        look.field
      } else {
        WHOLE
      };
      self.sources.push(Loan{ statement: maker, is_mutable: false, field, ..loan });
      if !scene.graph.places[loan.place].is_indirect && !is_out_of_reach(scene, loan.place) {
        is_exposed = true;
      }
      index = self.earlier_held[index];
    }
  }
  if is_exposed { self.add_exposure(scene, maker); }
  self.sources.len() <= MOST_SOURCES
}

/// True if the holder is a temporary that borrows just what `loan` lends.
fn lends_its_referent(scene: &Scene, origins: &Origins, loan: Loan) -> Bool {
  let statement = &scene.graph.statements[loan.statement];
  let holder = &origins.slots[loan.holder];
  holder.root == statement.place
    && !holder.is_behind
    && !holder.is_merged
    && scene.graph.is_temporary(holder.root)
    && !scene.graph.places[holder.root].varies
    && match statement.action
  {
    Action.Borrow(place, _) => loan.terms == Terms.Place && place == loan.place,
    Action.Use(_) => loan.terms is Terms.Behind(_),
    _ => false,
  }
}

/// False if `place` could change with no statement to show it.
pub fn is_watchable(scene: &Scene, place: PlaceId) -> Bool {
  let graph = scene.graph;
  let types = &scene.program.types;
  if scene.has_unfollowed_pointers() && !is_out_of_reach(scene, place) { return false; }
  var current = place;
  while graph.places[current].depth > 0 {
    let is_deref = graph.places[current].step is Step.Deref;
    current = graph.places[current].parent;
    if is_deref && graph.pointer_kind(types, current) == Pointer.Raw { return false; }
    if types.data_of(graph.type_of(current)) is Some(data) && types.data[data].is_cell {
      return false;
    }
  }
  if graph.places[current].step is Step.Global(global) {
    return scene.program.globals[global].is_constant || scene.summaries.effects.is_tracked(global);
  }
  true
}

/// True if no raw pointer may change `place`: it is part of a variable that never changes, of a constant, or of
/// what a closure has captured and only reads.
fn is_out_of_reach(scene: &Scene, place: PlaceId) -> Bool {
  let graph = scene.graph;
  let root = graph.root(place);
  if graph.pointer_to(place) is Some(pointer) {
    return pointer == parameter_place(0)
      && scene.program.instances[scene.instance].kind is InstanceKind.Closure(_)
      && !changes_captures(scene.program, scene.instance);
  }
  match graph.places[root].step {
    Step.Variable(local) => !scene.body.locals[local].is_changed && !graph.places[root].varies,
    Step.Global(global) => scene.program.globals[global].is_constant,
    _ => false,
  }
}
