// stage0
// Labels, inclusive ranges, wide matches, `ensures`, and closures that keep their own state.
fn name(code: Int) -> Str {
  match code {
    -1 => "minus",
    0 | 2 => "even",
    1 if code > 5 => "never",
    3 => "three",
    4..10 => "digit",
    1 | 5 => "one",
    _ => "other",
  }
}

fn add(items: &mut Vec[Int], item: Int) -> Option[Int]
  ensures: result is Some(_) => items.len() == items.len()@pre + 1
{
  let half = if item % 2 == 0 { Some(item / 2) } else { None };
  items.push(half?);
  return half;
}

fn total(items: Slice[Int], weigh: impl fn(Int) -> Int) -> Int {
  var sum = 0;
  for item in items { sum += weigh(item); }
  sum
}

fn main() {
  var steps = 0;
  let last: UInt8 = 255;
  for _ in 250..=last { steps += 1; }
  @rows: for row in 0..5 {
    for column in 0..5 {
      if column > row { continue @rows; }
      if row == 3 { break @rows; }
      steps += 10;
    }
  }
  assert(steps == 66);
  var names = Vec[Str].new();
  for code in -2..6 { names.push(name(code)); }
  assert(names.join(" ") == "other minus even one even three digit digit");
  var items = Vec[Int].new();
  assert(add(&mut items, 3) == None && add(&mut items, 8) == Some(4));
  var calls = 0;
  var count = fn() -> Int {
    calls += 1;
    calls
  };
  assert(count() == 1 && count() == 2 && calls == 0);
  let scale = 3;
  assert(total([1, 2], |outer| total(&items, |inner| inner * outer * scale)) == 36);
}
