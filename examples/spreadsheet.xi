// A spreadsheet whose cells are objects behind an interface, and whose observers share one log.
// It is written with `dyn`, `Rc`, `RefCell`, `Weak` and `Drop`, as a user of classes might.
use xiom.cell.Cell;
use xiom.cell.RefCell;
use xiom.io;
use xiom.rc.Rc;
use xiom.rc.Weak;

type Address = { column: Char; row: Int; }

fn Address.to_str(&self) -> Str { self.column.to_str() + self.row.to_str() }

fn at(text: Str) -> Address
  requires: text.len() >= 2
{
  Address{ column: text.char_at(0), row: text[1..].parse_int().unwrap() }
}

enum Fault { DivisionByZero, Circular(Address), NotANumber(Address) } derive[Display]

enum Value { Blank, Number(Float64), Text(Str), Failed(Fault) }

fn Value.to_str(&self) -> Str {
  match self {
    Value.Blank => "",
    Value.Number(number) => number.to_str(),
    Value.Text(text) => text,
    Value.Failed(fault) => "#" + fault.to_str(),
  }
}

interface Formula {
  fn evaluate(&self, sheet: &Sheet) -> Result[Value, Fault];
  fn inputs(&self) -> Vec[Address] { [] }
}

type Literal = { value: Value; }

impl Formula for Literal {
  fn evaluate(&self, sheet: &Sheet) -> Result[Value, Fault] { Ok(self.value) }
}

type Binary = {
  left: Address;
  right: Address;
  apply: fn(Float64, Float64) -> Result[Float64, Fault];
}

impl Formula for Binary {
  fn evaluate(&self, sheet: &Sheet) -> Result[Value, Fault] {
    Ok(Value.Number(self.apply(sheet.number(self.left)?, sheet.number(self.right)?)?))
  }

  fn inputs(&self) -> Vec[Address] { [self.left, self.right] }
}

type Sum = { first: Address; last: Address; }

impl Formula for Sum {
  fn evaluate(&self, sheet: &Sheet) -> Result[Value, Fault] {
    var total = 0.0;
    for address in self.inputs() { total += sheet.number(address)?; }
    Ok(Value.Number(total))
  }

  fn inputs(&self) -> Vec[Address] {
    var all = [];
    for column in self.first.column..=self.last.column {
      for row in self.first.row..=self.last.row { all.push(Address{ column, row }); }
    }
    all
  }
}

/// Wraps any other formula.
type Fallback = { inner: Box[dyn Formula]; otherwise: Value; }

impl Formula for Fallback {
  fn evaluate(&self, sheet: &Sheet) -> Result[Value, Fault] {
    Ok(self.inner.evaluate(sheet).unwrap_or(self.otherwise))
  }

  fn inputs(&self) -> Vec[Address] { self.inner.inputs() }
}

type Entry = {
  formula: Box[dyn Formula];
  cached: RefCell[Option[Value]];
  is_running: Cell[Bool];
}

/// Hears of changes to one cell for as long as somebody holds it.
type Watcher = {
  address: Address;
  log: Rc[RefCell[Vec[Str]]];
  last: RefCell[Value];
}

impl Drop for Watcher {
  fn drop(&mut self) { self.log.borrow_mut().push("no longer watching " + self.address.to_str()); }
}

fn Watcher.notice(&self, value: Value) {
  if *self.last.borrow() == value { return; }
  self.log.borrow_mut().push(self.address.to_str() + " is now " + value.to_str());
  *self.last.borrow_mut() = value;
}

type Sheet = {
  entries: Map[Address, Entry];
  watchers: Vec[Weak[Watcher]];
  log: Rc[RefCell[Vec[Str]]];
  evaluations: Cell[Int];
}

fn Sheet.new() -> Sheet {
  Sheet{ entries: Map.new(), watchers: [], log: Rc.new(RefCell.new([])), evaluations: Cell.new(0) }
}

fn Sheet.value(&self, address: Address) -> Value {
  if !(self.entries.get_ref(&address) is Some(entry)) { return Value.Blank; }
  if *entry.cached.borrow() is Some(known) { return known; }
  if entry.is_running.replace(true) { return Value.Failed(Fault.Circular(address)); }
  defer entry.is_running.set(false);
  self.evaluations.set(self.evaluations.get() + 1);
  let value = entry.formula.evaluate(self).unwrap_or_else(Value.Failed);
  entry.cached.replace(Some(value));
  value
}

fn Sheet.number(&self, address: Address) -> Result[Float64, Fault] {
  match self.value(address) {
    Value.Blank => Ok(0.0),
    Value.Number(number) => Ok(number),
    Value.Text(_) => Err(Fault.NotANumber(address)),
    Value.Failed(fault) => Err(fault),
  }
}

fn Sheet.forget(&self, changed: Address) {
  for (address, entry) in self.entries {
    if entry.formula.inputs().contains(&changed) && entry.cached.borrow_mut().take().is_some() {
      self.forget(address);
    }
  }
}

fn Sheet.set(&mut self, name: Str, formula: impl Formula) {
  let entry = Entry{
    formula: Box.new(formula),
    cached: RefCell.new(None),
    is_running: Cell.new(false),
  };
  self.entries.insert(at(name), entry);
  self.forget(at(name));
  self.watchers.retain(|weak| weak.upgrade().is_some());
  for watcher in self.watchers.iter().filter_map(|weak| weak.upgrade()) {
    watcher.notice(self.value(watcher.address));
  }
}

fn Sheet.watch(&mut self, name: Str) -> Rc[Watcher] {
  let address = at(name);
  let last = RefCell.new(self.value(address));
  let watcher = Rc.new(Watcher{ address, log: self.log.clone(), last });
  self.watchers.push(watcher.downgrade());
  watcher
}

fn Sheet.show(&self, last: Address) {
  for row in 1..=last.row {
    var line = "";
    for column in 'A'..=last.column {
      let text = self.value(Address{ column, row }).to_str();
      line += text + " ".repeat(1.max(9 - text.len()));
    }
    io.println(line.trim_end());
  }
}

fn number(value: Float64) -> Literal { Literal{ value: Value.Number(value) } }

fn text(value: Str) -> Literal { Literal{ value: Value.Text(value) } }

fn product(left: Str, right: Str) -> Binary {
  Binary{ left: at(left), right: at(right), apply: |a, b| Ok(a * b) }
}

fn ratio(left: Str, right: Str) -> Binary {
  let apply = |a, b| if b == 0.0 { Err(Fault.DivisionByZero) } else { Ok(a / b) };
  Binary{ left: at(left), right: at(right), apply }
}

fn main() {
  var sheet = Sheet.new();
  for (index, (item, count, price)) in [("bolts", 12, 0.25), ("planks", 4, 7.5)].iter()
    .enumerate()
  {
    let row = (index + 1).to_str();
    sheet.set("A" + row, text(item));
    sheet.set("B" + row, number(count as Float64));
    sheet.set("C" + row, number(price));
    sheet.set("D" + row, product("B" + row, "C" + row));
  }
  sheet.set("A3", text("total"));
  sheet.set("B3", Sum{ first: at("B1"), last: at("B2") });
  sheet.set("D3", Sum{ first: at("D1"), last: at("D2") });
  sheet.set("C3", Fallback{ inner: Box.new(ratio("D3", "B3")), otherwise: Value.Text("n/a") });
  sheet.show(at("D3"));

  let total = sheet.watch("D3");
  {
    let mean = sheet.watch("C3");
    sheet.set("B1", number(0));
    sheet.set("B2", number(0));
  }
  sheet.set("B2", text("some"));
  sheet.set("B2", product("D3", "C1"));
  sheet.set("B2", number(2));
  for line in sheet.log.borrow() { io.println(line); }
  io.println("evaluations: " + sheet.evaluations.get().to_str());
}
