// error: T001
// message: steps
fn forever() -> Int { loop { } }

const N: Int = forever();

fn main() { }
