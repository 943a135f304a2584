// Reads the edges between slots, and the loans, off each statement of a graph.
module selfhost.flow.tracing

use selfhost.check.typed.GlobalId;
use selfhost.check.typed.Intrinsic;
use selfhost.flow.callees;
use selfhost.flow.exposure.Threat;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.parameter_place;
use selfhost.flow.origins.HEAP;
use selfhost.flow.origins.HEAP_RANGE;
use selfhost.flow.origins.Kind;
use selfhost.flow.origins.NO_RANGE;
use selfhost.flow.origins.Origins;
use selfhost.flow.origins.Range;
use selfhost.flow.origins.SlotId;
use selfhost.flow.paths.Pointer;
use selfhost.flow.raw_views;
use selfhost.flow.scene.Scene;
use selfhost.flow.shown.WHOLE;
use selfhost.flow.slots.holds_mutable_borrow;
use selfhost.support.pool.Run;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

pub enum Terms {
  /// A borrow of the place.
  Place,
  /// A copy of a view in the place, which lends what lies behind `slot`.
  Behind(slot: SlotId),
  /// A call's result borrows all of a global. The place is its root, if the graph has one.
  Global(global: GlobalId),
  Watch(whole: Bool),
  /// Held in place of a copy, against what may change its source unseen. It has no place.
  Exposed(threat: Threat),
}

/// `holder` receives it, and is `HEAP` if the statement uses it up or is a `Watch`.
pub type Loan = {
  statement: StatementId;
  place: PlaceId;
  terms: Terms;
  is_mutable: Bool;
  holder: SlotId;
  /// A reader may need no more than one field of what is lent.
  field: Int32;
}

pub fn Loan.against(threat: Threat, statement: StatementId) -> Loan {
  let terms = Terms.Exposed(threat);
  Loan{ statement, place: NO_PLACE, terms, is_mutable: false, holder: HEAP, field: WHOLE }
}

/// How many steps from its root the lent value lies.
pub fn Loan.depth(&self, graph: &Graph) -> Int32 {
  graph.places[self.place].depth + (self.terms is Terms.Behind(_)) as Int32
}

pub type Tracer = {
  scene: &Scene;
  origins: &mut Origins;
  loans: &mut Vec[Loan];
  statement: StatementId;
}

/// Fills `origins`, and lists the loans in the order of their statements.
pub fn trace(scene: &Scene, origins: &mut Origins, loans: &mut Vec[Loan]) {
  origins.number(scene);
  loans.clear();
  var tracer = Tracer{ scene, origins, loans, statement: StatementId{ index: 0 } };
  for statement in scene.graph.statements.ids() { tracer.visit(statement); }
  tracer.mark_signature();
  origins.spread_stores();
  for id in origins.slots.ids() {
    let slot = origins.slots[id];
    if slot.kind == Kind.Mutable && origins.is_outside(scene, id) {
      origins.mark_written(id, origins.statement_of_store(id));
    }
  }
  origins.spread_writes();
  keep_exclusive_copies(origins, loans);
}

/// A copy of a view is a loan only if something writes through the original.
fn keep_exclusive_copies(origins: &Origins, loans: &mut Vec[Loan]) {
  var kept = 0;
  for index in 0..loans.len() {
    var loan = loans[index];
    if loan.terms is Terms.Behind(slot) {
      if !origins.slots[slot].is_written { continue; }
      loan.is_mutable = loan.is_mutable || origins.slots[loan.holder].is_written;
    }
    loans[kept] = loan;
    kept += 1;
  }
  loans.truncate(kept);
}

/// The caller may write through any `&mut` in the result, and a `Slice` method that takes
/// `&mut self` writes its elements.
fn Tracer.mark_signature(&mut self) {
  let scene = self.scene;
  let returned = self.origins.ranges[RESULT];
  for position in 0..returned.count as Int {
    if self.origins.slots[returned.at(position)].kind == Kind.Mutable {
      self.origins.mark_written(returned.at(position), self.statement);
    }
  }
  let instance = &scene.program.instances[scene.instance];
  if scene.graph.parameter_count > 0
    && instance.origin.is_trusted()
    && scene.program.types.kind(scene.graph.type_of(parameter_place(0))) is Type.Borrow(
      target,
      true,
    )
    && self.is_slice(target)
    && instance.short_name.starts_with("Slice.")
  {
    self.origins.mark_written(self.origins.ranges[parameter_place(0)].at(1), self.statement);
  }
}

pub fn Tracer.is_slice(&self, type_id: TypeId) -> Bool {
  self.scene.program.types.data_of(type_id) == Some(self.scene.program.known.slice)
}

pub fn Tracer.range(&self, operand: Operand) -> Range {
  if operand is Operand.Place(place) { self.origins.ranges[place] } else { NO_RANGE }
}

fn Tracer.visit(&mut self, id: StatementId) {
  let graph = self.scene.graph;
  let statement = &graph.statements[id];
  let place = statement.place;
  let target = self.origins.ranges[place];
  let is_store = graph.places[place].is_indirect;
  self.statement = id;
  match statement.action {
    Action.Borrow(source, mutable) => return self.borrow(source, mutable, target),
    Action.Watch(source, whole) => return self.lend(source, Terms.Watch(whole), false, HEAP),
    Action.Call(callee, arguments) => self.call(callee, arguments, target),
    Action.CallValue(callee, arguments) => self.call_value(callee, arguments, target),
    Action.CallDyn(method, arguments) => self.call_dyn(method, arguments, target),
    Action.Intrinsic(Intrinsic.PointerWrite, arguments) => {
      let value = graph.operands.at(arguments, 1);
      self.copy(value, self.referred(self.scene.operand_type(value)).unwrap_or(HEAP_RANGE), true);
    }
    Action.Intrinsic(Intrinsic.ByteCopy | Intrinsic.ByteMove, arguments) => {
      self.copy_raw(self.scene.operand_type(graph.operands.at(arguments, 1)));
    }
    Action.VecOf(_, elements) => {
      for element in graph.operands.slice(elements) { self.copy(element, HEAP_RANGE, true); }
    }
    Action.Drop => self.drop_parts(graph.type_of(place), target),
    Action.CheckIndex(_) | Action.Switch(_, _) | Action.Touch => return,
    _ if target.count == 0 && !(statement.action is Action.Construct(_, _)) => {}
    Action.Use(value) | Action.Repeat(value) => self.copy(value, target, is_store),
    Action.Take(source, _) | Action.Clone(source) | Action.Alias(source) =>
      self.copy(Operand.Place(source), target, false),
    Action.Array(elements) => {
      for element in graph.operands.slice(elements) { self.copy(element, target, false); }
    }
    Action.Construct(variant, fields) => self.construct(place, variant, fields),
    Action.ArraySlice(borrow) => {
      self.copy(borrow, target, false);
      self.seal_if_shared(self.range(borrow).at(0), target.at(0));
    }
    Action.BoxClosure(Operand.Place(closure)) => self.box_closure(closure, target),
    Action.Unsize(Operand.Place(borrow), vtable) => self.unsize(borrow, vtable, target),
    Action.Intrinsic(Intrinsic.PointerRead, _) => self.read_raw(graph.type_of(place), target),
    _ => {}
  }
  if is_store { self.write_through(place); }
}

pub fn Tracer.lend(&mut self, place: PlaceId, terms: Terms, is_mutable: Bool, holder: SlotId) {
  self.loans.push(Loan{
    statement: self.statement,
    place,
    terms,
    is_mutable,
    holder,
    field: WHOLE,
  });
}

fn Tracer.write_through(&mut self, place: PlaceId) {
  var current = place;
  while self.scene.graph.pointer_to(current) is Some(pointer) {
    let range = self.origins.ranges[pointer];
    if range.count == 0 { return; }
    self.origins.mark_written(range.at(0), self.statement);
    current = pointer;
  }
}

/// Each slot of `target` receives every slot of `source`.
pub fn Tracer.join(&mut self, source: Range, target: Range) {
  for from in 0..source.count as Int {
    for to in 0..target.count as Int {
      self.origins.connect(source.at(from), target.at(to), self.statement, false);
    }
  }
}

fn Tracer.copy(&mut self, operand: Operand, target: Range, is_store: Bool) {
  if operand is Operand.Place(source) {
    self.transfer(source, target, is_store);
    if self.origins.ranges[source].is_merged { self.check_merged_copy(source, target); }
  }
}

/// A merged slot cannot say which of its borrows are read-only, so none may become so.
fn Tracer.check_merged_copy(&mut self, source: PlaceId, target: Range) {
  let types = &self.scene.program.types;
  if target.start != HEAP.index
    && self.scene.graph.rights(types, source) == Pointer.Shared
    && holds_mutable_borrow(types, self.scene.graph.type_of(source))
  {
    let slot = &mut self.origins.slots[target.at(0)];
    if slot.kind != Kind.Mixed { return; }
    slot.is_read_only = true;
    slot.sealed_at = self.statement;
    self.origins.mark_written(target.at(0), self.statement);
  }
}

/// `target` receives the views in `place`, slot by slot.
fn Tracer.transfer(&mut self, place: PlaceId, target: Range, is_store: Bool) {
  let graph = self.scene.graph;
  let source = self.origins.ranges[place];
  if source.count == 0 { return; }
  let rights = graph.rights(&self.scene.program.types, place);
  if rights == Pointer.Raw { return self.read_raw(graph.type_of(place), target); }
  let may_be_read_again = !graph.is_temporary(graph.root(place)) || graph.places[place].is_indirect;
  for position in 0..source.count.max(target.count) as Int {
    let from = source.at(position);
    let to = target.at(position);
    self.origins.connect(from, to, self.statement, is_store || to == HEAP);
    if self.origins.slots[from].kind < Kind.Mutable { continue; }
    if rights == Pointer.Shared {
      self.origins.mark_read_only(to, self.statement);
    } elif may_be_read_again {
      self.lend(place, Terms.Behind(from), false, to);
    }
  }
}

fn Tracer.borrow(&mut self, place: PlaceId, mutable: Bool, target: Range) {
  let graph = self.scene.graph;
  let types = &self.scene.program.types;
  let holder = target.at(0);
  if mutable { self.write_through(place); }
  self.transfer(place, target.skip(1), false);
  var current = place;
  while graph.pointer_to(current) is Some(pointer) {
    let kind = graph.pointer_kind(types, pointer);
    if kind == Pointer.Raw {
      if self.raw_origin() is Some(origin) {
        self.origins.connect(origin.at(0), holder, self.statement, false);
      }
      return;
    }
    self.origins.connect(self.origins.ranges[pointer].at(0), holder, self.statement, false);
    if kind == Pointer.Shared { return; }
    current = pointer;
  }
  if graph.places[graph.root(place)].step is Step.Global(global)
    && !self.scene.summaries.effects.is_tracked(global)
  {
    // No loan follows the library's own variables, so nothing is lent from them.
    if !self.scene.program.globals[global].is_constant {
      self.origins.connect(HEAP, holder, self.statement, false);
    }
    return;
  }
  self.lend(place, Terms.Place, mutable, holder);
}

fn Tracer.construct(&mut self, place: PlaceId, variant: Int32, fields: Run[Operand]) {
  let scene = self.scene;
  let types = &scene.program.types;
  let type_id = scene.graph.type_of(place);
  var rest = self.origins.ranges[place];
  if rest.count == 0 { rest = HEAP_RANGE; }
  if types.kind(type_id) is Type.Data(data, _) && types.data[data].is_view {
    self.make_view(type_id, rest);
    rest = rest.skip(1);
  }
  if !rest.is_merged {
    for earlier in 0..variant as Int {
      for field in types.fields_of(type_id, earlier) {
        rest = rest.skip(scene.facts.slots[field.type_id].count);
      }
    }
  }
  let declared = types.fields_of(type_id, variant);
  for position in 0..fields.len() {
    let slots = &scene.facts.slots[declared[position].type_id];
    if slots.count == 0 { continue; }
    self.copy(scene.graph.operands.at(fields, position), rest.first(slots), false);
    rest = rest.skip(slots.count);
  }
}
