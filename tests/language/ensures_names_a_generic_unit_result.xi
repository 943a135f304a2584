// `result` is known in each instance of a generic function, also in one that returns `()`.
fn same[T](value: T) -> T
  ensures: result == value
{
  value
}

fn require_positive(result: Int)
  ensures: result > 0
{}

fn main() {
  same(());
  require_positive(same(3));
}
