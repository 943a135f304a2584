// warning: E001
// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

fn main() {
  var rows = Vec[Vec[UInt8]].new();
  rows.push([1]);
  rows.push([7; 64 << 20]);
  var longest = Vec[UInt8].new();
  var found: Option[Vec[UInt8]] = None;
  for row in rows {
    if row.len() > longest.len() {
      longest = row;
      found = Some(row);
    }
  }
  io.println(longest[1] + found.unwrap()[2]);
  others();
}

/// Each of these is read after its source has gone.
fn others() {
  var rows = [[1], [2]];
  var earlier = rows[0];
  var later = rows[0];
  later = rows[1];
  earlier = later;
  io.println(later[0]);
  var first = rows[1];
  first = rows[0];
  let copy = first;
  io.println(first[0]);
  rows.clear();
  io.println(earlier[0] + copy[0]);
}
