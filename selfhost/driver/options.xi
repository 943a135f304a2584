// What the command line asks for.
module selfhost.driver.options

use selfhost.check.options.Contracts;
use selfhost.driver.commands.Command;
use selfhost.driver.commands.Flag;
use selfhost.link.options.OutputKind;
use selfhost.syntax.configuration.Configuration;
use selfhost.types.target.Target;
use xiom.env;
use xiom.thread;

pub enum Status { Success, Errors, Usage, AuditFailed }

/// The exit status of a fault in the compiler itself.
pub const INTERNAL_FAULT: Int = 101;

pub type Options = {
  command: Command;
  /// Whether the command was named, and not taken to be `build`.
  is_command_named: Bool;
  /// Each flag that was given, with its operand, in order.
  flags: Vec[(Flag, Str)];
  operands: Vec[Str];
  /// For the program that `run` starts.
  program_arguments: Vec[Str];
}

pub fn Options.new(command: Command) -> Options {
  Options{
    command,
    is_command_named: false,
    flags: Vec[(Flag, Str)].new(),
    operands: Vec[Str].new(),
    program_arguments: Vec[Str].new(),
  }
}

pub fn Options.values(&self, wanted: Flag) -> Vec[Str] {
  var values = Vec[Str].new();
  for (flag, value) in self.flags {
    if flag == wanted { values.push(value); }
  }
  values
}

/// The last one given wins.
pub fn Options.value(&self, wanted: Flag) -> Option[Str] { self.values(wanted).last() }

pub fn Options.has(&self, wanted: Flag) -> Bool { self.value(wanted).is_some() }

pub fn Options.says(&self, wanted: Flag, value: Str) -> Bool { self.value(wanted) == Some(value) }

pub fn host() -> Target { if env.OS == "windows" { Target.Windows } else { Target.Linux } }

pub fn target_named(name: Str) -> Option[Target] {
  match name {
    "native" => Some(host()),
    "x86_64-linux" | "x86_64-linux-gnu" | "x86_64-unknown-linux-gnu" | "x86_64-pc-linux-gnu" => {
      Some(Target.Linux)
    }
    "x86_64-windows" | "x86_64-windows-gnu" | "x86_64-windows-msvc" | "x86_64-pc-windows-gnu"
    | "x86_64-pc-windows-msvc" | "x86_64-w64-mingw32" | "x86_64-w64-windows-gnu" =>
      Some(Target.Windows),
    _ => None,
  }
}

pub fn Options.target(&self) -> Target {
  target_named(self.value(Flag.Target).unwrap_or("native")).unwrap()
}

pub fn Options.configuration(&self) -> Configuration {
  Configuration{ system: self.target().name(), checks_heap: self.has(Flag.CheckHeap) }
}

pub fn Options.optimises(&self) -> Bool {
  self.value(Flag.Level).unwrap_or("2") >= "2"
}

pub fn Options.output_kind(&self) -> OutputKind {
  if self.has(Flag.Object) { return OutputKind.Object; }
  if self.has(Flag.Shared) { OutputKind.SharedLibrary } else { OutputKind.Executable }
}

pub fn Options.contracts(&self) -> Contracts {
  if self.has(Flag.NoContracts) { return Contracts.Off; }
  if self.has(Flag.Release) && !self.has(Flag.RuntimeContracts) {
    Contracts.Boundary
  } else {
    Contracts.All
  }
}

pub fn Options.jobs(&self) -> Int {
  match self.value(Flag.Jobs) {
    Some(count) => count.parse_int().unwrap(),
    None => thread.available_parallelism(),
  }
}

pub fn Options.audits(&self) -> Bool { self.has(Flag.Sandbox) || self.has(Flag.SandboxReport) }

pub fn Options.shows_syntax(&self) -> Bool {
  self.has(Flag.DumpTokens) || self.has(Flag.DumpTree) || self.has(Flag.DumpContracts)
}

pub fn Options.shows_code(&self) -> Bool {
  self.has(Flag.EmitIr) || self.has(Flag.EmitAssembly) || self.has(Flag.DumpPass)
}

/// A view or an audit takes the place of the output, unless `-o` asks for that too.
pub fn Options.wants_output(&self) -> Bool {
  match self.command {
    Command.Build =>
      self.has(Flag.Output) || !(self.shows_syntax() || self.shows_code() || self.audits()),
    Command.Run | Command.Test => true,
    _ => false,
  }
}
