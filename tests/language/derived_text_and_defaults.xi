// flags: --strict
// `Debug` gives `fmt`, `Default` gives zeros, and aliases of the primitive types may be hidden.
use xiom.io;

type Float = { digits: u8; } derive[Debug, Default]

enum Tree { Leaf, Pair(left: Int, right: Option[Float]) } derive[Display, Ord]

fn main() {
  io.println(Float.default().fmt());
  io.println(Tree.Pair(1, Some(Float{ digits: 2 })));
  io.println(Tree.Leaf.compare(&Tree.Pair(0, None)));
  io.println(type_id[i64]() == type_id[Int]() && type_id[Float]() != type_id[f64]());
  io.println(align_of[(u8, i32)]() + sizeof[Option[Box[Int]]]());
}
