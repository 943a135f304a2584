// flags: --strict
// Evaluation at compile time handles boxes, closures, vectors, text and bit counts.
use xiom.io;

enum Tree { Leaf(Int), Node(Box[Tree], Box[Tree]) }

fn grow(depth: Int) -> Tree {
  if depth == 0 { Tree.Leaf(1) } else { Tree.Node(Box.new(grow(depth - 1)), Box.new(grow(depth - 1))) }
}

fn Tree.fold(&self, join: fn(Int, Int) -> Int) -> Int {
  match self {
    Tree.Leaf(value) => value,
    Tree.Node(left, right) => join(left.fold(join), right.fold(join)),
  }
}

fn weighted(extra: Int) -> Int { grow(2).fold(|a, b| a + b + extra) }

fn last_digit_sum(text: Str) -> Int {
  var digits = Vec.new();
  for i in 0..text.len() { digits.push(text[i] - 48); }
  digits.reverse();
  digits.pop().unwrap() * 10 + digits[0]
}

const SMALL: Tree = grow(1);

fn main() {
  var cells: [weighted(10)]Int;
  io.println(cells.len());
  io.println(comptime last_digit_sum("729"));
  io.println(const { 255.count_ones() + 2.pow(4) + (7.5 % 2.0 + 6.25.sqrt()) as Int });
  io.println(SMALL.fold(|a, b| a * 10 + b));
}
