use xiom.io;

var NAMES: Vec[Str] = [];

fn names() -> Vec[Str] { NAMES }

fn view() -> &Vec[Str] { &NAMES }

fn first() -> Str { view()[0] }

fn reset() -> Int {
  NAMES = ["name".repeat(2)];
  1
}

fn names_and_reset() -> (Vec[Str], Int) { (NAMES, reset()) }

fn either(left: &Vec[Str], right: &Vec[Str], is_left: Bool) -> Vec[Str] {
  if is_left { *left } else { *right }
}

fn deepest(left: &Vec[Str], right: &Vec[Str], turns: Int) -> Vec[Str] {
  if turns == 0 { *left } else { deepest(right, left, turns - 1) }
}

fn of_a_local(source: &Vec[Str]) -> Str {
  let made = [source[0] + "!"];
  let borrow = &made;
  borrow[0]
}

fn read_and_cleared(source: &mut Vec[Str]) -> Str {
  let name = source[0];
  source.clear();
  name
}

fn found(key: Int, table: &Map[Int, Map[Int, Str]]) -> Map[Int, Str] {
  table.get(key).unwrap_or(Map.new())
}

fn main() {
  reset();
  let (all, one) = (names(), first());
  reset();
  io.println(all[0] + one);
  let again = names();
  NAMES.clear();
  io.println(again);
  reset();
  let seen = first();
  reset();
  io.println(seen);
  io.println(names_and_reset().0);

  var (left, right) = (["l".repeat(2)], ["r".repeat(2)]);
  let chosen = either(&left, &right, false);
  let turned = deepest(&left, &right, 3);
  right.clear();
  io.println(chosen[0] + turned[0]);
  io.println(of_a_local(&left));
  io.println(read_and_cleared(&mut left));

  var table = Map[Int, Map[Int, Str]].new();
  var empty = found(1, &table);
  empty.insert(2, "two".repeat(2));
  table.insert(1, empty);
  let inner = found(1, &table);
  table.clear();
  io.println(inner[2]);
}
