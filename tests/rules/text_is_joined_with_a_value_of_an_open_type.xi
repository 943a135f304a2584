// The call of `to_str` is still open when the texts are joined.
fn main() {
  var last = None;
  let before = io.args().len().to_str() + " " + last;
  last = Some(2);
  io.println(before + " " + last);
}
