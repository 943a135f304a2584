// flags: --strict
// Contracts that hold, and those whose violation is returned, so that one run sees many.
type Checked = Result[Int, ContractViolation];
type Span[T] = { low: T; high: T; invariant: low <= high; invariant: width() < 100; }
type Account = { balance: Int; history: Vec[Int]; invariant: history.all(|n| n <= balance); }

var calls = 0;

fn Span[T].width(&self) -> T { self.high - self.low }
fn Span[T].shift(&mut self, by: T) {
  self.low += by;
  self.high += by;
}
fn counted(n: Int) -> Int
  requires: n > 100
{
  calls += 1;
  n
}
fn clause_of(outcome: Checked) -> Str {
  if outcome is Err(violation) { violation.contract } else { "" }
}

fn divide(a: Int, b: Int) -> Checked
  requires: b != 0, a >= 0 => a / b >= 0 => b > 0
  ensures: result is Ok => result * b <= a && result.abs() >= 0
{
  let b = 1;
  if a == 7 { return Ok(9); }
  Ok(a / b / 5)
}
fn lazily(items: &Vec[Int]) -> Int
  requires: !items.is_empty() => items[0] > 0, counted(1) == 1
  requires: items.is_sorted(), !items.contains(7), items.none(|n| n < 0), items.len() < 9
  ensures: result > 0 => items.any(|n| n == result)
{
  items.last().unwrap_or(0)
}
fn append[T](items: &mut Vec[T], item: T) -> Option[Str]
  ensures: items@pre.len() + 1 == items.len(), items.len() > items.len()@pre
  ensures: result is Some => result.len() == 2, result is Some(text) => text == "ok"
{
  items.push(item);
  Some("ok")
}
/// Grouped to the left, this clause would be false.
fn chained(no: Bool) -> Checked
  requires: no => no => no
{
  Ok(0)
}

fn decrement(n: Int) -> Int
  ensures: result == n@pre - 1
{
  n -= 1;
  n
}
fn failing(text: Str) -> Result[Int, Str]
  ensures: result is Err => result.len() > 0
{
  Ok(text.parse_int()?)
}
fn make(low: Int, high: Int) -> Checked { Ok(Span{ low, high }.width()) }
fn stretch(span: &mut Span[Int], by: Int) -> Checked {
  span.high += by;
  Ok(0)
}
fn assign(high: Int) -> Checked {
  var spans = [Span{ low: 0, high: 0 }];
  spans[0].high = high;
  Ok(0)
}
fn looping(limit: Int) -> Checked {
  var i = 0;
  while i < 3 invariant: i <= limit { i += 1; }
  Ok(i)
}
fn Account.deposit(amount: Int)
  requires: amount > 0
  ensures: balance == balance@pre + amount, self.history.len() == history@pre.len() + 1
{
  history.push(balance + amount);
  balance += amount;
}

fn main() {
  assert(clause_of(divide(1, 0)) == "b != 0" && divide(10, 2) == Ok(2));
  assert(clause_of(divide(7, 2)) == "result is Ok => result * b <= a && result.abs() >= 0");
  assert(chained(false).is_ok);
  assert(lazily(&[]) + lazily(&[1, 2]) == 2 && calls == 2);
  assert(append(&mut ["a"], "b").is_some && decrement(3) == 2 && failing("x").is_err);
  assert(clause_of(make(2, 1)) == "low <= high" && clause_of(make(0, 100)) == "width() < 100");
  var span = Span{ low: 1, high: 2 };
  span.shift(50);
  assert(stretch(&mut span, 1).is_ok && clause_of(stretch(&mut span, -9)) == "low <= high");
  assert(assign(1).is_ok && clause_of(assign(-1)) == "low <= high");
  assert(looping(3) == Ok(3) && clause_of(looping(2)) == "i <= limit");
  var account = Account{ balance: 0, history: [] };
  account.deposit(5);
  assert(account.balance == 5);
}
