use xiom.async;
use xiom.io;

var ITEMS: Vec[Int] = [1];
var ROWS: Vec[Vec[Int]] = [[1]];
var GROUPS: Map[Str, Vec[Int]] = Map.new();

type Witness = { id: Int; }

impl Drop for Witness {
  fn drop(&mut self) { io.println(ITEMS); }
}

fn total() -> Int { ITEMS.len() + ROWS[0].len() + GROUPS["a"].len() }

fn grown(items: Vec[Int]) -> Vec[Int] {
  var changed = items;
  changed.push(ITEMS.len());
  changed
}

fn cleared() -> Int {
  ITEMS.clear();
  9
}

fn with(items: Vec[Int], item: Int) -> Vec[Int] {
  var changed = items;
  changed.push(item);
  changed
}

fn add_unless(stops: Bool) {
  var items = ITEMS;
  items.push(0);
  if stops { return; }
  ITEMS = items;
}

fn add_through(count: fn() -> Int) {
  var items = ITEMS;
  items.push(count());
  ITEMS = items;
}

fn add_past_a_drop() {
  var items = ITEMS;
  { let witness = Witness{ id: 1 }; }
  items.push(0);
  ITEMS = items;
}

fn add_past_a_turn() {
  var items = ITEMS;
  async.yield_now();
  items.push(0);
  ITEMS = items;
}

fn main() {
  GROUPS.insert("a", [1]);
  ITEMS = grown(ITEMS);
  add_unless(true);
  add_through(total);
  add_past_a_drop();
  var row = ROWS[0];
  row.push(total());
  ROWS[0] = row;
  var group = GROUPS.get("a").unwrap();
  group.push(total());
  GROUPS.insert("a", group);
  io.println(ROWS[0][1] + GROUPS["a"][1]);
  ITEMS = with(ITEMS, cleared());
  async.spawn(fn() { add_past_a_turn(); });
  async.spawn(fn() { io.println(ITEMS); });
  async.run();
}
