// The parts of standard C that every target has under one name.
module runtime.libc

pub extern "C" {
  fn memcmp(left: *UInt8, right: *UInt8, count: Int) -> Int32;
  fn strlen(text: *UInt8) -> Int;
  fn strtod(text: *UInt8, end: **UInt8) -> Float64;
  fn strtof(text: *UInt8, end: **UInt8) -> Float32;
  fn getenv(name: *UInt8) -> *UInt8;
  fn malloc(size: Int) -> *UInt8;
  fn calloc(count: Int, size: Int) -> *UInt8;
  fn free(block: *UInt8);

  fn pow(x: Float64, y: Float64) -> Float64;
  fn cbrt(x: Float64) -> Float64;
  fn hypot(x: Float64, y: Float64) -> Float64;
  fn exp(x: Float64) -> Float64;
  fn log(x: Float64) -> Float64;
  fn log2(x: Float64) -> Float64;
  fn log10(x: Float64) -> Float64;
  fn sin(x: Float64) -> Float64;
  fn cos(x: Float64) -> Float64;
  fn tan(x: Float64) -> Float64;
  fn asin(x: Float64) -> Float64;
  fn acos(x: Float64) -> Float64;
  fn atan(x: Float64) -> Float64;
  fn atan2(y: Float64, x: Float64) -> Float64;
  fn sinh(x: Float64) -> Float64;
  fn cosh(x: Float64) -> Float64;
  fn tanh(x: Float64) -> Float64;
  fn fmod(x: Float64, y: Float64) -> Float64;
}
