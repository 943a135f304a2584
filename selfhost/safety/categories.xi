// The kinds of finding in an audit, with their names, levels and advice.
module selfhost.safety.categories

pub enum Level { High, Medium, Low }

pub fn Level.name(&self) -> Str {
  match *self {
    Level.High => "HIGH",
    Level.Medium => "MEDIUM",
    Level.Low => "LOW",
  }
}

pub enum Category {
  UnsafeDirect,
  ExternCallWithoutContract,
  IntegerToPointer,
  TypePunning,
  InlineAssembly,
  SystemCall,
  RawPointerArithmetic,
  RawPointerDeref,
  UnownedCPointer,
  PointerLeavesBlock,
  ReplayedOnRetry,
  UnsafeInPublicApi,
  LargeUnsafeBlock,
  TrivialContract,
  UnexplainedBlock,
}

/// Arithmetic is `High` instead in a function with no precondition.
pub fn Category.level(&self) -> Level {
  if *self <= Category.SystemCall {
    Level.High
  } elif *self <= Category.LargeUnsafeBlock {
    Level.Medium
  } else {
    Level.Low
  }
}

pub type Wording = { name: Str; description: Str; suggestion: Str; }

fn words(name: Str, description: Str, suggestion: Str) -> Wording {
  Wording{ name, description, suggestion }
}

pub fn Category.wording(&self) -> Wording {
  match *self {
    Category.UnsafeDirect => words(
      "unsafe_direct",
      "The block runs with no fault trap, arena or retry.",
      "Remove `#[unsafe_direct]` unless a measurement shows that it is needed.",
    ),
    Category.ExternCallWithoutContract => words(
      "extern_c_call_without_contract",
      "A C function is called from a function that has no contract.",
      "State what the C function expects in a `requires` clause.",
    ),
    Category.IntegerToPointer => words(
      "integer_to_pointer",
      "A pointer is made from an integer, so nothing shows what it points at.",
      "Keep the pointer as a pointer, and offset it.",
    ),
    Category.TypePunning => words(
      "type_punning",
      "A pointer is cast to point at another type.",
      "Copy the bytes into a value of the other type, or use `to_bits`.",
    ),
    Category.InlineAssembly => words(
      "inline_assembly",
      "Inline assembly runs, which the compiler cannot check.",
      "Check that every register and all memory that it changes is declared.",
    ),
    Category.SystemCall => words(
      "system_call",
      "The kernel is called directly.",
      "Use the standard library's function for this call.",
    ),
    Category.RawPointerArithmetic => words(
      "raw_pointer_arithmetic",
      "A raw pointer is offset with no bounds check.",
      "Bound the offset in a `requires` clause, or use a `Slice` or a `SafePtr`.",
    ),
    Category.RawPointerDeref => words(
      "raw_pointer_deref",
      "Memory is read or written through a raw pointer.",
      "Require that the pointer is not null, and check how long its memory lives.",
    ),
    Category.UnownedCPointer => words(
      "unowned_c_pointer",
      "A pointer from C is neither given an owner nor passed back to C, so it may leak.",
      "Free it in the block, or convert it with `ffi.box_from_ptr` or its kin.",
    ),
    Category.PointerLeavesBlock => words(
      "pointer_leaves_block",
      "An address leaves the block, and may outlive its memory.",
      "Give out an owned copy or an index instead.",
    ),
    Category.ReplayedOnRetry => words(
      "replayed_on_retry",
      "This C call may run twice, if the block faults and is retried.",
      "Add `#[unsafe_no_retry]` if the call must not be repeated.",
    ),
    Category.UnsafeInPublicApi => words(
      "unsafe_in_public_api",
      "The block is in a public function, so any caller chooses its inputs.",
      "Check the inputs in the public function, and move the block to a private one.",
    ),
    Category.LargeUnsafeBlock => words(
      "large_unsafe_block",
      "The block has more than ten statements.",
      "Move what is safe out of the block.",
    ),
    Category.TrivialContract => words(
      "trivial_contract",
      "The function's only precondition is `true`.",
      "State what the block really needs of its caller.",
    ),
    Category.UnexplainedBlock => words(
      "unexplained_block",
      "The block has no reason and no `// SAFETY:` comment.",
      "Say above the block why it is sound.",
    ),
  }
}
