// The processor's registers, sets of them, and the conditions that its flags can show.
module selfhost.x64.encoding.register

/// 0 to 15 are the general registers, as instructions number them, and 16 to 31 the vector ones.
/// Only assembly names `zmm16` to `zmm31`, which are 48 to 63.
pub type Register = { number: UInt8; }

pub const RAX: Register = Register{ number: 0 };
pub const RCX: Register = Register{ number: 1 };
pub const RDX: Register = Register{ number: 2 };
pub const RBX: Register = Register{ number: 3 };
pub const RSP: Register = Register{ number: 4 };
pub const RBP: Register = Register{ number: 5 };
pub const R11: Register = Register{ number: 11 };
pub const XMM0: Register = Register{ number: 16 };
pub const XMM15: Register = Register{ number: 31 };
pub const NO_REGISTER: Register = Register{ number: 32 };
/// The base of an address that is counted from the end of its instruction.
pub const RIP: Register = Register{ number: 33 };
/// `ah`, `ch`, `dh` and `bh` start here, since they are encoded as 4 to 7.
pub const AH: Register = Register{ number: 36 };

pub const REGISTER_COUNT: Int = 32;

pub fn Register.at(number: Int) -> Register { Register{ number: number as UInt8 } }

pub fn Register.vector(index: Int) -> Register { Register.at(16 + index + (index & 16)) }

pub fn Register.exists(&self) -> Bool { self.number != 32 }

pub fn Register.is_vector(&self) -> Bool { self.number & 16 != 0 }

pub fn Register.is_high_byte(&self) -> Bool { self.number & ~3 == AH.number }

/// 16 for `zmm16` to `zmm31`, and otherwise 0.
pub fn Register.bank(&self) -> Int { (self.number >> 1 & self.number & 16) as Int }

/// Its number among the registers of its kind.
pub fn Register.code(&self) -> Int { (self.number & 15) as Int }

pub fn Register.set(&self) -> RegisterSet { RegisterSet{ bits: 1 << self.number as Int } }

/// The name of its low `size` bytes.
pub fn Register.name(&self, size: Int) -> Str {
  let code = self.code();
  if *self == RIP { return "rip"; }
  if self.is_vector() {
    return "xyz".slice(size >> 5, (size >> 5) + 1) + "mm" + (self.bank() + code).to_str();
  }
  if self.is_high_byte() { return "acdb".slice(code - 4, code - 3) + "h"; }
  if code >= 8 {
    let suffix = match size { 1 => "b", 2 => "w", 4 => "d", _ => "" };
    return "r" + code.to_str() + suffix;
  }
  let word = "axcxdxbxspbpsidi".slice(code * 2, code * 2 + 2);
  match size {
    1 => (if code < 4 { word.slice(0, 1) } else { word }) + "l",
    2 => word,
    4 => "e" + word,
    _ => "r" + word,
  }
}

pub type RegisterSet = { bits: Int; }

pub const NO_REGISTERS: RegisterSet = RegisterSet{ bits: 0 };
pub const GENERAL_REGISTERS: RegisterSet = RegisterSet{ bits: 0xFFFF };
pub const VECTOR_REGISTERS: RegisterSet = RegisterSet{ bits: 0xFFFF_0000 };

pub fn RegisterSet.has(&self, register: Register) -> Bool {
  self.bits >> register.number as Int & 1 != 0
}

pub fn RegisterSet.is_empty(&self) -> Bool { self.bits == 0 }

pub fn RegisterSet.len(&self) -> Int { self.bits.count_ones() }

pub fn RegisterSet.add(&mut self, register: Register) { self.bits |= register.set().bits; }

pub fn RegisterSet.remove(&mut self, register: Register) { self.bits &= ~register.set().bits; }

pub fn RegisterSet.with(&self, other: RegisterSet) -> RegisterSet {
  RegisterSet{ bits: self.bits | other.bits }
}

pub fn RegisterSet.without(&self, other: RegisterSet) -> RegisterSet {
  RegisterSet{ bits: self.bits & ~other.bits }
}

pub fn RegisterSet.within(&self, other: RegisterSet) -> RegisterSet {
  RegisterSet{ bits: self.bits & other.bits }
}

/// The part that is also in `wanted`, or the whole set if there is none.
pub fn RegisterSet.preferring(&self, wanted: RegisterSet) -> RegisterSet {
  RegisterSet{
    bits: if self.bits & wanted.bits != 0 { self.bits & wanted.bits } else { self.bits },
  }
}

/// The part that is not in `unwanted`, or the whole set if there is none.
pub fn RegisterSet.avoiding(&self, unwanted: RegisterSet) -> RegisterSet {
  self.preferring(RegisterSet{ bits: ~unwanted.bits })
}

pub fn RegisterSet.first(&self) -> Register { Register.at(self.bits.trailing_zeros()) }

pub fn RegisterSet.last(&self) -> Register { Register.at(63 - self.bits.leading_zeros()) }

/// Takes the registers out in ascending order, so that `for` visits a set.
pub fn RegisterSet.next(&mut self) -> Option[Register] {
  if self.bits == 0 { return None; }
  let register = self.first();
  self.bits &= self.bits - 1;
  Some(register)
}

/// What `jcc`, `setcc` and `cmovcc` test, in the order of their encoding.
pub enum Flag {
  Overflow, NoOverflow, Below, AboveEqual, Equal, NotEqual, BelowEqual, Above,
  Sign, NoSign, Parity, NoParity, Less, GreaterEqual, LessEqual, Greater,
}

pub const FLAGS: [16]Flag = [
  Flag.Overflow, Flag.NoOverflow, Flag.Below, Flag.AboveEqual,
  Flag.Equal, Flag.NotEqual, Flag.BelowEqual, Flag.Above,
  Flag.Sign, Flag.NoSign, Flag.Parity, Flag.NoParity,
  Flag.Less, Flag.GreaterEqual, Flag.LessEqual, Flag.Greater,
];

pub fn Flag.negated(&self) -> Flag { FLAGS[*self as Int ^ 1] }

/// The end of an instruction's name, as in `jne`.
pub fn Flag.suffix(&self) -> Str {
  let start = *self as Int * 2;
  "o nob aee nebea s nsp npl geleg ".slice(start, start + 2).trim()
}
