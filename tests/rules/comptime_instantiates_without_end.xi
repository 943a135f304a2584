// error: T001
// message: deeper than the limit
fn depth[T]() -> Int { comptime depth[(T, T)]() }

fn main() { depth[Int](); }
