// Copies the first turn of a loop out in front of it, if that settles a parameter for good, as it
// does a flag that says "first time" or the count of an inlined `skip`.
module selfhost.opt.loops.peel_loops

use selfhost.ir.function.BlockId;
use selfhost.ir.graph.Incoming;
use selfhost.ir.loops.LoopId;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 60;

pub fn peel_loops(work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  if !work.any_loop(|id| is_worthwhile(work, id)) { return false; }
  // The exits of a copy then never add to the entrances of another loop.
  add_preheaders(work);
  // A copy changes the shape of the loops around it, so none of those is peeled as well.
  var peeled = Vec[BlockId].new();
  for id in work.loops.ids() {
    if is_worthwhile(work, id) && !peeled.any(|header| work.loops.contains(id, header)) {
      peel(work, duplicator, id);
      peeled.push(work.loops[id].header);
    }
  }
  duplicator.repair(work)
}

fn is_worthwhile(work: &Workspace, id: LoopId) -> Bool {
  settles(work, id)
    && work.loop_cost(id) <= MAX_COST
    && !work.function.is_cold(work.loops[id].header)
}

/// Whether every back edge gives one and the same constant to some parameter.
fn settles(work: &Workspace, id: LoopId) -> Bool {
  let function = &work.function;
  let header = work.loops[id].header;
  let predecessors = work.graph.predecessors(header);
  for index in 0..function.parameters(header).len() {
    let last = function.operands.at(function.edges[predecessors[0].edge].arguments, index);
    if function.as_constant(last) is None { continue; }
    let agrees = predecessors.all(fn(incoming: Incoming) -> Bool {
      let argument = function.operands.at(function.edges[incoming.edge].arguments, index);
      (argument == last) == work.graph.is_back_edge(incoming.source, header)
    });
    if agrees { return true; }
  }
  false
}

fn peel(work: &mut Workspace, duplicator: &mut Duplicator, id: LoopId) {
  let header = work.loops[id].header;
  duplicator.duplicate_loop(work, id);
  for incoming in work.graph.predecessors(header) {
    if !work.graph.is_back_edge(incoming.source, header) {
      work.function.edges[incoming.edge].target = duplicator.copy_of(header);
      continue;
    }
    let copy = duplicator.copy_of_edge(&work.function, incoming);
    work.function.edges[copy].target = header;
  }
}
