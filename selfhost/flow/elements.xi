// Finds each element of a `Vec` that is read and then assigned, with no look at it between:
//
//   var row = grid[i];  row.push(1);  grid[i] = row;
//
// Nobody could tell if it were moved out instead of copied. Its place is reached by two chains of
// calls, of `index` and of `index_mut`, which must take the same steps from the same start.
module selfhost.flow.elements

use selfhost.check.typed.ExprKind;
use selfhost.check.typed.GlobalId;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.accesses.first_from;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.paths.Overlap;
use selfhost.flow.remains.only_measures;
use selfhost.flow.scene.Scene;
use selfhost.source.files.Origin;
use selfhost.support.pool.Run;
use selfhost.types.shape.Ownership;

/// The assignment is looked for within so many statements.
const REACH: Int32 = 400;

/// One call of `index` or `index_mut`, and the statement that borrows its `Vec`. With `is_passed`,
/// `vector` is a `&mut Vec` that the statement only copies.
pub type Lookup = { vector: PlaceId; is_passed: Bool; borrow: StatementId; index: Operand; }

/// If `take` may move `element`, gives the statement that borrows the outermost `Vec` for it.
pub fn overwritten_element(
  scene: &Scene,
  take: StatementId,
  element: PlaceId,
) -> Option[StatementId] {
  if scene.shape(element).ownership != Ownership.Owning || scene.accesses.has_raw_access {
    return None;
  }
  let read = outermost(scene, element)?;
  let written = next_look(scene, read, take, element)?;
  let (assigned, end) = assignment_after(scene, written)?;
  let depth = scene.graph.places[assigned].depth;

  let is_safe = !read.is_passed
    && scene.may_be_left_empty(read.vector)
    && outermost(scene, assigned)?.borrow == written
    && scene.shape(assigned).ownership == Ownership.Owning
    && is_same(scene, scene.graph.ancestor(element, depth), assigned, read.borrow, end)
    && always_reaches(scene, take, written)
    && !scene.usage_between(read.vector, take, written).is_used;
  if is_safe { Some(read.borrow) } else { None }
}

/// Answers `Intrinsic.MayBeSeen`. The gap in a global lasts until the store borrows it.
pub fn may_be_seen(scene: &Scene, id: StatementId, arguments: Run[Operand]) -> Bool {
  if scene.accesses.has_raw_access { return true; }
  if scene.graph.operands.slice(arguments).first() is Some(Operand.Constant(number))
    && scene.body.exprs[number].kind is ExprKind.Integer(index)
  {
    let root = scene.graph.root_of(GlobalId{ index: index as Int32 });
    let accesses = scene.accesses.of(root);
    if !scene.may_be_left_empty(root) { return true; }
    for access in accesses.slice(first_from(accesses, id.index), accesses.len()) {
      if scene.span(access.statement) == scene.body.exprs[number].span {
        return scene.usage_between(root, id, access.statement).is_used;
      }
    }
    return true;
  }
  scene.summaries.is_confined[scene.instance]
}

/// The call whose result `place` lies behind.
pub fn lookup(scene: &Scene, place: PlaceId) -> Option[Lookup] {
  let graph = scene.graph;
  let root = graph.root(place);
  if !graph.is_temporary(root) || graph.pointer_to(place) != Some(root) { return None; }
  if graph.statements[scene.accesses.of(root)[0].statement].action is Action.Call(callee, arguments)
    && scene.facts.is_projection(callee)
    && scene.program.instances[callee].origin == Origin.Library
    && scene.program.instances[callee].short_name is "Vec.index" | "Vec.index_mut"
    && graph.operands.at(arguments, 0) is Operand.Place(receiver)
  {
    let index = graph.operands.at(arguments, 1);
    let made = scene.accesses.of(graph.root(receiver))[0].statement;
    if !graph.is_temporary(receiver) { return None; }
    match graph.statements[made].action {
      Action.Borrow(vector, _) =>
        return Some(Lookup{ vector, is_passed: false, borrow: made, index }),
      Action.Use(Operand.Place(vector)) =>
        return Some(Lookup{ vector, is_passed: true, borrow: made, index }),
      _ => {}
    }
  }
  None
}

fn outermost(scene: &Scene, place: PlaceId) -> Option[Lookup] {
  var found = lookup(scene, place)?;
  while lookup(scene, found.vector) is Some(outer) { found = outer; }
  if scene.graph.is_temporary(scene.graph.root(found.vector)) { None } else { Some(found) }
}

/// The first statement after `take` that touches the `Vec`, and may see or change `element`.
fn next_look(
  scene: &Scene,
  read: Lookup,
  take: StatementId,
  element: PlaceId,
) -> Option[StatementId] {
  let accesses = scene.accesses.of(scene.graph.root(read.vector));
  let is_direct = lookup(scene, element)?.borrow == read.borrow;
  for position in first_from(accesses, take.index)..accesses.len() {
    let access = accesses[position];
    if access.statement.index > take.index + REACH { break; }
    let is_blind = match scene.graph.overlap(access.place, read.vector) {
      Overlap.Apart => true,
      Overlap.Same if access.kind == Use.Share =>
        only_measures(scene, access) || (is_direct && reads_other_fields(scene, access, element)),
      _ => false,
    };
    if !is_blind { return Some(access.statement); }
  }
  None
}

/// True if a borrow serves one lookup, which leads only to other fields than that of `element`.
fn reads_other_fields(scene: &Scene, borrow: Access, element: PlaceId) -> Bool {
  let graph = scene.graph;
  let found = match scene.only_use(borrow.statement) {
    Some(call) => graph.statements[call].place,
    None => return false,
  };
  let uses = scene.accesses.of(found);
  let field = graph.places[graph.ancestor(element, 2)].step;
  field is Step.Field(_, _)
    && uses.len() > 1
    && uses.slice(1, uses.len()).all(|access| {
      let other = graph.places[graph.ancestor(access.place, 2)].step;
      other is Step.Field(_, _) && other != field && lookup(scene, access.place).is_some()
    })
}

/// The place that is assigned, and where, if only lookups lie between `borrow` and that.
fn assignment_after(scene: &Scene, borrow: StatementId) -> Option[(PlaceId, StatementId)] {
  var id = borrow;
  loop {
    match scene.graph.statements[id].action {
      Action.Borrow(_, true) => {}
      Action.Call(callee, _) if scene.facts.is_projection(callee) => {}
      Action.Use(Operand.Place(old)) if scene.graph.places[old].is_indirect => {
        let accesses = scene.accesses.of(scene.graph.root(old));
        let is_replaced = accesses[first_from(accesses, id.index)].kind == Use.Replace;
        return if is_replaced { Some((old, id)) } else { None };
      }
      Action.Use(_) if id == borrow => {}
      _ => return None,
    }
    id.index += 1;
  }
}

/// True if the places are one, by indices that no statement from `start` to `end` changes.
fn is_same(
  scene: &Scene,
  first: PlaceId,
  second: PlaceId,
  start: StatementId,
  end: StatementId,
) -> Bool {
  let graph = scene.graph;
  if first == second { return true; }
  if graph.places[first].depth == 0 || graph.places[second].depth == 0 { return false; }
  let step = graph.places[first].step;
  if step is Step.Element(_) || step != graph.places[second].step { return false; }
  if graph.places[first].depth == 1
    && lookup(scene, first) is Some(read)
    && lookup(scene, second) is Some(written)
  {
    let vector = &graph.places[read.vector];
    if read.is_passed || (written.is_passed && !(vector.step is Step.Deref)) { return false; }
    return is_same_index(scene, read.index, written.index, start, end)
      && is_same(
        scene,
        if written.is_passed { vector.parent } else { read.vector },
        written.vector,
        start,
        end,
      );
  }
  is_same(scene, graph.places[first].parent, graph.places[second].parent, start, end)
}

fn is_same_index(
  scene: &Scene,
  read: Operand,
  written: Operand,
  start: StatementId,
  end: StatementId,
) -> Bool {
  match (read, written) {
    (Operand.Constant(first), Operand.Constant(second)) => {
      scene.body.exprs[first].kind is ExprKind.Integer(left)
        && scene.body.exprs[second].kind is ExprKind.Integer(right)
        && left == right
    }
    (Operand.Place(first), Operand.Place(second))
      if maker(scene, first, end) is Some(made)
        && scene.graph.statements[made].action is Action.Binary(operator, left, right) => {
      let from = StatementId{ index: made.index.min(start.index) };
      maker(scene, second, end) is Some(again)
        && scene.graph.statements[again].action is Action.Binary(other, x, y)
        && operator == other
        && again.index >= made.index
        && is_same_index(scene, left, x, from, end)
        && is_same_index(scene, right, y, from, end)
    }
    (Operand.Place(first), Operand.Place(second)) => {
      let (left, left_read) = original(scene, first, end);
      let (right, right_read) = original(scene, second, end);
      let place = &scene.graph.places[left];
      if left != right || !(place.step is Step.Variable(_)) { return false; }
      if place.is_borrowed && place.varies { return false; }
      for index in start.index.min(left_read).min(right_read).max(0)..end.index {
        if scene.graph.statements.items[index].place == left { return false; }
      }
      true
    }
    _ => false,
  }
}

/// The variable that an operand is, or is a copy of, and the last point at which it is read.
fn original(scene: &Scene, place: PlaceId, end: StatementId) -> (PlaceId, Int32) {
  if maker(scene, place, end) is Some(made)
    && scene.graph.statements[made].action is Action.Use(Operand.Place(source))
  {
    return (source, made.index);
  }
  (place, end.index)
}

/// The one statement that gives a temporary its value, if that is shortly before `end`.
fn maker(scene: &Scene, place: PlaceId, end: StatementId) -> Option[StatementId] {
  if !scene.graph.is_temporary(place) || scene.graph.places[place].varies { return None; }
  for back in 1..=REACH.min(end.index) {
    let id = StatementId{ index: end.index - back };
    if scene.graph.statements[id].place == place { return Some(id); }
  }
  None
}

/// True if every path from `take` reaches `borrow`, or a panic, by the statements between them.
/// No other way may lead into those.
pub fn always_reaches(scene: &Scene, take: StatementId, borrow: StatementId) -> Bool {
  let graph = scene.graph;
  let is_between = |point: Int32| point > take.index && point <= borrow.index;
  var block = scene.accesses.blocks[take];
  while block != scene.accesses.blocks[borrow] {
    if graph.statements[graph.last(block)].action is Action.Return { return false; }
    for next in scene.accesses.successors.of(block.index) {
      if !is_between(graph.blocks[next].statements.start) { return false; }
    }
    block = scene.accesses.blocks[StatementId{ index: graph.blocks[block].statements.end }];
    for earlier in scene.accesses.predecessors.of(block.index) {
      if !is_between(graph.last(earlier).index) { return false; }
    }
  }
  true
}
