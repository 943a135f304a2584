// Gives the earliest ways into a block that only returns a return of their own, so that the back
// end can let an early exit skip the making of the frame.
module selfhost.opt.split_returns

use selfhost.ir.function.Edge;
use selfhost.ir.function.EdgeId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

const MAX_COPIES: Int = 2;

pub fn split_returns(work: &mut Workspace) {
  let block_count = work.function.blocks.len();
  for position in 1..work.function.layout.len() {
    let block = work.function.layout[position];
    let body = work.function.body(block);
    if body.len() > 1 || !(work.function.values[body[0]].op is Op.Return(_)) { continue; }
    let predecessors = work.graph.predecessors(block);
    for index in (predecessors.len() - MAX_COPIES).max(1)..predecessors.len() {
      copy_return(&mut work.function, predecessors[index].edge);
    }
  }
  if work.function.blocks.len() > block_count { work.refresh(); }
}

fn copy_return(function: &mut Function, id: EdgeId) {
  let edge = function.edges[id];
  let original = function.values[function.terminator(edge.target)];
  let results = function.pass_through(edge, original.op.arguments());
  let copy = function.add_block();
  let start = function.schedule_end();
  function.emit(Op.Return(results), Type.Void, NO_VALUE, NO_VALUE, original.site);
  function.set_body(copy, start);
  function.edges[id] = Edge{ target: copy, arguments: Run[Value].empty() };
}
