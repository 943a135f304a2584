// flags: --strict
// `as` converts Char, Bool and enums; a code that is no Unicode scalar gives U+FFFD.
use xiom.io;

enum Level { Low, Middle, High }

fn main() {
  let codes = [65, 0xD800, 0x110000, -1];
  for code in codes { io.print((code as Char as Int).to_str() + " "); }
  io.println((Level.High as UInt8 + true as UInt8).to_str() + " " + ('\u{e9}' as UInt8).to_str());
  io.println([5.0.to_str(), (-0.0).to_str(), (1.0 / 0.0).to_str(), (0.0 / 0.0).to_str()]);
  io.println(1e15.to_str() + " " + (0.1 + 0.2).to_str() + " " + 2.5e-5.to_str());
  io.println("\x41\u{1F600}\0".len().to_str() + " " + "\xe9".len().to_str());
  io.println("b" > "abc" && "Z" < "a" && "" < "\0");
}
