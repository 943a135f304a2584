// A function in SSA form: blocks with parameters, whose edges carry the arguments.
//
//   b0(v1: i64):  jump b1(0)
//   b1(v2: i64):  v3 = less v2, v1;  branch v3, b2, b3
//   b2:           v4 = add v2, 1;    jump b1(v4)
//
// The tables only grow. What is part of the function is what `layout` reaches.
module selfhost.ir.function

use selfhost.ir.debug.NamedVariable;
use selfhost.ir.instruction.AssemblyId;
use selfhost.ir.instruction.InliningId;
use selfhost.ir.instruction.Instruction;
use selfhost.ir.instruction.NOT_INLINED;
use selfhost.ir.instruction.NO_VALUE;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.SignatureId;
use selfhost.ir.instruction.Site;
use selfhost.ir.instruction.SlotId;
use selfhost.ir.instruction.Type;
use selfhost.ir.instruction.Value;
use selfhost.ir.program.SymbolId;
use selfhost.ir.signature.Assembly;
use selfhost.ir.signature.Convention;
use selfhost.ir.signature.Signature;
use selfhost.source.span.NOWHERE;
use selfhost.source.span.Position;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;
use selfhost.support.table.Ids;
use selfhost.support.table.Table;

pub type BlockId = { index: Int32; }
pub type EdgeId = { index: Int32; }

/// Its parameters are the function's, and no edge leads to it.
pub const ENTRY: BlockId = BlockId{ index: 0 };

pub const NO_BLOCK: BlockId = BlockId{ index: -1 };

pub const NO_SITE: Site = Site{ position: NOWHERE, inlining: NOT_INLINED };

/// Any edge may be critical, and two edges of one block may have the same target.
pub type Edge = { target: BlockId; arguments: Run[Value]; }

pub fn Edge.to(target: BlockId) -> Edge { Edge{ target, arguments: Run[Value].empty() } }

pub type Block = {
  /// In `Function.schedule`, like `body`.
  parameters: Run[Value];
  /// Ends with the terminator.
  body: Run[Value];
  edges: Ids[EdgeId];
  /// How many loops hold the block. Set by the last pass.
  loop_depth: Int32;
  /// Marked as seldom the way to go, if there is another.
  is_unlikely: Bool;
  /// Worked out from those marks, by some passes and always by the last.
  is_cold: Bool;
  /// The header of a loop that has few turns left to run, or is quick enough as it is.
  is_brief: Bool;
}

/// Room in the frame. One that no instruction refers to needs none.
pub type Slot = { size: Int; align: Int; }

/// A call of `callee`, at `site`, that was replaced by its body.
pub type Inlining = { callee: SymbolId; site: Site; }

pub enum InlineHint { Default, Always, Never }

pub type Function = {
  symbol: SymbolId;
  position: Position;
  signature: Signature;
  hint: InlineHint;
  /// The reachable blocks, `ENTRY` first, each after its dominator. The last pass leaves them in
  /// the order for the machine code: the blocks of a loop together, and cold ones last.
  layout: Vec[BlockId];
  blocks: Table[BlockId, Block];
  edges: Table[EdgeId, Edge];
  values: Table[Value, Instruction];
  slots: Table[SlotId, Slot];
  /// The parameters and bodies of blocks.
  schedule: Pool[Value];
  /// The arguments of calls, returns and edges. No two of them share a run.
  operands: Pool[Value];
  cases: Pool[Int];
  signatures: Table[SignatureId, Signature];
  assemblies: Table[AssemblyId, Assembly];
  inlinings: Table[InliningId, Inlining];
  /// Only under `-g`, and never when optimising.
  variables: Vec[NamedVariable];
}

/// A function with no blocks, which allocates nothing.
pub fn Function.new() -> Function {
  Function{
    symbol: SymbolId{ index: 0 },
    position: NOWHERE,
    signature: Signature.new(Convention.Xiom),
    hint: InlineHint.Default,
    layout: Vec[BlockId].new(),
    blocks: Table[BlockId, Block].new(),
    edges: Table[EdgeId, Edge].new(),
    values: Table[Value, Instruction].new(),
    slots: Table[SlotId, Slot].new(),
    schedule: Pool[Value].new(),
    operands: Pool[Value].new(),
    cases: Pool[Int].new(),
    signatures: Table[SignatureId, Signature].new(),
    assemblies: Table[AssemblyId, Assembly].new(),
    inlinings: Table[InliningId, Inlining].new(),
    variables: Vec[NamedVariable].new(),
  }
}

/// Empties the body, but keeps its storage.
pub fn Function.clear(&mut self) {
  self.layout.clear();
  self.blocks.clear();
  self.edges.clear();
  self.values.clear();
  self.slots.clear();
  self.schedule.clear();
  self.operands.clear();
  self.cases.clear();
  self.signatures.clear();
  self.assemblies.clear();
  self.inlinings.clear();
  self.variables.clear();
  self.add_leaf(Op.Undefined, Type.Void);
}

/// Like `clone`, but into storage that is already there.
pub fn Function.copy_from(&mut self, source: &Function) {
  self.clear();
  self.values.clear();
  self.copy_heading(source);
  self.layout.extend(&source.layout);
  self.blocks.items.extend(&source.blocks.items);
  self.edges.items.extend(&source.edges.items);
  self.values.items.extend(&source.values.items);
  self.slots.items.extend(&source.slots.items);
  self.schedule.items.extend(&source.schedule.items);
  self.operands.items.extend(&source.operands.items);
  self.cases.items.extend(&source.cases.items);
  self.signatures.items.extend(&source.signatures.items);
  self.assemblies.items.extend(&source.assemblies.items);
  self.inlinings.items.extend(&source.inlinings.items);
  self.variables.extend(&source.variables);
}

pub fn Function.copy_heading(&mut self, source: &Function) {
  self.symbol = source.symbol;
  self.position = source.position;
  self.signature = source.signature.clone();
  self.hint = source.hint;
}

pub fn Function.parameters(&self, block: BlockId) -> Slice[Value] {
  self.schedule.slice(self.blocks[block].parameters)
}

pub fn Function.body(&self, block: BlockId) -> Slice[Value] {
  self.schedule.slice(self.blocks[block].body)
}

pub fn Function.terminator(&self, block: BlockId) -> Value {
  let body = self.blocks[block].body;
  self.schedule.at(body, body.len() - 1)
}

/// The block's edge number `index`.
pub fn Function.edge(&self, block: BlockId, index: Int) -> Edge {
  self.edges[self.blocks[block].edges.at(index)]
}

pub fn Function.edges_of(&self, block: BlockId) -> Ids[EdgeId] { self.blocks[block].edges }

pub fn Function.type_of(&self, value: Value) -> Type { self.values[value].ty }

pub fn Function.as_constant(&self, value: Value) -> Option[Int] {
  if self.values[value].op is Op.Constant(bits) { Some(bits) } else { None }
}

pub fn Function.as_symbol(&self, value: Value) -> Option[SymbolId] {
  if self.values[value].op is Op.SymbolAddress(symbol) { Some(symbol) } else { None }
}

/// Adds a value with no operands, which is in no block.
pub fn Function.add_leaf(&mut self, op: Op, ty: Type) -> Value {
  self.values.add(Instruction{
    op: op,
    first: NO_VALUE,
    second: NO_VALUE,
    third: NO_VALUE,
    site: NO_SITE,
    ty: ty,
  })
}

pub fn Function.add_constant(&mut self, ty: Type, bits: Int) -> Value {
  self.add_leaf(Op.Constant(ty.wrap(bits)), ty)
}

pub fn Function.add_block(&mut self) -> BlockId {
  self.blocks.add(Block{
    parameters: Run[Value].empty(),
    body: Run[Value].empty(),
    edges: Ids[EdgeId]{ start: 0, end: 0 },
    loop_depth: 0,
    is_unlikely: false,
    is_cold: false,
    is_brief: false,
  })
}

/// Gives `block` one more edge. All the edges of a block are added together.
pub fn Function.add_edge(&mut self, block: BlockId, target: BlockId, arguments: Run[Value]) {
  let edge = self.edges.add(Edge{ target: target, arguments: arguments });
  if self.blocks[block].edges.len() == 0 { self.blocks[block].edges.start = edge.index; }
  self.blocks[block].edges.end = edge.index + 1;
}

/// Where the next value pushed on `schedule` goes. A pass that adds to a block writes the whole
/// body afresh from here, and then calls `set_body`.
pub fn Function.schedule_end(&self) -> Int { self.schedule.items.len() }

pub fn Function.push(&mut self, value: Value) { self.schedule.items.push(value); }

/// What has been pushed since `start`.
pub fn Function.pushed_since(&self, start: Int) -> Run[Value] {
  Run[Value]{ start: start as Int32, count: (self.schedule_end() - start) as Int32 }
}

pub fn Function.set_body(&mut self, block: BlockId, start: Int) {
  self.blocks[block].body = self.pushed_since(start);
}

/// Pushes again the values of an earlier run.
pub fn Function.push_run(&mut self, run: Run[Value]) {
  for index in 0..run.len() { self.push(self.schedule.at(run, index)); }
}

/// A new run with the same operands.
pub fn Function.copy_operands(&mut self, run: Run[Value]) -> Run[Value] {
  let start = self.operands.items.len() as Int32;
  for index in 0..run.len() { self.operands.items.push(self.operands.at(run, index)); }
  Run[Value]{ start: start, count: run.count }
}

/// Ends `block` with a jump along `edge`, which is one of its own.
pub fn Function.keep_only_edge(&mut self, block: BlockId, edge: EdgeId) {
  let terminator = self.terminator(block);
  self.values[terminator].op = Op.Jump;
  self.values[terminator].first = NO_VALUE;
  self.blocks[block].edges = Ids[EdgeId]{ start: edge.index, end: edge.index + 1 };
}

/// The edge that `block` takes when the operand of its branch or switch is `bits`.
pub fn Function.edge_taken(&self, block: BlockId, bits: Int) -> EdgeId {
  let edges = self.edges_of(block);
  if self.values[self.terminator(block)].op is Op.Switch(cases) {
    for index in 0..cases.len() {
      if self.cases.at(cases, index) == bits { return edges.at(index + 1); }
    }
    return edges.at(0);
  }
  edges.at(if bits != 0 { 0 } else { 1 })
}

pub fn Function.never_leaves(&self, block: BlockId) -> Bool {
  self.values[self.terminator(block)].op is Op.Unreachable
}
