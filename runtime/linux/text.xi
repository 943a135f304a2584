// Work on text that C libraries offer under different names.
module runtime.os.text

extern "C" {
  fn memmem(bytes: *UInt8, length: Int, part: *UInt8, part_length: Int) -> *UInt8;
  fn strfromd(buffer: *UInt8, size: Int, format: *UInt8, value: Float64) -> Int32;
}

/// Where `part` first occurs in `bytes`, or -1. Takes linear time.
#[unsafe_direct]
pub fn find_bytes(bytes: *UInt8, length: Int, part: *UInt8, part_length: Int) -> Int {
  unsafe {
    let found = memmem(bytes, length, part, part_length);
    if found == null { -1 } else { found as Int - bytes as Int }
  }
}

/// As C's `snprintf` with one conversion, such as `%.15g`. Gives the full length of the text.
#[unsafe_direct]
pub fn format_float(buffer: *UInt8, size: Int, format: *UInt8, value: Float64) -> Int {
  unsafe { strfromd(buffer, size, format, value) as Int }
}
