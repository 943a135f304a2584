// One run of the compiler: the files that it has read, and what it has to report about them.
module selfhost.driver.session

use selfhost.check.uses.Use;
use selfhost.driver.clock.Clock;
use selfhost.driver.commands.Flag;
use selfhost.driver.options.Options;
use selfhost.driver.options.Status;
use selfhost.driver.toolchain.Toolchain;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.diagnostic.has_errors;
use selfhost.source.files.Files;
use selfhost.source.names.Names;
use selfhost.source.render.Palette;
use selfhost.source.render.Style;
use selfhost.source.render.render;
use selfhost.source.report;
use selfhost.source.span.NO_SPAN;
use selfhost.syntax.token.special_names;
use selfhost.syntax.tree.Tree;
use xiom.env;
use xiom.io;

const MAX_FILE_SIZE: Int = 256 << 20;
/// Positions have 32 bits.
const MAX_TOTAL_SIZE: Int = 3 << 30;

pub type Session = {
  options: Options;
  toolchain: Toolchain;
  files: Files;
  names: Names;
  /// The entry file's is the first.
  trees: Vec[Tree];
  diagnostics: Vec[Diagnostic];
  /// The path of every file read, none of which an output may replace.
  inputs: Vec[Str];
  /// Text to use in place of what is on the disk, by real path.
  overrides: Map[Str, Str];
  /// What each name means, for the language server only.
  uses: Vec[Use];
  clock: Clock;
}

pub fn Session.new(options: &Options, toolchain: &Toolchain) -> Session {
  Session{
    options: options.clone(),
    toolchain: toolchain.clone(),
    files: Files.new(),
    names: special_names(),
    trees: Vec[Tree].new(),
    diagnostics: Vec[Diagnostic].new(),
    inputs: Vec[Str].new(),
    overrides: Map[Str, Str].new(),
    uses: Vec[Use].new(),
    clock: Clock.new(),
  }
}

/// Another run with the same options.
pub fn Session.fresh(&self) -> Session { Session.new(&self.options, &self.toolchain) }

/// Takes on the diagnostics of another run, with the files that they are about.
pub fn Session.absorb(&mut self, other: &Session) {
  for original in other.diagnostics {
    var diagnostic = original.clone();
    diagnostic.span = self.files.adopt(&other.files, diagnostic.span);
    for label in &mut diagnostic.labels { label.span = self.files.adopt(&other.files, label.span); }
    self.diagnostics.push(diagnostic);
  }
}

/// Reports a problem that has no place in the source.
pub fn Session.fail(&mut self, message: Str) {
  self.diagnostics.push(Diagnostic.error(Code.InputOutput, NO_SPAN, message));
}

/// The text of a source file or manifest, or else an error that calls it `shown`.
pub fn Session.read(&mut self, file: Str, shown: Str) -> Option[Str] {
  if let Some(text) = self.overrides.get(&file) { return Some(text); }
  let reason = match read_source(file) {
    Ok(text) if self.files.next_offset + text.len() <= MAX_TOTAL_SIZE => return Some(text),
    Ok(_) => "the sources of a program may be at most 3 GiB",
    Err(cause) => cause,
  };
  self.fail("cannot read `" + shown + "`: " + reason);
  None
}

fn read_source(file: Str) -> Result[Str, Str] {
  let too_large = "a source file may be at most 256 MiB";
  let outcome = match io.metadata(file) {
    Ok(found) if found.size > MAX_FILE_SIZE => return Err(too_large),
    Ok(found) if found.is_file && file != "-" => io.read_file(file),
    _ => read_stream(file),
  };
  match outcome {
    Ok(text) => if text.len() > MAX_FILE_SIZE { Err(too_large) } else { Ok(text) },
    Err(error) => Err(error.reason()),
  }
}

/// A pipe or a device has no size, and may have no end.
#[cfg(not(stage0))]
fn read_stream(file: Str) -> Result[Str, io.IOError] {
  if file == "-" { return Ok(io.read_stdin(MAX_FILE_SIZE + 1)); }
  var bytes = Vec[UInt8].new();
  var stream = io.File.open(file)?;
  stream.read_up_to(&mut bytes, MAX_FILE_SIZE + 1)?;
  Ok(Str.from_bytes(&bytes))
}

#[cfg(stage0)]
fn read_stream(file: Str) -> Result[Str, io.IOError] {
  io.read_file(if file == "-" { "/dev/stdin" } else { file })
}

pub fn Session.has_errors(&self) -> Bool {
  if !self.options.has(Flag.Strict) { return has_errors(&self.diagnostics); }
  has_errors(&report.arrange(&self.diagnostics, true))
}

/// For standard output (1) or standard error (2).
pub fn Options.palette_for(&self, stream: Int) -> Palette {
  let is_coloured = match self.value(Flag.Colour).unwrap_or("auto") {
    "always" => true,
    "never" => false,
    _ => env.var_or("NO_COLOR", "").is_empty()
      && env.var_or("TERM", "") != "dumb"
      && io.is_terminal(stream),
  };
  Palette{ is_coloured }
}

/// Prints the diagnostics, and the timings if they were asked for.
pub fn Session.finish(&self) -> Status {
  let diagnostics = report.arrange(&self.diagnostics, self.options.has(Flag.Strict));
  if self.options.says(Flag.Diagnostics, "json") {
    io.println(report.to_json(&diagnostics, &self.files));
  } elif !diagnostics.is_empty() {
    io.eprint(self.rendered(&diagnostics));
  }
  if self.options.has(Flag.Timings) { io.eprint(self.clock.report()); }
  if has_errors(&diagnostics) { Status.Errors } else { Status.Success }
}

pub fn Session.rendered(&self, diagnostics: Slice[Diagnostic]) -> Str {
  let palette = self.options.palette_for(2);
  var parts = Vec[Str].new();
  var errors = 0;
  for diagnostic in diagnostics {
    parts.push(render(&diagnostic, &self.files, palette));
    if diagnostic.is_error() { errors += 1; }
  }
  if errors > 1 {
    let hint = "; `xiom --explain CODE` says more about each kind\n";
    parts.push(palette.paint(Style.Error, errors.to_str() + " errors") + hint);
  }
  parts.join("\n")
}
