// Which optional instructions the processor has. It is asked once.
module runtime.cpu

extern "C" {
  fn xiom_asm_cpu_identify(leaf: UInt32, registers: *UInt32);
  fn xiom_asm_cpu_saved_state() -> UInt32;
}

type Registers = { eax: UInt32; ebx: UInt32; ecx: UInt32; edx: UInt32; }

/// What the routines in `asm/` need.
pub enum Feature {
  /// The SHA extensions, with SSE4.1.
  Sha,
  /// AES-NI and PCLMULQDQ, with AVX.
  Aes,
  /// With BMI2.
  Avx2,
  /// AVX-512 with VPCLMULQDQ. The first processors to have it, whose clocks it slowed, lack that.
  Avx512,
}

const IS_KNOWN: UInt32 = 1 << 31;

/// A bit for each `Feature`. Threads that race to set it store the same value.
var FEATURES: UInt32;

#[unsafe_direct] #[inline]
pub fn has(feature: Feature) -> Bool {
  let known = unsafe { @atomic_load(&FEATURES as *UInt32) };
  let features = if known != 0 { known } else { detect() };
  features & bit(feature, true) != 0
}

/// Quicker than `has`, but false until that has been called.
#[unsafe_direct] #[inline]
pub fn is_known_to_have(feature: Feature) -> Bool {
  unsafe { @atomic_load(&FEATURES as *UInt32) & bit(feature, true) != 0 }
}

fn bit(feature: Feature, is_present: Bool) -> UInt32 { is_present as UInt32 << feature as Int }

fn is_set(register: UInt32, position: Int) -> Bool { register >> position & 1 == 1 }

#[unsafe_direct] #[cold]
fn detect() -> UInt32 {
  let basic = identify(1).ecx;
  var extended: Registers;
  if identify(0).eax >= 7 { extended = identify(7); }
  // Wide registers are of use only if the system saves them.
  let saved: UInt32 = if is_set(basic, 27) { unsafe { xiom_asm_cpu_saved_state() } } else { 0 };
  let has_avx = is_set(basic, 28) && saved & 6 == 6;
  let features = IS_KNOWN | bit(Feature.Sha, is_set(extended.ebx, 29) && is_set(basic, 19))
    | bit(Feature.Aes, has_avx && is_set(basic, 25) && is_set(basic, 1))
    | bit(Feature.Avx2, has_avx && is_set(extended.ebx, 5) && is_set(extended.ebx, 8))
    | bit(
      Feature.Avx512,
      saved & 0xe6 == 0xe6 && is_set(extended.ebx, 30) && is_set(extended.ecx, 10),
    );
  unsafe { @atomic_store(&mut FEATURES as *UInt32, features); }
  features
}

#[unsafe_direct]
fn identify(leaf: UInt32) -> Registers {
  var registers: Registers;
  unsafe { xiom_asm_cpu_identify(leaf, &mut registers.eax as *UInt32); }
  registers
}
