// Classifies bytes with range patterns, and runs a state machine on the classes.
use xiom.io;

enum Class { Digit, Letter, Blank, Quote, Backslash, Hash, Other }

enum State { Start, Word, Number, Text, Escape, Comment }

fn class_of(byte: UInt8) -> Class {
  match byte as Char {
    '0'..='9' => Class.Digit,
    'A'..='Z' | 'a'..='z' | '_' => Class.Letter,
    ' ' | '\t' | '\n' => Class.Blank,
    '"' => Class.Quote,
    '\\' => Class.Backslash,
    '#' => Class.Hash,
    _ => Class.Other,
  }
}

fn next(state: State, class: Class) -> State {
  match (state, class) {
    (State.Text, Class.Quote) | (State.Comment, Class.Blank) => State.Start,
    (State.Text, Class.Backslash) => State.Escape,
    (State.Text | State.Escape, _) | (State.Start | State.Word | State.Number, Class.Quote) =>
      State.Text,
    (State.Comment, _) | (_, Class.Hash) => State.Comment,
    (State.Word, Class.Digit) | (_, Class.Letter) => State.Word,
    (_, Class.Digit) => State.Number,
    _ => State.Start,
  }
}

fn main() {
  var bytes = Vec[UInt8].new();
  var seed = 1;
  for _ in 0..500000 {
    seed = seed * 48271 % 2147483647;
    bytes.push((32 + seed % 95) as UInt8);
  }
  var counts: [6]Int;
  var state = State.Start;
  for _ in 0..80 {
    for byte in bytes {
      state = next(state, class_of(byte));
      counts[state as Int] += 1;
    }
  }
  io.println((counts[1] * 3 + counts[2] + counts[5]).to_str());
}
