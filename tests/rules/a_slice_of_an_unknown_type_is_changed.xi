// Nothing says what the elements are, so the calls are still open when the change is checked.
fn main() { Vec.new().reverse(); }
