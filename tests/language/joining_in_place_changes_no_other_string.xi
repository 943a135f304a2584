// `s = s + t` and `a + b + c` lengthen a string in place, which nothing may be able to tell.
use xiom.io;

type Log = { text: Str; }

const BANNER: Str = "a" + "b" + 'c' + 'é'.to_str() + 1;

var SHARED: Str = "g";

fn Log.next(&mut self) -> Str {
  self.text = self.text + "!";
  "n"
}

fn Log.try_add(&mut self, number: Str) -> Result[Int, Str] {
  self.text = self.text + "<" + number.parse_int().map_err(|_| "bad")? + ">";
  Ok(self.text.len())
}

fn change_shared() -> Char {
  SHARED = "changed";
  'x'
}

fn main() {
  var text = "s" + 1;
  let before = text;
  text = text + 'a' + text + '\n'.to_str().len() + '€'.to_str();
  io.println(before + " " + text);

  var log = Log{ text: "l" + 2 };
  log.text = log.text + log.next() + log.next();
  io.println(log.text);
  io.println(log.try_add("x").is_err().to_str() + " " + log.text);
  io.println(log.try_add("7").is_ok().to_str() + " " + log.text);

  for turn in 0..3 { text = text + "," + if turn == 1 { break; } else { turn }; }
  io.println(text);

  SHARED = SHARED + change_shared();
  io.println(SHARED + BANNER);

  var all = "";
  for code in 0..300 { all = all + (code as Char).to_str(); }
  var count = 0;
  for character in all.chars() {
    count += (character as Int == count && character.to_str().char_at(0) == character) as Int;
  }
  io.println(count.to_str() + " " + all.len());
}
