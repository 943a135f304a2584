// `xiom test`. It builds one executable for the `#[test]` functions of the project, and one for
// each program in `tests/`, and then runs every test in a process of its own.
module selfhost.tools.test

use selfhost.check.options.Product;
use selfhost.driver.commands.Flag;
use selfhost.driver.folders.sources_at;
use selfhost.driver.folders.within;
use selfhost.driver.front.Job;
use selfhost.driver.options.Status;
use selfhost.driver.pipeline.Findings;
use selfhost.driver.project.manifest_in;
use selfhost.driver.session.Session;
use selfhost.source.render.Palette;
use selfhost.source.render.Style;
use selfhost.syntax.tree.ItemKind;
use xiom.io;
use xiom.path;
use xiom.process;
use xiom.thread;

type Test = {
  name: Str;
  place: Str;
  /// Empty if it did not build.
  executable: Str;
  arguments: Vec[Str];
  /// The file that holds its exact output, if that exists.
  expected_path: Str;
}

type Runner = { session: &mut Session; folder: Str; builds: Int; tests: Vec[Test]; }

pub fn run_tests(session: &mut Session) -> Status {
  let jobs = session.options.jobs();
  let palette = session.options.palette_for(1);
  let folder = match session.temporary_folder() {
    Some(created) => created,
    None => return session.finish(),
  };
  var runner = Runner{ session, folder, builds: 0, tests: Vec[Test].new() };
  runner.build_all();
  let built = runner.session.finish();
  let failures =
    thread.parallel_map_with(&runner.tests, runner.tests.len(), jobs, no_state, run_one);
  io.remove_dir_all(folder);
  if built != Status.Success && runner.tests.is_empty() { return built; }
  if report(&runner.tests, &failures, palette) { built } else { Status.Errors }
}

fn Runner.build_all(&mut self) {
  let given = self.session.options.operands.first().unwrap_or("");
  let is_loose_folder = io.is_dir(given) && manifest_in(given).is_none();
  if !given.is_empty() && (is_loose_folder || !io.is_dir(given)) {
    for file in sources_at([given]) { self.build_file(file, !is_loose_folder); }
    return;
  }
  let job = self.session.plan_job([given], Product.Tests);
  if !job.sources.is_empty() { self.build_functions(&job); }
  if job.project is Some(project) && io.is_dir(within(project.folder, "tests")) {
    for file in sources_at([within(project.folder, "tests")]) { self.build_file(file, true); }
  }
}

/// A file with `#[test]` functions is those tests. One with only a `main` is a test itself, if it
/// was asked for or is in `tests/`. Any other is a module for those to use.
fn Runner.build_file(&mut self, file: Str, is_wanted: Bool) {
  var probe = self.session.fresh();
  var job = probe.plan_job([file], Product.Tests);
  probe.load_sources(&job);
  if probe.has_errors() {
    self.session.absorb(&probe);
  } elif has_test_functions(&probe) {
    self.build_functions(&job);
  } elif has_main(&probe)
    && (is_wanted || path.components(file).contains(&"tests"))
    && self.is_chosen(file)
  {
    job.product = Product.Executable;
    var session = self.session.fresh();
    let executable = self.build(&mut session, &job).0;
    let expected_path = file.slice(0, file.len() - "xi".len()) + "out";
    self.tests.push(Test{
      name: file,
      place: file,
      executable,
      arguments: Vec[Str].new(),
      expected_path,
    });
  }
}

fn has_test_functions(probe: &Session) -> Bool {
  for attribute in probe.trees[0].attributes.items {
    if probe.names.text(attribute.name.name) == "test" { return true; }
  }
  false
}

fn has_main(probe: &Session) -> Bool {
  for item in probe.trees[0].items.items {
    if item.kind is ItemKind.Function(_) && probe.names.text(item.name.name) == "main" {
      return true;
    }
  }
  false
}

fn Runner.is_chosen(&self, name: Str) -> Bool {
  name.contains(self.session.options.value(Flag.Filter).unwrap_or(""))
}

/// Runs only the tests of the job's own files, and not those of what they import.
fn Runner.build_functions(&mut self, job: &Job) {
  var session = self.session.fresh();
  let (executable, findings) = self.build(&mut session, job);
  for position in 0..findings.tests.len() {
    let (name, span) = findings.tests[position];
    let file = session.files[session.files.file_at(span.start)].path;
    if job.sources.contains(&file) && self.is_chosen(name) {
      let place = session.files.describe(span.start);
      self.tests.push(Test{
        name,
        place,
        executable,
        arguments: [position.to_str()],
        expected_path: "",
      });
    }
  }
}

/// Gives the executable's path, or nothing if there were errors.
fn Runner.build(&mut self, session: &mut Session, job: &Job) -> (Str, Findings) {
  self.builds += 1;
  let executable = path.join(self.folder, "test-" + self.builds.to_str() + ".exe");
  let findings = session.compile(job, executable);
  self.session.absorb(&*session);
  (if session.has_errors() || findings.fails_audit { "" } else { executable }, findings)
}

fn no_state(tests: &Vec[Test]) -> Bool { false }

/// What went wrong, if anything did.
fn run_one(tests: &Vec[Test], unused: &mut Bool, index: Int) -> Option[Str] {
  let test = &tests[index];
  if test.executable.is_empty() { return Some("it did not build\n"); }
  let finished = match process.run(test.executable, &test.arguments, "") {
    Ok(finished) => finished,
    Err(error) => return Some(error.message + "\n"),
  };
  if finished.status != 0 {
    let status = "it exited with status " + finished.status.to_str() + "\n";
    return Some(ended(finished.stdout) + ended(finished.stderr) + status);
  }
  first_difference(io.read_file(test.expected_path).ok()?, finished.stdout, test.expected_path)
}

fn ended(text: Str) -> Str {
  if text.is_empty() || text.ends_with("\n") { text } else { text + "\n" }
}

fn first_difference(expected: Str, actual: Str, expected_path: Str) -> Option[Str] {
  let wanted = expected.replace("\r\n", "\n").split("\n");
  let found = actual.replace("\r\n", "\n").split("\n");
  if wanted == found { return None; }
  var line = 0;
  while wanted.get(line) == found.get(line) { line += 1; }
  let heading = "its output differs from " + expected_path + " at line " + (line + 1).to_str();
  let nothing = "(the end)";
  Some(
    heading + "\n  expected: " + wanted.get(line).unwrap_or(nothing) + "\n     found: "
      + found.get(line).unwrap_or(nothing) + "\n",
  )
}

/// True if all passed.
fn report(tests: Slice[Test], failures: Slice[Option[Str]], palette: Palette) -> Bool {
  var details = "";
  var failed = 0;
  for position in 0..tests.len() {
    let test = &tests[position];
    if let Some(failure) = failures[position] {
      io.println(palette.paint(Style.Error, "FAILED") + " " + test.name);
      let place = if test.place == test.name { "" } else { " (" + test.place + ")" };
      details += "\n" + palette.paint(Style.Strong, "--- " + test.name + place) + "\n" + failure;
      failed += 1;
    } else {
      io.println("ok     " + test.name);
    }
  }
  io.println(
    details + "\n" + (tests.len() - failed).to_str() + " passed, " + failed.to_str() + " failed",
  );
  failed == 0
}
