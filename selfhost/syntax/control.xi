// Parses the forms that end in a block: `if`, `match`, loops and confined blocks.
module selfhost.syntax.control

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Name;
use selfhost.support.pool.Run;
use selfhost.syntax.operators.Strength;
use selfhost.syntax.parser.PLAIN;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Arm;
use selfhost.syntax.tree.Branch;
use selfhost.syntax.tree.Clause;
use selfhost.syntax.tree.ClauseKind;
use selfhost.syntax.tree.Confinement;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.Loop;
use selfhost.syntax.tree.LoopKind;

pub fn Parser.at_block_like(&mut self) -> Bool {
  match self.current.kind {
    TokenKind.If | TokenKind.Match | TokenKind.While | TokenKind.For | TokenKind.Unsafe => true,
    TokenKind.LeftBrace => !self.at_fields(),
    TokenKind.At => self.next_is(TokenKind.Name) && self.peek(2).kind != TokenKind.LeftParen,
    TokenKind.Name => (self.at_word(Word.Loop) || self.at_word(Word.Checked)) && self.at_keyword(),
    _ => false,
  }
}

/// Whether `checked`, `loop`, `defer` or `spawn` is a keyword here, and not a name.
pub fn Parser.at_keyword(&mut self) -> Bool {
  if self.context.is_head { return false; }
  match self.peek(1).kind {
    TokenKind.LeftBrace | TokenKind.String | TokenKind.SelfValue | TokenKind.Name => true,
    TokenKind.If | TokenKind.Match | TokenKind.Unsafe => true,
    _ => false,
  }
}

pub fn Parser.block_like(&mut self) -> ExprId {
  let start = self.start();
  let kind = match self.current.kind {
    TokenKind.LeftBrace => return self.block(),
    TokenKind.If => self.if_expr(),
    TokenKind.Match => self.match_expr(),
    TokenKind.Unsafe => self.confined(Confinement.Unsafe),
    TokenKind.Name if self.at_word(Word.Checked) => self.confined(Confinement.Checked),
    _ => self.loop_expr(),
  };
  self.add_expr(kind, start)
}

/// An expression that a block follows.
pub fn Parser.head(&mut self) -> ExprId {
  let outer = self.enter_brackets(false);
  self.context.is_head = true;
  let value = self.expr();
  self.context = outer;
  value
}

fn Parser.condition(&mut self) -> ExprId {
  let start = self.start();
  if !self.eat(TokenKind.Let) { return self.head(); }
  let pattern = self.pattern();
  self.expect(TokenKind.Equal);
  let outer = self.enter_brackets(false);
  self.context.is_head = true;
  self.descend();
  let test = self.add_expr(ExprKind.Is(self.tested_value(), pattern), start);
  let condition = self.chain(test, start, Strength.Disjunction);
  self.ascend();
  self.context = outer;
  condition
}

fn Parser.if_expr(&mut self) -> ExprKind {
  let mark = self.stacks.branches.len();
  var otherwise: Option[ExprId] = None;
  loop {
    self.advance();
    let condition = self.condition();
    self.stacks.branches.push(Branch{ condition, body: self.block() });
    if self.at(TokenKind.Elif) { continue; }
    if !self.eat(TokenKind.Else) { break; }
    if self.at(TokenKind.If) { continue; }
    otherwise = Some(self.block());
    break;
  }
  ExprKind.If(self.tree.branches.add_top(&mut self.stacks.branches, mark), otherwise)
}

fn Parser.match_expr(&mut self) -> ExprKind {
  self.advance();
  let scrutinee = self.head();
  let opener = self.open_brace();
  let braces = self.open_braces;
  let outer = self.context;
  self.context = PLAIN;
  let mark = self.stacks.arms.len();
  while self.is_before(TokenKind.RightBrace) && !self.at_outer_item() {
    let start = self.start();
    self.stacks.arms.push(self.arm());
    if self.is_halted() && !self.recover(braces, start, TokenKind.Comma) { break; }
  }
  self.close_brace(opener, "`}`");
  self.context = outer;
  ExprKind.Match(scrutinee, self.tree.arms.add_top(&mut self.stacks.arms, mark))
}

fn Parser.arm(&mut self) -> Arm {
  let pattern = self.pattern();
  let guard = if self.eat(TokenKind.If) { Some(self.expr()) } else { None };
  self.expect(TokenKind.FatArrow);
  let is_block = self.at(TokenKind.LeftBrace) && !self.at_fields();
  let body = if is_block { self.block() } else { self.action() };
  let is_ended = self.eat_field_separator() || self.is_after_brace();
  if !is_ended && self.is_before(TokenKind.RightBrace) { self.missing_separator(","); }
  Arm{ pattern, guard, body }
}

/// `@name`, or nothing.
pub fn Parser.loop_label(&mut self) -> Option[Name] {
  if self.eat(TokenKind.At) { Some(self.identifier("the name of a label").name) } else { None }
}

fn Parser.loop_expr(&mut self) -> ExprKind {
  let label = self.loop_label();
  if label.is_some() { self.eat(TokenKind.Colon); }
  let kind = if self.eat(TokenKind.While) {
    let condition = self.condition();
    LoopKind.While(condition, self.loop_invariants())
  } elif self.eat(TokenKind.For) {
    let pattern = self.pattern();
    self.expect(TokenKind.In);
    LoopKind.For(pattern, self.head())
  } else {
    if !self.eat_word(Word.Loop) { self.expected("`while`, `for` or `loop` after a label"); }
    LoopKind.Forever
  };
  let repetition = Loop{ label, kind, body: self.block() };
  ExprKind.Loop(self.tree.loops.add(repetition))
}

fn Parser.loop_invariants(&mut self) -> Run[Clause] {
  var invariants = Vec[Clause].new();
  while self.at_word(Word.Invariant) { self.clause_list(ClauseKind.Invariant, &mut invariants); }
  self.tree.clauses.add(&invariants)
}

fn Parser.confined(&mut self, keyword: Confinement) -> ExprKind {
  if self.at_unsafe_declaration() {
    self.fail(self.unsafe_prefix_error());
    return ExprKind.Error;
  }
  self.advance();
  let token = self.current;
  let reason = if self.eat(TokenKind.String) { Some(token.name()) } else { None };
  ExprKind.Confined(keyword, reason, self.block())
}

pub fn Parser.at_unsafe_declaration(&mut self) -> Bool {
  if !self.at(TokenKind.Unsafe) { return false; }
  let next = self.peek(1);
  match next.kind {
    TokenKind.Fn | TokenKind.Type | TokenKind.Enum | TokenKind.Interface | TokenKind.Impl => true,
    TokenKind.Const | TokenKind.Var | TokenKind.Let | TokenKind.Extern | TokenKind.Use => true,
    TokenKind.Module | TokenKind.Pub | TokenKind.Hash => true,
    _ => next.word == Word.Struct || next.word == Word.Async || next.word == Word.Unchecked,
  }
}

pub fn Parser.unsafe_prefix_error(&self) -> Diagnostic {
  let message =
    "unsafe applies only to block expressions unsafe { ... }; it cannot prefix declarations";
  Diagnostic.error(Code.P002, self.current.span, message)
    .help("remove `unsafe`, and put a block around the operations that need one")
}
