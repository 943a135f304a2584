// error: E003
// message: a view of a captured variable cannot be given to `Vec.push`
fn main() {
  let row = [1];
  let count = || {
    var firsts: Vec[&Int] = [];
    firsts.push(&row[0]);
    firsts.len()
  };
  count();
}
