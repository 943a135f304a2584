// Finds the groups of a short match whose ends are known, by trying each path in order of
// preference. A bit for each step and offset marks what has failed, so the time stays linear.
module xiom.regex.backtrack

use xiom.regex.alphabet.decode;
use xiom.regex.alphabet.holds_at;
use xiom.regex.program.Program;
use xiom.regex.program.Step;
use xiom.regex.program.UNSET;

const BIT_LIMIT: Int = 1 << 18;

enum Task { Try(step: Int, offset: Int), Restore(slot: Int, offset: Int) }

/// `slots` has the offsets of the last match's groups.
pub type Backtracker = { slots: Vec[Int]; tried: Vec[UInt64]; tasks: Vec[Task]; }

/// One that allocates nothing yet.
pub fn Backtracker.new() -> Backtracker
  ensures: result.tasks.capacity() == 0
{
  Backtracker{ slots: Vec[Int].new(), tried: Vec[UInt64].new(), tasks: Vec[Task].new() }
}

/// False if the match is too long for this way.
pub fn Backtracker.run(&mut self, program: &Program, text: Str, start: Int, end: Int) -> Bool
  ensures: result => self.slots[0] == start
{
  let bits = (end - start + 1) * program.steps.len();
  if bits > BIT_LIMIT { return false; }
  self.tried.clear();
  self.tried.resize(bits.div_ceil(64), 0);
  self.slots.clear();
  self.slots.resize(2 * program.group_count, UNSET);
  self.tasks.clear();
  self.tasks.push(Task.Try(program.start, start));
  loop {
    match self.tasks.pop().unwrap() {
      Task.Try(step, offset) => if self.descend(program, text, (start, end), step, offset) {
        return true;
      },
      Task.Restore(slot, earlier) => self.slots[slot] = earlier,
    }
  }
}

/// Goes down the preferred path, and leaves the others as tasks. True if it accepts.
#[inline]
fn Backtracker.descend(
  &mut self,
  program: &Program,
  text: Str,
  span: (Int, Int),
  step: Int,
  offset: Int,
) -> Bool {
  loop {
    let bit = (offset - span.0) * program.steps.len() + step;
    if self.tried[bit >> 6] >> bit & 1 != 0 { return false; }
    self.tried[bit >> 6] |= 1 << bit;
    match program.steps[step] {
      Step.Take(class, next) => {
        let (code, width) = decode(text, offset);
        if offset >= span.1 || !program.takes(class, code) { return false; }
        offset += width;
        step = next;
      }
      Step.Split(preferred, other) => {
        self.tasks.push(Task.Try(other, offset));
        step = preferred;
      }
      Step.Save(slot, next) => {
        self.tasks.push(Task.Restore(slot, self.slots[slot]));
        self.slots[slot] = offset;
        step = next;
      }
      Step.Assert(assertion, next) => {
        if !holds_at(assertion, text, offset) { return false; }
        step = next;
      }
      Step.Accept => return true,
    }
  }
}
