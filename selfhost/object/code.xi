// Machine code for a batch of functions, with all that the linker must know about it.
//
// Each worker fills a `Code` of its own. It appends one function's bytes and records, with every
// offset counted from that function's first byte, and then calls `end_function`. The linker joins
// the batches in order, and its output does not depend on where one batch ends and the next begins.
// Jump tables and constants follow their function's instructions, and need no relocation.
module selfhost.object.code

use selfhost.ir.debug.NamedVariable;
use selfhost.ir.program.SymbolId;
use selfhost.object.frame.FrameStep;
use selfhost.source.span.Position;
use selfhost.support.pool.Pool;
use selfhost.support.pool.Run;

/// Every function starts at a multiple of this.
pub const FUNCTION_ALIGNMENT: Int32 = 16;

/// The function, defined by the linker, that gives a Linux shared library its thread-local block.
/// `dlopen` may put that anywhere.
pub const THREAD_BLOCK: Str = "xiom.thread_block";

/// What a four-byte field receives. A distance is counted from the field's end, so an instruction
/// with an immediate after the field takes the immediate's size off the addend.
pub enum RelocationKind {
  /// The distance to the target. Not for imported data. An imported function gets a stub.
  Distance,
  /// The distance to eight bytes that hold the target's address, as in `call [rip + d]`.
  AddressSlot,
  /// The thread-local target's offset: in a Linux executable from the address at `fs:0`, and in a
  /// shared library or on Windows from the start of the module's own block.
  ThreadOffset,
  /// Linux objects: the distance to eight bytes that hold the target's offset from `fs:0`.
  ThreadOffsetSlot,
  /// The distance to the module's number among those that have thread-local data.
  ThreadIndex,

  // Only data holds these.

  /// The target's address, in a field of eight bytes.
  Address,
  /// Windows: the target's offset from the start of the loaded image.
  ImageOffset,
  /// The target's offset in its own section.
  SectionOffset,
}

pub type Relocation = { offset: Int32; kind: RelocationKind; target: SymbolId; addend: Int32; }

/// A call that came through inlining has a site for each position in its chain, innermost first.
/// `frame_size` is the distance from the stack pointer at the call to the caller's return address.
pub type CallSite = { return_offset: Int32; frame_size: Int32; position: Position; }

/// The code from `offset` up to the next row was written at `position`. Inlined code has a row for
/// each position in its chain, innermost last. Only under `-g`.
pub type LineRow = { offset: Int32; position: Position; }

/// A variable lies `offset` bytes above the stack pointer of the function's body. Only under `-g`.
pub type VariableHome = { variable: NamedVariable; offset: Int; }

/// The records of each kind ascend by offset.
pub type FunctionCode = {
  /// This also defines a symbol that was declared as an import, which is how `asm/` is linked.
  symbol: SymbolId;
  position: Position;
  /// Where the function is in `Code.bytes`.
  start: Int32;
  size: Int32;
  alignment: Int32;
  relocations: Run[Relocation];
  call_sites: Run[CallSite];
  lines: Run[LineRow];
  frame: Run[FrameStep];
  variables: Run[VariableHome];
}

pub type Code = {
  bytes: Vec[UInt8];
  functions: Vec[FunctionCode];
  relocations: Pool[Relocation];
  call_sites: Pool[CallSite];
  lines: Pool[LineRow];
  frames: Pool[FrameStep];
  variables: Pool[VariableHome];
  /// The function that was ended last, whose runs say where the next one's begin.
  previous: FunctionCode;
}

pub fn Code.new() -> Code {
  Code{
    bytes: Vec[UInt8].new(),
    functions: Vec[FunctionCode].new(),
    relocations: Pool[Relocation].new(),
    call_sites: Pool[CallSite].new(),
    lines: Pool[LineRow].new(),
    frames: Pool[FrameStep].new(),
    variables: Pool[VariableHome].new(),
    previous: FunctionCode{
      symbol: SymbolId{ index: 0 },
      position: Position{ offset: 0 },
      start: 0,
      size: 0,
      alignment: FUNCTION_ALIGNMENT,
      relocations: Run[Relocation].empty(),
      call_sites: Run[CallSite].empty(),
      lines: Run[LineRow].empty(),
      frame: Run[FrameStep].empty(),
      variables: Run[VariableHome].empty(),
    },
  }
}

/// Where, in `bytes`, the function that is being written starts.
pub fn Code.function_start(&self) -> Int { self.previous.start + self.previous.size }

pub fn Code.add_relocation(&mut self, relocation: Relocation) {
  self.relocations.items.push(relocation);
}

pub fn Code.add_call_site(&mut self, site: CallSite) { self.call_sites.items.push(site); }

pub fn Code.add_line(&mut self, row: LineRow) { self.lines.items.push(row); }

pub fn Code.add_frame_step(&mut self, step: FrameStep) { self.frames.items.push(step); }

pub fn Code.add_variable(&mut self, home: VariableHome) { self.variables.items.push(home); }

/// Makes a function of everything that was added since the last one.
pub fn Code.end_function(&mut self, symbol: SymbolId, position: Position) {
  let start = self.function_start();
  let function = FunctionCode{
    symbol,
    position,
    start: start as Int32,
    size: (self.bytes.len() - start) as Int32,
    alignment: FUNCTION_ALIGNMENT,
    relocations: added_since(&self.relocations, self.previous.relocations),
    call_sites: added_since(&self.call_sites, self.previous.call_sites),
    lines: added_since(&self.lines, self.previous.lines),
    frame: added_since(&self.frames, self.previous.frame),
    variables: added_since(&self.variables, self.previous.variables),
  };
  self.functions.push(function);
  self.previous = function;
}

/// Asks for more than the usual alignment for the function that was just ended.
pub fn Code.align_last_function(&mut self, alignment: Int) {
  let last = self.functions.len() - 1;
  self.functions[last].alignment = alignment as Int32;
}

fn added_since[T](pool: &Pool[T], previous: Run[T]) -> Run[T] {
  let start = previous.start + previous.count;
  Run[T]{ start, count: pool.items.len() as Int32 - start }
}
