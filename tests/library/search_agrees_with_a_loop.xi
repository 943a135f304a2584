// stage0
// `find` gives what a plain loop does, at every length to 300 and every alignment, and stays
// linear where nearly every place looks like a match.

fn find_plainly(text: Str, part: Str) -> Option[Int] {
  for offset in 0..text.len() - part.len() + 1 {
    if text.slice(offset, offset + part.len()) == part { return Some(offset); }
  }
  None
}

fn find_last_plainly(text: Str, part: Str) -> Option[Int] {
  var offset = text.len() - part.len();
  while offset >= 0 && text.slice(offset, offset + part.len()) != part { offset -= 1; }
  if offset >= 0 { Some(offset) } else { None }
}

fn main() {
  var state: UInt64 = 5;
  var letters = "";
  for _ in 0..400 {
    state = state * 6364136223846793005 + 1442695040888963407;
    letters.push((97 + (state >> 61)) as Int as Char);
  }
  for length in 0..301 {
    for start in 0..16 {
      let text = letters.slice(start, start + length);
      // Parts that end just inside the text, and just outside it.
      let size = 1 + (start + length) % 5 * (1 + length % 7);
      for end in [start + length, start + length + 1, start + length / 2] {
        let part = letters.slice(end - size, end);
        assert(text.find(part) == find_plainly(text, part));
        assert(text.rfind(part) == find_last_plainly(text, part));
      }
    }
  }
  let wall = "a".repeat(100_000);
  assert(wall.repeat(20).find(wall + "b" + wall).is_none());
  assert((wall.repeat(20) + "b" + wall).find(wall + "b" + wall) == Some(1_900_000));
  assert(("c" + wall + "b" + wall.repeat(20)).rfind(wall + "b" + wall) == Some(1));
}
