// exit: 1
// stderr: stack overflow
fn forever(n: Int) -> Int { if n < 0 { n } else { forever(n + 1) } }

fn main() -> Int { forever(0) }
