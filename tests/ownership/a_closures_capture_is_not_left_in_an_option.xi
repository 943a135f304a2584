// error: E003
fn main() {
  let rows = [5];
  var slot: Option[&Vec[Int]] = None;
  slot.get_or_insert_with(|| &rows);
}
