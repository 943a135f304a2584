// A long literal of constants comes from read-only data, and each evaluation gives a fresh copy.
use xiom.io;

enum Cell { Empty, Label(width: Int8, text: Str), Number(value: Float32) }

fn cells() -> Vec[(Int16, Cell, [2]Bool)] {
  [
    (-1, Cell.Empty, [true, false]),
    (2, Cell.Label(-3, "two"), [false, true]),
    (3, Cell.Number(1.5), [true, true]),
    (4, Cell.Empty, [false, false]),
    (5, Cell.Label(7, "five"), [true, false]),
    (6, Cell.Number(-0.25), [false, true]),
    (7, Cell.Empty, [true, true]),
    (8, Cell.Label(0, ""), [false, false]),
  ]
}

fn main() {
  var changed = cells();
  if changed[1].1 is Cell.Label(_, text) { text += "!"; }
  for (number, cell, flags) in [changed[1], cells()[1], changed[0], changed[5], changed[7]] {
    let shown = match cell {
      Cell.Empty => "empty",
      Cell.Label(width, text) => width.to_str() + ":" + text,
      Cell.Number(value) => value.to_str(),
    };
    io.println(number.to_str() + " " + shown + " " + flags[1].to_str());
  }
  let options: [8]Option[Str] = [None, Some("b"), None, None, None, None, None, Some("h")];
  for option in options { io.print(option.unwrap_or("-")); }
  io.println([None, None, None, None, None, None, None, Some(())].len());
}
