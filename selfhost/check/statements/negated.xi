// Makes the bindings of `!(x is P)` visible where that is false, by turning the test round:
//
//   !(x is Some(n)) || n > 0                      if x is Some(n) { n > 0 } else { true }
//   if !(x is Some(n)) { a } else { b }           if x is Some(n) { b } else { a }
//   if !(x is Some(n)) { return; } rest           if x is Some(n) { rest } else { return; }
module selfhost.check.statements.negated

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

const LONGEST_CHAIN: Int = 8;

/// Whether the condition brings a new name into scope where it is false.
pub fn Checker.binds_when_false(&self, written: SyntaxId) -> Bool {
  var rest = written;
  // Only so far down a chain, which is asked about at each of its links.
  for _ in 0..LONGEST_CHAIN {
    match self.tree.exprs[rest].kind {
      Syntax.Unary(syntax.UnaryOperator.Not, inner) => return self.condition_binds(inner),
      Syntax.Binary(syntax.BinaryOperator.Or, _, right) if self.binds_when_false(right) =>
        return true,
      Syntax.Binary(syntax.BinaryOperator.Or, left, _) => rest = left,
      _ => break,
    }
  }
  false
}

/// The opposite of a condition, with its bindings left in scope.
pub fn Checker.check_negation(&mut self, written: SyntaxId) -> ExprId {
  match self.tree.exprs[written].kind {
    Syntax.Unary(syntax.UnaryOperator.Not, inner) => self.check_condition(inner),
    Syntax.Binary(syntax.BinaryOperator.Or, left, right) => self.node(
      ExprKind.And(self.check_negation(left), self.check_negation(right)),
      BOOL,
      self.written_span(written),
    ),
    _ => self.negation(self.check_as(written, BOOL)),
  }
}

fn Checker.condition_binds(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Is(_, pattern) => self.pattern_binds(pattern),
    Syntax.Binary(syntax.BinaryOperator.And, left, right) =>
      self.condition_binds(right) || self.condition_binds(left),
    _ => false,
  }
}

fn Checker.pattern_binds(&self, pattern: syntax.PatternId) -> Bool {
  match self.tree.patterns[pattern].kind {
    syntax.PatternKind.Name(name) =>
      !self.enums_with.contains_key(&name) && self.find_binding(name).is_none(),
    syntax.PatternKind.Tuple(parts) | syntax.PatternKind.Or(parts) => {
      self.tree.pattern_lists.slice(parts).any(|part| self.pattern_binds(part))
    }
    syntax.PatternKind.Constructor(_, fields, _) => {
      self.tree.field_patterns.slice(fields).any(|field| self.pattern_binds(field.pattern))
    }
    _ => false,
  }
}

/// A statement `if !test { … }` whose body ends by jumping away.
pub fn Checker.early_exit(&self, statement: syntax.Statement) -> Option[syntax.Branch] {
  if statement.kind is syntax.StatementKind.Expr(value)
    && self.tree.exprs[value].kind is Syntax.If(branches, None)
    && branches.len() == 1
  {
    let branch = self.tree.branches.at(branches, 0);
    if self.binds_when_false(branch.condition) && self.ends_in_jump(branch.body) {
      return Some(branch);
    }
  }
  None
}

fn Checker.ends_in_jump(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Return(_) | Syntax.Break(_) | Syntax.Continue(_) => true,
    Syntax.Call(callee, _) =>
      self.tree.exprs[callee].kind is Syntax.Name(name) && self.names.text(name) == "panic",
    Syntax.Block(_, Some(tail)) => self.ends_in_jump(tail),
    Syntax.Block(statements, None) => {
      self.tree.statement_lists.slice(statements).last() is Some(last)
        && self.tree.statements[last].kind is syntax.StatementKind.Expr(value)
        && self.ends_in_jump(value)
    }
    _ => false,
  }
}
