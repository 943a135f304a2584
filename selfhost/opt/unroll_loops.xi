// Writes out every turn of a short loop whose turns can be counted now. Its counter is then a
// constant in each, so indices fold, checks go, and a small array can be split into scalars.
module selfhost.opt.unroll_loops

use selfhost.ir.graph.Incoming;
use selfhost.ir.loops.LoopId;
use selfhost.opt.duplicate.Duplicator;
use selfhost.opt.evaluate.evaluate_condition;
use selfhost.opt.loop_shape.add_preheaders;
use selfhost.opt.loop_shape.staying_edge;
use selfhost.opt.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;

const MAX_TURNS: Int = 32;

/// The most that all the turns may cost together, before they are simplified.
const MAX_COST: Int = 240;

pub fn unroll_loops(work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  var is_needed = false;
  for id in work.loops.ids() {
    if plan(work, id) is Some(_) { is_needed = true; }
  }
  if !is_needed { return false; }
  // The exits of a copy then never add to the entrances of a loop that is unrolled after it.
  add_preheaders(work);
  for id in work.loops.ids() {
    if plan(work, id) is Some((staying, turns)) { unroll(work, duplicator, id, staying, turns); }
  }
  duplicator.repair(work)
}

/// The header's edge that stays in the loop, and the number of turns.
fn plan(work: &Workspace, id: LoopId) -> Option[(Int, Int)] {
  let header = work.loops[id].header;
  if !work.loops[id].is_innermost || work.function.blocks[header].is_cold { return None; }
  let staying = staying_edge(work, id, header)?;
  let turns = count_turns(work, id, staying)?;
  let is_small = turns * work.loop_cost(id) <= MAX_COST;
  if is_small && !work.makes_calls(id) { Some((staying, turns)) } else { None }
}

/// How often the header's test passes, if it compares a counter with a constant.
fn count_turns(work: &Workspace, id: LoopId, staying: Int) -> Option[Int] {
  let function = &work.function;
  let header = work.loops[id].header;
  let edge = function.edges_of(header).at(staying);
  let test = test_on_edge(function, Incoming{ source: header, edge: edge })?;
  let limit = function.as_constant(test.right)?;
  let predecessors = work.graph.predecessors(header);
  if predecessors.len() != 2 || !function.parameters(header).contains(&test.left) { return None; }
  let (base, step) = function.split_sum(function.argument_for(predecessors[0].edge, test.left));
  if base != test.left { return None; }
  var counter = function.as_constant(function.argument_for(predecessors[1].edge, test.left))?;
  for turns in 0..MAX_TURNS + 1 {
    if evaluate_condition(test.condition, counter, limit) == Some(false) { return Some(turns); }
    counter = function.type_of(base).wrap(counter + step);
  }
  None
}

fn unroll(work: &mut Workspace, duplicator: &mut Duplicator, id: LoopId, staying: Int, turns: Int) {
  let header = work.loops[id].header;
  let latch = work.graph.predecessors(header)[0];
  var entrance = work.graph.predecessors(header)[1].edge;
  for _ in 0..turns {
    duplicator.duplicate_loop(work, id);
    work.function.edges[entrance].target = duplicator.copy_of(header);
    entrance = duplicator.copy_of_edge(&work.function, latch);
  }
  let exit = work.function.edges_of(header).at(1 - staying);
  let last_test = duplicator.duplicate(work, header, Some(exit));
  work.function.edges[entrance].target = last_test;
}
