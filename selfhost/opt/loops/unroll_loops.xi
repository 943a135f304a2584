// Writes out every turn of a short loop whose turns can be counted now. Its counter is then a
// constant in each, so indices fold, checks go, and a small array can be split into scalars.
module selfhost.opt.loops.unroll_loops

use selfhost.ir.function.BlockId;
use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.LoopId;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.loops.loop_shape.staying_edge;
use selfhost.opt.values.evaluate.evaluate_condition;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;
use selfhost.support.table.Table;

const MAX_TURNS: Int = 32;

/// The most that all the turns may cost together, before they are simplified.
const MAX_COST: Int = 320;

pub fn unroll_loops(work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  if !work.any_loop(|id| plan(work, id) is Some(_)) { return false; }
  // The exits of a copy then never add to the entrances of a loop that is unrolled after it.
  add_preheaders(work);
  // A loop that holds a changed one must wait for the graph to be rebuilt.
  var is_changed = Table[LoopId, Bool].filled(work.loops.loops.len(), false);
  for id in work.loops.ids() {
    if !is_changed[id] && plan(work, id) is Some(ending) {
      unroll(work, duplicator, id, ending);
      is_changed[id] = true;
    }
    if is_changed[id] && work.loops[id].parent != NO_LOOP {
      is_changed[work.loops[id].parent] = true;
    }
  }
  if !duplicator.repair(work) { work.refresh(); }
  true
}

/// The edge by which the loop leaves, after this many whole turns.
type Ending = { exit: Incoming; turns: Int; counter: Value; }

/// The test is in the header, or as that of `..=` is, just before the step.
fn plan(work: &Workspace, id: LoopId) -> Option[Ending] {
  let header = work.loops[id].header;
  if work.function.blocks[header].is_cold { return None; }
  let latch = work.last_certain_block(id);
  for block in [header, latch, work.graph.dominator(latch)] {
    if work.loops.contains(id, block) && count_turns(work, id, block) is Some(ending) {
      let budget = budget(work, id, ending.counter)?;
      let is_small = (ending.turns + (block != header) as Int) * work.loop_cost(id) <= budget;
      return if is_small && !work.makes_calls(id) { Some(ending) } else { None };
    }
  }
  None
}

fn budget(work: &Workspace, id: LoopId, counter: Value) -> Option[Int] {
  if work.loops.blocks(id).len() > MAX_COST { return None; }
  // Each turn keeps just one arm of a switch on the counter.
  for block in work.loops.blocks(id) {
    let terminator = &work.function.values[work.function.terminator(block)];
    if terminator.op is Op.Switch(_) && terminator.first == counter { return Some(8 * MAX_COST); }
  }
  if !work.loops[id].is_innermost { return None; }
  // Deep in a nest, as in a stencil, the loops around it repay a longer copy.
  Some(if work.loops.depth(work.loops[id].header) > 2 { 2 * MAX_COST } else { MAX_COST })
}

/// How often the test of `block` passes, if it compares a counter with a constant.
fn count_turns(work: &Workspace, id: LoopId, block: BlockId) -> Option[Ending] {
  let function = &work.function;
  let header = work.loops[id].header;
  let exit = Incoming{
    source: block,
    edge: function.edges_of(block).at(1 - staying_edge(work, id, block)?),
  };
  let test = test_on_edge(function, exit)?;
  let limit = function.as_constant(test.right)?;
  let (parameter, offset) = function.split_sum(test.left);
  if !function.parameters(header).contains(&parameter) { return None; }
  let predecessors = work.graph.predecessors(header);
  let next = function.argument_for(predecessors[0].edge, parameter);
  let (base, step) = function.split_sum(next);
  let others = predecessors.slice(0, predecessors.len() - 1);
  let is_steady = others.all(
    |incoming| work.graph.is_back_edge(incoming.source, header)
      && function.argument_for(incoming.edge, parameter) == next,
  );
  if base != parameter || !is_steady { return None; }
  let start =
    function.as_constant(function.argument_for(predecessors[others.len()].edge, parameter))?;
  for turns in 0..MAX_TURNS + 1 {
    let counter = function.type_of(base).wrap(start + offset + turns * step);
    if evaluate_condition(test.condition, counter, limit) == Some(true) {
      return Some(Ending{ exit, turns, counter: parameter });
    }
  }
  None
}

fn unroll(work: &mut Workspace, duplicator: &mut Duplicator, id: LoopId, ending: Ending) {
  let header = work.loops[id].header;
  var latches = work.graph.predecessors(header).to_vec();
  var entrances = [latches.pop().unwrap().edge];
  for _ in 0..ending.turns {
    duplicator.duplicate_loop(work, id);
    while let Some(edge) = entrances.pop() {
      work.function.edges[edge].target = duplicator.copy_of(header);
    }
    for latch in latches { entrances.push(duplicator.copy_of_edge(&work.function, latch)); }
  }
  // The loop itself is the last turn.
  for edge in entrances { work.function.edges[edge].target = header; }
  work.function.keep_only_edge(ending.exit.source, ending.exit.edge);
}
