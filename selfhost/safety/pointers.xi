// Follows the pointers in a stretch of statements, to see where they may point and where they go.
//
// Each root has two sets of origins: of the raw pointers that it holds at any depth, and of what it
// borrows. Both only grow, whatever the order of the statements. A callee is judged by the same
// walk over its whole body, in which its parameters' pointers stand for the caller's.
module selfhost.safety.pointers

use selfhost.check.program.Program;
use selfhost.check.typed.Intrinsic;
use selfhost.flow.bindings.Forms;
use selfhost.flow.builder.build;
use selfhost.flow.facts.Facts;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.RESULT;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.paths.Pointer;
use selfhost.source.files.Origin;
use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Span;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;
use selfhost.types.types.InstanceId;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;

/// For each kind of memory that a pointer may lead to, where it came by it; `NO_SPAN` if it cannot.
pub type Origins = {
  /// Returned by C.
  foreign: Span;
  arena: Span;
  /// A local of the stretch, or of the function around it.
  inner: Span;
  frame: Span;
  is_outer: Bool;
}

pub const NOWHERE: Origins = Origins{
  foreign: NO_SPAN,
  arena: NO_SPAN,
  inner: NO_SPAN,
  frame: NO_SPAN,
  is_outer: false,
};

const OUTER: Origins = Origins{ is_outer: true, ..NOWHERE };

fn either(first: Span, second: Span) -> Span { if first != NO_SPAN { first } else { second } }

pub fn Origins.with(&self, other: Origins) -> Origins {
  Origins{
    foreign: either(self.foreign, other.foreign),
    arena: either(self.arena, other.arena),
    inner: either(self.inner, other.inner),
    frame: either(self.frame, other.frame),
    is_outer: self.is_outer || other.is_outer,
  }
}

/// `referent` is the root that it borrows from, where that is plain to see.
type Holding = { pointers: Origins; borrows: Origins; referent: PlaceId; }

/// A store of pointers to a local of the function, or to what outlives the function.
pub type Store = { origins: Origins; span: Span; outlives_frame: Bool; }

/// What a callee does with pointers, beyond handing back those that it was given.
type Habits = { allocates: Bool; keeps: Bool; }

pub type Survey = {
  program: &Program;
  facts: &Facts;
  holds_pointer: Map[TypeId, Bool];
  habits: Map[InstanceId, Habits];
}

pub fn Survey.new(program: &Program, facts: &Facts) -> Survey {
  Survey{
    program,
    facts,
    holds_pointer: Map[TypeId, Bool].new(),
    habits: Map[InstanceId, Habits].new(),
  }
}

/// A part of the type that `is_wanted` accepts. The library's private fields do not count.
pub fn find_part(
  program: &Program,
  whole: TypeId,
  is_wanted: impl fn(TypeId) -> Bool,
) -> Option[TypeId] {
  let types = &program.types;
  var waiting = [whole];
  var seen = Set[TypeId].new();
  while let Some(id) = waiting.pop() {
    if !seen.insert(id) { continue; }
    if is_wanted(id) { return Some(id); }
    match types.kind(id) {
      Type.Borrow(part, _) | Type.Array(part, _) => waiting.push(part),
      Type.Data(data, arguments) if types.data[data].in_library && types.data[data].is_opaque => {
        waiting.extend(types.list(arguments));
      }
      _ => {
        for variant in types.variants_of(id) {
          for field in types.fields.slice(variant.fields) { waiting.push(field.type_id); }
        }
      }
    }
  }
  None
}

/// A function value may have captured one.
fn Survey.may_hold_pointer(&mut self, type_id: TypeId) -> Bool {
  if type_id.is_number() { return false; }
  if let Some(known) = self.holds_pointer.get(&type_id) { return known; }
  let types = &self.program.types;
  let found = find_part(self.program, type_id, |part| {
    types.kind(part) is Type.Pointer(_, _) | Type.Function(_, _) | Type.Dyn(_, _)
  });
  self.holds_pointer.insert(type_id, found.is_some());
  found.is_some()
}

fn Survey.habits_of(&mut self, id: InstanceId) -> Habits {
  if let Some(known) = self.habits.get(&id) { return known; }
  let instance = &self.program.instances[id];
  var habits = Habits{ allocates: instance.traits.is_allocator, keeps: false };
  self.habits.insert(id, habits);
  if habits.allocates { return habits; }
  var graph = Graph.new();
  build(self.program, self.facts, id, &Forms.new(self.program, id), &mut graph);
  var walk = Walk.new(&graph);
  walk.run(self, graph.statements.ids());
  habits.allocates = walk.held_by(RESULT).arena != NO_SPAN;
  habits.keeps = walk.stores_in_global && instance.origin != Origin.Library;
  self.habits.insert(id, habits);
  habits
}

pub type Walk = {
  graph: &Graph;
  statements: Ids[StatementId];
  is_inner: Table[PlaceId, Bool];
  holdings: Table[PlaceId, Holding];
  /// The roots whose holdings the last run may have changed.
  touched: Vec[PlaceId];
  /// What has been written through raw pointers, and so may be read through any.
  in_memory: Origins;
  has_grown: Bool;
  stores: Vec[Store];
  stores_in_global: Bool;
}

pub fn Walk.new(graph: &Graph) -> Walk {
  var walk = Walk{
    graph,
    statements: Ids[StatementId]{ start: 0, end: 0 },
    is_inner: Table[PlaceId, Bool].new(),
    holdings: Table[PlaceId, Holding].new(),
    touched: Vec[PlaceId].new(),
    in_memory: NOWHERE,
    has_grown: true,
    stores: Vec[Store].new(),
    stores_in_global: false,
  };
  for id in graph.places.ids() {
    walk.is_inner.add(!graph.is_global(id) && !graph.is_parameter(id));
    walk.holdings.add(walk.first_holding(id));
  }
  walk
}

fn Walk.first_holding(&self, root: PlaceId) -> Holding {
  let origins = if self.is_inner[root] { NOWHERE } else { OUTER };
  Holding{ pointers: origins, borrows: origins, referent: root }
}

/// Follows one stretch, which starts no earlier than the last did.
pub fn Walk.run(&mut self, survey: &mut Survey, statements: Ids[StatementId]) {
  for index in self.statements.start..statements.start {
    let place = self.graph.statements.items[index].place;
    if place != RESULT { self.is_inner[place] = false; }
    self.touched.push(place);
  }
  while let Some(root) = self.touched.pop() { self.holdings[root] = self.first_holding(root); }
  self.statements = statements;
  self.in_memory = NOWHERE;
  self.has_grown = true;
  while self.has_grown {
    self.has_grown = false;
    self.stores.clear();
    for id in self.statements { self.visit(survey, &self.graph.statements[id]); }
  }
}

/// Where the pointers in a root, and the borrows that were made from pointers, may lead.
pub fn Walk.held_by(&self, root: PlaceId) -> Origins {
  let holding = self.holdings[root];
  holding.pointers.with(Origins{
    foreign: holding.borrows.foreign,
    arena: holding.borrows.arena,
    ..NOWHERE
  })
}

/// The origins of the memory that `place` is in.
fn Walk.location(&self, survey: &Survey, place: PlaceId, span: Span) -> Origins {
  let root = self.graph.root(place);
  if self.graph.pointer_to(place) is Some(pointer) {
    let is_raw = self.graph.pointer_kind(&survey.program.types, pointer) == Pointer.Raw;
    return if is_raw {
      self.read(survey, pointer).pointers
    } else {
      self.read(survey, pointer).borrows
    };
  }
  if self.graph.is_global(root) { return OUTER; }
  if self.is_inner[root] {
    Origins{ inner: span, ..NOWHERE }
  } else {
    Origins{ frame: span, ..NOWHERE }
  }
}

fn Walk.read(&self, survey: &Survey, place: PlaceId) -> Holding {
  let holding = self.holdings[self.graph.root(place)];
  if self.graph.rights(&survey.program.types, place) == Pointer.Raw {
    let loaded = Origins{ is_outer: holding.pointers.is_outer, ..self.in_memory };
    return Holding{ pointers: loaded, borrows: loaded, ..holding };
  }
  Holding{ pointers: holding.pointers.with(self.holdings[holding.referent].pointers), ..holding }
}

fn Walk.gather(&self, survey: &mut Survey, operands: Slice[Operand], target: PlaceId) -> Holding {
  var all = Holding{ pointers: NOWHERE, borrows: NOWHERE, referent: target };
  for operand in operands {
    if operand is Operand.Place(place) {
      let holding = self.read(survey, place);
      if survey.may_hold_pointer(self.graph.type_of(place)) {
        all.pointers = all.pointers.with(holding.pointers);
      }
      if survey.program.types.shape(self.graph.type_of(place)).is_view {
        all.borrows = all.borrows.with(holding.borrows);
        if all.referent == target { all.referent = holding.referent; }
      }
    }
  }
  all
}

fn Walk.visit(&mut self, survey: &mut Survey, statement: &Statement) {
  let graph = self.graph;
  let target = statement.place;
  let span = statement.span;
  let value = match statement.action {
    Action.Use(operand) | Action.Repeat(operand) | Action.ArraySlice(operand)
    | Action.BoxClosure(operand) | Action.LendClosure(operand) | Action.Unsize(operand, _)
    | Action.Binary(_, operand, _) => self.gather(survey, [operand], target),
    Action.Take(source, _) | Action.Clone(source) | Action.Alias(source)
    | Action.Extract(source) => {
      self.gather(survey, [Operand.Place(source)], target)
    }
    Action.Convert(operand) => {
      let source = self.gather(survey, [operand], target);
      let is_borrow = source.borrows != NOWHERE;
      Holding{ pointers: if is_borrow { self.expose(source) } else { source.pointers }, ..source }
    }
    Action.Borrow(source, _) | Action.AddressOf(source) => {
      let referent = self.holdings[graph.root(source)].referent;
      var borrow = Holding{ referent, ..self.read(survey, source) };
      // What a method finds in a `Slice` lies where its elements do.
      if survey.program.types.data_of(graph.type_of(source)) != Some(survey.program.known.slice) {
        borrow.borrows = self.location(survey, source, span);
      }
      if statement.action is Action.Borrow(_, _) {
        borrow
      } else {
        Holding{ pointers: self.expose(borrow), ..borrow }
      }
    }
    Action.Construct(_, parts) | Action.Array(parts) | Action.VecOf(_, parts) => {
      self.gather(survey, graph.operands.slice(parts), target)
    }
    Action.Call(callee, arguments) =>
      self.call(survey, statement, Some(callee), graph.operands.slice(arguments)),
    Action.CallValue(_, arguments) | Action.CallDyn(_, arguments) => {
      self.call(survey, statement, None, graph.operands.slice(arguments))
    }
    Action.CallC(_, _) => Holding{
      pointers: Origins{ foreign: span, ..NOWHERE },
      borrows: NOWHERE,
      referent: target,
    },
    Action.Intrinsic(Intrinsic.PointerRead, _) => Holding{
      pointers: self.in_memory,
      borrows: NOWHERE,
      referent: target,
    },
    Action.Intrinsic(Intrinsic.PointerWrite, arguments) => {
      let address = self.gather(survey, [graph.operands.at(arguments, 0)], target).pointers;
      let written = self.gather(survey, [graph.operands.at(arguments, 1)], target).pointers;
      self.in_memory = self.grow(self.in_memory, written);
      return self.store(address, written, span);
    }
    _ => return,
  };
  self.assign(survey, target, value, span);
}

/// A pointer made from a borrow, through which the pointers in the referent can now be read.
fn Walk.expose(&mut self, borrow: Holding) -> Origins {
  self.in_memory = self.grow(self.in_memory, Origins{ is_outer: false, ..borrow.pointers });
  borrow.borrows
}

fn Walk.grow(&mut self, known: Origins, more: Origins) -> Origins {
  let grown = known.with(more);
  if grown != known { self.has_grown = true; }
  grown
}

fn Walk.assign(&mut self, survey: &mut Survey, target: PlaceId, value: Holding, span: Span) {
  let graph = self.graph;
  let root = graph.root(target);
  if !graph.places[target].is_indirect
    && (
      survey.program.types.shape(graph.type_of(target)).is_view
        || graph.places[target].step is Step.Address(_)
    )
  {
    self.touched.push(root);
    self.holdings[root].borrows = self.grow(self.holdings[root].borrows, value.borrows);
    if self.holdings[root].referent == root { self.holdings[root].referent = value.referent; }
    if !self.is_inner[root] {
      self.store(
        self.location(survey, target, span),
        Origins{ inner: NO_SPAN, frame: NO_SPAN, ..value.borrows },
        span,
      );
    }
  }
  if !survey.may_hold_pointer(graph.type_of(target)) { return; }
  if graph.is_global(target) && value.pointers.is_outer { self.stores_in_global = true; }
  if graph.rights(&survey.program.types, target) == Pointer.Raw {
    self.in_memory = self.grow(self.in_memory, value.pointers);
  } else {
    self.put(root, graph.places[target].is_indirect, value.pointers);
  }
  self.store(self.location(survey, target, span), value.pointers, span);
}

fn Walk.put(&mut self, root: PlaceId, is_indirect: Bool, pointers: Origins) {
  let holder = if is_indirect { self.holdings[root].referent } else { root };
  self.touched.push(holder);
  self.holdings[holder].pointers = self.grow(self.holdings[holder].pointers, pointers);
}

fn Walk.store(&mut self, location: Origins, origins: Origins, span: Span) {
  if location.is_outer || location.frame != NO_SPAN {
    self.stores.push(Store{ origins: origins, span: span, outlives_frame: location.is_outer });
  }
}

/// A callee may put a pointer that it is given wherever its other arguments let it, and may
/// return it, or one into what it borrows.
fn Walk.call(
  &mut self,
  survey: &mut Survey,
  statement: &Statement,
  callee: Option[InstanceId],
  arguments: Slice[Operand],
) -> Holding {
  let types = &survey.program.types;
  var value = self.gather(survey, arguments, statement.place);
  let gives_pointer = survey.may_hold_pointer(self.graph.type_of(statement.place));
  var habits = Habits{ allocates: false, keeps: false };
  if callee is Some(known) && (gives_pointer || value.pointers != NOWHERE) {
    habits = survey.habits_of(known);
  }
  if habits.keeps {
    self.stores_in_global = self.stores_in_global || value.pointers.is_outer;
    self.store(OUTER, value.pointers, statement.span);
  }
  var into_arguments = NOWHERE;
  for position in 0..arguments.len() {
    if arguments[position] is Operand.Place(place)
      && types.shape(self.graph.type_of(place)).is_view
    {
      let holding = self.read(survey, place);
      if !survey.may_hold_pointer(self.graph.type_of(place)) {
        into_arguments = into_arguments.with(holding.borrows);
      } elif may_change(survey.program, self.graph.type_of(place)) {
        let before = self.gather(survey, arguments.slice(0, position), statement.place);
        let after =
          self.gather(survey, arguments.slice(position + 1, arguments.len()), statement.place);
        self.put(self.graph.root(place), true, before.pointers.with(after.pointers));
        self.store(holding.borrows, before.pointers.with(after.pointers), statement.span);
      }
    }
  }
  value.pointers = value.pointers.with(into_arguments);
  if habits.allocates { value.pointers.arena = either(value.pointers.arena, statement.span); }
  value
}

/// True if a callee can change what a view of this type shows.
fn may_change(program: &Program, view: TypeId) -> Bool {
  let types = &program.types;
  let found = find_part(program, view, |part| {
    types.kind(part) is Type.Borrow(_, true)
      || (
        types.data_of(part) is Some(data)
          && (types.data[data].is_cell || types.data[data].is_synchronised)
      )
  });
  found.is_some()
}
