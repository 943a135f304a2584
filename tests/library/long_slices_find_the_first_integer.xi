// Long slices of integers are searched a block at a time.
fn check[T]() {
  for length in 0..200 {
    var items = Vec[T].filled(length, 1);
    assert(items.index_of(&(2 as T)).is_none());
    for place in (0..length).rev() {
      items[place] = 2;
      assert(items.index_of(&(2 as T)) == Some(place));
    }
  }
}

fn main() {
  check[Int]();
  check[UInt]();
  check[Int32]();
}
