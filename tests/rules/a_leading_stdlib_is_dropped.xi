// In an import, a type and an expression. A variable of that name still comes first.
use stdlib.xiom.string;

type Shelf = { io: Int; }

fn count(queue: &stdlib.xiom.collections.VecDeque[Int]) -> Int { queue.len() }

fn main() {
  stdlib.xiom.io.println(count(&stdlib.collections.VecDeque[Int].new()));
  stdlib.io.println(stdlib.math.sqrt(4.0) == 2.0);
  let stdlib = Shelf{ io: 3 };
  assert(stdlib.io == 3);
}
