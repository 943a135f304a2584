// error: E002
// The elements of a slice keep their own borrows.
fn first(all: Slice[&Int]) -> &Int { all[0] }
fn main() -> Int {
  var v = [1];
  let all: [1]&Int = [&v[0]];
  let r = first(&all);
  v.clear();
  *r
}
