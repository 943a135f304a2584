// Gathers a chain of tests of one value into a switch, and then lets `decisions.xi` replace it.
//
//   if c == 1 { .. } elif c == 2 { .. } elif c == 5 { .. }      =>      switch c [1, 2, 5]
module selfhost.opt.branches.switches

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.branches.decisions.decide;
use selfhost.opt.branches.pieces.Pieces;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

pub type Switches = {
  cases: Vec[Int];
  /// The edge of each case, and that of every other value.
  edges: Vec[Edge];
  otherwise: Edge;
  seen: Set[Int];
  /// The comparisons of the chain, which something else may use.
  tests: Vec[Value];
  is_gathered: Table[BlockId, Bool];
  pieces: Pieces;
}

pub fn Switches.run(&mut self, work: &mut Workspace) -> Bool {
  var changed = false;
  self.is_gathered.refill(work.function.blocks.len(), false);
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    if self.is_gathered[block] { continue; }
    if self.gather(work, block) { changed = true; }
  }
  if changed { work.refresh(); }
  // Dominance stays true as tests are skipped, except for the blocks of those tests.
  self.is_gathered.refill(work.function.blocks.len(), false);
  var has_decided = false;
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    if self.is_gathered[block] || !decide(work, &mut self.pieces, block) { continue; }
    for skipped in self.pieces.blocks { self.is_gathered[skipped] = true; }
    has_decided = true;
  }
  if has_decided { work.refresh(); }
  changed || has_decided
}

/// A branch on whether `subject` is `case`.
type Link = { subject: Value; case: Int; hit: Edge; miss: Edge; }

fn as_link(function: &Function, block: BlockId) -> Option[Link] {
  let test = &function.values[function.branch_condition(block)?];
  if !(test.op is Op.Compare(Condition.Equal | Condition.NotEqual)) { return None; }
  let hit = (test.op is Op.Compare(Condition.NotEqual)) as Int;
  let case = function.as_constant(test.second)?;
  Some(Link{
    subject: test.first,
    case,
    hit: function.edge(block, hit),
    miss: function.edge(block, 1 - hit),
  })
}

/// The link that follows `link`, if its block does nothing else.
fn next_link(work: &Workspace, link: Link) -> Option[Link] {
  let block = link.miss.target;
  let body = work.function.body(block);
  let is_bare = body.len() == 2
    && work.function.values[body[0]].op is Op.Compare(_)
    && link.miss.arguments.is_empty()
    && work.graph.predecessor_count(block) == 1;
  if !is_bare { return None; }
  let next = as_link(&work.function, block)?;
  if next.subject == link.subject { Some(next) } else { None }
}

fn Switches.gather(&mut self, work: &mut Workspace, block: BlockId) -> Bool {
  if as_link(&work.function, block) is Some(first)
    && next_link(work, first) is Some(second)
    && next_link(work, second) is Some(_)
  {
    self.follow_chain(work, first);
    let function = &mut work.function;
    function.insert_at_end(block, &self.tests);
    let terminator = function.terminator(block);
    function.values[terminator].op = Op.Switch(function.cases.add(&self.cases));
    function.values[terminator].first = first.subject;
    function.blocks[block].edges = Ids[EdgeId]{ start: 0, end: 0 };
    function.add_edge(block, self.otherwise.target, self.otherwise.arguments);
    for edge in self.edges { function.add_edge(block, edge.target, edge.arguments); }
    return true;
  }
  false
}

fn Switches.follow_chain(&mut self, work: &Workspace, mut link: Link) {
  self.cases.clear();
  self.edges.clear();
  self.tests.clear();
  self.seen.clear();
  loop {
    if self.seen.insert(link.case) {
      self.cases.push(link.case);
      self.edges.push(link.hit);
    }
    self.otherwise = link.miss;
    match next_link(work, link) {
      Some(next) => link = next,
      None => return,
    }
    self.is_gathered[self.otherwise.target] = true;
    self.tests.push(work.function.body(self.otherwise.target)[0]);
  }
}
