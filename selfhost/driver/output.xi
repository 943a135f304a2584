// Links the code, with `cc` if there are C inputs, and writes the result whole or not at all.
module selfhost.driver.output

use selfhost.check.program.Program;
use selfhost.driver.arguments.is_c_input;
use selfhost.driver.commands.Flag;
use selfhost.driver.folders.is_same_file;
use selfhost.driver.front.Job;
use selfhost.driver.options.host;
use selfhost.driver.session.Session;
use selfhost.link.link.DebugSource;
use selfhost.link.link.LinkFailure;
use selfhost.link.link.link;
use selfhost.link.options.LinkOptions;
use selfhost.link.options.MINGW_LIBRARY_FLAGS;
use selfhost.link.options.OutputKind;
use selfhost.lower.plan.Plan;
use selfhost.object.code.Code;
use selfhost.source.diagnostic;
use selfhost.source.span.NO_SPAN;
use selfhost.types.target.Target;
use xiom.env;
use xiom.io;
use xiom.path;
use xiom.process;

/// The path given with `-o`, or else the job's name in the form that the target expects.
pub fn Session.output_path(&self, job: &Job) -> Str {
  if let Some(given) = self.options.value(Flag.Output) { return given; }
  let is_windows = self.options.target() == Target.Windows;
  match self.options.output_kind() {
    OutputKind.Executable => if is_windows { job.name + ".exe" } else { job.name },
    OutputKind.SharedLibrary => if is_windows {
      job.name + ".dll"
    } else {
      "lib" + job.name + ".so"
    },
    OutputKind.Object => job.name + if is_windows { ".obj" } else { ".o" },
  }
}

/// C sources, objects and archives, from the command line and the manifest.
pub fn Session.c_inputs(&self, job: &Job) -> Vec[Str] {
  var inputs = self.options.values(Flag.CSource);
  for operand in self.options.operands {
    if is_c_input(operand) { inputs.push(operand); }
  }
  if let Some(project) = job.project { inputs.extend(&project.c_sources); }
  inputs
}

/// Reports what would stop the output being written, before any time is spent on it.
pub fn Session.check_paths(&mut self, job: &Job, output: Str) {
  for input in self.c_inputs(job) {
    if let Err(error) = io.metadata(input) {
      self.fail("cannot read `" + input + "`: " + error.reason());
    }
    self.inputs.push(input);
  }
  if !io.file_exists(output) { return; }
  if io.is_dir(output) {
    self.fail("cannot write `" + output + "`, which is a folder; name the output with `-o`");
  } elif self.inputs.any(fn(input: Str) -> Bool { is_same_file(output, input) }) {
    self.fail("the output `" + output + "` would replace one of the inputs");
  } elif io.real_path(output).unwrap_or(output).to_lowercase().ends_with(".xi") {
    self.fail("the output `" + output + "` would replace a source file");
  }
}

pub fn Session.link_options(&self, job: &Job, output: Str) -> LinkOptions {
  var options = LinkOptions.new(self.options.target(), self.options.output_kind());
  options.name = path.file_name(output).unwrap_or(output);
  options.dynamic_linker = self.options.value(Flag.DynamicLinker).unwrap_or(options.dynamic_linker);
  options.libraries = self.options.values(Flag.Link);
  options.library_paths = self.options.values(Flag.LinkPath);
  if let Some(project) = job.project {
    options.libraries.extend(&project.libraries);
    options.library_paths.extend(&project.library_paths);
  }
  options
}

fn read_library(file: Str) -> Option[Vec[UInt8]] { io.read_file_bytes(file).ok() }

pub fn Session.write_output(
  &mut self,
  job: &Job,
  checked: &Program,
  plan: &Plan,
  codes: Slice[Code],
  output: Str,
) {
  let source = DebugSource{ program: checked, names: &self.names, globals: &plan.globals };
  let debug = if self.options.has(Flag.Debug) { Some(source) } else { None };
  let options = self.link_options(job, output);
  let inputs = self.c_inputs(job);
  if inputs.is_empty() {
    match link(&plan.image, codes, &self.files, debug, &options, read_library) {
      Ok(bytes) => return self.write(output, &bytes, options.kind),
      Err(LinkFailure.Errors(errors)) => return self.diagnostics.extend(&errors),
      Err(LinkFailure.NeedsCLinker) => {}
    }
  }
  var object_options = options.clone();
  object_options.kind = OutputKind.Object;
  match link(&plan.image, codes, &self.files, debug, &object_options, read_library) {
    Ok(object) => self.link_with_cc(&object, &inputs, &options, output),
    Err(LinkFailure.Errors(errors)) => self.diagnostics.extend(&errors),
    Err(LinkFailure.NeedsCLinker) => unreachable(),
  }
}

fn Session.write(&mut self, output: Str, bytes: Slice[UInt8], kind: OutputKind) {
  self.clock.begin("write");
  let permissions = if kind == OutputKind.Object { 0o666 } else { 0o777 };
  if let Err(error) = io.replace_file(output, bytes, permissions) {
    self.fail("cannot write `" + output + "`: " + error.reason());
  }
}

/// A new private folder, which the caller removes.
pub fn Session.temporary_folder(&mut self) -> Option[Str] {
  let created = io.create_unique_dir(path.join(env.temp_dir(), "xiom-"));
  if let Err(error) = created { self.fail(error.message); }
  created.ok()
}

fn Session.link_with_cc(
  &mut self,
  object: Slice[UInt8],
  inputs: Slice[Str],
  options: &LinkOptions,
  output: Str,
) {
  self.clock.begin("cc");
  if let Some(folder) = self.temporary_folder() {
    let object_path = path.join(folder, "program.o");
    let linked_path = path.join(folder, "linked.out");
    var arguments = self.cc_flags(options);
    arguments.extend(["-o", linked_path, object_path]);
    for input in inputs {
      arguments.push(if input.starts_with("-") || input.starts_with("@") {
        "./" + input
      } else {
        input
      });
    }
    arguments.extend(&library_flags(options));
    let outcome: Result[Vec[UInt8], Str] = match io.write_file_bytes(object_path, object) {
      Ok(_) => run_cc(options.target, &arguments, linked_path),
      Err(error) => Err(error.message),
    };
    match outcome {
      Ok(bytes) => self.write(output, &bytes, options.kind),
      Err(message) => {
        let shown = message.replace(folder + path.path_separator(), "");
        self.diagnostics.push(
          diagnostic.Diagnostic.error(diagnostic.Code.CodeGeneration, NO_SPAN, shown),
        );
      }
    }
    io.remove_dir_all(folder);
  }
}

fn Session.cc_flags(&self, options: &LinkOptions) -> Vec[Str] {
  var flags = [if self.options.optimises() { "-O2" } else { "-O0" }];
  if self.options.has(Flag.Debug) { flags.push("-g"); }
  match options.kind {
    OutputKind.Executable => {}
    OutputKind.SharedLibrary => flags.extend(["-shared", "-fPIC"]),
    OutputKind.Object => flags.extend(["-r", "-nostdlib", "-fPIC"]),
  }
  if self.options.has(Flag.DynamicLinker) {
    flags.extend(["-Xlinker", "--dynamic-linker=" + options.dynamic_linker]);
  }
  flags
}

fn library_flags(options: &LinkOptions) -> Vec[Str] {
  var flags = Vec[Str].new();
  if options.kind == OutputKind.Object { return flags; }
  for folder in options.library_paths { flags.push("-L" + folder); }
  for library in options.libraries { flags.push("-l" + library); }
  if options.target == Target.Windows {
    flags.extend(&MINGW_LIBRARY_FLAGS);
  } else {
    flags.push("-lm");
  }
  flags
}

/// The bytes that `cc` wrote to `linked_path`.
fn run_cc(target: Target, arguments: Slice[Str], linked_path: Str) -> Result[Vec[UInt8], Str] {
  let usual = if target == Target.Windows {
    "x86_64-w64-mingw32-gcc"
  } elif target == host() {
    "cc"
  } else {
    "x86_64-linux-gnu-gcc"
  };
  let compiler = env.var_or("XIOM_CC", usual);
  let finished = match process.run(compiler, arguments, "") {
    Ok(finished) => finished,
    Err(error) =>
      return Err("cannot run `" + compiler + "`, which C inputs need: " + error.reason()),
  };
  if finished.status != 0 {
    return Err("`" + compiler + "` failed:\n" + finished.stderr.trim_end());
  }
  io.eprint(finished.stderr);
  io.read_file_bytes(linked_path).map_err(fn(error: io.IOError) -> Str { error.message })
}
