// warning: W002
// A Char beside an integer is its code, and a comparison's name is a method.
use xiom.io;

fn main() {
  let text = "a7";
  io.println(text[0] == 'a');
  io.println(text.char_at(1) - '0');
  io.println(3.lt(4) and "b".ge("a") and 5.to_string() == "5");
}
