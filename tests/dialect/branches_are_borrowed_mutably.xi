// A `&mut` of a choice is one of the variable that is chosen.
fn inc(x: &mut Int) { x += 1; }
fn main() {
  var a = 1;
  var b = 1;
  inc(if a > 0 { a } else { b });
  let r: &mut Int = match a { 2 => b, _ => a };
  r += 5;
  io.println(a * 10 + b);
}
