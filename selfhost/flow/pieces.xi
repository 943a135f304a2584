// The parts of one root that are owned separately, because some of them are moved out.
//
// A piece's bit means that the root holds that piece *whole*. Moving a part first *opens* each
// piece around it, which passes its bit on to its children:
//
//   job: { handle, log }      job           move job.handle      job           (clear)
//                             set                                |- handle     (clear)
//                                                                `- log        set
module selfhost.flow.pieces

use selfhost.check.program.Program;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Step;
use selfhost.types.types.TypeId;

const MOST_PIECES: Int = 63;

pub type Piece = {
  parent: Int;
  step: Step;
  type_id: TypeId;
  /// The memory of its parent, a `Box`, without the contents.
  is_shell: Bool;
  /// The bits of itself and all below it, and of those that open together with it.
  family: Int;
  siblings: Int;
}

/// The root is piece 0, and children come after their parent, in the order of their drops.
pub type Pieces = { list: Vec[Piece]; }

pub fn Pieces.new() -> Pieces { Pieces{ list: Vec[Piece].new() } }

pub fn Pieces.reset(&mut self, type_id: TypeId) {
  self.list.clear();
  self.list.push(Piece{
    parent: 0,
    step: Step.Temporary,
    type_id: type_id,
    is_shell: false,
    family: 1,
    siblings: 1,
  });
}

/// The piece that is exactly `place`.
pub fn Pieces.find(&self, graph: &Graph, place: PlaceId) -> Option[Int] {
  let part = &graph.places[place];
  if part.depth == 0 { return Some(0); }
  let parent = self.find(graph, part.parent)?;
  for index in parent + 1..self.list.len() {
    let piece = &self.list[index];
    if piece.parent == parent && piece.step == part.step && !piece.is_shell { return Some(index); }
  }
  None
}

/// Makes `place` a piece. False if it cannot be moved out of its root.
pub fn Pieces.split(&mut self, program: &Program, graph: &Graph, place: PlaceId) -> Bool {
  if self.find(graph, place).is_some() { return true; }
  let part = graph.places[place];
  if !self.split(program, graph, part.parent) { return false; }
  let parent = self.find(graph, part.parent).unwrap();
  let whole = graph.type_of(part.parent);
  let first = self.list.len();
  match part.step {
    Step.Unbox if program.box_releases.contains_key(&whole) => {
      self.add(parent, Step.Unbox, part.type_id, false);
      self.add(parent, Step.Unbox, whole, true);
    }
    Step.Field(variant, _) if program.own_drop(whole).is_none() => {
      let fields = program.types.fields_of(whole, variant);
      for position in 0..fields.len() {
        let type_id = fields[position].type_id;
        if !program.types.shape(type_id).is_bitwise {
          self.add(parent, Step.Field(variant, position as Int32), type_id, false);
        }
      }
    }
    _ => return false,
  }
  if self.list.len() > MOST_PIECES {
    self.list.truncate(first);
    return false;
  }
  self.adopt(parent, first);
  true
}

fn Pieces.add(&mut self, parent: Int, step: Step, type_id: TypeId, is_shell: Bool) {
  let family = 1 << self.list.len();
  self.list.push(Piece{ parent, step, type_id, is_shell, family, siblings: 0 });
}

/// Makes the pieces from `first` on a part of `parent` and of all around it.
fn Pieces.adopt(&mut self, parent: Int, first: Int) {
  let children = (1 << self.list.len()) - (1 << first);
  for index in first..self.list.len() { self.list[index].siblings = children; }
  var current = parent;
  while current != 0 {
    self.list[current].family |= children;
    current = self.list[current].parent;
  }
  self.list[0].family |= children;
}

/// `held` once every piece around `piece` is open.
pub fn Pieces.opened(&self, held: Int, piece: Int) -> Int {
  if piece == 0 { return held; }
  let parent = self.list[piece].parent;
  let outer = self.opened(held, parent);
  if outer & 1 << parent == 0 { outer } else { outer & ~(1 << parent) | self.list[piece].siblings }
}
