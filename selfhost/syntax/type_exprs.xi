// Parses types, bounds and generic parameters.
module selfhost.syntax.type_exprs

use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Generic;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.TypeExpr;
use selfhost.syntax.tree.TypeExprId;
use selfhost.syntax.tree.TypeExprKind;

pub fn Parser.add_type(&mut self, kind: TypeExprKind, start: Position) -> TypeExprId {
  self.tree.types.add(TypeExpr{ kind, span: self.span_from(start) })
}

pub fn Parser.type_expr(&mut self) -> TypeExprId { self.type_with(true) }

/// The type after `as`, where `<` is a comparison.
pub fn Parser.cast_type(&mut self) -> TypeExprId { self.type_with(false) }

/// A type, if `introducer` comes first.
pub fn Parser.type_after(&mut self, introducer: TokenKind) -> Option[TypeExprId] {
  if self.eat(introducer) { Some(self.type_expr()) } else { None }
}

fn Parser.type_with(&mut self, allows_angles: Bool) -> TypeExprId {
  self.descend();
  let start = self.start();
  let id = if self.at(TokenKind.LeftParen) {
    self.parenthesised_type()
  } else {
    self.add_type(self.type_kind(allows_angles), start)
  };
  self.ascend();
  id
}

fn Parser.type_kind(&mut self, allows_angles: Bool) -> TypeExprKind {
  match self.current.kind {
    TokenKind.Name => self.type_from_name(allows_angles),
    TokenKind.And if !self.at_operator_word() => {
      self.split_token(TokenKind.Ampersand);
      TypeExprKind.Borrow(self.type_with(allows_angles), false)
    }
    TokenKind.Ampersand => {
      self.advance();
      let is_mutable = self.eat_word(Word.Mut);
      TypeExprKind.Borrow(self.type_with(allows_angles), is_mutable)
    }
    TokenKind.Star => {
      self.advance();
      if !self.eat(TokenKind.Const) { self.eat_word(Word.Mut); }
      TypeExprKind.Pointer(self.type_with(allows_angles))
    }
    TokenKind.LeftBracket => self.array_type(allows_angles),
    TokenKind.Fn => {
      self.advance();
      let parameters = self.parenthesised_types();
      TypeExprKind.Function(parameters, self.type_after(TokenKind.Arrow))
    }
    TokenKind.Impl => {
      self.advance();
      TypeExprKind.Impl(self.bound())
    }
    TokenKind.Bang => {
      self.advance();
      TypeExprKind.Never
    }
    _ => {
      self.expected("a type");
      TypeExprKind.Error
    }
  }
}

fn Parser.array_type(&mut self, allows_angles: Bool) -> TypeExprKind {
  self.advance();
  let outer = self.enter_brackets(false);
  let length = self.expr();
  self.context = outer;
  if self.at(TokenKind.Semicolon) {
    self.fail(self.mismatch("`]`").help("the type of an array is written `[length]Element`"));
  }
  self.expect(TokenKind.RightBracket);
  TypeExprKind.Array(length, self.type_with(allows_angles))
}

/// Whether `dyn I`, `ptr const T` or `ptr mut T` starts here.
pub fn Parser.at_worded_type(&mut self) -> Bool {
  match self.current.word {
    Word.Dyn => self.next_is(TokenKind.Name),
    Word.Ptr => self.next_is(TokenKind.Const) || self.peek(1).word == Word.Mut,
    _ => false,
  }
}

fn Parser.type_from_name(&mut self, allows_angles: Bool) -> TypeExprKind {
  if !self.at_worded_type() { return self.named_type(allows_angles); }
  if self.eat_word(Word.Dyn) { return TypeExprKind.Dyn(self.bound()); }
  self.advance();
  let is_mutable = self.at_word(Word.Mut);
  self.advance();
  TypeExprKind.CheckedPointer(self.type_with(allows_angles), is_mutable)
}

fn Parser.named_type(&mut self, allows_angles: Bool) -> TypeExprKind {
  let path = self.path("a type");
  let is_turbofish = self.at(TokenKind.ColonColon) && self.next_is(TokenKind.Less);
  if is_turbofish { self.advance(); }
  let has_angles = (allows_angles || is_turbofish) && self.at(TokenKind.Less);
  if !has_angles && !self.at(TokenKind.LeftBracket) {
    return TypeExprKind.Named(path, Run[TypeExprId].empty());
  }
  self.advance();
  let mark = self.stacks.types.len();
  let closer = if has_angles { TokenKind.Greater } else { TokenKind.RightBracket };
  while self.is_before(closer) {
    self.stacks.types.push(self.type_argument(has_angles));
    if !self.eat(TokenKind.Comma) { break; }
  }
  if has_angles { self.close_angle(); } else { self.close_list(closer); }
  TypeExprKind.Named(path, self.tree.type_lists.add_top(&mut self.stacks.types, mark))
}

pub fn Parser.close_angle(&mut self) {
  match self.current.kind {
    TokenKind.ShiftRight => self.split_token(TokenKind.Greater),
    TokenKind.GreaterEqual => self.split_token(TokenKind.Equal),
    TokenKind.ShiftRightEqual => self.split_token(TokenKind.GreaterEqual),
    _ => self.close_list(TokenKind.Greater),
  }
}

pub fn Parser.type_argument(&mut self, is_in_angles: Bool) -> TypeExprId {
  if !self.at_value_argument() { return self.type_expr(); }
  let start = self.start();
  let outer = self.enter_brackets(false);
  self.descend();
  let value = if is_in_angles { self.arithmetic() } else { self.expr() };
  self.ascend();
  self.context = outer;
  self.add_type(TypeExprKind.Value(value), start)
}

fn Parser.at_value_argument(&mut self) -> Bool {
  if self.current.kind.is_literal() || self.at(TokenKind.Minus) { return true; }
  var distance = 0;
  while self.peek(distance).kind == TokenKind.Name
    && self.peek(distance + 1).kind == TokenKind.Dot
  {
    distance += 2;
  }
  if self.peek(distance).kind != TokenKind.Name { return false; }
  match self.peek(distance + 1).kind {
    TokenKind.Plus | TokenKind.Minus | TokenKind.Star | TokenKind.Slash | TokenKind.Percent => true,
    TokenKind.ShiftLeft | TokenKind.LeftParen => true,
    _ => false,
  }
}

fn Parser.parenthesised_type(&mut self) -> TypeExprId {
  let start = self.start();
  self.advance();
  let mark = self.stacks.types.len();
  if !self.at(TokenKind.RightParen) {
    let first = self.type_expr();
    if !self.eat(TokenKind.Comma) {
      self.close_list(TokenKind.RightParen);
      return first;
    }
    self.stacks.types.push(first);
  }
  self.add_type(TypeExprKind.Tuple(self.rest_of_types(mark)), start)
}

fn Parser.parenthesised_types(&mut self) -> Run[TypeExprId] {
  self.expect(TokenKind.LeftParen);
  self.rest_of_types(self.stacks.types.len())
}

fn Parser.rest_of_types(&mut self, mark: Int) -> Run[TypeExprId] {
  while self.is_before(TokenKind.RightParen) {
    self.stacks.types.push(self.type_expr());
    if !self.eat(TokenKind.Comma) { break; }
  }
  self.close_list(TokenKind.RightParen);
  self.tree.type_lists.add_top(&mut self.stacks.types, mark)
}

/// `a.b.c`. A dot that no name follows is left.
pub fn Parser.path(&mut self, wanted: Str) -> Run[Identifier] {
  let mark = self.stacks.identifiers.len();
  self.stacks.identifiers.push(self.identifier(wanted));
  while self.at_dot() && self.next_is(TokenKind.Name) {
    self.advance();
    self.stacks.identifiers.push(self.identifier(wanted));
  }
  self.tree.identifiers.add_top(&mut self.stacks.identifiers, mark)
}

pub fn Parser.bound(&mut self) -> TypeExprId {
  if !self.at(TokenKind.Fn) && !self.at(TokenKind.Name) { self.expected("an interface"); }
  self.type_expr()
}

/// `: A + B`, or nothing.
pub fn Parser.bounds(&mut self) -> Run[TypeExprId] {
  let mark = self.stacks.types.len();
  if self.eat(TokenKind.Colon) {
    self.stacks.types.push(self.bound());
    while self.eat(TokenKind.Plus) { self.stacks.types.push(self.bound()); }
  }
  self.tree.type_lists.add_top(&mut self.stacks.types, mark)
}

/// `[T: Bound, const N: Int]`, or nothing.
pub fn Parser.generics(&mut self) -> Run[Generic] {
  let has_angles = self.eat(TokenKind.Less);
  if !has_angles && !self.eat(TokenKind.LeftBracket) { return Run[Generic].empty(); }
  let closer = if has_angles { TokenKind.Greater } else { TokenKind.RightBracket };
  var generics = Vec[Generic].new();
  while self.is_before(closer) {
    generics.push(self.generic());
    if !self.eat(TokenKind.Comma) { break; }
  }
  if has_angles { self.close_angle(); } else { self.close_list(closer); }
  self.tree.generics.add(&generics)
}

pub fn Parser.generic(&mut self) -> Generic {
  let is_constant = self.eat(TokenKind.Const);
  let name = self.identifier("the name of a type parameter");
  if !is_constant { return Generic{ name, bounds: self.bounds(), constant_type: None }; }
  self.expect(TokenKind.Colon);
  Generic{ name, bounds: Run[TypeExprId].empty(), constant_type: Some(self.type_expr()) }
}
