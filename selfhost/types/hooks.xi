// The functions of `runtime.hooks` that generated code calls, other than the generic ones.
//
// This is the whole contract between the compiler and the runtime; docs/unsafe.md shows how the
// hooks of a confined block fit together.
module selfhost.types.hooks

pub enum Hook {
  /// `(index: Int, length: Int) -> !`
  PanicIndex,
  /// `() -> !`
  PanicDivision,
  /// `() -> !`: a checked conversion whose value does not fit.
  PanicConversion,
  /// `() -> !`
  PanicOverflow,

  /// `(size: Int, align: Int) -> *UInt8`
  Allocate,
  /// `(block: *UInt8, size: Int, align: Int)`
  Deallocate,
  /// `(count: *Int)`: adds one to a count that threads may share.
  RetainCount,
  /// `(count: *Int) -> Bool`: takes one away, and tells whether that was the last.
  ReleaseCount,
  /// `() -> Int`: 0 on the first thread, and a number of its own on each that XIOM starts.
  ThreadNumber,
  /// `() -> !`: a function value that may not go to another thread was about to.
  PanicCrossing,
  /// `() -> !`: a closure that changes its captures was called or copied while it ran.
  PanicReentry,
  /// `() -> !`: a closure with captures was given to C.
  PanicCallback,

  /// `(value: *UInt8, size: Int, dropper: *UInt8) -> Bool`: starts the drop of a type that
  /// `nests_drops`. False means that the value has been moved away, to be dropped later.
  EnterDrop,
  /// `() -> *PutOff`: ends such a drop, and gives null or a value whose turn has come.
  LeaveDrop,
  /// `(dropped: *PutOff) -> *PutOff`: gives null or the next one.
  NextDrop,

  /// `(text: &Str) -> Str`: the same text, with a NUL after its bytes.
  TerminateText,
  /// `(bytes: *UInt8) -> Str`: a copy of a C string, and empty for null.
  TextFromC,
  /// `()`: starts a program or library that has functions for C to call.
  ExpectCallsFromC,
  /// `() -> Int`: starts a function that C calls, if it reaches a global that threads cannot share.
  /// Panics while another thread is in one. Gives a ticket.
  ClaimGlobals,
  /// `(ticket: Int)`: ends such a function.
  ReturnGlobals,
  /// `(effects: Int)`: starts every function that C calls. It adopts a thread that the runtime has
  /// not seen, and adds `effects` to the running block, if there is one.
  EnterFromC,

  /// `(checkpoint: *Checkpoint)`: makes it the thread's innermost, with no effects and no arena.
  EnterBlock,
  /// `(checkpoint: *Checkpoint)`
  LeaveBlock,
  /// `(checkpoint: *Checkpoint)`: replaces `EnterBlock` for an `unsafe` block that may allocate.
  EnterArenaBlock,
  /// `(checkpoint: *Checkpoint)`: discards the arena too, but for the values that are still alive.
  LeaveArenaBlock,
  /// `(checkpoint: *Checkpoint, address: *UInt8, effects: Int)`: adds `effects` unless `address`
  /// is in the block's own frames or arena.
  NoteWrite,
  /// `(checkpoint: *Checkpoint, site: *BlockSite, options: Int) -> Bool`: runs after a fault. True
  /// means that the block is ready to run again; otherwise it has been left.
  RecoverBlock,
  /// `(block: *UInt8) -> *UInt8`: moves an allocation out of the arena, if it is there.
  MoveOut,
  /// `(text: &mut Str)`: the same for a string.
  MoveTextOut,
  /// `(flag: *Int32) -> Int`: makes a fault clear the flag, and gives a ticket.
  HoldFlag,
  /// `(ticket: Int)`: undoes that.
  ReturnFlag,
  /// `() -> HardwareFault`: takes the fault that just ended a block.
  ClaimFault,
  /// `() -> Str`: describes that fault, and leaves it recorded.
  DescribeFault,

  /// `(size: UInt64, align: UInt64) -> *UInt8`: with the next four, `@alloc` and its kin.
  ManualAllocate,
  ManualAllocateZeroed,
  ManualFree,
  ManualReallocate,
  ManualResize,

  /// `(dividend: UInt128, divisor: UInt128) -> UInt128`, for a divisor other than zero.
  DivideWide,
  DivideSignedWide,
  /// `(value: UInt128, kept: Int) -> Float64`, from its top `kept` bits and a sticky one.
  WideToFloat,
  SignedWideToFloat,
  /// `(value: Float64) -> UInt128`
  FloatToWide,
  FloatToSignedWide,
}

/// What a program must have for a hook to be checked and compiled.
pub enum Need {
  Always,
  /// A `BoxClosure`.
  Closures,
  /// Any value of a `fn` type.
  FunctionValues,
  /// A type whose shape `nests_drops`.
  DeepDrops,
  /// An exported function, a C function with `Str` or `fn` in its signature, or a cast from a
  /// function to a pointer.
  Foreign,
  /// A region that is not direct.
  Confinement,
  /// `@alloc` or one of its kin.
  ManualMemory,
  /// A division or a float conversion of a 128-bit integer.
  WideIntegers,
}

/// A `PutOff` starts with the function that drops its value, which lies at this offset.
pub const PUT_OFF_VALUE: Int = 24;

/// A `Checkpoint` starts with the stack pointer, the address to resume at, and the block's effects.
pub const CHECKPOINT_SIZE: Int = 128;
pub const CHECKPOINT_EFFECTS: Int = 16;

/// Effects. After the first a block is not retried; after the second, a fault must assume that
/// something outside still holds the values in its arena.
pub const ACTED: Int = 1;
pub const STORED: Int = 2;

/// A `BlockSite` starts with a `Str` such as `unsafe block at FILE:LINE:COLUMN`, then zeros.
pub const BLOCK_SITE_SIZE: Int = 40;

/// Options of `RecoverBlock`.
pub const MAY_RETRY: Int = 1;
pub const RETURNS_FAULT: Int = 2;
pub const ENDS_MAIN: Int = 4;

/// In the order of their declaration.
pub fn all_hooks() -> Vec[Hook] {
  [
    Hook.PanicIndex, Hook.PanicDivision, Hook.PanicConversion, Hook.PanicOverflow,
    Hook.Allocate, Hook.Deallocate, Hook.RetainCount,
    Hook.ReleaseCount, Hook.ThreadNumber, Hook.PanicCrossing,
    Hook.PanicReentry, Hook.PanicCallback,
    Hook.EnterDrop, Hook.LeaveDrop, Hook.NextDrop,
    Hook.TerminateText, Hook.TextFromC, Hook.ExpectCallsFromC, Hook.ClaimGlobals,
    Hook.ReturnGlobals, Hook.EnterFromC,
    Hook.EnterBlock, Hook.LeaveBlock, Hook.EnterArenaBlock, Hook.LeaveArenaBlock, Hook.NoteWrite,
    Hook.RecoverBlock, Hook.MoveOut, Hook.MoveTextOut, Hook.HoldFlag, Hook.ReturnFlag,
    Hook.ClaimFault, Hook.DescribeFault,
    Hook.ManualAllocate, Hook.ManualAllocateZeroed, Hook.ManualFree, Hook.ManualReallocate,
    Hook.ManualResize, Hook.DivideWide, Hook.DivideSignedWide, Hook.WideToFloat,
    Hook.SignedWideToFloat, Hook.FloatToWide, Hook.FloatToSignedWide,
  ]
}

pub fn Hook.need(&self) -> Need {
  if *self <= Hook.PanicOverflow {
    Need.Always
  } elif *self <= Hook.Deallocate {
    Need.Closures
  } elif *self <= Hook.PanicCallback {
    Need.FunctionValues
  } elif *self <= Hook.NextDrop {
    Need.DeepDrops
  } elif *self <= Hook.EnterFromC {
    Need.Foreign
  } elif *self <= Hook.DescribeFault {
    Need.Confinement
  } elif *self <= Hook.ManualResize {
    Need.ManualMemory
  } else {
    Need.WideIntegers
  }
}

pub fn Hook.name(&self) -> Str {
  match *self {
    Hook.PanicIndex => "panic_index",
    Hook.PanicDivision => "panic_division",
    Hook.PanicConversion => "panic_conversion",
    Hook.PanicOverflow => "panic_overflow",
    Hook.Allocate => "allocate",
    Hook.Deallocate => "deallocate",
    Hook.RetainCount => "retain_count",
    Hook.ReleaseCount => "release_count",
    Hook.ThreadNumber => "thread_number",
    Hook.ClaimGlobals => "claim_globals",
    Hook.ReturnGlobals => "return_globals",
    Hook.PanicCrossing => "panic_crossing",
    Hook.PanicReentry => "panic_reentry",
    Hook.EnterDrop => "enter_drop",
    Hook.LeaveDrop => "leave_drop",
    Hook.NextDrop => "next_drop",
    Hook.TerminateText => "terminate_text",
    Hook.TextFromC => "text_from_c",
    Hook.ExpectCallsFromC => "expect_calls_from_c",
    Hook.EnterFromC => "enter_from_c",
    Hook.PanicCallback => "panic_callback",
    Hook.EnterBlock => "enter_block",
    Hook.LeaveBlock => "leave_block",
    Hook.EnterArenaBlock => "enter_arena_block",
    Hook.LeaveArenaBlock => "leave_arena_block",
    Hook.NoteWrite => "note_write",
    Hook.RecoverBlock => "recover_block",
    Hook.MoveOut => "move_out",
    Hook.MoveTextOut => "move_text_out",
    Hook.HoldFlag => "hold_flag",
    Hook.ReturnFlag => "return_flag",
    Hook.ClaimFault => "claim_fault",
    Hook.DescribeFault => "describe_fault",
    Hook.ManualAllocate => "manual_allocate",
    Hook.ManualAllocateZeroed => "manual_allocate_zeroed",
    Hook.ManualFree => "manual_free",
    Hook.ManualReallocate => "manual_reallocate",
    Hook.ManualResize => "manual_resize",
    Hook.DivideWide => "divide_wide",
    Hook.DivideSignedWide => "divide_signed_wide",
    Hook.WideToFloat => "wide_to_float",
    Hook.SignedWideToFloat => "signed_wide_to_float",
    Hook.FloatToWide => "float_to_wide",
    Hook.FloatToSignedWide => "float_to_signed_wide",
  }
}
