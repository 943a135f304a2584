// Work on text that C libraries offer under different names, or not at all.
module runtime.os.text

extern "C" {
  fn __stdio_common_vsprintf(
    options: Int,
    buffer: *UInt8,
    size: Int,
    format: *UInt8,
    locale: Int,
    values: *Float64,
  ) -> Int32;
}

/// The full length as the result, and rounding to even, as the standard asks.
const STANDARD_OPTIONS: Int = 0x22;

/// Where `part`, which is not empty, first occurs in `bytes`, or -1. Takes linear time.
#[unsafe_direct]
pub fn find_bytes(bytes: *UInt8, length: Int, part: *UInt8, part_length: Int) -> Int {
  search(Slice[UInt8]{ data: bytes, length }, Slice[UInt8]{ data: part, length: part_length })
}

/// Knuth, Morris and Pratt: `borders[n]` is the longest proper prefix of `part[..=n]` that ends it.
fn search(bytes: Slice[UInt8], part: Slice[UInt8]) -> Int {
  var borders = Vec[Int].filled(part.len(), 0);
  for end in 1..part.len() {
    borders[end] = extend_match(part, &borders, borders[end - 1], part[end]);
  }
  var matched = 0;
  for end in 0..bytes.len() {
    matched = extend_match(part, &borders, matched, bytes[end]);
    if matched == part.len() { return end + 1 - matched; }
  }
  -1
}

fn extend_match(part: Slice[UInt8], borders: Slice[Int], so_far: Int, byte: UInt8) -> Int {
  var matched = so_far;
  while matched > 0 && part[matched] != byte { matched = borders[matched - 1]; }
  matched + (part[matched] == byte) as Int
}

/// As C's `snprintf` with one conversion, such as `%.15g`. Gives the full length of the text.
#[unsafe_direct]
pub fn format_float(buffer: *UInt8, size: Int, format: *UInt8, value: Float64) -> Int {
  unsafe {
    __stdio_common_vsprintf(STANDARD_OPTIONS, buffer, size, format, 0, &value as *Float64) as Int
  }
}
