// Replaces calls by the bodies of their callees, which have already been simplified.
//
// The block is cut at the call. Its first half jumps to a copy of the callee, whose returns jump to
// the second half, and the call's outputs become that half's parameters.
module selfhost.opt.calls.inline

use selfhost.ir.function.Block;
use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.function.InlineHint;
use selfhost.ir.function.Inlining;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Signature;
use selfhost.opt.branches.block_order.spread_coldness;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.calls.transplant.Transplanter;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// How much larger than its call a callee may be: anywhere, in a loop, or at its only call.
const ALLOWANCE: Int32 = 16;
const LOOP_ALLOWANCE: Int32 = 70;
const SOLE_CALL_ALLOWANCE: Int32 = 100;
const SOLE_LOOP_CALL_ALLOWANCE: Int32 = 400;

/// Added for each argument that inlining may fold away, or whose slot it may free.
const ARGUMENT_BONUS: Int32 = 10;

/// In its place, if the callee calls through the argument, as an iterator does that holds a function.
const DECISIVE_BONUS: Int32 = 80;

/// Once a function has grown by this much, only callees that ask for it are inlined.
const GROWTH_LIMIT: Int32 = 4000;

/// In a function with this many blocks, not even those are, unless they are no larger than the
/// call or the call is in a loop. Some passes take time for each value in each block that it spans.
const BLOCK_LIMIT: Int = 2500;
const LOOP_BLOCK_LIMIT: Int = 12000;

/// A larger frame is not added to a caller, which may be deep in recursion.
const FRAME_LIMIT: Int = 512;

/// Each instruction keeps its whole chain of inlined calls.
const DEPTH_LIMIT: Int32 = 24;

/// The largest function that is inlined into itself, and the values that it may grow to.
const RECURSION_LIMIT: Int32 = 50;
const RECURSION_ROOM: Int = 300;

/// A call within a cycle has to wait until every function has been simplified.
pub enum Targets { Callees, Cycles }

pub type Inliner = { transplanter: Transplanter; targets: Targets; growth: Int32; }

/// Where a call stands.
type Setting = { is_cold: Bool; is_in_loop: Bool; }

pub fn Inliner.run(&mut self, work: &mut Workspace, callees: &Callees, targets: Targets) -> Bool {
  let block_count = work.function.blocks.len();
  self.targets = targets;
  self.growth = 0;
  spread_coldness(work);
  for index in 0..work.function.layout.len() {
    let block = work.function.layout[index];
    let setting = Setting{
      is_cold: work.function.blocks[block].is_cold,
      is_in_loop: work.loops.depth(block) > 0,
    };
    self.visit_block(&mut work.function, callees, block, setting);
  }
  let changed = work.function.blocks.len() > block_count;
  if changed { work.refresh(); }
  changed
}

fn Inliner.visit_block(
  &mut self,
  function: &mut Function,
  callees: &Callees,
  mut block: BlockId,
  setting: Setting,
) {
  while self.next_call(function, callees, block, setting) is Some((index, symbol)) {
    self.growth += callees.summaries[symbol].size;
    block = self.expand(function, callees.body(symbol), block, index);
  }
}

/// The place in `block` of the first call that is worth inlining, and what it calls.
fn Inliner.next_call(
  &self,
  function: &Function,
  callees: &Callees,
  block: BlockId,
  setting: Setting,
) -> Option[(Int, SymbolId)] {
  let body = function.body(block);
  for index in 0..body.len() {
    let call = &function.values[body[index]];
    if call.op is Op.Call(_)
      && function.as_symbol(call.first) is Some(symbol)
      && self.is_worthwhile(function, callees, call, symbol, setting)
      && is_fit_for(function, call, &callees.body(symbol).signature)
    {
      return Some((index, symbol));
    }
  }
  None
}

fn Inliner.is_worthwhile(
  &self,
  function: &Function,
  callees: &Callees,
  call: &Instruction,
  symbol: SymbolId,
  setting: Setting,
) -> Bool {
  let summary = &callees.summaries[symbol];
  if !summary.is_ready || summary.is_recursive && symbol != function.symbol { return false; }
  if summary.depth >= DEPTH_LIMIT { return false; }
  if summary.hint is InlineHint.Never { return false; }
  if summary.frame_size > FRAME_LIMIT && summary.hint != InlineHint.Always { return false; }
  if symbol == function.symbol {
    let has_room = function.values.len() < RECURSION_ROOM;
    return !setting.is_cold && summary.size <= RECURSION_LIMIT && has_room;
  }
  let excess = summary.size + summary.cold_size / 4 - call.op.cost();
  if function.blocks.len() > if setting.is_in_loop { LOOP_BLOCK_LIMIT } else { BLOCK_LIMIT } {
    return excess <= 0 && callees.body(symbol).layout.len() == 1;
  }
  if summary.hint is InlineHint.Always { return true; }
  if setting.is_cold || self.growth > GROWTH_LIMIT { return excess <= 0; }
  if self.targets is Targets.Cycles { return excess <= ALLOWANCE; }
  var allowance = match (summary.references == 1, setting.is_in_loop) {
    // A callee with a loop of its own gains little, and would lose what its parameters promise.
    _ if summary.has_loops => ALLOWANCE,
    (true, true) => SOLE_LOOP_CALL_ALLOWANCE,
    (true, false) => SOLE_CALL_ALLOWANCE,
    (false, true) => LOOP_ALLOWANCE,
    (false, false) => ALLOWANCE,
  };
  let arguments = function.operands.slice(call.op.arguments());
  for index in 0..arguments.len().min(64) {
    if !function.values[arguments[index]].op.is_floating() { continue; }
    allowance += if summary.decisive >> index & 1 != 0 { DECISIVE_BONUS } else { ARGUMENT_BONUS };
  }
  excess <= allowance
}

/// A call through a function value ends with an environment, which a named function ignores.
fn is_fit_for(function: &Function, call: &Instruction, signature: &Signature) -> Bool {
  let arguments = function.operands.slice(call.op.arguments());
  signature.convention is Convention.Xiom && arguments.len() >= signature.parameters.len()
}

/// Inlines the call at `index` in `block`, and gives the block that holds what came after it.
fn Inliner.expand(
  &mut self,
  function: &mut Function,
  callee: &Function,
  block: BlockId,
  index: Int,
) -> BlockId {
  let whole = function.blocks[block];
  let value = function.body(block)[index];
  let call = function.values[value];
  let output_count = callee.signature.results.len();
  let rest = function.add_block();
  function.blocks[rest] = Block{
    parameters: Run[Value]{ count: output_count as Int32, ..whole.body.skip(index + 1) },
    body: whole.body.skip(index + 1 + output_count),
    ..whole
  };
  for number in 0..output_count {
    let output = function.parameters(rest)[number];
    function.values[output].op = Op.Parameter;
    function.values[output].first = NO_VALUE;
  }
  let entry = function.blocks.next_id();
  let inlining = function.inlinings.add(Inlining{ callee: callee.symbol, site: call.site });
  self.transplanter.transplant(callee, function, inlining);
  for copy in entry.index..function.blocks.next_id().index {
    let end = function.terminator(BlockId{ index: copy });
    if function.values[end].op is Op.Return(results) {
      become_jump(function, BlockId{ index: copy }, Edge{ target: rest, arguments: results });
    }
  }
  function.blocks[block].body.count = index as Int32 + 1;
  let arguments = Run[Value]{
    count: callee.parameters(ENTRY).len() as Int32,
    ..call.op.arguments()
  };
  become_jump(function, block, Edge{ target: entry, arguments: arguments });
  rest
}

/// Turns the block's last instruction into a jump.
fn become_jump(function: &mut Function, block: BlockId, edge: Edge) {
  let id = function.edges.add(edge);
  function.keep_only_edge(block, id);
}
