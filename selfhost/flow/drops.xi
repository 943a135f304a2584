// Makes each `Drop` end exactly what its root still holds there.
//
// For one root at a time, a forward walk finds which pieces *may* be held at each drop, and which
// *must* be. A piece that is gone needs nothing, and one that is certain needs a plain `Drop`. Only
// a root with a piece in between gets flags, which follow the same bits at run time:
//
//   let t = make();               t = make();  flag = true
//   if give { consume(t); }       if give { flag = false;  consume(t) }
//                                 DropIf(t, flag)
module selfhost.flow.drops

use selfhost.check.program.Program;
use selfhost.check.typed.BinaryOperator;
use selfhost.flow.accesses.Accesses;
use selfhost.flow.accesses.Use;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.ENTRY;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.NO_PLACE;
use selfhost.flow.graph.Operand;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Statement;
use selfhost.flow.graph.StatementId;
use selfhost.flow.graph.Step;
use selfhost.flow.groups.Groups;
use selfhost.flow.groups.Marks;
use selfhost.flow.pieces.Pieces;
use selfhost.flow.scene.Fate;
use selfhost.flow.scene.Findings;
use selfhost.flow.scene.Scene;
use selfhost.flow.slots.has_bit;
use selfhost.source.span.NO_SPAN;
use selfhost.types.shape.Ownership;
use selfhost.types.types.BOOL;
use selfhost.types.types.TypeId;

/// Once a function's walks have cost this much, only short ones are finished.
const STEPS_PER_BLOCK: Int = 128;

enum Change { Fill, Move, Drop }

/// `maybe` and `surely` are the pieces held just before it.
type Event = { statement: StatementId; piece: Int; change: Change; maybe: Int; surely: Int; }

/// The pieces held on entry to a block, and the block's events.
type State = { maybe: Int; surely: Int; first_event: Int; }

pub type Drops = {
  pieces: Pieces;
  events: Vec[Event];
  /// The blocks that have an event, or that may be entered with something held.
  is_visited: Marks;
  visited: Vec[BlockId];
  states: Vec[State];
  waiting: Vec[BlockId];
  steps: Int;
  /// By piece, or `NO_PLACE` until it is needed.
  places: Vec[PlaceId];
  flags: Vec[PlaceId];
  /// New statements: group `2 * n` goes after statement `n - 1`, and `2 * n + 1` before `n`.
  additions: Groups[Statement];
}

pub fn Drops.new() -> Drops {
  Drops{
    pieces: Pieces.new(),
    events: Vec[Event].new(),
    is_visited: Marks.new(),
    visited: Vec[BlockId].new(),
    states: Vec[State].new(),
    waiting: Vec[BlockId].new(),
    steps: 0,
    places: Vec[PlaceId].new(),
    flags: Vec[PlaceId].new(),
    additions: Groups[Statement].new(),
  }
}

/// Marks the drops of resources that are certainly gone. A guard that was moved away holds no loan
/// at the end of its scope, so the borrow check needs this.
pub fn Drops.find_needless(&mut self, scene: &Scene, findings: &mut Findings) {
  self.steps = 0;
  for root in scene.graph.places.ids() {
    if scene.graph.is_root(root)
      && scene.shape(root).ownership == Ownership.Resource
      && self.follow(scene.program, scene.graph, scene.accesses, root, findings)
    {
      for event in self.events {
        if event.change == Change.Drop && self.held(event, event.maybe) == 0 {
          findings.fates[event.statement] = Fate.Needless;
        }
      }
    }
  }
}

/// Rewrites the drops of every root, once it is known which `Take`s move and which roots are lent.
pub fn Drops.settle(
  &mut self,
  program: &Program,
  graph: &mut Graph,
  accesses: &Accesses,
  findings: &Findings,
) {
  for root in graph.places.ids() {
    if !graph.is_root(root) || program.types.shape(graph.type_of(root)).is_bitwise { continue; }
    if findings.is_lent[root] {
      graph.places[root].is_lent = true;
      for access in accesses.of(root) {
        if access.kind == Use.Drop { graph.statements[access.statement].action = Action.Nothing; }
      }
    } elif self.follow(program, graph, accesses, root, findings) {
      self.rewrite(graph, accesses, root);
    }
  }
}

/// Works out what `root` holds at each event. False if every drop finds it whole.
fn Drops.follow(
  &mut self,
  program: &Program,
  graph: &Graph,
  accesses: &Accesses,
  root: PlaceId,
  findings: &Findings,
) -> Bool {
  var has_drop = false;
  var has_move = false;
  let home = home_of(graph, accesses, root);
  self.pieces.reset(graph.type_of(root));
  for access in accesses.of(root) {
    if access.kind == Use.Drop {
      has_drop = true;
      // A fault in the drop of an assignment leaves the place with nothing.
      if graph.blocks[accesses.blocks[access.statement]].fault != home {
        has_move = true;
        self.pieces.split(program, graph, access.place);
      }
    } elif findings.consumes(access) {
      has_move = true;
    } elif access.kind == Use.Take && findings.fates[access.statement] == Fate.Move {
      has_move = true;
      self.pieces.split(program, graph, access.place);
    }
  }
  if !has_drop || !(has_move || graph.places[root].may_be_unset) { return false; }
  self.list_events(graph, accesses, root, findings);
  self.solve(graph, accesses, graph.is_parameter(root) as Int);
  true
}

fn Drops.list_events(
  &mut self,
  graph: &Graph,
  accesses: &Accesses,
  root: PlaceId,
  findings: &Findings,
) {
  self.events.clear();
  for access in accesses.of(root) {
    if self.pieces.find(graph, access.place) is Some(piece) {
      let change = match access.kind {
        Use.Write => Change.Fill,
        // It is whole again, and the borrower may give it another variant.
        Use.Change if self.pieces.list[piece].family != 1 << piece => Change.Fill,
        Use.Consume if findings.consumes(access) => Change.Move,
        Use.Take if findings.fates[access.statement] == Fate.Move => Change.Move,
        Use.Drop => Change.Drop,
        _ => continue,
      };
      self.events.push(Event{ statement: access.statement, piece, change, maybe: 0, surely: 0 });
    }
  }
}

fn Drops.after(&self, event: Event, held: Int) -> Int {
  let rest = self.pieces.opened(held, event.piece) & ~self.pieces.list[event.piece].family;
  if event.change == Change.Fill { rest | 1 << event.piece } else { rest }
}

fn Drops.visit(&mut self, block: BlockId, first_event: Int) {
  if self.is_visited.insert(block.index) {
    self.visited.push(block);
    self.states[block.index] = State{ maybe: 0, surely: -1, first_event: first_event };
  }
}

/// Runs the events of `block`, notes what each of them finds, and gives the state at its end.
fn Drops.pass_through(&mut self, accesses: &Accesses, block: BlockId) -> State {
  var state = self.states[block.index];
  for index in state.first_event..self.events.len() {
    let event = self.events[index];
    if accesses.blocks[event.statement] != block { break; }
    self.events[index] = Event{ maybe: state.maybe, surely: state.surely, ..event };
    state.maybe = self.after(event, state.maybe);
    state.surely = self.after(event, state.surely);
  }
  state
}

/// First spreads what may be held. Then, in the blocks which that reached, removes from what must
/// be held whatever some edge does not bring.
fn Drops.solve(&mut self, graph: &Graph, accesses: &Accesses, on_entry: Int) {
  let count = graph.blocks.len();
  self.is_visited.reset(count);
  self.visited.clear();
  if self.states.len() < count {
    self.states.resize(count, State{ maybe: 0, surely: 0, first_event: 0 });
  }
  for index in 0..self.events.len() {
    self.visit(accesses.blocks[self.events[index].statement], index);
  }
  if on_entry != 0 {
    self.visit(ENTRY, self.events.len());
    self.states[ENTRY.index].maybe = on_entry;
  }
  self.wait_for_visited();
  while let Some(block) = self.waiting.pop() {
    self.steps += 1;
    if self.steps > STEPS_PER_BLOCK * count && self.visited.len() > STEPS_PER_BLOCK {
      return self.give_up();
    }
    let held = self.pass_through(accesses, block).maybe;
    if held == 0 { continue; }
    for next in accesses.successors.of(block.index) {
      self.visit(next, self.events.len());
      if held & ~self.states[next.index].maybe != 0 {
        self.states[next.index].maybe |= held;
        self.waiting.push(next);
      }
    }
  }
  for block in self.visited {
    let state = &mut self.states[block.index];
    state.surely = state.maybe;
    if state.maybe == 0 { continue; }
    for earlier in accesses.predecessors.of(block.index) {
      if !self.is_visited.contains(earlier.index) {
        state.surely = 0;
        break;
      }
    }
  }
  self.wait_for_visited();
  while let Some(block) = self.waiting.pop() {
    let held = self.pass_through(accesses, block).surely;
    for next in accesses.successors.of(block.index) {
      if self.is_visited.contains(next.index) && self.states[next.index].surely & ~held != 0 {
        self.states[next.index].surely &= held;
        self.waiting.push(next);
      }
    }
  }
}

/// Leaves everything to the flags.
fn Drops.give_up(&mut self) {
  self.waiting.clear();
  for index in 0..self.events.len() {
    self.events[index].maybe = self.pieces.list[0].family;
    self.events[index].surely = 0;
  }
}

fn Drops.wait_for_visited(&mut self) {
  let count = self.visited.len();
  for index in 0..count { self.waiting.push(self.visited[count - 1 - index]); }
}

/// The fault block of the region in which the root's scope ends, or `ENTRY` if there is none.
pub fn home_of(graph: &Graph, accesses: &Accesses, root: PlaceId) -> BlockId {
  match accesses.of(root).last() {
    Some(last) => graph.blocks[accesses.blocks[last.statement]].fault,
    None => ENTRY,
  }
}

/// True if a confined block moves or drops a part of a root from outside it. A fault may then come
/// between any two events.
fn Drops.is_interruptible(&self, graph: &Graph, accesses: &Accesses, root: PlaceId) -> Bool {
  let home = home_of(graph, accesses, root);
  for event in self.events {
    let fault = graph.blocks[accesses.blocks[event.statement]].fault;
    if event.change != Change.Fill && fault != home { return true; }
  }
  false
}

fn Drops.rewrite(&mut self, graph: &mut Graph, accesses: &Accesses, root: PlaceId) {
  let is_interruptible = self.is_interruptible(graph, accesses, root);
  var needs_flags = false;
  for index in 0..self.events.len() {
    if is_interruptible { self.events[index].surely = 0; }
    let event = self.events[index];
    let doubtful = self.held(event, event.maybe) & ~self.held(event, event.surely);
    if event.change == Change.Drop && doubtful != 0 { needs_flags = true; }
  }
  self.places.clear();
  self.places.resize(self.pieces.list.len(), NO_PLACE);
  self.places[0] = root;
  self.flags.clear();
  if needs_flags { self.make_flags(graph, accesses, root); }
  for index in 0..self.events.len() {
    let event = self.events[index];
    if needs_flags { self.open_flags(event, event.piece); }
    if event.change == Change.Drop { self.rewrite_drop(graph, event); }
    if needs_flags { self.update_flags(event); }
  }
}

/// The pieces of `held` that `event` concerns.
fn Drops.held(&self, event: Event, held: Int) -> Int {
  self.pieces.opened(held, event.piece) & self.pieces.list[event.piece].family
}

/// The flags belong to the confined block that the root does, so a retry starts them afresh.
fn Drops.make_flags(&mut self, graph: &mut Graph, accesses: &Accesses, root: PlaceId) {
  graph.places[root].varies = true;
  let position = start_of(graph, accesses, home_of(graph, accesses, root));
  for piece in 0..self.pieces.list.len() {
    self.flags.push(new_flag(graph, BOOL));
    self.set_flag(position, piece, piece == 0 && graph.is_parameter(root));
  }
}

/// Where the statements go that a confined block starts with, by its fault block.
pub fn start_of(graph: &Graph, accesses: &Accesses, home: BlockId) -> Int32 {
  if home != ENTRY
    && graph.statements[graph.last(accesses.predecessors.of(home.index)[0])].action is Action.Enter(
      _,
      body,
      _,
    )
  {
    return 2 * graph.blocks[body].statements.start;
  }
  0
}

pub fn new_flag(graph: &mut Graph, type_id: TypeId) -> PlaceId {
  let flag = graph.add_root(Step.Temporary, type_id);
  graph.places[flag].is_assigned = true;
  graph.places[flag].varies = true;
  flag
}

pub fn before(statement: StatementId) -> Int32 { 2 * statement.index + 1 }

pub fn after(statement: StatementId) -> Int32 { 2 * statement.index + 2 }

fn Drops.add(&mut self, position: Int32, place: PlaceId, action: Action) {
  self.additions.add(position, Statement{ action: action, place: place, span: NO_SPAN });
}

fn Drops.set_flag(&mut self, position: Int32, piece: Int, value: Bool) {
  self.add(position, self.flags[piece], Action.Use(Operand.Flag(value)));
}

/// Does to the flags what `Pieces.opened` does to the bits.
fn Drops.open_flags(&mut self, event: Event, piece: Int) {
  if piece == 0 { return; }
  let parent = self.pieces.list[piece].parent;
  self.open_flags(event, parent);
  if !has_bit(self.pieces.opened(event.maybe, parent), parent) { return; }
  for sibling in 0..self.flags.len() {
    if has_bit(self.pieces.list[piece].siblings, sibling) {
      let flag = self.flags[sibling];
      let whole = Operand.Place(self.flags[parent]);
      let either = Action.Binary(BinaryOperator.BitOr, Operand.Place(flag), whole);
      self.add(before(event.statement), flag, either);
    }
  }
  self.set_flag(before(event.statement), parent, false);
}

/// A flag is cleared before its value goes and set after it comes, so a fault frees nothing twice.
fn Drops.update_flags(&mut self, event: Event) {
  let held = self.held(event, event.maybe);
  if event.change != Change.Drop {
    for piece in 0..self.flags.len() {
      if has_bit(held, piece) { self.set_flag(before(event.statement), piece, false); }
    }
  }
  if event.change == Change.Fill { self.set_flag(after(event.statement), event.piece, true); }
}

fn Drops.rewrite_drop(&mut self, graph: &mut Graph, event: Event) {
  let maybe = self.held(event, event.maybe);
  if maybe == 1 << event.piece && self.flags.is_empty() { return; }
  graph.statements[event.statement].action = Action.Nothing;
  self.drop_piece(graph, event, event.piece);
}

/// Drops `piece` if it is held whole, and then those of its children that are.
fn Drops.drop_piece(&mut self, graph: &mut Graph, event: Event, piece: Int) {
  let position = before(event.statement);
  if has_bit(self.held(event, event.maybe), piece) {
    let is_shell = self.pieces.list[piece].is_shell;
    let place = self.place_of(graph, if is_shell { self.pieces.list[piece].parent } else { piece });
    var action = if is_shell { Action.Release } else { Action.Drop };
    if !has_bit(self.held(event, event.surely), piece) {
      let flag = new_flag(graph, BOOL);
      graph.places[flag].varies = false;
      self.add(position, flag, Action.Use(Operand.Place(self.flags[piece])));
      action = if is_shell { Action.ReleaseIf(flag) } else { Action.DropIf(flag) };
    }
    if !self.flags.is_empty() { self.set_flag(position, piece, false); }
    self.add(position, place, action);
  }
  for child in piece + 1..self.pieces.list.len() {
    if self.pieces.list[child].parent == piece { self.drop_piece(graph, event, child); }
  }
}

fn Drops.place_of(&mut self, graph: &mut Graph, index: Int) -> PlaceId {
  if self.places[index] == NO_PLACE {
    let piece = self.pieces.list[index];
    self.places[index] =
      graph.add_part(self.place_of(graph, piece.parent), piece.step, piece.type_id);
  }
  self.places[index]
}
