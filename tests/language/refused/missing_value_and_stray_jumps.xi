// error: T001
// message: must end in a value
// message: needs an `else`
// message: not inside a loop
// message: cannot return from here
fn a() -> Int { let n = 1; }

fn b(flag: Bool) -> Int { if flag { 1 } }

fn c() { break; }

fn d() { defer { return; } }

fn main() { }
