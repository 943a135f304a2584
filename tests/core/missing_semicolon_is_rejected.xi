// stage0
// error: P001
// A missing `;` between two statements is a syntax error, with no other error after it.
fn main() -> Int {
  let width = 6
  let height = 7;
  return width * height;
}
