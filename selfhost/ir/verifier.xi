// Checks that a function is well formed: its blocks, the types of its operands, and that every
// value is defined before each use on every path. Tests run it after each pass.
module selfhost.ir.verifier

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.graph.Graph;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.SlotId;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.lanes.LaneOperator;
use selfhost.ir.signature.MAX_RESULTS;
use selfhost.support.table.Table;

type Verifier = {
  function: Function;
  graph: Graph;
  /// The block of each value that has been met so far.
  homes: Table[Value, BlockId];
  /// A slot that is never started keeps its room throughout, whatever ends it.
  started: Set[SlotId];
  /// The values now being checked, for the message.
  block: BlockId;
  value: Value;
  fault: Option[Str];
}

/// The first fault in `function`, if it has one.
pub fn find_fault(function: &Function) -> Option[Str] {
  var verifier = Verifier{
    function: function.clone(),
    graph: Graph.new(),
    homes: Table[Value, BlockId].filled(function.values.len(), NO_BLOCK),
    started: Set[SlotId].new(),
    block: ENTRY,
    value: NO_VALUE,
    fault: None,
  };
  verifier.graph.compute(&mut verifier.function);
  let block_count = verifier.function.layout.len();
  verifier.require(function.layout.len() == block_count, "the layout is not the reachable blocks");
  verifier.check_entry();
  for block in function.layout {
    if verifier.fault is None { verifier.check_block(function, block); }
  }
  verifier.fault
}

fn Verifier.require(&mut self, holds: Bool, message: Str) {
  if holds || self.fault is Some(_) { return; }
  let place = "b" + self.block.index.to_str() + ", v" + self.value.index.to_str();
  self.fault = Some(place + ": " + message);
}

fn Verifier.check_entry(&mut self) {
  var expected = Vec[Type].new();
  for parameter in self.function.signature.parameters { expected.push(parameter.format.ty()); }
  let matches = has_types(&self.function, self.function.parameters(ENTRY), &expected);
  self.require(matches, "the entry's parameters are not the signature's");
  self.require(self.function.signature.results.len() <= MAX_RESULTS, "too many results");
  self.require(self.graph.predecessor_count(ENTRY) == 0, "an edge leads to the entry");
}

fn has_types(function: &Function, values: Slice[Value], types: Slice[Type]) -> Bool {
  if values.len() != types.len() { return false; }
  for index in 0..values.len() {
    if function.type_of(values[index]) != types[index] { return false; }
  }
  true
}

fn Verifier.check_block(&mut self, function: &Function, block: BlockId) {
  self.block = block;
  self.require(self.graph.is_reachable(block), "the block cannot be reached");
  for parameter in function.parameters(block) {
    self.define(parameter);
    self.require(function.values[parameter].op is Op.Parameter, "not a parameter");
  }
  let body = function.body(block);
  self.require(!body.is_empty(), "the block is empty");
  var ended = Set[SlotId].new();
  for index in 0..body.len() {
    let instruction = function.values[body[index]];
    self.value = body[index];
    if function.values[instruction.first].op is Op.SlotAddress(slot) {
      match instruction.op {
        Op.SlotStart => {
          self.started.insert(slot);
          ended.remove(&slot);
        }
        Op.SlotEnd if self.started.contains(&slot) => { ended.insert(slot); }
        Op.Load(_) | Op.Store(_) => self.require(!ended.contains(&slot), "the slot has ended"),
        _ => {}
      }
    }
    for operand in [instruction.first, instruction.second, instruction.third] {
      self.check_use(operand);
    }
    for operand in function.operands.slice(instruction.op.arguments()) { self.check_use(operand); }
    self.require(is_well_typed(function, instruction), "wrong types");
    let is_last = index == body.len() - 1;
    self.require(instruction.op.is_terminator() == is_last, "a terminator must be last");
    if instruction.op is Op.Output(number) {
      let call = index - 1 - number as Int;
      self.require(call >= 0 && body[call] == instruction.first, "not right after its call");
    }
    if is_last { self.check_edges(function, instruction.op); }
    self.define(body[index]);
  }
}

fn Verifier.define(&mut self, value: Value) {
  self.value = value;
  self.require(self.homes[value] == NO_BLOCK, "defined twice");
  self.homes[value] = self.block;
}

fn Verifier.check_use(&mut self, operand: Value) {
  if self.function.values[operand].op.is_floating() { return; }
  let home = self.homes[operand];
  if home == NO_BLOCK || !self.graph.dominates(home, self.block) {
    self.require(false, "uses v" + operand.index.to_str() + ", which does not dominate it");
  }
}

fn Verifier.check_edges(&mut self, function: &Function, terminator: Op) {
  let count = match terminator {
    Op.Jump => 1,
    Op.Branch => 2,
    Op.Switch(cases) => cases.len() + 1,
    _ => 0,
  };
  self.require(function.edges_of(self.block).len() == count, "wrong number of edges");
  for id in function.edges_of(self.block) {
    let edge = function.edges[id];
    let arguments = function.operands.slice(edge.arguments);
    let parameters = function.parameters(edge.target);
    self.require(arguments.len() == parameters.len(), "wrong number of arguments on an edge");
    for index in 0..arguments.len().min(parameters.len()) {
      self.check_use(arguments[index]);
      let matches = function.type_of(arguments[index]) == function.type_of(parameters[index]);
      self.require(matches, "an edge's argument has the wrong type");
    }
    if self.graph.is_back_edge(self.block, edge.target) {
      self.require(self.graph.dominates(edge.target, self.block), "a loop has two entrances");
    }
  }
}

fn is_well_typed(function: &Function, instruction: Instruction) -> Bool {
  let ty = instruction.ty;
  let first = function.type_of(instruction.first);
  let second = function.type_of(instruction.second);
  let third = function.type_of(instruction.third);
  let is_address = first == Type.I64;
  match instruction.op {
    Op.Undefined | Op.Constant(_) | Op.SlotAddress(_) | Op.SymbolAddress(_) | Op.TableAddress(_)
    | Op.Parameter => false,
    Op.Unary(operator) => converts(operator, first, ty),
    Op.Binary(operator) => {
      let fits = if operator.is_shift() { second.is_integer() } else { second == ty };
      ty != Type.Void && first == ty && fits && operator.is_float() == ty.is_float()
    }
    Op.Compare(condition) => {
      ty == Type.I32 && first == second && condition.is_float() == first.is_float()
    }
    Op.Overflows(_) => ty == Type.I32 && first == second && first.is_integer(),
    Op.Select => first == Type.I32 && second == ty && third == ty,
    Op.ThreadAddress(_) | Op.ReturnSlot => ty == Type.I64,
    Op.Lanes(LaneOperator.Shuffle, _) => ty == Type.Pair && first == second && third == Type.I32,
    Op.Lanes(_, _) if ty == Type.Pair => first == ty && second == ty,
    Op.Lanes(LaneOperator.ToScalar, _) => ty == Type.I64 && first == Type.V256,
    Op.Lanes(LaneOperator.FromScalar, _) => ty == Type.V256 && first.is_integer(),
    Op.Lanes(LaneOperator.Broadcast, _) => ty == Type.V256 && !first.is_integer(),
    Op.Lanes(_, _) | Op.ConvertLanes(_, _, _) => ty == Type.V256 && first == ty,
    Op.Load(access) => is_address && ty == access.format.ty(),
    Op.Store(access) => is_address && second == access.format.ty(),
    Op.CopyMemory(_) | Op.MoveMemory(_) => is_address && second == Type.I64 && third == Type.I64,
    Op.FillMemory(_) => is_address && second == Type.I32 && third == Type.I64,
    Op.Atomic(_) | Op.Call(_) | Op.CallConfined(_) => is_address,
    Op.SlotStart | Op.SlotEnd => function.values[instruction.first].op is Op.SlotAddress(_),
    Op.DivideVolatile => ty == Type.I64 && first == ty && second == ty,
    Op.CallC(signature, arguments) => {
      var types = Vec[Type].new();
      for parameter in function.signatures[signature].parameters {
        types.push(parameter.format.ty());
      }
      is_address && has_types(function, function.operands.slice(arguments), &types)
    }
    Op.Output(_) => ty != Type.Void && function.values[instruction.first].op.is_call(),
    Op.Branch => first == Type.I32,
    Op.Switch(_) => first.is_integer(),
    Op.Return(results) => {
      var types = Vec[Type].new();
      for format in function.signature.results { types.push(format.ty()); }
      has_types(function, function.operands.slice(results), &types)
    }
    Op.SystemCall(_) | Op.Assembly(_, _) | Op.EndVectors | Op.Jump | Op.Unreachable => true,
  }
}

fn converts(operator: Unary, from: Type, to: Type) -> Bool {
  match operator {
    Unary.Negate | Unary.Not | Unary.CountOnes | Unary.LeadingZeros | Unary.TrailingZeros
    | Unary.SwapBytes => from == to && to.is_integer(),
    Unary.FloatNegate | Unary.FloatAbsolute | Unary.SquareRoot => from == to && to.is_float(),
    Unary.SignExtend8 | Unary.SignExtend16 => from == Type.I32 && to == Type.I32,
    Unary.SignExtend | Unary.ZeroExtend => from == Type.I32 && to == Type.I64,
    Unary.Truncate => from == Type.I64 && to == Type.I32,
    Unary.IntegerToFloat => from.is_integer() && to.is_float(),
    Unary.FloatToInteger => from.is_float() && to.is_integer(),
    Unary.FloatConvert => from.is_float() && to.is_float() && from != to,
    Unary.BitCast => from.bits() == to.bits() && from.is_float() != to.is_float(),
  }
}
