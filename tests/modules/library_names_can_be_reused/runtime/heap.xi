module runtime.heap

pub fn allocate(size: Int) -> Str { "own" }
