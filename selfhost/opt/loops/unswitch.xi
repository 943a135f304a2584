// Makes two loops of one that branches the same way on every turn, and chooses between them once.
//
//   for x in xs { if loud { a(x) } else { b(x) } }
//     =>   if loud { for x in xs { a(x) } } else { for x in xs { b(x) } }
module selfhost.opt.loops.unswitch

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.instruction.Op;
use selfhost.ir.loops.LoopId;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.loops.guards.Guards;
use selfhost.opt.loops.loop_shape.add_preheaders;
use selfhost.opt.workspace.Workspace;

const MAX_COST: Int = 40;

pub fn unswitch_loops(work: &mut Workspace, duplicator: &mut Duplicator) -> Bool {
  if !work.any_loop(|id| is_small(work, id)) { return false; }
  add_preheaders(work);
  work.find_homes();
  for id in work.loops.ids() {
    if !is_small(work, id) { continue; }
    if work.loops.blocks(id).position(|block| has_fixed_choice(work, id, block)) is Some(index) {
      unswitch(work, duplicator, id, work.loops.blocks(id)[index]);
    }
  }
  duplicator.repair(work)
}

fn is_small(work: &Workspace, id: LoopId) -> Bool {
  let blocks = work.loops.blocks(id);
  work.may_run_long(id) && blocks.len() > 2 && work.loop_cost(id) <= MAX_COST && !work.may_stop(id)
}

fn has_fixed_choice(work: &Workspace, id: LoopId, block: BlockId) -> Bool {
  if work.function.branch_condition(block) is Some(condition) && !work.can_leave(id, block) {
    let test = &work.function.values[condition];
    return work.is_outside(id, condition)
      || test.op is Op.Compare(_)
        && work.is_outside(id, test.first)
        && work.is_outside(id, test.second);
  }
  false
}

fn unswitch(work: &mut Workspace, duplicator: &mut Duplicator, id: LoopId, block: BlockId) {
  let header = work.loops[id].header;
  let entrance = work.function.edges_of(work.preheader(id)).at(0);
  let onward = work.function.edges[entrance];
  let branch = work.function.values[work.function.terminator(block)];
  duplicator.duplicate_loop(work, id);
  let to_copy = Edge{ target: duplicator.copy_of(header), ..onward };
  var guards = Guards.begin(&mut work.function, to_copy, branch.site);
  var condition = branch.first;
  if !work.is_outside(id, condition) {
    condition = work.function.values.add(work.function.values[condition]);
    work.function.push(condition);
  }
  guards.require(&mut work.function, condition, true);
  guards.finish(&mut work.function, entrance, onward);
  for (version, number) in [(block, 0), (duplicator.copy_of(block), 1)] {
    work.function.keep_only_edge(version, work.function.edges_of(version).at(number));
  }
}
