use xiom.cell;
use xiom.rc;
use xiom.sync;
use xiom.thread;

fn options() {
  var slot: Option[Vec[Int]] = None;
  slot.get_or_insert_with(|| [1]).push(2);
  slot.get_or_insert([]).push(3);
  assert(slot.cloned().copied() == Some([1, 2, 3]) && slot.xor(Some([])).is_none());
  slot.insert([4]).push(5);
  assert(slot.xor(None).map_or_else(|| 0, |items| items[1]) == 5);
  let (none, nested) : (Option[Int], Option[Option[Int]]) = (None, None);
  assert(none.map_or_else(|| 7, |number| number) == 7 && none.xor(Some(1)) == Some(1));
  assert(Some(Some(1)).flatten() == Some(1) && nested.flatten().is_none());
  assert(true.then(|| 1) == Some(1) && false.then(|| 1 / none.unwrap()).is_none());
  assert(true.then_some("a") == Some("a") && false.then_some(1).is_none());
  var (good, bad) : (Result[Int, Str], Result[Int, Str]) = (Ok(1), Err("no"));
  *good.as_mut().unwrap() += 1;
  assert(*good.as_ref().unwrap() == 2 && *bad.as_ref().unwrap_err() == "no");
  assert(good.and(bad) == bad && bad.and(good) == bad && good.and(Ok("x")) == Ok("x"));
  assert(bad.map_or_else(|error| -error.len(), |number| number) == -2);
}

fn text() {
  assert("a,b,,c".rsplit(",") == ["c", "", "b", "a"] && "".rsplit(",") == [""]);
  assert("a,b,c".rsplitn(2, ",") == ["c", "a,b"] && "ab".rsplit("") == ["b", "a"]);
  assert("a;;b;".split_terminator(";") == ["a", "", "b"] && "".split_terminator(";").is_empty());
  assert("aaaaa".match_indices("aa").collect() == [(0, "aa"), (2, "aa")]);
  assert("a".match_indices("").count() == 0 && "a-b-c".replacen("-", "+", 1) == "a+b-c");
  assert("a-b".replacen("-", "", Int.max_value()) == "ab" && "a-b".replacen("-", "", 0) == "a-b");
  var word = "gße";
  word.insert(1, 'ö');
  word.insert_str(1, "r");
  assert(word.remove(4) == 'ß' && word == "gröe");
  word.truncate(2);
  assert(word == "gr" && 'a'.eq_ignore_ascii_case('A') && !'a'.eq_ignore_ascii_case('b'));
  assert(Char.from_digit(11, 16) == Some('b') && Char.from_digit(2, 2).is_none());
  assert(Char.from_u32(0xFFFD) == Some('\u{FFFD}') && Char.from_u32(0xD800).is_none());
  assert(Char.from_u32(-1).is_none() && Char.from_u32(1 << 32 | 65).is_none());
}

fn integers() {
  assert((-3i8).saturating_pow(5) == -128 && (-3i8).saturating_pow(6) == 127);
  assert(2.saturating_pow(10) == 1024 && 200u8.overflowing_add(100) == (44, true));
  assert(1u8.overflowing_sub(2) == (255, true) && 5.overflowing_mul(-2) == (-10, false));
  assert(0xE3u8.leading_ones() == 3 && 0xE3u8.trailing_ones() == 2 && (-1).leading_ones() == 64);
  assert(0x0102u16.to_le_bytes() == [2, 1] && (-2i32).to_be_bytes() == [255, 255, 255, 254]);
  assert(
    Int16.from_be_bytes([255, 1]) == -255 && UInt32.from_le_bytes([1, 0, 0, 128]) == 0x80000001,
  );
  assert(Int128.from_be_bytes(&(-5 as Int128).to_be_bytes()) == -5);
  assert(Int8.from_str_radix("-80", 16) == Ok(-128) && Int8.from_str_radix("80", 16).is_err());
  assert(UInt.from_str_radix("+18446744073709551615", 10) == Ok(UInt.max_value()));
  assert(UInt8.from_str_radix("-1", 10).is_err() && UInt8.from_str_radix("2", 2).is_err());
}

fn floats() {
  let nan = Float64.from_bits(0x7FF8 << 48);
  let rising = [-nan, -1.0 / 0.0, -1.5, -0.0, 0.0, 2.0, 1.0 / 0.0, nan];
  for first in 0..8 {
    assert(rising[first].is_sign_negative() == (first < 4));
    for second in 0..8 {
      assert(rising[first].total_cmp(&rising[second]) == first.compare(&second));
    }
  }
  assert(0.5f32.is_sign_positive() && (-1.5).rem_euclid(-4.0) == 2.5 && 5.5.rem_euclid(4.0) == 1.5);
  assert(3.0.exp2() == 8.0 && 8.0.log(2.0) == 3.0);
}

fn iterators() {
  assert((1..9).map_while(|number| 3.checked_div(3 - number)).collect() == [1, 3]);
  let sums = [1, 2, 3].iter().scan(0, |sum, number| {
    *sum += number;
    Some(*sum)
  });
  assert(sums.collect() == [1, 3, 6] && (0..0).cycle().next().is_none());
  assert(["a", "b"].iter().cycle().take(5).join("") == "ababa");
  assert([[1], [2]].into_iter().cycle().nth(4) == Some([1]));
  var pieces = ["1", "2", "x", "4"].into_iter();
  assert(pieces.try_fold(0, |sum, piece| piece.parse_int().map(|number| sum + number)).is_err());
  assert(pieces.try_fold(1, |sum, piece| piece.parse_int().map(|number| sum + number)) == Ok(5));
}

fn handles() {
  let first = Rc.new([1]);
  let (second, weak) = (first.clone(), first.downgrade());
  assert(Rc.try_unwrap(first).is_err());
  assert(Rc.try_unwrap(second).unwrap() == [1] && weak.upgrade().is_none());
  let shared = Arc.new([2]);
  assert(Arc.try_unwrap(shared.clone()).is_err());
  assert(Arc.try_unwrap(shared).unwrap() == [2]);
  let (cell, list) = (Cell.new(3), RefCell.new([4]));
  assert(cell.take() == 3 && cell.get() == 0 && list.take() == [4] && list.borrow().is_empty());
  let bits = AtomicInt.new(6);
  assert(bits.fetch_or(1) == 6 && bits.fetch_and(13) == 7 && bits.fetch_xor(6) == 5);
  assert(bits.fetch_max(9) == 3 && bits.fetch_min(10) == 9 && bits.fetch_min(2) == 9);
  let (count, changed) = (Mutex.new(0), Condvar.new());
  let counter = thread.spawn(|| for _ in 0..100 {
    *count.lock() += 1;
    changed.notify_one();
  });
  assert(changed.wait_while(count.lock(), |number| *number < 100).get() == 100);
  counter.join();
}

fn main() {
  options();
  text();
  integers();
  floats();
  iterators();
  handles();
}
