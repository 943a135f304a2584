// error: E003
// The closure has its own copy of `rows`, which ends inside the library's function.
fn main() {
  let rows = [5];
  let borrows = (0..2).map(|_| &rows).collect();
}
