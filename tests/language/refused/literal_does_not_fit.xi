// error: T001
// message: `256` does not fit `UInt8`
fn main() { let byte: UInt8 = 256; }
