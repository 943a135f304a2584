// A deterministic automaton, which costs one lookup for each character.
//
// A state is what Pike's machine would have at some place: its steps in order of preference, and
// the kind of character before. Assertions need the next character too, so steps are followed only
// on leaving a state, and a move says whether a match ended before the character that it reads.
// The whole table is built at once, so a `Regex` never changes. If it grows too large, there is none.
module xiom.regex.automaton

use xiom.regex.alphabet.*;
use xiom.regex.clue.Clue;
use xiom.regex.program.Direction;
use xiom.regex.program.Program;
use xiom.regex.program.Step;

/// The low bits of a move are the offset of the next state's row.
const ROW: Int = (1 << 28) - 1;
const MATCHED: Int = 1 << 28;
const DEAD: Int = 1 << 29;
/// Nothing is under way, so the search may skip to the program's clue.
const IDLE: Int = 1 << 30;

const MOVE_LIMIT: Int = 1 << 17;
const WORK_LIMIT: Int = 2_000_000;

/// `starts` has the first row for each `Side`.
pub type Automaton = { moves: Vec[Int32]; starts: [4]Int; }

/// While `is_seeking`, a match may also start at each later place.
type State = { steps: Vec[Int32]; behind: Side; is_seeking: Bool; }

/// The steps that take a character, in order of preference.
type Reach = { takers: Vec[(Int, Int)]; has_match: Bool; }

type Builder = {
  states: Vec[State];
  rows: Map[State, Int];
  width: Int;
  /// The round in which each step was last reached.
  visits: Vec[Int];
  round: Int;
  work: Int;
}

/// A forward program gets the automaton of `end_of_match`, and a backward one of `start_of_match`.
pub fn Automaton.build(program: &Program, alphabet: &Alphabet) -> Option[Automaton]
  ensures: result is Some(built) => built.moves.len() <= MOVE_LIMIT
{
  var builder = Builder{
    states: Vec[State].new(),
    rows: Map[State, Int].new(),
    width: alphabet.edge() + 1,
    visits: Vec[Int].filled(program.steps.len(), 0),
    round: 0,
    work: 0,
  };
  var automaton = Automaton{ moves: Vec[Int32].new(), starts: [0; 4] };
  let is_seeking = program.direction == Direction.Forward && !program.is_anchored;
  for side in SIDES {
    var steps = Vec[Int32].new();
    if !is_seeking { steps.push(program.start as Int32); }
    let behind = if program.has_assertions { side } else { Side.Other };
    automaton.starts[side as Int] = builder.row_of(&State{ steps, behind, is_seeking });
  }
  while let Some(state) = builder.states.get(automaton.moves.len() / builder.width) {
    builder.add_row(program, alphabet, &state, &mut automaton.moves);
    if builder.states.len() * builder.width > MOVE_LIMIT || builder.work > WORK_LIMIT {
      return None;
    }
  }
  Some(automaton)
}

fn Builder.row_of(&mut self, state: &State) -> Int {
  if let Some(row) = self.rows.get(state) { return row; }
  self.rows.insert(state.clone(), self.states.len() * self.width);
  self.states.push(state.clone());
  (self.states.len() - 1) * self.width
}

fn Builder.add_row(
  &mut self,
  program: &Program,
  alphabet: &Alphabet,
  state: &State,
  moves: &mut Vec[Int32],
) {
  var reaches = Vec[Reach].new();
  for side in SIDES {
    if program.has_assertions || reaches.is_empty() {
      reaches.push(self.reach(program, state, side));
    }
  }
  var next = state.clone();
  for code in alphabet.firsts {
    if program.has_assertions { next.behind = Side.of(code); }
    let reach = &reaches[if program.has_assertions { next.behind as Int } else { 0 }];
    next.is_seeking = state.is_seeking && !reach.has_match;
    next.steps.clear();
    for (class, after) in reach.takers {
      if program.takes(class, code) { next.steps.push(after as Int32); }
    }
    self.work += reach.takers.len() + next.steps.len();
    var flags = MATCHED * reach.has_match as Int;
    if next.steps.is_empty() {
      flags |= if !next.is_seeking { DEAD } elif program.clue.is_none() { 0 } else { IDLE };
    }
    moves.push((if flags & DEAD != 0 { flags } else { flags | self.row_of(&next) }) as Int32);
  }
  moves.push((DEAD | MATCHED * reaches[Side.Edge as Int].has_match as Int) as Int32);
}

/// Follows the state's steps, with `ahead` next. Going forward, a match ends the steps after it.
fn Builder.reach(&mut self, program: &Program, state: &State, ahead: Side) -> Reach {
  var reach = Reach{ takers: Vec[(Int, Int)].new(), has_match: false };
  var pending = Vec[Int].new();
  if state.is_seeking { pending.push(program.start); }
  for count in 1..=state.steps.len() {
    pending.push(state.steps[state.steps.len() - count] as Int);
  }
  let is_forward = program.direction == Direction.Forward;
  let (before, after) = if is_forward { (state.behind, ahead) } else { (ahead, state.behind) };
  self.round += 1;
  while let Some(step) = pending.pop() {
    self.work += 1;
    if self.visits[step] == self.round { continue; }
    self.visits[step] = self.round;
    match program.steps[step] {
      Step.Take(class, next) => reach.takers.push((class, next)),
      Step.Split(preferred, other) => pending.extend([other, preferred]),
      Step.Save(_, next) => pending.push(next),
      Step.Assert(assertion, next) => if holds(assertion, before, after) { pending.push(next); },
      Step.Accept => {
        reach.has_match = true;
        if is_forward { break; }
      }
    }
  }
  reach
}

/// Where the best match from `start` on ends or, unless `wants_best`, where any does.
pub fn Automaton.end_of_match(
  &self,
  alphabet: &Alphabet,
  clue: &Option[Clue],
  text: Str,
  start: Int,
  wants_best: Bool,
) -> Option[Int]
  ensures: result is Some(end) => end >= start && end <= text.len()
{
  let moves = self.moves.as_slice();
  var (offset, clue_offset) = match clue {
    Some(known) => known.locate(text, start)?,
    None => (start, 0),
  };
  var row = self.starts[Side.at(text, offset - 1) as Int];
  var end: Option[Int] = None;
  loop {
    row = skim(moves, alphabet, text.as_bytes(), row, &mut offset);
    let (code, width) = decode(text, offset);
    let symbol = if offset >= text.len() { alphabet.edge() } else { alphabet.quick_symbol(code) };
    let taken = moves[row + symbol] as Int;
    if taken & MATCHED != 0 {
      end = Some(offset);
      if !wants_best { return end; }
    }
    if taken & DEAD != 0 { return end; }
    row = taken & ROW;
    offset += width;
    if taken & IDLE != 0 && offset > clue_offset && clue is Some(known) {
      let place = known.locate(text, offset)?;
      offset = place.0;
      clue_offset = place.1;
      row = self.starts[Side.at(text, offset - 1) as Int];
    }
  }
}

/// Moves over ASCII for as long as nothing of note happens, and gives the row that it reaches.
#[inline]
fn skim(
  moves: Slice[Int32],
  alphabet: &Alphabet,
  bytes: Slice[UInt8],
  row: Int,
  offset: &mut Int,
) -> Int {
  while *offset < bytes.len() && bytes[*offset] < 128 {
    let next = moves[row + alphabet.ascii[bytes[*offset]] as Int] as Int;
    if next > ROW { break; }
    row = next;
    *offset += 1;
  }
  row
}

/// The first place from `least` on at which a match that ends at `end` starts. There is one.
pub fn Automaton.start_of_match(&self, alphabet: &Alphabet, text: Str, least: Int, end: Int) -> Int
  ensures: result <= end
{
  var row = self.starts[Side.at(text, end) as Int];
  var offset = end;
  var start = end;
  loop {
    let byte = text.byte_at(offset - 1);
    let (code, width) = if byte < 128 { (byte, 1) } else { decode_before(text, offset) };
    let symbol = if offset == 0 { alphabet.edge() } else { alphabet.quick_symbol(code) };
    let taken = self.moves[row + symbol] as Int;
    if taken & MATCHED != 0 { start = offset; }
    if taken & DEAD != 0 || offset <= least { return start; }
    row = taken & ROW;
    offset -= width;
  }
}
