// error: T001
// message: expected `Bool`, found `Int`
fn main() { if 1 { } }
