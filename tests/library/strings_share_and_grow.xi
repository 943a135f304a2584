// stage0
// Appending never changes another string that shares the buffer, and cutting keeps its rules.
use xiom.io;

fn main() {
  var text = "";
  var copies = Vec[Str].new();
  for n in 0..300 {
    copies.push(text + "!");
    text = text + (n % 10).to_str();
    if n % 3 == 0 { text += "-"; }
    copies.push(text.slice(n / 2, text.len()) + "?");
  }
  for n in 0..300 {
    assert(copies[2 * n].ends_with("!") && text.starts_with(copies[2 * n].slice(0, copies[2 * n].len() - 1)));
    assert(copies[2 * n + 1].find("?") == Some(copies[2 * n + 1].len() - 1));
  }
  var long = "";
  for n in 0..1000000 { long = long + "abc"; }
  io.println(long.len());
  io.println("a,b,,c,".split(",").join("|") + " " + "".split(",").len().to_str());
  io.println("one\r\n\r\ntwo\n".lines().join("|"));
  io.println("[" + " \t x y \n".trim() + "] " + " a  b ".split_whitespace().join("|"));
  io.println("aXbXXc".replace("X", "--") + " " + "ab".repeat(3) + " " + "aZ{`é".to_uppercase());
  io.println("abcabc".rfind("bc").unwrap().to_str() + " " + "abc".slice(-4, 99) + "abc".slice(2, 1));
  for character in "aé€😀" { io.print((character as Int).to_hex(4) + character.to_str() + " "); }
  io.println("aé€😀".char_count());
  let broken: Vec[UInt8] = [0x61, 0xed, 0xa0, 0x80];
  io.println(Str.from_utf8(&broken).find_invalid_utf8().unwrap());
  io.println("plain ASCII, and then é".find_invalid_utf8().is_none());
}
