// Turns a branch whose arms do little into conditional moves, which cannot be mispredicted.
//
//   branch v1, b2, b3(v4)                  v5 = add v4, 2
//   b2: v5 = add v4, 2; jump b3(v5)   =>   v6 = select v1, v5, v4;  jump b3(v6)
module selfhost.opt.branches.selects

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.ANY_CLASS;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.loops.NO_LOOP;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

/// The most instructions, selects included, that are run in place of the branch.
const MAX_COST: Int32 = 7;
const MAX_SELECTS: Int32 = 3;

/// Of a division by a constant, and of an operation on floats.
const DIVISION_COST: Int32 = 4;
const FLOAT_COST: Int32 = 2;

/// One side of a branch: the instructions on it, and the edge by which it reaches the join.
/// `load` is a last instruction that cannot be run ahead of the branch, or `NO_VALUE`.
type Arm = { body: Run[Value]; load: Value; cost: Int32; edge: Edge; }

pub fn make_selects(work: &mut Workspace) -> Bool {
  let count = work.function.layout.len();
  var changed = false;
  // Backwards, so that an `elif` is a plain arm by the time its `if` is seen.
  for index in 1..count + 1 {
    let block = work.function.layout[count - index];
    if work.function.branch_condition(block) is None { continue; }
    let if_true = arm(work, work.function.edge(block, 0));
    let if_false = arm(work, work.function.edge(block, 1));
    if is_worthwhile(&work.function, block, if_true, if_false)
      && !keeps_record(work, block, if_true, if_false)
    {
      convert(&mut work.function, block, if_true, if_false);
      changed = true;
    }
  }
  if changed { work.refresh(); }
  changed
}

fn arm(work: &Workspace, edge: Edge) -> Arm {
  let function = &work.function;
  let direct = Arm{ body: Run[Value].empty(), load: NO_VALUE, cost: 0, edge: edge };
  let block = function.blocks[edge.target];
  let is_private = work.graph.predecessor_count(edge.target) == 1 && block.parameters.is_empty();
  if !is_private || block.is_unlikely || !function.ends_with_jump(edge.target) { return direct; }
  var body = Run[Value]{ count: block.body.count - 1, ..block.body };
  var load = NO_VALUE;
  if function.schedule.slice(body).last() is Some(last)
    && function.values[last].op is Op.Load(access)
    && !access.is_volatile
  {
    load = last;
    body.count -= 1;
  }
  var cost: Int32 = 0;
  for value in function.schedule.slice(body) {
    let instruction = &function.values[value];
    cost += match instruction.op {
      Op.Binary(operator) if operator.is_division() => DIVISION_COST,
      Op.Binary(Binary.FloatDivide) | Op.Unary(Unary.SquareRoot) => MAX_COST,
      _ if instruction.ty.is_float() => FLOAT_COST,
      _ => instruction.op.cost(),
    };
    if cost > MAX_COST || !function.can_speculate(instruction) { return direct; }
  }
  Arm{ body, load, cost, edge: function.edge(edge.target, 0) }
}

fn is_worthwhile(function: &Function, block: BlockId, if_true: Arm, if_false: Arm) -> Bool {
  if if_true.edge.target != if_false.edge.target { return false; }
  if !have_twin_loads(function, if_true, if_false) { return false; }
  var selects: Int32 = 0;
  for index in 0..if_true.edge.arguments.len() {
    let argument = function.operands.at(if_true.edge.arguments, index);
    let other = function.operands.at(if_false.edge.arguments, index);
    if argument == other { continue; }
    let is_blend =
      function.type_of(argument).is_float() && !is_extreme(function, block, argument, other);
    if is_blend && !can_blend(function, block, argument) { return false; }
    selects += if is_blend { MAX_SELECTS } else { 1 };
  }
  selects <= MAX_SELECTS && selects + if_true.cost + if_false.cost <= MAX_COST
}

/// Whether the arms end with no load, or with loads that one load from a selected address can
/// stand for.
fn have_twin_loads(function: &Function, if_true: Arm, if_false: Arm) -> Bool {
  if if_true.load == NO_VALUE || if_false.load == NO_VALUE { return if_true.load == if_false.load; }
  for index in 0..if_true.edge.arguments.len() {
    let is_loaded = function.operands.at(if_true.edge.arguments, index) == if_true.load;
    if is_loaded != (function.operands.at(if_false.edge.arguments, index) == if_false.load) {
      return false;
    }
  }
  function.place_of(if_true.load).access.format == function.place_of(if_false.load).access.format
}

/// Whether the branch, in a loop, may replace an index by which its own test loads, as in
/// `if v[i] < v[least] { least = i; }`. That seldom happens, and a select would make every turn wait
/// for the load.
fn keeps_record(work: &Workspace, block: BlockId, if_true: Arm, if_false: Arm) -> Bool {
  let function = &work.function;
  let id = work.loops.loop_of(block);
  if id == NO_LOOP { return false; }
  let test = &function.values[function.branch_condition(block).unwrap()];
  for (arm, other) in [(if_true, if_false), (if_false, if_true)] {
    for index in 0..arm.edge.arguments.len() {
      let kept = function.operands.at(arm.edge.arguments, index);
      let is_record = kept != function.operands.at(other.edge.arguments, index)
        && function.parameters(work.loops[id].header).contains(&kept)
        && [test.first, test.second].any(|side| loads_by(function, side, kept));
      if is_record && arm.body.is_empty() { return true; }
    }
  }
  false
}

/// Whether `value` is loaded from the element with this index.
fn loads_by(function: &Function, value: Value, index: Value) -> Bool {
  let load = &function.values[value];
  let address = &function.values[load.first];
  load.op is Op.Load(_)
    && (address.second == index || function.values[address.second].first == index)
}

/// A float is picked with a mask, which only an ordering of floats of its own size gives. A test
/// of equality is nearly always predicted.
fn can_blend(function: &Function, block: BlockId, picked: Value) -> Bool {
  let test = &function.values[function.branch_condition(block).unwrap()];
  test.op is Op.Compare(condition)
    && !(condition is Condition.FloatEqual | Condition.FloatNotEqual)
    && function.type_of(test.first) == function.type_of(picked)
}

/// Whether the branch picks the lesser or the greater of two floats, which takes one instruction.
fn is_extreme(function: &Function, block: BlockId, left: Value, right: Value) -> Bool {
  let test = &function.values[function.branch_condition(block).unwrap()];
  let compared = (test.first, test.second);
  test.op is Op.Compare(Condition.FloatLess | Condition.FloatGreater)
    && (compared == (left, right) || compared == (right, left))
}

fn convert(function: &mut Function, block: BlockId, if_true: Arm, if_false: Arm) {
  let branch = function.values[function.terminator(block)];
  let body = function.blocks[block].body;
  let start = function.schedule_end();
  function.push_run(Run[Value]{ count: body.count - 1, ..body });
  function.push_run(if_true.body);
  function.push_run(if_false.body);
  if if_true.load != NO_VALUE { join_loads(function, &branch, if_true.load, if_false.load); }
  let arguments = if_true.edge.arguments;
  for index in 0..arguments.len() {
    let left = function.operands.at(arguments, index);
    let right = function.operands.at(if_false.edge.arguments, index);
    if left == right || left == if_true.load { continue; }
    let chosen = function.emit_select(branch.first, left, right, branch.site);
    function.operands.set(arguments, index, chosen);
  }
  function.end_with_jump(block, start, if_true.edge, branch.site);
}

/// Makes the load `kept` read what the branch would have.
fn join_loads(function: &mut Function, branch: &Instruction, kept: Value, other: Value) {
  let (ours, theirs) = (function.place_of(kept), function.place_of(other));
  let distance = theirs.access.offset as Int - ours.access.offset as Int;
  let moved = function.emit_with_constant(Binary.Add, theirs.base, distance, branch.site);
  function.values[kept].first = function.emit_select(branch.first, ours.base, moved, branch.site);
  if ours.access.class != theirs.access.class {
    function.values[kept].op = Op.Load(Access{ class: ANY_CLASS, ..ours.access });
  }
  function.push(kept);
}
