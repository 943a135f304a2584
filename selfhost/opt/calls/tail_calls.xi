// Turns a function's last call of itself into a jump, even if its result is still to be added to.
//
//   fn sum(n) {                        fn sum(n) {
//     if n == 0 { return 0; }            var total = 0;
//     n + sum(n - 1)            =>       while n != 0 { total += n; n -= 1; }
//   }                                    total
//                                      }
//
// Every so many turns the loop makes the real call after all, so that endless recursion still
// overflows the stack. That is left to the function's other calls of itself, if it has some and its
// turns count up or down, as those of `fib` do.
module selfhost.opt.calls.tail_calls

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Edge;
use selfhost.ir.function.Function;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.loops.loop_shape;
use selfhost.opt.workspace.Workspace;
use selfhost.support.pool.Run;

const TURNS_FOR_EACH_CALL: Int = 32;

/// `sum` is the instruction that combines the call's result with `term`, or `NO_VALUE`.
type Tail = { block: BlockId; call: Value; sum: Value; term: Value; }

/// The header takes the function's parameters, the total if there is an `operator`, and the turns
/// that are left. The latch takes all of those but the last.
type Circuit = { header: BlockId; latch: BlockId; operator: Option[Binary]; total: Value; }

pub fn loop_tail_calls(work: &mut Workspace, callees: &Callees) -> Bool {
  let function = &mut work.function;
  if callees.own_calls(function.symbol) == 0
    || function.parameters(ENTRY).is_empty()
    || uses_slots(function)
  {
    return false;
  }
  var tails = Vec[Tail].new();
  var operator: Option[Binary] = None;
  for position in 0..function.layout.len() {
    if tail_of(function, function.layout[position]) is Some(tail) {
      if function.values[tail.sum].op is Op.Binary(own) {
        if operator is Some(other) && other != own { continue; }
        operator = Some(own);
      }
      tails.push(tail);
    }
  }
  if tails.is_empty() { return false; }
  let is_guarded = callees.own_calls(function.symbol) <= tails.len() || !counts(function, &tails);
  let circuit = add_circuit(function, operator, is_guarded, function.values[tails[0].call].site);
  for tail in tails { circuit.enter_latch(function, tail); }
  circuit.add_total_to_returns(function);
  work.refresh();
  true
}

/// Whether there is a parameter to which every tail adds a constant.
fn counts(function: &Function, tails: Slice[Tail]) -> Bool {
  let parameters = function.parameters(ENTRY);
  for index in 0..parameters.len() {
    if tails.all(|tail| is_step(function, tail.call, index, parameters[index])) { return true; }
  }
  false
}

fn is_step(function: &Function, call: Value, index: Int, parameter: Value) -> Bool {
  let next = &function.values[function.operands.at(function.values[call].op.arguments(), index)];
  next.op is Op.Binary(Binary.Add)
    && next.first == parameter
    && function.as_constant(next.second).unwrap_or(0) != 0
}

/// A turn of the loop would reuse a slot whose address the last turn may have passed on.
fn uses_slots(function: &Function) -> Bool {
  for block in function.layout {
    for value in function.body(block) {
      let instruction = &function.values[value];
      if any_is_slot(function, [instruction.first, instruction.second, instruction.third])
        || any_is_slot(function, function.operands.slice(instruction.op.arguments()))
      {
        return true;
      }
    }
    for edge in function.edges_of(block) {
      if any_is_slot(function, function.operands.slice(function.edges[edge].arguments)) {
        return true;
      }
    }
  }
  false
}

fn any_is_slot(function: &Function, values: Slice[Value]) -> Bool {
  values.any(|value| function.values[value].op is Op.SlotAddress(_))
}

/// The call of the function itself that is the last effect of `block`, if its results are returned.
fn tail_of(function: &mut Function, block: BlockId) -> Option[Tail] {
  let results = returned_by(function, block)?;
  let body = function.body(block);
  var start = body.len() - 1;
  while start > 0 && function.can_speculate(&function.values[body[start - 1]]) { start -= 1; }
  let index = start - 1 - results.len();
  if index < 0 { return None; }
  let call = &function.values[body[index]];
  let is_own = call.op is Op.Call(arguments)
    && function.as_symbol(call.first) == Some(function.symbol)
    && arguments.len() == function.signature.parameters.len();
  if !is_own { return None; }
  let (outputs, after) = (body.slice(index + 1, start), body.slice(start, body.len() - 1));
  var uses = 0;
  for value in after {
    let instruction = &function.values[value];
    for operand in [instruction.first, instruction.second, instruction.third] {
      uses += outputs.contains(&operand) as Int;
    }
  }
  let tail = Tail{ block, call: body[index], sum: NO_VALUE, term: NO_VALUE };
  if function.operands.slice(results) == outputs {
    return if uses == 0 { Some(tail) } else { None };
  }
  if results.len() != 1 || uses != 1 { return None; }
  let sum = function.operands.at(results, 0);
  let combining = &function.values[sum];
  if after.last() != Some(sum) || !(combining.op is Op.Binary(Binary.Add | Binary.Multiply)) {
    return None;
  }
  if combining.first == outputs[0] { return Some(Tail{ sum, term: combining.second, ..tail }); }
  if combining.second == outputs[0] {
    Some(Tail{ sum, term: combining.first, ..tail })
  } else {
    None
  }
}

/// The results, if `block` returns or jumps to a block that does nothing else.
fn returned_by(function: &mut Function, block: BlockId) -> Option[Run[Value]] {
  if function.values[function.terminator(block)].op is Op.Return(results) { return Some(results); }
  if !function.ends_with_jump(block) { return None; }
  let edge = function.edge(block, 0);
  let first = function.values[function.body(edge.target)[0]].op;
  if first is Op.Return(results) { Some(function.pass_through(edge, results)) } else { None }
}

fn add_circuit(
  function: &mut Function,
  operator: Option[Binary],
  is_guarded: Bool,
  site: Site,
) -> Circuit {
  var types = Vec[Type].new();
  for parameter in function.signature.parameters { types.push(parameter.format.ty()); }
  let count = types.len();
  // The header takes over the entry's parameters and body.
  let header = function.add_block();
  function.blocks[header] = function.blocks[ENTRY];
  var carried = function.parameters(ENTRY).to_vec();
  var first = add_parameters(function, ENTRY, &types);
  var total = NO_VALUE;
  if operator is Some(combine) {
    let ty = function.signature.results[0].ty();
    total = function.add_leaf(Op.Parameter, ty);
    types.push(ty);
    carried.push(total);
    first.push(function.add_constant(ty, (combine == Binary.Multiply) as Int));
  }
  let turns = function.add_leaf(Op.Parameter, Type.I32);
  carried.push(turns);
  first.push(function.add_constant(Type.I32, TURNS_FOR_EACH_CALL));
  function.blocks[header].parameters = function.schedule.add(&carried);
  let entrance = Edge{ target: header, arguments: function.operands.add(&first) };
  function.end_with_jump(ENTRY, function.schedule_end(), entrance, site);

  let latch = function.add_block();
  var next = add_parameters(function, latch, &types);
  let call = add_call(function, next.slice(0, count), operator, next[types.len() - 1], site);
  let start = function.schedule_end();
  let left = if is_guarded {
    function.emit_with_constant(Binary.Add, turns, -1, site)
  } else {
    first[first.len() - 1]
  };
  let zero = function.add_constant(Type.I32, 0);
  let goes_on = function.emit_compare(Condition.NotEqual, left, zero, site);
  function.emit(Op.Branch, Type.Void, goes_on, NO_VALUE, site);
  function.set_body(latch, start);
  next.push(left);
  function.add_edge(latch, header, function.operands.add(&next));
  function.add_edge(latch, call, Run[Value].empty());
  Circuit{ header, latch, operator, total }
}

fn add_parameters(function: &mut Function, block: BlockId, types: Slice[Type]) -> Vec[Value] {
  var parameters = Vec[Value].new();
  for ty in types { parameters.push(function.add_leaf(Op.Parameter, ty)); }
  function.blocks[block].parameters = function.schedule.add(&parameters);
  parameters
}

/// A block that makes the real call, and returns.
fn add_call(
  function: &mut Function,
  arguments: Slice[Value],
  operator: Option[Binary],
  total: Value,
  site: Site,
) -> BlockId {
  let block = function.add_block();
  let start = function.schedule_end();
  let callee = function.add_leaf(Op.SymbolAddress(function.symbol), Type.I64);
  let call =
    function.emit(Op.Call(function.operands.add(arguments)), Type.Void, callee, NO_VALUE, site);
  var results = Vec[Value].new();
  for index in 0..function.signature.results.len() {
    let ty = function.signature.results[index].ty();
    results.push(function.emit(Op.Output(index as Int32), ty, call, NO_VALUE, site));
  }
  if operator is Some(combine) {
    results[0] = function.emit_binary(combine, total, results[0], site);
  }
  function.emit(Op.Return(function.operands.add(&results)), Type.Void, NO_VALUE, NO_VALUE, site);
  function.set_body(block, start);
  function.blocks[block].is_unlikely = true;
  block
}

fn Circuit.enter_latch(&self, function: &mut Function, tail: Tail) {
  let block = self.moved(tail.block);
  let call = function.values[tail.call];
  let body = function.blocks[block].body;
  let start = function.schedule_end();
  for index in 0..body.len() - 1 {
    let value = function.schedule.at(body, index);
    let is_output = function.values[value].first == tail.call;
    if value != tail.call && value != tail.sum && !is_output { function.push(value); }
  }
  var arguments = function.operands.slice(call.op.arguments()).to_vec();
  if self.operator is Some(combine) {
    arguments.push(if tail.sum == NO_VALUE {
      self.total
    } else {
      function.emit_binary(combine, self.total, tail.term, call.site)
    });
  }
  let edge = Edge{ target: self.latch, arguments: function.operands.add(&arguments) };
  function.end_with_jump(block, start, edge, call.site);
}

/// The block that now has the body that `block` had.
fn Circuit.moved(&self, block: BlockId) -> BlockId {
  if block == ENTRY { self.header } else { block }
}

fn Circuit.add_total_to_returns(&self, function: &mut Function) {
  for position in 0..function.layout.len() {
    let block = self.moved(function.layout[position]);
    let end = function.values[function.terminator(block)];
    if end.op is Op.Return(results) && self.operator is Some(combine) {
      let sum =
        function.emit_binary(combine, self.total, function.operands.at(results, 0), end.site);
      function.operands.set(results, 0, sum);
      function.insert_at_end(block, [sum]);
    }
  }
}
