// max-memory-mb: 100
// A second 64 MB would show.
use xiom.collections.BTreeMap;
use xiom.collections.VecDeque;
use xiom.sync.Mutex;

type Bytes = Vec[UInt8];
type Page = { bytes: Bytes; reads: Int; }
type Store = { table: Map[(Int, Char), Bytes]; edits: Int; }
type Machine = { pages: Vec[Page]; stack: Vec[Int]; }
type Shelf = { page: Page; spare: Option[Bytes]; }

fn large() -> Bytes { [0; 64 << 20] }

fn Store.edit(&mut self, row: Int) -> Option[Int] {
  var bytes = self.table.get((row, 'a'))?;
  bytes[0] += 1;
  self.edits += 1;
  self.table.insert((row, 'a'), bytes);
  Some(self.edits)
}

fn tested_first(table: &mut Map[Str, Bytes], names: &Vec[Str]) {
  var bytes: Bytes = [];
  if table.contains(names[0]) { bytes = table.get(names[0]).unwrap(); }
  bytes[0] += 1;
  table.insert(names[0], bytes);
}

fn tested_after(table: &mut Map[Str, Bytes], name: Str) {
  let found = table.get(name);
  if found.is_some {
    var bytes = found.value;
    bytes[0] += 1;
    table.insert(name.clone(), bytes);
  }
  let again = table.get(name);
  if again.is_none {
    table.insert(name, []);
  } else {
    var bytes = again.value;
    bytes[0] += 1;
    table.insert(name, bytes);
  }
  let last = table.get(name);
  if last.is_none { return; }
  var bytes = last.value;
  bytes[0] += 1;
  table.insert(name, bytes);
}

fn maps() {
  var table = Map[Str, Bytes].new();
  table.insert("a", large());
  tested_first(&mut table, &["a"]);
  tested_after(&mut table, "a");
  var bytes = table.get_or("a", []);
  bytes[0] += 1;
  table.insert("a", bytes);
  var again = table["a"];
  again[1] += 1;
  table["a"] = again;
  var store = Store{ table: Map.new(), edits: 0 };
  store.table.insert((1, 'a'), table.remove("a").unwrap());
  assert(store.edit(1) == Some(1) && store.edit(2).is_none() && store.table[(1, 'a')][0] == 6);
}

fn other_containers() {
  var ordered = BTreeMap[Int, VecDeque[Bytes]].new();
  ordered.get_or_insert(1, VecDeque.new()).push_back(large());
  var queue = ordered.get(1).unwrap();
  queue.push_back([1]);
  ordered.insert(1, queue);
  assert(ordered[1].len() == 2);
  let lock = Mutex.new(ordered[1].pop_front().unwrap());
  var guard = lock.lock();
  var bytes = guard.get();
  bytes[0] = 3;
  guard.set(bytes);
  assert(guard[0] == 3);
}

fn Machine.push(&mut self, number: Int) { self.stack.push(number); }

fn Machine.push_twice(&mut self, number: Int) { for _ in 0..2 { self.push(number); } }

fn Machine.step(&mut self) -> Int {
  let page = self.pages[0];
  self.push_twice(page.bytes[0]);
  self.push(page.bytes.len());
  self.pages[0].reads = page.reads + 1;
  page.reads
}

fn Shelf.shift(&mut self) {
  var bytes = self.page.bytes;
  bytes[0] += 1;
  self.page = Page{ bytes: [], reads: self.page.reads + 1 };
  self.spare = Some(bytes);
  var again = self.spare.unwrap();
  again[0] += 1;
  self.spare = Some(again);
}

fn fields() {
  var machine = Machine{ pages: [Page{ bytes: large(), reads: 4 }], stack: [] };
  assert(machine.step() == 4 && machine.stack == [0, 0, 64 << 20]);
  var shelf = Shelf{ page: machine.pages.pop().unwrap(), spare: None };
  shelf.shift();
  assert(shelf.page.reads == 6 && shelf.spare.unwrap()[0] == 2);
}

fn main() {
  maps();
  other_containers();
  fields();
}
