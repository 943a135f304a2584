// stage0-error: 3:6: this alias is defined by itself
// stage0-error: 4:7: this value is defined by itself
type Loop = Vec[Loop];
const SELF: Int = SELF + 1;
fn main() {}
