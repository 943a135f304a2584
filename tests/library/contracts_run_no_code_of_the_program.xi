// The library's `ensures` run in this case's `heap` build, and the counts are the same in each.
use xiom.array;
use xiom.bench;
use xiom.cmp;
use xiom.convert;
use xiom.hash;
use xiom.io;
use xiom.mem;
use xiom.rc.Rc;
use xiom.sync.Arc;
use xiom.sync.Mutex;

var CALLS: Map[Str, Int] = Map[Str, Int].new();

fn note(name: Str) { *CALLS.get_or_insert(name, 0) += 1; }

fn report(title: Str) {
  io.println(title + " " + CALLS.to_str());
  CALLS.clear();
}

type Spy = { rank: Int; }

fn Spy.eq(&self, other: &Spy) -> Bool {
  note("eq");
  self.rank == other.rank
}
fn Spy.compare(&self, other: &Spy) -> Int {
  note("compare");
  self.rank - other.rank
}
fn Spy.hash(&self) -> UInt64 {
  note("hash");
  self.rank as UInt64
}
fn Spy.clone(&self) -> Spy {
  note("clone");
  spy(self.rank)
}
fn Spy.to_str(&self) -> Str {
  note("to_str");
  "spy"
}
fn Spy.default() -> Spy {
  note("default");
  spy(7)
}

impl Drop for Spy {
  fn drop(&mut self) { note("drop"); }
}

fn spy(rank: Int) -> Spy { Spy{ rank } }

/// Its hint is wrong, too.
type Spies = { left: Int; }

fn Spies.next(&mut self) -> Option[Spy] {
  note("next");
  self.left -= 1;
  if self.left < 0 { None } else { Some(spy(self.left)) }
}

fn Spies.size_hint(&self) -> (Int, Option[Int]) {
  note("size_hint");
  (1, Some(1))
}

fn spies() -> Spies { Spies{ left: 3 } }

fn values() {
  cmp.min(spy(1), spy(2));
  cmp.max3(spy(1), spy(2), spy(3));
  cmp.is_between(spy(1), spy(0), spy(2));
  cmp.Reverse.new(spy(1)).compare(&cmp.Reverse.new(spy(2)));
  spy(1).ne(&spy(2));
  report("cmp");
  var (one, other) = (spy(1), spy(2));
  mem.swap(&mut one, &mut other);
  mem.replace(&mut one, bench.black_box(convert.identity(spy(3))));
  assert(mem.take(&mut other).rank == 1 && other.rank == 7);
  report("mem");
  convert.to_string(spy(1));
  hash.hash(spy(1));
  io.println(spy(1));
  report("text");
  var slot = Some(spy(1));
  slot.insert(spy(2));
  slot.get_or_insert(spy(3));
  assert(slot.take().unwrap_or(spy(4)).rank == 2 && slot.unwrap_or_default().rank == 7);
  report("option");
}

fn containers() {
  var fixed: [3]Spy = [spy(3), spy(1), spy(2)];
  array.reverse(&mut fixed);
  array.rotate_left(&mut fixed, 1);
  array.sort(&mut fixed);
  report("array");
  var map = Map[Spy, Int].new();
  map.get_or_insert(spy(1), 1);
  map.entry(spy(1)).or_insert(2);
  map[spy(1)] += map.get_or(&spy(1), 0) + map[spy(1)];
  report("map");
  var tree = BTreeMap[Spy, Int].new();
  tree.entry(spy(1)).or_default();
  assert(tree.get_or(&spy(1), 5) == 0 && tree[spy(1)] == 0);
  report("tree");
  assert(Box.new(spy(1)) == Box.new(spy(1)) && Rc.new(spy(1)) < Rc.new(spy(2)));
  Arc.new(spy(1)).hash();
  Mutex.new(spy(1)).replace(spy(2));
  report("handles");
}

fn iterators() {
  assert(spies().collect().len() == 3 && spies().count() == 3);
  assert(spies().min().is_some() && spies().last().is_some());
  report("consumers");
  assert(spies().map(|one| one.rank).enumerate().filter(|pair| pair.1 > 0).count() == 2);
  assert(spies().zip(spies()).any(|pair| pair.0.rank == 1));
  report("adapters");
  assert([spy(1), spy(2)].into_iter().rev().inspect(|one| note("look")).max().is_some());
  report("vector");
}

/// Functions have no equality, order or hash, and borrows and `()` are values too.
fn odd_types() {
  var action: fn(Int) -> Int = |number| number + 1;
  assert(mem.replace(&mut action, |number| number * 2)(5) == 6);
  var actions: [2]fn(Int) -> Int = [action, |number| -number];
  array.reverse(&mut actions);
  assert(Some(actions[0]).unwrap_or(action)(5) == -5);
  assert([action].iter().last().map_or(0, |last| last(4)) == 8);

  var (low, high) = (1, 2);
  assert(*Some(&low).unwrap_or(&high) == 1 && *cmp.max(&low, &high) == 2);
  var (first, second) = (&mut low, &mut high);
  mem.swap(&mut first, &mut second);
  *mem.replace(&mut first, second) += 10;
  *convert.identity(first) += 20;
  assert(low == 21 && high == 12);
  var borrows: [2]&mut Int = [&mut low, &mut high];
  array.reverse(&mut borrows);
  array.rotate_right(&mut borrows, 2);
  assert(*borrows[0] == 12);
  var none: Option[&Int] = None;
  assert(**none.get_or_insert(&low) == 21 && **none.insert(&high) == 12);

  var numbers = [1, 2, 3];
  for number in numbers.iter_mut().filter(|number| **number > 1) { *number += 1; }
  for (number, step) in numbers.iter_mut().zip(0..9) { *number += step; }
  for number in numbers.iter_mut().map(|number| number).inspect(|number| {}) { *number += 1; }
  for number in numbers.iter_mut().filter_map(|number| Some(number)) { *number += 1; }
  for number in numbers.iter_mut().map_while(|number| Some(number)) { *number += 1; }
  if numbers.iter_mut().find(|number| **number == 7) is Some(number) { *number = 0; }
  assert(numbers == [4, 0, 9]);
  let lent = numbers.iter_mut().find_map(|number| Some(number));
  assert(lent.is_some() && numbers.iter_mut().scan(0, |seen, number| Some(number)).count() == 3);
  assert(
    numbers.iter_mut()
      .try_fold(0, |seen, number| if *number > 0 { Ok(1) } else { Err(2) })
      .is_err(),
  );
  assert(numbers.iter_mut().skip(1).take(1).enumerate().all(|pair| *pair.1 == 0));
  let both: [2]&Int = [&low, &high];
  assert(both.iter().cycle().take(3).fold(0, |sum, number| sum + *number) == 54);
  assert(numbers.chunks(2).flat_map(|chunk| chunk.iter()).sum() == 13);
  var rest = 0..5;
  assert((0..2).zip(&mut rest).count() == 2);
  var boxed: Box[dyn Iterator[Int]] = Box.new(0..3);
  assert(
    boxed.size_hint().0 == 3
      && boxed.any(|number| *number == 1)
      && boxed.find(|number| true) == Some(2),
  );
  assert(numbers.chunks(2).map(|chunk| chunk.len()).collect() == [2, 1]);
  assert(numbers.windows(2).find(|pair| pair[0] == 0).is_some());

  Some(()).unwrap_or(());
  Some(1).map_or((), |number| note("unit"));
  (0..2).fold((), |nothing, number| note("unit"));
  report("unit");
}

/// A program may give its own methods to the library's types.
fn Int16.compare(&self, other: &Int16) -> Int {
  note("compare");
  7
}
fn OwnedItems[T].fold[B](self, start: B, combine: impl fn(B, T) -> B) -> B { start }

fn Char.eq(&self, other: &Char) -> Bool {
  note("eq");
  false
}
fn Char.default() -> Char { '?' }

fn replaced_methods() {
  assert(Some('a').filter(|letter| false).unwrap_or_default() == '?');
  assert(Box.new(1 as Int16).compare(&Box.new(2 as Int16)) == 7);
  assert(cmp.min(2 as Int16, 1) == 1);
  assert([1, 2].into_iter().count() == 0);
  report("replaced");
}

/// The clauses on the way use what the compiler cannot run.
const LENGTH: Int = cmp.max(2.0, 3.0) as Int + convert.to_string(7).len();

fn main() {
  let sized: [LENGTH]Int = [0; LENGTH];
  assert(sized.len() == 4);
  values();
  containers();
  iterators();
  odd_types();
  replaced_methods();
}
