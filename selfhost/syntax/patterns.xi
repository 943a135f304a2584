// Parses patterns.
module selfhost.syntax.patterns

use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.FieldPattern;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.Pattern;
use selfhost.syntax.tree.PatternId;
use selfhost.syntax.tree.PatternKind;
use selfhost.syntax.tree.UnaryOperator;

fn Parser.add_pattern(&mut self, kind: PatternKind, start: Position) -> PatternId {
  self.tree.patterns.add(Pattern{ kind, span: self.span_from(start) })
}

/// A pattern that no block can follow, so that `{` opens its fields.
pub fn Parser.pattern(&mut self) -> PatternId {
  let outer = self.enter_brackets(false);
  let pattern = self.pattern_in_context();
  self.context = outer;
  pattern
}

pub fn Parser.pattern_in_context(&mut self) -> PatternId {
  self.descend();
  let start = self.start();
  var pattern = self.alternative();
  if self.at(TokenKind.Bar) {
    let mark = self.stacks.patterns.len();
    self.stacks.patterns.push(pattern);
    while self.eat(TokenKind.Bar) { self.stacks.patterns.push(self.alternative()); }
    let alternatives = self.tree.pattern_lists.add_top(&mut self.stacks.patterns, mark);
    pattern = self.add_pattern(PatternKind.Or(alternatives), start);
  }
  self.ascend();
  pattern
}

fn Parser.alternative(&mut self) -> PatternId {
  let start = self.start();
  if self.at(TokenKind.LeftParen) { return self.parenthesised_pattern(); }
  let kind = if self.at(TokenKind.Name) {
    self.pattern_from_name()
  } elif self.at(TokenKind.Minus) || self.current.kind.is_literal() {
    self.literal_pattern()
  } else {
    self.expected("a pattern");
    PatternKind.Error
  };
  self.add_pattern(kind, start)
}

pub fn Parser.parenthesised_pattern(&mut self) -> PatternId {
  let start = self.start();
  self.advance();
  let mark = self.stacks.patterns.len();
  while self.is_before(TokenKind.RightParen) {
    let element = self.pattern();
    if self.stacks.patterns.len() == mark && self.eat(TokenKind.RightParen) { return element; }
    self.stacks.patterns.push(element);
    if !self.eat(TokenKind.Comma) { break; }
  }
  self.close_list(TokenKind.RightParen);
  let elements = self.tree.pattern_lists.add_top(&mut self.stacks.patterns, mark);
  self.add_pattern(PatternKind.Tuple(elements), start)
}

fn Parser.literal_pattern(&mut self) -> PatternKind {
  let first = self.signed_literal();
  let is_inclusive = self.eat(TokenKind.DotDotEqual);
  if !is_inclusive && !self.eat(TokenKind.DotDot) { return PatternKind.Literal(first); }
  PatternKind.Range(first, self.signed_literal(), is_inclusive)
}

fn Parser.signed_literal(&mut self) -> ExprId {
  let start = self.start();
  if !self.eat(TokenKind.Minus) { return self.literal(); }
  self.add_expr(ExprKind.Unary(UnaryOperator.Negate, self.literal()), start)
}

fn Parser.at_reference_pattern(&mut self) -> Bool {
  self.at_word(Word.Ref) && self.next_is(TokenKind.Name)
}

fn Parser.pattern_from_name(&mut self) -> PatternKind {
  if self.eat_word(Word.Underscore) { return PatternKind.Wildcard; }
  if self.at_reference_pattern() {
    self.advance();
    let is_mutable = self.next_is(TokenKind.Name) && self.eat_word(Word.Mut);
    let next = self.peek(1).kind;
    // `ref Some(x)` says nothing, since the bindings of a payload borrow it anyway.
    if next != TokenKind.LeftParen && next != TokenKind.Dot {
      return PatternKind.Reference(self.identifier("a name").name, is_mutable);
    }
  }
  let next = self.peek(1).kind;
  let is_alone = next != TokenKind.Dot && next != TokenKind.ColonColon && !self.opens_fields(next);
  if is_alone { return PatternKind.Name(self.identifier("a name").name); }
  let path = self.path("a name");
  if !self.opens_fields(self.current.kind) { return PatternKind.Path(path); }
  if self.at(TokenKind.LeftParen) { self.payload_pattern(path) } else { self.struct_pattern(path) }
}

fn Parser.opens_fields(&self, kind: TokenKind) -> Bool {
  kind == TokenKind.LeftParen || (kind == TokenKind.LeftBrace && !self.context.is_head)
}

fn Parser.payload_pattern(&mut self, path: Run[Identifier]) -> PatternKind {
  self.advance();
  let mark = self.stacks.field_patterns.len();
  while self.is_before(TokenKind.RightParen) && !self.at(TokenKind.DotDot) {
    let name = self.optional_label();
    self.stacks.field_patterns.push(FieldPattern{ name, pattern: self.pattern() });
    if !self.eat(TokenKind.Comma) { break; }
  }
  let has_rest = self.eat(TokenKind.DotDot);
  self.close_list(TokenKind.RightParen);
  let fields = self.tree.field_patterns.add_top(&mut self.stacks.field_patterns, mark);
  PatternKind.Constructor(path, fields, has_rest)
}

fn Parser.struct_pattern(&mut self, path: Run[Identifier]) -> PatternKind {
  let opener = self.open_brace();
  let mark = self.stacks.field_patterns.len();
  while self.is_before(TokenKind.RightBrace) && !self.at(TokenKind.DotDot) {
    let name = self.identifier("the name of a field");
    let pattern = if self.eat(TokenKind.Colon) {
      self.pattern()
    } else {
      self.add_pattern(PatternKind.Name(name.name), name.span.start)
    };
    self.stacks.field_patterns.push(FieldPattern{ name: Some(name), pattern });
    if !self.eat_field_separator() { break; }
  }
  let has_rest = self.eat(TokenKind.DotDot);
  self.close_brace(opener, "`,` or `}`");
  let fields = self.tree.field_patterns.add_top(&mut self.stacks.field_patterns, mark);
  PatternKind.Constructor(path, fields, has_rest)
}

/// `name :`, or nothing.
fn Parser.optional_label(&mut self) -> Option[Identifier] {
  if !self.at_label() { return None; }
  let name = self.identifier("a name");
  self.advance();
  Some(name)
}

pub fn Parser.eat_field_separator(&mut self) -> Bool {
  self.eat(TokenKind.Comma) || self.eat(TokenKind.Semicolon)
}
