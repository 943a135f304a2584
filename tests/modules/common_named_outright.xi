// Importing `xiom.common` brings in what would otherwise be loaded along with it.
use xiom.common;
use xiom.io;

fn main() {
  var wide: Int128 = 1 << 100;
  if !file_exists("absent") { wide /= 1 << 98; }
  println(wide as Int);
}
