// The `heap` build finds a block that is freed with another size than it was given.
fn main() {
  var made = 0;
  unsafe { made += [Box.new(()), Box.new(())].len(); }
  assert(made == 2);
}
