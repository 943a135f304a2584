// Another thread readies the pages of a large heap while this one fills them.
use xiom.io;
use xiom.mem.pages;

const WORDS: Int = 1000;

fn main() {
  pages.expect_growth();
  let rows = (0..20000).map(|row| Vec[Int].filled(WORDS, row + 1)).collect();
  let whole = rows.iter().enumerate().filter(|(row, words)| words.all(|word| word == row + 1));
  io.println(whole.count().to_str());
}
