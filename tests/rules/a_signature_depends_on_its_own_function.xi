// error: T001
// message: depends on itself
fn size(bytes: [size([])]UInt8) -> Int { 1 }

fn main() {}
