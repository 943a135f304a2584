// The way into this folder: from a file's text to its tree, or to its tokens.
module selfhost.syntax.parse

use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.File;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
use selfhost.source.names.Name;
use selfhost.source.names.Names;
use selfhost.syntax.control;
use selfhost.syntax.functions;
use selfhost.syntax.items;
use selfhost.syntax.lexer.Lexer;
use selfhost.syntax.mentions;
use selfhost.syntax.operators;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.patterns;
use selfhost.syntax.primaries;
use selfhost.syntax.script;
use selfhost.syntax.statements;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.Tree;
use selfhost.syntax.type_exprs;
use selfhost.syntax.type_items;
use xiom.mem;

/// How far past the first `module` in a text its header is first looked for.
const HEADER_REACH: Int = 1024;

pub type ParseOptions = { configuration: Configuration; allows_script: Bool; }

/// Always gives a tree, with as much in it as could be read.
pub fn parse_file(
  files: &Files,
  file: FileId,
  names: &mut Names,
  options: ParseOptions,
  diagnostics: &mut Vec[Diagnostic],
) -> Tree {
  parse_part(files, file, (0, files[file].text.len()), names, options, diagnostics)
}

/// The declarations between the offsets of `extent`.
pub fn parse_part(
  files: &Files,
  file: FileId,
  extent: (Int, Int),
  names: &mut Names,
  options: ParseOptions,
  diagnostics: &mut Vec[Diagnostic],
) -> Tree {
  var parser = Parser.new(file, &files[file], extent, names, options.configuration, false);
  let top_level = if options.allows_script { parser.script() } else { parser.declarations() };
  parser.finish(&top_level, diagnostics)
}

/// Like `parse_file`, for a module of the library, whose functions are deferred.
pub fn parse_lazily(
  files: &Files,
  file: FileId,
  names: &mut Names,
  configuration: Configuration,
  diagnostics: &mut Vec[Diagnostic],
) -> Tree {
  let extent = (0, files[file].text.len());
  var parser = Parser.new(file, &files[file], extent, names, configuration, true);
  let top_level = parser.declarations();
  parser.finish(&top_level, diagnostics)
}

fn Parser.finish(&mut self, top_level: Slice[ItemId], diagnostics: &mut Vec[Diagnostic]) -> Tree {
  let file = self.tree.file;
  var tree = mem.replace(&mut self.tree, Tree.new(file));
  tree.top_level = tree.item_lists.add(top_level);
  mem.swap(&mut tree.integers, &mut self.lexer.integers);
  mem.swap(&mut tree.comments, &mut self.lexer.comments);
  for part in tree.identifiers.slice(tree.header) { tree.module_path.push(part.name); }
  tree.is_damaged = !self.lexer.diagnostics.is_empty();
  diagnostics.extend(&self.lexer.diagnostics);
  tree
}

fn Parser.declarations(&mut self) -> Vec[ItemId] {
  var declared = Vec[ItemId].new();
  while self.is_before(TokenKind.End) { self.recovering_item(&mut declared); }
  declared
}

/// Every token of a file, without the `End`.
pub fn tokenise(file: &File, names: &mut Names, diagnostics: &mut Vec[Diagnostic]) -> Vec[Token] {
  var lexer = Lexer.new(file, (0, file.text.len()), names);
  lexer.scan(Int.max_value());
  lexer.tokens.pop();
  diagnostics.extend(&lexer.diagnostics);
  lexer.tokens
}

/// The dotted name in the `module` header of a text, found without parsing it.
pub fn read_header(text: Str, names: &mut Names) -> Option[Str] {
  let first = text.find("module")?;
  // A header is nearly always at the top, and then the rest need not be lexed.
  let opening = text.slice(0, text.find_from("\n", first + HEADER_REACH).unwrap_or(text.len()));
  let found = header_in(opening, names, opening.len() < text.len());
  if found.is_some() || opening.len() == text.len() { found } else { header_in(text, names, false) }
}

fn header_in(text: Str, names: &mut Names, is_partial: Bool) -> Option[Str] {
  var files = Files.new();
  let file = files.add("", text, Origin.User);
  var ignored = Vec[Diagnostic].new();
  let tokens = tokenise(&files[file], names, &mut ignored);
  var braces = 0;
  for position in 0..tokens.len() {
    match tokens[position].kind {
      TokenKind.LeftBrace => braces += 1,
      TokenKind.RightBrace => braces -= 1,
      TokenKind.Module if braces == 0 => {
        var path = Vec[Name].new();
        var next = position;
        while tokens.get(next + 1) is Some(part) && part.kind == TokenKind.Name {
          path.push(part.name());
          next += 2;
          if !(tokens.get(next) is Some(dot) && dot.kind is TokenKind.Dot | TokenKind.ColonColon) {
            break;
          }
        }
        let is_inline = tokens.get(next) is Some(after) && after.kind == TokenKind.LeftBrace;
        let is_cut_off = next >= tokens.len() && is_partial;
        if !is_inline && !is_cut_off { return Some(names.dotted(&path)); }
      }
      _ => {}
    }
  }
  None
}
