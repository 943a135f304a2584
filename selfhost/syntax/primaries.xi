// Parses the expressions that operators join: literals, names, aggregates and closures.
module selfhost.syntax.primaries

use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Closure;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.FieldValue;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.IntegerId;
use selfhost.syntax.tree.Macro;
use selfhost.syntax.tree.Parameter;
use selfhost.syntax.tree.StatementId;
use selfhost.syntax.tree.StatementKind;
use selfhost.syntax.tree.StructLiteral;
use selfhost.syntax.tree.TypeExprKind;

#[inline]
pub fn Parser.primary(&mut self) -> ExprId {
  if self.at(TokenKind.Name) && self.at_word(Word.Ordinary) { return self.name_expr(); }
  if self.current.kind.is_literal() { self.literal() } else { self.compound_primary() }
}

#[inline]
fn Parser.name_expr(&mut self) -> ExprId {
  let token = self.current;
  self.advance();
  self.add_expr(ExprKind.Name(token.name()), token.span.start)
}

pub fn Parser.literal(&mut self) -> ExprId {
  let token = self.current;
  let kind = match token.kind {
    TokenKind.Integer => ExprKind.Integer(IntegerId{ index: token.value }),
    TokenKind.Float => ExprKind.Float(token.name(), token.suffix),
    TokenKind.String => ExprKind.String(token.name()),
    TokenKind.Character => ExprKind.Character(token.value as Char),
    TokenKind.True => ExprKind.Boolean(true),
    TokenKind.False => ExprKind.Boolean(false),
    _ => return self.missing_expr("a literal"),
  };
  self.advance();
  self.add_expr(kind, token.span.start)
}

fn Parser.missing_expr(&mut self, wanted: Str) -> ExprId {
  self.expected(wanted);
  self.add_expr(ExprKind.Error, self.previous_end)
}

pub fn Parser.compound_primary(&mut self) -> ExprId {
  let start = self.start();
  if self.at(TokenKind.LeftParen) { return self.parenthesised(); }
  if self.at_block_like() { return self.block_like(); }
  let kind = match self.current.kind {
    TokenKind.Name => return self.worded_primary(),
    TokenKind.SelfValue => {
      self.advance();
      ExprKind.SelfValue
    }
    TokenKind.LeftBracket => self.array(),
    TokenKind.LeftBrace => self.struct_literal(None),
    TokenKind.Bar | TokenKind.Or if !self.at_operator_word() => self.closure_with_bars(),
    TokenKind.Fn | TokenKind.Impl | TokenKind.Star | TokenKind.Bang
      if self.context.allows_types => {
      ExprKind.Type(self.type_expr())
    }
    TokenKind.Fn => self.closure_with_signature(),
    TokenKind.Const if self.next_is(TokenKind.LeftBrace) => {
      self.advance();
      ExprKind.Comptime(self.block())
    }
    TokenKind.At => self.intrinsic(),
    TokenKind.DotDot | TokenKind.DotDotEqual if self.context.allows_types => ExprKind.OpenBound,
    _ => return self.missing_expr("an expression"),
  };
  self.add_expr(kind, start)
}

/// What starts with a word that is special only before certain tokens.
fn Parser.worded_primary(&mut self) -> ExprId {
  let start = self.start();
  if self.context.allows_types && self.at_worded_type() {
    return self.add_expr(ExprKind.Type(self.type_expr()), start);
  }
  let kind = match self.current.word {
    Word.Await if self.operand_follows() => {
      self.advance();
      self.descend();
      let operand_start = self.start();
      let operand = self.postfixes(self.primary(), operand_start, false);
      self.ascend();
      ExprKind.Await(operand)
    }
    Word.Comptime if self.operand_follows() => {
      self.advance();
      ExprKind.Comptime(self.prefixed_operand())
    }
    Word.Dbg if self.next_is(TokenKind.Bang) => self.macro_call(Macro.Debug),
    Word.Todo if self.next_is(TokenKind.Bang) => self.macro_call(Macro.Todo),
    Word.Unimplemented if self.next_is(TokenKind.Bang) => self.macro_call(Macro.Unimplemented),
    _ => return self.name_expr(),
  };
  self.add_expr(kind, start)
}

fn Parser.operand_follows(&mut self) -> Bool {
  match self.peek(1).kind {
    TokenKind.Name | TokenKind.SelfValue | TokenKind.LeftParen => true,
    TokenKind.LeftBrace => !self.context.is_head,
    next => next.is_literal(),
  }
}

fn Parser.macro_call(&mut self, which: Macro) -> ExprKind {
  self.advance();
  self.advance();
  ExprKind.Macro(which, self.parenthesised_arguments(false))
}

fn Parser.intrinsic(&mut self) -> ExprKind {
  self.advance();
  let name = self.identifier("the name of an intrinsic").name;
  ExprKind.Intrinsic(name, self.parenthesised_arguments(true))
}

fn Parser.parenthesised_arguments(&mut self, allows_types: Bool) -> Run[ExprId] {
  if self.at(TokenKind.LeftParen) { return self.arguments(TokenKind.RightParen, allows_types); }
  self.expected("`(`");
  Run[ExprId].empty()
}

fn Parser.parenthesised(&mut self) -> ExprId {
  let start = self.start();
  self.advance();
  let outer = self.enter_brackets(self.context.allows_types);
  let mark = self.stacks.exprs.len();
  if !self.at(TokenKind.RightParen) {
    let first = self.expr();
    if !self.at(TokenKind.Comma) {
      self.expect(TokenKind.RightParen);
      self.context = outer;
      return first;
    }
    self.stacks.exprs.push(first);
  }
  let elements = self.remaining_elements(mark, TokenKind.RightParen);
  self.context = outer;
  self.add_expr(ExprKind.Tuple(elements), start)
}

/// Ends a list of which any first element is on the stack.
fn Parser.remaining_elements(&mut self, mark: Int, closer: TokenKind) -> Run[ExprId] {
  while self.eat(TokenKind.Comma) && self.is_before(closer) { self.stacks.exprs.push(self.expr()); }
  self.close_list(closer);
  self.tree.expr_lists.add_top(&mut self.stacks.exprs, mark)
}

/// `[a, b]`, `[value; count]`, or among type arguments `[length]Element`.
fn Parser.array(&mut self) -> ExprKind {
  let start = self.start();
  self.advance();
  if self.eat(TokenKind.RightBracket) { return ExprKind.Array(Run[ExprId].empty()); }
  let outer = self.enter_brackets(false);
  let first = self.expr();
  let kind = if self.eat(TokenKind.Semicolon) {
    let count = self.expr();
    self.expect(TokenKind.RightBracket);
    ExprKind.Repeat(first, count)
  } elif outer.allows_types && self.at(TokenKind.RightBracket) && self.type_follows() {
    self.advance();
    ExprKind.Type(self.add_type(TypeExprKind.Array(first, self.type_expr()), start))
  } else {
    self.stacks.exprs.push(first);
    ExprKind.Array(self.remaining_elements(self.stacks.exprs.len() - 1, TokenKind.RightBracket))
  };
  self.context = outer;
  kind
}

fn Parser.type_follows(&mut self) -> Bool {
  match self.peek(1).kind {
    TokenKind.Name | TokenKind.LeftBracket | TokenKind.LeftParen => true,
    TokenKind.Star | TokenKind.Ampersand | TokenKind.Fn => true,
    _ => false,
  }
}

/// Whether this `{` starts with `name :`, as no block does.
pub fn Parser.at_fields(&mut self) -> Bool {
  self.next_is(TokenKind.Name) && self.peek(2).kind == TokenKind.Colon
}

/// Whether this `{`, which follows a path, starts a struct literal.
pub fn Parser.at_named_literal(&mut self) -> Bool {
  !self.context.is_head || self.at_fields()
}

pub fn Parser.struct_literal(&mut self, path: Option[ExprId]) -> ExprKind {
  if self.context.is_head {
    let error = self.error_here("a struct literal needs parentheses here");
    self.report(error.note("without them, this `{` would start the body"));
  }
  let opener = self.open_brace();
  let outer = self.enter_brackets(false);
  let mark = self.stacks.field_values.len();
  while self.is_before(TokenKind.RightBrace) && !self.at(TokenKind.DotDot) {
    self.stacks.field_values.push(self.field_value());
    if !self.eat_field_separator() { break; }
  }
  var base: Option[ExprId] = None;
  if self.eat(TokenKind.DotDot) {
    base = Some(self.expr());
    self.eat_field_separator();
  }
  self.close_brace(opener, "`,` or `}`");
  self.context = outer;
  let fields = self.tree.field_values.add_top(&mut self.stacks.field_values, mark);
  ExprKind.Struct(self.tree.struct_literals.add(StructLiteral{ path, fields, base }))
}

fn Parser.field_value(&mut self) -> FieldValue {
  let name = self.identifier("the name of a field");
  if self.at(TokenKind.Equal) {
    self.fail(self.mismatch("`:`").help("a field is given as `name: value`"));
  }
  if self.eat(TokenKind.Colon) { return FieldValue{ name, value: self.expr() }; }
  FieldValue{ name, value: self.add_expr(ExprKind.Name(name.name), name.span.start) }
}

fn Parser.closure_with_bars(&mut self) -> ExprKind {
  let mark = self.stacks.parameters.len();
  var unpacking = Vec[StatementId].new();
  if !self.eat(TokenKind.Or) {
    self.advance();
    while self.is_before(TokenKind.Bar) {
      let name = if self.at(TokenKind.LeftParen) {
        self.unpacked_parameter(&mut unpacking)
      } else {
        self.identifier("the name of a parameter")
      };
      self.stacks.parameters.push(Parameter{ name, annotation: self.type_after(TokenKind.Colon) });
      if !self.eat(TokenKind.Comma) { break; }
    }
    self.close_list(TokenKind.Bar);
  }
  let parameters = self.tree.parameters.add_top(&mut self.stacks.parameters, mark);
  let result = self.type_after(TokenKind.Arrow);
  let start = self.start();
  var body = if result.is_some() { self.block() } else { self.expr() };
  if self.at_assignment() { body = self.block_of(self.assignment(body, start), start); }
  if !unpacking.is_empty() {
    body =
      self.add_expr(ExprKind.Block(self.tree.statement_lists.add(&unpacking), Some(body)), start);
  }
  ExprKind.Closure(self.tree.closures.add(Closure{ parameters, result, body, has_bars: true }))
}

/// `|(a, b)| …` is `|p| { var (a, b) = p; … }`, where `p` is a name that nobody can write.
fn Parser.unpacked_parameter(&mut self, unpacking: &mut Vec[StatementId]) -> Identifier {
  let start = self.start();
  let pattern = self.parenthesised_pattern();
  let span = self.span_from(start);
  let name = self.lexer.names.intern(self.lexer.text_of(span));
  let value = self.add_expr(ExprKind.Name(name), start);
  unpacking.push(self.add_statement(StatementKind.Let(pattern, None, Some(value), true), start));
  Identifier{ name, span }
}

/// A block whose one statement is `action`.
fn Parser.block_of(&mut self, action: ExprId, start: Position) -> ExprId {
  let statement = self.expr_statement(action, start);
  self.add_expr(ExprKind.Block(self.tree.statement_lists.add([statement]), None), start)
}

fn Parser.closure_with_signature(&mut self) -> ExprKind {
  self.advance();
  self.expect(TokenKind.LeftParen);
  let parameters = self.parameters();
  self.close_list(TokenKind.RightParen);
  let result = self.type_after(TokenKind.Arrow);
  let closure = Closure{ parameters, result, body: self.block(), has_bars: false };
  ExprKind.Closure(self.tree.closures.add(closure))
}
