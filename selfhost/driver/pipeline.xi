// The compiler from end to end, and the commands that are little more than that.
module selfhost.driver.pipeline

use selfhost.check.options.Product;
use selfhost.check.program.Program;
use selfhost.driver.back;
use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.driver.commands.VERSION;
use selfhost.driver.front.Job;
use selfhost.driver.loader.Loader;
use selfhost.driver.options.Status;
use selfhost.driver.output;
use selfhost.driver.session.Session;
use selfhost.flow.summaries.Summaries;
use selfhost.flow.summaries.summarise;
use selfhost.link.options.OutputKind;
use selfhost.lower.assembly.describe_assembly;
use selfhost.lower.plan.LowerOptions;
use selfhost.lower.plan.Plan;
use selfhost.safety.audit.audit;
use selfhost.safety.categories.Level;
use selfhost.safety.checks;
use selfhost.safety.reports;
use selfhost.source.diagnostic.Code;
use selfhost.source.span.Span;
use selfhost.x64.assembler.inline.check_statement;
use xiom.io;
use xiom.path;
use xiom.process;

/// What compiling finds out, apart from diagnostics.
pub type Findings = {
  /// The name and place of each `#[test]` function. The executable takes a position in this list.
  tests: Vec[(Str, Span)];
  fails_audit: Bool;
}

/// Takes `job` as far as the options ask, and writes any output to `output_path`. Whatever goes
/// wrong is left in the session's diagnostics.
pub fn Session.compile(&mut self, job: &Job, output_path: Str) -> Findings {
  self.clock.begin("parse");
  let loader = self.load_sources(job);
  self.compile_loaded(loader, job, output_path)
}

/// The same, once `loader` has parsed the job's own files. The mutation fuzzer starts here.
pub fn Session.compile_loaded(
  &mut self,
  mut loader: Loader,
  job: &Job,
  output_path: Str,
) -> Findings {
  var findings = Findings{ tests: Vec[(Str, Span)].new(), fails_audit: false };
  let wants_output = self.options.wants_output();
  let wants_code = wants_output || self.options.shows_code();
  self.show_syntax();
  let wants_check = wants_code || self.options.audits() || self.options.command == Command.Check;
  if self.trees.is_empty() || !wants_check { return findings; }
  self.load_imports(&mut loader);
  if wants_output { self.check_paths(job, output_path); }
  if !self.can_be_checked() { return findings; }
  self.clock.begin("check");
  let checked = self.check(&mut loader, job.product);
  if checked.is_none() { return findings; }
  var program = checked.unwrap();
  findings.tests = tests_in(&program);

  self.clock.begin("safety");
  let summaries = summarise(&mut program);
  checks.check_program(&program, &summaries, &self.names, &mut self.diagnostics);
  if self.options.audits() && !self.has_errors() {
    findings.fails_audit = self.audit(&program, &summaries);
  }
  if !wants_code || self.has_errors() || findings.fails_audit {
    checks.check_bodies(&program, &summaries, &self.names, &mut self.diagnostics);
    if !self.has_errors() { self.check_assembly(&program); }
    return findings;
  }

  self.clock.begin("plan");
  // The trees have served their purpose, and the back end can use their memory.
  self.trees.clear();
  var plan = Plan.new(&program, &self.files, &self.names, self.lower_options());
  let codes = self.generate(&program, &summaries, &mut plan);
  if !wants_output || self.has_errors() { return findings; }

  self.clock.begin("link");
  self.write_output(job, &program, &plan, &codes, output_path);
  findings
}

/// A syntax error spoils only its own declaration, as a rule. Any other error so far means that
/// something could not be read.
fn Session.can_be_checked(&self) -> Bool {
  for tree in self.trees {
    if tree.is_unusable || (tree.is_damaged && tree.damage.is_empty()) { return false; }
  }
  for error in self.diagnostics {
    if !(error.code is Code.L001 | Code.P001 | Code.P002) { return false; }
  }
  true
}

/// Finds the mistakes in `asm` statements that would otherwise wait for code to be generated.
fn Session.check_assembly(&mut self, program: &Program) {
  for instance in program.instances.items {
    for id in instance.body.assemblies.ids() {
      let assembly = describe_assembly(&instance.body, id, &self.names);
      if check_statement(&assembly) is Some(error) { self.diagnostics.push(error); }
    }
  }
}

/// Prints the audit. True if it is strict, and fails.
fn Session.audit(&self, program: &Program, summaries: &Summaries) -> Bool {
  let found = audit(program, &summaries.facts, &self.files, &self.names);
  let format = self.options.value(Flag.SandboxReport).unwrap_or("text");
  let report = match format {
    "json" => found.to_json(&self.files, self.files[self.trees[0].file].path, VERSION),
    "sarif" => found.to_sarif(&self.files, VERSION),
    _ => found.to_text(&self.files),
  };
  // Text would spoil the JSON on standard output.
  if format == "text" && self.options.says(Flag.Diagnostics, "json") {
    io.eprintln(report);
  } else {
    io.println(report);
  }
  self.options.says(Flag.Sandbox, "strict") && found.count(Level.High) > 0
}

/// Prints the diagnostics, and gives the status that they and the audit call for.
fn Session.conclude(&self, findings: &Findings) -> Status {
  let status = self.finish();
  if status == Status.Success && findings.fails_audit { Status.AuditFailed } else { status }
}

fn tests_in(program: &Program) -> Vec[(Str, Span)] {
  var tests = Vec[(Str, Span)].new();
  for id in program.tests { tests.push((program.instances[id].name, program.instances[id].span)); }
  tests
}

fn Session.lower_options(&self) -> LowerOptions {
  LowerOptions{
    target: self.options.target(),
    optimise: self.options.optimises(),
    checks_overflow: self.options.has(Flag.OverflowChecks),
    names_variables: self.options.has(Flag.Debug) && !self.options.optimises(),
  }
}

/// `xiom build` and `xiom check`.
pub fn build(session: &mut Session) -> Status {
  let is_executable =
    session.options.wants_output() && session.options.output_kind() == OutputKind.Executable;
  let operands = session.options.operands.clone();
  let job =
    session.plan_job(&operands, if is_executable { Product.Executable } else { Product.Library });
  let output_path = session.output_path(&job);
  let findings = session.compile(&job, output_path);
  session.conclude(&findings)
}

/// `xiom run`. Gives the program's own status, if it was built.
pub fn run(session: &mut Session) -> Int {
  let operands = session.options.operands.clone();
  let job = session.plan_job(&operands, Product.Script);
  let folder = match session.temporary_folder() {
    Some(created) => created,
    None => return session.finish() as Int,
  };
  let executable = path.join(folder, session.output_path(&job));
  let findings = session.compile(&job, executable);
  var status = session.conclude(&findings) as Int;
  if status == 0 { status = execute(executable, &session.options.program_arguments, folder); }
  io.remove_dir_all(folder);
  status
}

fn execute(executable: Str, arguments: Slice[Str], folder: Str) -> Int {
  let outcome = match process.Command.new(executable).args(arguments).start() {
    Ok(child) => {
      // Where the system allows it, nothing is then left behind even if this process is killed.
      io.remove_dir_all(folder);
      child.wait()
    }
    Err(error) => Err(error),
  };
  if let Err(error) = outcome { io.eprintln("error: " + error.message); }
  outcome.unwrap_or(Status.Errors as Int)
}
