// Parses blocks and statements.
module selfhost.syntax.statements

use selfhost.source.span.Position;
use selfhost.support.pool.Run;
use selfhost.syntax.operators.Strength;
use selfhost.syntax.operators.operator_of;
use selfhost.syntax.parser.Context;
use selfhost.syntax.parser.PLAIN;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Assembly;
use selfhost.syntax.tree.AssemblyOperand;
use selfhost.syntax.tree.ExprId;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.LoopKind;
use selfhost.syntax.tree.Quoted;
use selfhost.syntax.tree.Statement;
use selfhost.syntax.tree.StatementId;
use selfhost.syntax.tree.StatementKind;

pub fn Parser.block(&mut self) -> ExprId {
  let start = self.start();
  let opener = self.open_brace();
  let braces = self.open_braces;
  let outer = self.context;
  self.context = Context{ is_clause: outer.is_clause, ..PLAIN };
  let mark = self.stacks.statements.len();
  var value: Option[ExprId] = None;
  while self.is_before(TokenKind.RightBrace) && !self.at_outer_item() {
    let statement_start = self.start();
    value = self.statement();
    if self.is_halted() && !self.recover(braces, statement_start, TokenKind.Semicolon) { break; }
  }
  self.close_brace(opener, "`}`");
  self.context = outer;
  let statements = self.tree.statement_lists.add_top(&mut self.stacks.statements, mark);
  self.add_expr(ExprKind.Block(statements, value), start)
}

/// Pushes the next statement on the stack, or gives it if it is the value of the block.
pub fn Parser.statement(&mut self) -> Option[ExprId] {
  let start = self.start();
  match self.current.kind {
    TokenKind.Semicolon => self.advance(),
    TokenKind.Let | TokenKind.Var => self.push_statement(self.binding(), start),
    TokenKind.Const if !self.next_is(TokenKind.LeftBrace) => self.local_items(),
    TokenKind.Extern => self.local_items(),
    TokenKind.Name if self.at_word(Word.Defer) && self.at_keyword() => {
      self.advance();
      let is_block_like = self.at_block_like();
      let body = self.action();
      if !is_block_like { self.end_statement(); }
      self.push_statement(StatementKind.Defer(body), start);
    }
    _ if self.at_item_only() => self.misplaced_item(),
    _ => return self.action_statement(),
  }
  None
}

pub fn Parser.add_statement(&mut self, kind: StatementKind, start: Position) -> StatementId {
  self.tree.statements.add(Statement{ kind, span: self.span_from(start) })
}

pub fn Parser.expr_statement(&mut self, action: ExprId, start: Position) -> StatementId {
  self.add_statement(StatementKind.Expr(action), start)
}

pub fn Parser.push_statement(&mut self, kind: StatementKind, start: Position) {
  self.stacks.statements.push(self.add_statement(kind, start));
}

/// The last statement of a block or a script needs no `;`.
#[inline]
fn Parser.end_statement(&mut self) {
  if !self.eat(TokenKind.Semicolon) && self.is_before(TokenKind.RightBrace) {
    self.missing_separator(";");
  }
}

fn Parser.binding(&mut self) -> StatementKind {
  var is_mutable = self.at(TokenKind.Var);
  self.advance();
  if self.at_word(Word.Mut) && (self.next_is(TokenKind.Name) || self.next_is(TokenKind.LeftParen)) {
    self.advance();
    is_mutable = true;
  }
  let pattern = self.pattern();
  let annotation = self.type_after(TokenKind.Colon);
  let value = if self.eat(TokenKind.Equal) { Some(self.expr()) } else { None };
  self.end_statement();
  StatementKind.Let(pattern, annotation, value, is_mutable)
}

fn Parser.local_items(&mut self) {
  let start = self.start();
  var items = Vec[ItemId].new();
  self.descend();
  self.item(&mut items);
  self.ascend();
  for item in items { self.push_statement(StatementKind.Item(item), start); }
}

fn Parser.misplaced_item(&mut self) {
  let error =
    self.error_here("only constants and `extern` blocks can be declared inside a function");
  self.report(error.help(if self.at(TokenKind.Fn) {
    "move it out of the function, or write a closure: `let name = fn(…) { … };`"
  } else {
    "move it out of the function"
  }));
  self.local_items();
}

fn Parser.action_statement(&mut self) -> Option[ExprId] {
  let start = self.start();
  let action = self.action();
  if self.at(TokenKind.RightBrace) && self.has_value(action) { return Some(action); }
  if !self.ends_in_block(action, start) { self.end_statement(); }
  self.push_statement(StatementKind.Expr(action), start);
  None
}

fn Parser.has_value(&self, action: ExprId) -> Bool {
  match self.tree.exprs[action].kind {
    ExprKind.Assign(_, _) | ExprKind.CompoundAssign(_, _, _) | ExprKind.Return(_) => false,
    ExprKind.Break(_) | ExprKind.Continue(_) | ExprKind.Spawn(_) | ExprKind.Assembly(_) => false,
    ExprKind.Loop(repetition) => self.tree.loops[repetition].kind is LoopKind.Forever,
    _ => true,
  }
}

fn Parser.ends_in_block(&self, action: ExprId, start: Position) -> Bool {
  match self.tree.exprs[action].kind {
    ExprKind.Block(_, _) | ExprKind.If(_, _) | ExprKind.Match(_, _) | ExprKind.Loop(_)
    | ExprKind.Confined(_, _, _) | ExprKind.Spawn(_) => self.tree.exprs[action].span.start == start,
    _ => false,
  }
}

/// What a statement or an arm does, without its `;` or `,`.
pub fn Parser.action(&mut self) -> ExprId {
  let start = self.start();
  let kind = match self.current.kind {
    TokenKind.Return => {
      self.advance();
      let is_bare = self.at(TokenKind.Semicolon) || self.at(TokenKind.Comma);
      let has_value = !is_bare && self.is_before(TokenKind.RightBrace);
      ExprKind.Return(if has_value { Some(self.expr()) } else { None })
    }
    TokenKind.Break => {
      self.advance();
      ExprKind.Break(self.loop_label())
    }
    TokenKind.Continue => {
      self.advance();
      ExprKind.Continue(self.loop_label())
    }
    TokenKind.Name if self.at_word(Word.Spawn) && self.at_keyword() => {
      self.advance();
      self.eat_word(Word.Move);
      self.descend();
      let body = self.block();
      self.ascend();
      ExprKind.Spawn(body)
    }
    TokenKind.Name if self.at_assembly() => self.assembly(),
    _ => {
      let value = if self.at_block_like() { self.leading_block() } else { self.expr() };
      return if self.at_assignment() { self.assignment(value, start) } else { value };
    }
  };
  self.add_expr(kind, start)
}

/// A form that ends in a block ends its statement, unless what follows could not start another.
fn Parser.leading_block(&mut self) -> ExprId {
  let start = self.start();
  self.descend();
  var value = self.block_like();
  if self.at(TokenKind.Dot) || self.at(TokenKind.Question) || self.at(TokenKind.As) {
    value = self.chain(self.postfixes(value, start, true), start, Strength.Implication);
  }
  self.ascend();
  value
}

#[inline]
pub fn Parser.at_assignment(&self) -> Bool {
  self.current.kind >= TokenKind.Equal && self.current.kind <= TokenKind.ShiftRightEqual
}

pub fn Parser.assignment(&mut self, place: ExprId, start: Position) -> ExprId {
  let operator = self.current.kind;
  self.advance();
  let value = self.expr();
  if operator == TokenKind.Equal { return self.add_expr(ExprKind.Assign(place, value), start); }
  self.add_expr(ExprKind.CompoundAssign(operator_of(operator), place, value), start)
}

// Inline assembly

fn Parser.at_assembly(&mut self) -> Bool {
  self.at_word(Word.Asm)
    && self.next_is(TokenKind.LeftParen)
    && self.peek(2).kind == TokenKind.String
}

fn Parser.assembly(&mut self) -> ExprKind {
  self.advance();
  self.advance();
  let template = self.quoted();
  let outputs = self.assembly_operands();
  let inputs = self.assembly_operands();
  let mark = self.stacks.exprs.len();
  if self.eat_section_colon() {
    while self.at(TokenKind.String) {
      self.stacks.exprs.push(self.literal());
      if !self.eat(TokenKind.Comma) { break; }
    }
  }
  let clobbers = self.tree.expr_lists.add_top(&mut self.stacks.exprs, mark);
  self.expect(TokenKind.RightParen);
  ExprKind.Assembly(self.tree.assemblies.add(Assembly{ template, outputs, inputs, clobbers }))
}

fn Parser.eat_section_colon(&mut self) -> Bool {
  if !self.at(TokenKind.ColonColon) { return self.eat(TokenKind.Colon); }
  self.split_token(TokenKind.Colon);
  true
}

fn Parser.assembly_operands(&mut self) -> Run[AssemblyOperand] {
  var operands = Vec[AssemblyOperand].new();
  if self.eat_section_colon() {
    while self.at(TokenKind.String) {
      let constraint = self.quoted();
      self.expect(TokenKind.LeftParen);
      operands.push(AssemblyOperand{ constraint, value: self.expr() });
      self.expect(TokenKind.RightParen);
      if !self.eat(TokenKind.Comma) { break; }
    }
  }
  self.tree.operands.add(&operands)
}

fn Parser.quoted(&mut self) -> Quoted {
  let token = self.current;
  self.advance();
  Quoted{ text: token.name(), span: token.span }
}
