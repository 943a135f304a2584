// Runs the early passes over a whole program, in parallel waves, so that a function's callees have
// been simplified and summarised before it. Which wave a function is in depends only on the
// program, so the number of threads never changes the result.
module selfhost.opt.calls.callees_first

use selfhost.ir.instruction.NOT_INLINED;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.opt.branches.block_order.spread_coldness;
use selfhost.opt.calls.body.Body;
use selfhost.opt.calls.call_graph.waves;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.calls.callees.Summary;
use selfhost.opt.passes.Phase;
use selfhost.opt.pipeline.Optimiser;
use selfhost.opt.pipeline.Options;
use selfhost.opt.pipeline.Report;
use xiom.mem;
use xiom.thread;

/// In values. A smaller batch is not worth a thread, and a larger one would hold too many
/// functions in both their old and their new form.
const LEAST_PARALLEL: Int = 1500;
const MOST_AT_ONCE: Int = 40000;

/// What the late passes need. `reachable` then lists the functions to run them on.
pub fn prepare_callees(
  program: &Program,
  bodies: Vec[Body],
  options: &Options,
  report: &mut Report,
) -> Callees {
  var callees = Callees.of(program, bodies);
  if !options.optimise { return callees; }
  var optimiser = Optimiser.new();
  let groups = waves(&mut callees);
  for wave in groups {
    var start = 0;
    var size = 0;
    for end in 1..wave.len() + 1 {
      size += callees.body(wave[end - 1]).values.len();
      if size < MOST_AT_ONCE && end < wave.len() { continue; }
      let batch = Batch{ callees: &callees, options: options, symbols: wave.slice(start, end) };
      let is_small = size < LEAST_PARALLEL || end - start == 1 || options.workers == 1;
      var outcomes = if is_small {
        batch.run_here(&mut optimiser)
      } else {
        batch.run_in_parallel()
      };
      for outcome in &mut outcomes {
        callees.summaries[outcome.body.function.symbol] = outcome.summary;
        mem.swap(&mut callees.bodies[outcome.summary.body], &mut outcome.body);
        report.take(&mut outcome.report);
      }
      start = end;
      size = 0;
    }
  }
  callees
}

type Batch = { callees: &Callees; options: &Options; symbols: Slice[SymbolId]; }

type Outcome = { body: Body; summary: Summary; report: Report; }

fn Batch.run_here(&self, optimiser: &mut Optimiser) -> Vec[Outcome] {
  var outcomes = Vec[Outcome].new();
  for index in 0..self.symbols.len() { outcomes.push(prepare(self, optimiser, index)); }
  outcomes
}

fn Batch.run_in_parallel(&self) -> Vec[Outcome] {
  let start = fn(batch: &Batch) -> Optimiser { Optimiser.new() };
  thread.parallel_map_with(self, self.symbols.len(), self.options.workers, start, prepare)
}

fn prepare(batch: &Batch, optimiser: &mut Optimiser, index: Int) -> Outcome {
  let symbol = batch.symbols[index];
  optimiser.run(Phase.Early, symbol, batch.callees, batch.options);
  spread_coldness(&mut optimiser.work);
  optimiser.transplanter.copy(&optimiser.work.function, &mut optimiser.compacted);
  let body = Body.of(&optimiser.compacted);
  var summary = batch.callees.summaries[symbol];
  measure(&mut summary, &body);
  summary.has_loops = optimiser.work.graph.has_loops;
  optimiser.work.memory.summarise(&optimiser.compacted, batch.callees, summary.is_recursive);
  summary.effects = optimiser.work.memory.own_effects;
  Outcome{ body: body, summary: summary, report: mem.replace(&mut optimiser.report, Report.new()) }
}

fn measure(summary: &mut Summary, body: &Body) {
  let function = &body.function;
  summary.is_ready = true;
  summary.decisive = body.decisive;
  summary.hint = function.hint;
  for reference in body.references {
    if reference.target == function.symbol { summary.is_recursive = true; }
  }
  for block in function.layout {
    let cost = function.cost(block);
    if function.blocks[block].is_cold { summary.cold_size += cost; } else { summary.size += cost; }
  }
  for slot in function.slots.items { summary.frame_size += slot.size; }
  for inlining in function.inlinings.items {
    var depth: Int32 = 1;
    var outer = inlining.site.inlining;
    while outer != NOT_INLINED {
      outer = function.inlinings[outer].site.inlining;
      depth += 1;
    }
    summary.depth = summary.depth.max(depth);
  }
}
