// The calling conventions, as tables, and the walk that gives each argument its place.
//
// XIOM's own is the same on every target. It is System V's with more registers for arguments and
// results, so a call from XIOM into C never needs to save more than a call within XIOM does.
module selfhost.x64.convention

use selfhost.ir.signature.Convention;
use selfhost.types.target.Target;
use selfhost.x64.encoding.register.Register;
use selfhost.x64.encoding.register.RegisterSet;

/// The lists of registers hold a hexadecimal digit for each, the first one lowest.
pub type Rules = {
  arguments: Int;
  argument_count: Int;
  vector_argument_count: Int;
  results: Int;
  /// The registers that a call leaves as they were.
  preserved: RegisterSet;
  /// Bytes above the return address that the callee may use as it likes.
  shadow_size: Int;
  /// Whether an argument in a register of one kind uses up a register of the other kind too.
  is_positional: Bool;
}

/// rbx, rbp, and r12 to r15.
pub const PRESERVED: RegisterSet = RegisterSet{ bits: 0xF028 };

/// All but rsp, and xmm15, through which values move from memory to memory.
pub const ALLOCATABLE: RegisterSet = RegisterSet{ bits: 0x7FFF_FFEF };

/// Takes rdi, rsi, rdx, rcx and r8 to r11, and gives rax, rdx, rcx and rsi.
pub const XIOM: Rules = Rules{
  arguments: 0xBA98_1267,
  argument_count: 8,
  vector_argument_count: 8,
  results: 0x6120,
  preserved: PRESERVED,
  shadow_size: 0,
  is_positional: false,
};

/// Takes rdi, rsi, rdx, rcx, r8 and r9, and gives rax and rdx.
pub const SYSTEM_V: Rules = Rules{
  arguments: 0x98_1267,
  argument_count: 6,
  vector_argument_count: 8,
  results: 0x20,
  preserved: PRESERVED,
  shadow_size: 0,
  is_positional: false,
};

/// Takes rcx, rdx, r8 and r9, and gives rax. Also preserves rsi, rdi, and xmm6 to xmm15.
pub const WINDOWS: Rules = Rules{
  arguments: 0x9821,
  argument_count: 4,
  vector_argument_count: 4,
  results: 0,
  preserved: RegisterSet{ bits: 0xFFC0_F0E8 },
  shadow_size: 32,
  is_positional: true,
};

/// Linux takes the number in rax, then rdi, rsi, rdx, r10, r8 and r9, and changes rcx and r11.
pub const SYSTEM_CALL: Rules = Rules{
  arguments: 0x98A_2670,
  argument_count: 7,
  vector_argument_count: 0,
  results: 0,
  preserved: RegisterSet{ bits: 0xFFFF_F7FC },
  shadow_size: 0,
  is_positional: false,
};

/// The routines of `asm/` have names that start so, and follow System V on every target.
pub const ROUTINE_PREFIX: Str = "xiom_asm_";

pub fn rules_of(convention: Convention, target: Target) -> Rules {
  match (convention, target) {
    (Convention.Xiom, _) => XIOM,
    (Convention.C, Target.Linux) => SYSTEM_V,
    (Convention.C, Target.Windows) => WINDOWS,
  }
}

fn listed(list: Int, index: Int) -> Register { Register.at(list >> index * 4 & 15) }

/// An offset counts from the stack pointer at the call.
pub enum Passed { InRegister(register: Register), OnStack(offset: Int32) }

/// Hands out the places of one call's arguments, or else of its results, in order.
pub type Placer = { rules: Rules; generals: Int; vectors: Int; stack_size: Int; }

pub fn Placer.new(rules: Rules) -> Placer {
  Placer{ rules, generals: 0, vectors: 0, stack_size: rules.shadow_size }
}

pub fn Placer.argument(&mut self, is_vector: Bool) -> Passed {
  let index = self.take(is_vector);
  if is_vector && index < self.rules.vector_argument_count {
    return Passed.InRegister(Register.vector(index));
  }
  if !is_vector && index < self.rules.argument_count {
    return Passed.InRegister(listed(self.rules.arguments, index));
  }
  Passed.OnStack(self.stack_room(8, 8) as Int32)
}

/// The general register that the latest argument passed over.
pub fn Placer.skipped(&self) -> Register
  requires: self.rules.is_positional
{
  listed(self.rules.arguments, self.generals - 1)
}

pub fn Placer.stack_room(&mut self, size: Int, align: Int) -> Int {
  let offset = self.stack_size.next_multiple_of(align.max(8));
  self.stack_size = offset + size.next_multiple_of(8);
  offset
}

pub fn Placer.result(&mut self, is_vector: Bool) -> Register {
  let index = self.take(is_vector);
  if is_vector { Register.vector(index) } else { listed(self.rules.results, index) }
}

fn Placer.take(&mut self, is_vector: Bool) -> Int {
  let index = if is_vector { self.vectors } else { self.generals };
  if is_vector || self.rules.is_positional { self.vectors += 1; }
  if !is_vector || self.rules.is_positional { self.generals += 1; }
  index
}
