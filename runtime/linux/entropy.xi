// Random bytes from the system, fit for keys.
module runtime.os.entropy

extern "C" {
  fn getentropy(bytes: *UInt8, count: Int) -> Int32;
}

const MOST_PER_CALL: Int = 256;

/// False if the system has none to give.
#[unsafe_direct]
pub fn fill(bytes: &mut Vec[UInt8]) -> Bool {
  for piece in 0..bytes.length.div_ceil(MOST_PER_CALL) {
    let start = piece * MOST_PER_CALL;
    let count = (bytes.length - start).min(MOST_PER_CALL);
    if unsafe { getentropy(bytes.data + start, count) } != 0 { return false; }
  }
  true
}
