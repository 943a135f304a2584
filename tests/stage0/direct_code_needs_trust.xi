// stage0-error: 3:3: `#[unsafe_direct]` is only for the toolchain
module xiom.trusted
#[unsafe_direct]
fn main() { unsafe { } }
