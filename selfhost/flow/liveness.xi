// Where one value is still needed, as stretches of consecutive statements.
//
// The caller lists, in order, the statements that use the value and those that replace it. From
// each use the walk goes backwards until it meets another such event. So the cost is that of the
// value's own life, which for most is a few statements in one block.
module selfhost.flow.liveness

use selfhost.flow.accesses.Accesses;
use selfhost.flow.graph.BlockId;
use selfhost.flow.graph.Graph;
use selfhost.flow.graph.StatementId;
use selfhost.flow.groups.Marks;

/// On entry to each statement of `start..end`, which lie in one block, `next_use` is yet to come.
pub type Stretch = { start: Int32; end: Int32; next_use: StatementId; }

type Event = { statement: StatementId; is_use: Bool; }

pub type Liveness = {
  events: Vec[Event];
  /// The next `solve` leaves out the blocks that end before this statement.
  floor: Int32;
  has_event: Marks;
  last_events: Vec[Int32];
  is_live_out: Marks;
  waiting: Vec[BlockId];
}

pub fn Liveness.new() -> Liveness {
  Liveness{
    events: Vec[Event].new(),
    floor: 0,
    has_event: Marks.new(),
    last_events: Vec[Int32].new(),
    is_live_out: Marks.new(),
    waiting: Vec[BlockId].new(),
  }
}

pub fn Liveness.add_use(&mut self, statement: StatementId) {
  self.events.push(Event{ statement: statement, is_use: true });
}

pub fn Liveness.add_definition(&mut self, statement: StatementId) {
  self.events.push(Event{ statement: statement, is_use: false });
}

/// For events that were added out of order. A statement uses a value before it replaces it.
pub fn Liveness.sort(&mut self) {
  self.events.sort_by_key(|event| 2 * event.statement.index + !event.is_use as Int32);
}

/// Adds the stretches for the events so far, in no order, and forgets the events.
pub fn Liveness.solve(&mut self, graph: &Graph, accesses: &Accesses, stretches: &mut Vec[Stretch]) {
  var previous: Int32 = -1;
  var is_prepared = false;
  for position in 0..self.events.len() {
    let event = self.events[position];
    let point = event.statement.index;
    if event.is_use && point != previous {
      let block = accesses.blocks[event.statement];
      let start = graph.blocks[block].statements.start;
      stretches.push(Stretch{
        start: start.max(previous + 1),
        end: point + 1,
        next_use: event.statement,
      });
      if previous < start {
        if !is_prepared { self.prepare(graph, accesses); }
        is_prepared = true;
        self.spread(graph, accesses, block, event.statement, stretches);
      }
    }
    previous = point;
  }
  self.events.clear();
  self.floor = 0;
}

fn Liveness.prepare(&mut self, graph: &Graph, accesses: &Accesses) {
  let count = graph.blocks.len();
  self.has_event.reset(count);
  self.is_live_out.reset(count);
  if self.last_events.len() < count { self.last_events.resize(count, 0); }
  for event in self.events {
    let block = accesses.blocks[event.statement];
    self.has_event.insert(block.index);
    self.last_events[block.index] = event.statement.index;
  }
}

/// The value is needed on entry to `first`, so it is needed at the end of what leads there.
fn Liveness.spread(
  &mut self,
  graph: &Graph,
  accesses: &Accesses,
  first: BlockId,
  next_use: StatementId,
  stretches: &mut Vec[Stretch],
) {
  self.waiting.push(first);
  while let Some(block) = self.waiting.pop() {
    for earlier in accesses.predecessors.of(block.index) {
      let statements = graph.blocks[earlier].statements;
      if statements.end <= self.floor || !self.is_live_out.insert(earlier.index) { continue; }
      var start = statements.start;
      if self.has_event.contains(earlier.index) {
        start = self.last_events[earlier.index] + 1;
      } else {
        self.waiting.push(earlier);
      }
      if start < statements.end {
        stretches.push(Stretch{ start: start, end: statements.end, next_use: next_use });
      }
    }
  }
}

/// Puts stretches in order, and trims away what an earlier one covers.
pub fn tidy(stretches: &mut Vec[Stretch]) {
  if stretches.len() < 2 { return; }
  var is_sorted = true;
  for index in 1..stretches.len() {
    if stretches[index].start < stretches[index - 1].start { is_sorted = false; }
  }
  if !is_sorted { stretches.sort(); }
  var kept = 1;
  for index in 1..stretches.len() {
    let stretch = stretches[index];
    let covered = stretches[kept - 1].end;
    if stretch.end > covered {
      stretches[kept] = Stretch{ start: stretch.start.max(covered), ..stretch };
      kept += 1;
    }
  }
  stretches.truncate(kept);
}

/// The one of some tidy stretches that holds `point`.
pub fn stretch_at(stretches: Slice[Stretch], point: Int32) -> Option[Stretch] {
  var low = 0;
  var high = stretches.len();
  while low < high {
    let middle = (low + high) / 2;
    if stretches[middle].end <= point { low = middle + 1; } else { high = middle; }
  }
  if low < stretches.len() && stretches[low].start <= point { Some(stretches[low]) } else { None }
}
