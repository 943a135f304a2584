// error: T001
// One error for each function but the last, since no `Char` lies between its ranges.
enum Side { Left, Right }
type Move = { is_jump: Bool; side: Side; }
type Pair = (Bool, Side);

fn of_struct(step: Move) { match step { Move{ is_jump: true, .. } | Move{ side: Left, .. } => {} } }
fn of_tuple_struct(pair: Pair) { match pair { Pair(true, _) | Pair(_, Left) => {} } }
fn of_number(n: Int8) { match n { -128..0 | 1..=127 => {} } }
fn of_character(c: Char) { match c { '\0'..'\u{D7FF}' | '\u{E000}'..='\u{10FFFF}' => {} } }

fn whole(c: Char, flag: Bool) {
  match (c, flag) { ('\0'..='\u{D7FF}', _) | ('\u{E000}'..='\u{10FFFF}', true | false) => {} }
}

fn main() {}
