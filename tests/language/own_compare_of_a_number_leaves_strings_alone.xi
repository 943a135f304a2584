// The library orders strings of one start by their lengths, and not with the program's `compare`.
fn Int.compare(&self, other: &Int) -> Int { 0 }

fn main() { assert(1.compare(&2) == 0 && "a" < "ab" && "ab".compare(&"a") == 1); }
