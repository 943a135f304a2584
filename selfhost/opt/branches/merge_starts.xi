// Moves what both sides of a branch start with in front of it, checks included. That often leaves
// sides that can become a select.
//
//   if c { nodes[at].left } else { nodes[at].right }
//
//   check at;  node = &nodes[at];  if c { node.left } else { node.right }
//
// The two panics name different places, so a failed check branches again, to find its own.
module selfhost.opt.branches.merge_starts

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Value;
use selfhost.opt.workspace.Workspace;

/// For each value that was dropped, the one that stands for it.
type Twins = Map[Value, Value];

pub fn merge_starts(work: &mut Workspace) -> Bool {
  var twins = Twins.new();
  var has_moved_edges = false;
  for position in 0..work.function.layout.len() {
    let block = work.function.layout[position];
    if work.function.branch_condition(block) is None { continue; }
    let (left, right) = (work.function.edge(block, 0).target, work.function.edge(block, 1).target);
    if !is_private(work, left) || !is_private(work, right) { continue; }
    let function = &mut work.function;
    hoist_common(function, &mut twins, block, left, right);
    if only_checks(function, left)
      && only_checks(function, right)
      && are_alike(function, &twins, function.terminator(left), function.terminator(right))
    {
      merge_checks(function, block, left, right);
      has_moved_edges = true;
    }
  }
  for (dropped, kept) in twins { work.replace(dropped, kept); }
  work.substitute();
  if has_moved_edges { work.refresh(); }
  has_moved_edges
}

fn is_private(work: &Workspace, block: BlockId) -> Bool {
  work.graph.predecessor_count(block) == 1 && work.function.parameters(block).is_empty()
}

fn are_alike(function: &Function, twins: &Twins, ours: Value, theirs: Value) -> Bool {
  let (our, their) = (&function.values[ours], &function.values[theirs]);
  let agree = |one: Value, other: Value| twins.get_or(&one, one) == twins.get_or(&other, other);
  agree(our.first, their.first)
    && agree(our.second, their.second)
    && agree(our.third, their.third)
    && (our.op, our.ty) == (their.op, their.ty)
}

fn hoist_common(
  function: &mut Function,
  twins: &mut Twins,
  block: BlockId,
  left: BlockId,
  right: BlockId,
) {
  var common = Vec[Value].new();
  loop {
    let (ours, theirs) = (function.body(left)[common.len()], function.body(right)[common.len()]);
    if !function.values[ours].op.is_removable() || !are_alike(function, twins, ours, theirs) {
      break;
    }
    twins.insert(theirs, ours);
    common.push(ours);
  }
  function.insert_at_end(block, &common);
  for side in [left, right] {
    function.blocks[side].body = function.blocks[side].body.skip(common.len());
  }
}

fn only_checks(function: &Function, block: BlockId) -> Bool {
  function.body(block).len() == 1
    && function.branch_condition(block) is Some(_)
    && function.never_leaves(function.edge(block, 0).target)
}

/// `block` takes over the check. Then `left` chooses between the two panics, and `right` between
/// the two ways on.
fn merge_checks(function: &mut Function, block: BlockId, left: BlockId, right: BlockId) {
  let (choice, check) = (function.terminator(block), function.terminator(left));
  let (chosen_by, checked_by) = (function.values[choice].first, function.values[check].first);
  function.values[choice].first = checked_by;
  for side in [left, right] {
    let branch = function.terminator(side);
    function.values[branch].first = chosen_by;
  }
  let (onward, failure) = (function.edges_of(left).at(1), function.edges_of(right).at(0));
  function.edges.items.swap(onward.index, failure.index);
}
