// A program's modules may take the names of the library's, which goes on using its own.
use runtime.heap;
use xiom.io;
use xiom.math;

fn main() { io.println(heap.allocate(2) + math.sqrt(9.0).to_str() + math.twice(2).to_str()); }
