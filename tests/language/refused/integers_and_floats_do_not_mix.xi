// error: T001
// message: cannot apply `*` to `Int` and `Float64`
fn main() {
  let n = 2;
  let x = n * 1.5;
}
