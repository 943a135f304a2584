// stage0-error: 2:13: a confined block
fn main() { unsafe { } }
