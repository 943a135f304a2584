// Compiles a pattern's tree to a Thompson automaton. Each node is compiled with the step that
// follows it already known, so only a loop needs patching:
//
//   ab*   0: Accept   1: Split(2, 0)   2: Take(b, 1)   3: Take(a, 1)
module xiom.regex.program

use xiom.regex.class.Class;
use xiom.regex.clue.Clue;
use xiom.regex.parser.Assertion;
use xiom.regex.parser.Node;
use xiom.regex.parser.Repetition;
use xiom.regex.parser.Syntax;

/// On the nodes that are compiled, counting each copy that a repetition makes.
const NODE_LIMIT: Int = 200_000;
/// On the steps times the groups, which is the memory that a search may need.
const MEMORY_LIMIT: Int = 4_000_000;

/// In a slot, for a group that took no part.
pub const UNSET: Int = -1;

/// A backward program matches the reverse of what the pattern does.
pub enum Direction { Forward, Backward }

/// A state of the automaton, with those that follow it.
pub enum Step {
  Accept,
  Take(class: Int, next: Int),
  /// The first is preferred.
  Split(first: Int, second: Int),
  Save(slot: Int, next: Int),
  Assert(Assertion, next: Int),
}

/// A compiled pattern, and what helps to find where a match may start.
pub type Program = {
  steps: Vec[Step];
  start: Int;
  classes: Vec[Class];
  /// For each class, a bit for each ASCII character that it holds.
  ascii: Vec[[2]UInt64];
  group_count: Int;
  /// Whether a match can start with each byte. Empty if a match can be empty.
  first_bytes: Vec[Bool];
  clue: Option[Clue];
  /// Whether a match can start only where the text does.
  is_anchored: Bool;
  has_assertions: Bool;
  direction: Direction;
}

type Builder = { steps: Vec[Step]; node_count: Int; direction: Direction; }

/// Refuses a pattern whose search would need too much memory.
pub fn Program.compile(syntax: &Syntax, direction: Direction) -> Result[Program, Str]
  ensures: result is Ok(program) => program.start < program.steps.len()
{
  var builder = Builder{ steps: [Step.Accept], node_count: 0, direction };
  let start = builder.node(&syntax.root, 0);
  if builder.node_count > NODE_LIMIT || builder.steps.len() * syntax.group_count > MEMORY_LIMIT {
    return Err("invalid regex pattern: it is too large");
  }
  var program = Program{
    has_assertions: builder.steps.any(|step| step is Step.Assert(_, _)),
    steps: builder.steps,
    start: start,
    classes: syntax.classes.clone(),
    ascii: Vec[[2]UInt64].new(),
    group_count: syntax.group_count,
    first_bytes: Vec[Bool].new(),
    clue: None,
    is_anchored: false,
    direction,
  };
  for class in syntax.classes { program.ascii.push(ascii_bits(&class)); }
  if direction == Direction.Forward {
    program.first_bytes = program.find_first_bytes();
    program.is_anchored = program.first_steps(false).is_empty();
    if !program.is_anchored { program.clue = Clue.of(syntax); }
  }
  Ok(program)
}

/// Whether a class holds `code`.
#[inline]
pub fn Program.takes(&self, class: Int, code: Int) -> Bool
  ensures: result == self.classes[class].contains(code)
{
  if code >= 128 { return self.classes[class].contains(code); }
  self.ascii[class][code >> 6] >> code & 1 != 0
}

fn ascii_bits(class: &Class) -> [2]UInt64 {
  var bits: [2]UInt64;
  for (first, last) in class.ranges {
    for code in first..=last.min(127) { bits[code >> 6] |= 1 << code; }
  }
  bits
}

/// The steps that may be the first to take a character or to accept.
fn Program.first_steps(&self, is_at_text_start: Bool) -> Vec[Step] {
  var found = Vec[Step].new();
  var is_seen = Vec[Bool].filled(self.steps.len(), false);
  var pending = [self.start];
  while let Some(index) = pending.pop() {
    if is_seen[index] { continue; }
    is_seen[index] = true;
    match self.steps[index] {
      Step.Accept | Step.Take(_, _) => found.push(self.steps[index]),
      Step.Split(first, second) => pending.extend([first, second]),
      Step.Assert(Assertion.TextStart, _) if !is_at_text_start => {}
      Step.Save(_, next) | Step.Assert(_, next) => pending.push(next),
    }
  }
  found
}

fn Program.find_first_bytes(&self) -> Vec[Bool] {
  var bytes = Vec[Bool].filled(256, false);
  for step in self.first_steps(true) {
    match step {
      Step.Take(class, _) => self.classes[class].mark_bytes(&mut bytes),
      _ => return Vec[Bool].new(),
    }
  }
  bytes
}

fn Builder.add(&mut self, step: Step) -> Int {
  self.steps.push(step);
  self.steps.len() - 1
}

/// The step at which `node` starts, given that `next` follows it.
fn Builder.node(&mut self, node: &Node, next: Int) -> Int {
  self.node_count += 1;
  if self.node_count > NODE_LIMIT { return next; }
  match node {
    Node.Class(class) => self.add(Step.Take(class, next)),
    Node.Assert(assertion) => self.add(Step.Assert(assertion, next)),
    Node.Repeat(repetition, inner) => self.repeat(repetition, &*inner, next),
    Node.Group(index, inner) => {
      let close = self.add(Step.Save(2 * index + 1, next));
      self.add(Step.Save(2 * index, self.node(&*inner, close)))
    }
    Node.Sequence(parts) => {
      var start = next;
      for count in 0..parts.len() {
        let index = if self.direction == Direction.Forward {
          parts.len() - 1 - count
        } else {
          count
        };
        start = self.node(&parts[index], start);
      }
      start
    }
    Node.Choice(options) => {
      var start = self.node(&options[options.len() - 1], next);
      for count in 2..=options.len() {
        start = self.add(Step.Split(self.node(&options[options.len() - count], next), start));
      }
      start
    }
  }
}

/// `x{2,4}` is `xx(x(x)?)?`, and, as in RE2, `x*` is `(x+)?` if `x` can be empty.
fn Builder.repeat(&mut self, repetition: Repetition, inner: &Node, next: Int) -> Int {
  let optional = |more: Int| {
    if repetition.is_greedy { Step.Split(more, next) } else { Step.Split(next, more) }
  };
  var start = next;
  var copies = repetition.least;
  if let Some(most) = repetition.most {
    for _ in copies..most { start = self.add(optional(self.node(inner, start))); }
  } else {
    let again = self.add(Step.Accept);
    start = self.node(inner, again);
    self.steps[again] = optional(start);
    if copies > 0 {
      copies -= 1;
    } else {
      start = if can_be_empty(inner) { self.add(optional(start)) } else { again };
    }
  }
  for _ in 0..copies { start = self.node(inner, start); }
  start
}

fn can_be_empty(node: &Node) -> Bool {
  match node {
    Node.Class(_) => false,
    Node.Assert(_) => true,
    Node.Repeat(repetition, inner) => repetition.least == 0 || can_be_empty(&*inner),
    Node.Group(_, inner) => can_be_empty(&*inner),
    Node.Sequence(parts) => {
      for part in parts { if !can_be_empty(&part) { return false; } }
      true
    }
    Node.Choice(options) => {
      for option in options { if can_be_empty(&option) { return true; } }
      false
    }
  }
}
