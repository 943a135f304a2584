// stage0
// max-memory-mb: 64
// Values that go out of scope or are overwritten are freed, so a long loop needs little memory.
use xiom.io;

type Page = { title: Str; cells: Vec[Int]; }

fn page(n: Int) -> Page {
  Page{ title: "page " + n.to_str(), cells: Vec[Int].filled(4096, n) }
}

fn main() {
  var kept = page(0);
  var total = 0;
  for n in 1..=4000 {
    let scratch = page(n * 2);
    total += scratch.cells[n] + kept.cells[n] + scratch.title.len();
    kept = page(n);
  }
  io.println(total.to_str() + " " + kept.title);
}
