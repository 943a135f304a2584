// Chooses how to search. Two automata find the ends of a match, and a backtracker its groups.
// Pike's machine does whatever is too large for them.
module xiom.regex.search

use xiom.regex.alphabet.Alphabet;
use xiom.regex.alphabet.decode;
use xiom.regex.automaton.Automaton;
use xiom.regex.backtrack.Backtracker;
use xiom.regex.machine.Machine;
use xiom.regex.parser.Syntax;
use xiom.regex.program.Direction;
use xiom.regex.program.Program;

type Automata = { alphabet: Alphabet; forward: Automaton; backward: Automaton; }

/// A program, and its automata unless they would be too large.
pub type Engine = { program: Program; automata: Option[Automata]; }

/// The progress of a search through one text, and the memory that it reuses.
pub type Search = { previous_end: Int; machine: Option[Machine]; backtracker: Backtracker; }

/// Refuses what `Program.compile` does.
pub fn Engine.compile(syntax: &Syntax) -> Result[Engine, Str]
  ensures: result is Ok(engine) => engine.program.group_count == syntax.group_count
{
  let program = Program.compile(syntax, Direction.Forward)?;
  let automata = build_automata(syntax, &program);
  Ok(Engine{ program, automata })
}

fn build_automata(syntax: &Syntax, program: &Program) -> Option[Automata] {
  let alphabet = Alphabet.new(&program.classes, program.has_assertions);
  let forward = Automaton.build(program, &alphabet)?;
  let backward = Automaton.build(&Program.compile(syntax, Direction.Backward).ok()?, &alphabet)?;
  Some(Automata{ alphabet, forward, backward })
}

/// Whether the pattern matches anywhere in `text`.
pub fn Engine.is_match(&self, text: Str) -> Bool
  ensures: result && self.program.clue is Some(clue) => text.contains(clue.text)
{
  if let Some(automata) = self.automata {
    return automata.forward.end_of_match(&automata.alphabet, &self.program.clue, text, 0, false)
      .is_some();
  }
  var machine = Machine.new(&self.program, 0);
  machine.search(&self.program, text, 0)
}

/// A search from the start of a text.
pub fn Search.new() -> Search
  ensures: result.previous_end < 0
{
  Search{ previous_end: -1, machine: None, backtracker: Backtracker.new() }
}

/// The ends of the match after the last one, but of no empty match where that one ended.
pub fn Search.advance(&mut self, engine: &Engine, text: Str) -> Option[(Int, Int)]
  ensures: result is Some((start, end)) => start <= end && self.previous_end == end
{
  var span = self.first_from(engine, text, self.previous_end.max(0))?;
  if span.1 == self.previous_end {
    if span.1 == text.len() { return None; }
    span = self.first_from(engine, text, span.1 + decode(text, span.1).1)?;
  }
  self.previous_end = span.1;
  Some(span)
}

fn Search.first_from(&mut self, engine: &Engine, text: Str, start: Int) -> Option[(Int, Int)] {
  if let Some(automata) = engine.automata {
    let end =
      automata.forward.end_of_match(&automata.alphabet, &engine.program.clue, text, start, true)?;
    return Some((automata.backward.start_of_match(&automata.alphabet, text, start, end), end));
  }
  let slots = self.run_machine(&engine.program, text, start)?;
  Some((slots[0], slots[1]))
}

/// The offsets at which each group of the match at `span` starts and ends.
pub fn Search.groups(&mut self, engine: &Engine, text: Str, span: (Int, Int)) -> Slice[Int]
  ensures: result.len() == 2 * engine.program.group_count
{
  if self.backtracker.run(&engine.program, text, span.0, span.1) {
    return self.backtracker.slots.as_slice();
  }
  self.run_machine(&engine.program, text, span.0).unwrap()
}

fn Search.run_machine(&mut self, program: &Program, text: Str, start: Int) -> Option[Slice[Int]] {
  if self.machine.is_none() { self.machine = Some(Machine.new(program, program.group_count)); }
  match self.machine {
    Some(machine) => if machine.search(program, text, start) {
      Some(machine.best.as_slice())
    } else {
      None
    },
    None => None,
  }
}
