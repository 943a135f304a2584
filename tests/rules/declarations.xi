// flags: --strict
// Every form of declaration in the grammar, with its optional parts present and absent.
module rules.declarations;
;
use xiom.math as maths;
use xiom.string.*;
use xiom.collections.Stack as Pile;
pub module outer.inner { pub module deepest { pub const DEPTH: Int = 3 }; }

const UNTYPED = 2
const TYPED: UInt8 = UNTYPED as UInt8;
var zeroed: Int
var inferred = "g"
pub var typed: Vec[Int] = [1];

type Trailing[A, B: Eq + Clone, const N: Int,] = { a: A; b: [N]B } derive[Clone, Eq,];
type Commas = { a: Int, b: Int, invariant: a <= b, invariant: b < 9 }
type Pair[T] = (T, Str) derive[Display]
type Single = (Int,);
type Inline[T] = enum { Nothing, Just(T), Both(first: T, T,), } derive[Debug];
type Table[T] = Map[Str, Vec[T]];
type Action = fn(Int) -> fn(Int) -> Int;
type Nothing = {}
struct Older[T] { value: T } derive[Clone]
type Bare { value: Int; } derive[Ord];
enum Spaced { North South(Int) West } derive[Eq, Display]
enum Void0 {}

interface Named { name: Str; fn label(&self) -> Str { "<" + self.name + ">" } }
interface Source[T]: Named { fn take(&mut self) -> T; fn twice(&mut self) -> (T, T) { (self.take(), self.take()) } }
type Tap = { name: Str; next: Int; }
impl Source[Int] for Tap {
  const STEP = 2;
  fn take(&mut self) -> Int { self.next += Tap.STEP; self.next }
}

extern "C" {
  fn abs(n: Int32) -> Int32
  fn snprintf(buffer: *mut UInt8, size: UInt, format: *const UInt8, ...) -> Int32;
}
extern "C" fn exported(n: Int32) -> Int32 { n + 1 }

#[inline] pub #[cfg(not(windows))] fn system() -> Int { 1 }
#[cfg(windows)] #[inline] pub fn system() -> Int { 1 }
async fn later(mut n: Int,) -> Int { n += 1; n }
unchecked fn trusting(p: ptr const Int) -> Int { checked { @ptr_read(p) } }
fn bounded[T, U](a: T, b: U) -> Str where T: Ord + Display, U: Display,
  requires: a == a, b == b,
  requires: true;
  ensures: result.len() > 0, result != "",
{ a.to_str() + b.to_str() }
fn Older[T].map[U](&self, f: impl fn(T) -> U) -> Older[U] { Older{ value: f(self.value) } }
fn adder(n: Int) -> fn(Int) -> Int { |m| m + n }
fn never() -> ! { panic("no") }
fn nested(v: &Vec<Vec<Option<Int>>>, grid: [2][1 + 2]Int, unit: ()) -> Int { v.len() + grid[1].len() }
fn drain[S: Source[Int]](source: &mut S) -> Str { source.label() + source.twice().1 }

fn main() {
  const LOCAL: Int = UNTYPED * 2;
  extern "C" { fn labs(n: Int) -> Int; }
  assert(outer.inner.deepest.DEPTH + LOCAL + TYPED + zeroed + typed[0] == 10 && inferred == "g");
  assert(maths.sqrt(4.0) == 2.0 && str_len("ab") == 2 && Pile[Int].new().is_empty());
  let trailing: Trailing[Int, Bool, 1 + 1] = Trailing{ a: 1, b: [true, false], };
  assert(trailing.clone() == trailing && Commas{ a: 1, b: 2 }.b == 2);
  let pair: Pair[Int] = (1, "a");
  assert(pair.0 == pair._0 && Pair{ _0: 1, _1: "a" } == pair && Single(4).0 == 4 && (4,)._0 == 4);
  assert(Inline.Both(1, 2).fmt() == "Both(1, 2)" && Spaced.South(1).to_str() == "South(1)");
  var table = Table[Int].new();
  table.insert("a", [1]);
  let action: Action = adder;
  assert(action(1)(2) == 3 && table.len() == 1 && Nothing{} == Nothing{});
  assert(Older{ value: 1 }.map(|n| n > 0).value && Bare{ value: 1 } < Bare{ value: 2 });
  assert(drain(&mut Tap{ name: "t", next: 0 }) == "<t>4");
  let size = unsafe { abs(-2) + labs(-3) };
  assert(size == 5 && exported(1) == 2 && system() == 1 && await later(1) == 2);
  assert(checked { trusting(@raw(size)) } == 5 && bounded(1, "b") == "1b");
  assert(nested(&Vec<Vec<Option<Int>>>::new(), [[0; 3]; 2], ()) == 3 && (size > 0 || never()));
}
