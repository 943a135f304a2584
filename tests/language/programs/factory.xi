// flags: --strict
// A simulation with `dyn` stages, shared cells, resources and worker threads.
use xiom.cell.RefCell;
use xiom.collections.VecDeque;
use xiom.io;
use xiom.rc.Rc;
use xiom.sync.Arc;
use xiom.sync.AtomicInt;
use xiom.sync.Channel;
use xiom.sync.Mutex;
use xiom.thread;

type Part = { serial: Int; weight: Int; marks: Vec[Str]; }

type Journal = Rc[RefCell[Vec[Str]]];

fn write(journal: &Journal, entry: Str) { journal.borrow_mut().push(entry); }

interface Stage {
  fn name(&self) -> Str;
  fn work(&mut self, part: Part) -> Option[Part];
  fn summary(&self) -> Str { self.name() + " is idle" }
}

type Polisher = { wear: Int; }

impl Stage for Polisher {
  fn name(&self) -> Str { "polisher" }

  fn work(&mut self, part: Part) -> Option[Part] {
    self.wear += 1;
    part.weight -= 1;
    part.marks.push("polished");
    Some(part)
  }

  fn summary(&self) -> Str { "polisher wear " + self.wear.to_str() }
}

type Inspector = { limit: Int; rejected: Vec[Part]; journal: Journal; }

impl Stage for Inspector {
  fn name(&self) -> Str { "inspector" }

  fn work(&mut self, part: Part) -> Option[Part] {
    if part.weight <= self.limit { return Some(part); }
    write(&self.journal, "rejected " + part.serial.to_str());
    self.rejected.push(part);
    None
  }
}

impl Drop for Inspector {
  fn drop(&mut self) { write(&self.journal, "scrapped " + self.rejected.len().to_str()); }
}

type Stamp[F] = { text: F; }

fn Stamp[F].name(&self) -> Str { "stamp" }

fn Stamp[F].work(&mut self, part: Part) -> Option[Part] {
  part.marks.push(self.text(part.serial));
  Some(part)
}

type Line = { stages: Vec[Box[dyn Stage]]; waiting: VecDeque[Part]; }

fn Line.run(&mut self) -> Vec[Part] {
  var finished = Vec.new();
  @parts: while let Some(first) = self.waiting.pop_front() {
    var part = first;
    for stage in &mut self.stages {
      match stage.work(part) {
        Some(worked) => part = worked,
        None => continue @parts,
      }
    }
    finished.push(part);
  }
  finished
}

type Shift = { name: Str; journal: Journal; }

fn Shift.start(name: Str, journal: &Journal) -> Shift {
  write(journal, name + " starts");
  Shift{ name, journal: journal.clone() }
}

impl Drop for Shift {
  fn drop(&mut self) { write(&self.journal, self.name + " ends"); }
}

fn produce(journal: &Journal, count: Int) -> Result[Vec[Part], Str]
  requires: count >= 0
{
  let shift = Shift.start("day", journal);
  defer write(journal, "lights off");
  let prefix = "#";
  let label: fn(Int) -> Str = |serial| prefix + serial.to_str();
  var line = Line{
    stages: [
      Box.new(Polisher{ wear: 0 }),
      Box.new(Inspector{ limit: 12, rejected: [], journal: journal.clone() }),
      Box.new(Stamp{ text: label }),
    ],
    waiting: VecDeque.new(),
  };
  if count == 0 { return Err("nothing to make"); }
  for serial in 1..=count {
    line.waiting.push_back(Part{ serial, weight: 10 + serial * 7 % 5, marks: [] });
  }
  let parts = line.run();
  for stage in line.stages { io.println(stage.summary()); }
  Ok(parts)
}

enum Order { Pack(Part), Stop }

type Ledger = { boxes: Map[Int, Int]; heaviest: Option[(Int, Int)]; }

fn Ledger.record(&mut self, part: &Part) {
  *self.boxes.get_or_insert(part.weight, 0) += 1;
  let entry = (part.weight, part.serial);
  if !(self.heaviest is Some(best) && best > entry) { self.heaviest = Some(entry); }
}

var PACKED = AtomicInt.new(0);

fn pack(orders: &Channel[Order], ledger: &Mutex[Ledger]) -> Int {
  var weight = 0;
  while let Some(Order.Pack(part)) = orders.recv() {
    ledger.lock().record(&part);
    PACKED.fetch_add(1);
    weight += part.weight;
  }
  weight
}

fn ship(parts: Vec[Part], workers: Int) {
  let orders = Channel[Order].bounded(2);
  let ledger = Arc.new(Mutex.new(Ledger{ boxes: Map.new(), heaviest: None }));
  var handles = Vec.new();
  for _ in 0..workers { handles.push(thread.spawn(|| pack(&orders, &ledger))); }
  for part in parts { orders.send(Order.Pack(part)); }
  for _ in 0..workers { orders.send(Order.Stop); }
  var total = 0;
  while let Some(handle) = handles.pop() { total += handle.join().unwrap(); }
  let books = ledger.lock();
  var weights = books.boxes.keys();
  weights.sort();
  for weight in weights { io.print(weight.to_str() + "x" + books.boxes[weight].to_str() + " "); }
  io.println("= " + total.to_str() + " in " + PACKED.load().to_str());
  io.println(books.heaviest);
}

fn checksum(parts: &Vec[Part]) -> Int {
  let sums = thread.parallel_map(parts, parts.len(), |all, index| {
    all[index].marks.join("").len() * all[index].serial
  });
  sums.iter().sum()
}

fn main() -> Result[(), Str] {
  let journal: Journal = Rc.new(RefCell.new([]));
  let parts = produce(&journal, 10)?;
  io.println(parts[0].marks);
  io.println(checksum(&parts));
  ship(parts, 3);
  io.println(produce(&journal, 0).unwrap_err());
  io.println(journal.borrow().join("; "));
  Ok(())
}
