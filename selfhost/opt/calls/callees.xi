// What a function's optimisation may know of the rest of the program.
module selfhost.opt.calls.callees

use selfhost.ir.function.BlockId;
use selfhost.ir.function.Function;
use selfhost.ir.function.InlineHint;
use selfhost.ir.instruction.Op;
use selfhost.ir.instruction.Unary;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
pub use selfhost.opt.calls.body.Body;
use selfhost.opt.memory.effects.ANY_EFFECTS;
use selfhost.opt.memory.effects.Effects;
use selfhost.support.table.Table;

pub type Summary = {
  /// Its index in `Callees.bodies`, or -1.
  body: Int32;
  /// How many instructions and data name it, before any inlining.
  references: Int32;
  /// For data: whether anything but a load has its address.
  may_change: Bool;
  /// Whether its body has been simplified, so that the fields below are known.
  is_ready: Bool;
  is_recursive: Bool;
  has_loops: Bool;
  hint: InlineHint;
  /// As in `Body`.
  decisive: Int;
  /// The bytes of its slots.
  frame_size: Int;
  /// The longest chain of inlined calls in it.
  depth: Int32;
  /// Instructions that make code, on the usual paths and on cold ones.
  size: Int32;
  cold_size: Int32;
  effects: Effects;
}

pub const NO_SUMMARY: Summary = Summary{
  body: -1,
  references: 0,
  may_change: true,
  is_ready: false,
  is_recursive: false,
  has_loops: false,
  hint: InlineHint.Default,
  decisive: 0,
  frame_size: 0,
  depth: 0,
  size: 0,
  cold_size: 0,
  effects: ANY_EFFECTS,
};

pub type Callees = {
  program: &Program;
  bodies: Vec[Body];
  summaries: Table[SymbolId, Summary];
}

/// Knows of no function, which is enough for the passes that are always run.
pub fn Callees.new(program: &Program) -> Callees {
  Callees{
    program: program,
    bodies: Vec[Body].new(),
    summaries: Table[SymbolId, Summary].new(),
  }
}

pub fn Callees.body(&self, symbol: SymbolId) -> &Function {
  &self.bodies[self.summaries[symbol].body].function
}

/// How many times a function names itself.
pub fn Callees.own_calls(&self, symbol: SymbolId) -> Int {
  var count = 0;
  for reference in self.bodies[self.summaries[symbol].body].references {
    count += (reference.target == symbol) as Int;
  }
  count
}

/// Roughly how many machine instructions `op` becomes.
pub fn Op.cost(&self) -> Int32 {
  match *self {
    Op.SlotStart | Op.SlotEnd | Op.Output(_) | Op.Jump | Op.Return(_) | Op.Unreachable
    | Op.Compare(_) | Op.Unary(Unary.Truncate) => 0,
    Op.CopyMemory(_) | Op.MoveMemory(_) | Op.FillMemory(_) => 4,
    Op.Switch(cases) => 3 + cases.count / 2,
    _ => if self.is_call() { 3 + self.arguments().count } else { 1 },
  }
}

pub fn Function.cost(&self, block: BlockId) -> Int32 {
  var total: Int32 = 0;
  for value in self.body(block) { total += self.values[value].op.cost(); }
  total
}

pub fn Callees.of(program: &Program, bodies: Vec[Body]) -> Callees {
  var summaries = Table[SymbolId, Summary].filled(program.symbols.len(), NO_SUMMARY);
  for index in 0..bodies.len() { summaries[bodies[index].function.symbol].body = index as Int32; }
  Callees{ program: program, bodies: bodies, summaries: summaries }
}
