// stage0-error: 9:3: `defer` is outside the bootstrap subset
// stage0-error: 11:19: an operation on `Int32` and `Int` is outside the bootstrap subset
// stage0-error: 12:7: expected `&Int`, found `Int`
// stage0-error: 13:21: this literal does not fit `UInt8`
// stage0-error: 14:3: unknown name `missing`
fn see(number: &Int) {}

fn mixed(small: Int32, large: Int) {
  defer see(&large);
  let unused = 0;
  let sum = small + large;
  see(large);
  let byte: UInt8 = 256;
  missing(sum);
}

fn main() {}
