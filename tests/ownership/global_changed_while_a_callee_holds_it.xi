// error: E002
// A callee that is lent a global cannot also reach it by name.
var items: Vec[Int] = [1];
fn spoil(first: &Int) -> Int {
  items.clear();
  *first
}
fn main() -> Int { spoil(&items[0]) }
