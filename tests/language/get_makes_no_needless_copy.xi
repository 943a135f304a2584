// flags: --strict
// max-memory-mb: 100
// What `get` gives is a copy, but one that is only read is never made: a second 64 MB would show.
use xiom.io;

fn first_of(table: &Map[Int, Vec[UInt8]], key: Int) -> Option[UInt8] { Some(table.get(&key)?[0]) }

fn main() {
  var table = Map[Int, Vec[UInt8]].new();
  table.insert(1, [7; 64 << 20]);
  let row = table.get(&1).unwrap();
  io.println(row.len() == table.get(&1).unwrap().len() && table.get(&1).is_some());
  if let Some(bytes) = table.get(&1) { io.println(bytes[5]); }
  match table.get(&1) {
    Some(bytes) => io.println(bytes[6]),
    None => io.println("absent"),
  }
  io.println(first_of(&table, 1));

  var rows = [[1], [2]];
  if let Some(old) = rows.get(0) {
    rows[0].push(5);
    io.println(old);
  }
  match rows.get(1) {
    Some(copy) => {
      copy.push(3);
      rows.push(copy);
    }
    _ => {}
  }
  for n in rows.get(0).unwrap() { rows[0].push(n); }
  io.println(rows);
}
