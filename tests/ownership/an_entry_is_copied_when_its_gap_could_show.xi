// Each function nearly has the form in which a value is moved out and put back.
use xiom.cell.RefCell;
use xiom.ptr;

type Table = Map[Int, Vec[Int]];
type Cursor = { key: &mut Int; }
type Checked = { table: Table; edits: Int; invariant: table[0].len() > 0; }
type Pair = { first: Vec[Int]; second: Vec[Int]; }
type Holder = { pair: Option[Pair]; rows: Vec[Vec[Int]]; log: Vec[Int]; }

enum Side { Left(row: Vec[Int]), Right(row: Vec[Int]), Both(row: Vec[Int]) }

fn table() -> Table {
  var made = Table.new();
  made.insert(0, [1]);
  made
}

fn keeps_its_row(edit: impl fn(&mut Table)) {
  var edited = table();
  edit(&mut edited);
  assert(edited[0] == [1]);
}

fn advance(cursor: Cursor) { *cursor.key += 1; }

fn by_a_cursor(table: &mut Table, cursor: Cursor) {
  let row = table.get(*cursor.key).unwrap();
  advance(cursor);
  table.insert(*cursor.key, row);
}

fn raise(keys: Slice[Int]) { keys[0] += 1; }

fn by_a_slice(table: &mut Table, keys: Slice[Int]) {
  let row = table.get(keys[0]).unwrap();
  raise(keys);
  table.insert(keys[0], row);
}

fn raise_raw(key: *Int)
  requires: key != null
{
  unsafe { *key += 1; }
}

fn by_a_pointer(table: &mut Table) {
  var key = 0;
  let pointer = ptr.from_mut(&mut key);
  let row = table.get(key).unwrap();
  raise_raw(pointer);
  table.insert(key, row);
}

fn tested_too_late(table: &mut Table) {
  var found = table.get(0);
  found.take();
  if found.is_none() { return; }
  table.insert(0, found.unwrap());
}

fn tested_in_a_loop(table: &mut Table) {
  var found = table.get(0);
  for _ in 0..2 {
    if found.is_none() { return; }
    found.take();
  }
  table.insert(0, []);
}

fn left_by_a_guard(table: &mut Table) {
  let row = match table.get(0) {
    Some(long) if long.len() > 1 => long,
    _ => return,
  };
  table.insert(0, row);
}

fn beside_an_invariant() {
  var checked = Checked{ table: table(), edits: 0 };
  let row = checked.table.get(0).unwrap();
  checked.edits = 1;
  checked.table.insert(0, row);
}

fn one_variant_of_a_cell() {
  let cell = RefCell.new(Side.Both([1]));
  var access = cell.borrow_mut();
  match access.get() {
    Side.Right(row) => { access.set(Side.Left(row)); }
    _ => {}
  }
  assert(access.get() == Side.Both([1]));
}

fn Holder.note(&mut self, resets: Bool) {
  self.log.push(1);
  if resets { self.reset(); }
}

fn Holder.reset(&mut self) { self.rows = [[9]]; }

fn Holder.exercise(&mut self) {
  let row = self.rows[0];
  self.note(true);
  assert(row == [1]);
  // The option keeps its tag in `first`.
  var first = self.pair.unwrap().first;
  first.push(4);
  self.pair = Some(Pair{ first, second: [] });
  assert(self.pair.unwrap().first == [2, 4]);
}

var SHARED: Table = table();

fn shared_row() -> Vec[Int] { SHARED[0] }

fn seen_by_a_callee() {
  match SHARED.get(0) {
    None => { SHARED.insert(0, []); }
    Some(row) => {
      assert(shared_row() == [1]);
      SHARED.insert(0, row);
    }
  }
  let row = SHARED.get(0).unwrap();
  assert(SHARED.len() == 1 && shared_row() == [1]);
  SHARED.insert(0, row);
}

fn main() {
  seen_by_a_callee();
  keeps_its_row(|table| { var key = 0; by_a_cursor(table, Cursor{ key: &mut key }); });
  keeps_its_row(|table| { var keys = [0]; by_a_slice(table, keys.as_mut_slice()); });
  keeps_its_row(by_a_pointer);
  keeps_its_row(tested_too_late);
  keeps_its_row(tested_in_a_loop);
  keeps_its_row(left_by_a_guard);
  beside_an_invariant();
  one_variant_of_a_cell();
  var holder = Holder{ pair: Some(Pair{ first: [2], second: [3] }), rows: [[1]], log: [] };
  holder.exercise();
}
