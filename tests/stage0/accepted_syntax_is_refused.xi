// stage0-error: 5:1: `struct` is outside the bootstrap subset
// stage0-error: 6:32: `;` between the fields of a literal is outside
// stage0-error: 7:33: `and` is outside the bootstrap subset
// stage0-error: 8:29: `else if`, for `elif`, is outside
struct Point { x: Int; }
fn one() -> Point { Point{ x: 1; } }
fn two(a: Bool) -> Bool { 1 < 2 and a }
fn three(a: Bool) { if a {} else if a {} }
