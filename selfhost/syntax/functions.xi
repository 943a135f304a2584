// Parses functions, their contracts, and `extern` declarations.
module selfhost.syntax.functions

use selfhost.source.span.NO_SPAN;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.deferral;
use selfhost.syntax.items.Preamble;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.token.Word;
use selfhost.syntax.tree.Clause;
use selfhost.syntax.tree.ClauseKind;
use selfhost.syntax.tree.Function;
use selfhost.syntax.tree.Generic;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.Linkage;
use selfhost.syntax.tree.Parameter;
use selfhost.syntax.tree.Receiver;

/// A function with nothing in it, for its parts to be filled in.
pub fn empty_function(linkage: Linkage, signature_span: Span) -> Function {
  Function{
    owner: None,
    owner_generics: Run[Generic].empty(),
    generics: Run[Generic].empty(),
    receiver: Receiver.Absent,
    receiver_span: NO_SPAN,
    parameters: Run[Parameter].empty(),
    is_variadic: false,
    result: None,
    constraints: Run[Generic].empty(),
    clauses: Run[Clause].empty(),
    body: None,
    is_deferred: false,
    linkage,
    is_async: false,
    is_unchecked: false,
    signature_span,
  }
}

pub fn Parser.function(&mut self, preamble: Preamble, linkage: Linkage, items: &mut Vec[ItemId]) {
  let start = self.start();
  var function = empty_function(linkage, NO_SPAN);
  function.is_async = self.eat_word(Word.Async);
  function.is_unchecked = self.eat_word(Word.Unchecked);
  self.expect(TokenKind.Fn);
  var name = self.identifier("the name of the function");
  function.generics = self.generics();
  if self.at_dot() {
    self.advance();
    function.owner = Some(name);
    function.owner_generics = function.generics;
    name = self.member_name("the name of the method");
    function.generics = self.generics();
  }
  self.expect(TokenKind.LeftParen);
  self.receiver(&mut function);
  if self.defers && self.open_braces == 0 && linkage == Linkage.Xiom && self.defer_function() {
    function.is_deferred = true;
    function.signature_span = self.span_from(start);
    return self.add_item(preamble, name, ItemKind.Function(function), items);
  }
  function.parameters = self.parameters();
  function.is_variadic = self.eat_ellipsis(linkage);
  self.close_list(TokenKind.RightParen);
  function.result = self.type_after(TokenKind.Arrow);
  function.signature_span = self.span_from(start);
  function.constraints = self.constraints();
  function.clauses = self.clauses();
  let kind = if self.is_halted() {
    ItemKind.Error
  } else {
    self.function_body(&mut function);
    ItemKind.Function(function)
  };
  self.add_item(preamble, name, kind, items);
}

fn Parser.function_body(&mut self, function: &mut Function) {
  if function.linkage == Linkage.Imported {
    self.eat(TokenKind.Semicolon);
  } elif self.at(TokenKind.LeftBrace) {
    function.body = Some(self.block());
  } elif self.eat(TokenKind.Semicolon)
    || !function.clauses.is_empty()
    || self.at(TokenKind.RightBrace)
  {
    if function.linkage == Linkage.Exported { function.linkage = Linkage.Imported; }
  } elif self.at(TokenKind.Colon) || (self.at(TokenKind.Name) && function.result.is_none()) {
    self.fail(self.mismatch("`{`").help("the type of the result is written after `->`"));
  } else {
    self.expected("`{`");
  }
}

fn Parser.eat_ellipsis(&mut self, linkage: Linkage) -> Bool {
  if self.at(TokenKind.Ellipsis) && linkage == Linkage.Xiom {
    self.report(self.error_here("only a C function can take `...`"));
  }
  self.eat(TokenKind.Ellipsis)
}

fn Parser.receiver(&mut self, function: &mut Function) {
  var receiver = Receiver.Bare;
  if self.eat(TokenKind.Ampersand) {
    receiver = if self.eat_word(Word.Mut) { Receiver.Mutable } else { Receiver.Shared };
  } elif self.at_word(Word.Mut) && self.next_is(TokenKind.SelfValue) {
    self.advance();
  } elif !self.at(TokenKind.SelfValue) {
    return;
  }
  function.receiver_span = self.current.span;
  self.expect(TokenKind.SelfValue);
  if receiver is Receiver.Bare && self.eat(TokenKind.Colon) {
    receiver = Receiver.Typed(self.type_expr());
  }
  function.receiver = receiver;
  if !self.at(TokenKind.RightParen) { self.expect(TokenKind.Comma); }
}

/// Reads up to the `)` or the `...`.
pub fn Parser.parameters(&mut self) -> Run[Parameter] {
  let mark = self.stacks.parameters.len();
  while self.is_before(TokenKind.RightParen) && !self.at(TokenKind.Ellipsis) {
    if self.at_word(Word.Mut) && self.next_is(TokenKind.Name) { self.advance(); }
    let name = self.identifier("the name of a parameter");
    if !self.eat(TokenKind.Colon) {
      self.fail(self.mismatch("`:`").help("a parameter is written `name: Type`"));
    }
    self.stacks.parameters.push(Parameter{ name, annotation: Some(self.type_expr()) });
    if !self.eat(TokenKind.Comma) { break; }
  }
  self.tree.parameters.add_top(&mut self.stacks.parameters, mark)
}

fn Parser.constraints(&mut self) -> Run[Generic] {
  var constraints = Vec[Generic].new();
  if self.eat_word(Word.Where) {
    while self.at(TokenKind.Name) && !self.at_clause() {
      constraints.push(self.generic());
      if !self.eat(TokenKind.Comma) { break; }
    }
  }
  self.tree.generics.add(&constraints)
}

fn Parser.at_clause(&mut self) -> Bool {
  let is_word =
    self.at_word(Word.Requires) || self.at_word(Word.Ensures) || self.at_word(Word.Invariant);
  is_word && self.next_is(TokenKind.Colon)
}

fn Parser.clauses(&mut self) -> Run[Clause] {
  var clauses = Vec[Clause].new();
  while self.at_word(Word.Requires) || self.at_word(Word.Ensures) {
    let kind = if self.at_word(Word.Requires) { ClauseKind.Requires } else { ClauseKind.Ensures };
    self.clause_list(kind, &mut clauses);
  }
  self.tree.clauses.add(&clauses)
}

/// `requires: a, b;` and the like.
pub fn Parser.clause_list(&mut self, kind: ClauseKind, clauses: &mut Vec[Clause]) {
  self.advance();
  self.expect(TokenKind.Colon);
  loop {
    clauses.push(self.clause(kind, true));
    if !self.eat(TokenKind.Comma) { break; }
    if self.at(TokenKind.LeftBrace) || self.at(TokenKind.Semicolon) || self.at_clause() { break; }
  }
  self.eat(TokenKind.Semicolon);
}

pub fn Parser.clause(&mut self, kind: ClauseKind, is_head: Bool) -> Clause {
  let start = self.start();
  let outer = self.enter_brackets(false);
  self.context.is_clause = true;
  self.context.is_head = is_head;
  let condition = self.expr();
  self.context = outer;
  Clause{ kind, condition, span: self.span_from(start) }
}

pub fn Parser.extern_declaration(&mut self, preamble: Preamble, items: &mut Vec[ItemId]) {
  self.advance();
  if self.lexer.text_of(self.current.span) == "\"C\"" {
    self.advance();
  } else {
    self.expected("`\"C\"`");
  }
  if !self.at(TokenKind.LeftBrace) {
    if !self.is_halted() { self.function(preamble, Linkage.Exported, items); }
    return;
  }
  let opener = self.open_brace();
  let braces = self.open_braces;
  while self.is_before(TokenKind.RightBrace) {
    let start = self.start();
    if !self.eat(TokenKind.Semicolon) { self.extern_member(preamble, items); }
    if self.is_halted() && !self.recover(braces, start, TokenKind.Semicolon) { break; }
  }
  self.close_brace(opener, "`}`");
}

fn Parser.extern_member(&mut self, block: Preamble, items: &mut Vec[ItemId]) {
  let own = self.preamble();
  let preamble = Preamble{
    is_public: own.is_public || block.is_public,
    is_kept: own.is_kept && block.is_kept,
    attributes: if own.attributes.is_empty() { block.attributes } else { own.attributes },
    ..own
  };
  if !self.eat(TokenKind.Var) {
    self.function(preamble, Linkage.Imported, items);
    return;
  }
  let name = self.identifier("a name");
  self.expect(TokenKind.Colon);
  self.add_item(preamble, name, ItemKind.ExternGlobal(self.type_expr()), items);
}
