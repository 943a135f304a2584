// error: T001
// message: cannot be indexed
fn main() {
  let ages = Map[Str, Int].new();
  let first = ages.len[0];
}
