// Finds the functions whose result only copies parts of what they borrow, or of globals:
//
//   fn Shelf.find(&self, title: Str) -> Option[Book] {
//     for book in self.books { if book.title == title { return Some(book); } }
//     None
//   }
//
// Such a *getter* gives out the bytes, as if it returned borrows, and leaves the copy to its
// caller, who may not need one.
module selfhost.flow.getters

use selfhost.check.program.InstanceKind;
use selfhost.check.program.Program;
use selfhost.check.typed.GlobalId;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.exposure.Threat;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.lending.MOST_SOURCES;
use selfhost.flow.lent_sources.is_watchable;
use selfhost.flow.lent_sources.owns_nothing;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.Origins;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.Shown;
use selfhost.flow.sights.Look;
use selfhost.flow.sights.add_sights;
use selfhost.flow.sights.look_at;
use selfhost.flow.sights.look_for;
use selfhost.flow.tracing.Loan;
use selfhost.flow.tracing.Terms;
use selfhost.source.files.Origin;
use selfhost.types.types.InstanceId;

/// The result and the roots that go into it, and the statements that give them their values.
pub type Makers = { roots: Vec[PlaceId]; statements: Vec[StatementId]; }

/// False if the declaration alone rules it out.
pub fn may_be_getter(program: &Program, facts: &Facts, id: InstanceId) -> Bool {
  let instance = &program.instances[id];
  let body = &instance.body;
  instance.origin != Origin.Library
    && instance.kind is InstanceKind.Function
    && facts.may_lend(program, id)
    && facts.slots[body.result].count == 0
    && body.regions.len() == 0
    && (
      !body.globals.is_empty()
        || body.callees.any(|callee| facts.is_lender(callee))
        || body.locals.items.slice(0, body.parameter_count)
          .any(|parameter| facts.slots[parameter.type_id].count > 0)
    )
}

/// None if something in the result is new, or belongs to the function itself.
pub fn find_makers(scene: &Scene) -> Option[Makers] {
  var makers = Makers{ roots: [RESULT], statements: Vec[StatementId].new() };
  var position = 0;
  while position < makers.roots.len() {
    let root = makers.roots[position];
    if position == MOST_SOURCES
      || scene.graph.is_parameter(root)
      || !scene.facts.is_lendable(scene.program, scene.graph.type_of(root))
    {
      return None;
    }
    for access in scene.accesses.changes_of(root) {
      match access.kind {
        Use.Write if access.place == root && makers.add(scene, access.statement) => {}
        Use.Take | Use.Consume | Use.Drop | Use.End | Use.Declare => {}
        _ => return None,
      }
    }
    position += 1;
  }
  Some(makers)
}

fn Makers.add(&mut self, scene: &Scene, id: StatementId) -> Bool {
  self.statements.push(id);
  match scene.graph.statements[id].action {
    Action.Take(source, _) if is_outside(scene, source) => {}
    Action.Take(source, _) | Action.Use(Operand.Place(source)) => self.add_root(scene, source),
    Action.Construct(_, fields) => {
      for field in scene.graph.operands.slice(fields) {
        if field is Operand.Place(part) { self.add_root(scene, part); }
      }
    }
    Action.Call(callee, _) if scene.facts.is_lender(callee) => {}
    _ => return owns_nothing(scene, id),
  }
  true
}

fn Makers.add_root(&mut self, scene: &Scene, place: PlaceId) {
  let root = scene.graph.root(place);
  if !scene.shape(place).is_bitwise
    && self.roots.len() <= MOST_SOURCES
    && !self.roots.contains(&root)
  {
    self.roots.push(root);
  }
}

fn is_outside(scene: &Scene, place: PlaceId) -> Bool {
  scene.graph.places[place].is_indirect || scene.graph.is_global(place)
}

/// What the result shares its bytes with, if that outlasts the call and stays unchanged.
pub fn Makers.shown(
  &self,
  scene: &Scene,
  origins: &mut Origins,
  loans: Slice[Loan],
) -> Option[Shown] {
  if scene.accesses.has_raw_access || scene.may_run(Threat.Foreign) { return None; }
  let graph = scene.graph;
  var shown = Shown.nothing();
  var looks = Vec[Look].new();
  for id in self.statements {
    match graph.statements[id].action {
      Action.Take(source, _) if is_outside(scene, source) => {
        if !is_watchable(scene, source) { return None; }
        match look_at(scene, &*origins, source) {
          Some(look) => looks.push(look),
          None => shown.add_global(global_of(scene, source)?),
        }
      }
      Action.Call(callee, _) if scene.facts.lenders.get_ref(&callee) is Some(inner) => {
        for sight in inner.sights { looks.push(look_for(scene, &*origins, id, sight)?); }
        for global in inner.globals { shown.add_global(global); }
      }
      _ => {}
    }
    if shown.len() > MOST_SOURCES { return None; }
  }
  add_sights(&mut shown, scene, origins, &looks);
  var is_writable = false;
  for id in origins.found {
    let slot = &origins.slots[id];
    if id == HEAP || slot.kind is Kind.Function | Kind.Mixed { return None; }
    is_writable = is_writable || slot.is_written;
  }
  if is_writable && self.may_be_followed_by_write(scene) { return None; }
  for loan in loans {
    if !origins.is_found.contains(loan.holder.index) { continue; }
    if loan.terms is Terms.Global(global) {
      shown.add_global(global);
    } elif !graph.places[loan.place].is_indirect {
      shown.add_global(global_of(scene, loan.place)?);
    }
    if shown.len() > MOST_SOURCES { return None; }
  }
  let effects = &scene.summaries.effects;
  if shown.globals.any(|global| effects.usage(scene.instance.index, global).is_changed) {
    None
  } else {
    Some(shown)
  }
}

/// True if anything may be changed through a borrow once the result has been begun.
fn Makers.may_be_followed_by_write(&self, scene: &Scene) -> Bool {
  let graph = scene.graph;
  var start = graph.statements.next_id().index;
  for id in self.statements {
    if graph.statements[id].action is Action.Take(_, _) | Action.Call(_, _) {
      start = start.min(scene.accesses.earliest_after(id));
    }
  }
  scene.accesses.all().any(|access| access.statement.index >= start && may_write(scene, access))
}

fn may_write(scene: &Scene, access: Access) -> Bool {
  let slots = &scene.facts.slots[scene.graph.type_of(access.place)];
  match access.kind {
    Use.Write | Use.Change | Use.Replace if scene.graph.places[access.place].is_indirect => true,
    Use.Write | Use.Share | Use.Inspect | Use.Touch | Use.End | Use.Declare => false,
    _ => (slots.exclusive() | slots.functions) & ~slots.sealed != 0,
  }
}

pub fn global_of(scene: &Scene, place: PlaceId) -> Option[GlobalId] {
  if scene.graph.places[scene.graph.root(place)].step is Step.Global(global) {
    Some(global)
  } else {
    None
  }
}

/// In a getter, none of what goes into the result is owned.
pub fn lend_result(scene: &Scene, findings: &mut Findings) {
  let makers = find_makers(scene).unwrap();
  for root in makers.roots { findings.is_lent[root] = true; }
  for id in makers.statements {
    if scene.graph.statements[id].action is Action.Take(_, _) { findings.fates[id] = Fate.Lend; }
  }
}
