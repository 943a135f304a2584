// The way into this folder: from a file's text to its tree, or to its tokens.
module selfhost.syntax.parse

use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.File;
use selfhost.source.files.FileId;
use selfhost.source.files.Files;
use selfhost.source.files.Origin;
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

pub type ParseOptions = { configuration: Configuration; allows_script: Bool; }

/// Always gives a tree, with as much in it as could be read.
pub fn parse_file(
  files: &Files,
  file: FileId,
  names: &mut Names,
  options: ParseOptions,
  diagnostics: &mut Vec[Diagnostic],
) -> Tree {
  var parser = Parser.new(file, &files[file], names, options.configuration);
  let top_level = if options.allows_script { parser.script() } else { parser.declarations() };
  var tree = mem.replace(&mut parser.tree, Tree.new(file));
  tree.top_level = tree.item_lists.add(&top_level);
  mem.swap(&mut tree.integers, &mut parser.lexer.integers);
  mem.swap(&mut tree.comments, &mut parser.lexer.comments);
  for part in tree.identifiers.slice(tree.header) { tree.module_path.push(part.name); }
  tree.is_damaged = !parser.lexer.diagnostics.is_empty();
  diagnostics.extend(&parser.lexer.diagnostics);
  tree
}

fn Parser.declarations(&mut self) -> Vec[ItemId] {
  var declared = Vec[ItemId].new();
  while self.is_before(TokenKind.End) { self.recovering_item(&mut declared); }
  declared
}

/// Every token of a file, without the `End`.
pub fn tokenise(file: &File, names: &mut Names, diagnostics: &mut Vec[Diagnostic]) -> Vec[Token] {
  var lexer = Lexer.new(file, names);
  var tokens = Vec[Token].new();
  loop {
    let token = lexer.next();
    if token.kind == TokenKind.End { break; }
    tokens.push(token);
  }
  diagnostics.extend(&lexer.diagnostics);
  tokens
}

/// The dotted name in the `module` header of a text, found without parsing the rest.
pub fn read_header(text: Str, names: &mut Names) -> Option[Str] {
  if !text.contains("module") { return None; }
  var files = Files.new();
  let file = files.add("", text, Origin.User);
  var lexer = Lexer.new(&files[file], names);
  var braces = 0;
  var token = lexer.next();
  while token.kind != TokenKind.End {
    if token.kind == TokenKind.LeftBrace { braces += 1; }
    if token.kind == TokenKind.RightBrace { braces -= 1; }
    if token.kind != TokenKind.Module || braces > 0 {
      token = lexer.next();
      continue;
    }
    var parts = Vec[Str].new();
    while parts.is_empty() || token.kind == TokenKind.Dot || token.kind == TokenKind.ColonColon {
      let part = lexer.next();
      parts.push(lexer.text_of(part.span));
      token = lexer.next();
    }
    if token.kind != TokenKind.LeftBrace { return Some(parts.join(".")); }
  }
  None
}
