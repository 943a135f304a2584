// More methods of the prelude's types. They need no `use`, but are read only when one is called.
module xiom.methods

use xiom.iter.sources.Items;
use xiom.iter.sources.OwnedItems;
use xiom.mem;
use xiom.prelude.number.float_text;

/// Borrows the value, if there is one.
pub fn Option[T].as_ref(&self) -> Option[&T] {
  match self { Some(value) => Some(&value), None => None }
}

/// Borrows the value, if there is one, to change it.
pub fn Option[T].as_mut(&mut self) -> Option[&mut T] {
  match self { Some(value) => Some(&mut value), None => None }
}

/// Puts in `value`, and gives back what was there.
pub fn Option[T].replace(&mut self, value: T) -> Option[T] { mem.replace(self, Some(value)) }

/// The value, or else its type's `default()`.
#[consumes]
pub fn Option[T].unwrap_or_default(self) -> T {
  match self { Some(value) => value, None => T.default() }
}

/// The value as `Ok`, or else `Err` of what `error` makes.
#[consumes]
pub fn Option[T].ok_or_else[E](self, error: impl fn() -> E) -> Result[T, E] {
  match self { Some(value) => Ok(value), None => Err(error()) }
}

/// Both values, if there are both.
#[consumes]
pub fn Option[T].zip[U](self, other: Option[U]) -> Option[(T, U)] { Some((self?, other?)) }

/// `None`.
pub fn Option[T].default() -> Option[T] { None }

/// Such as `Some(5)` or `None`.
pub fn Option[T].to_str(&self) -> Str {
  match self { Some(value) => "Some(" + value.to_str() + ")", None => "None" }
}

/// Whether this is a success whose value passes `test`.
pub fn Result[T, E].is_ok_and(&self, test: impl fn(&T) -> Bool) -> Bool {
  self is Ok(value) && test(&value)
}

/// Whether this is a failure whose error passes `test`.
pub fn Result[T, E].is_err_and(&self, test: impl fn(&E) -> Bool) -> Bool {
  self is Err(error) && test(&error)
}

/// Goes on with `step` after a failure.
#[consumes]
pub fn Result[T, E].or_else[F](self, step: impl fn(E) -> Result[T, F]) -> Result[T, F] {
  match self { Ok(value) => Ok(value), Err(error) => step(error) }
}

/// The value, or else its type's `default()`.
#[consumes]
pub fn Result[T, E].unwrap_or_default(self) -> T { self.ok().unwrap_or_default() }

/// The error. Panics with `message` on a success.
#[consumes]
pub fn Result[T, E].expect_err(self, message: Str) -> E { self.err().expect(message) }

/// Such as `Ok(5)` or `Err(empty)`.
pub fn Result[T, E].to_str(&self) -> Str {
  match self {
    Ok(value) => "Ok(" + value.to_str() + ")",
    Err(error) => "Err(" + error.to_str() + ")",
  }
}

/// Such as `[1, 2, 3]`.
pub fn Slice[T].to_str(&self) -> Str { "[" + self.join(", ") + "]" }

/// Such as `[1, 2, 3]`.
pub fn Vec[T].to_str(&self) -> Str { self.as_slice().to_str() }

/// A view of every element.
#[consumes]
pub fn Slice[T].as_slice(self) -> Slice[T] { self }

/// A writable view of every element.
#[unsafe_direct]
pub fn Slice[T].as_mut_slice(&mut self) -> Slice[T] {
  Slice[T]{ data: self.data, length: self.length }
}

/// Like `slice`, but writable.
pub fn Slice[T].slice_mut(&mut self, start: Int, end: Int) -> Slice[T] {
  self.as_mut_slice().slice(start, end)
}

/// Whether the last elements are those of `suffix`.
pub fn Slice[T].ends_with(&self, suffix: Slice[T]) -> Bool {
  suffix.len() <= self.len()
    && self.slice(self.len() - suffix.len(), self.len()).starts_with(suffix)
}

/// Borrows the first element, to change it.
pub fn Slice[T].first_mut(&mut self) -> Option[&mut T] { self.get_mut(0) }

/// Moves the first `count` elements to the end. `count` is taken modulo the length.
pub fn Slice[T].rotate_left(&mut self, count: Int) {
  if self.is_empty() { return; }
  let middle = count.rem_euclid(self.len());
  self.reverse_between(0, middle);
  self.reverse_between(middle, self.len());
  self.reverse();
}

/// Moves the last `count` elements to the start. `count` is taken modulo the length.
pub fn Slice[T].rotate_right(&mut self, count: Int) { self.rotate_left(-count); }

fn Slice[T].reverse_between(&mut self, start: Int, end: Int) {
  for step in 0..(end - start) / 2 { self.swap(start + step, end - 1 - step); }
}

/// The same as `sort`.
pub fn Slice[T].sort_unstable(&mut self) { self.sort(); }

/// The same as `sort_by`.
pub fn Slice[T].sort_unstable_by(&mut self, compare: impl fn(&T, &T) -> Int) {
  self.sort_by(compare);
}

/// Like `binary_search`. `compare` is negative for an element before the one sought.
pub fn Slice[T].binary_search_by(&self, compare: impl fn(&T) -> Int) -> Result[Int, Int] {
  let place = self.partition_point(|element| compare(element) < 0);
  if place < self.len() && compare(&self[place]) == 0 { Ok(place) } else { Err(place) }
}

/// Copies of each `size` elements in turn. The last may have fewer.
pub fn Slice[T].chunks(&self, size: Int) -> Vec[Vec[T]]
  requires: size > 0
{
  var pieces = Vec[Vec[T]].new();
  for number in 0..self.len().div_ceil(size) {
    pieces.push(self.slice(number * size, ((number + 1) * size).min(self.len())).to_vec());
  }
  pieces
}

/// Copies of every run of `size` neighbours.
pub fn Slice[T].windows(&self, size: Int) -> Vec[Vec[T]]
  requires: size > 0
{
  var pieces = Vec[Vec[T]].new();
  for start in 0..self.len() - size + 1 { pieces.push(self.slice(start, start + size).to_vec()); }
  pieces
}

/// The address of the first element.
#[unsafe_direct]
pub fn Slice[T].as_ptr(&self) -> *T { unsafe { self.data } }

/// The address of the first element.
#[unsafe_direct]
pub fn Slice[T].as_mut_ptr(&mut self) -> *T { unsafe { self.data } }

/// Takes out the elements from `start` up to `end`. Panics if they are not all there.
pub fn Vec[T].drain(&mut self, start: Int, end: Int) -> Vec[T] {
  var after = self.split_off(end);
  let taken = self.split_off(start);
  self.append(&mut after);
  taken
}

/// Keeps only the entries that pass `test`.
pub fn Map[K, V].retain(&mut self, test: impl fn(&K, &V) -> Bool) {
  var refused = Vec[K].new();
  for (key, value) in self { if !test(&key, &value) { refused.push(key.clone()); } }
  for key in refused { self.remove(&key); }
}

/// Inserts a copy of each entry of `other`.
pub fn Map[K, V].extend(&mut self, other: &Map[K, V]) {
  for (key, value) in other { self.insert(key.clone(), value.clone()); }
}

/// Such as `{a: 1, b: 2}`.
pub fn Map[K, V].to_str(&self) -> Str {
  var parts = Vec[Str].new();
  for (key, value) in self { parts.push(key.to_str() + ": " + value.to_str()); }
  "{" + parts.join(", ") + "}"
}

/// Adds a copy of each of `values`.
pub fn Set[T].extend(&mut self, values: Slice[T]) {
  for value in values { self.insert(value.clone()); }
}

/// The members of either set, with this one's first.
pub fn Set[T].union(&self, other: &Set[T]) -> Set[T] {
  var members = self.clone();
  for member in other { members.insert(member.clone()); }
  members
}

/// The members that `other` has too.
pub fn Set[T].intersection(&self, other: &Set[T]) -> Set[T] {
  self.selection(|member| other.contains(member))
}

/// The members that `other` lacks.
pub fn Set[T].difference(&self, other: &Set[T]) -> Set[T] {
  self.selection(|member| !other.contains(member))
}

/// The members of one set and not the other.
pub fn Set[T].symmetric_difference(&self, other: &Set[T]) -> Set[T] {
  self.difference(other).union(&other.difference(self))
}

/// Whether `other` has every member.
pub fn Set[T].is_subset(&self, other: &Set[T]) -> Bool {
  for member in self { if !other.contains(&member) { return false; } }
  true
}

/// Whether this has every member of `other`.
pub fn Set[T].is_superset(&self, other: &Set[T]) -> Bool { other.is_subset(self) }

/// Whether no member is in both.
pub fn Set[T].is_disjoint(&self, other: &Set[T]) -> Bool { self.intersection(other).is_empty() }

/// Keeps only the members that pass `test`.
pub fn Set[T].retain(&mut self, test: impl fn(&T) -> Bool) { *self = self.selection(test); }

/// Such as `{1, 2}`.
pub fn Set[T].to_str(&self) -> Str { "{" + self.to_vec().join(", ") + "}" }

fn Set[T].selection(&self, test: impl fn(&T) -> Bool) -> Set[T] {
  var chosen = Set[T].new();
  for member in self { if test(&member) { chosen.insert(member.clone()); } }
  chosen
}

/// The bytes, in order.
pub fn Str.bytes(&self) -> Items[UInt8] { self.as_bytes().iter() }

/// Each character after the offset of its first byte.
pub fn Str.char_indices(&self) -> OwnedItems[(Int, Char)] {
  var pairs = Vec[(Int, Char)].new();
  var characters = self.chars();
  while characters.offset < self.len() {
    pairs.push((characters.offset, characters.next().unwrap()));
  }
  pairs.into_iter()
}

/// Empties the string.
pub fn Str.clear(&mut self) { *self = ""; }

/// At most `count` pieces between occurrences of `separator`. The last has all the rest.
pub fn Str.splitn(&self, count: Int, separator: Str) -> Vec[Str] {
  var pieces = Vec[Str].new();
  var rest = self.clone();
  while pieces.len() < count - 1 && rest.split_once(separator) is Some((piece, after)) {
    pieces.push(piece);
    rest = after;
  }
  if count > 0 { pieces.push(rest); }
  pieces
}

/// The string without any number of `prefix` at its start.
pub fn Str.trim_start_matches(&self, prefix: Str) -> Str {
  var rest = self.clone();
  while !prefix.is_empty() && rest.strip_prefix(prefix) is Some(shorter) { rest = shorter; }
  rest
}

/// The string without any number of `suffix` at its end.
pub fn Str.trim_end_matches(&self, suffix: Str) -> Str {
  var rest = self.clone();
  while !suffix.is_empty() && rest.strip_suffix(suffix) is Some(shorter) { rest = shorter; }
  rest
}

/// Whether the strings are equal but for the case of ASCII letters.
pub fn Str.eq_ignore_ascii_case(&self, other: Str) -> Bool {
  self.to_lowercase() == other.to_lowercase()
}

/// Whether every byte is below 128.
pub fn Str.is_ascii(&self) -> Bool { self.as_bytes().all(|byte| byte < 128) }

/// Whether a character starts at byte `index`, or the string ends there.
pub fn Str.is_char_boundary(&self, index: Int) -> Bool {
  index >= 0 && index <= self.len() && self.byte_at(index) & 0xc0 != 0x80
}

/// The string with enough of `fill` in front to make `width` characters.
pub fn Str.pad_start(&self, width: Int, fill: Char) -> Str {
  fill.to_str().repeat(width - self.char_count()) + *self
}

/// The string with enough of `fill` after it to make `width` characters.
pub fn Str.pad_end(&self, width: Int, fill: Char) -> Str {
  *self + fill.to_str().repeat(width - self.char_count())
}

/// The number with so many decimals. Halves go away from zero.
pub fn Floating.to_fixed(&self, decimals: Int) -> Str {
  rounded_text(*self as Float64, decimals, "f")
}

/// The number as one digit, so many decimals and an exponent. Halves go away from zero.
pub fn Floating.to_scientific(&self, decimals: Int) -> Str {
  rounded_text(*self as Float64, decimals, "e")
}

/// C rounds an exact half to even, so such a value is first moved up by its last bit.
fn rounded_text(value: Float64, decimals: Int, conversion: Str) -> Str {
  let places = decimals.clamp(0, 1100);
  let longer = float_text(value, "%." + (places + 40).to_str() + conversion).split("e")[0];
  let is_half = longer.ends_with("5" + "0".repeat(39));
  let moved = if is_half && longer.len() < 57 {
    Float64.from_bits(value.to_bits() + 1)
  } else {
    value
  };
  float_text(moved, "%." + places.to_str() + conversion)
}

/// The number of bits that are clear.
pub fn Integer.count_zeros(&self) -> Int { (~*self).count_ones() }

/// The bits in the opposite order.
pub fn Integer.reverse_bits(&self) -> Self {
  var reversed: Self = 0;
  for bit in 0..sizeof[Self]() * 8 { reversed = reversed << 1 | *self >> bit & 1; }
  reversed
}

/// The quotient that goes with `rem_euclid`.
pub fn Integer.div_euclid(&self, divisor: Self) -> Self {
  let quotient = *self / divisor;
  if *self % divisor >= 0 { quotient } elif divisor > 0 { quotient - 1 } else { quotient + 1 }
}

/// The distance between the two.
pub fn Integer.abs_diff(&self, other: Self) -> Self { self.max(other) - self.min(other) }

/// The remainder, unless `other` is zero or the division overflows.
pub fn Integer.checked_rem(&self, other: Self) -> Option[Self] {
  Some(*self - self.checked_div(other)? * other)
}

/// The negation, unless it overflows.
pub fn Integer.checked_neg(&self) -> Option[Self] { (0 as Self).checked_sub(*self) }

/// The distance from zero, unless it overflows.
pub fn Integer.checked_abs(&self) -> Option[Self] {
  if *self < 0 { self.checked_neg() } else { Some(*self) }
}

/// The power, unless it overflows or `exponent` is negative.
pub fn Integer.checked_pow(&self, exponent: Int) -> Option[Self] {
  if exponent <= 0 { return if exponent == 0 { Some(1) } else { None }; }
  let root = self.checked_pow(exponent / 2)?;
  let square = root.checked_mul(root)?;
  if exponent & 1 == 1 { square.checked_mul(*self) } else { Some(square) }
}

/// The negation, wrapping.
pub fn Integer.wrapping_neg(&self) -> Self { 0 - *self }

/// The quotient, wrapping.
pub fn Integer.wrapping_div(&self, other: Self) -> Self { *self / other }

/// The logarithm to base 2, rounded down.
pub fn Integer.ilog2(&self) -> Int
  requires: *self > 0
{
  sizeof[Self]() * 8 - 1 - self.leading_zeros()
}

/// The square root, rounded down.
pub fn Integer.isqrt(&self) -> Self
  requires: *self >= 0
{
  if *self < 2 { return *self; }
  var root = (1 as Self) << (sizeof[Self]() * 8 - self.leading_zeros() + 1) / 2;
  while root > *self / root { root = (root + *self / root) / 2; }
  root
}

/// The digits in `radix`, in lower case, after `-` if the number is negative.
pub fn Integer.to_str_radix(&self, radix: Int) -> Str
  requires: radix >= 2, radix <= 36
{
  let digit = (*self % radix as Self).abs() as Int;
  let rest = *self / radix as Self;
  let front = if rest != 0 { rest.to_str_radix(radix) } elif *self < 0 { "-" } else { "" };
  front + "0123456789abcdefghijklmnopqrstuvwxyz".slice(digit, digit + 1)
}

/// Whether this is `0` to `9`.
pub fn Char.is_ascii_digit(&self) -> Bool { self.is_digit() }

/// Whether this is `0` to `9`.
pub fn Char.is_numeric(&self) -> Bool { self.is_digit() }

/// Whether this is a hexadecimal digit.
pub fn Char.is_ascii_hexdigit(&self) -> Bool { self.to_digit(16).is_some() }

/// Whether this is one of ASCII's control characters.
pub fn Char.is_control(&self) -> Bool { *self < ' ' || *self == '\x7f' }

/// Whether this is ASCII, and leaves a mark.
pub fn Char.is_ascii_graphic(&self) -> Bool { *self > ' ' && *self <= '~' }

/// Whether this is ASCII, leaves a mark, and is no letter or digit.
pub fn Char.is_punctuation(&self) -> Bool { self.is_ascii_graphic() && !self.is_alphanumeric() }

/// Zero.
pub fn Number.zero() -> Self { 0 as Self }

/// The distance from 1 to the next value.
pub fn Integer.epsilon() -> Self { 1 }

/// The distance from 1 to the next value.
pub fn Floating.epsilon() -> Self { Self.from_bits((1.0 as Self).to_bits() + 1) - 1.0 }

/// The greatest finite value.
pub fn Floating.max_value() -> Self { Self.from_bits((1.0 as Self / 0.0).to_bits() - 1) }

/// The least finite value.
pub fn Floating.min_value() -> Self { -Self.max_value() }
