// error: T001
use runtime.heap;

fn main() { }
