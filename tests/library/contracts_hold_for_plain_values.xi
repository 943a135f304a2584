// Calls the library with the values that its `ensures` can see, and on one thread, so that the
// `heap` build has something to check in each.
use xiom.array;
use xiom.bench;
use xiom.cmp;
use xiom.convert;
use xiom.hash;
use xiom.math;
use xiom.mem;
use xiom.rc.Rc;
use xiom.sync;
use xiom.sync.Arc;
use xiom.sync.AtomicBool;
use xiom.sync.AtomicInt;
use xiom.sync.Barrier;
use xiom.sync.Channel;
use xiom.sync.Condvar;
use xiom.sync.Mutex;

fn by_operators[T](left: &T, right: &T) -> Ordering {
  if *left < *right {
    Ordering.Less
  } elif *right < *left {
    Ordering.Greater
  } else {
    Ordering.Equal
  }
}

/// A NaN may be among `values`, so what is picked or sorted is left to the clauses.
fn any_order[T](values: Vec[T]) {
  for a in values {
    for b in values {
      for c in values {
        cmp.median3(cmp.min3(a, b, c), cmp.max3(a, b, c), cmp.median3(a, b, c));
        cmp.is_between(a, cmp.min(b, c), cmp.max(b, c));
        var fixed: [3]T = [a, b, c];
        (fixed.iter().min(), fixed.iter().max());
        array.sort_by(&mut fixed, by_operators[T]);
        array.reverse(&mut fixed);
        array.sort(&mut fixed);
        array.fill(&mut fixed, c);
      }
      (cmp.min_by(a, b, by_operators[T]), cmp.max_by(a, b, by_operators[T]));
      assert(a.ne(&b) == (a != b) && (Box.new(a) == Box.new(b)) == (a == b));
      assert((Rc.new(a) == Rc.new(b)) == (Arc.new(a) == Arc.new(b)));
      assert(Box.new(a).compare(&Box.new(b)) == Rc.new(a).compare(&Rc.new(b)));
      assert(Arc.new(b).compare(&Arc.new(a)) == Reverse.new(a).compare(&Reverse.new(b)));
    }
    assert(Box.new(a).hash() == Rc.new(a).hash() && Arc.new(a).hash() == hash.hash(a));
    assert(convert.to_string(a) == Str.from(a) && hash.hash_value(a) == a.hash() as Int);
  }
}

fn moves[T](one: T, other: T) {
  var (first, second) = (convert.identity(one), bench.black_box(other));
  mem.swap(&mut first, &mut second);
  assert(mem.replace(&mut first, one) == other && mem.take(&mut second) == one);
  assert(second == mem.zeroed[T]() && second == mem.uninitialized[T]());
  var cow = Cow.Borrowed(one);
  assert(*cow.borrow() == one && cow.into_owned() == one && *cow.to_mut() == one);
  let lock = Mutex.new(one);
  assert(lock.replace(other) == one && lock.into_inner() == other);
  assert(vec_get_or(&[one], 0, other) == one && vec_get_or(&[one], 1, other) == other);
  for is_held in [false, true] {
    let option = if is_held { Some(one) } else { None };
    let (outcome, expected) = (option.ok_or(()), if is_held { one } else { other });
    assert(option.unwrap_or(other) == expected && option.unwrap_or_else(|| other) == expected);
    assert(outcome.unwrap_or(other) == expected && outcome.unwrap_or_else(|_| other) == expected);
    assert(option.map_or(other, |held| held) == outcome.map_or(other, |held| held));
    assert(option.unwrap_or_default() == outcome.unwrap_or_default());
    assert(result_unwrap_or(outcome, other) == expected);
    var (eager, lazy) = (option, option);
    assert(
      *eager.get_or_insert(other) == expected && *lazy.get_or_insert_with(|| other) == expected,
    );
    assert(*eager.insert(other) == other);
  }
}

fn lookups[M](map: M) {
  assert(*map.get_or_insert("a", 1) == 1 && *map.get_or_insert("a", 2) == 1);
  assert(map.get_or(&"a", 3) == 1 && map.get_or(&"b", 3) == 3);
  assert(*map.entry("b").or_insert(4) == 4 && *map.entry("b").or_insert(5) == 4);
  assert(*map.entry("b").or_insert_with(|| 6) == 4 && *map.entry("b").or_default() == 4);
  for value in map.values_mut() { *value += 1; }
  assert(map["a"] == 2 && map["b"] == 5);
}

fn arrays() {
  var fixed: [3]Int = [1, 2, 3];
  for count in [1, -4, Int.max_value(), Int.min_value()] {
    array.rotate_left(&mut fixed, count);
    array.rotate_right(&mut fixed, count);
    assert(fixed == [1, 2, 3]);
  }
  var long: [40]Int;
  for index in 0..40 { long[index] = index * 17 % 40; }
  array.sort_by(&mut long, by_operators[Int]);
  assert(long.is_sorted());
  assert(array.array_sum(&fixed) == 6 && array.array_sum(fixed[..0]) == 0);
  assert(array.fold(fixed[..0], 9, |sum, number| sum + number) == 9);
}

/// `make` gives the numbers from 2, `count` of them.
fn iterators[I](count: Int, make: impl fn() -> I) {
  let all = make().collect();
  let (first, last) = (all.first(), all.last());
  assert(make().count() == count && make().rev().next() == last && make().last() == last);
  assert(make().min() == first && make().max() == last);
  assert(make().min_by_key(|n| -*n) == last && make().max_by_key(|n| -*n) == first);
  assert(make().min_by(|a, b| *b - *a) == last && make().max_by(|a, b| *b - *a) == first);
  assert(make().sum() == count * (count + 3) / 2 && make().product() == (1..count + 2).product());
  assert(make().fold(7, |_, n| n) == last.unwrap_or(7) && make().reduce(|_, n| n) == last);
  assert(make().try_fold(7, |_, n| Some(n).ok_or(())) == Ok(last.unwrap_or(7)));
  assert(make().join("-") == all.join("-") && make().partition(|n| *n > 2).1.first() == first);
  assert(make().find(|n| *n > 0) == first && make().find(|n| *n < 0).is_none());
  assert(make().find_map(|n| Some(n).filter(|n| *n < 0)).is_none());
  assert(!make().any(|n| *n < 0) && make().all(|n| *n > 0));
  make().for_each(|n| assert(n > 1));
  assert(make().into_iter().cloned().copied().collect() == all);
  assert(make().map(|n| n).collect() == all && make().filter(|n| *n > 0).collect() == all);
  assert(make().filter_map(|n| Some(n)).collect() == make().map_while(|n| Some(n)).collect());
  assert(make().scan(5, |_, n| Some(n)).collect() == make().inspect(|n| {}).collect());
  assert(make().flat_map(|n| Some(n)).collect() == make().peekable().collect());
  assert(make().enumerate().collect() == (0..count).zip(make()).collect());
  assert(make().take(9).collect() == make().skip(0).collect());
  assert(make().take_while(|n| true).collect() == make().skip_while(|n| false).collect());
  assert(make().cycle().take(2 * count).collect() == make().chain(make()).collect());
}

fn conversions() {
  assert(math.abs(-3) == 3 && math.abs(-0.5) == 0.5 && math.abs(Int8.min_value()) == -128);
  assert(Int8.from(300) == 44 && Float32.from(7) == 7.0 && Int.from(2.5) == 2);
  assert(7.into[Str]() == "7" && 7.into[Float64]() == 7.0 && (-1).into[UInt8]() == 255);
  assert(true.into[Str]() == "true" && true.into[Int]() == 1);
  assert('é'.into[Str]() == "é" && 'a'.into[Int]() == 97);
}

fn shared_state() {
  let number = AtomicInt.new(1);
  assert(number.swap(6) == 1 && number.fetch_add(3) == 6 && number.fetch_sub(4) == 9);
  assert(number.fetch_max(7) == 5 && number.fetch_min(6) == 7 && number.fetch_or(3) == 6);
  assert(number.fetch_and(13) == 7 && number.fetch_xor(6) == 5 && number.load() == 3);
  assert(!number.compare_exchange(2, 8) && number.compare_exchange(3, 8));
  sync.atomic_store(&number, 2);
  assert(sync.atomic_exchange(&number, 3) == 2 && sync.atomic_compare_exchange(&number, 3, 4));
  assert(sync.atomic_add(&number, 2) == 6 && sync.atomic_sub(&number, 1) == 5);
  assert(sync.atomic_fetch_add(&number, 2) == 5 && sync.atomic_fetch_sub(&number, 1) == 7);
  assert(sync.atomic_load(&number) == 6);
  let flag = AtomicBool.new(false);
  flag.store(true);
  assert(flag.load());
  assert(
    flag.swap(false) && !flag.compare_exchange(true, true) && flag.compare_exchange(false, true),
  );
  let channel = Channel[Int].new();
  channel.send(1);
  assert(!channel.is_empty() && channel.try_recv() == Some(1) && channel.try_recv().is_none());
  sync.barrier_reset(&Barrier.new(2));
  let condition = Condvar.new();
  condition.notify_one();
  condition.notify_all();
}

fn main() {
  any_order([Int.min_value(), 0, 5]);
  any_order([0, 5, UInt.max_value()]);
  any_order([-0.0, 0.0, 1.5, 0.0 / 0.0]);
  any_order([-1.5 as Float32, 1.5, 0.0 / 0.0]);
  any_order([1 as Int128 << 64, 1, -1]);
  any_order(["", "a", "é"]);
  any_order(['a', 'é']);
  any_order([false, true]);
  moves(1, 2);
  moves("one", "other");
  lookups(Map[Str, Int].new());
  lookups(BTreeMap[Str, Int].new());
  assert(map_get_or(&Map[Int, Int].new(), &1, 2) == 2);
  arrays();
  for count in 0..4 {
    iterators(count, || 2..count + 2);
    iterators(count, || (2..count + 2).collect().into_iter());
  }
  assert([Some(1), None, Some(2)].iter().flatten().sum() == 3);
  conversions();
  shared_state();
}
