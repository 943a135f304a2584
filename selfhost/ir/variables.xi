// Makes SSA of variables that are read and written in many blocks.
//
// Within a block, a read gives the latest write. A read with none before it gives a placeholder,
// which `resolve` replaces once the whole graph is known, one variable at a time: it walks back
// from the reads to the writes, supposing that every join on the way merges different values, and
// then strikes out the merges that turn out to have only one. Those left become parameters.
//
//   b0: x = 0          b0: jump b1(0)
//   b1: use x    =>    b1(v1): use v1
//   b2: x = v5         b2: jump b1(v5)
module selfhost.ir.variables

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Graph;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.shortcuts.Shortcuts;
use selfhost.ir.substitution.Substitution;
use selfhost.support.table.Table;

pub type Variable = { index: Int32; }

type MentionId = { index: Int32; }

const NO_MENTION: MentionId = MentionId{ index: -1 };

/// With fewer blocks, walking through all of them costs less than finding shortcuts.
const HUGE_FUNCTION: Int = 100;

/// A block's last write of a variable, or the placeholder for its first read.
type Mention = { block: BlockId; value: Value; previous: MentionId; }

/// `value` is what the variable holds just now, if the current block is `block`.
type State = { ty: Type; block: BlockId; value: Value; writes: MentionId; reads: MentionId; }

enum Origin { Known(value: Value), EntryOf(block: BlockId) }

/// What is known of one variable in one block. Each half counts only if stamped with that variable.
type Flow = { live: Variable; entry: Origin; written: Variable; exit: Value; }

/// A new parameter, and where its arguments start, one for each predecessor.
type Merge = { parameter: Value; arguments: Int32; previous: Int32; }

pub type Variables = {
  states: Table[Variable, State];
  mentions: Table[MentionId, Mention];
  flows: Table[BlockId, Flow];
  pending: Vec[BlockId];
  joins: Vec[BlockId];
  shortcuts: Shortcuts;
  merges: Vec[Merge];
  arguments: Vec[Value];
  /// The last of each block's `merges`, or -1.
  last_merge: Table[BlockId, Int32];
  /// Applied by `resolve`, together with whatever a pass has added.
  substitution: Substitution;
}

pub fn Variables.new() -> Variables {
  var empty: Variables;
  empty
}

pub fn Variables.clear(&mut self) {
  self.states.clear();
  self.mentions.clear();
}

pub fn Variables.declare(&mut self, ty: Type) -> Variable {
  self.states.add(State{
    ty: ty,
    block: NO_BLOCK,
    value: NO_VALUE,
    writes: NO_MENTION,
    reads: NO_MENTION,
  })
}

/// The reads and writes of one block are given together, in order.
pub fn Variables.get(
  &mut self,
  function: &mut Function,
  block: BlockId,
  variable: Variable,
) -> Value {
  let state = &mut self.states[variable];
  if state.block != block {
    state.block = block;
    state.value = function.add_leaf(Op.Parameter, state.ty);
    let mention = Mention{ block: block, value: state.value, previous: state.reads };
    state.reads = self.mentions.add(mention);
  }
  state.value
}

pub fn Variables.set(&mut self, block: BlockId, variable: Variable, value: Value) {
  let state = &mut self.states[variable];
  state.block = block;
  state.value = value;
  if state.writes != NO_MENTION && self.mentions[state.writes].block == block {
    self.mentions[state.writes].value = value;
  } else {
    state.writes = self.mentions.add(Mention{ block: block, value: value, previous: state.writes });
  }
}

/// Replaces every placeholder, and forgets the variables.
pub fn Variables.resolve(&mut self, function: &mut Function, graph: &Graph) {
  let nobody = Variable{ index: -1 };
  let unknown = Flow{
    live: nobody,
    entry: Origin.Known(NO_VALUE),
    written: nobody,
    exit: NO_VALUE,
  };
  self.flows.refill(function.blocks.len(), unknown);
  self.last_merge.refill(function.blocks.len(), -1);
  self.merges.clear();
  self.arguments.clear();
  if function.layout.len() >= HUGE_FUNCTION { self.shortcuts.compute(&*function, graph); }
  for variable in self.states.ids() {
    if self.states[variable].reads != NO_MENTION { self.resolve_one(function, graph, variable); }
  }
  for index in 0..function.layout.len() {
    let block = function.layout[index];
    if self.last_merge[block] >= 0 { self.add_parameters(function, graph, block); }
  }
  self.substitution.apply(function);
  self.clear();
}

fn Variables.resolve_one(&mut self, function: &mut Function, graph: &Graph, variable: Variable) {
  let state = self.states[variable];
  let only_value = self.only_value(graph, state);
  if only_value == NO_VALUE {
    self.trace(function, graph, variable);
    while self.strike_out_merges(graph, variable) {}
    self.make_merges(function, graph, variable);
  }
  var id = state.reads;
  while id != NO_MENTION {
    let read = self.mentions[id];
    if graph.is_reachable(read.block) {
      let value = if only_value != NO_VALUE { only_value } else { self.entry_value(read.block) };
      self.substitution.replace(read.value, value);
    }
    id = read.previous;
  }
}

/// The variable's one write, if that comes before every read. This case needs no walk.
fn Variables.only_value(&self, graph: &Graph, state: State) -> Value {
  if state.writes == NO_MENTION { return NO_VALUE; }
  let write = self.mentions[state.writes];
  if write.previous != NO_MENTION || !graph.is_reachable(write.block) { return NO_VALUE; }
  var id = state.reads;
  while id != NO_MENTION {
    let read = self.mentions[id];
    if read.block == write.block || !graph.dominates(write.block, read.block) { return NO_VALUE; }
    id = read.previous;
  }
  write.value
}

/// Walks back through the blocks that the variable is live into, and lists the joins among them.
fn Variables.trace(&mut self, function: &mut Function, graph: &Graph, variable: Variable) {
  let state = self.states[variable];
  let is_huge = function.layout.len() >= HUGE_FUNCTION;
  self.shortcuts.writes.clear();
  var id = state.writes;
  while id != NO_MENTION {
    let write = self.mentions[id];
    if is_huge { self.shortcuts.writes.push(graph.position(write.block)); }
    self.flows[write.block].written = variable;
    self.flows[write.block].exit = write.value;
    id = write.previous;
  }
  if is_huge { self.shortcuts.writes.sort(); }
  id = state.reads;
  while id != NO_MENTION {
    let read = self.mentions[id];
    if graph.is_reachable(read.block) { self.pending.push(read.block); }
    id = read.previous;
  }
  self.joins.clear();
  while let Some(block) = self.pending.pop() {
    if self.flows[block].live == variable { continue; }
    self.flows[block].live = variable;
    let above = if is_huge { self.shortcuts.leap(graph, block) } else { block };
    if above != block {
      self.flows[block].entry = self.exit_origin(above, variable);
      if self.flows[above].written != variable { self.pending.push(above); }
      continue;
    }
    let predecessors = graph.predecessors(block);
    self.flows[block].entry = match predecessors.len() {
      0 => Origin.Known(function.add_leaf(Op.Undefined, state.ty)),
      1 => self.exit_origin(predecessors[0].source, variable),
      _ => Origin.EntryOf(block),
    };
    if predecessors.len() > 1 { self.joins.push(block); }
    for incoming in predecessors {
      if self.flows[incoming.source].written != variable { self.pending.push(incoming.source); }
    }
  }
}

fn Variables.exit_origin(&self, block: BlockId, variable: Variable) -> Origin {
  let flow = &self.flows[block];
  if flow.written == variable { Origin.Known(flow.exit) } else { Origin.EntryOf(block) }
}

/// Follows `origin` to a value or to a merge that still stands, and shortens the way there.
fn Variables.settle(&mut self, mut origin: Origin) -> Origin {
  var last = origin;
  while last is Origin.EntryOf(block) && self.flows[block].entry != last {
    last = self.flows[block].entry;
  }
  while origin is Origin.EntryOf(block) && origin != last {
    let passed = block;
    origin = self.flows[passed].entry;
    self.flows[passed].entry = last;
  }
  last
}

/// One sweep over the joins. True if it left some, and another might strike out more.
fn Variables.strike_out_merges(&mut self, graph: &Graph, variable: Variable) -> Bool {
  let count = self.joins.len();
  var kept = 0;
  for index in 0..count {
    let block = self.joins[index];
    let itself = Origin.EntryOf(block);
    var only = itself;
    var is_needed = false;
    for incoming in graph.predecessors(block) {
      let origin = self.settle(self.exit_origin(incoming.source, variable));
      if origin == itself || origin == only { continue; }
      is_needed = only != itself;
      if is_needed { break; }
      only = origin;
    }
    if is_needed {
      self.joins[kept] = block;
      kept += 1;
    } else {
      self.flows[block].entry = only;
    }
  }
  self.joins.truncate(kept);
  kept > 0 && kept < count
}

fn Variables.make_merges(&mut self, function: &mut Function, graph: &Graph, variable: Variable) {
  let ty = self.states[variable].ty;
  for block in self.joins {
    self.flows[block].entry = Origin.Known(function.add_leaf(Op.Parameter, ty));
  }
  for index in 0..self.joins.len() {
    let block = self.joins[index];
    let merge = Merge{
      parameter: self.entry_value(block),
      arguments: self.arguments.len() as Int32,
      previous: self.last_merge[block],
    };
    self.last_merge[block] = self.merges.len() as Int32;
    self.merges.push(merge);
    for incoming in graph.predecessors(block) {
      let argument = self.value_of(self.exit_origin(incoming.source, variable));
      self.arguments.push(argument);
    }
  }
}

fn Variables.entry_value(&mut self, block: BlockId) -> Value {
  self.value_of(Origin.EntryOf(block))
}

fn Variables.value_of(&mut self, origin: Origin) -> Value {
  match self.settle(origin) {
    Origin.Known(value) => value,
    Origin.EntryOf(_) => unreachable(),
  }
}

fn Variables.add_parameters(&self, function: &mut Function, graph: &Graph, block: BlockId) {
  let start = function.schedule_end();
  function.push_run(function.blocks[block].parameters);
  var merge = self.last_merge[block];
  while merge >= 0 {
    function.push(self.merges[merge].parameter);
    merge = self.merges[merge].previous;
  }
  function.blocks[block].parameters = function.pushed_since(start);
  let predecessors = graph.predecessors(block);
  for index in 0..predecessors.len() {
    let edge = predecessors[index].edge;
    var arguments = function.copy_operands(function.edges[edge].arguments);
    merge = self.last_merge[block];
    while merge >= 0 {
      function.operands.items.push(self.arguments[self.merges[merge].arguments as Int + index]);
      arguments.count += 1;
      merge = self.merges[merge].previous;
    }
    function.edges[edge].arguments = arguments;
  }
}
