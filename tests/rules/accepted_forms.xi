// The accepted forms, each in places other than the obvious one.
type Point = { x: Int; }
type Holder[T] = { value: T; }
type Tally = { n: Int; items: Vec[Int]; }
type Chain[T] = { value: T; next: Option[Chain[T]]; }
enum Nest { Pair((Nest, Int)), Twins([2]Nest), End }
interface Greets {
  fn name() -> Str;
  fn greeting() -> Str { "hi " + name() + count }
  fn bump(self) { count += 1; }
}
interface Ordered {
  fn compare(other: &Self) -> Int;
  fn less(other: &Self) -> Bool { compare(other) < 0 }
}
interface Number[T] { fn plus(a: T, b: T) -> T; }
type Guest = { name: Str; count: Int; }
const ONE: Point = { x: 1 };

impl Number[Int] { fn plus(a: Int, b: Int) -> Int { a + b } }
fn Guest.name(&self) -> Str { name }
fn same[T](a: T, b: T) -> T { b; }
fn borrowed(n: &Int) -> &Int { n; }
fn twice[T: Number](n: T) -> T { Number[T].plus(n, n) }
fn increment(n: &mut Int) { n += 1; }
fn x_of(point: &Point) -> Int { point.x }
fn push(items: &mut Vec[Int], a: Int, b: Int) {
  items.push(a);
  items.push(b);
}
fn Tally.later() { defer n += 1; }
fn Tally.reset() { this = Tally{ n: 7, items: [1] }; }
fn Tally.sum() -> Int { items.iter().map(|item| item + n).sum() }
fn Tally.even(steps: Int) { if steps > 0 { odd(steps - 1); } }
fn Tally.odd(steps: Int) { if steps == 0 { increment(n); } else { even(steps - 1); } }
fn Tally.add(tally: &mut Tally, by: Int) { tally.n += by; }
fn Chain.len[T]() -> Int { match next { Some(rest) => 1 + rest.len(), None => 1 } }
fn size(holder: &Holder) -> Int { holder.value.len() }

fn largest(items: &Vec[Int]) -> Option[Int]
  ensures: result is Some => items.all(|item| item <= result) && max(result, 0) == result
  ensures: items.len() > 0 && result is Some => match result { 0 => false, _ => true }
{
  items.iter().max()
}
fn nested() -> Result[Option[Int], Str]
  ensures: result is Ok => result is Some
{
  Ok(Some(1))
}

fn follows(limit: &Int, out: &mut Int, flag: &Bool) -> Vec[Int] {
  out = limit;
  out = out * out + -limit;
  var best = limit;
  best += 1;
  var kept = Vec.new();
  kept.push(limit);
  for i in 0..limit { kept.push(if flag { best } else { i }); }
  kept.extend(&[out, limit]);
  let repeated = [limit; limit];
  assert(repeated == [2, 2]);
  kept
}

fn first_word(words: Option[Vec[Str]]) -> Str {
  if !(words is Some(list)) || list.is_empty() { return ""; }
  list[0]
}

fn main() {
  assert(same(ONE, { x: 5 }).x + same({ x: 5 }, ONE).x + x_of({ x: 2; }) == 8 && { x: 1 } == ONE);
  assert(*borrowed(&4) + same[Int]({ 2; }, { 3; }) == 7 && twice(2) == 4 && 1.less(2));
  var tally = Tally{ n: 0; items: []; };
  tally.reset();
  tally.later();
  tally.even(3);
  tally.add(&mut tally, 1);
  tally.n.increment();
  tally.items.push(2, 3);
  assert(tally.sum() == 39 && Box.new(ONE).x_of() == 1 && size(&Holder{ value: "ab" }) == 2);
  var rows = Map.new();
  rows.insert("a", [tally]);
  rows.get("a").unwrap().get(0).value.items.get(0).unwrap() += 5;
  rows.get("a").expect("there").get(0).unwrap().later();
  assert(rows["a"][0].items[0] == 6 && rows["a"][0].n == 12);
  var guest = Guest{ name: "a", count: 0 };
  guest.bump();
  assert(guest.greeting() == "hi a1" && largest([1, 2]) == Some(2) && nested().is_ok);
  var out = 0;
  assert(
    follows(2, out, true) == [2, 3, 3, 2, 2] && first_word(Some(["w"])) + first_word(None) == "w",
  );
  let nest = Twins([End, Pair((End, 1))]);
  assert(
    nest == nest.clone() && Chain{ value: 1, next: Some({ value: 2, next: None }) }.len() == 2,
  );
  assert(Vec::<Int>::new().len() + same<Int>(1, 2) == 2 && Int.MAX + 1 == i64.MIN);
}
