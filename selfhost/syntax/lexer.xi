// Cuts a file into tokens, a few at a time as the parser asks. Numbers are in numbers.xi, and
// strings and characters in quotes.xi.
module selfhost.syntax.lexer

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.files.File;
use selfhost.source.names.EMPTY_HASH;
use selfhost.source.names.Names;
use selfhost.source.names.extend_hash;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.source.unicode;
use selfhost.support.table.Table;
use selfhost.syntax.numbers;
use selfhost.syntax.quotes;
use selfhost.syntax.token.CONTEXTUAL_COUNT;
use selfhost.syntax.token.CONTEXTUAL_WORDS;
use selfhost.syntax.token.RESERVED_COUNT;
use selfhost.syntax.token.RESERVED_WORDS;
use selfhost.syntax.token.Token;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.IntegerId;
use selfhost.syntax.tree.IntegerLiteral;
use selfhost.syntax.tree.Suffix;

pub type Lexer = {
  names: &mut Names;
  text: Str;
  bytes: Slice[UInt8];
  /// The position of `bytes[0]`.
  base: UInt32;
  offset: Int;
  integers: Table[IntegerId, IntegerLiteral];
  tokens: Vec[Token];
  comments: Vec[Span];
  diagnostics: Vec[Diagnostic];
  /// Whether an error swallowed the rest of the file, so that its early end is no news.
  is_cut_short: Bool;
}

/// Reads the text between the offsets of `extent`. `names` began as `special_names()`.
pub fn Lexer.new(file: &File, extent: (Int, Int), names: &mut Names) -> Lexer {
  var lexer = Lexer{
    names,
    text: file.text.slice(0, extent.1),
    bytes: file.text.as_bytes().slice(0, extent.1),
    base: file.start.offset,
    offset: extent.0,
    integers: Table[IntegerId, IntegerLiteral].new(),
    tokens: Vec[Token].new(),
    comments: Vec[Span].new(),
    diagnostics: Vec[Diagnostic].new(),
    is_cut_short: false,
  };
  if unicode.find_misfit(lexer.text, lexer.offset, file.is_ascii) is Some(misfit) {
    let error = lexer.error(misfit.offset, misfit.offset + 1, "this file " + misfit.problem);
    lexer.give_up(error.help(misfit.help));
  }
  if lexer.offset == 0 && file.text.starts_with("#!") { lexer.skip_line_comment(); }
  lexer
}

/// Reads on until there are `count` tokens, or the last is an `End`. There is always another `End`.
pub fn Lexer.scan(&mut self, count: Int) {
  while self.tokens.len() < count {
    var start = self.offset;
    while self.at(start) == ' ' { start += 1; }
    if start >= self.bytes.len() {
      self.offset = start;
      return self.emit(TokenKind.End, start, 0);
    }
    self.offset = start + 1;
    let first = self.at(start);
    if first.is_digit() {
      self.scan_number(start);
    } elif is_name_character(first) {
      self.scan_name(start);
    } else {
      self.scan_symbol(start);
    }
  }
}

/// Anything but a name or a number, white space and comments included.
#[inline]
fn Lexer.scan_symbol(&mut self, start: Int) {
  let kind = match self.at(start) {
    '\n' | '\r' | '\t' | '\f' => return,
    '"' => return self.scan_string(start),
    '\'' => return self.scan_character(start),
    '(' => TokenKind.LeftParen,
    ')' => TokenKind.RightParen,
    '[' => TokenKind.LeftBracket,
    ']' => TokenKind.RightBracket,
    '{' => TokenKind.LeftBrace,
    '}' => TokenKind.RightBrace,
    ',' => TokenKind.Comma,
    ';' => TokenKind.Semicolon,
    '@' => TokenKind.At,
    '#' => TokenKind.Hash,
    '?' => TokenKind.Question,
    '~' => TokenKind.Tilde,
    ':' => if self.eat(':') { TokenKind.ColonColon } else { TokenKind.Colon },
    '.' => if self.eat('.') { self.scan_dots() } else { TokenKind.Dot },
    '+' => self.or_equal(TokenKind.Plus, TokenKind.PlusEqual),
    '*' => self.or_equal(TokenKind.Star, TokenKind.StarEqual),
    '%' => self.or_equal(TokenKind.Percent, TokenKind.PercentEqual),
    '^' => self.or_equal(TokenKind.Caret, TokenKind.CaretEqual),
    '!' => self.or_equal(TokenKind.Bang, TokenKind.BangEqual),
    '-' if self.at(start + 1) == '>' => self.take(TokenKind.Arrow),
    '-' => self.or_equal(TokenKind.Minus, TokenKind.MinusEqual),
    '=' if self.at(start + 1) == '>' => self.take(TokenKind.FatArrow),
    '=' => self.or_equal(TokenKind.Equal, TokenKind.EqualEqual),
    '&' if self.at(start + 1) == '&' => self.take(TokenKind.And),
    '&' => self.or_equal(TokenKind.Ampersand, TokenKind.AmpersandEqual),
    '|' if self.at(start + 1) == '|' => self.take(TokenKind.Or),
    '|' => self.or_equal(TokenKind.Bar, TokenKind.BarEqual),
    '<' => if self.eat('<') {
      self.or_equal(TokenKind.ShiftLeft, TokenKind.ShiftLeftEqual)
    } else {
      self.or_equal(TokenKind.Less, TokenKind.LessEqual)
    },
    '>' => if self.eat('>') {
      self.or_equal(TokenKind.ShiftRight, TokenKind.ShiftRightEqual)
    } else {
      self.or_equal(TokenKind.Greater, TokenKind.GreaterEqual)
    },
    '/' => {
      if self.skip_comment(start) { return; }
      self.or_equal(TokenKind.Slash, TokenKind.SlashEqual)
    }
    _ => return self.scan_other(start),
  };
  self.emit(kind, start, 0);
}

/// The byte at `offset` as a character, or NUL past the end.
#[inline]
pub fn Lexer.at(&self, offset: Int) -> Char {
  if offset < self.bytes.len() { self.bytes[offset] as Char } else { '\0' }
}

#[inline]
pub fn Lexer.eat(&mut self, wanted: Char) -> Bool {
  if self.at(self.offset) != wanted { return false; }
  self.offset += 1;
  true
}

#[inline]
fn Lexer.take(&mut self, kind: TokenKind) -> TokenKind {
  self.offset += 1;
  kind
}

#[inline]
fn Lexer.or_equal(&mut self, alone: TokenKind, with_equal: TokenKind) -> TokenKind {
  if self.eat('=') { with_equal } else { alone }
}

fn Lexer.scan_dots(&mut self) -> TokenKind {
  if self.eat('.') { return TokenKind.Ellipsis; }
  self.or_equal(TokenKind.DotDot, TokenKind.DotDotEqual)
}

#[inline]
pub fn is_name_character(character: Char) -> Bool {
  (character as UInt32 | 0x20) - 'a' as UInt32 < 26
    || character as UInt32 - '0' as UInt32 < 10
    || character == '_'
}

#[inline]
fn Lexer.scan_name(&mut self, start: Int) {
  let bytes = self.bytes;
  var hash = EMPTY_HASH;
  var end = start;
  while end < bytes.len() && is_name_character(bytes[end] as Char) {
    hash = extend_hash(hash, bytes[end]);
    end += 1;
  }
  self.offset = end;
  let index = self.names.intern_hashed(bytes.slice(start, end), hash).index;
  var kind = TokenKind.Name;
  var word = Word.Ordinary;
  if index as Int < RESERVED_COUNT {
    kind = RESERVED_WORDS[index].1;
  } elif index as Int < RESERVED_COUNT + CONTEXTUAL_COUNT {
    word = CONTEXTUAL_WORDS[index as Int - RESERVED_COUNT].1;
  }
  let span = self.span(start, end);
  self.tokens.push(Token{ kind, word, suffix: Suffix.Absent, value: index, span });
}

/// Skips the comment that the `/` at `start` opens, if it opens one.
fn Lexer.skip_comment(&mut self, start: Int) -> Bool {
  match self.at(start + 1) {
    '/' => {
      self.offset = start;
      self.skip_line_comment();
    }
    '*' => self.skip_block_comment(start),
    _ => return false,
  }
  true
}

fn Lexer.skip_line_comment(&mut self) {
  let start = self.offset;
  let end = self.text.find_from("\n", start).unwrap_or(self.text.len());
  self.offset = end;
  self.comments.push(self.span(start, if self.at(end - 1) == '\r' { end - 1 } else { end }));
}

fn Lexer.skip_block_comment(&mut self, start: Int) {
  for end in start + 2..self.bytes.len() {
    if self.at(end) == '*' && self.at(end + 1) == '/' {
      self.offset = end + 2;
      self.comments.push(self.span(start, end + 2));
      return;
    }
  }
  self.give_up(
    self.error(start, start + 2, "this comment is never closed").help("end it with `*/`"),
  );
}

/// A run of characters that start no token.
#[cold]
fn Lexer.scan_other(&mut self, start: Int) {
  while self.at(self.offset) > '~' { self.offset += 1; }
  let stray = self.text.char_at(start);
  let error = self.error(start, self.offset, "unexpected character " + unicode.describe(stray));
  self.diagnostics.push(match stray {
    '\u{201C}' | '\u{201D}' | '`' => error.help("a string is written between straight `\"` quotes"),
    '\u{2018}' | '\u{2019}' => error.help("a character is written between straight `'` quotes"),
    '\u{A0}' => error.help("this is a no-break space; write an ordinary one"),
    _ if stray > '\u{A0}' => error.note("a name has only ASCII letters, digits and `_`"),
    _ => error,
  });
  self.emit(TokenKind.Invalid, start, 0);
}

/// Adds the token from `start` to the current offset.
#[inline]
pub fn Lexer.emit(&mut self, kind: TokenKind, start: Int, value: Int32) {
  let span = self.span(start, self.offset);
  self.tokens.push(Token{ kind, word: Word.Ordinary, suffix: Suffix.Absent, value, span });
}

#[inline]
pub fn Lexer.span(&self, start: Int, end: Int) -> Span {
  Span{
    start: Position{ offset: self.base + start as UInt32 },
    end: Position{ offset: self.base + end as UInt32 },
  }
}

pub fn Lexer.offset_of(&self, position: Position) -> Int { (position.offset - self.base) as Int }

pub fn Lexer.text_of(&self, span: Span) -> Str {
  self.text.slice(self.offset_of(span.start), self.offset_of(span.end))
}

#[cold]
pub fn Lexer.error(&self, start: Int, end: Int, message: Str) -> Diagnostic {
  Diagnostic.error(Code.L001, self.span(start, end), message)
}

/// Reports an error after which the rest of the file cannot be read.
pub fn Lexer.give_up(&mut self, error: Diagnostic) {
  self.diagnostics.push(error);
  self.offset = self.bytes.len();
  self.is_cut_short = true;
}
