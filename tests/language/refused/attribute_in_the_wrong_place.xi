// error: T001
// message: applies only to a function
#[unsafe_no_retry]
type Point = { x: Int; }

fn main() { }
