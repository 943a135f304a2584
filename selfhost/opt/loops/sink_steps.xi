// Moves the step of a counter down past the last use of its old value in the block, so that the two
// can share a register.
module selfhost.opt.loops.sink_steps

use selfhost.ir.function.Function;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// How far down one step is moved.
const REACH: Int = 40;

pub fn sink_steps(work: &mut Workspace) {
  let function = &mut work.function;
  for id in work.loops.ids() {
    if !work.loops[id].is_innermost { continue; }
    for block in work.loops.blocks(id) {
      let body = function.blocks[block].body;
      for from_end in 2..body.len() + 1 { sink(function, body, body.len() - from_end); }
    }
  }
}

fn sink(function: &mut Function, body: Run[Value], index: Int) {
  let step = function.schedule.at(body, index);
  let (counter, offset) = function.split_sum(step);
  if offset == 0 || !(function.values[counter].op is Op.Parameter) { return; }
  var last = index;
  while last < (index + REACH).min(body.len() - 2) {
    let next = &function.values[function.schedule.at(body, last + 1)];
    if next.first == step || next.second == step || next.third == step || next.op.is_call() {
      break;
    }
    last += 1;
  }
  // A comparison stays next to the branch or select that follows it.
  if function.values[function.schedule.at(body, last)].op is Op.Compare(_) { last -= 1; }
  for position in index..last {
    function.schedule.set(body, position, function.schedule.at(body, position + 1));
  }
  function.schedule.set(body, last, step);
}
