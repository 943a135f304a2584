// Folds, numbers values, forwards loads and prunes branches, in one walk down the dominator tree.
//
// Each block's body is written afresh. An instruction's operands are first replaced by what is
// known of them; it then either folds (fold.xi), is found to have been computed above
// (numbering.xi, forwarding.xi), or is kept. A block that no live edge enters is never visited.
//
//   v2 = add v1, 0                  v3 = less v1, 10
//   v3 = less v2, 10        =>      branch v3, b1, b2
//   branch v3, b1, b2           b1: jump b3
// b1: branch v3, b3, b4
module selfhost.opt.values.simplify

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.graph.Graph;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.opt.branches.pieces;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.memory.effects.ALL_WRITES;
use selfhost.opt.memory.forwarding.Change;
use selfhost.opt.memory.forwarding;
use selfhost.opt.memory.merge_loads;
use selfhost.opt.memory.places.Memory;
use selfhost.opt.values.division;
use selfhost.opt.values.fold;
use selfhost.opt.values.fold_tests;
use selfhost.opt.values.known_bits;
use selfhost.opt.values.numbering.Key;
use selfhost.opt.values.numbering.NEVER;
use selfhost.opt.values.numbering.Numbering;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;
use selfhost.support.table.Table;
use xiom.mem;

/// Among more parameters than this, the search for two that are swapped would be quadratic.
const MAX_TRADERS: Int = 64;

/// What is known of a value.
pub type Knowledge = {
  /// The bits that may be set. An `I32` has none above its own.
  ones: Int;
  replacement: Value;
  /// A constant that a branch above has shown it to equal, until the position `tested_until`.
  tested: Value;
  tested_until: Int32;
  /// Whether a comparison needs it, so that folding it into an address would save nothing.
  is_compared: Bool;
}

pub type Simplifier = {
  /// Taken from the workspace for the length of the pass.
  function: Function;
  memory: Memory;
  knowledge: Table[Value, Knowledge];
  numbering: Numbering;
  history: Vec[Change];
  /// The latest change to memory, now and at the end of each block; -1 for a block not visited.
  state: Int32;
  exit_states: Table[BlockId, Int32];
  live_edges: Vec[Incoming];
  /// Of the current block and instruction.
  position: Int32;
  scope_end: Int32;
  site: Site;
  /// Whether to make the changes that suit the machine, but would hinder other passes.
  is_last: Bool;
  changed_edges: Bool;
}

pub fn Simplifier.run(&mut self, work: &mut Workspace, callees: &Callees, is_last: Bool) {
  work.memory.analyse(&work.function, callees);
  mem.swap(&mut self.function, &mut work.function);
  mem.swap(&mut self.memory, &mut work.memory);
  self.is_last = is_last;
  self.reset();
  for position in 0..self.function.layout.len() {
    let block = self.function.layout[position];
    self.position = position as Int32;
    self.scope_end = work.graph.scope_end(block);
    if block == ENTRY || self.enter(work, callees, block) { self.visit_block(callees, block); }
  }
  mem.swap(&mut self.function, &mut work.function);
  mem.swap(&mut self.memory, &mut work.memory);
  if self.changed_edges { work.refresh(); }
}

fn Simplifier.reset(&mut self) {
  self.changed_edges = false;
  self.position = 0;
  self.numbering.reset(self.function.values.len());
  self.exit_states.refill(self.function.blocks.len(), -1);
  self.history.clear();
  self.record(ALL_WRITES, NO_VALUE);
  self.knowledge.clear();
  for value in self.function.values.ids() {
    let instruction = &self.function.values[value];
    let ones = instruction.ty.mask() & if instruction.op is Op.Constant(bits) { bits } else { -1 };
    self.knowledge.add(Knowledge.new(value, ones));
    if !instruction.op.is_floating() { continue; }
    let key = Key.of(*instruction);
    let bucket = self.numbering.bucket(key);
    let found = self.numbering.find(bucket, key, 0);
    if found >= 0 {
      self.knowledge[value].replacement = self.numbering.entries[found].value;
    } else {
      self.numbering.insert(bucket, key, value, NEVER, 0);
    }
  }
}

pub fn Knowledge.new(value: Value, ones: Int) -> Knowledge {
  Knowledge{ ones: ones, replacement: value, tested: NO_VALUE, tested_until: 0, is_compared: false }
}

#[inline]
fn Simplifier.resolve(&self, value: Value) -> Value {
  let replacement = self.knowledge[value].replacement;
  let known = &self.knowledge[replacement];
  if known.tested_until > self.position { known.tested } else { replacement }
}

fn Simplifier.resolve_all(&mut self, run: Run[Value]) {
  for index in 0..run.len() {
    self.function.operands.set(run, index, self.resolve(self.function.operands.at(run, index)));
  }
}

/// Works out what holds at the top of `block`. False if it can no longer be reached.
fn Simplifier.enter(&mut self, work: &Workspace, callees: &Callees, block: BlockId) -> Bool {
  self.live_edges.clear();
  for incoming in work.graph.predecessors(block) {
    let edges = self.function.edges_of(incoming.source);
    let is_kept = edges.start <= incoming.edge.index && incoming.edge.index < edges.end;
    if is_kept && self.exit_states[incoming.source] >= 0 { self.live_edges.push(incoming); }
  }
  if self.live_edges.is_empty() { return false; }
  self.join_memory(work, callees, block);
  for index in 0..self.function.parameters(block).len() {
    self.visit_parameter(&work.graph, block, index);
  }
  if self.live_edges.len() == 1 { self.learn(self.live_edges[0]); }
  true
}

fn Simplifier.argument(&self, edge: EdgeId, index: Int) -> Value {
  self.function.operands.at(self.function.edges[edge].arguments, index)
}

/// A parameter that always gets the same value is that value.
fn Simplifier.visit_parameter(&mut self, graph: &Graph, block: BlockId, index: Int) {
  let parameter = self.function.parameters(block)[index];
  let first = self.argument(self.live_edges[0].edge, index);
  for incoming in graph.predecessors(block) {
    if !graph.is_back_edge(incoming.source, block) { break; }
    let argument = self.knowledge[self.argument(incoming.edge, index)].replacement;
    if argument == parameter || argument == first { continue; }
    if !self.only_trades(graph, block, argument, parameter, first) { return; }
  }
  var ones = 0;
  var is_constant = true;
  for incoming in self.live_edges {
    let argument = self.argument(incoming.edge, index);
    ones |= self.knowledge[argument].ones;
    if argument != first { is_constant = false; }
  }
  self.knowledge[parameter].ones = ones;
  if is_constant { self.knowledge[parameter].replacement = first; }
}

/// Whether `twin` is a parameter of `block` that starts as `start`, and then gets only what it or
/// `partner` holds. So do the sizes of two buffers that a loop swaps.
fn Simplifier.only_trades(
  &self,
  graph: &Graph,
  block: BlockId,
  twin: Value,
  partner: Value,
  start: Value,
) -> Bool {
  let parameters = self.function.parameters(block);
  if parameters.len() > MAX_TRADERS { return false; }
  let index = parameters.index_of(&twin).unwrap_or(-1);
  if index < 0 { return false; }
  for incoming in graph.predecessors(block) {
    let argument = self.knowledge[self.argument(incoming.edge, index)].replacement;
    let is_traded = argument == twin || argument == partner;
    if argument != start && !(is_traded && graph.is_back_edge(incoming.source, block)) {
      return false;
    }
  }
  true
}

/// Notes what taking the only way into the current block says about the value that chose it.
fn Simplifier.learn(&mut self, incoming: Incoming) {
  let terminator = self.function.values[self.function.terminator(incoming.source)];
  let number = (incoming.edge.index - self.function.edges_of(incoming.source).start) as Int;
  match terminator.op {
    Op.Branch => {
      self.assume(terminator.first, 1 - number);
      if self.function.equality_if(terminator.first, number == 0) is Some((value, bits)) {
        self.assume(value, bits);
      }
    }
    Op.Switch(cases) if number > 0 => {
      self.assume(terminator.first, self.function.cases.at(cases, number - 1));
    }
    _ => {}
  }
}

fn Simplifier.assume(&mut self, value: Value, bits: Int) {
  let constant = self.constant(self.function.type_of(value), bits);
  self.knowledge[value].tested = constant;
  self.knowledge[value].tested_until = self.scope_end;
}

fn Simplifier.visit_block(&mut self, callees: &Callees, block: BlockId) {
  let body = self.function.blocks[block].body;
  let start = self.function.schedule_end();
  for index in 0..body.len() {
    let value = self.function.schedule.at(body, index);
    var instruction = self.function.values[value];
    instruction.first = self.resolve(instruction.first);
    instruction.second = self.resolve(instruction.second);
    instruction.third = self.resolve(instruction.third);
    self.function.values[value] = instruction;
    self.site = instruction.site;
    if instruction.op.is_pure() {
      let folded = self.fold(instruction);
      let result = if folded != NO_VALUE { folded } else { self.number(instruction, value) };
      self.knowledge[value].replacement = result;
    } elif instruction.op is Op.Branch | Op.Switch(_) {
      self.visit_choice(block, value);
    } else {
      self.resolve_all(instruction.op.arguments());
      self.visit_effect(callees, value);
    }
  }
  self.function.set_body(block, start);
  for edge in self.function.edges_of(block) {
    self.resolve_all(self.function.edges[edge].arguments);
  }
  self.exit_states[block] = self.state;
}

fn Simplifier.visit_choice(&mut self, block: BlockId, terminator: Value) {
  let choice = self.function.values[terminator];
  if self.function.as_constant(choice.first) is Some(bits) {
    let edge = self.function.edge_taken(block, bits);
    let target = self.function.edges[edge].target;
    self.function.keep_only_edge(block, edge);
    // It is now no less likely than this block.
    self.function.blocks[target].is_unlikely = false;
    self.changed_edges = true;
  } elif choice.op is Op.Switch(cases) {
    let is_pair =
      cases.len() == 2 && self.function.is_never_entered(self.function.edge(block, 0).target);
    if is_pair {
      // The first case takes the place of the values that cannot occur.
      self.function.blocks[block].edges.start += 1;
      self.changed_edges = true;
    }
    if is_pair || cases.len() == 1 {
      let last = self.function.cases.at(cases, cases.len() - 1);
      let case = self.constant(self.function.type_of(choice.first), last);
      let test = self.compare(Condition.NotEqual, choice.first, case);
      self.function.values[terminator] = Instruction{ op: Op.Branch, first: test, ..choice };
    }
  }
  self.function.push(terminator);
}

/// The earlier value that equals `instruction`, or else `value`, which is added to the block.
/// If `value` is `NO_VALUE`, one is made.
fn Simplifier.number(&mut self, instruction: Instruction, mut value: Value) -> Value {
  let key = Key.of(instruction);
  let bucket = self.numbering.bucket(key);
  let found = self.numbering.find(bucket, key, self.position);
  if found >= 0 { return self.resolve(self.numbering.entries[found].value); }
  let ones = self.possible_ones(instruction);
  let is_floating = instruction.op.is_floating();
  if ones == 0 && !is_floating { return self.constant(instruction.ty, 0); }
  if value == NO_VALUE {
    value = self.function.values.add(instruction);
    self.knowledge.add(Knowledge.new(value, ones));
  }
  self.knowledge[value].ones = ones;
  if instruction.op is Op.Compare(_) { self.knowledge[instruction.first].is_compared = true; }
  if instruction.op is Op.Binary(Binary.Add) {
    self.memory.follow_sum(value, instruction.first, instruction.second);
  } elif !(instruction.op is Op.Compare(_)) {
    self.memory.follow_rewritten_sum(value, instruction.first, instruction.second);
  }
  self.numbering.insert(bucket, key, value, if is_floating { NEVER } else { self.scope_end }, 0);
  if !is_floating { self.function.push(value); }
  value
}

/// The simplest value for a pure or floating operation.
pub fn Simplifier.make(
  &mut self,
  op: Op,
  ty: Type,
  first: Value,
  second: Value,
  third: Value,
) -> Value {
  let instruction = Instruction{
    op: op,
    first: first,
    second: second,
    third: third,
    site: self.site,
    ty: ty,
  };
  let folded = self.fold(instruction);
  if folded != NO_VALUE { folded } else { self.number(instruction, NO_VALUE) }
}

pub fn Simplifier.constant(&mut self, ty: Type, bits: Int) -> Value {
  self.make(Op.Constant(ty.wrap(bits)), ty, NO_VALUE, NO_VALUE, NO_VALUE)
}

pub fn Simplifier.unary(&mut self, operator: Unary, ty: Type, operand: Value) -> Value {
  self.make(Op.Unary(operator), ty, operand, NO_VALUE, NO_VALUE)
}

pub fn Simplifier.binary(&mut self, operator: Binary, left: Value, right: Value) -> Value {
  self.make(Op.Binary(operator), self.function.type_of(left), left, right, NO_VALUE)
}

pub fn Simplifier.with_constant(&mut self, operator: Binary, left: Value, right: Int) -> Value {
  self.binary(operator, left, self.constant(self.function.type_of(left), right))
}

pub fn Simplifier.compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
  self.make(Op.Compare(condition), Type.I32, left, right, NO_VALUE)
}

pub fn Simplifier.ones(&self, value: Value) -> Int { self.knowledge[value].ones }

pub fn Simplifier.is_non_negative(&self, value: Value) -> Bool {
  self.ones(value) & self.function.type_of(value).least() == 0
}
