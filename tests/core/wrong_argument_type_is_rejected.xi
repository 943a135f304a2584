// stage0
// error: T001
// A Str given for an Int parameter is a type error.
fn double(n: Int) -> Int { n * 2 }

fn main() -> Int {
  let text = "21";
  return double(text);
}
