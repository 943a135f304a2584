// Decides for each `Take` whether it moves or copies.
//
// A `Take` moves if nothing needs its source afterwards. Fields count separately, and a place
// behind a `&mut` is needed by whoever lent it, as a global is by all, unless it is assigned first:
//
//   self.head = prepend(self.head);      // moves, and leaves zeros until the assignment
module selfhost.flow.moves

use selfhost.check.typed.GlobalId;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.assignments;
use selfhost.flow.elements.overwritten_element;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.groups.Marks;
use selfhost.flow.liveness.Liveness;
use selfhost.flow.liveness.Stretch;
use selfhost.flow.liveness.stretch_at;
use selfhost.flow.liveness.tidy;
use selfhost.flow.paths.Overlap;
use selfhost.flow.paths.Pointer;
use selfhost.flow.pieces.Pieces;
use selfhost.flow.remains.is_changed_by_heir;
use selfhost.flow.remains.may_leave_remains;
use selfhost.flow.remains.reads_remains;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Fault;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.source.files.Origin;
use selfhost.source.span.NO_SPAN;
use selfhost.types.shape.Ownership;
use selfhost.types.shape.Tag;
use selfhost.types.types.Type;

pub type Moves = {
  liveness: Liveness;
  needed: Vec[Stretch];
  pieces: Pieces;
  is_decided: Marks;
  /// The places behind a borrow that are assigned, in the root at hand.
  replaced: Vec[PlaceId];
  /// The places that are copied only because they are used again.
  reused: Vec[PlaceId];
  /// The blocks from which the function may return, once they are asked for.
  returns: Marks;
  knows_returns: Bool;
}

pub fn Moves.new() -> Moves {
  Moves{
    liveness: Liveness.new(),
    needed: Vec[Stretch].new(),
    pieces: Pieces.new(),
    is_decided: Marks.new(),
    replaced: Vec[PlaceId].new(),
    reused: Vec[PlaceId].new(),
    returns: Marks.new(),
    knows_returns: false,
  }
}

/// True if the value has no implicit copy.
pub fn Scene.is_unique(&self, place: PlaceId) -> Bool {
  self.shape(place).is_unique()
}

/// True if the `Take` at `statement` was written as a move, so that a copy would surprise.
pub fn Scene.means_to_move(&self, statement: StatementId) -> Bool {
  self.graph.statements[statement].action is Action.Take(source, Taking.Named)
    && self.shape(source).ownership == Ownership.Owning
    && !(self.program.types.kind(self.graph.type_of(source)) is Type.Closure(_))
    && self.program.instances[self.instance].traits.original.is_none()
}

/// True if `place` may be empty for a while, so long as no statement meanwhile shows a use of it.
pub fn Scene.may_be_left_empty(&self, place: PlaceId) -> Bool {
  if self.summaries.is_confined[self.instance] { return false; }
  match self.graph.places[self.graph.root(place)].step {
    Step.Global(global) =>
      self.summaries.effects.is_tracked(global) && !self.facts.has_foreign_access,
    _ => true,
  }
}

pub fn Moves.decide(&mut self, scene: &Scene, findings: &mut Findings) {
  self.knows_returns = false;
  self.is_decided.reset(scene.graph.statements.len());
  for root in scene.graph.places.ids() {
    let accesses = scene.accesses.of(root);
    if accesses.is_empty() { continue; }
    if accesses[0].kind == Use.Declare { self.check_assignments(scene, accesses, findings); }
    var is_prepared = false;
    for access in accesses {
      if access.kind == Use.Take && !self.is_decided.contains(access.statement.index) {
        if !is_prepared { self.prepare(scene, root); }
        is_prepared = true;
        self.decide_place(scene, access, findings);
      }
    }
  }
  find_lost_changes(scene, findings);
  while let Some(place) = self.reused.pop() { self.move_past_remains(scene, place, findings); }
}

fn Moves.move_past_remains(&mut self, scene: &Scene, place: PlaceId, findings: &mut Findings) {
  self.find_needs(scene, place, true);
  for access in scene.accesses.of(scene.graph.root(place)) {
    if access.kind == Use.Take
      && findings.fates[access.statement] == Fate.Copy
      && scene.graph.overlap(access.place, place) == Overlap.Same
      && stretch_at(&self.needed, access.statement.index + 1).is_none()
      && !is_changed_by_heir(scene, access.statement)
    {
      findings.fates[access.statement] = Fate.Move;
      findings.leave_remains.insert(access.statement);
    }
  }
}

/// Finds each change to an implicit copy that has no name, as in `(if c { a } else { b }).push(1)`.
fn find_lost_changes(scene: &Scene, findings: &mut Findings) {
  let graph = scene.graph;
  for id in scene.accesses.calls {
    let copy = graph.statements[id].place;
    if graph.statements[id].action is Action.Take(source, _)
      && findings.fates[id] == Fate.Copy
      && graph.is_temporary(copy)
      && graph.places[copy].is_borrowed
      && scene.shape(copy).ownership == Ownership.Owning
      && !graph.is_temporary(source)
      && !(
        graph.places[graph.root(source)].step is Step.Global(global)
          && scene.program.globals[global].is_constant
      )
    {
      for access in scene.accesses.changes_of(copy) {
        if access.kind == Use.Change {
          findings.report(Fault.ChangeLost, source, scene.span(access.statement), scene.span(id));
        }
      }
    }
  }
}

fn Moves.prepare(&mut self, scene: &Scene, root: PlaceId) {
  self.pieces.reset(scene.graph.type_of(root));
  self.replaced.clear();
  for access in scene.accesses.of(root) {
    if access.kind == Use.Replace && !self.is_replaced(scene, access.place) {
      self.replaced.push(access.place);
    }
  }
}

fn Moves.is_replaced(&self, scene: &Scene, place: PlaceId) -> Bool {
  for replaced in self.replaced {
    if scene.graph.overlap(replaced, place) == Overlap.Same { return true; }
  }
  false
}

/// True if `place` is assigned, or a value around it that can still be dropped with zeros there. An
/// enum that keeps its tag in those bytes would seem empty, and forget what else it owns.
fn Moves.is_replaced_with_whole(&self, scene: &Scene, place: PlaceId) -> Bool {
  let (graph, types) = (scene.graph, &scene.program.types);
  var (part, start, size, owns_more) = (place, 0, scene.shape(place).size, false);
  while !self.is_replaced(scene, part) {
    let whole = graph.places[part].parent;
    match graph.places[part].step {
      Step.Unbox => size = 0,
      Step.Field(variant, field) => {
        let fields = types.fields_of(graph.type_of(whole), variant);
        start += fields[field].offset;
        for other in 0..fields.len() {
          if other != field as Int && !types.shape(fields[other].type_id).is_bitwise {
            owns_more = true;
          }
        }
      }
      _ => return false,
    }
    let loses_tag = scene.shape(whole).tag is Tag.Null(at, _) && at >= start && at < start + size;
    if scene.is_unique(whole) || (loses_tag && owns_more) { return false; }
    part = whole;
  }
  true
}

/// Decides `first`, and with it every other `Take` of the same place.
fn Moves.decide_place(&mut self, scene: &Scene, first: Access, findings: &mut Findings) {
  let place = first.place;
  let fate = self.best_fate(scene, place);
  if fate == Fate.Copy {
    if scene.is_unique(place) {
      findings.report(Fault.CannotMoveOut, place, scene.span(first.statement), NO_SPAN);
    } elif is_replaced_next(scene, first) {
      findings.fates[first.statement] = Fate.Extract;
    } elif overwritten_element(scene, first.statement, place) is Some(borrow) {
      findings.fates[first.statement] = Fate.Extract;
      findings.fates[borrow] = Fate.Extract;
      findings.extractions.insert(borrow, first.statement);
    }
    return;
  }
  self.find_needs(scene, place, false);
  for access in scene.accesses.of(scene.graph.root(place)) {
    if access.kind != Use.Take || scene.graph.overlap(access.place, place) != Overlap.Same {
      continue;
    }
    self.is_decided.insert(access.statement.index);
    match stretch_at(&self.needed, access.statement.index + 1) {
      None if is_plain_and_outer(scene, access) => {}
      None => findings.fates[access.statement] = fate,
      Some(stretch) => {
        if fate == Fate.Move
          && self.reused.last() != Some(place)
          && may_leave_remains(scene, place)
        {
          self.reused.push(place);
        }
        let is_named = fate == Fate.Move
          && scene.means_to_move(access.statement)
          && uses_part_of(scene, stretch.next_use, place);
        if is_named || scene.is_unique(place) {
          let again = scene.span(stretch.next_use);
          findings.report(Fault.UsedAfterMove, place, scene.span(access.statement), again);
        }
      }
    }
  }
}

/// What a `Take` of `place` becomes if nothing needs the value afterwards.
fn Moves.best_fate(&mut self, scene: &Scene, place: PlaceId) -> Fate {
  let graph = scene.graph;
  if graph.has_element(place) { return Fate.Copy; }
  if scene.program.types.kind(graph.type_of(place)) is Type.Dyn(_, _) { return Fate.Copy; }
  if graph.places[place].is_indirect || graph.is_global(place) {
    let may_extract = self.is_replaced_with_whole(scene, place)
      && !scene.is_unique(place)
      && graph.rights(&scene.program.types, place) == Pointer.Mutable
      && scene.may_be_left_empty(place);
    return if may_extract { Fate.Extract } else { Fate.Copy };
  }
  let is_exposed = scene.accesses.has_raw_access && graph.places[graph.root(place)].is_borrowed;
  if is_exposed && scene.shape(place).ownership == Ownership.Plain { return Fate.Copy; }
  if self.pieces.split(scene.program, graph, place) { Fate.Move } else { Fate.Copy }
}

/// True if the next statement assigns something that holds the place, so that the place is about
/// to be dropped: `Some(node) => self.head = node.next`.
fn is_replaced_next(scene: &Scene, access: Access) -> Bool {
  let graph = scene.graph;
  let next = &graph.statements.items[access.statement.index + 1];
  if !(next.action is Action.Use(Operand.Place(_))) { return false; }
  var current = access.place;
  loop {
    if is_replaced_at(scene, current, access.statement.index + 1) { return true; }
    let part = graph.places[current];
    let whole = graph.places[part.parent];
    match part.step {
      Step.Unbox => current = part.parent,
      Step.Field(_, _) if scene.program.own_drop(whole.type_id).is_none() => current = part.parent,
      Step.Deref if whole.step is Step.Address(_) && !whole.varies => {
        match graph.statements[scene.accesses.of(part.parent)[0].statement].action {
          Action.Borrow(source, _) => current = source,
          _ => return false,
        }
      }
      _ => return false,
    }
  }
}

/// True if the statement at `point` starts to assign `place`, by a path that cannot have changed.
fn is_replaced_at(scene: &Scene, place: PlaceId, point: Int32) -> Bool {
  let graph = scene.graph;
  let root = graph.root(place);
  let accesses = scene.accesses.of(root);
  let is_steady =
    !graph.places[root].varies && !graph.dereferences_after(place, 1) && !graph.has_element(place);
  is_steady
    && accesses.get(first_from(accesses, point)) is Some(access)
    && access.statement.index == point
    && access.kind == Use.Replace
    && graph.overlap(access.place, place) == Overlap.Same
}

/// True for a plain value that a confined block takes from outside. To move it would be an act,
/// and keep the block from being retried.
fn is_plain_and_outer(scene: &Scene, access: Access) -> Bool {
  let graph = scene.graph;
  let root = graph.root(access.place);
  let block = &graph.blocks[scene.accesses.blocks[access.statement]];
  let first = &graph.blocks[scene.accesses.blocks[scene.accesses.of(root)[0].statement]];
  block.region.is_some()
    && scene.shape(access.place).ownership == Ownership.Plain
    && (graph.is_parameter(root) || first.fault != block.fault)
}

fn uses_part_of(scene: &Scene, statement: StatementId, place: PlaceId) -> Bool {
  let accesses = scene.accesses.of(scene.graph.root(place));
  let used = accesses[first_from(accesses, statement.index)].place;
  scene.graph.places[used].depth >= scene.graph.places[place].depth
}

/// Finds where the value in `place` is needed, once it may have been taken.
fn Moves.find_needs(&mut self, scene: &Scene, place: PlaceId, has_remains: Bool) {
  let graph = scene.graph;
  let is_indirect = graph.places[place].is_indirect;
  self.liveness.floor = graph.statements.len() as Int32;
  for access in scene.accesses.of(graph.root(place)) {
    if access.kind == Use.Take {
      let earliest = scene.accesses.earliest_after(access.statement).min(access.statement.index);
      self.liveness.floor = self.liveness.floor.min(earliest);
    }
    let overlap = graph.overlap(access.place, place);
    let covers = overlap == Overlap.Same || overlap == Overlap.Contains;
    let holds_pointer = graph.dereferences_after(place, graph.places[access.place].depth);
    match access.kind {
      _ if overlap == Overlap.Apart => {}
      Use.Write | Use.Declare if covers && !holds_pointer => {
        self.liveness.add_definition(access.statement);
      }
      Use.Replace | Use.Drop if covers && !holds_pointer => {}
      Use.End if !is_indirect => {}
      _ if has_remains && reads_remains(scene, access, place) => {}
      _ => self.liveness.add_use(access.statement),
    }
  }
  if is_indirect {
    self.add_lenders_uses(scene, graph.root(place));
  } elif graph.places[graph.root(place)].step is Step.Global(global) {
    self.add_other_users(scene, global);
  }
  self.solve(scene);
}

/// The lender of a borrow needs the value once the function returns. If the lender is in this
/// function, it may also look on a path that never returns, once the borrow has ended there.
fn Moves.add_lenders_uses(&mut self, scene: &Scene, root: PlaceId) {
  let graph = scene.graph;
  if !graph.is_parameter(root) || graph.places[root].varies {
    self.find_returning_blocks(scene);
    for block in graph.order {
      if !self.returns.contains(block.index) && !only_panics(scene, block) {
        self.liveness.add_use(graph.last(block));
      }
    }
  }
  self.liveness.add_use(graph.last(graph.order[graph.order.len() - 1]));
  self.liveness.sort();
}

/// A global is needed by the callees that use it, and by whatever comes after its last mention.
fn Moves.add_other_users(&mut self, scene: &Scene, global: GlobalId) {
  let graph = scene.graph;
  let end = scene.accesses.of(graph.root_of(global)).last().unwrap().statement.index + 1;
  for index in self.liveness.floor..end {
    let id = StatementId{ index };
    let block = scene.accesses.blocks[id];
    let goes_past = graph.last(block) == id
      && scene.accesses.successors.of(block.index)
        .any(|next| graph.blocks[next].statements.start >= end);
    if goes_past || scene.summaries.effects.usage_by(scene, id, global).is_used {
      self.liveness.add_use(id);
    }
  }
  self.liveness.add_use(StatementId{ index: end.min(graph.statements.next_id().index - 1) });
  self.liveness.sort();
}

fn Moves.find_returning_blocks(&mut self, scene: &Scene) {
  if self.knows_returns { return; }
  self.knows_returns = true;
  let graph = scene.graph;
  self.returns.reset(graph.blocks.len());
  var waiting = [graph.order[graph.order.len() - 1]];
  if !(graph.statements[graph.last(waiting[0])].action is Action.Return) { return; }
  while let Some(block) = waiting.pop() {
    if self.returns.insert(block.index) {
      waiting.extend(scene.accesses.predecessors.of(block.index));
    }
  }
}

/// True if the block reads no variable, and calls nothing but the library's ways to stop.
fn only_panics(scene: &Scene, block: BlockId) -> Bool {
  for id in scene.graph.blocks[block].statements {
    match scene.graph.statements[id].action {
      Action.Unreachable | Action.Use(Operand.Constant(_)) => {}
      Action.Call(callee, arguments)
        if scene.program.instances[callee].origin == Origin.Library
          && scene.graph.operands.slice(arguments)
            .all(|operand| operand is Operand.Constant(_)) => {}
      _ => return false,
    }
  }
  true
}

pub fn Moves.solve(&mut self, scene: &Scene) {
  self.needed.clear();
  self.liveness.solve(scene.graph, scene.accesses, &mut self.needed);
  tidy(&mut self.needed);
}
