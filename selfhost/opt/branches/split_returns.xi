// Gives the earliest ways into a block that does little but return a copy of their own, so that the
// back end can let an early exit skip the making of the frame.
module selfhost.opt.branches.split_returns

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

const MOST_COPIES: Int = 2;

/// A function that calls itself is likely to be hot, and to be left often.
const MOST_COPIES_IF_RECURSIVE: Int = 8;

const MOST_STEPS: Int = 2;

pub fn split_returns(work: &mut Workspace) {
  let block_count = work.function.blocks.len();
  let own = work.function.symbol;
  let is_recursive =
    work.function.values.items.any(|value| value.op is Op.SymbolAddress(symbol) && symbol == own);
  let most = if is_recursive { MOST_COPIES_IF_RECURSIVE } else { MOST_COPIES };
  for position in 1..work.function.layout.len() {
    let block = work.function.layout[position];
    if !only_returns(&work.function, block) { continue; }
    let predecessors = work.graph.predecessors(block);
    for index in (predecessors.len() - most).max(1)..predecessors.len() {
      copy_return(&mut work.function, predecessors[index].edge);
    }
  }
  if work.function.blocks.len() > block_count { work.refresh(); }
}

fn only_returns(function: &Function, block: BlockId) -> Bool {
  let body = function.body(block);
  let steps = body.slice(0, body.len() - 1);
  function.values[function.terminator(block)].op is Op.Return(_)
    && steps.len() <= MOST_STEPS
    && steps.all(|value| function.values[value].op is Op.Unary(_) | Op.Binary(_) | Op.Compare(_))
}

fn copy_return(function: &mut Function, id: EdgeId) {
  let edge = function.edges[id];
  // Each value of the block, with the one that stands for it in the copy.
  var originals = function.parameters(edge.target).to_vec();
  var copies = function.operands.slice(edge.arguments).to_vec();
  let copy = function.add_block();
  let start = function.schedule_end();
  for index in 0..function.body(edge.target).len() {
    let value = function.body(edge.target)[index];
    var instruction = function.values[value];
    let results = function.copy_operands(instruction.op.arguments());
    for number in 0..results.len() {
      function.operands.set(
        results,
        number,
        translate(function.operands.at(results, number), &originals, &copies),
      );
    }
    instruction.op = instruction.op.with_arguments(results);
    instruction.first = translate(instruction.first, &originals, &copies);
    instruction.second = translate(instruction.second, &originals, &copies);
    let twin = function.values.add(instruction);
    function.push(twin);
    originals.push(value);
    copies.push(twin);
  }
  function.set_body(copy, start);
  function.edges[id] = Edge{ target: copy, arguments: Run[Value].empty() };
}

fn translate(value: Value, originals: Slice[Value], copies: Slice[Value]) -> Value {
  if originals.index_of(&value) is Some(index) { copies[index] } else { value }
}
