// flags: --strict
// A global is initialised after those that it uses, through calls too, and starts as zero otherwise.
use xiom.io;

var total = sum_of_parts() + 1;
var parts: Vec[Int] = [first, 20];
var first = "abc".len() * 100;
var names: Vec[Str];
var label: Str;

fn sum_of_parts() -> Int { parts[0] + parts[1] }

fn main() {
  names.push(label + "x");
  io.println(total.to_str() + names[0]);
}
