// error: T001
// message: unknown function `next_room`
module xiom.prelude.vec

fn main() -> Int { next_room(1, 2, 3) }
