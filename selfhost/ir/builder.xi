// Builds a function, one block at a time, and makes SSA of its variables.
//
//   builder.begin(symbol, signature, position);    // now in the entry block
//   let total = builder.variable(Type.I64);
//   builder.set(total, builder.parameter(0));
//   let next = builder.block();
//   builder.jump(next);
//   builder.enter(next);
//   builder.return_with([builder.get(total)]);
//   builder.finish();                              // the result is `builder.function`
//
// Blocks may be entered in any order, but each only once, and each is ended before the next is
// entered. A value may be used wherever its block dominates. One builder serves many functions.
module selfhost.ir.builder

use selfhost.ir.function.BlockId;
use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.function.InlineHint;
use selfhost.ir.function.NO_BLOCK;
use selfhost.ir.function.Slot;
use selfhost.ir.graph.Graph;
use selfhost.ir.instruction.Access;
use selfhost.ir.instruction.Binary;
use selfhost.ir.instruction.Condition;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NOT_INLINED;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Unary;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Assembly;
use selfhost.ir.signature.Direction;
use selfhost.ir.signature.Signature;
use selfhost.ir.variables.Variable;
use selfhost.ir.variables.Variables;
use selfhost.source.span.NOWHERE;
use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;

pub type Builder = {
  function: Function;
  /// Given to each instruction from now on.
  position: Position;
  current: BlockId;
  variables: Variables;
  graph: Graph;
  /// Recent constants, by a hash of their bits. Sharing them keeps functions small.
  constants: [64]Value;
}

pub fn Builder.new() -> Builder {
  Builder{
    function: Function.new(),
    position: NOWHERE,
    current: NO_BLOCK,
    variables: Variables.new(),
    graph: Graph.new(),
    constants: [NO_VALUE; 64],
  }
}

pub fn Builder.begin(&mut self, symbol: SymbolId, signature: Signature, position: Position) {
  self.function.clear();
  self.function.symbol = symbol;
  self.function.position = position;
  self.function.hint = InlineHint.Default;
  self.position = position;
  self.variables.clear();
  self.constants = [NO_VALUE; 64];
  self.current = NO_BLOCK;
  self.function.add_block();
  for parameter in signature.parameters {
    let value = self.function.add_leaf(Op.Parameter, parameter.format.ty());
    self.function.schedule.items.push(value);
    self.function.blocks[ENTRY].parameters.count += 1;
  }
  self.function.signature = signature;
  self.enter(ENTRY);
}

/// Drops the blocks that cannot be reached, and turns variables into values.
pub fn Builder.finish(&mut self)
  requires: !self.is_open()
{
  self.graph.compute(&mut self.function);
  self.variables.resolve(&mut self.function, &self.graph);
}

pub fn Builder.parameter(&self, index: Int) -> Value { self.function.parameters(ENTRY)[index] }

pub fn Builder.type_of(&self, value: Value) -> Type { self.function.type_of(value) }

pub fn Builder.block(&mut self) -> BlockId { self.function.add_block() }

/// Whether a block has been entered and not yet ended.
pub fn Builder.is_open(&self) -> Bool { self.current != NO_BLOCK }

pub fn Builder.enter(&mut self, block: BlockId)
  requires: !self.is_open()
{
  self.current = block;
  self.function.blocks[block].body.start = self.function.schedule.items.len() as Int32;
}

/// Says that the current block seldom runs, as when it calls a `#[cold]` function.
pub fn Builder.mark_cold(&mut self) { self.function.blocks[self.current].is_unlikely = true; }

pub fn Builder.variable(&mut self, ty: Type) -> Variable { self.variables.declare(ty) }

/// On a path where the variable was never set, its value is undefined.
pub fn Builder.get(&mut self, variable: Variable) -> Value {
  self.variables.get(&mut self.function, self.current, variable)
}

pub fn Builder.set(&mut self, variable: Variable, value: Value) {
  self.variables.set(self.current, variable, value);
}

/// For a float type, `bits` is the bit pattern.
pub fn Builder.constant(&mut self, ty: Type, bits: Int) -> Value {
  let bucket = (bits + ty as Int) * 0x9e3779b97f4a7c15 >> 58 & 63;
  let recent = &self.function.values[self.constants[bucket]];
  if !(recent.ty == ty && recent.op is Op.Constant(recent_bits) && recent_bits == bits) {
    self.constants[bucket] = self.function.add_constant(ty, bits);
  }
  self.constants[bucket]
}

pub fn Builder.undefined(&mut self, ty: Type) -> Value { self.function.add_leaf(Op.Undefined, ty) }

/// The address of a new stack slot.
pub fn Builder.slot(&mut self, size: Int, align: Int) -> Value {
  let slot = self.function.slots.add(Slot{ size: size, align: align });
  self.function.add_leaf(Op.SlotAddress(slot), Type.I64)
}

pub fn Builder.symbol_address(&mut self, symbol: SymbolId) -> Value {
  self.function.add_leaf(Op.SymbolAddress(symbol), Type.I64)
}

/// Adds any instruction to the current block. The operands that it lacks are `NO_VALUE`.
pub fn Builder.emit(
  &mut self,
  op: Op,
  ty: Type,
  first: Value,
  second: Value,
  third: Value,
) -> Value {
  let site = Site{ position: self.position, inlining: NOT_INLINED };
  let value = self.function.values.add(Instruction{
    op: op,
    first: first,
    second: second,
    third: third,
    site: site,
    ty: ty,
  });
  self.function.schedule.items.push(value);
  value
}

/// `ty` is the type of the result.
pub fn Builder.unary(&mut self, operator: Unary, ty: Type, operand: Value) -> Value {
  self.emit(Op.Unary(operator), ty, operand, NO_VALUE, NO_VALUE)
}

pub fn Builder.binary(&mut self, operator: Binary, left: Value, right: Value) -> Value {
  self.emit(Op.Binary(operator), self.type_of(left), left, right, NO_VALUE)
}

pub fn Builder.binary_constant(&mut self, operator: Binary, left: Value, right: Int) -> Value {
  self.binary(operator, left, self.constant(self.type_of(left), right))
}

/// The address `offset` bytes after `base`.
pub fn Builder.offset(&mut self, base: Value, offset: Int) -> Value {
  if offset == 0 { base } else { self.binary_constant(Binary.Add, base, offset) }
}

pub fn Builder.compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
  self.emit(Op.Compare(condition), Type.I32, left, right, NO_VALUE)
}

pub fn Builder.select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
  self.emit(Op.Select, self.type_of(if_true), condition, if_true, if_false)
}

pub fn Builder.load(&mut self, base: Value, access: Access) -> Value {
  self.emit(Op.Load(access), access.format.ty(), base, NO_VALUE, NO_VALUE)
}

pub fn Builder.store(&mut self, base: Value, access: Access, value: Value) {
  self.emit(Op.Store(access), Type.Void, base, value, NO_VALUE);
}

pub fn Builder.copy(&mut self, to: Value, from: Value, size: Int) {
  self.emit(Op.CopyMemory(false), Type.Void, to, from, self.constant(Type.I64, size));
}

pub fn Builder.zero(&mut self, to: Value, size: Int) {
  let byte = self.constant(Type.I32, 0);
  self.emit(Op.FillMemory(false), Type.Void, to, byte, self.constant(Type.I64, size));
}

pub fn Builder.start_slot(&mut self, address: Value) {
  self.emit(Op.SlotStart, Type.Void, address, NO_VALUE, NO_VALUE);
}

pub fn Builder.end_slot(&mut self, address: Value) {
  self.emit(Op.SlotEnd, Type.Void, address, NO_VALUE, NO_VALUE);
}

/// Calls by the XIOM convention, and gives the outputs. `results` lists all that the callee has.
pub fn Builder.call(
  &mut self,
  callee: Value,
  arguments: Slice[Value],
  results: Slice[Type],
) -> Ids[Value] {
  let call = self.start_call(Op.Call(self.function.operands.add(arguments)), callee, NO_VALUE);
  for ty in results { self.output(call, ty); }
  self.outputs(call)
}

pub fn Builder.call_c(
  &mut self,
  callee: Value,
  signature: &Signature,
  arguments: Slice[Value],
) -> Ids[Value] {
  let id = self.function.signatures.add(signature.clone());
  let call = self.start_call(Op.CallC(id, self.function.operands.add(arguments)), callee, NO_VALUE);
  for format in signature.results { self.output(call, format.ty()); }
  self.outputs(call)
}

pub fn Builder.call_confined(
  &mut self,
  checkpoint: Value,
  body: Value,
  arguments: Slice[Value],
) -> Value {
  let op = Op.CallConfined(self.function.operands.add(arguments));
  self.output(self.start_call(op, body, checkpoint), Type.I64)
}

pub fn Builder.system_call(&mut self, arguments: Slice[Value]) -> Value {
  let op = Op.SystemCall(self.function.operands.add(arguments));
  self.output(self.start_call(op, NO_VALUE, NO_VALUE), Type.I64)
}

pub fn Builder.assembly(&mut self, assembly: &Assembly, inputs: Slice[Value]) -> Ids[Value] {
  let id = self.function.assemblies.add(assembly.clone());
  let op = Op.Assembly(id, self.function.operands.add(inputs));
  let call = self.start_call(op, NO_VALUE, NO_VALUE);
  for operand in assembly.operands {
    if operand.direction != Direction.Read { self.output(call, operand.format.ty()); }
  }
  self.outputs(call)
}

fn Builder.start_call(&mut self, op: Op, first: Value, second: Value) -> Value {
  self.emit(op, Type.Void, first, second, NO_VALUE)
}

fn Builder.output(&mut self, call: Value, ty: Type) -> Value {
  let index = self.function.values.next_id().index - call.index - 1;
  self.emit(Op.Output(index), ty, call, NO_VALUE, NO_VALUE)
}

fn Builder.outputs(&self, call: Value) -> Ids[Value] {
  Ids[Value]{ start: call.index + 1, end: self.function.values.next_id().index }
}

pub fn Builder.jump(&mut self, target: BlockId) {
  self.edge(target);
  self.end(Op.Jump, NO_VALUE);
}

pub fn Builder.branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
  self.edge(if_true);
  self.edge(if_false);
  self.end(Op.Branch, condition);
}

/// Goes to `targets[n]` if `value` equals `cases[n]`.
pub fn Builder.switch(
  &mut self,
  value: Value,
  cases: Slice[Int],
  targets: Slice[BlockId],
  otherwise: BlockId,
)
  requires: cases.len() == targets.len()
{
  let run = self.function.cases.add(cases);
  let ty = self.type_of(value);
  for index in 0..cases.len() { self.function.cases.set(run, index, ty.wrap(cases[index])); }
  self.edge(otherwise);
  for target in targets { self.edge(target); }
  self.end(Op.Switch(run), value);
}

pub fn Builder.return_with(&mut self, results: Slice[Value]) {
  self.end(Op.Return(self.function.operands.add(results)), NO_VALUE);
}

pub fn Builder.unreachable(&mut self) { self.end(Op.Unreachable, NO_VALUE); }

fn Builder.edge(&mut self, target: BlockId) {
  self.function.add_edge(self.current, target, Run[Value].empty());
}

fn Builder.end(&mut self, terminator: Op, operand: Value) {
  self.emit(terminator, Type.Void, operand, NO_VALUE, NO_VALUE);
  let end = self.function.schedule.items.len() as Int32;
  let block = &mut self.function.blocks[self.current];
  block.body.count = end - block.body.start;
  self.current = NO_BLOCK;
}
