// Reports syntax errors, and gets the parser going again after one.
//
// After an error the current token becomes `Halt`, which no rule accepts. So every rule in progress
// returns at once, quietly, with what it has. The nearest list of statements, arms or items then
// calls `recover`, which skips to where the next one starts:
//
//   let a = (1 + ;      // one error; the rest of the statement is skipped
//   let b = 2;          // parsed as usual
module selfhost.syntax.recovery

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.span.Position;
use selfhost.source.span.Span;
use selfhost.syntax.habits;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.ExprKind;

const MAX_ERRORS: Int = 100;

#[inline]
pub fn Parser.is_halted(&self) -> Bool { self.at(TokenKind.Halt) }

pub fn Parser.error_here(&self, message: Str) -> Diagnostic {
  Diagnostic.error(Code.P001, self.current.span, message)
}

/// Records an error, unless it is an echo of another, and carries on.
#[cold]
pub fn Parser.report(&mut self, error: Diagnostic) {
  let is_echo = self.is_halted()
    || self.at(TokenKind.Invalid)
    || self.start() == self.last_error
    || (self.at(TokenKind.End) && self.lexer.is_cut_short);
  if !is_echo { self.lexer.diagnostics.push(error); }
  self.last_error = self.start();
}

/// Records an error, and halts until `recover`.
#[cold]
pub fn Parser.fail(&mut self, error: Diagnostic) {
  if self.is_halted() { return; }
  self.report(error);
  self.halted_at = self.current;
  self.current.kind = TokenKind.Halt;
  self.current.word = Word.Ordinary;
}

#[cold]
pub fn Parser.expected(&mut self, wanted: Str) {
  if !self.is_halted() { self.fail(self.mismatch(wanted)); }
}

/// An error that says what stands here in place of `wanted`.
pub fn Parser.mismatch(&self, wanted: Str) -> Diagnostic {
  let text = self.lexer.text_of(self.current.span);
  let found = match self.current.kind {
    TokenKind.End => "the end of the file",
    TokenKind.String => "a string",
    kind if kind.is_reserved() => "the reserved word `" + text + "`",
    _ => "`" + text + "`",
  };
  let span = if self.at(TokenKind.End) { self.just_after_previous() } else { self.current.span };
  let error = Diagnostic.error(Code.P001, span, "expected " + wanted + ", found " + found)
    .label(span, "expected " + wanted);
  if self.habit(wanted) is Some(advice) { error.help(advice) } else { error }
}

/// A separator that is missing at the end of a line is taken as read.
#[cold]
pub fn Parser.missing_separator(&mut self, separator: Str) {
  if self.is_halted() { return; }
  let error = self.mismatch("`" + separator + "`");
  if !self.is_on_new_line() && !self.at(TokenKind.End) {
    self.fail(error);
    return;
  }
  let gap = self.just_after_previous();
  self.report(
    Diagnostic.error(Code.P001, gap, error.message).label(gap, "add `" + separator + "` here"),
  );
}

pub fn Parser.unclosed_brace(&self, opener: Span) -> Diagnostic {
  if let Some(span) = self.first_misaligned(opener.start) {
    let end = Span{ start: Position{ offset: span.end.offset - 1 }, end: span.end };
    let start = Span{ start: span.start, end: Position{ offset: span.start.offset + 1 } };
    return Diagnostic.error(Code.P001, start, "a `}` is missing, probably from what starts here")
      .label(end, "this closes it, but is indented less");
  }
  let error = Diagnostic.error(Code.P001, opener, "this `{` is never closed");
  let place = if self.at(TokenKind.End) { "the end of the file" } else { "the next declaration" };
  error.label(self.just_after_previous(), "expected `}` here, before " + place)
}

/// The first block after `start` whose `}` is left of the line that opens it.
fn Parser.first_misaligned(&self, start: Position) -> Option[Span] {
  for expr in self.tree.exprs.items {
    let has_braces = expr.kind is ExprKind.Block(_, _) | ExprKind.Match(_, _);
    let is_inside = expr.span.start.offset > start.offset;
    if !has_braces || !is_inside || !self.lexer.text_of(expr.span).contains("\n") { continue; }
    if self.indentation_at(expr.span.end) < self.indentation_at(expr.span.start) {
      return Some(expr.span);
    }
  }
  None
}

pub fn Parser.indentation_at(&self, position: Position) -> Int {
  let before = self.lexer.text.slice(0, self.lexer.offset_of(position));
  let line = before.slice(before.rfind("\n").unwrap_or(-1) + 1, before.len());
  line.len() - line.trim_start().len()
}

/// Whether a declaration starts here at the very start of a line, where no statement would be.
pub fn Parser.at_outer_item(&mut self) -> Bool {
  let offset = self.lexer.offset_of(self.start());
  (offset == 0 || self.lexer.at(offset - 1) == '\n') && self.at_item_only()
}

/// Whether a declaration starts here that cannot be a statement.
pub fn Parser.at_item_only(&mut self) -> Bool {
  match self.current.kind {
    TokenKind.Pub | TokenKind.Use | TokenKind.Module => true,
    TokenKind.Hash => self.next_is(TokenKind.LeftBracket),
    TokenKind.Type | TokenKind.Enum | TokenKind.Interface | TokenKind.Impl | TokenKind.Fn => {
      self.next_is(TokenKind.Name)
    }
    TokenKind.Name => match self.current.word {
      Word.Async | Word.Unchecked => self.next_is(TokenKind.Fn),
      Word.Struct => self.next_is(TokenKind.Name),
      _ => false,
    },
    _ => false,
  }
}

/// After a halt, skips to the next member of the list that is inside `braces` braces and whose
/// members end with `separator`, which for declarations is `End`. False if the list cannot go on.
#[cold]
pub fn Parser.recover(
  &mut self,
  braces: Int,
  member_start: Position,
  separator: TokenKind,
) -> Bool {
  if self.is_abandoned { return false; }
  if self.lexer.diagnostics.len() >= MAX_ERRORS {
    let message = "there are too many errors in this file to go on";
    self.lexer.diagnostics.push(Diagnostic.error(Code.P001, self.current.span, message));
    self.is_abandoned = true;
    return false;
  }
  self.current = self.halted_at;
  var brackets = 0;
  while !self.at(TokenKind.End) {
    let has_moved = self.start() != member_start;
    if has_moved && self.at_outer_item() { break; }
    if self.open_braces <= braces {
      if self.at(TokenKind.RightBrace) && braces > 0 { break; }
      if has_moved && self.at_fresh_member(separator) { break; }
      if brackets <= 0 && self.at(separator) && !self.line_closes_bracket() {
        self.advance();
        break;
      }
    }
    match self.current.kind {
      TokenKind.LeftBrace => self.open_braces += 1,
      TokenKind.RightBrace => self.open_braces -= 1,
      TokenKind.LeftParen | TokenKind.LeftBracket => brackets += 1,
      TokenKind.RightParen | TokenKind.RightBracket => brackets -= 1,
      _ => {}
    }
    self.advance();
  }
  // What was skipped may have held the brace that would now be missed.
  if self.at(TokenKind.End) || self.at_outer_item() { self.last_error = self.start(); }
  self.open_braces = braces;
  true
}

/// Whether the rest of the line closes a bracket that is open here, as in `[Int; 3]`.
fn Parser.line_closes_bracket(&self) -> Bool {
  let offset = self.lexer.offset_of(self.start());
  var depth = 0;
  for character in self.lexer.text.slice(offset, offset + 200).chars() {
    match character {
      '(' | '[' => depth += 1,
      ')' | ']' if depth == 0 => return true,
      ')' | ']' => depth -= 1,
      '\n' | '"' | '}' => break,
      _ => {}
    }
  }
  false
}

fn Parser.at_fresh_member(&mut self, separator: TokenKind) -> Bool {
  let is_keyword = match self.current.kind {
    TokenKind.Let | TokenKind.Var | TokenKind.Return | TokenKind.If | TokenKind.While
    | TokenKind.For | TokenKind.Match => separator == TokenKind.Semicolon,
    TokenKind.Fn | TokenKind.Impl | TokenKind.Const if separator == TokenKind.End => true,
    _ => separator != TokenKind.Comma && self.at_item(),
  };
  is_keyword && self.is_on_new_line()
}
