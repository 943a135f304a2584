// Finds and assembles the routines of `asm/` that a program calls.
module selfhost.x64.routines

use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.object.code.Code;
use selfhost.source.diagnostic.Code as DiagnosticCode;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.x64.convention.ROUTINE_PREFIX;

/// The files that define the routines which `program` imports: `sha256` for `xiom_asm_sha256_run`.
pub fn needed_files(program: &Program) -> Vec[Str] {
  var names = Vec[Str].new();
  for symbol in program.symbols.items {
    if symbol.definition is Definition.ImportedFunction
      && symbol.name.strip_prefix(ROUTINE_PREFIX) is Some(rest) {
      let name = rest.split("_")[0];
      if !names.contains(&name) { names.push(name); }
    }
  }
  names
}

pub fn assemble_routines(text: Str, start: Position, program: &Program, code: &mut Code) -> Vec[Diagnostic] {
  [Diagnostic.error(DiagnosticCode.CodeGeneration, Span{ start, end: start }, "the assembler is not implemented")]
}
