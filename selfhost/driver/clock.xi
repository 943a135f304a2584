// Keeps track of the phase that is running, for `--timings` and for the report of a fault.
module selfhost.driver.clock

use selfhost.support.activity.note_activity;
use xiom.time;

pub type Clock = { phases: Vec[Phase]; }

type Phase = { name: Str; start: Int; details: Str; }

pub fn Clock.new() -> Clock { Clock{ phases: Vec[Phase].new() } }

/// Ends the last phase.
pub fn Clock.begin(&mut self, name: Str) {
  note_activity(name);
  self.phases.push(Phase{ name, start: time.monotonic_ns(), details: "" });
}

/// Records the time of one part of the running phase.
pub fn Clock.add_detail(&mut self, name: Str, nanoseconds: Int) {
  let last = self.phases.len() - 1;
  self.phases[last].details += row("  " + name, nanoseconds);
}

pub fn Clock.report(&self) -> Str {
  let now = time.monotonic_ns();
  var text = "";
  for position in 0..self.phases.len() {
    let phase = self.phases[position];
    let end = if self.phases.get(position + 1) is Some(next) { next.start } else { now };
    text += row(phase.name, end - phase.start) + phase.details;
  }
  if self.phases.first() is Some(first) { text += row("total", now - first.start); }
  text
}

fn row(name: Str, nanoseconds: Int) -> Str {
  let hundredths = (nanoseconds + 5000) / 10000;
  let number = (hundredths / 100).to_str() + "." + (100 + hundredths % 100).to_str().slice(1, 3);
  name + " ".repeat((32 - name.len() - number.len()).max(1)) + number + " ms\n"
}
