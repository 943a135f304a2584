// max-memory-mb: 100
// A second 64 MB would show.
use xiom.io;

type Page = { title: Str; bytes: Vec[UInt8]; }

interface Reader { fn read(&self, page: Page) -> Int; }

type Counter = { extra: Int; }

fn Counter.read(&self, page: Page) -> Int { page.bytes.len() + self.extra }

fn title_of(page: Page) -> Str { page.title }

fn first_byte(page: Page) -> UInt8 { page.bytes[0] }

fn size(items: Vec[Int]) -> Int { items.len() }

fn grown_size(mut items: Vec[Int]) -> Int {
  items.extend([0; 100]);
  items.len()
}

var ROWS: Vec[Vec[Str]] = [];

fn first_after_clearing(row: Vec[Str]) -> Str {
  ROWS.clear();
  row[0]
}

fn main() {
  let pages = [Page{ title: "one", bytes: [7; 64 << 20] }];
  let reader: Box[dyn Reader] = Box.new(Counter{ extra: 1 });
  io.println(reader.read(pages[0]));
  io.println(title_of(pages[0]));
  let offset: UInt8 = 2;
  let readers: Vec[fn(Page) -> UInt8] = [first_byte, |page| page.bytes[1] + offset];
  for read in readers { io.println(read(pages[0])); }

  // One target that keeps its argument makes every call of the type give one.
  let rows = [[1, 2]];
  let measures: Vec[fn(Vec[Int]) -> Int] = [size, grown_size, size];
  for measure in measures { io.println(measure(rows[0])); }

  ROWS.push(["a".repeat(3)]);
  let takers: Vec[fn(Vec[Str]) -> Str] = [first_after_clearing];
  io.println(takers[0](ROWS[0]));
}
