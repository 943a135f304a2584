// The entry points of the safety checks.
module selfhost.safety.checks

use selfhost.check.program.Program;
use selfhost.flow.analyser.Analyser;
use selfhost.flow.summaries.Summaries;
use selfhost.safety.escapes.check_escapes;
use selfhost.safety.ownership.report;
use selfhost.safety.threads.check_threads;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Names;

/// The rules that concern the program as a whole.
pub fn check_program(
  program: &Program,
  summaries: &Summaries,
  names: &Names,
  diagnostics: &mut Vec[Diagnostic],
) {
  check_threads(program, summaries, names, diagnostics);
  check_escapes(program, &summaries.facts, names, diagnostics);
}

/// The rules of each body, for a run that generates no code. Lowering checks them as it goes.
pub fn check_bodies(
  program: &Program,
  summaries: &Summaries,
  names: &Names,
  diagnostics: &mut Vec[Diagnostic],
) {
  var flow = Analyser.new(program, summaries);
  for instance in program.instances.ids() {
    flow.analyse(instance);
    report(&flow, names, diagnostics);
  }
}
