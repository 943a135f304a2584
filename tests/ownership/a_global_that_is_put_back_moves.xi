// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Log = { bytes: Vec[UInt8]; }

var BYTES: Vec[UInt8] = [];
var LOG: Log = Log{ bytes: [] };
var ROWS: Vec[Vec[UInt8]] = [];
var GROUPS: Map[Str, Vec[UInt8]] = Map.new();

fn marked(items: Vec[UInt8], end: Int) -> Vec[UInt8] {
  var changed = items;
  changed[end - 1] += 1;
  changed
}

fn Log.marked(&self) -> Log { Log{ bytes: marked(self.bytes, 1) } }

fn size() -> Int { BYTES.len() }

fn main() {
  BYTES = [7; 64 << 20];
  BYTES = marked(BYTES, 1);
  BYTES = marked(BYTES, size());
  mem.swap(&mut BYTES, &mut LOG.bytes);
  LOG = LOG.marked();
  var bytes = LOG.bytes;
  bytes[0] += 1;
  LOG.bytes = bytes;
  ROWS.push(mem.replace(&mut LOG.bytes, []));
  var row = ROWS[0];
  row[0] += 1;
  ROWS[0] = row;
  GROUPS.insert("all", ROWS.pop().unwrap());
  var group = GROUPS.get("all").unwrap();
  group[0] += 1;
  GROUPS.insert("all", group);
  io.println(GROUPS["all"][0]);
}
