// The symbols that an automaton reads: runs of characters that no part of a pattern tells apart.
module xiom.regex.alphabet

use xiom.regex.class.Class;
use xiom.regex.parser.Assertion;
use xiom.regex.parser.is_word;

/// All that an assertion can see on one side of a place.
pub enum Side { Edge, Newline, Word, Other }

/// In the order of their numbers.
pub const SIDES: [4]Side = [Side.Edge, Side.Newline, Side.Word, Side.Other];

/// Symbol `n` is the characters from `firsts[n]` up to the next of them.
pub type Alphabet = { firsts: Vec[Int]; ascii: [128]UInt8; }

/// The fewest runs that keep every class whole.
pub fn Alphabet.new(classes: Slice[Class], has_assertions: Bool) -> Alphabet
  ensures: result.firsts.is_sorted()
{
  var firsts = [0];
  for class in classes { add_bounds(&mut firsts, &class); }
  if has_assertions { add_bounds(&mut firsts, &Class.of("\n\n09AZ__az")); }
  firsts.sort();
  firsts.dedup();
  var alphabet = Alphabet{ firsts, ascii: [0; 128] };
  for code in 0..128 { alphabet.ascii[code] = alphabet.symbol(code) as UInt8; }
  alphabet
}

fn add_bounds(firsts: &mut Vec[Int], class: &Class) {
  for (first, last) in class.ranges { firsts.extend([first, last + 1]); }
}

/// The symbol that stands for the end of the text, after all the others.
pub fn Alphabet.edge(&self) -> Int
  ensures: result >= 1
{
  self.firsts.len()
}

/// The symbol that holds `code`.
pub fn Alphabet.symbol(&self, code: Int) -> Int
  ensures: result >= 0 && result < self.edge()
{
  self.firsts.partition_point(|first| *first <= code) - 1
}

/// `symbol`, with one lookup for ASCII.
#[inline]
pub fn Alphabet.quick_symbol(&self, code: Int) -> Int
  ensures: result == self.symbol(code)
{
  if code < 128 { self.ascii[code] as Int } else { self.symbol(code) }
}

/// What a character is.
pub fn Side.of(code: Int) -> Side
  ensures: result != Side.Edge
{
  if code == '\n' as Int { Side.Newline } elif is_word(code) { Side.Word } else { Side.Other }
}

/// What the byte at `offset` is, which may be just outside the text.
pub fn Side.at(text: Str, offset: Int) -> Side
  ensures: (result == Side.Edge) == (offset < 0 || offset >= text.len())
{
  if offset < 0 || offset >= text.len() { Side.Edge } else { Side.of(text.byte_at(offset)) }
}

/// Whether `assertion` is true between two sides.
pub fn holds(assertion: Assertion, before: Side, after: Side) -> Bool
  ensures: before == after && assertion == Assertion.WordEdge => !result
{
  match assertion {
    Assertion.TextStart => before == Side.Edge,
    Assertion.TextEnd => after == Side.Edge,
    Assertion.LineStart => before is Side.Edge | Side.Newline,
    Assertion.LineEnd => after is Side.Edge | Side.Newline,
    Assertion.WordEdge => (before == Side.Word) != (after == Side.Word),
    Assertion.NoWordEdge => (before == Side.Word) == (after == Side.Word),
  }
}

/// Whether `assertion` is true just before `offset`.
pub fn holds_at(assertion: Assertion, text: Str, offset: Int) -> Bool
  ensures: assertion == Assertion.TextStart && offset == 0 => result
{
  holds(assertion, Side.at(text, offset - 1), Side.at(text, offset))
}

/// The character at `offset` and its width. A byte that is not UTF-8 is U+FFFD, of width 1.
#[inline]
pub fn decode(text: Str, offset: Int) -> (Int, Int)
  ensures: result.1 is 1..=4
{
  let byte = text.byte_at(offset);
  if byte < 128 { (byte, 1) } else { decode_wide(text, offset) }
}

fn decode_wide(text: Str, offset: Int) -> (Int, Int) {
  let character = text.char_at(offset);
  let is_invalid = character == '\u{FFFD}' && text.slice(offset, offset + 3) != "\u{FFFD}";
  (character as Int, if is_invalid { 1 } else { character.len_utf8() })
}

/// Like `decode`, for the character that ends at `end`, and is not ASCII.
pub fn decode_before(text: Str, end: Int) -> (Int, Int)
  ensures: result.1 is 1..=4
{
  for width in 2..end.min(4) + 1 {
    let found = decode(text, end - width);
    if found.1 == width { return found; }
  }
  (0xFFFD, 1)
}
