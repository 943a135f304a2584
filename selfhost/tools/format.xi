// `xiom fmt`. It changes only white space and the commas that end lists, and proves as much of each
// file before replacing it.
module selfhost.tools.format

use selfhost.driver.commands.Flag;
use selfhost.driver.folders.sources_at;
use selfhost.driver.options.Status;
use selfhost.driver.session.Session;
use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Names;
use selfhost.source.span.Span;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.parse.ParseOptions;
use selfhost.syntax.parse.parse_file;
use selfhost.syntax.parse.tokenise;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.tree.Tree;
use selfhost.tools.format.layout;
use selfhost.tools.format.page.Page;
use selfhost.tools.format.pieces.is_closer;
use selfhost.tools.format.pieces.pieces_of;
use xiom.io;

const BYTE_ORDER_MARK: Str = "\u{FEFF}";

pub fn format_files(session: &mut Session) -> Status {
  var paths = session.options.operands.clone();
  if paths.is_empty() { paths.push(""); }
  let only_checks = session.options.has(Flag.CheckFormat);
  for file in sources_at(&paths) {
    if session.read(file, file) is Some(text) && session.formatted(file, text) is Some(tidy) {
      if only_checks {
        if tidy != text { session.report_untidy(file, text, tidy); }
      } elif file == "-" {
        io.print(tidy);
      } elif tidy != text {
        session.replace_source(file, tidy);
      }
    }
  }
  session.finish()
}

fn Session.replace_source(&mut self, file: Str, text: Str) {
  let permissions = if io.metadata(file) is Ok(found) { found.permissions } else { 0o666 };
  match io.replace_file(file, text.as_bytes(), permissions) {
    // The process's mask may have taken some away.
    Ok(_) => { io.set_permissions(file, permissions); }
    Err(error) => self.fail("cannot write `" + file + "`: " + error.reason()),
  }
}

fn Session.report_untidy(&mut self, file: Str, text: Str, tidy: Str) {
  var offset = 0;
  while offset < text.len() && text.byte_at(offset) == tidy.byte_at(offset) { offset += 1; }
  let id = self.files.add(file, text, Origin.User);
  let position = self.files[id].position_at(offset - (text.len() - self.files[id].text.len()));
  let error = Diagnostic.error(
    Code.InputOutput,
    Span{ start: position, end: position },
    "`" + file + "` is not formatted",
  );
  self.diagnostics.push(error.label(error.span, "the first difference").help("run `xiom fmt`"));
}

/// `None` if the text has syntax errors, which are reported. A byte order mark and CRLF are kept.
pub fn Session.formatted(&mut self, path: Str, text: Str) -> Option[Str] {
  let id = self.files.add(path, text, Origin.User);
  let (syntax, tokens) = read_syntax(&self.files, id, &mut self.names, &mut self.diagnostics);
  if syntax.is_damaged { return None; }
  let file = &self.files[id];
  var page = Page.new(file, &syntax.comments, pieces_of(file, &syntax, &tokens));
  page.lay_out_file();
  var tidy = page.text;
  if text.find("\n") is Some(end) && text.byte_at(end - 1) == '\r' as Int {
    tidy = tidy.replace("\r\n", "\n").replace("\n", "\r\n");
  }
  if text.starts_with(BYTE_ORDER_MARK) { tidy = BYTE_ORDER_MARK + tidy; }
  if tidy != text {
    assert(
      says_the_same(tidy, &syntax, &tokens, &mut self.names),
      "formatting would change " + path,
    );
  }
  Some(tidy)
}

fn read_syntax(files: &Files, id: FileId, names: &mut Names, diagnostics: &mut Vec[Diagnostic]) -> (
  Tree,
  Vec[Token],
) {
  // What `#[cfg]` drops is still in the tree's tables, so any configuration will do.
  let configuration = Configuration{ system: "", checks_heap: false };
  let syntax =
    parse_file(files, id, names, ParseOptions{ configuration, allows_script: true }, diagnostics);
  var repeated = Vec[Diagnostic].new();
  (syntax, tokenise(&files[id], names, &mut repeated))
}

fn says_the_same(text: Str, syntax: &Tree, tokens: Slice[Token], names: &mut Names) -> Bool {
  var files = Files.new();
  let id = files.add("", text, Origin.User);
  var errors = Vec[Diagnostic].new();
  let (new_syntax, new_tokens) = read_syntax(&files, id, names, &mut errors);
  errors.is_empty()
    && census(&new_syntax) == census(syntax)
    && essence(&new_tokens) == essence(tokens)
}

/// A comma that made or unmade a tuple would show in these counts.
fn census(syntax: &Tree) -> (Int, Int, Int, Int) {
  (syntax.comments.len(), syntax.exprs.len(), syntax.patterns.len(), syntax.types.len())
}

fn essence(tokens: Slice[Token]) -> Vec[(TokenKind, Int32)] {
  var kept = Vec[(TokenKind, Int32)].with_capacity(tokens.len());
  for token in tokens {
    if is_closer(token.kind) && kept.last() is Some((TokenKind.Comma, _)) { kept.pop(); }
    let follows_brace =
      token.kind == TokenKind.Comma && kept.last() is Some((TokenKind.RightBrace, _));
    if !follows_brace { kept.push((token.kind, token.value)); }
  }
  kept
}
