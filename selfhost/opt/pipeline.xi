// Runs the table of passes: on one function, or on a whole program with callees first.
module selfhost.opt.pipeline

use selfhost.ir.function.ENTRY;
use selfhost.ir.function.Function;
use selfhost.ir.printer.print_function;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.ir.verifier.find_fault;
use selfhost.opt.block_order.BlockOrder;
use selfhost.opt.call_graph.reachable;
use selfhost.opt.call_graph.waves;
use selfhost.opt.callees.Callees;
use selfhost.opt.callees.Summary;
use selfhost.opt.carry_loads.LoadCarrier;
use selfhost.opt.dead_code.DeadCode;
use selfhost.opt.duplicate.Duplicator;
use selfhost.opt.hoist.Hoister;
use selfhost.opt.inline.Inliner;
use selfhost.opt.inline.Targets;
use selfhost.opt.passes.Pass;
use selfhost.opt.passes.Phase;
use selfhost.opt.passes.Row;
use selfhost.opt.passes.When;
use selfhost.opt.passes.pass_table;
use selfhost.opt.prove.Prover;
use selfhost.opt.rebase.rebase_addresses;
use selfhost.opt.rotate_loops.rotate_loops;
use selfhost.opt.selects.make_selects;
use selfhost.opt.share_slots.SlotSharer;
use selfhost.opt.simplify.Simplifier;
use selfhost.opt.split_slots.SlotSplitter;
use selfhost.opt.thread_jumps.Threader;
use selfhost.opt.tidy_blocks.BlockTidier;
use selfhost.opt.transplant.Transplanter;
use selfhost.opt.unroll_loops.unroll_loops;
use selfhost.opt.vectorise.Vectoriser;
use selfhost.opt.version_loops.Versioner;
use selfhost.opt.workspace.Workspace;
use xiom.mem;
use xiom.thread;
use xiom.time;

/// `disabled` and `dumped` hold names of passes.
pub type Options = {
  optimise: Bool;
  verify: Bool;
  timed: Bool;
  disabled: Vec[Str];
  dumped: Vec[Str];
  workers: Int;
}

pub fn Options.new(optimise: Bool) -> Options {
  Options{
    optimise: optimise,
    verify: false,
    timed: false,
    disabled: Vec[Str].new(),
    dumped: Vec[Str].new(),
    workers: thread.available_parallelism(),
  }
}

/// Everything that one thread needs, kept from one function to the next.
pub type Optimiser = {
  table: Vec[Row];
  work: Workspace;
  transplanter: Transplanter;
  inliner: Inliner;
  splitter: SlotSplitter;
  simplifier: Simplifier;
  dead_code: DeadCode;
  tidier: BlockTidier;
  duplicator: Duplicator;
  threader: Threader;
  prover: Prover;
  hoister: Hoister;
  versioner: Versioner;
  sharer: SlotSharer;
  vectoriser: Vectoriser;
  carrier: LoadCarrier;
  block_order: BlockOrder;
  report: Report;
}

/// The text of the dumps, and the nanoseconds of each row.
type Report = { dump: Str; times: Vec[Int]; }

pub fn Optimiser.new() -> Optimiser {
  var optimiser: Optimiser;
  optimiser.table = pass_table();
  optimiser
}

/// Runs the rows that every level needs, which take nothing from other functions.
pub fn Optimiser.run_quick(&mut self, function: &mut Function, program: &Program, options: &Options)
  requires: !options.optimise
{
  mem.swap(&mut self.work.function, function);
  self.run_phase(Phase.Late, &Callees.new(program), options);
  mem.swap(&mut self.work.function, function);
}

fn Optimiser.run_phase(&mut self, phase: Phase, callees: &Callees, options: &Options) {
  if options.verify { self.verify(callees.program, "the start"); }
  self.work.refresh();
  var changed = false;
  var is_cleaning = false;
  for index in 0..self.table.len() {
    let row = self.table[index];
    let is_due = match row.when {
      When.Always => true,
      When.Optimising => options.optimise,
      When.AfterChange => changed && options.optimise,
    };
    if is_cleaning && row.when != When.AfterChange { changed = false; }
    is_cleaning = row.when == When.AfterChange;
    if is_due && row.phase == phase && self.run_row(index, callees, options) { changed = true; }
  }
}

fn Optimiser.run_row(&mut self, index: Int, callees: &Callees, options: &Options) -> Bool {
  let row = self.table[index];
  let name = row.pass.name();
  if row.when != When.Always && options.disabled.contains(&name) { return false; }
  let start = if options.timed { time.monotonic_ns() } else { 0 };
  let changed = self.run_pass(row.pass, callees);
  if options.timed {
    self.report.times.resize(self.table.len(), 0);
    self.report.times[index] += time.monotonic_ns() - start;
  }
  if options.dumped.contains(&name) {
    self.report.dump +=
      "// after " + name + "\n" + print_function(&self.work.function, callees.program);
  }
  if options.verify { self.verify(callees.program, name); }
  changed
}

/// True if the pass made a change that is worth cleaning up after.
fn Optimiser.run_pass(&mut self, pass: Pass, callees: &Callees) -> Bool {
  let work = &mut self.work;
  match pass {
    Pass.Inline => return self.inliner.run(work, callees, Targets.Callees),
    Pass.SplitSlots => return self.splitter.run(work),
    Pass.Simplify => self.simplifier.run(work, callees, false),
    Pass.DeadCode => self.dead_code.run(work),
    Pass.TidyBlocks => return self.tidier.run(work),
    Pass.ThreadJumps => return self.threader.run(work, &mut self.duplicator),
    Pass.Prove => return self.prover.run(work),
    Pass.RotateLoops => return rotate_loops(work, &mut self.duplicator),
    Pass.Hoist => return self.hoister.run(work, callees),
    Pass.VersionLoops => return self.versioner.run(work, &mut self.duplicator, callees),
    Pass.Selects => return make_selects(work),
    Pass.ExpandDivisions => self.simplifier.run(work, callees, true),
    Pass.UnrollLoops => return unroll_loops(work, &mut self.duplicator),
    Pass.ShareSlots => self.sharer.run(work),
    Pass.InlineRecursion => return self.inliner.run(work, callees, Targets.Cycles),
    Pass.Rebase => return rebase_addresses(work),
    Pass.Vectorise => return self.vectoriser.run(work, callees),
    Pass.CarryLoads => return self.carrier.run(work, callees),
    Pass.OrderBlocks => self.block_order.run(work),
  }
  true
}

fn Optimiser.verify(&self, program: &Program, after: Str) {
  if find_fault(&self.work.function) is Some(fault) {
    let text = print_function(&self.work.function, program);
    panic("the IR is malformed after " + after + ": " + fault + "\n" + text);
  }
}

/// One function after one phase.
type Outcome = { function: Function; summary: Summary; report: Report; }

fn Optimiser.optimise(&mut self, job: &Job, symbol: SymbolId) -> Outcome {
  let callees = &job.callees;
  var summary = callees.summaries[symbol];
  self.transplanter.copy(callees.body(symbol), &mut self.work.function);
  self.work.memory.own_effects = summary.effects;
  self.run_phase(job.phase, callees, job.options);
  var function = Function.new();
  self.transplanter.copy(&self.work.function, &mut function);
  if job.phase == Phase.Early { summarise(&mut summary, &function, &mut self.work, callees); }
  let report = mem.replace(&mut self.report, Report{ dump: "", times: Vec[Int].new() });
  Outcome{ function: function, summary: summary, report: report }
}

fn summarise(summary: &mut Summary, function: &Function, work: &mut Workspace, callees: &Callees) {
  summary.is_ready = true;
  summary.has_loops = work.graph.has_loops;
  for value in function.values.ids() {
    if function.as_symbol(value) == Some(function.symbol) { summary.is_recursive = true; }
  }
  for block in function.layout {
    if function.is_cold(block) && block != ENTRY {
      summary.cold_size += function.cost(block);
    } else {
      summary.size += function.cost(block);
    }
  }
  work.memory.summarise(function, callees, summary.is_recursive);
  summary.effects = work.memory.own_effects;
}

/// Functions that can be optimised at the same time.
type Job = { callees: Callees; options: &Options; phase: Phase; symbols: Vec[SymbolId]; }

/// A wave with fewer values than this is not worth starting a thread for.
const PARALLEL_SIZE: Int = 2000;

fn Job.run(&mut self, symbols: Vec[SymbolId], total: &mut Report) {
  var size = 0;
  for symbol in symbols { size += self.callees.body(symbol).values.len(); }
  self.symbols = symbols;
  var outcomes = thread.parallel_map_with(
    self,
    self.symbols.len(),
    if size < PARALLEL_SIZE { 1 } else { self.options.workers },
    fn(job: &Job) -> Optimiser { Optimiser.new() },
    fn(job: &Job, optimiser: &mut Optimiser, index: Int) -> Outcome {
      optimiser.optimise(job, job.symbols[index])
    },
  );
  for outcome in &mut outcomes {
    self.callees.summaries[outcome.function.symbol] = outcome.summary;
    mem.swap(&mut self.callees.functions[outcome.summary.function], &mut outcome.function);
    total.dump += outcome.report.dump;
    for index in 0..outcome.report.times.len() {
      total.times[index] += outcome.report.times[index];
    }
  }
}

/// The functions that the exports reach, in their first order. `timings` has the nanoseconds of
/// each row, if they were asked for.
pub type Optimised = { functions: Vec[Function]; dump: Str; timings: Vec[(Str, Int)]; }

pub fn optimise_program(
  program: &Program,
  functions: Vec[Function],
  options: &Options,
) -> Optimised {
  let table = pass_table();
  var report = Report{ dump: "", times: Vec[Int].filled(table.len(), 0) };
  var job = Job{
    callees: Callees.of(program, functions),
    options: options,
    phase: Phase.Early,
    symbols: Vec[SymbolId].new(),
  };
  if options.optimise {
    let groups = waves(&mut job.callees);
    for wave in groups { job.run(wave.clone(), &mut report); }
  }
  job.phase = Phase.Late;
  job.run(reachable(&job.callees), &mut report);
  var kept = Vec[Function].new();
  for symbol in job.symbols {
    let index = job.callees.summaries[symbol].function;
    kept.push(mem.replace(&mut job.callees.functions[index], Function.new()));
  }
  var timings = Vec[(Str, Int)].new();
  if options.timed {
    for index in 0..table.len() { timings.push((table[index].pass.name(), report.times[index])); }
  }
  Optimised{ functions: kept, dump: report.dump, timings: timings }
}
