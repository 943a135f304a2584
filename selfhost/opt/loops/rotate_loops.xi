// Moves a loop's test to its bottom, by giving the entrance a copy of it.
//
//   while c { body }     =>     if c { loop { body; if !c { break; } } }
//
// A turn then takes one jump and not two, and the body is sure to run once the loop is entered,
// which lets its loads be hoisted.
module selfhost.opt.loops.rotate_loops

use selfhost.ir.graph.Incoming;
use selfhost.ir.instruction.Condition;
use selfhost.ir.loops.LoopId;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.loops.loop_shape.is_check;
use selfhost.opt.loops.loop_shape.staying_edge;
use selfhost.opt.values.prove.test_on_edge;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int32 = 16;

/// The later passes would spend more before such a loop than they could save in it.
const BRIEF_TURNS: Int = 8;

pub fn rotate_loops(work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  // A loop's test then never leads straight to another loop, whose entrances it would add to.
  add_preheaders(work);
  for id in work.loops.ids() {
    let length = test_length(work, id);
    if length == 1 && is_brief(work, id) {
      let header = work.loops[id].header;
      let body = work.function.edge(header, staying_edge(work, id, header).unwrap()).target;
      work.function.blocks[body].is_brief = true;
    }
    if length > 0 { rotate(work, duplicator, id, length); }
  }
  duplicator.repair(work)
}

/// How many blocks the test takes, with the checks that come before it; 0 if there is none to move.
fn test_length(work: &Workspace, id: LoopId) -> Int {
  let header = work.loops[id].header;
  if work.function.blocks[header].is_cold { return 0; }
  for incoming in work.graph.predecessors(header) {
    let is_latch = work.graph.is_back_edge(incoming.source, header);
    if is_latch
      && staying_edge(work, id, incoming.source) is Some(staying)
      && !is_check(&work.function, incoming.source, staying)
    {
      return 0;
    }
  }
  var block = header;
  var cost: Int32 = 0;
  var length = 1;
  while staying_edge(work, id, block) is Some(staying) {
    cost += work.function.cost(block);
    let next = work.function.edge(block, staying).target;
    if cost > MAX_COST || next == header { break; }
    if !is_check(&work.function, block, staying) { return length; }
    if work.graph.predecessor_count(next) > 1 { break; }
    block = next;
    length += 1;
  }
  0
}

/// Whether the header's test compares a counter with a limit that is never far above its start.
fn is_brief(work: &Workspace, id: LoopId) -> Bool {
  let function = &work.function;
  let header = work.loops[id].header;
  let staying = function.edges_of(header).at(staying_edge(work, id, header).unwrap());
  if test_on_edge(function, Incoming{ source: header, edge: staying }) is Some(test)
    && test.condition is Condition.Less | Condition.Below
    && function.parameters(header).contains(&test.left)
  {
    let start =
      function.argument_for(work.graph.predecessors(header).last().unwrap().edge, test.left);
    return function.range_of(test.right).high.saturating_sub(function.range_of(start).low)
      <= BRIEF_TURNS;
  }
  false
}

fn rotate(work: &mut Workspace, duplicator: &mut Duplicator, id: LoopId, length: Int) {
  let header = work.loops[id].header;
  var block = header;
  var copy = duplicator.duplicate(work, header, None);
  for incoming in work.graph.predecessors(header) {
    if !work.graph.is_back_edge(incoming.source, header) {
      work.function.edges[incoming.edge].target = copy;
    }
  }
  for _ in 1..length {
    let staying = staying_edge(work, id, block).unwrap();
    block = work.function.edge(block, staying).target;
    let edge = work.function.edges_of(copy).at(staying);
    copy = duplicator.duplicate(work, block, None);
    work.function.edges[edge].target = copy;
  }
}
