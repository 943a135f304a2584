// The first half of the pipeline: from the command line's files to a checked program.
module selfhost.driver.front

use selfhost.check.checker.check_program;
use selfhost.check.options.CheckOptions;
use selfhost.check.options.Product;
use selfhost.check.program.Program;
use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.driver.arguments.is_c_input;
use selfhost.driver.folders.folder_of;
use selfhost.driver.folders.or_here;
use selfhost.driver.folders.sources_at;
use selfhost.driver.folders.within;
use selfhost.driver.loader.Loader;
use selfhost.driver.loader.Shelf;
use selfhost.driver.project.Project;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.Origin;
use selfhost.source.span.NO_SPAN;
use selfhost.syntax.dump;
use selfhost.syntax.parse.tokenise;
use selfhost.types.types.InterfaceId;
use xiom.io;
use xiom.mem;
use xiom.path;

/// What to compile, once the command line and any manifest have been read.
pub type Job = {
  /// Of the output, unless `-o` names it.
  name: Str;
  product: Product;
  /// The first is the entry.
  sources: Vec[Str];
  project: Option[Project];
}

/// The job for `operands`: source files, or a project's folder, or nothing for the project here.
pub fn Session.plan_job(&mut self, operands: Slice[Str], product: Product) -> Job {
  var sources = operands.to_vec();
  sources.retain(fn(operand: &Str) -> Bool { !is_c_input(*operand) });
  if self.options.has(Flag.Evaluate) || sources.first() == Some("-") {
    return Job{ name: "main", product, sources, project: self.find_project("") };
  }
  let first = sources.first().unwrap_or("");
  if sources.len() > 1 || !io.is_dir(or_here(first)) {
    let name = path.file_stem(first).unwrap_or("main");
    return Job{ name, product, sources, project: self.find_project(folder_of(first)) };
  }
  let project = self.find_project(within(first, ""));
  match project {
    Some(found) => {
      let sources = self.project_sources(&found, product);
      Job{ name: found.name, product, sources, project: Some(found.clone()) }
    }
    None => {
      let place = if first.is_empty() { "this folder" } else { "`" + first + "`" };
      let message =
        "no source file was given, and there is no project in " + place + " or above it";
      let error = Diagnostic.error(Code.InputOutput, NO_SPAN, message);
      self.diagnostics.push(error.help("name a `.xi` file, or start a project with `xiom init`"));
      Job{ name: "", product, sources: Vec[Str].new(), project: None }
    }
  }
}

/// An executable starts from the entry. Anything else takes in every module of the project.
fn Session.project_sources(&mut self, project: &Project, product: Product) -> Vec[Str] {
  var sources = Vec[Str].new();
  if let Some(entry) = project.entry { sources.push(entry); }
  if product == Product.Library || product == Product.Tests { sources.extend(&project.modules()); }
  if sources.is_empty() && !self.has_errors() {
    let error = Diagnostic.error(
      Code.InputOutput,
      NO_SPAN,
      "project `" + project.name + "` has no `main.xi`",
    );
    self.diagnostics.push(error.help(
      "a library is checked with `xiom check`, and built with `--shared`",
    ));
  }
  sources
}

/// The source files of the project itself, without its tests, examples and dependencies.
pub fn Project.modules(&self) -> Vec[Str] {
  var roots = self.source_roots.clone();
  roots.retain(fn(root: &Str) -> Bool { io.is_dir(or_here(*root)) });
  let folder = self.folder;
  if roots.len() > 1 { roots.retain(fn(root: &Str) -> Bool { *root != folder }); }
  var foreign = self.dependency_roots.clone();
  foreign.extend([within(folder, "tests"), within(folder, "examples")]);
  var modules = Vec[Str].new();
  for file in sources_at(&roots) {
    var is_own = true;
    for root in foreign {
      if file.starts_with(root + path.path_separator()) && !roots.contains(&root) {
        is_own = false;
      }
    }
    if is_own { modules.push(file); }
  }
  modules
}

/// Parses the job's own files.
pub fn Session.load_sources(&mut self, job: &Job) -> Loader {
  var loader = Loader.new(self.options.configuration(), &job.project);
  if let Some(code) = self.options.value(Flag.Evaluate) { loader.load_text(self, "<-e>", code); }
  for source in job.sources {
    let allows_script = job.product == Product.Script && self.trees.is_empty();
    if source != "-" {
      loader.load_named(self, source, allows_script);
    } elif self.read("-", "-") is Some(text) {
      loader.load_text(self, "<stdin>", text);
    }
  }
  if let Some(project) = job.project { loader.add_roots_of(&project); }
  loader
}

pub fn Session.load_imports(&mut self, loader: &mut Loader) {
  loader.require(self, "xiom.prelude");
  loader.require(self, "runtime.hooks");
  // Once that is here, the checker takes it that nothing is held back.
  if loader.modules.contains_key(&(Shelf.Library, "xiom.common")) {
    loader.load_everything_implied(self);
  }
}

/// Prints the views of the files loaded so far that the flags ask for.
pub fn Session.show_syntax(&mut self) {
  for tree in self.trees {
    if self.options.has(Flag.DumpTokens) {
      // The parser has already reported any error.
      var repeated = Vec[Diagnostic].new();
      let tokens = tokenise(&self.files[tree.file], &mut self.names, &mut repeated);
      io.print(dump.dump_tokens(&tokens, &self.files));
    }
    if self.options.has(Flag.DumpTree) {
      io.print(dump.dump_tree(&tree, &self.files, &self.names));
    }
    if self.options.has(Flag.DumpContracts) {
      io.print(dump.dump_contracts(&tree, &self.files, &self.names));
    }
  }
}

pub fn Session.check(&mut self, loader: &mut Loader, product: Product) -> Option[Program] {
  var options = CheckOptions{
    target: self.options.target(),
    product,
    contracts: self.options.contracts(),
    doubts_library: self.options.has(Flag.CheckHeap),
    allows_direct: self.options.has(Flag.EnableDirect),
    previews_reasons: self.options.has(Flag.Preview),
    checks_library: self.options.command == Command.Check && self.is_checking_library(),
    records_uses: self.options.command == Command.Server,
    unique_interfaces: Vec[InterfaceId].new(),
  };
  var checked = check_program(&self.trees, &self.files, &mut self.names, &options);
  if checked.wants_common {
    loader.load_everything_implied(self);
    checked = check_program(&self.trees, &self.files, &mut self.names, &options);
  }
  if checked.wants_library && loader.load_whole_library(self) {
    checked = check_program(&self.trees, &self.files, &mut self.names, &options);
  }
  // A `Box[dyn I]` is taken to have a copy, until a resource is seen to go into one.
  while checked.program is Some(program)
    && program.add_unique_interfaces(&mut options.unique_interfaces)
  {
    checked = check_program(&self.trees, &self.files, &mut self.names, &options);
  }
  self.diagnostics.append(&mut checked.diagnostics);
  self.uses.append(&mut checked.uses);
  mem.replace(&mut checked.program, None)
}

/// Whether the user named a file of the library itself.
fn Session.is_checking_library(&self) -> Bool {
  self.files[self.trees[0].file].origin == Origin.Library
}
