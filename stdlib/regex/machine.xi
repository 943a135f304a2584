// Pike's virtual machine: follows every path through a program at once, a character at a time.
//
// A thread is a step and the offsets that its groups have saved. Threads are kept in order of
// preference, and one that reaches a step after another has is dropped. So each character costs
// at most one visit to each step.
module xiom.regex.machine

use xiom.regex.alphabet.decode;
use xiom.regex.alphabet.holds_at;
use xiom.regex.program.Program;
use xiom.regex.program.Step;
use xiom.regex.program.UNSET;

/// The threads at one offset of the text. Thread `n` has the `n`th run of `slots`.
type Threads = { steps: Vec[Int]; slots: Vec[Int]; }

enum Task { Visit(step: Int), Restore(slot: Int, offset: Int) }

/// The memory that a search reuses.
pub type Machine = {
  /// The list at `current` is being run, and the other one filled.
  lists: [2]Threads;
  current: Int;
  /// The round in which each step was last reached.
  visits: Vec[Int];
  round: Int;
  tasks: Vec[Task];
  /// The slots of the thread that is being followed, and those of the best match.
  slots: Vec[Int];
  best: Vec[Int];
}

fn Threads.new() -> Threads { Threads{ steps: Vec[Int].new(), slots: Vec[Int].new() } }

fn Threads.clear(&mut self) {
  self.steps.clear();
  self.slots.clear();
}

/// A machine that records the first `group_count` groups. With none, it stops at any match.
pub fn Machine.new(program: &Program, group_count: Int) -> Machine
  ensures: result.best.len() == 2 * group_count
{
  Machine{
    lists: [Threads.new(), Threads.new()],
    current: 0,
    visits: Vec[Int].filled(program.steps.len(), 0),
    round: 0,
    tasks: Vec[Task].new(),
    slots: Vec[Int].filled(2 * group_count, UNSET),
    best: Vec[Int].filled(2 * group_count, UNSET),
  }
}

/// Finds the best match that starts at `start` or later.
pub fn Machine.search(&mut self, program: &Program, text: Str, start: Int) -> Bool
  ensures: result && !self.best.is_empty() => self.best[0] >= start
{
  var offset = start;
  var has_match = false;
  self.lists[self.current].clear();
  while offset <= text.len() {
    if self.lists[self.current].steps.is_empty() {
      if has_match { break; }
      offset = skip_to_candidate(program, text, offset);
      self.round += 1;
    }
    if !has_match {
      self.slots.fill(UNSET);
      self.follow(program, text, offset, program.start);
    }
    let (code, width) = decode(text, offset);
    offset += width;
    has_match |= self.advance(program, text, offset, code);
    if has_match && self.slots.is_empty() { break; }
  }
  has_match
}

/// Moves each thread past `code`, to `offset`. A thread that accepts ends those after it.
fn Machine.advance(&mut self, program: &Program, text: Str, offset: Int, code: Int) -> Bool {
  let running = self.current;
  self.current = 1 - running;
  self.lists[self.current].clear();
  self.round += 1;
  let width = self.slots.len();
  for thread in 0..self.lists[running].steps.len() {
    let saved = self.lists[running].slots.slice(thread * width, (thread + 1) * width);
    match program.steps[self.lists[running].steps[thread]] {
      Step.Take(class, next) => if offset <= text.len() && program.takes(class, code) {
        self.slots.copy_from_slice(saved);
        self.follow(program, text, offset, next);
      },
      _ => {
        self.best.copy_from_slice(saved);
        return true;
      }
    }
  }
  false
}

/// Adds a thread for each step that takes a character or accepts, and is reached from `first`.
fn Machine.follow(&mut self, program: &Program, text: Str, offset: Int, first: Int) {
  self.descend(program, text, offset, first);
  while let Some(task) = self.tasks.pop() {
    match task {
      Task.Visit(step) => self.descend(program, text, offset, step),
      Task.Restore(slot, earlier) => self.slots[slot] = earlier,
    }
  }
}

/// Goes down the preferred path, and leaves the others as tasks.
fn Machine.descend(&mut self, program: &Program, text: Str, offset: Int, first: Int) {
  var step = first;
  while self.visits[step] != self.round {
    self.visits[step] = self.round;
    match program.steps[step] {
      Step.Split(preferred, other) => {
        self.tasks.push(Task.Visit(other));
        step = preferred;
      }
      Step.Save(slot, next) => {
        if slot < self.slots.len() {
          self.tasks.push(Task.Restore(slot, self.slots[slot]));
          self.slots[slot] = offset;
        }
        step = next;
      }
      Step.Assert(assertion, next) => if holds_at(assertion, text, offset) { step = next; },
      Step.Take(_, _) | Step.Accept => {
        self.lists[self.current].steps.push(step);
        for saved in self.slots { self.lists[self.current].slots.push(saved); }
      }
    }
  }
}

fn skip_to_candidate(program: &Program, text: Str, start: Int) -> Int {
  var offset = start;
  if !program.first_bytes.is_empty() {
    while offset < text.len() && !program.first_bytes[text.byte_at(offset)] { offset += 1; }
  }
  offset
}
