// A move leaves the bytes of its source as they were. So a value still moves if all that is read of
// it afterwards lies in those bytes, and not on the heap:
//
//   let next = advance(parser);  report(parser.position, parser.tokens.len());
module selfhost.flow.remains

use selfhost.check.typed.ExprKind;
use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.facts.Role;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.graph.Taking;
use selfhost.flow.scene.Scene;
use selfhost.source.files.Origin;
use selfhost.types.shape.Ownership;

/// True if nobody could tell a move of `place` from a copy, but by what is read afterwards.
pub fn may_leave_remains(scene: &Scene, place: PlaceId) -> Bool {
  scene.shape(place).ownership == Ownership.Owning
    && scene.facts.is_lendable(scene.program, scene.graph.type_of(place))
    && scene.shape(scene.graph.root(place)).ownership == Ownership.Owning
    && scene.body.regions.len() == 0
    && !scene.accesses.has_raw_access
}

/// True for a bequest in place of a `&mut`, whose changes a later read must see.
pub fn is_changed_by_heir(scene: &Scene, take: StatementId) -> Bool {
  scene.graph.statements[take].action is Action.Take(_, Taking.Bequest(borrow))
    && scene.body.exprs[borrow].kind is ExprKind.Borrow(_, true)
}

/// True if `access` reads no more of `moved` than its own bytes.
pub fn reads_remains(scene: &Scene, access: Access, moved: PlaceId) -> Bool {
  if !lies_in_bytes(scene, access.place, moved) { return false; }
  let is_bytes = scene.shape(access.place).is_bitwise && !scene.shape(access.place).is_view;
  match access.kind {
    Use.Inspect => true,
    Use.Read => is_bytes,
    Use.Share => is_bytes || only_measures(scene, access),
    _ => false,
  }
}

/// True for a number in a root's own bytes. In the library, one may describe what lies beyond them.
pub fn is_own_number(scene: &Scene, place: PlaceId) -> Bool {
  let root = scene.graph.root(place);
  place != root
    && scene.graph.type_of(place).is_primitive()
    && scene.program.instances[scene.instance].origin != Origin.Library
    && lies_in_bytes(scene, place, root)
}

pub fn lies_in_bytes(scene: &Scene, part: PlaceId, whole: PlaceId) -> Bool {
  let graph = scene.graph;
  var current = part;
  while graph.places[current].depth > graph.places[whole].depth {
    if graph.places[current].step is Step.Unbox | Step.Deref { return false; }
    current = graph.places[current].parent;
  }
  true
}

/// True if a borrow serves only to find a container's length.
pub fn only_measures(scene: &Scene, borrow: Access) -> Bool {
  scene.only_use(borrow.statement) is Some(call)
    && scene.graph.statements[call].action is Action.Call(callee, _)
    && scene.facts.roles[callee] == Role.Measure
}

/// The one statement that uses the temporary which `maker` fills.
pub fn Scene.only_use(&self, maker: StatementId) -> Option[StatementId] {
  let holder = self.graph.statements[maker].place;
  let uses = self.accesses.of(holder);
  let count = uses.len() - (uses.last() is Some(last) && last.kind == Use.End) as Int;
  if count == 2 && self.graph.is_temporary(holder) { Some(uses[1].statement) } else { None }
}
