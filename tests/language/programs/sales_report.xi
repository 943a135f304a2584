// flags: --strict
// A report made with closures, iterator chains and functions that return functions.
use xiom.io;

const DATA: Str = "date,region,item,count,price
2024-01-03,north,bolt,120,0.25
2024-01-03,south,nut,300,0.1
2024-01-04,north,gear,4,12.5
2024-02-01,east,bolt,80,0.25
2024-02-02,south,gear,x,12.5
2024-02-09,south,gear,6,12.5
2024-03-15,north,nut,50,0.1
2024-03-15,west
2024-03-20,east,belt,2,30";

enum Region { North, South, East } derive[Eq, Ord, Hash, Display]

type Date = { year: Int; month: Int; day: Int; } derive[Eq, Ord]

type Sale = { date: Date; region: Region; item: Str; count: Int; price: Float64; }

fn Sale.revenue(&self) -> Float64 { self.count as Float64 * self.price }

fn Region.parse(text: Str) -> Option[Region] {
  [Region.North, Region.South, Region.East].iter().find(|region| region.to_str().to_lower() == text)
}

fn Date.parse(text: Str) -> Result[Date, Str] {
  let parts = text.split("-").iter().filter_map(|part| part.parse_int().ok()).collect();
  if parts.len() != 3 { return Err("bad date " + text); }
  Ok(Date{ year: parts[0], month: parts[1], day: parts[2] })
}

fn Sale.parse(line: Str) -> Result[Sale, Str] {
  let cells = line.split(",");
  if cells.len() != 5 { return Err(cells.len().to_str() + " cells"); }
  Ok(Sale{
    region: Region.parse(cells[1]).ok_or("bad region")?,
    date: Date.parse(cells[0])?,
    item: cells[2],
    count: cells[3].parse_int().map_err(|_| "bad count " + cells[3])?,
    price: cells[4].parse_float()?,
  })
}

fn group_by[T, K](items: Slice[T], key: impl fn(&T) -> K) -> Map[K, Vec[T]] {
  var groups = Map.new();
  for item in items { groups.get_or_insert(key(&item), Vec.new()).push(item); }
  groups
}

fn map_values[K, V, U](source: &Map[K, V], convert: impl fn(&V) -> U) -> Map[K, U] {
  var converted = Map.new();
  for (key, value) in source { converted.insert(key, convert(&value)); }
  converted
}

type Test[T] = fn(&T) -> Bool;

fn both[T](first: Test[T], second: Test[T]) -> Test[T] { |value| first(value) && second(value) }

fn opposite[T](test: Test[T]) -> Test[T] { |value| !test(value) }

fn in_region(region: Region) -> Test[Sale] { |sale| sale.region == region }

fn since(date: Date) -> Test[Sale] { |sale| sale.date >= date }

fn pipeline[T](steps: Vec[fn(T) -> T]) -> fn(T) -> T {
  |start| steps.iter().fold(start, |value, step| step(value))
}

fn counter(step: Int) -> fn() -> Int {
  var total = 0;
  fn() -> Int {
    total += step;
    total
  }
}

type Summary = { count: Int; total: Float64; largest: Float64; } derive[Display]

fn Summary.of(sales: &Vec[Sale]) -> Summary {
  sales.iter().map(|sale| sale.revenue()).fold(
    Summary{ count: 0, total: 0, largest: 0 },
    |sofar, amount| Summary{
      count: sofar.count + 1,
      total: sofar.total + amount,
      largest: sofar.largest.max(amount),
    },
  )
}

type Fibonacci = { current: Int; following: Int; }

fn Fibonacci.next(&mut self) -> Option[Int] {
  let value = self.current;
  self.current = self.following;
  self.following += value;
  Some(value)
}

type Windows[T] = { items: Slice[T]; width: Int; start: Int; }

fn Windows[T].next(&mut self) -> Option[Slice[T]] {
  if self.start + self.width > self.items.len() { return None; }
  self.start += 1;
  Some(self.items.slice(self.start - 1, self.start - 1 + self.width))
}

fn load() -> Vec[Sale] {
  var sales = Vec.new();
  for (number, line) in DATA.lines().iter().enumerate().skip(1) {
    match Sale.parse(line) {
      Ok(sale) => sales.push(sale),
      Err(problem) => io.println("line " + (number + 1).to_str() + ": " + problem),
    }
  }
  sales
}

fn by_region(sales: &Vec[Sale]) {
  let summaries = map_values(&group_by(sales, |sale| sale.region), Summary.of);
  var regions = summaries.keys();
  regions.sort();
  for region in regions { io.println(region.to_str() + " " + summaries[region].to_str()); }
}

fn by_month(sales: &Vec[Sale]) {
  let totals = group_by(sales, |sale| (sale.date.year, sale.date.month))
    .values()
    .iter()
    .map(|month| month.iter().map(|sale| sale.revenue()).sum())
    .collect();
  io.println(totals);
  for pair in (Windows{ items: totals.as_slice(), width: 2, start: 0 }) {
    io.print((pair[1] - pair[0]).to_str() + " ");
  }
  io.println("change");
}

fn rankings(sales: &Vec[Sale]) {
  var items = map_values(&group_by(sales, |sale| sale.item), |group| {
    group.iter().map(|sale| sale.count).sum()
  }).iter().collect();
  items.sort_by(|a, b| if a.1 == b.1 { a.0.compare(&b.0) } else { b.1 - a.1 });
  let lines = (1..100).zip(items.iter()).take(3).map(|entry| {
    let (rank, (item, count)) = entry;
    rank.to_str() + ". " + item + " x" + count.to_str()
  });
  io.println(lines.join("; "));
  let (cheap, dear) = sales.iter().partition(|sale| sale.price < 1.0);
  io.println(cheap.len().to_str() + " cheap, " + dear.len().to_str() + " dear");
}

fn filters(sales: &Vec[Sale]) {
  let february = Date{ year: 2024, month: 2, day: 1 };
  let tests = [
    ("north", in_region(Region.North)),
    ("recent elsewhere", both(opposite(in_region(Region.North)), since(february))),
  ];
  for (name, test) in tests {
    let chosen = sales.iter().filter(test).map(|sale| sale.item);
    io.println(name + ": " + chosen.join(" "));
  }
}

fn functions() {
  let suffix = "!";
  let shout = pipeline[Str]([|text| text.trim(), |text| text.to_upper(), |text| text + suffix]);
  io.println(shout("  done "));
  var tens = counter(10);
  tens();
  var copy = tens;
  tens();
  io.println(tens().to_str() + " " + copy().to_str());
  let evens = Fibonacci{ current: 1, following: 1 }.filter(|n| n % 2 == 0).take_while(|n| n < 200);
  io.println(evens.collect());
}

fn main() {
  let sales = load();
  by_region(&sales);
  by_month(&sales);
  rankings(&sales);
  filters(&sales);
  functions();
}
