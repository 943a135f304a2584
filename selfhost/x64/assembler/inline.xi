// Assembles an `asm` statement, once its operands have their registers.
module selfhost.x64.assembler.inline

use selfhost.ir.signature.Assembly;
use selfhost.source.diagnostic.Code as DiagnosticCode;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.x64.assembler.assembler.Assembler;
use selfhost.x64.assembler.assembler.unknown_label;
use selfhost.x64.assembler.macros.expand_macros;
use selfhost.x64.assembler.seating.seat;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.tokenize;
use selfhost.x64.encoding.buffer.Buffer;

/// `operands` has the text of each.
pub fn assemble_statement(
  assembly: &Assembly,
  operands: Slice[Str],
  buffer: &mut Buffer,
) -> Option[Diagnostic] {
  match assemble_text(assembly.template, operands, buffer) {
    Ok(_) => None,
    Err(problem) => {
      let span = Span{ start: locate(assembly, problem.start), end: locate(assembly, problem.end) };
      Some(Diagnostic.error(DiagnosticCode.CodeGeneration, span, problem.message))
    }
  }
}

/// Tries a statement out with no function around it, and with 1 for each constant operand.
pub fn check_statement(assembly: &Assembly) -> Option[Diagnostic] {
  let seating = match seat(assembly) {
    Ok(seating) => seating,
    Err(message) =>
      return Some(Diagnostic.error(DiagnosticCode.CodeGeneration, assembly.span, message)),
  };
  var operands = Vec[Str].new();
  for index in 0..assembly.operands.len() {
    let register = seating.registers[index];
    operands.push(if register.exists() {
      register.name(assembly.operands[index].format.size())
    } else {
      "1"
    });
  }
  var buffer = Buffer.new();
  assemble_statement(assembly, &operands, &mut buffer)
}

pub fn assemble_text(text: Str, operands: Slice[Str], buffer: &mut Buffer) -> Result[(), Problem] {
  let lines = expand_macros(&tokenize(text, operands)?)?;
  var assembler = Assembler.new(buffer);
  assembler.assemble(&lines)?;
  match assembler.missing_label() {
    Some(token) => Err(unknown_label(token)),
    None => Ok(()),
  }
}

/// Where the template's byte at `offset` was written. The literal is longer than the template by
/// its quotes, and by a byte for each escape.
fn locate(assembly: &Assembly, offset: Int) -> Position {
  let start = assembly.span.start.offset as Int + 1;
  let escapes = assembly.span.end.offset as Int - 1 - start - assembly.template.len();
  var passed = 0;
  for index in 0..offset {
    passed += (assembly.template.byte_at(index) as Char is '\n' | '\t' | '\r' | '"' | '\\') as Int;
  }
  Position{ offset: (start + offset + passed.min(escapes.max(0))) as UInt32 }
}
