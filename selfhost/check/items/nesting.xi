// Finds the containers that may hold themselves by a way that their own drop cannot follow in a loop.
//
// `Box`, `Vec`, `Rc` and `Arc` follow a way through structs, enums and tuples. A way through another
// container, an array or a `dyn` is left to `runtime/deep_drops.xi`.
module selfhost.check.items.nesting

use selfhost.check.vocabulary.*;
use selfhost.types.hooks.Need;

/// Past this many steps the answer is taken to be yes, which is always safe.
const MOST_STEPS: Int = 256;

pub fn Checker.note_nesting(&mut self, id: TypeId, data: DataId) {
  if self.types.data[data].is_owning
    && (self.is_boxed_dyn(id) || self.holds_itself_aside(id, data))
  {
    self.types.shapes[id].nests_drops = true;
    self.need(Need.DeepDrops);
  }
}

fn Checker.holds_itself_aside(&mut self, container: TypeId, data: DataId) -> Bool {
  let has_loop = data == self.known.vector || self.types.data[data].is_wrapper;
  var seen = Set[(TypeId, Bool)].new();
  var waiting = Vec[(TypeId, Bool)].new();
  for contents in self.types_in(self.types.arguments(container)) {
    waiting.push((contents, !has_loop));
  }
  while waiting.pop() is Some((id, is_aside)) {
    if id == container && is_aside { return true; }
    if id == container
      || id.is_primitive()
      || self.types.is_open(id)
      || !seen.insert((id, is_aside))
    {
      continue;
    }
    if seen.len() > MOST_STEPS || self.is_too_deep(id) { return true; }
    match self.types.kind(id) {
      Type.Array(element, _) => waiting.push((element, true)),
      Type.Data(inner, arguments) if self.types.data[inner].is_owning => {
        for contents in self.types_in(arguments) { waiting.push((contents, true)); }
      }
      _ => {
        for variant in 0..self.variant_count(id) {
          for field in self.fields_of(id, variant as Int32) {
            waiting.push((self.stored_type(field), is_aside));
          }
        }
      }
    }
  }
  false
}
