// What a phase has to tell the user. Phases collect these, and the driver sorts and prints them.
//
//   Diagnostic.warning(Code.E001, moved, "`rows` is used after it was moved")
//     .label(moved, "moved here")
//     .label(reused, "used again here")
//     .help("pass `&rows`")
module selfhost.source.diagnostic

use selfhost.source.span.Span;

pub enum Code {
  L001,
  P001,
  P002,
  T001,
  T002,
  T003,
  T004,
  T005,
  T006,
  T007,
  T008,
  T009,
  E001,
  E002,
  E003,
  E004,
  E1100,
  E1300,
  E1301,
  W100,
  /// An attribute that the compiler does not know.
  UnknownAttribute,
  /// Implicit narrowing of an integer or a float, or between `Int` and `Char`.
  ImplicitNarrowing,
  /// A mutating method called on a `let`, or `&mut` taken of one.
  MutatedLet,
  /// `x.m(&mut x, a)`.
  RepeatedReceiver,
  /// `&x` passed for a `&mut` parameter.
  SharedForMutable,
  /// A closure written as an argument changes its own copy of a variable, or a `for` its copy of an
  /// element.
  WriteToCapture,
  /// `return value` in a function that returns nothing.
  DroppedResult,
  /// A name in a pattern that binds, although it looks like a variant.
  BindingLikeVariant,
  /// An item of a standard module that nothing imports.
  MissingImport,
  /// A file that cannot be read or written, or a bad manifest.
  InputOutput,
  /// A program that cannot be assembled or linked.
  CodeGeneration,
}

/// As output shows it. A problem with no code of its own has T001.
pub fn Code.text(&self) -> Str {
  match *self {
    Code.L001 => "L001",
    Code.P001 => "P001",
    Code.P002 => "P002",
    Code.T001 | Code.InputOutput | Code.CodeGeneration => "T001",
    Code.T002 => "T002",
    Code.T003 => "T003",
    Code.T004 => "T004",
    Code.T005 => "T005",
    Code.T006 => "T006",
    Code.T007 => "T007",
    Code.T008 => "T008",
    Code.T009 => "T009",
    Code.E001 => "E001",
    Code.E002 => "E002",
    Code.E003 => "E003",
    Code.E004 => "E004",
    Code.E1100 => "E1100",
    Code.E1300 => "E1300",
    Code.E1301 => "E1301",
    Code.W100 => "W100",
    Code.UnknownAttribute => "W001",
    Code.ImplicitNarrowing => "W002",
    Code.MutatedLet => "W003",
    Code.RepeatedReceiver => "W004",
    Code.SharedForMutable => "W005",
    Code.WriteToCapture => "W006",
    Code.DroppedResult => "W007",
    Code.BindingLikeVariant => "W008",
    Code.MissingImport => "W009",
  }
}

pub enum Severity { Error, Warning }

pub type Label = { span: Span; text: Str; }

pub type Diagnostic = {
  severity: Severity;
  code: Code;
  /// `NO_SPAN` if the problem has no place in the source.
  span: Span;
  message: Str;
  labels: Vec[Label];
  helps: Vec[Str];
  notes: Vec[Str];
}

pub fn Diagnostic.error(code: Code, span: Span, message: Str) -> Diagnostic {
  Diagnostic{
    severity: Severity.Error,
    code,
    span,
    message,
    labels: Vec[Label].new(),
    helps: Vec[Str].new(),
    notes: Vec[Str].new(),
  }
}

pub fn Diagnostic.warning(code: Code, span: Span, message: Str) -> Diagnostic {
  var warning = Diagnostic.error(code, span, message);
  warning.severity = Severity.Warning;
  warning
}

/// This diagnostic with `text` shown under `span`: its own span, or another in any file.
pub fn Diagnostic.label(&self, span: Span, text: Str) -> Diagnostic {
  var extended = self.clone();
  extended.labels.push(Label{ span, text });
  extended
}

/// This diagnostic with a way to fix the problem.
pub fn Diagnostic.help(&self, text: Str) -> Diagnostic {
  var extended = self.clone();
  extended.helps.push(text);
  extended
}

/// This diagnostic with some background.
pub fn Diagnostic.note(&self, text: Str) -> Diagnostic {
  var extended = self.clone();
  extended.notes.push(text);
  extended
}

/// This diagnostic with a way to fix the problem, if one is known.
pub fn Diagnostic.advise(&self, advice: Option[Str]) -> Diagnostic {
  if advice is Some(text) { self.help(text) } else { self.clone() }
}

/// This diagnostic with the nearest name as its help, if there is one.
pub fn Diagnostic.suggest(&self, nearest: Option[Str]) -> Diagnostic {
  if nearest is Some(name) { self.help("did you mean `" + name + "`?") } else { self.clone() }
}

pub fn Diagnostic.is_error(&self) -> Bool { self.severity == Severity.Error }

pub fn has_errors(diagnostics: Slice[Diagnostic]) -> Bool {
  for diagnostic in diagnostics {
    if diagnostic.is_error() { return true; }
  }
  false
}
