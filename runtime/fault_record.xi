// What a program can learn about a fault that it survived.
module runtime.fault_record

/// `pc` is the faulting instruction's address. `retried` tells that it was the second attempt's.
pub type HardwareFault = { signal: Str; pc: UInt64; retried: Bool; }

/// `contract` is the text of the clause that did not hold.
pub type ContractViolation = { contract: Str; }

/// The latest fault that nobody has taken. Its signal is a literal, or empty for none.
#[thread_local] pub var LATEST: HardwareFault;

/// 1 to 6: access violation, illegal instruction, arithmetic, stack overflow, guard page, other.
pub fn HardwareFault.code(&self) -> Int {
  match self.signal {
    "SIGSEGV" => 1,
    "SIGILL" => 2,
    "SIGFPE" => 3,
    "STACK_OVERFLOW" => 4,
    "GUARD_PAGE" => 5,
    _ => 6,
  }
}

/// Such as `SIGSEGV (code 1)`.
pub fn HardwareFault.to_str(&self) -> Str { self.signal + " (code " + self.code().to_str() + ")" }

/// Such as `contract violated: b != 0`.
pub fn ContractViolation.to_str(&self) -> Str { "contract violated: " + self.contract }

pub fn claim_fault() -> HardwareFault {
  let fault = LATEST;
  LATEST.signal = "";
  fault
}

pub fn describe_fault() -> Str { LATEST.to_str() }
