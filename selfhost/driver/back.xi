// The second half of the pipeline: from a checked program to machine code, on every core.
//
// The work is cut into batches of consecutive functions. Where the cuts fall depends only on the
// program, and the results are joined in order, so the number of threads never changes the output.
module selfhost.driver.back

use selfhost.check.program.Program;
use selfhost.driver.commands.Flag;
use selfhost.driver.session.Session;
use selfhost.flow.summaries.Summaries;
use selfhost.ir.function.Function;
use selfhost.ir.printer.print_function;
use selfhost.ir.program as ir;
use selfhost.ir.program.SymbolId;
use selfhost.link.options.OutputKind;
use selfhost.lower.lowerer.Lowerer;
use selfhost.lower.plan.Plan;
use selfhost.object.code.Code;
use selfhost.opt.calls.body.Body;
use selfhost.opt.calls.call_graph.reachable;
use selfhost.opt.calls.callees.Callees;
use selfhost.opt.calls.callees_first.prepare_callees;
use selfhost.opt.calls.common_arguments.bind_common_arguments;
use selfhost.opt.calls.specialise.specialise;
use selfhost.opt.passes.Phase;
use selfhost.opt.pipeline as opt;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.diagnostic.has_errors;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.support.activity.note_activity;
use selfhost.x64.backend.Backend;
use selfhost.x64.routines;
use selfhost.x64.settings.Settings;
use xiom.env;
use xiom.io;
use xiom.mem;
use xiom.thread;

/// About how many nodes or instructions make a batch.
const BATCH_WEIGHT: Int = 8000;

/// What every thread reads.
type Shared = {
  program: &Program;
  summaries: &Summaries;
  files: &Files;
  names: &Names;
  passes: &opt.Options;
  settings: &Settings;
  shows_ir: Bool;
  jobs: Int;
}

/// What one thread reuses from one function to the next.
type Worker = { lowerer: Lowerer; optimiser: opt.Optimiser; backend: Backend; }

/// What comes of a batch: functions for the optimiser, or else their code.
type Batch = {
  bodies: Vec[Body];
  report: opt.Report;
  code: Code;
  diagnostics: Vec[Diagnostic];
  view: Str;
}

fn Batch.new() -> Batch {
  Batch{
    bodies: Vec[Body].new(),
    report: opt.Report.new(),
    code: Code.new(),
    diagnostics: Vec[Diagnostic].new(),
    view: "",
  }
}

/// The program's code, which is incomplete if errors were reported.
pub fn Session.generate(
  &mut self,
  program: &Program,
  summaries: &Summaries,
  plan: &mut Plan,
) -> Vec[Code] {
  let passes = self.pass_options();
  if passes.optimise { plan.image.allow_vectors(); }
  let is_executable = self.options.output_kind() == OutputKind.Executable;
  var settings = Settings.new(&mut plan.image, self.options.target(), is_executable);
  settings.is_shared_library = self.options.has(Flag.Shared);
  settings.optimise = passes.optimise;
  settings.verify = passes.verify;
  settings.has_lines = self.options.has(Flag.Debug);
  settings.has_listing = self.options.has(Flag.EmitAssembly);
  let shared = Shared{
    program,
    summaries,
    files: &self.files,
    names: &self.names,
    passes: &passes,
    settings: &settings,
    shows_ir: self.options.has(Flag.EmitIr),
    jobs: self.options.jobs(),
  };
  self.clock.begin(if shared.is_streaming() { "lower and encode" } else { "lower" });
  var batches = shared.lower_all(&*plan);
  var is_whole = true;
  for batch in &mut batches {
    if has_errors(&batch.diagnostics) { is_whole = false; }
    self.diagnostics.append(&mut batch.diagnostics);
  }
  if is_whole && !shared.is_streaming() {
    self.clock.begin("inline and simplify");
    var report = opt.Report.new();
    var bodies = take_bodies(&mut batches);
    if passes.optimise {
      specialise(&mut plan.image, &mut bodies);
      bind_common_arguments(&plan.image, &mut bodies);
    }
    let callees = prepare_callees(&plan.image, bodies, &passes, &mut report);
    self.clock.begin("optimise and encode");
    batches = shared.encode_all(&callees);
    for batch in &mut batches { report.take(&mut batch.report); }
    io.print(report.dump);
    for (pass, nanoseconds) in report.timings() { self.clock.add_detail(pass, nanoseconds); }
  }
  var codes = Vec[Code].new();
  for batch in &mut batches {
    if is_whole { io.print(batch.view); }
    self.diagnostics.append(&mut batch.diagnostics);
    codes.push(mem.replace(&mut batch.code, Code.new()));
  }
  plan.image.drop_probe_unless(|probe| refers_to(&codes, probe));
  codes.push(self.assemble_routines(&plan.image));
  codes
}

fn refers_to(codes: Slice[Code], symbol: SymbolId) -> Bool {
  for code in codes {
    if code.relocations.items.any(|relocation| relocation.target == symbol) { return true; }
  }
  false
}

fn Session.pass_options(&self) -> opt.Options {
  var passes = opt.Options.new(self.options.optimises());
  passes.verify = env.var_or("XIOM_VERIFY", "") == "1";
  passes.disabled = self.options.values(Flag.DisablePass);
  passes.dumped = self.options.values(Flag.DumpPass);
  passes.workers = self.options.jobs();
  passes.timed = self.options.has(Flag.Timings);
  passes
}

/// The hand-written routines of `asm/` that the program calls.
fn Session.assemble_routines(&mut self, image: &ir.Program) -> Code {
  var code = Code.new();
  for name in routines.needed_files(image) {
    let shown = "asm/" + name + ".asm";
    if let Some(text) = self.read(self.toolchain.file(shown), shown) {
      let file = self.files.add(shown, text, Origin.Library);
      let start = self.files[file].start;
      self.diagnostics.extend(&routines.assemble_routines(text, start, image, &mut code));
    }
  }
  code
}

fn take_bodies(batches: &mut Vec[Batch]) -> Vec[Body] {
  var bodies = Vec[Body].new();
  for position in 0..batches.len() { bodies.append(&mut batches[position].bodies); }
  bodies
}

/// Where each batch starts, and then where the last one ends.
fn cut(weights: Slice[Int]) -> Vec[Int] {
  var cuts = [0];
  var total = 0;
  for position in 0..weights.len() {
    total += weights[position];
    if total >= BATCH_WEIGHT || position == weights.len() - 1 {
      cuts.push(position + 1);
      total = 0;
    }
  }
  cuts
}

/// Whether each function goes straight from lowering to code, and none is kept.
fn Shared.is_streaming(&self) -> Bool { !self.passes.optimise && self.passes.dumped.is_empty() }

fn note_function(phase: Str, function: &Function, image: &ir.Program) {
  note_activity(phase + ", in " + image.symbols[function.symbol].name);
}

type Lowering = { shared: &Shared; plan: &Plan; cuts: Vec[Int]; }

fn Shared.lower_all(&self, plan: &Plan) -> Vec[Batch] {
  var weights = Vec[Int].new();
  for unit in plan.units { weights.push(plan.weight(self.program, unit)); }
  let lowering = Lowering{ shared: self, plan, cuts: cut(&weights) };
  thread.parallel_map_with(&lowering, lowering.cuts.len() - 1, self.jobs, new_worker, lower_batch)
}

fn new_worker(lowering: &Lowering) -> Worker {
  let shared = lowering.shared;
  Worker{
    lowerer: Lowerer.new(lowering.plan, shared.program, shared.summaries, shared.names),
    optimiser: opt.Optimiser.new(),
    backend: Backend.new(),
  }
}

fn lower_batch(lowering: &Lowering, worker: &mut Worker, index: Int) -> Batch {
  let (shared, plan) = (lowering.shared, lowering.plan);
  var batch = Batch.new();
  for position in lowering.cuts[index]..lowering.cuts[index + 1] {
    let unit = plan.units[position];
    note_activity("lower, in " + plan.name(shared.program, unit));
    worker.lowerer.start(unit, &mut batch.diagnostics);
    while worker.lowerer.advance() {
      let builder = &mut worker.lowerer.emitter.builder;
      if shared.is_streaming() {
        worker.optimiser.run_quick(builder, &plan.image, shared.passes);
        shared.encode(&builder.function, &plan.image, &mut worker.backend, &mut batch);
      } else {
        batch.bodies.push(Body.of(&builder.function));
      }
    }
  }
  batch
}

type Encoding = { shared: &Shared; callees: &Callees; symbols: Vec[SymbolId]; cuts: Vec[Int]; }

type Finisher = { optimiser: opt.Optimiser; backend: Backend; }

fn Shared.encode_all(&self, callees: &Callees) -> Vec[Batch] {
  let symbols = reachable(callees);
  var weights = Vec[Int].new();
  for symbol in symbols { weights.push(callees.body(symbol).values.len()); }
  let encoding = Encoding{ shared: self, callees, symbols, cuts: cut(&weights) };
  thread.parallel_map_with(
    &encoding,
    encoding.cuts.len() - 1,
    self.jobs,
    new_finisher,
    encode_batch,
  )
}

fn new_finisher(encoding: &Encoding) -> Finisher {
  Finisher{ optimiser: opt.Optimiser.new(), backend: Backend.new() }
}

fn encode_batch(encoding: &Encoding, finisher: &mut Finisher, index: Int) -> Batch {
  let (shared, image) = (encoding.shared, encoding.callees.program);
  var batch = Batch.new();
  for symbol in encoding.symbols.slice(encoding.cuts[index], encoding.cuts[index + 1]) {
    note_function("optimise", encoding.callees.body(symbol), image);
    finisher.optimiser.run(Phase.Late, symbol, encoding.callees, shared.passes);
    shared.encode(&finisher.optimiser.work.function, image, &mut finisher.backend, &mut batch);
  }
  batch.report.take(&mut finisher.optimiser.report);
  batch
}

fn Shared.encode(
  &self,
  function: &Function,
  image: &ir.Program,
  backend: &mut Backend,
  batch: &mut Batch,
) {
  note_function("encode", function, image);
  backend.compile(function, image, self.settings, &mut batch.code);
  batch.diagnostics.append(&mut backend.diagnostics);
  let listing = mem.replace(&mut backend.listing, "");
  let has_view = self.shows_ir || self.settings.has_listing;
  if has_view && self.files.origin_at(function.position) != Origin.Library {
    if self.shows_ir { batch.view += print_function(function, image) + "\n"; }
    batch.view += listing;
  }
}
