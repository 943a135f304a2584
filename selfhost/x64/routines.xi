// Finds and assembles the routines of `asm/` that a program calls.
//
// A file is cut into pieces at the labels that no code runs into. A routine becomes a function made
// of its own piece and of those that it refers to, such as its tables.
module selfhost.x64.routines

use selfhost.ir.program.Definition;
use selfhost.ir.program.Program;
use selfhost.object.code.Code;
use selfhost.object.frame.FrameChange;
use selfhost.source.diagnostic.Code as DiagnosticCode;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.x64.assembler.assembler.Assembler;
use selfhost.x64.assembler.assembler.data_size;
use selfhost.x64.assembler.assembler.label_of;
use selfhost.x64.assembler.assembler.unknown_label;
use selfhost.x64.assembler.macros.expand_macros;
use selfhost.x64.assembler.operands.register_named;
use selfhost.x64.assembler.tokens.Problem;
use selfhost.x64.assembler.tokens.Token;
use selfhost.x64.assembler.tokens.tokenize;
use selfhost.x64.convention.ROUTINE_PREFIX;
use selfhost.x64.encoding.buffer.Buffer;

/// The files that define the routines which `program` imports: `sha256` for `xiom_asm_sha256_run`.
pub fn needed_files(program: &Program) -> Vec[Str] {
  var names = Vec[Str].new();
  for symbol in program.symbols.items {
    if symbol.definition is Definition.ImportedFunction
      && symbol.name.strip_prefix(ROUTINE_PREFIX) is Some(rest)
    {
      let name = rest.split("_")[0];
      if !names.contains(&name) { names.push(name); }
    }
  }
  names
}

/// `text` is that of a file, and `start` the position of its first byte.
pub fn assemble_routines(
  text: Str,
  start: Position,
  program: &Program,
  code: &mut Code,
) -> Vec[Diagnostic] {
  var diagnostics = Vec[Diagnostic].new();
  if assemble_file(text, start, program, code) is Err(problem) {
    let span = Span{ start: after(start, problem.start), end: after(start, problem.end) };
    diagnostics.push(Diagnostic.error(DiagnosticCode.CodeGeneration, span, problem.message));
  }
  diagnostics
}

fn after(start: Position, offset: Int) -> Position {
  Position{ offset: start.offset + offset as UInt32 }
}

type Source = {
  lines: Vec[Vec[Token]];
  /// The line that starts each piece, and then the number of lines.
  cuts: Vec[Int];
  /// The piece and the token of each label with no dot.
  labels: Map[Str, (Int, Token)];
}

fn assemble_file(
  text: Str,
  start: Position,
  program: &Program,
  code: &mut Code,
) -> Result[(), Problem] {
  let source = cut(read_lines(text)?);
  var buffer = Buffer.new();
  for id in program.symbols.ids() {
    let symbol = &program.symbols[id];
    if symbol.definition is Definition.ImportedFunction
      && symbol.name.starts_with(ROUTINE_PREFIX)
      && source.labels.get(&symbol.name) is Some((piece, label))
    {
      buffer.begin(0);
      source.assemble(piece, label, &mut buffer)?;
      buffer.finish(code, id, after(start, label.start));
    }
  }
  Ok(())
}

/// The statements of a file, without those that only tell NASM what is always so here.
pub fn read_lines(text: Str) -> Result[Vec[Vec[Token]], Problem] {
  var lines = expand_macros(&tokenize(text, Slice[Str].empty())?)?;
  lines.retain(|line| !(line[0].text is "bits" | "default" | "section" | "global"));
  Ok(lines)
}

fn cut(lines: Vec[Vec[Token]]) -> Source {
  var source = Source{ lines, cuts: [0], labels: Map[Str, (Int, Token)].new() };
  // The last instruction or data, and the line after it.
  var (previous, next) = ("", 0);
  for index in 0..source.lines.len() {
    let word = source.lines[index][0].text;
    match label_of(&source.lines[index]) {
      Some(label) if !word.starts_with(".") => {
        if previous is "ret" | "jmp" | "ud2"
          || data_size(previous) > 0 && word.starts_with(ROUTINE_PREFIX)
        {
          source.cuts.push(next);
        }
        source.labels.insert(word, (source.cuts.len() - 1, label));
        previous = "";
      }
      _ if word == "align" => {}
      _ => {
        previous = word;
        next = index + 1;
      }
    }
  }
  source.cuts.push(source.lines.len());
  source
}

fn Source.piece(&self, index: Int) -> Slice[Vec[Token]] {
  self.lines.slice(self.cuts[index], self.cuts[index + 1])
}

fn Source.assemble(&self, piece: Int, entry: Token, buffer: &mut Buffer) -> Result[(), Problem] {
  var assembler = Assembler.new(buffer);
  if self.piece(piece)[0][0] != entry { assembler.jump_to(entry); }
  for line in self.piece(piece) {
    assembler.assemble(&[line])?;
    if frame_change(&line) is Some(change) { assembler.buffer.note_frame(change); }
  }
  while assembler.missing_label() is Some(missing) {
    match self.labels.get(&missing.text) {
      Some((other, _)) => assembler.assemble(self.piece(other))?,
      None => return Err(unknown_label(missing)),
    }
  }
  Ok(())
}

/// A routine pushes only at its start, and pops only at its one end, so that a fault or a debugger
/// can find its caller.
fn frame_change(line: Slice[Token]) -> Option[FrameChange] {
  let (register, _) = register_named(line.get(1)?.text)?;
  match line[0].text {
    "push" => Some(FrameChange.Push(register.code() as Int32)),
    "pop" => Some(FrameChange.Pop(register.code() as Int32)),
    _ => None,
  }
}
