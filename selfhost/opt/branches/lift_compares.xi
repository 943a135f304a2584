// Tests an ordering where it is worked out, and not after the ways to it have joined. So a
// `compare` method that is only asked "less?" becomes the comparisons that it is made of.
//
//   b1: jump b3(-1)                       b1: jump b3(true)
//   b2: jump b3((x > y) - (x < y))   =>   b2: jump b3(x < y)
//   b3(v1): v2 = less v1, 0               b3(v2):
module selfhost.opt.branches.lift_compares

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.values.fold_tests.as_three_way;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

const MOST_WAYS: Int = 6;
const DEEPEST: Int = 4;

/// Goes backwards, so that a test is lifted through one join after another.
pub fn lift_compares(work: &mut Workspace) -> Bool {
  let count = work.function.layout.len();
  var changed = false;
  for position in 1..count {
    let block = work.function.layout[count - position];
    if work.function.parameters(block).is_empty() || !is_small_join(work, block) { continue; }
    var index = 0;
    while index < work.function.body(block).len() {
      let test = work.function.body(block)[index];
      if tested_parameter(&work.function, block, test) is Some(number)
        && is_ordering(work, block, number, DEEPEST)
      {
        lift(work, block, index, number);
        changed = true;
      } else {
        index += 1;
      }
    }
  }
  changed
}

fn is_small_join(work: &Workspace, block: BlockId) -> Bool {
  block != ENTRY
    && work.graph.predecessor_count(block) <= MOST_WAYS
    && !work.graph.is_loop_header(block)
}

/// The number of the block's parameter that `value` compares with a constant.
fn tested_parameter(function: &Function, block: BlockId, value: Value) -> Option[Int] {
  let test = &function.values[value];
  if !(test.op is Op.Compare(_)) || function.type_of(test.first) != Type.I64 { return None; }
  if function.as_constant(test.second) != Some(0) { return None; }
  function.parameters(block).index_of(&test.first)
}

/// Whether some way brings the parameter a three-way comparison, or every way a constant.
fn is_ordering(work: &Workspace, block: BlockId, number: Int, depth: Int) -> Bool {
  let function = &work.function;
  var is_constant = true;
  for incoming in work.graph.predecessors(block) {
    let argument = function.operands.at(function.edges[incoming.edge].arguments, number);
    if function.as_constant(argument) is Some(_) { continue; }
    is_constant = false;
    if as_three_way(function, argument) is Some(_) { return true; }
    if depth > 0
      && function.parameters(incoming.source).index_of(&argument) is Some(earlier)
      && is_small_join(work, incoming.source)
      && is_ordering(work, incoming.source, earlier, depth - 1)
    {
      return true;
    }
  }
  is_constant
}

/// Makes instruction `index` of `block` a parameter, for which each way in passes a copy of it.
fn lift(work: &mut Workspace, block: BlockId, index: Int, number: Int) {
  let function = &mut work.function;
  let value = function.body(block)[index];
  let test = function.values[value];
  for incoming in work.graph.predecessors(block) {
    let arguments = function.copy_operands(function.edges[incoming.edge].arguments);
    let copy =
      function.values.add(Instruction{ first: function.operands.at(arguments, number), ..test });
    function.operands.items.push(copy);
    function.edges[incoming.edge].arguments = arguments;
    function.edges[incoming.edge].arguments.count += 1;
    function.insert_at_end(incoming.source, [copy]);
  }
  function.values[value] = Instruction{
    op: Op.Parameter,
    first: NO_VALUE,
    second: NO_VALUE,
    ..test
  };
  var start = function.schedule_end();
  function.push_run(function.blocks[block].parameters);
  function.push(value);
  function.blocks[block].parameters = function.pushed_since(start);
  let body = function.blocks[block].body;
  start = function.schedule_end();
  function.push_run(Run[Value]{ count: index as Int32, ..body });
  function.push_run(body.skip(index + 1));
  function.set_body(block, start);
}
