// Runs the table of passes on one function.
module selfhost.opt.pipeline

use selfhost.ir.builder.Builder;
use selfhost.ir.function.Function;
use selfhost.ir.printer.print_function;
use selfhost.ir.program.Program;
use selfhost.ir.program.SymbolId;
use selfhost.ir.verifier.find_fault;
use selfhost.opt.branches.block_order.BlockOrder;
use selfhost.opt.branches.duplicate.Duplicator;
use selfhost.opt.branches.lift_compares.lift_compares;
use selfhost.opt.branches.merge_starts.merge_starts;
use selfhost.opt.branches.selects.make_selects;
use selfhost.opt.branches.split_returns.split_returns;
use selfhost.opt.branches.switches.Switches;
use selfhost.opt.branches.thread_jumps.Threader;
use selfhost.opt.branches.tidy_blocks.BlockTidier;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.calls.inline.Inliner;
use selfhost.opt.calls.inline.Targets;
use selfhost.opt.calls.tail_calls.loop_tail_calls;
use selfhost.opt.calls.transplant.Transplanter;
use selfhost.opt.formulas.skip_turns.skip_turns;
use selfhost.opt.loops.carry_elements.carry_elements;
use selfhost.opt.loops.carry_loads.LoadCarrier;
use selfhost.opt.loops.hoist.Hoister;
use selfhost.opt.loops.lengthen_loops.Lengthener;
use selfhost.opt.loops.merge_loops.merge_loops;
use selfhost.opt.loops.peel_loops.peel_loops;
use selfhost.opt.loops.pin_constants.pin_constants;
use selfhost.opt.loops.rebase.rebase_addresses;
use selfhost.opt.loops.rotate_loops.rotate_loops;
use selfhost.opt.loops.run_ahead.Runner;
use selfhost.opt.loops.shorten_sums.SumShortener;
use selfhost.opt.loops.sink_steps.sink_steps;
use selfhost.opt.loops.step_addresses.AddressStepper;
use selfhost.opt.loops.unroll_loops.unroll_loops;
use selfhost.opt.loops.unswitch.unswitch_loops;
use selfhost.opt.loops.version_loops.Versioner;
use selfhost.opt.memory.dead_stores.remove_dead_stores;
use selfhost.opt.memory.lend_slots.SlotLender;
use selfhost.opt.memory.share_slots.SlotSharer;
use selfhost.opt.memory.split_slots.SlotSplitter;
use selfhost.opt.passes.Pass;
use selfhost.opt.passes.Phase;
use selfhost.opt.passes.Row;
use selfhost.opt.passes.When;
use selfhost.opt.passes.pass_table;
use selfhost.opt.values.dead_code.DeadCode;
use selfhost.opt.values.division.has_late_work;
use selfhost.opt.values.prove.Prover;
use selfhost.opt.values.simplify.Simplifier;
use selfhost.opt.vectors.pair_floats.Pairer;
use selfhost.opt.vectors.vectorise.Vectoriser;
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

fn Options.watches_passes(&self) -> Bool {
  self.verify || self.timed || !self.disabled.is_empty() || !self.dumped.is_empty()
}

/// Everything that one thread needs, kept from one function to the next.
pub type Optimiser = {
  table: Vec[Row];
  work: Workspace;
  transplanter: Transplanter;
  compacted: Function;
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
  runner: Runner;
  lengthener: Lengthener;
  stepper: AddressStepper;
  shortener: SumShortener;
  pairer: Pairer;
  sharer: SlotSharer;
  vectoriser: Vectoriser;
  carrier: LoadCarrier;
  lender: SlotLender;
  switches: Switches;
  block_order: BlockOrder;
  report: Report;
}

/// The text of the dumps, and the nanoseconds of each row.
pub type Report = { dump: Str; times: Vec[Int]; }

pub fn Report.new() -> Report { Report{ dump: "", times: Vec[Int].new() } }

/// Moves what `other` has into this one.
pub fn Report.take(&mut self, other: &mut Report) {
  self.dump += mem.replace(&mut other.dump, "");
  self.times.resize(self.times.len().max(other.times.len()), 0);
  for index in 0..other.times.len() { self.times[index] += other.times[index]; }
  other.times.clear();
}

/// The name and nanoseconds of each pass that was timed, in the order of their first rows.
pub fn Report.timings(&self) -> Map[Str, Int] {
  let table = pass_table();
  var totals = Map[Str, Int].new();
  for index in 0..self.times.len() {
    *totals.get_or_insert(table[index].pass.name(), 0) += self.times[index];
  }
  totals
}

pub fn Optimiser.new() -> Optimiser {
  var optimiser: Optimiser;
  optimiser.table = pass_table();
  optimiser
}

/// Runs the rows that every level needs on the function that `builder` has just finished.
pub fn Optimiser.run_quick(&mut self, builder: &mut Builder, program: &Program, options: &Options)
  requires: !options.optimise
{
  mem.swap(&mut self.work.function, &mut builder.function);
  mem.swap(&mut self.work.graph, &mut builder.graph);
  self.work.loops.compute(&self.work.function, &self.work.graph);
  self.run_phase(Phase.Late, &Callees.new(program), options);
  mem.swap(&mut self.work.function, &mut builder.function);
}

/// Runs the rows of one phase on a copy of the function, which is left in `work.function`.
pub fn Optimiser.run(
  &mut self,
  phase: Phase,
  symbol: SymbolId,
  callees: &Callees,
  options: &Options,
) {
  self.work.function.copy_from(callees.body(symbol));
  self.work.memory.own_effects = callees.summaries[symbol].effects;
  self.work.refresh();
  self.run_phase(phase, callees, options);
}

fn Optimiser.run_phase(&mut self, phase: Phase, callees: &Callees, options: &Options) {
  if options.verify { self.verify(callees.program, "the start"); }
  var changed = false;
  var is_cleaning = false;
  for index in 0..self.table.len() {
    let row = self.table[index];
    let is_due = match row.when {
      When.Always => true,
      When.Optimising => options.optimise,
      When.AfterChange | When.Again => changed && options.optimise,
    };
    if is_cleaning && row.when != When.AfterChange { changed = false; }
    is_cleaning = row.when == When.AfterChange;
    if is_due && row.phase == phase && self.run_row(index, callees, options) { changed = true; }
  }
}

fn Optimiser.run_row(&mut self, index: Int, callees: &Callees, options: &Options) -> Bool {
  let row = self.table[index];
  if !options.watches_passes() { return self.run_pass(row.pass, callees); }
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
    Pass.InlineRecursion => return self.inliner.run(work, callees, Targets.Cycles),
    Pass.LendSlots => return self.lender.run(work, callees),
    Pass.SplitSlots => return self.splitter.run(work),
    Pass.Simplify => self.simplifier.run(work, callees, false),
    Pass.DeadCode => self.dead_code.run(work),
    Pass.TidyBlocks => return self.tidier.run(work),
    Pass.LiftCompares => return lift_compares(work),
    Pass.TailCalls => return loop_tail_calls(work, callees),
    Pass.ThreadJumps => return self.threader.run(work, &mut self.duplicator),
    Pass.Switches => return self.switches.run(work),
    Pass.Prove => return self.prover.run(work),
    Pass.MergeStarts => return merge_starts(work),
    Pass.Selects => return make_selects(work),
    Pass.ExpandDivisions => {
      if !has_late_work(work) { return false; }
      self.simplifier.run(work, callees, true);
    }
    Pass.UnrollLoops => return unroll_loops(work, &mut self.duplicator),
    Pass.MergeLoops => return merge_loops(work),
    Pass.PeelLoops => return peel_loops(work, &mut self.duplicator),
    Pass.SkipTurns => return skip_turns(work),
    Pass.RotateLoops => return rotate_loops(work, &mut self.duplicator),
    Pass.Hoist => return self.hoister.run(work, callees),
    Pass.CarryLoads => return self.carrier.run(work, callees),
    Pass.CarryElements => return carry_elements(work),
    Pass.VersionLoops => return self.versioner.run(work, &mut self.duplicator, callees),
    Pass.RunAhead => return self.runner.run(work, &mut self.duplicator, callees),
    Pass.Unswitch => return unswitch_loops(work, &mut self.duplicator),
    Pass.LengthenLoops => return self.lengthener.run(work, &mut self.duplicator),
    Pass.StepAddresses => return self.stepper.run(work),
    Pass.ShortenSums => return self.shortener.run(work),
    Pass.DeadStores => return remove_dead_stores(work, callees),
    Pass.PairFloats => return self.pairer.run(work, callees),
    Pass.Rebase => return rebase_addresses(work),
    Pass.Vectorise => return self.vectoriser.run(work, &mut self.duplicator, callees),
    Pass.SplitReturns => split_returns(work),
    Pass.SinkSteps => sink_steps(work),
    Pass.PinConstants => pin_constants(work),
    Pass.ShareSlots => self.sharer.run(work),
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
