// warning: E001
// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Row = { cells: Vec[UInt8]; width: Int; }

fn marked(items: Vec[UInt8], end: Int) -> Vec[UInt8] {
  var changed = items;
  changed[end - 1] += 1;
  changed
}

fn last(items: Vec[UInt8]) -> Int { items[items.len() - 1] }

fn marked_again(items: Vec[UInt8]) -> Vec[UInt8] { marked(items, last(items)) }

fn marked_if(items: Vec[UInt8], end: Option[Int]) -> Option[Vec[UInt8]] {
  Some(marked(items, end?.min(items.len())))
}

fn Row.mark(&mut self) { self.cells = marked(self.cells, self.cells.len()); }

fn narrower(row: Row) -> Row {
  var cells = row.cells;
  cells.pop();
  Row{ cells, width: cells.len() }
}

fn keep(names: Vec[Str], first: Str) -> Str {
  var changed = names;
  changed[0] = "changed";
  first + " " + changed[0]
}

fn keep_with_view(names: Vec[Str], first: &Str) -> Str { keep(names, "") + " " + first }

fn emptied(items: &mut Vec[UInt8]) -> Int {
  items.clear();
  1
}

fn marked_and_emptied(items: &mut Vec[UInt8]) -> Vec[UInt8] { marked(*items, emptied(items)) }

fn main() {
  var items: Vec[UInt8] = [7; 64 << 20];
  items = marked(items, items.len());
  items = marked_again(items);
  items = marked(items, if items.len() > 3 && items[2] > 0 { items[1] as Int + 1 } else { 1 });
  var row = narrower(Row{ cells: marked_if(items, Some(8)).unwrap(), width: 0 });
  row.mark();
  io.println(row.cells[7].to_str() + " " + row.width.to_str());
  others();
}

/// What the later operands give must outlast the change to the first, and a change must not reach it.
fn others() {
  let names = ["first " + "name".repeat(2)];
  io.println(keep(names, names[0]));
  let viewed = ["first " + "view".repeat(2)];
  io.println(keep_with_view(viewed, &viewed[0]));
  assert(marked_if([1], None).is_none());
  var popped: Vec[UInt8] = [1, 2];
  io.println(marked(popped, popped.pop().unwrap()).to_str());
  io.println(marked_and_emptied(&mut popped).to_str());
}
