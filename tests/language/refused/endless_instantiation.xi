// error: T001
// message: limit of 128
fn grow[T](value: T) { grow(Some(value)); }

fn main() { grow(1); }
