// Random bytes from the system, fit for keys.
module runtime.os.entropy

extern "C" {
  // Draws on `RtlGenRandom`, and shares nothing with `rand`.
  fn rand_s(word: *UInt32) -> Int32;
}

/// False if the system has none to give.
#[unsafe_direct]
pub fn fill(bytes: &mut Vec[UInt8]) -> Bool {
  var word: UInt32 = 0;
  for index in 0..bytes.length {
    unsafe {
      if index % 4 == 0 && rand_s(&mut word as *UInt32) != 0 { return false; }
      bytes.data[index] = (word >> index % 4 * 8) as UInt8;
    }
  }
  true
}
