// The parser's state, and its view of the tokens. The rules of the grammar are methods in the files
// beside this one, and recovery.xi says what happens after an error.
module selfhost.syntax.parser

use selfhost.source.files.File;
use selfhost.source.files.FileId;
use selfhost.source.names.Names;
use selfhost.source.span.NOWHERE;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.syntax.configuration.Configuration;
use selfhost.syntax.lexer.Lexer;
use selfhost.syntax.recovery;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree;

pub const MAX_NESTING: Int = 256;
pub const MAX_CHAIN: Int = 100000;
/// Few enough to stay in the cache, whatever the size of the file.
const TOKENS_PER_READ: Int = 256;
/// Tokens read past the place where a function is deferred are wasted.
const TOKENS_PER_SHORT_READ: Int = 4;
/// For a longer text, the biggest tables get ample room at once, since growing would be slow and
/// room that is never used costs nothing.
const LARGE_FILE: Int = 128 << 10;

/// What an expression may be, given where it stands.
pub type Context = {
  /// At the top level of a condition, where `{` starts the body and not a struct literal.
  is_head: Bool;
  /// In a contract clause, where `=>` is implication.
  is_clause: Bool;
  /// In the brackets of `x[…]` or the parentheses of an intrinsic.
  allows_types: Bool;
}

pub const PLAIN: Context = Context{ is_head: false, is_clause: false, allows_types: false };

/// Lists under construction. They nest, so each rule uses the top of its stack.
pub type Stacks = {
  statements: Vec[tree.StatementId];
  exprs: Vec[tree.ExprId];
  patterns: Vec[tree.PatternId];
  types: Vec[tree.TypeExprId];
  identifiers: Vec[tree.Identifier];
  parameters: Vec[tree.Parameter];
  branches: Vec[tree.Branch];
  arms: Vec[tree.Arm];
  field_values: Vec[tree.FieldValue];
  field_patterns: Vec[tree.FieldPattern];
}

pub type Parser = {
  lexer: Lexer;
  current: Token;
  previous_end: Position;
  /// Where the token after the current one is, among the lexer's.
  next: Int;
  /// The token that `Halt` hides.
  halted_at: Token;
  last_error: Position;
  /// Set when a limit is passed, after which there is no recovery.
  is_abandoned: Bool;
  open_braces: Int;
  nesting: Int;
  context: Context;
  configuration: Configuration;
  /// Whether functions are deferred where they can be.
  defers: Bool;
  stacks: Stacks;
  tree: tree.Tree;
}

pub fn Parser.new(
  id: FileId,
  file: &File,
  extent: (Int, Int),
  names: &mut Names,
  configuration: Configuration,
  defers: Bool,
) -> Parser {
  var lexer = Lexer.new(file, extent, names);
  lexer.scan(1);
  let first = lexer.tokens[0];
  var syntax = tree.Tree.new(id);
  let length = extent.1 - extent.0;
  if length > LARGE_FILE {
    syntax.exprs.items.reserve(length / 3);
    syntax.statements.items.reserve(length / 24);
    lexer.integers.items.reserve(length / 12);
  } elif defers {
    syntax.items.items.reserve(length / 160);
    syntax.identifiers.items.reserve(length / 48);
    syntax.types.items.reserve(length / 96);
    lexer.comments.reserve(length / 128);
  }
  Parser{
    lexer,
    current: first,
    previous_end: file.position_at(extent.0),
    next: 1,
    halted_at: first,
    last_error: NOWHERE,
    is_abandoned: false,
    open_braces: 0,
    nesting: 0,
    context: PLAIN,
    configuration,
    defers,
    stacks: Stacks{
      statements: Vec[tree.StatementId].new(),
      exprs: Vec[tree.ExprId].new(),
      patterns: Vec[tree.PatternId].new(),
      types: Vec[tree.TypeExprId].new(),
      identifiers: Vec[tree.Identifier].new(),
      parameters: Vec[tree.Parameter].new(),
      branches: Vec[tree.Branch].new(),
      arms: Vec[tree.Arm].new(),
      field_values: Vec[tree.FieldValue].new(),
      field_patterns: Vec[tree.FieldPattern].new(),
    },
    tree: syntax,
  }
}

// Tokens

#[inline]
pub fn Parser.advance(&mut self) {
  self.previous_end = self.current.span.end;
  if self.next == self.lexer.tokens.len() { self.read_ahead(); }
  self.current = self.lexer.tokens[self.next];
  self.next += 1;
}

/// The token `distance` places after the current one.
pub fn Parser.peek(&mut self, distance: Int) -> Token {
  if distance == 0 { return self.current; }
  while self.lexer.tokens.len() < self.next + distance { self.read_ahead(); }
  self.lexer.tokens[self.next + distance - 1]
}

#[cold]
fn Parser.read_ahead(&mut self) {
  let unread = self.lexer.tokens.len() - self.next;
  for position in 0..unread {
    self.lexer.tokens[position] = self.lexer.tokens[self.next + position];
  }
  self.lexer.tokens.truncate(unread);
  self.next = 0;
  self.lexer.scan(2 * unread + if self.defers { TOKENS_PER_SHORT_READ } else { TOKENS_PER_READ });
}

/// Goes on from `offset`, as if all before it had been consumed.
pub fn Parser.resume_at(&mut self, offset: Int) {
  self.lexer.offset = offset;
  self.lexer.tokens.clear();
  self.next = 0;
  self.current.span = self.lexer.span(offset, offset);
  self.advance();
}

pub fn Parser.next_is(&mut self, kind: TokenKind) -> Bool { self.peek(1).kind == kind }

#[inline]
pub fn Parser.at(&self, kind: TokenKind) -> Bool { self.current.kind == kind }

#[inline]
pub fn Parser.at_word(&self, word: Word) -> Bool { self.current.word == word }

pub fn Parser.at_dot(&self) -> Bool { self.at(TokenKind.Dot) || self.at(TokenKind.ColonColon) }

/// At `name :`.
pub fn Parser.at_label(&mut self) -> Bool {
  self.at(TokenKind.Name) && self.next_is(TokenKind.Colon)
}

/// Whether a list that ends with `closer` has more to read.
#[inline]
pub fn Parser.is_before(&self, closer: TokenKind) -> Bool {
  !self.at(closer) && self.current.kind < TokenKind.Halt
}

#[inline]
pub fn Parser.eat(&mut self, kind: TokenKind) -> Bool {
  if !self.at(kind) { return false; }
  self.advance();
  true
}

pub fn Parser.eat_word(&mut self, word: Word) -> Bool {
  if !self.at_word(word) { return false; }
  self.advance();
  true
}

/// Consumes the first character of a token such as `>>`, and leaves `rest`.
pub fn Parser.split_token(&mut self, rest: TokenKind) {
  self.current.kind = rest;
  self.current.span.start.offset += 1;
  self.previous_end = self.current.span.start;
}

#[inline]
pub fn Parser.expect(&mut self, kind: TokenKind) {
  if !self.eat(kind) { self.expected("`" + kind.spelling() + "`"); }
}

/// Ends a list whose members are separated by commas.
#[inline]
pub fn Parser.close_list(&mut self, closer: TokenKind) {
  if !self.eat(closer) { self.expected("`,` or `" + closer.spelling() + "`"); }
}

/// Gives the span of the `{`.
pub fn Parser.open_brace(&mut self) -> Span {
  let span = self.current.span;
  if self.eat(TokenKind.LeftBrace) { self.open_braces += 1; } else { self.expected("`{`"); }
  span
}

pub fn Parser.close_brace(&mut self, opener: Span, wanted: Str) {
  if self.eat(TokenKind.RightBrace) {
    self.open_braces -= 1;
  } elif self.start() != self.last_error && (self.at(TokenKind.End) || self.at_outer_item()) {
    self.fail(self.unclosed_brace(opener));
  } else {
    self.expected(wanted);
  }
}

pub fn Parser.identifier(&mut self, wanted: Str) -> tree.Identifier {
  let token = self.current;
  if self.eat(TokenKind.Name) { return tree.Identifier{ name: token.name(), span: token.span }; }
  self.expected(wanted);
  tree.Identifier{ name: self.lexer.names.intern(""), span: self.just_after_previous() }
}

/// The name of the field at `position` of a tuple.
pub fn Parser.positional_name(&mut self, position: Int, span: Span) -> tree.Identifier {
  tree.Identifier{ name: self.lexer.names.intern("_" + position.to_str()), span }
}

#[inline]
pub fn Parser.start(&self) -> Position { self.current.span.start }

/// From `start` to the end of the last token consumed.
#[inline]
pub fn Parser.span_from(&self, start: Position) -> Span {
  Span{
    start,
    end: if self.previous_end.offset > start.offset { self.previous_end } else { start },
  }
}

pub fn Parser.just_after_previous(&self) -> Span { self.span_from(self.previous_end) }

/// True at `and` or `or`, which unlike `&&` and `||` can only stand between two operands.
pub fn Parser.at_operator_word(&self) -> Bool {
  self.lexer.at(self.lexer.offset_of(self.current.span.start)).is_alphabetic()
}

pub fn Parser.is_after_brace(&self) -> Bool {
  let end = self.lexer.offset_of(self.previous_end);
  end > 0 && self.lexer.at(end - 1) == '}'
}

/// Whether a line ends between the previous token and the current one.
pub fn Parser.is_on_new_line(&self) -> Bool {
  self.lexer.text_of(Span{ start: self.previous_end, end: self.start() }).contains("\n")
}

/// Enters brackets, inside which a struct literal needs no parentheses. Gives what to restore.
#[inline]
pub fn Parser.enter_brackets(&mut self, allows_types: Bool) -> Context {
  let outer = self.context;
  self.context = Context{ is_head: false, is_clause: outer.is_clause, allows_types };
  outer
}

// Limits

#[inline]
pub fn Parser.descend(&mut self) {
  // The outermost construct is not nested in anything.
  if self.nesting > MAX_NESTING {
    self.abandon("this is nested more than " + MAX_NESTING.to_str() + " deep, which is the limit");
  }
  self.nesting += 1;
}

#[inline]
pub fn Parser.ascend(&mut self) { self.nesting -= 1; }

#[inline]
pub fn Parser.limit_chain(&mut self, links: Int) {
  if links > MAX_CHAIN {
    self.abandon("this chain has more than " + MAX_CHAIN.to_str() + " links, which is the limit");
  }
}

#[cold]
fn Parser.abandon(&mut self, message: Str) {
  if self.is_halted() { return; }
  self.fail(self.error_here(message).help("give some of its parts names of their own"));
  self.is_abandoned = true;
}
