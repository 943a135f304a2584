// windows-only
// flags: -l kernel32
// A `va_list` is the address of a row of words, and wide text is UTF-16.
use xiom.io;

extern "C" {
  fn vprintf(format: Str, list: *Int) -> Int32;
  fn vsnprintf(buffer: *UInt8, size: Int, format: Str, list: *Int) -> Int32;
  fn sprintf_s(buffer: *UInt8, size: Int, format: Str, ...) -> Int32;
  fn swprintf(buffer: *UInt16, size: Int, format: *UInt16, ...) -> Int32;
  fn MulDiv(number: Int32, numerator: Int32, denominator: Int32) -> Int32;
  fn htons(number: UInt16) -> UInt16;
}

fn main() {
  let list: [2]Int = [12, 345];
  let format: [3]UInt16 = [37, 100, 0];
  var bytes: [16]UInt8;
  var units: [8]UInt16;
  unsafe {
    vprintf("%d %d\n", &list[0]);
    let length = vsnprintf(&mut bytes[0], 5, "%d-%d", &list[0]);
    io.println(Str.from_cstring(&bytes[0]) + " " + length.to_str());
    sprintf_s(&mut bytes[0], 16, "%.1f", 2.5);
    io.println(Str.from_cstring(&bytes[0]));
    io.println(swprintf(&mut units[0], 8, &format[0], 78).to_str() + " " + units[1].to_str());
    io.println(MulDiv(10, 9, 3).to_str() + " " + htons(1).to_str());
  }
}
