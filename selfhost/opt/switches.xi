// Gathers a chain of tests of one value into a switch, and turns the switches that only sort a
// value into two sets, or only pick a small number, into arithmetic.
//
//   c == 1 || c == 2 || c == 5       =>     c - 1 <= 4 && 0b10011 >> (c - 1) & 1
//   match c { 0 => 4, 1 => 8, .. }   =>     0x84 >> 4 * c & 15
module selfhost.opt.switches

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.evaluate.is_below;
use selfhost.opt.range.Interval;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

const LEAST_CASES: Int = 3;

pub type Switches = {
  cases: Vec[Int];
  /// The edge of each case, and that of every other value.
  edges: Vec[Edge];
  otherwise: Edge;
  seen: Set[Int];
  /// The comparisons of the chain, which something else may use.
  tests: Vec[Value];
  is_gathered: Table[BlockId, Bool];
}

pub fn Switches.run(&mut self, work: &mut Workspace) -> Bool {
  var changed = false;
  self.is_gathered.refill(work.function.blocks.len(), false);
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    if self.is_gathered[block] { continue; }
    if self.gather(work, block) { changed = true; }
    if self.simplify(&mut work.function, block) { changed = true; }
  }
  if changed { work.refresh(); }
  changed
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

fn Switches.simplify(&mut self, function: &mut Function, block: BlockId) -> Bool {
  let terminator = function.values[function.terminator(block)];
  if !(terminator.op is Op.Switch(_)) { return false; }
  self.list_cases(function, block, terminator);
  if self.cases.len() < 2 { return false; }
  var span = Interval.new(self.cases[0], self.cases[0]);
  for case in self.cases { span = span.hull(Interval.new(case, case)); }
  if !is_below(span.high - span.low, 64) { return false; }
  if self.has_one_way(function) {
    self.test_membership(function, block, terminator, span);
    return true;
  }
  self.cases.len() >= LEAST_CASES && self.look_up(function, block, terminator, span)
}

fn Switches.has_one_way(&self, function: &Function) -> Bool {
  self.edges.all(fn(edge: Edge) -> Bool { function.edges_agree(edge, self.edges[0]) })
}

/// Leaves out the cases that go where every other value does. If no other value can occur, the last
/// case takes their place.
fn Switches.list_cases(&mut self, function: &Function, block: BlockId, terminator: Instruction) {
  self.cases.clear();
  self.edges.clear();
  self.otherwise = function.edge(block, 0);
  if function.body(self.otherwise.target).len() == 1
    && function.never_leaves(self.otherwise.target)
  {
    self.otherwise = function.edge(block, function.edges_of(block).len() - 1);
  }
  if terminator.op is Op.Switch(cases) {
    for index in 0..cases.len() {
      let edge = function.edge(block, index + 1);
      if function.edges_agree(edge, self.otherwise) { continue; }
      self.cases.push(function.cases.at(cases, index));
      self.edges.push(edge);
    }
  }
}

/// Starts the block afresh, without its terminator. Gives how far the subject is above the lowest
/// case, and whether it is within `span`.
fn begin(function: &mut Function, block: BlockId, terminator: Instruction, span: Interval) -> (
  Value,
  Value,
) {
  let body = function.blocks[block].body;
  function.push_run(Run[Value]{ count: body.count - 1, ..body });
  let place =
    function.emit_with_constant(Binary.Subtract, terminator.first, span.low, terminator.site);
  let last = function.add_constant(function.type_of(place), span.high - span.low);
  (place, function.emit_compare(Condition.BelowEqual, place, last, terminator.site))
}

/// Entry number `place` of a table that is packed into one word.
fn entry(function: &mut Function, table: Int, width: Int, place: Value, site: Site) -> Value {
  let word = function.add_constant(Type.I64, table);
  let count = function.emit_with_constant(Binary.Multiply, place, width, site);
  let shifted = function.emit_binary(Binary.ShiftRightUnsigned, word, count, site);
  function.emit_with_constant(Binary.And, shifted, (1 << width) - 1, site)
}

fn Switches.test_membership(
  &self,
  function: &mut Function,
  block: BlockId,
  terminator: Instruction,
  span: Interval,
) {
  let site = terminator.site;
  let start = function.schedule_end();
  var (place, is_member) = begin(function, block, terminator, span);
  if self.cases.len() <= span.high - span.low {
    var members = 0;
    for case in self.cases { members |= 1 << (case - span.low); }
    let bit = entry(function, members, 1, place, site);
    let flag = function.emit(Op.Unary(Unary.Truncate), Type.I32, bit, NO_VALUE, site);
    is_member = function.emit_binary(Binary.And, is_member, flag, site);
  }
  function.emit(Op.Branch, Type.Void, is_member, NO_VALUE, site);
  function.set_body(block, start);
  function.blocks[block].edges = Ids[EdgeId]{ start: 0, end: 0 };
  function.add_edge(block, self.edges[0].target, self.edges[0].arguments);
  function.add_edge(block, self.otherwise.target, self.otherwise.arguments);
}

/// The one argument of `edge`, if it is a constant natural number for the common target.
fn Switches.number_on(&self, function: &Function, edge: Edge) -> Option[Int] {
  if edge.target != self.otherwise.target || edge.arguments.len() != 1 { return None; }
  let argument = function.operands.at(edge.arguments, 0);
  let number = function.as_constant(argument)?;
  if number >= 0 && function.type_of(argument).is_integer() { Some(number) } else { None }
}

/// Every entry from the lowest case to the highest, packed into a word, and the width of one.
fn Switches.pack(&self, function: &Function, span: Interval) -> Option[(Int, Int)] {
  var numbers =
    Vec[Int].filled(span.high - span.low + 1, self.number_on(function, self.otherwise)?);
  for index in 0..self.cases.len() {
    numbers[self.cases[index] - span.low] = self.number_on(function, self.edges[index])?;
  }
  var width = 1;
  for number in numbers { width = width.max(64 - number.leading_zeros()); }
  if width * numbers.len() > 64 { return None; }
  var table = 0;
  for index in 0..numbers.len() { table |= numbers[index] << index * width; }
  Some((table, width))
}

fn Switches.look_up(
  &self,
  function: &mut Function,
  block: BlockId,
  terminator: Instruction,
  span: Interval,
) -> Bool {
  if self.pack(function, span) is Some((table, width)) {
    let site = terminator.site;
    let start = function.schedule_end();
    let (place, is_within) = begin(function, block, terminator, span);
    let fallback = function.operands.at(self.otherwise.arguments, 0);
    var found = entry(function, table, width, place, site);
    if function.type_of(fallback) == Type.I32 {
      found = function.emit(Op.Unary(Unary.Truncate), Type.I32, found, NO_VALUE, site);
    }
    let number = function.emit_select(is_within, found, fallback, site);
    function.operands.set(self.otherwise.arguments, 0, number);
    function.end_with_jump(block, start, self.otherwise, site);
    return true;
  }
  false
}
