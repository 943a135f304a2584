// Parses a file for `xiom run`. If it has no `main`, its top-level statements become one, and it
// imports `xiom.io`.
//
// A top-level `var` is a local of that `main`, unless a function uses it:
//
//   var count = 0;                  // a global
//   fn bump() { count += 1; }
//   var twice = count * 2;          // a local
module selfhost.syntax.script

use selfhost.source.diagnostic.Code;
use selfhost.source.diagnostic.Diagnostic;
use selfhost.source.names.Name;
use selfhost.source.span.Span;
use selfhost.support.pool.Run;
use selfhost.syntax.functions.empty_function;
use selfhost.syntax.items.Preamble;
use selfhost.syntax.parser.Parser;
use selfhost.syntax.token.TokenKind;
use selfhost.syntax.tree;
use selfhost.syntax.tree.ExprKind;
use selfhost.syntax.tree.ItemId;
use selfhost.syntax.tree.ItemKind;
use selfhost.syntax.tree.StatementKind;

type Script = {
  items: Vec[ItemId];
  /// The names that some declaration uses and does not bind.
  free_names: Set[Name];
  first_statement: Option[Span];
  returns_status: Bool;
}

pub fn Parser.script(&mut self) -> Vec[ItemId] {
  var script = Script{
    items: Vec[ItemId].new(),
    free_names: Set[Name].new(),
    first_statement: None,
    returns_status: false,
  };
  while self.is_before(TokenKind.End) {
    if self.at_item() || self.at(TokenKind.Semicolon) || self.at(TokenKind.RightBrace) {
      self.script_item(&mut script);
    } else {
      self.script_statement(&mut script);
    }
  }
  // The statements are all one function, which may be anywhere in the file.
  if script.first_statement.is_some() && !self.lexer.diagnostics.is_empty() {
    self.tree.is_unusable = true;
  }
  if !self.declares_main(&script.items) {
    self.add_main(&mut script);
  } elif let Some(span) = script.first_statement {
    let error = Diagnostic.error(Code.P001, span, "this statement is outside any function");
    self.lexer.diagnostics.push(error.note("only a file with no `main` is a script"));
  }
  script.items
}

fn Parser.script_item(&mut self, script: &mut Script) {
  let start = self.start();
  let is_variable = self.at(TokenKind.Var);
  let first_expr = self.tree.exprs.len();
  let first_pattern = self.tree.patterns.len();
  let first_parameter = self.tree.parameters.items.len();
  self.recovering_item(&mut script.items);
  if is_variable {
    self.push_statement(StatementKind.Item(script.items[script.items.len() - 1]), start);
    return;
  }
  var bound = Set[Name].new();
  for pattern in self.tree.patterns.items.slice(first_pattern, self.tree.patterns.len()) {
    if let tree.PatternKind.Name(name) = pattern.kind { bound.insert(name); }
  }
  let parameters = &self.tree.parameters.items;
  for parameter in parameters.slice(first_parameter, parameters.len()) {
    bound.insert(parameter.name.name);
  }
  for expr in self.tree.exprs.items.slice(first_expr, self.tree.exprs.len()) {
    if expr.kind is ExprKind.Name(name) && !bound.contains(&name) {
      script.free_names.insert(name);
    }
  }
}

fn Parser.script_statement(&mut self, script: &mut Script) {
  let start = self.start();
  let first_expr = self.tree.exprs.len();
  self.statement();
  if self.is_halted() { self.recover(0, start, TokenKind.Semicolon); }
  if script.first_statement.is_none() { script.first_statement = Some(self.span_from(start)); }
  for expr in self.tree.exprs.items.slice(first_expr, self.tree.exprs.len()) {
    if expr.kind is ExprKind.Return(Some(_)) { script.returns_status = true; }
  }
}

fn Parser.declares_main(&self, items: Slice[ItemId]) -> Bool {
  for id in items {
    let item = &self.tree.items[id];
    let is_free = item.kind is ItemKind.Function(function) && function.owner.is_none();
    if is_free && self.lexer.names.text(item.name.name) == "main" { return true; }
    if item.kind is ItemKind.Module(members)
      && self.declares_main(self.tree.item_lists.slice(members))
    {
      return true;
    }
  }
  false
}

fn Parser.add_main(&mut self, script: &mut Script) {
  let start = self.lexer.span(0, 0).start;
  var function = empty_function(tree.Linkage.Xiom, self.lexer.span(0, 0));
  var status: Option[tree.ExprId] = None;
  if script.returns_status {
    let path = self.tree.identifiers.add([self.implied_name("Int")]);
    let kind = tree.TypeExprKind.Named(path, Run[tree.TypeExprId].empty());
    function.result = Some(self.add_type(kind, start));
    let zero = tree.IntegerLiteral{ low: 0, high: 0, suffix: tree.Suffix.Absent, is_decimal: true };
    status =
      Some(self.add_expr(ExprKind.Integer(self.lexer.integers.add(zero)), self.previous_end));
  }
  let statements = self.main_statements(script);
  function.body = Some(self.add_expr(ExprKind.Block(statements, status), start));
  let preamble = Preamble.plain(start);
  self.add_item(
    preamble,
    self.implied_name("main"),
    ItemKind.Function(function),
    &mut script.items,
  );
  let io = self.implied_name("io");
  let path = self.tree.identifiers.add([self.implied_name("xiom"), io]);
  self.add_item(preamble, io, ItemKind.Use(path, tree.UseForm.Glob), &mut script.items);
}

fn Parser.implied_name(&mut self, text: Str) -> tree.Identifier {
  tree.Identifier{ name: self.lexer.names.intern(text), span: self.lexer.span(0, 0) }
}

/// The top-level statements, in which each `var` that no function uses has become a local.
fn Parser.main_statements(&mut self, script: &mut Script) -> Run[tree.StatementId] {
  var statements = Vec[tree.StatementId].new();
  var locals = Set[ItemId].new();
  for position in 0..self.stacks.statements.len() {
    let statement = self.stacks.statements[position];
    let kind = self.tree.statements[statement].kind;
    if let StatementKind.Item(id) = kind {
      let item = self.tree.items[id];
      if let ItemKind.Global(annotation, value) = item.kind {
        if script.free_names.contains(&item.name.name) { continue; }
        let binding = tree.Pattern{
          kind: tree.PatternKind.Name(item.name.name),
          span: item.name.span,
        };
        let pattern = self.tree.patterns.add(binding);
        self.tree.statements[statement].kind = StatementKind.Let(pattern, annotation, value, true);
        locals.insert(id);
      }
    }
    statements.push(statement);
  }
  var items = Vec[ItemId].new();
  for id in script.items {
    if !locals.contains(&id) { items.push(id); }
  }
  script.items = items;
  self.tree.statement_lists.add(&statements)
}
