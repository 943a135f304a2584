// `*n@pre` is what `n` referred to on entry.
fn bump(n: &mut Int)
  ensures: *n == *n@pre + 1
{
  *n += 1;
}
fn main() {
  var n = 1;
  bump(&mut n);
  io.println(n);
}
