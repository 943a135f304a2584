// error: E002
// A result that borrows a global keeps it from changing.
var names: Vec[Str] = ["a"];
fn first() -> &Str { &names[0] }
fn reset() { names.clear(); }
fn main() -> Int {
  let r = first();
  reset();
  r.len()
}
