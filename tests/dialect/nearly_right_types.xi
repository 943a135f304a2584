// Values whose types are nearly right, and names that are nearly where they belong.
use xiom.fmt.Formatter;
use xiom.fmt.FmtError;

type Pair = (Int, Int)
type Pool = { size: Int; }
type Failure = { code: Int; }
type Old = { n: Int; }
type Level = {
  n: Int;
  invariant: {
    var holds;
    holds = n >= 0;
    holds
  };
}
enum Sum { Number(Int), Add(Box[Sum], Box[Sum]) }
interface Shape { fn area(self) -> Int; }
module math { pub fn twice(n: Int) -> Int { n * 2 } }
const size = 5;

fn Pool.new() -> Pool { Pool{ size: size } }
fn Pool.area(self) -> Int { size }
fn Pool.to_string(self) -> Str { "pool" }
fn Old.fmt(self, out: &mut Formatter) -> Result[Unit, FmtError] { out.write_str("old") }
impl From[Int] for Failure { fn from(code: Int) -> Failure { Failure{ code } } }
impl From[Str] for Failure { fn from(text: Str) -> Failure { Failure{ code: text.len() } } }

fn value(sum: Sum) -> Int {
  match sum { Number(n) => n, Add(left, right) => value(left) + value(*right) }
}
fn total(items: &Vec[Int]) -> Int { items[0] + items[1] }
fn bytes() -> Vec[UInt8] {
  var out = Vec.new();
  out.push(1);
  out
}
fn widened(narrow: Option[Int32]) -> Option[Int] { narrow }
fn head(items: &Vec[Int]) -> Option[&Int] { items.get(0) }
fn paired() -> Pair {
  let both = (1, 2);
  both
}
fn larger[T: Copy + PartialOrd](a: T, b: T) -> T { if a > b { a } else { b } }
fn done() -> Result[(), Failure] { Ok() }
fn any_shape() -> Shape { Pool.new() }
fn length(string: Str) -> Int { string.str_len(string) }

fn main() {
  let fixed: [2]Int = [3, 4];
  assert(value(Add(Box.new(Number(1)), Box.new(Number(2)))) == 3 && Box.new(1) + 1 == 2);
  assert(total(&fixed) == 7 && fixed.len == 2 && bytes()[0] - 2 == 255 && paired().1 == 2);
  assert(widened(Some(1)) == Some(1) && *head(&[8]).unwrap() == 8 && *[9].get(0).unwrap() == 9);
  let (small, large) = (1i8, 300);
  assert(larger(small, large) == 300 && larger(1, 2.5) == 2.5 && done().is_ok());
  assert(Failure.from(7).code + Failure.from("ab").code == 9 && Level{ n: 1 }.n == 1);
  let boxed: Box[Shape] = Box.new(Pool{ size: 1 });
  let shape: Shape = any_shape();
  assert(boxed.area() + area(shape) + len("ab") + length("c") == 9);
  assert("" + Pool.new() + Old{ n: 0 } == "poolold" && math.twice(2) as Float64 == math.sqrt(16.0));
  assert([(1, 2)].iter().map(|(a, b)| a + b).sum() == 3 && "abcd"[1..=2] == "bc");
  assert(Rc.new(1).strong_count() == 1);
}
