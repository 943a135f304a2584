// error: T001
// One error for each line.
#[inline] extern "C" { fn abs(n: Int32) -> Int32; }
extern "C" { #[unsafe_no_retry] fn labs(n: Int) -> Int; }
interface Shape { #[test] fn area(&self) -> Int; }
#[test] fn Int.is_tested(&self) {}

fn main() {}
