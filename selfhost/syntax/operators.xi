// Parses binary, prefix and postfix operators, by precedence climbing.
//
// Operators of one strength are read by a loop, so a long chain costs no stack:
//
//   a - b + c * d      is      ((a - b) + (c * d))
module selfhost.syntax.operators

use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.BinaryOperator;
use selfhost.syntax.tree.Expr;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.Identifier;
use selfhost.syntax.tree.IntegerId;
use selfhost.syntax.tree.UnaryOperator;

/// How tightly an operator binds, loosest first.
pub enum Strength {
  NotAnOperator,
  Implication,
  Range,
  Disjunction,
  Conjunction,
  Test,
  Comparison,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Cast,
}

/// How many tokens `a<…>` may hold and still be taken for type arguments.
const MAX_ANGLE_LOOKAHEAD: Int = 64;

#[inline]
pub fn strength_of(kind: TokenKind) -> Strength {
  match kind {
    TokenKind.FatArrow => Strength.Implication,
    TokenKind.DotDot | TokenKind.DotDotEqual => Strength.Range,
    TokenKind.Or => Strength.Disjunction,
    TokenKind.And => Strength.Conjunction,
    TokenKind.Is => Strength.Test,
    TokenKind.EqualEqual | TokenKind.BangEqual | TokenKind.Less | TokenKind.LessEqual
    | TokenKind.Greater | TokenKind.GreaterEqual => Strength.Comparison,
    TokenKind.Bar => Strength.BitOr,
    TokenKind.Caret => Strength.BitXor,
    TokenKind.Ampersand => Strength.BitAnd,
    TokenKind.ShiftLeft | TokenKind.ShiftRight => Strength.Shift,
    TokenKind.Plus | TokenKind.Minus => Strength.Sum,
    TokenKind.Star | TokenKind.Slash | TokenKind.Percent => Strength.Product,
    TokenKind.As => Strength.Cast,
    _ => Strength.NotAnOperator,
  }
}

/// The operation of a binary operator, or of a compound assignment.
pub fn operator_of(kind: TokenKind) -> BinaryOperator {
  match kind {
    TokenKind.Plus | TokenKind.PlusEqual => BinaryOperator.Add,
    TokenKind.Minus | TokenKind.MinusEqual => BinaryOperator.Subtract,
    TokenKind.Star | TokenKind.StarEqual => BinaryOperator.Multiply,
    TokenKind.Slash | TokenKind.SlashEqual => BinaryOperator.Divide,
    TokenKind.Percent | TokenKind.PercentEqual => BinaryOperator.Remainder,
    TokenKind.Ampersand | TokenKind.AmpersandEqual => BinaryOperator.BitAnd,
    TokenKind.Bar | TokenKind.BarEqual => BinaryOperator.BitOr,
    TokenKind.Caret | TokenKind.CaretEqual => BinaryOperator.BitXor,
    TokenKind.ShiftLeft | TokenKind.ShiftLeftEqual => BinaryOperator.ShiftLeft,
    TokenKind.ShiftRight | TokenKind.ShiftRightEqual => BinaryOperator.ShiftRight,
    TokenKind.EqualEqual => BinaryOperator.Equal,
    TokenKind.BangEqual => BinaryOperator.NotEqual,
    TokenKind.Less => BinaryOperator.Less,
    TokenKind.LessEqual => BinaryOperator.LessOrEqual,
    TokenKind.Greater => BinaryOperator.Greater,
    TokenKind.GreaterEqual => BinaryOperator.GreaterOrEqual,
    TokenKind.And => BinaryOperator.And,
    TokenKind.Or => BinaryOperator.Or,
    TokenKind.FatArrow => BinaryOperator.Implies,
    _ => unreachable(),
  }
}

#[inline]
pub fn Parser.add_expr(&mut self, kind: ExprKind, start: Position) -> ExprId {
  self.tree.exprs.add(Expr{ kind, span: self.span_from(start) })
}

pub fn Parser.expr(&mut self) -> ExprId {
  self.descend();
  let value = self.tighter_than(if self.context.is_clause {
    Strength.NotAnOperator
  } else {
    Strength.Implication
  });
  self.ascend();
  value
}

/// An expression that a `>` ends.
pub fn Parser.arithmetic(&mut self) -> ExprId { self.tighter_than(Strength.Shift) }

/// The value in `if let P = value`, which `&&` ends.
pub fn Parser.tested_value(&mut self) -> ExprId { self.tighter_than(Strength.Conjunction) }

#[inline]
fn Parser.tighter_than(&mut self, floor: Strength) -> ExprId {
  let start = self.start();
  let first = self.operand();
  if self.current.kind.is_infix() { self.chain(first, start, floor) } else { first }
}

/// Applies to `first` every operator that follows it and is tighter than `floor`.
pub fn Parser.chain(&mut self, first: ExprId, start: Position, floor: Strength) -> ExprId {
  var left = first;
  var links = 0;
  loop {
    let operator = self.current.kind;
    if !operator.is_infix() { return left; }
    let strength = strength_of(operator);
    if strength <= floor { return left; }
    self.advance();
    let kind = match strength {
      Strength.Cast => ExprKind.Cast(left, self.cast_type()),
      Strength.Test => ExprKind.Is(left, self.pattern_in_context()),
      Strength.Implication => ExprKind.Binary(BinaryOperator.Implies, left, self.expr()),
      Strength.Range if operator == TokenKind.DotDot && self.at(TokenKind.RightBracket) =>
        ExprKind.Range(left, self.add_expr(ExprKind.OpenBound, self.previous_end), false),
      Strength.Range => {
        ExprKind.Range(left, self.tighter_than(strength), operator == TokenKind.DotDotEqual)
      }
      _ => ExprKind.Binary(operator_of(operator), left, self.tighter_than(strength)),
    };
    left = self.add_expr(kind, start);
    if strength == Strength.Comparison || strength == Strength.Range {
      self.refuse_chain(strength);
    }
    links += 1;
    self.limit_chain(links);
  }
}

fn Parser.refuse_chain(&mut self, strength: Strength) {
  if strength_of(self.current.kind) != strength { return; }
  self.fail(if strength == Strength.Range {
    self.error_here("ranges cannot be chained")
  } else {
    self.error_here("comparisons cannot be chained").help("join them with `&&`: `a < b && b < c`")
  });
}

/// Prefix operators, a primary, and postfix operators.
fn Parser.operand(&mut self) -> ExprId {
  if self.current.kind.is_infix() || self.at(TokenKind.Bang) || self.at(TokenKind.Tilde) {
    return self.prefixed();
  }
  let start = self.start();
  let value = self.primary();
  if self.current.kind.may_be_postfix() { self.postfixes(value, start, true) } else { value }
}

fn Parser.prefixed(&mut self) -> ExprId {
  let start = self.start();
  let operator = match self.current.kind {
    TokenKind.Bang if !self.at_never_type() => UnaryOperator.Not,
    TokenKind.Minus => UnaryOperator.Negate,
    TokenKind.Tilde => UnaryOperator.Complement,
    TokenKind.Star if !self.at_pointer_type() => UnaryOperator.Dereference,
    TokenKind.Ampersand | TokenKind.And if !self.at_operator_word() => UnaryOperator.Borrow,
    _ => return self.postfixes(self.compound_primary(), start, true),
  };
  if self.at(TokenKind.And) { self.split_token(TokenKind.Ampersand); } else { self.advance(); }
  let is_mutable = operator == UnaryOperator.Borrow && self.eat_mut_of_borrow();
  let operand = self.prefixed_operand();
  let applied = if is_mutable { UnaryOperator.BorrowMutably } else { operator };
  self.add_expr(ExprKind.Unary(applied, operand), start)
}

pub fn Parser.prefixed_operand(&mut self) -> ExprId {
  self.descend();
  let operand = self.operand();
  self.ascend();
  operand
}

/// `mut` is also a legal name, as in `f(&mut)`.
fn Parser.eat_mut_of_borrow(&mut self) -> Bool {
  if !self.at_word(Word.Mut) { return false; }
  match self.peek(1).kind {
    TokenKind.RightParen | TokenKind.Comma | TokenKind.Semicolon | TokenKind.Dot => false,
    _ => self.eat_word(Word.Mut),
  }
}

fn Parser.at_never_type(&mut self) -> Bool {
  if !self.context.allows_types { return false; }
  let next = self.peek(1).kind;
  next == TokenKind.Comma || next == TokenKind.RightBracket || next == TokenKind.RightParen
}

fn Parser.at_pointer_type(&mut self) -> Bool {
  self.context.allows_types && (self.next_is(TokenKind.Const) || self.peek(1).word == Word.Mut)
}

pub fn Parser.postfixes(&mut self, first: ExprId, start: Position, allows_try: Bool) -> ExprId {
  var value = first;
  var links = 0;
  while self.current.kind.may_be_postfix() {
    let kind = match self.current.kind {
      TokenKind.Dot | TokenKind.ColonColon => {
        self.advance();
        if self.tree.exprs[value].kind is ExprKind.Name(_) { self.tree.path_starts.push(value); }
        if self.at(TokenKind.Less) {
          ExprKind.Bracket(value, self.angle_arguments())
        } else {
          ExprKind.Field(value, self.field_name())
        }
      }
      TokenKind.LeftParen => ExprKind.Call(value, self.call_arguments()),
      TokenKind.LeftBracket =>
        ExprKind.Bracket(value, self.arguments(TokenKind.RightBracket, true)),
      TokenKind.Question if allows_try => {
        self.advance();
        ExprKind.Try(value)
      }
      TokenKind.At if self.peek(1).word == Word.Pre => {
        self.advance();
        self.advance();
        ExprKind.Previous(value)
      }
      TokenKind.LeftBrace if self.is_path(value) && self.at_named_literal() => {
        self.struct_literal(Some(value))
      }
      TokenKind.Less if self.is_path(value) && self.at_angle_arguments() => {
        ExprKind.Bracket(value, self.angle_arguments())
      }
      _ => return value,
    };
    value = self.add_expr(kind, start);
    links += 1;
    self.limit_chain(links);
  }
  value
}

fn Parser.field_name(&mut self) -> Identifier {
  let token = self.current;
  if !self.eat(TokenKind.Integer) { return self.member_name("the name of a field or method"); }
  let number = self.lexer.integers[IntegerId{ index: token.value }];
  let fits = number.high == 0 && number.low as Int >= 0;
  self.positional_name(if fits { number.low as Int } else { Int.max_value() }, token.span)
}

/// After a dot, a reserved word is a name too, as in `first.or(second)`.
pub fn Parser.member_name(&mut self, wanted: Str) -> Identifier {
  if !self.at(TokenKind.Name) && !self.is_halted() && self.start() == self.previous_end {
    let span = self.current.span;
    let text = self.lexer.text_of(span);
    if !text.is_empty() && text.char_at(0).is_lowercase() {
      self.advance();
      return Identifier{ name: self.lexer.names.intern(text), span };
    }
  }
  self.identifier(wanted)
}

fn Parser.is_path(&self, value: ExprId) -> Bool {
  if self.tree.exprs[value].span.end != self.previous_end { return false; }
  match self.tree.exprs[value].kind {
    ExprKind.Name(_) | ExprKind.Field(_, _) | ExprKind.Bracket(_, _) => true,
    _ => false,
  }
}

fn Parser.call_arguments(&mut self) -> Run[ExprId] { self.arguments(TokenKind.RightParen, false) }

/// The list that the current bracket opens.
pub fn Parser.arguments(&mut self, closer: TokenKind, allows_types: Bool) -> Run[ExprId] {
  self.advance();
  let outer = self.enter_brackets(allows_types);
  let mark = self.stacks.exprs.len();
  while self.is_before(closer) {
    let start = self.start();
    var argument = self.expr();
    if self.at(TokenKind.Colon) && !allows_types { argument = self.labelled(argument, start); }
    self.stacks.exprs.push(argument);
    if !self.eat(TokenKind.Comma) { break; }
  }
  self.close_list(closer);
  self.context = outer;
  self.tree.expr_lists.add_top(&mut self.stacks.exprs, mark)
}

/// Reads the `: value` of an argument whose label has been parsed as an expression.
fn Parser.labelled(&mut self, label: ExprId, start: Position) -> ExprId {
  let written = self.tree.exprs[label];
  if let ExprKind.Name(name) = written.kind {
    self.advance();
    return self.add_expr(
      ExprKind.Labelled(Identifier{ name, span: written.span }, self.expr()),
      start,
    );
  }
  label
}

fn Parser.angle_arguments(&mut self) -> Run[ExprId] {
  self.advance();
  let mark = self.stacks.exprs.len();
  while self.is_before(TokenKind.Greater) {
    let start = self.start();
    self.stacks.exprs.push(self.add_expr(ExprKind.Type(self.type_argument(true)), start));
    if !self.eat(TokenKind.Comma) { break; }
  }
  self.close_angle();
  self.tree.expr_lists.add_top(&mut self.stacks.exprs, mark)
}

/// Whether this `<` opens type arguments, as in `Vec<Int>.new()`. Comparisons do not chain, so it
/// does if only parts of types lie before its `>`, and what follows could not be compared.
fn Parser.at_angle_arguments(&mut self) -> Bool {
  var angles = 1;
  var brackets = 0;
  var has_comma = false;
  for distance in 1..MAX_ANGLE_LOOKAHEAD {
    match self.peek(distance).kind {
      TokenKind.Name | TokenKind.Integer | TokenKind.Dot | TokenKind.ColonColon | TokenKind.Star
      | TokenKind.Ampersand | TokenKind.Fn | TokenKind.Arrow | TokenKind.Const => {}
      TokenKind.Comma => has_comma = true,
      TokenKind.LeftParen | TokenKind.LeftBracket => brackets += 1,
      TokenKind.RightParen | TokenKind.RightBracket => brackets -= 1,
      TokenKind.Less => angles += 1,
      TokenKind.Greater => angles -= 1,
      TokenKind.ShiftRight => angles -= 2,
      _ => return false,
    }
    if brackets < 0 || angles < 0 || (angles == 0 && brackets > 0) { return false; }
    if angles == 0 {
      return match self.peek(distance + 1).kind {
        TokenKind.Dot | TokenKind.ColonColon | TokenKind.LeftBrace | TokenKind.RightBracket => true,
        TokenKind.LeftParen => !has_comma || self.peek(distance + 2).kind == TokenKind.RightParen,
        _ => false,
      };
    }
  }
  false
}
