// Shadowing, every source of a `for`, `?`, `defer` and indexing.
use xiom.io;

type Countdown = { left: Int; }
type Grid = { cells: Vec[Vec[Int]]; }
type Noisy = { name: Str; }
enum Fault { Parse(Str), Code(Int) } derive[Display]

impl Drop for Noisy { fn drop(&mut self) { io.println("drop " + self.name); } }
fn Countdown.next(&mut self) -> Option[Int] {
  self.left -= 1;
  if self.left < 0 { None } else { Some(self.left) }
}
fn Grid.index(&self, at: (Int, Int)) -> &Int { &self.cells[at.0][at.1] }
fn Grid.index_mut(&mut self, at: (Int, Int)) -> &mut Int { &mut self.cells[at.0][at.1] }
fn Fault.from(text: Str) -> Fault { Parse(text) }

fn count[C](source: C) -> Int {
  var total = 0;
  for _ in source { total += 1; }
  total
}
fn halve(n: Int) -> Result[Int, Str] { if n % 2 == 0 { Ok(n / 2) } else { Err("odd") } }
fn quarter(n: Int) -> Result[Int, Fault] { Ok(halve(halve(n)?)?) }
fn eighth(n: Int) -> Result[Int, Str] { halve(quarter(n)?) }
fn noted(text: Str) -> Int {
  io.println(text);
  1
}
fn set(target: &mut Int, items: Slice[Int]) {
  let (borrow, view) = (target, items);
  *borrow = 1;
  view[0] = 2;
}

fn deferring(fails: Bool) -> Option[Int] {
  let local = Noisy{ name: "local" };
  var seen = "early";
  defer io.println("second, " + seen);
  defer { io.println("first"); }
  seen = "late";
  for i in 0..3 {
    defer noted("turn " + i);
    if i == 0 { continue; }
    break;
  }
  (if fails { None } else { Some(0) })?;
  Some(noted("value"))
}

fn main() {
  let n = 1;
  let n = n + 0.5 as Int + 1;
  {
    let n = "inner";
    assert(n.len() == 5);
  }
  var total = 0;
  for i in 0..n {
    i *= 10;
    total += i;
  }
  assert(total == 10);

  let fixed: [2]Int = [1, 2];
  var (set_of, map) = (Set.new(), Map.new());
  set_of.insert(1);
  map.insert("k", [1]);
  assert(count(0..3) + count(1..=2) + count(range(0, 2)) + count([1]) + count(fixed) == 10);
  assert(count(fixed.slice(0, 1)) + count(&set_of) + count(&map) + count("aé") == 5);
  assert(count(Countdown{ left: 3 }) + count(Box.new([1])) + count(3..0) == 4);
  for (key, values) in &mut map { values.push(key.len()); }
  for (_, values) in map { for value in values { total += value; } }
  var rows = [[1], [2]];
  for row in &mut rows { for cell in &mut row { cell += 1; } }
  assert(total == 12 && rows == [[2], [3]] && map.len() == 1);

  assert(eighth(8) == Ok(1) && eighth(2) == Err("Parse(odd)") && quarter(1) == Err(Parse("odd")));
  let inner = |n: Int| -> Result[Int, Str] { Ok(halve(n)? + 1) };
  assert(inner(1).is_err() && inner(2) == Ok(2));
  deferring(false);
  deferring(true);

  var grid = Grid{ cells: [[1, 2]] };
  grid[(0, 1)] += 5;
  set(&mut grid[(0, 0)], &mut rows[0]);
  assert(grid[(0, 1)] == 7 && grid[(0, 0)] == 1 && rows[0][0] == 2);
}
