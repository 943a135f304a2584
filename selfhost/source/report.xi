// Puts a run's diagnostics in order, and writes them as JSON.
module selfhost.source.report

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.diagnostic.Severity;
use selfhost.source.files.Files;
use selfhost.source.json;
use selfhost.source.span.Span;

/// In source order, each said once, however many instances of a generic found it. If `is_strict`,
/// warnings are errors.
pub fn arrange(diagnostics: Slice[Diagnostic], is_strict: Bool) -> Vec[Diagnostic] {
  var seen = Set[(Span, Str)].new();
  var arranged = Vec[Diagnostic].new();
  for diagnostic in diagnostics {
    if !seen.insert((diagnostic.span, diagnostic.message)) { continue; }
    let is_promoted = is_strict && !diagnostic.is_error() && diagnostic.code != Code.W100;
    arranged.push(if is_promoted { promoted(&diagnostic) } else { diagnostic.clone() });
  }
  arranged.sort_by(fn(left: &Diagnostic, right: &Diagnostic) -> Int {
    left.span.start.offset.compare(&right.span.start.offset)
  });
  arranged
}

fn promoted(warning: &Diagnostic) -> Diagnostic {
  var error = warning.note("`--strict` makes this warning an error");
  error.severity = Severity.Error;
  error
}

pub fn to_json(diagnostics: Slice[Diagnostic], files: &Files) -> Str {
  var objects = Vec[Str].new();
  for diagnostic in diagnostics { objects.push(json_object(&diagnostic, files)); }
  json.object([("schema_version", "1"), ("diagnostics", json.array(&objects))])
}

fn json_object(diagnostic: &Diagnostic, files: &Files) -> Str {
  var members = [
    ("kind", json.quote(kind_of(diagnostic))),
    ("code", json.quote(diagnostic.code.text())),
    ("message", json.quote(diagnostic.message)),
  ];
  add_place(&mut members, diagnostic.span, files);
  if !diagnostic.helps.is_empty() {
    members.push(("help", json.quote(diagnostic.helps.join("\n"))));
  }
  if !diagnostic.notes.is_empty() {
    members.push(("note", json.quote(diagnostic.notes.join("\n"))));
  }
  var labels = Vec[Str].new();
  for label in diagnostic.labels {
    var parts = [("message", json.quote(label.text))];
    add_place(&mut parts, label.span, files);
    labels.push(json.object(&parts));
  }
  if !labels.is_empty() { members.push(("labels", json.array(&labels))); }
  json.object(&members)
}

fn add_place(members: &mut Vec[(Str, Str)], span: Span, files: &Files) {
  let location = files.locate(span.start);
  members.push((
    "file",
    json.quote(if location.line == 0 { "" } else { files[location.file].path }),
  ));
  members.push(("line", location.line.to_str()));
  members.push(("col", location.column.to_str()));
}

fn kind_of(diagnostic: &Diagnostic) -> Str {
  match diagnostic.code {
    Code.E001 | Code.E002 | Code.E003 | Code.E004 => {
      if diagnostic.is_error() { "borrow_error" } else { "borrow_warning" }
    }
    _ if !diagnostic.is_error() => "warning",
    Code.L001 => "lex_error",
    Code.P001 | Code.P002 => "parse_error",
    Code.InputOutput => "io_error",
    Code.CodeGeneration => "codegen_error",
    _ => "type_error",
  }
}
