// The changes to a vector that move its elements but neither copy nor drop one, so that those can
// stay in debt:
//
//   var stack = [*root];
//   while stack.pop() is Some(node) { for child in node.children { stack.push(child); } }
module selfhost.flow.debts.vectors

use selfhost.flow.accesses.Access;
use selfhost.flow.accesses.Use;
use selfhost.flow.facts.Role;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.StatementId;
use selfhost.flow.scene.Scene;

/// The fields of a `Vec`.
pub const VECTOR_DATA: Int32 = 0;
pub const VECTOR_LENGTH: Int32 = 1;

pub enum Shuffle {
  Push,
  /// It changes only the length, and so needs no storage of its own.
  Pop,
  Remove,
  Reorder,
}

/// For a library function, by its short name.
pub fn shuffle_named(name: Str) -> Option[Shuffle] {
  match name {
    "Vec.push" => Some(Shuffle.Push),
    "Vec.pop" => Some(Shuffle.Pop),
    "Vec.remove" | "Vec.swap_remove" => Some(Shuffle.Remove),
    "Slice.reverse" | "Slice.swap" => Some(Shuffle.Reorder),
    _ if name.starts_with("Slice.sort") || name.starts_with("Slice.rotate") =>
      Some(Shuffle.Reorder),
    _ => None,
  }
}

/// What the call does, and to which vector, if the statement before borrows that.
pub fn shuffle_at(scene: &Scene, call: StatementId) -> Option[(Shuffle, PlaceId)] {
  let graph = scene.graph;
  if graph.statements[call].action is Action.Call(callee, _)
    && scene.facts.roles[callee] is Role.Shuffler(shuffle)
    && graph.statements.items.get(call.index as Int - 1) is Some(borrow)
    && borrow.action is Action.Borrow(vector, true)
    && graph.operand_of(call, 0) == Operand.Place(borrow.place)
    && has_own_elements(scene, vector)
  {
    return Some((shuffle, vector));
  }
  None
}

/// What a mutable borrow is for, if its vector may be in debt.
pub fn shuffle_by(scene: &Scene, borrow: Access) -> Option[Shuffle] {
  if borrow.kind != Use.Change || !has_own_elements(scene, borrow.place) { return None; }
  shuffle_after(scene, borrow.statement)
}

/// What the borrow of a vector that the statement makes is for.
pub fn shuffle_after(scene: &Scene, borrow: StatementId) -> Option[Shuffle] {
  var call = scene.only_use(borrow)?;
  if scene.calls_library(call, "Vec.as_mut_slice") {
    call = scene.only_use(scene.only_use(call)?)?;
  }
  if scene.graph.statements[call].action is Action.Call(callee, _)
    && scene.facts.roles[callee] is Role.Shuffler(shuffle)
  {
    return Some(shuffle);
  }
  None
}

/// True for a vector whose elements have a bit in the flag of its root.
pub fn has_own_elements(scene: &Scene, vector: PlaceId) -> Bool {
  let extent = scene.extent_of(vector);
  extent.place == vector
    && extent.count == 2
    && scene.facts.allocators.contains_key(&scene.graph.type_of(vector))
}
