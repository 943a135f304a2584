// Lets the library's `ensures` speak of values of any type. Only `--check-heap` loads it.
//
// A clause may not copy, compare or hash a `T`: the type may not allow that, or may run code of the
// program's. So it takes a sample, which is the value itself for the types that the language
// defines. Those show most mistakes, since a generic body treats all types alike.
//
// A result may borrow from an argument, which a clause may then not read. So what looks at such an
// argument on return follows `@is_scalar(T) =>`, and is left out of the other instances.
module xiom.prelude.samples

use runtime.hashing;

/// What a clause can see of a value. A float is kept as its bits, so that a NaN equals itself.
pub enum Sample {
  Hidden,
  Flag(flag: Bool),
  Letter(letter: Char),
  Signed(number: Int),
  Unsigned(number: UInt),
  Float(bits: UInt64),
  Text(text: Str),
}

fn Sample.of[T](value: &T) -> Sample {
  if @is_same(T, Str) {
    Sample.Text(*value)
  } elif !@is_scalar(T) {
    Sample.Hidden
  } elif @is_same(T, Bool) {
    Sample.Flag(*value)
  } elif @is_same(T, Char) {
    Sample.Letter(*value)
  } elif @is_same(T, Float32) || @is_same(T, Float64) {
    Sample.Float(@bit_cast(*value as Float64, UInt64))
  } elif sizeof[T]() > sizeof[Int]() {
    Sample.Hidden
  } elif is_signed[T]() {
    Sample.Signed(*value as Int)
  } else {
    Sample.Unsigned(*value as UInt)
  }
}

fn Option[T].sample(&self) -> Option[Sample] {
  match self { Some(value) => Some(Sample.of[T](&value)), None => None }
}

fn Result[T, E].sample(&self) -> Option[Sample] {
  match self { Ok(value) => Some(Sample.of[T](&value)), Err(_) => None }
}

/// The value that `map` has for `key`, or else `fallback`. `None` too if the key is hidden, since
/// the search would then run the program's code.
fn Sample.under[M, K](map: &M, key: &K, fallback: Option[Sample]) -> Option[Sample] {
  if Sample.of[K](key) is Sample.Hidden { return None; }
  match map.get_ref(key) { Some(value) => Some(Sample.of(value)), None => fallback }
}

/// -1, 0 or 1, or `None` for what is hidden or NaN.
fn Sample.order(&self, other: Sample) -> Option[Int] {
  match (*self, other) {
    (Sample.Flag(left), Sample.Flag(right)) => Some(left as Int - right as Int),
    (Sample.Letter(left), Sample.Letter(right)) => order_by_operators(left, right),
    (Sample.Signed(left), Sample.Signed(right)) => order_by_operators(left, right),
    (Sample.Unsigned(left), Sample.Unsigned(right)) => order_by_operators(left, right),
    (Sample.Text(left), Sample.Text(right)) => order_by_operators(left, right),
    _ => order_by_operators(self.number()?, other.number()?),
  }
}

/// A program may replace a number's `compare`, but not its operators.
fn order_by_operators[T](left: T, right: T) -> Option[Int] {
  if left == right {
    Some(0)
  } elif left < right {
    Some(-1)
  } elif right < left {
    Some(1)
  } else {
    None
  }
}

/// What the type's `compare` must give, unless the program may have replaced that.
fn Sample.order_of[T](left: &T, right: &T) -> Option[Int] {
  let order = Sample.of[T](left).order(Sample.of[T](right))?;
  if @is_extended(T) { None } else { Some(order) }
}

fn Sample.precedes(&self, other: Sample) -> Bool { self.order(other) is Some(-1) }

fn Sample.is_least_of(&self, all: Slice[Sample]) -> Bool { self.ranks_among(all, 0, all.len()) }

fn Sample.is_greatest_of(&self, all: Slice[Sample]) -> Bool { self.ranks_among(all, all.len(), 0) }

/// Whether this is one of `all`, with at most so many of them below it and above it.
fn Sample.ranks_among(&self, all: Slice[Sample], below: Int, above: Int) -> Bool {
  for other in all {
    below -= other.precedes(*self) as Int;
    above -= self.precedes(other) as Int;
  }
  below >= 0 && above >= 0 && all.contains(self)
}

/// The nearest float to a number or a code point.
fn Sample.number(&self) -> Option[Float64] {
  match *self {
    Sample.Letter(letter) => Some(letter as Int as Float64),
    Sample.Signed(number) => Some(number as Float64),
    Sample.Unsigned(number) => Some(number as Float64),
    Sample.Float(bits) => Some(@bit_cast(bits, Float64)),
    Sample.Hidden | Sample.Flag(_) | Sample.Text(_) => None,
  }
}

/// False only for a number other than `expected`.
fn Sample.may_equal(&self, expected: Int) -> Bool {
  !(self.number() is Some(number)) || number == expected as Float64
}

/// Whether this may be what a `var` starts as, and the type's `default`. That of a `Char` is the
/// program's to choose.
fn Sample.may_be_zero(&self) -> Bool {
  match *self {
    Sample.Flag(flag) => !flag,
    Sample.Letter(_) => true,
    Sample.Text(text) => text.is_empty(),
    _ => self.may_equal(0),
  }
}

/// Whether `converted` may be the text of this value, or this value as another type. Every type
/// holds the whole numbers from 0 to 127.
fn Sample.may_become(&self, converted: Sample) -> Bool {
  match (*self, converted) {
    (Sample.Text(own), Sample.Text(text)) => text == own,
    (Sample.Flag(flag), Sample.Text(text)) => text == if flag { "true" } else { "false" },
    (Sample.Letter(letter), Sample.Text(text)) =>
      text.char_count() == 1 && text.char_at(0) == letter,
    (Sample.Signed(number), Sample.Text(text)) => text.parse_int() == Ok(number),
    (Sample.Flag(flag), _) => converted.may_equal(flag as Int),
    _ => !(self.number() is Some(number) && number == (number as Int & 127) as Float64)
      || converted.may_equal(number as Int),
  }
}

/// Stands for the elements in the order that they would have if each went to `place(index)`.
fn Slice[T].fingerprint(&self, place: impl fn(Int) -> Int) -> UInt64 {
  var sum: UInt64 = 0;
  for index in 0..self.len() {
    sum += hashing.combine_hashes(place(index) as UInt64, Sample.of[T](&self[index]).hash());
  }
  sum
}

/// Stands for the elements in any order.
fn Slice[T].census(&self) -> UInt64 { self.fingerprint(|index| 0) }

/// False only if all the elements have an order, and are not in it.
fn Slice[T].may_be_sorted(&self) -> Bool {
  var is_sorted = true;
  for index in 1..self.len() {
    match Sample.of[T](&self[index - 1]).order(Sample.of[T](&self[index])) {
      Some(order) => is_sorted = is_sorted && order <= 0,
      None => return true,
    }
  }
  is_sorted
}

fn Slice[T].holds_only(&self, sample: Sample) -> Bool {
  for index in 0..self.len() { if Sample.of[T](&self[index]) != sample { return false; } }
  true
}
