// The table of commands and flags. The argument parser, `--help`, the manual page and the shell
// completions are all made from it.
module selfhost.driver.commands

pub const VERSION: Str = "0.1.0";

pub enum Command { Build, Run, Check, Test, Format, Document, Server, New, Init, Generate, Help }

pub type CommandRow = { command: Command; name: Str; operands: Str; summary: Str; }

pub fn command_rows() -> Vec[CommandRow] {
  [
    command(
      Command.Build,
      "build",
      "[FILE...]",
      "Build an executable from files, or from the project",
    ),
    command(Command.Run, "run", "[FILE | -] [ARG...]", "Build a program or script, and run it"),
    command(Command.Check, "check", "[FILE...]", "Report every error, and write nothing"),
    command(
      Command.Test,
      "test",
      "[PATH]",
      "Run each #[test] function, and each program in tests/",
    ),
    command(Command.Format, "fmt", "[PATH...]", "Format source files in place"),
    command(Command.Document, "doc", "[PATH]", "Write HTML documentation"),
    command(Command.Server, "lsp", "", "Serve an editor on standard input and output"),
    command(Command.New, "new", "NAME", "Start a project in a new folder"),
    command(Command.Init, "init", "", "Start a project in this folder"),
    command(
      Command.Generate,
      "generate",
      "man|bash|zsh|fish",
      "Print the manual page or shell completions",
    ),
    command(Command.Help, "help", "[COMMAND]", "Show the flags of a command"),
  ]
}

fn command(which: Command, name: Str, operands: Str, summary: Str) -> CommandRow {
  CommandRow{ command: which, name, operands, summary }
}

pub fn command_named(name: Str) -> Option[Command] {
  for row in command_rows() {
    if row.name == name { return Some(row.command); }
  }
  None
}

pub fn Command.row(&self) -> CommandRow { command_rows()[*self as Int] }

pub enum Flag {
  Output, Level, Debug, Object, Shared, Target, Link, LinkPath, CSource, DynamicLinker,
  Strict, NoContracts, Release, RuntimeContracts, OverflowChecks, CheckHeap,
  Sandbox, SandboxReport, EnableDirect, Preview,
  DumpTokens, DumpTree, DumpContracts, EmitIr, EmitAssembly, Timings, Jobs, DisablePass, DumpPass,
  Diagnostics, Colour,
  Run, Check, Evaluate, Filter, CheckFormat, DocumentFolder, Library,
  Explain, Version, Help,
}

/// Which commands take a flag.
pub enum Scope { Compiling, Only(command: Command), Everywhere }

pub fn Scope.includes(&self, wanted: Command) -> Bool {
  match *self {
    Scope.Compiling => wanted <= Command.Test,
    Scope.Only(only) => only == wanted,
    Scope.Everywhere => true,
  }
}

pub enum Operand {
  Absent,
  /// Any text, which the help calls `placeholder`.
  Text(placeholder: Str),
  /// One of some words, separated by `|`.
  Choice(words: Str),
  /// Nothing, or `=word`.
  Optional(word: Str),
}

/// `spellings` are separated by spaces.
pub type FlagRow = { flag: Flag; scope: Scope; spellings: Str; operand: Operand; summary: Str; }

pub fn flag_rows() -> Vec[FlagRow] {
  let build = Scope.Only(Command.Build);
  let compiling = Scope.Compiling;
  let all = Scope.Everywhere;
  let none = Operand.Absent;
  [
    flag(Flag.Output, build, "-o --output", Operand.Text("FILE"), "Where to write the output"),
    flag(
      Flag.Level,
      compiling,
      "-O --opt-level",
      Operand.Choice("0|1|2|3"),
      "0 and 1 compile quickly; 2, the default, and 3 optimise",
    ),
    flag(Flag.Debug, compiling, "-g", none, "Write debug information; add -O0 to see variables"),
    flag(Flag.Object, build, "-c", none, "Write an object file"),
    flag(Flag.Shared, build, "--shared", none, "Write a shared library"),
    flag(
      Flag.Target,
      compiling,
      "--target",
      Operand.Text("TARGET"),
      "x86_64-linux, x86_64-windows or native",
    ),
    flag(Flag.Link, compiling, "-l --link", Operand.Text("NAME"), "Link a C library"),
    flag(
      Flag.LinkPath,
      compiling,
      "-L --link-path",
      Operand.Text("DIR"),
      "Look for C libraries in a folder",
    ),
    flag(
      Flag.CSource,
      compiling,
      "--c-source",
      Operand.Text("FILE"),
      "Compile a C file with cc, and link it",
    ),
    flag(
      Flag.DynamicLinker,
      compiling,
      "--dynamic-linker",
      Operand.Text("FILE"),
      "The loader that the executable names",
    ),
    flag(Flag.Strict, compiling, "--strict", none, "Make warnings errors"),
    flag(Flag.NoContracts, compiling, "--no-contracts", none, "Leave contracts out"),
    flag(
      Flag.Release,
      compiling,
      "--release",
      none,
      "Keep only the contracts that guard blocks and C calls",
    ),
    flag(
      Flag.RuntimeContracts,
      compiling,
      "--runtime-contracts",
      none,
      "Keep every contract under --release",
    ),
    flag(
      Flag.OverflowChecks,
      compiling,
      "--overflow-checks",
      none,
      "Panic when integer arithmetic overflows",
    ),
    flag(
      Flag.CheckHeap,
      compiling,
      "--check-heap",
      none,
      "Detect leaks and misuse of freed memory",
    ),
    flag(
      Flag.Sandbox,
      compiling,
      "--sandbox",
      Operand.Optional("strict"),
      "Audit the confined blocks; if strict, fail on a HIGH finding",
    ),
    flag(
      Flag.SandboxReport,
      compiling,
      "--sandbox-report",
      Operand.Choice("text|json|sarif"),
      "Audit, and report in this format",
    ),
    flag(Flag.EnableDirect, compiling, "--enable-unsafe-direct", none, "Allow #[unsafe_direct]"),
    flag(
      Flag.Preview,
      compiling,
      "--preview",
      Operand.Choice("checked_reasons"),
      "Turn on a feature that is in preview",
    ),
    flag(Flag.DumpTokens, compiling, "--dump-tokens", none, "Print the tokens"),
    flag(Flag.DumpTree, compiling, "--dump-ast", none, "Print the syntax tree"),
    flag(Flag.DumpContracts, compiling, "--dump-contracts", none, "Print the contracts"),
    flag(Flag.EmitIr, compiling, "--emit-ir", none, "Print the intermediate representation"),
    flag(Flag.EmitAssembly, compiling, "--emit-asm", none, "Print the machine code as assembly"),
    flag(Flag.Timings, compiling, "--timings", none, "Print the time of each phase"),
    flag(
      Flag.Jobs,
      compiling,
      "-j --jobs",
      Operand.Text("N"),
      "Use N threads, which never changes the output",
    ),
    flag(
      Flag.DisablePass,
      compiling,
      "--disable-pass",
      Operand.Text("PASS"),
      "Leave out one optimisation",
    ),
    flag(
      Flag.DumpPass,
      compiling,
      "--dump-pass",
      Operand.Text("PASS"),
      "Print each function after one optimisation",
    ),
    flag(Flag.Run, build, "--run", none, "The same as the run command"),
    flag(Flag.Check, build, "--check", none, "The same as the check command"),
    flag(
      Flag.Evaluate,
      Scope.Only(Command.Run),
      "-e",
      Operand.Text("CODE"),
      "Run CODE as a script",
    ),
    flag(
      Flag.Filter,
      Scope.Only(Command.Test),
      "--filter",
      Operand.Text("TEXT"),
      "Run only the tests whose names contain TEXT",
    ),
    flag(
      Flag.CheckFormat,
      Scope.Only(Command.Format),
      "--check",
      none,
      "Change nothing, and fail if a file is not formatted",
    ),
    flag(
      Flag.DocumentFolder,
      Scope.Only(Command.Document),
      "-o --output",
      Operand.Text("DIR"),
      "Where to write the pages; doc by default",
    ),
    flag(
      Flag.Library,
      Scope.Only(Command.Document),
      "--std",
      none,
      "Document the standard library",
    ),
    flag(
      Flag.Diagnostics,
      all,
      "--diagnostics",
      Operand.Choice("text|json"),
      "How to report errors and warnings",
    ),
    flag(Flag.Colour, all, "--color", Operand.Choice("auto|always|never"), "When to use colour"),
    flag(Flag.Explain, all, "--explain", Operand.Text("CODE"), "Explain an error or warning"),
    flag(Flag.Version, all, "-V --version", none, "Print the version"),
    flag(Flag.Help, all, "-h --help", none, "Print help"),
  ]
}

fn flag(which: Flag, scope: Scope, spellings: Str, operand: Operand, summary: Str) -> FlagRow {
  FlagRow{ flag: which, scope, spellings, operand, summary }
}

pub fn flags_of(wanted: Command) -> Vec[FlagRow] {
  var rows = flag_rows();
  rows.retain(fn(row: &FlagRow) -> Bool { row.scope.includes(wanted) });
  rows
}

/// As help shows it: `-l, --link NAME`.
pub fn FlagRow.usage(&self) -> Str {
  self.spellings.replace(" ", ", ") + match self.operand {
    Operand.Absent => "",
    Operand.Text(text) | Operand.Choice(text) => " " + text,
    Operand.Optional(word) => "[=" + word + "]",
  }
}
