// What a function takes and returns, as scalars, and what inline assembly takes and returns.
module selfhost.ir.signature

use selfhost.ir.instruction.Format;
use selfhost.source.span.Span;

/// The most results that a function of the XIOM convention may have, of any mix of types.
pub const MAX_RESULTS: Int = 4;

pub enum Convention { Xiom, C }

pub enum Passing {
  Plain,
  /// A `&mut T`, or where a large result goes: during the call, its `size` bytes can be read, and
  /// are reached through no pointer that was not made from this one.
  Exclusive(size: Int32),
  /// A `&T` with no cell in it: its `size` bytes can be read, and do not change during the call.
  Frozen(size: Int32),
  /// C only: the value is the address of a struct that is passed as a copy on the stack.
  OnStack(size: Int32, align: Int32),
  /// C only, and first: the hidden address of the result, which the callee also hands back. It is
  /// not listed in `results`.
  ResultAddress,
}

/// Whoever receives a narrow integer from C extends it, as `format` says, in the back end.
pub type Parameter = { format: Format; passing: Passing; }

pub fn Parameter.plain(format: Format) -> Parameter {
  Parameter{ format: format, passing: Passing.Plain }
}

/// The signature of a variadic call lists every argument of that call.
pub type Signature = {
  convention: Convention;
  parameters: Vec[Parameter];
  results: Vec[Format];
  is_variadic: Bool;
}

pub fn Signature.new(convention: Convention) -> Signature {
  Signature{
    convention: convention,
    parameters: Vec[Parameter].new(),
    results: Vec[Format].new(),
    is_variadic: false,
  }
}

pub enum Direction { Read, Write, ReadWrite }

pub enum Constraint { General, Vector, Immediate, Register(name: Str) }

pub type AssemblyOperand = { direction: Direction; constraint: Constraint; format: Format; }

/// An `asm` statement. `span` is that of its template's literal, for errors.
pub type Assembly = {
  template: Str;
  span: Span;
  operands: Vec[AssemblyOperand];
  clobbers: Vec[Str];
}
