// Sets of characters.
module xiom.regex.class

const LAST_CHARACTER: Int = 0x10FFFF;
/// Only ASCII letters have another case here.
const LAST_CASED: Int = 127;

/// Ranges of code points, with both ends included. `tidy` puts them in order.
pub type Class = { ranges: Vec[(Int, Int)]; }

/// The class that matches nothing.
pub fn Class.empty() -> Class
  ensures: result.ranges.is_empty()
{
  Class{ ranges: Vec[(Int, Int)].new() }
}

/// `bounds` holds the first and last character of each range, in order, as in `09AZ`.
pub fn Class.of(bounds: Str) -> Class
  requires: bounds.len() % 2 == 0
{
  var class = Class.empty();
  for pair in 0..bounds.len() / 2 {
    class.ranges.push((bounds.byte_at(2 * pair), bounds.byte_at(2 * pair + 1)));
  }
  class
}

/// The class that POSIX writes as `[:name:]`.
pub fn Class.named(name: Str) -> Option[Class]
  ensures: result is Some(class) => !class.ranges.is_empty()
{
  let bounds = match name {
    "alnum" => "09AZaz",
    "alpha" => "AZaz",
    "ascii" => "\0\x7F",
    "blank" => "\t\t  ",
    "cntrl" => "\0\x1F\x7F\x7F",
    "digit" => "09",
    "graph" => "!~",
    "lower" => "az",
    "print" => " ~",
    "punct" => "!/:@[`{~",
    "space" => "\t\r  ",
    "upper" => "AZ",
    "word" => "09AZ__az",
    "xdigit" => "09AFaf",
    _ => return None,
  };
  Some(Class.of(bounds))
}

/// Sorts the ranges, and joins those that touch.
pub fn Class.tidy(&mut self)
  ensures: self.ranges.is_sorted()
{
  self.ranges.sort();
  var count = 0;
  for index in 0..self.ranges.len() {
    let (first, last) = self.ranges[index];
    if count > 0 && first <= self.ranges[count - 1].1 + 1 {
      self.ranges[count - 1].1 = last.max(self.ranges[count - 1].1);
    } else {
      self.ranges[count] = (first, last);
      count += 1;
    }
  }
  self.ranges.truncate(count);
}

/// Adds the other case of each letter.
pub fn Class.fold_case(&mut self)
  ensures: self.ranges.len() >= self.ranges.len()@pre
{
  for index in 0..self.ranges.len() {
    let (first, last) = self.ranges[index];
    for code in first..=last.min(LAST_CASED) {
      let letter = code as Char;
      for other in [letter.to_lowercase(), letter.to_uppercase()] {
        if other != letter { self.ranges.push((other as Int, other as Int)); }
      }
    }
  }
}

/// The characters that a tidy class lacks.
pub fn Class.negated(&self) -> Class
  ensures: result.contains(0) != self.contains(0)
{
  var others = Class.empty();
  var next = 0;
  for (first, last) in self.ranges {
    if first > next { others.ranges.push((next, first - 1)); }
    next = last + 1;
  }
  if next <= LAST_CHARACTER { others.ranges.push((next, LAST_CHARACTER)); }
  others
}

/// Whether a tidy class holds `code`.
pub fn Class.contains(&self, code: Int) -> Bool
  ensures: result => !self.ranges.is_empty()
{
  let index = self.ranges.partition_point(|range| range.1 < code);
  index < self.ranges.len() && self.ranges[index].0 <= code
}

/// Marks the class's ASCII, and every other byte if it holds anything else.
pub fn Class.mark_bytes(&self, marks: &mut Vec[Bool])
  requires: marks.len() == 256
{
  for (first, last) in self.ranges {
    for byte in first.min(128)..=(if last < 128 { last } else { 255 }) { marks[byte] = true; }
  }
}

/// The character, if the class has exactly one.
pub fn Class.only_member(&self) -> Option[Char]
  ensures: result.is_some() => self.ranges.len() == 1
{
  let (first, last) = self.ranges.first()?;
  if self.ranges.len() == 1 && first == last { Some(first as Char) } else { None }
}
