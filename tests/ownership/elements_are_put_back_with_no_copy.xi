// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

fn main() {
  var table = Map[Int, Vec[UInt8]].new();
  let key = 1;
  table.insert(key, [7; 64 << 20]);
  var row = table.get(&key).unwrap();
  row[0] += 1;
  table.insert(key, row);
  match table.get(&key) {
    Some(found) => {
      found[0] += 1;
      table.insert(key, found);
    }
    None => {}
  }
  var indexed = table[key];
  indexed[3] += 1;
  table[key] = indexed;
  assert(table[key][3] == 8);
  for each in table.values() { assert(each[0] == 9); }
  let read = table.get(&key).unwrap_or(Vec[UInt8].new());
  io.println(read[0] + table.get_or(&key, [])[1] + table.values[0][2]);

  var rows = [table.remove(&key).unwrap(), []];
  var first = rows.get(0).unwrap();
  first[0] += 1;
  rows.set(0, first);
  var again = rows[0];
  again[0] += 1;
  rows.set(0, again);
  let at = rows.len() - 2;
  var once_more = rows[at * 2];
  once_more[1] = 0;
  rows[at * 2] = once_more;
  let kept = rows[at];
  rows[at] = rows[at + 1];
  rows[at + 1] = kept;
  io.println(rows[1][0]);
}
