// Makes one loop of two that start at the same place, as an inlined `filter` and its user do.
//
//   loop { loop { x = next(); if wanted(x) { break; } } sum += x; }
//     =>   loop { x = next(); if wanted(x) { sum += x; } }
module selfhost.opt.loops.merge_loops

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.workspace.Workspace;

/// The most that the outer loop may add to the inner one.
const MAX_COST: Int = 16;

pub fn merge_loops(work: &mut Workspace) -> Bool {
  var changed = false;
  for inner in work.loops.ids() {
    let outer = work.loops[inner].parent;
    // A header that only jumps may itself have been merged away.
    if outer == NO_LOOP || only_jumps(&work.function, work.loops[inner].header) { continue; }
    let header = work.loops[outer].header;
    let is_only_entrance = work.graph.dominator(work.loops[inner].header) == header
      && only_jumps(&work.function, header);
    if is_only_entrance
      && passes_on(&work.function, header)
      && work.loop_cost(outer) - work.loop_cost(inner) <= MAX_COST
    {
      merge(work, header, work.loops[inner].header);
      changed = true;
    }
  }
  if changed { work.refresh(); }
  changed
}

fn only_jumps(function: &Function, block: BlockId) -> Bool {
  function.body(block).len() == 1 && function.ends_with_jump(block)
}

/// A loop that starts afresh each time, and not from where it left off, counts turns of its own.
fn passes_on(function: &Function, header: BlockId) -> Bool {
  function.operands.slice(function.edge(header, 0).arguments)
    .all(|argument| function.parameters(header).contains(&argument))
}

/// The inner header takes over the outer one's parameters, and the edges that led to it.
fn merge(work: &mut Workspace, outer: BlockId, inner: BlockId) {
  let function = &mut work.function;
  let adopted = function.blocks[outer].parameters;
  for incoming in work.graph.predecessors(inner) {
    if incoming.source == outer { continue; }
    var arguments = function.copy_operands(function.edges[incoming.edge].arguments);
    arguments.count += function.operands.add(function.schedule.slice(adopted)).count;
    function.edges[incoming.edge].arguments = arguments;
  }
  for incoming in work.graph.predecessors(outer) {
    let edge = function.edges[incoming.edge];
    var arguments = function.pass_through(edge, function.edge(outer, 0).arguments);
    arguments.count += function.copy_operands(edge.arguments).count;
    function.edges[incoming.edge] = Edge{ target: inner, arguments: arguments };
  }
  let start = function.schedule_end();
  function.push_run(function.blocks[inner].parameters);
  function.push_run(adopted);
  function.blocks[inner].parameters = function.pushed_since(start);
}
