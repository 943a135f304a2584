// error: T001
#[cfg(linus)]
fn helper() {}

fn main() {}
