// stage0-error: 3:43: a C call outside a direct `unsafe` block
extern "C" { fn labs(n: Int) -> Int; }
fn size(n: Int) -> Int requires: n != 0 { labs(n) }
fn main() { size(1); }
