// error: T001
// error: E002
// A type error in one function does not hide an ownership error in another.
fn wrong() -> Int { "text" }

fn main() -> Int {
  var items = [wrong()];
  let first = &items[0];
  items.push(2);
  *first
}
