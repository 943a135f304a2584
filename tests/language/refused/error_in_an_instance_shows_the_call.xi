// error: T001
// message: cannot apply `-` to `Str` and `Str`
fn difference[T](a: T, b: T) -> T { a - b }

fn main() {
  difference(2, 1);
  difference("a", "b");
}
