// Finds the changes to a source that a debtor cannot see, going by types alone. To write a number
// in an element, or to add or reorder elements, touches nothing but the storage of the vector:
//
//   let edges = nodes[at].edges;
//   for next in edges { nodes[next].is_seen = true; }       no `Vec[Int]` holds a `Vec[Node]`
module selfhost.flow.debts.storage

use selfhost.flow.accesses.Use;
use selfhost.flow.debts.vectors.Shuffle;
use selfhost.flow.debts.vectors.shuffle_after;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.remains.lies_in_bytes;
use selfhost.flow.scene.Scene;
use selfhost.types.types.Type;
use selfhost.types.types.TypeId;
use selfhost.types.types.Types;

/// True if the statement borrows a vector for a change that no value of type `held` can share in.
pub fn is_unseen_by(scene: &Scene, borrow: StatementId, held: TypeId) -> Bool {
  let (types, statement) = (&scene.program.types, &scene.graph.statements[borrow]);
  statement.action is Action.Borrow(_, true) | Action.Use(Operand.Place(_))
    && types.kind(scene.graph.type_of(statement.place)) is Type.Borrow(vector, true)
    && types.data_of(vector) == Some(scene.program.known.vector)
    && (
      shuffle_after(scene, borrow) is Some(Shuffle.Push | Shuffle.Reorder)
        || (
          scene.only_use(borrow) is Some(call)
            && scene.calls_library(call, "Vec.index_mut")
            && leaves_heap_alone(scene, scene.graph.statements[call].place, held)
        )
    )
    && !may_hold(types, held, vector)
}

/// True if all that is done through the borrow `element` is to its own bytes, or unseen too.
fn leaves_heap_alone(scene: &Scene, element: PlaceId, held: TypeId) -> Bool {
  let graph = scene.graph;
  let uses = scene.accesses.of(element);
  graph.is_temporary(element)
    && uses.slice(1, uses.len())
      .all(
        |access| access.place != element
          && lies_in_bytes(scene, access.place, graph.ancestor(access.place, 1))
          && (
            (scene.shape(access.place).is_bitwise && !scene.shape(access.place).is_view)
              || (access.kind == Use.Change && is_unseen_by(scene, access.statement, held))
          ),
      )
}

pub fn may_hold(types: &Types, whole: TypeId, part: TypeId) -> Bool {
  var (seen, waiting) = (Set[TypeId].new(), [whole]);
  while let Some(id) = waiting.pop() {
    if id == part || types.kind(id) is Type.Function(_, _) | Type.Dyn(_, _) { return true; }
    if types.shape(id).is_bitwise || !seen.insert(id) { continue; }
    if types.kind(id) is Type.Array(element, _) { waiting.push(element); }
    waiting.extend(types.list(types.arguments(id)));
    for variant in types.variants_of(id) {
      for field in types.fields.slice(variant.fields) { waiting.push(field.type_id); }
    }
  }
  false
}
