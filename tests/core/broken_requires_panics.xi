// stage0
// exit: 1
// stderr: contract violated: requires people > 0 at
// stderr: in share
// A false `requires` stops the program before the body runs, and names the clause and the function.
use xiom.io;

fn share(total: Int, people: Int) -> Int
  requires: people > 0
{
  io.println("sharing among " + people.to_str());
  total / people
}

fn main() {
  for people in [4, 1, -2, 3] {
    io.println(share(100, people).to_str());
  }
}
