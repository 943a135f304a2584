// flags: --strict
// The grammar of statements, expressions and patterns, and the strength of each operator.
type Point = { x: Int; y: Int; }
type Line = { from: Point; to: Point; }
enum Shape { Dot, Box(w: Int, h: Int), At(Point) }
const ORIGIN = Point{ x: 0, y: 0 };
const FIVE = 5;

fn same[T](value: T) -> T { value }
fn bump(count: &mut Int) -> Int { *count += 1; *count }
async fn fetch(n: Int) -> Option[Int] { if n > 0 { Some(n) } else { None } }
fn fetch_twice(n: Int) -> Option[Int] { Some(await fetch(n)? + await fetch(n - 1)?) }
fn ignores() { 5 }
fn ignores_returned(count: &mut Int) { return bump(count); }
fn by_statement(n: Int) -> Int { if n > 0 { n; } elif n < 0 { match n { -1 => { 1; } _ => 2 }; } else { { 0; } } }
fn endless(n: Int) -> Int { loop { if n > 3 { return n } n += 1 } }
fn moved(p: Point) -> Point { { x: p.x + 1; y: p.y; } }
fn lined() -> Option[Line] { return Some({ from: { x: 1, y: 2 }, to: ORIGIN }); }

fn statements() {
  var n = 1;
  let r = &mut n;
  if true { *r = 2 } *r += 1;
  { *r += 1 } (*r) += 1;
  match 1 { _ => {} } -1;
  while false {} [1].len();
  n += 1; n -= 1; n *= 4; n /= 2; n %= 7; n <<= 3; n >>= 1; n |= 1; n &= 13; n ^= 2;;
  assert(n == 15);
  var (calls, cells) = (0, [0, 0, 0]);
  cells[bump(&mut calls)] += 5;
  ignores_returned(&mut calls);
  assert(calls == 2 && cells == [0, 5, 0] && ignores() == ());
  bump(&mut calls);
  let quiet: fn() = || 5;
  quiet();
  @rows while true {
    @columns: for i in 0..9 {
      @spin loop { match i { 0 => continue @columns, 1 => break @spin, _ => break @rows } }
      calls += 10
    }
  }
  match calls { 0 => while true {}, 13 => for _ in 0..2 { calls += 1 } _ => loop {} }
  match calls { 15 => calls = 0; _ => return; }
  var stack = [1, 2];
  while let Some(top) = stack.pop() invariant: calls < 9 { calls += top; }
  if let 0 = calls { panic("0") } else if let 1 | 2 = calls { panic("1") } elif calls != 3 { panic("3") }
  assert(by_statement(4) + by_statement(-1) + by_statement(0) + endless(0) == 9);
}

fn operators() {
  assert(1 + 2 * 3 == 7 && 1 << 1 + 1 == 4 && 6 & 3 << 1 == 6 && 1 | 3 ^ 2 & 6 == 1);
  assert(8 - 2 - 1 == 5 && 16 / 4 / 2 == 2 && -1 as UInt8 as Int * 2 == 510 && ~5 + 1 == -5);
  assert(1 < 2 is true && (true || false && false) && !false == true && 1 as Int < 2);
  let pair = (3, [4]);
  assert(-pair.0 == -3 && *&pair.1[0] == 4 && - -1 == 1 && !!true && comptime 2 * 3 == 6);
  var total = 0;
  for i in 1 + 1..=2 * 2 { total += i; }
  assert(total == 9 && const { FIVE * FIVE } == 25);
  assert(fetch_twice(2) == Some(3) && fetch_twice(1) == None);
  assert(Some(2) is Some(n) && n > 1 && Some(n) is Some(1 | 2));
  assert(if total > 1 { 1 } else { 2 } + match total { 9 => 1, _ => 0 } + { 1 } == 3);
  assert((|| 1)() + (|a, b: Int,| a + b)(1, 2) + fn(a: Int) -> Int { a }(1) == 5);
}

fn literals() {
  let (x, y) = (1, 2);
  assert(Point{ y, x } == moved({ x: 0, y: 2 }) && lined().unwrap().from == Point{ y: 2; x; });
  if (Point{ x, ..ORIGIN }).x == 0 { panic("base"); }
  let points: Vec[Point] = [{ x: 1, y: 1 }, { x: 2; y: 2 }];
  var last: Point = if x > 0 { { x: 7, y: 7 } } else { points[0] };
  assert(last.x == 7 && last != { x: 0, y: 0 });
  last = match x { 1 => { x: 3, y: 3 }, _ => ORIGIN };
  assert(Shape.At({ x: 3, y: 3 }) == Shape::At(last));
  assert(Shape.Box(h: 2, w: 1) == Shape.Box{ w: 1; h: 2 } && Box{ w: 1, h: 2 } == Shape.Box(1, 2));
  let Upper = [5];
  let lower = 0;
  assert(Upper[lower] == same[i32](5) && same::<Vec<Int>>(Upper)[0] == 5);
  assert(same[(Int, Str)]((1, "")).0 + same[[1]Int]([1])[0] + *same[&Int](&x) == 3);
  assert(same[fn(Int) -> Int](|n| n)(1) == 1 && Option[Int].None == Option::<Int>::None);
}

fn classify(shape: &Shape, n: Int, text: Str) -> Int {
  match (shape, n, text) {
    (Shape.Dot, -9..-5 | -1, _) => 1,
    (Dot, FIVE, "a" | "b") => 2,
    (Box(h: 1, w: wide), _, _) if wide > n => 3,
    (Shape.Box{ w: 0..=1, .. }, _, _) => 4,
    (At(Point{ x: 0, y }) | At(Point{ x: y, y: 0 }), _, _) if y > 0 => 5,
    (At(ORIGIN), (0), _,) => 6,
    _ => 0
  }
}

fn patterns() {
  assert(classify(&Dot, -6, "") == 1 && classify(&Dot, -5, "") == 0 && classify(&Dot, 5, "b") == 2);
  assert(classify(&Shape.Box(9, 1), 0, "") == 3 && classify(&Shape.Box(1, 1), 5, "") == 4);
  assert(classify(&At({ x: 2, y: 0 }), 0, "") == 5 && classify(&At(ORIGIN), 0, "") == 6);
  assert('c' is 'a'..='z' && -1.5 is -2.0..0.0 && true is true && () is () && 2.0 is 2.0);
  let Line{ from: Point{ x, .. }, to } = lined().unwrap();
  var held = Some([x]);
  if held is Some(ref mut items) { items.push(to.y); }
  if let Some(ref items) = held { assert(items == [1, 0]); }
  if (to is Point{ x: 1, .. }) { panic("x"); }
  for (a, (b, _)) in [(1, (2, 3))] { assert(a < b); }
}

fn main() {
  statements();
  operators();
  literals();
  patterns();
}
