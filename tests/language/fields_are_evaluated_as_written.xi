// flags: --strict
// A literal's fields run in the order written, `..base` gives the rest, and a place is named once.
use xiom.io;

type Pair = { first: Int; second: Int; notes: Vec[Str]; }

fn noisy(n: Int) -> Int {
  io.println(n);
  n
}

fn main() {
  let pair = Pair{ second: noisy(1), notes: ["n"], first: noisy(2) };
  var other = Pair{ second: noisy(3), ..pair };
  other.notes.push("m");
  io.println(other.first * 10 + other.second + other.notes.len() * 100);
  var cells = [0, 0];
  cells[noisy(1)] += 5;
  var words = ["a"];
  words[noisy(0)] += "b";
  io.println(words[0] + cells[1].to_str());
}
