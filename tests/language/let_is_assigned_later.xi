// flags: --strict
// A `let` with no value is assigned once, a `var` starts as zero, and special words are names too.
use xiom.io;

type Shape = { sides: Int; label: Str; corners: [2]Float64; next: Option[Int]; }

fn main() {
  let result: Int;
  if "x".len() == 1 { result = 4; } else { result = 5; }
  var blank: Shape;
  let ptr = result + blank.sides;
  let loop = ptr + blank.label.len();
  let checked = loop * 2;
  io.println(checked);
  io.println(blank.next.is_none() && blank.corners[1] == 0.0);
  let checked = "shadowed";
  io.println(checked);
}
