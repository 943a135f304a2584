// Studies a sound body again in other forms, each of which may spare a copy. One that would break a
// rule, or spare nothing, is withdrawn.
module selfhost.flow.attempts

use selfhost.flow.analyser.Analyser;
use selfhost.flow.bindings.Forms;
use selfhost.flow.bindings.reads_a_replaced_payload;
use selfhost.flow.debts.flags.Flags;
use selfhost.flow.graph.Action;
use selfhost.flow.graph.PlaceId;
use selfhost.flow.graph.Taking;
use selfhost.flow.heirs.possible_bequests;
use selfhost.flow.late_takes.find_delays;
use selfhost.flow.retakes.Retake;
use selfhost.flow.retakes.find_retakes;
use selfhost.flow.scene.Scene;

const MOST_ATTEMPTS: Int = 4;

pub fn Analyser.spare_copies(&mut self, forms: &mut Forms) {
  self.name_payloads(forms);
  self.bequeath(forms);
  self.take_later(&*forms);
  self.take_again();
}

fn Analyser.name_payloads(&mut self, forms: &mut Forms) {
  if self.accesses.has_raw_access || self.has_errors() { return; }
  let scene = Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
  forms.names_payloads = reads_a_replaced_payload(&scene, &self.findings);
  if !forms.names_payloads { return; }
  self.attempt(&*forms);
  if !self.has_errors() { return; }
  forms.names_payloads = false;
  self.attempt(&*forms);
}

/// Tries every bequest, and then withdraws those that would not move.
fn Analyser.bequeath(&mut self, forms: &mut Forms) {
  if self.accesses.has_raw_access || self.has_errors() { return; }
  forms.bequests = possible_bequests(self.program, self.instance);
  if forms.bequests.is_empty() { return; }
  for _ in 0..MOST_ATTEMPTS {
    self.attempt(&*forms);
    if self.has_errors() { break; }
    let count = forms.bequests.len();
    for id in self.accesses.calls {
      if self.graph.statements[id].action is Action.Take(source, Taking.Bequest(borrow))
        && (!self.findings.moves(id) || self.findings.is_lent[self.graph.root(source)])
      {
        forms.bequests.remove(&borrow);
      }
    }
    if forms.bequests.len() == count { return; }
  }
  forms.bequests.clear();
  self.attempt(&*forms);
}

/// The warnings stay those of the order that was written.
fn Analyser.take_later(&mut self, forms: &Forms) {
  let scene = Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
  let delays = find_delays(&scene, &self.findings);
  if delays.is_empty() || self.has_errors() { return; }
  let warnings = self.findings.problems.clone();
  self.graph.delay(&delays, &self.accesses.blocks);
  self.study(true);
  if self.has_errors() { self.attempt(forms); } else { self.findings.problems = warnings; }
}

/// Tries every retake, and then withdraws those that would not move.
fn Analyser.take_again(&mut self) {
  let scene = Scene.new(self.program, self.summaries, self.instance, &self.graph, &self.accesses);
  var retakes = find_retakes(&scene, &self.findings, &mut self.loans, &mut self.lending);
  if retakes.is_empty() || self.has_errors() { return; }
  let (written, warnings) = (self.graph.clone(), self.findings.problems.clone());
  for _ in 0..MOST_ATTEMPTS {
    var values = Vec[PlaceId].new();
    for retake in retakes {
      values.push(retake.add_to(&mut self.graph, &mut self.drops.additions));
    }
    self.insert_additions(&Flags.none());
    self.study(true);
    var moving = Vec[Retake].new();
    for position in 0..retakes.len() {
      let take = self.accesses.of(values[position])[0].statement;
      if self.findings.moves(take) && !self.has_errors() { moving.push(retakes[position].clone()); }
    }
    if moving.len() == retakes.len() {
      self.findings.problems = warnings;
      return;
    }
    self.graph = written.clone();
    retakes = moving;
    if retakes.is_empty() { break; }
  }
  self.study(true);
  self.findings.problems = warnings;
}
