// No declaration mentions the function's type, and C is still given its address.

use xiom.io;

extern "C" { fn call_first(n: Int32, ...) -> Int32; }

fn triple(n: Int32) -> Int32 { n * 3 }

fn main() { io.println(unsafe { call_first(5, triple) }); }
