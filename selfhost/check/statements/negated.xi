// Makes the bindings of `!(x is P)` visible where that is false, by turning the test round:
//
//   !(x is Some(n)) || n > 0                      if x is Some(n) { n > 0 } else { true }
//   if !(x is Some(n)) { a } else { b }           if x is Some(n) { b } else { a }
//   if !(x is Some(n)) { return; } rest           if x is Some(n) { rest } else { return; }
module selfhost.check.statements.negated

use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

/// The `c` of `!c`, if `c` would bring a new name into scope.
pub fn Checker.negated_binder(&self, written: SyntaxId) -> Option[SyntaxId] {
  match self.tree.exprs[written].kind {
    Syntax.Unary(syntax.UnaryOperator.Not, inner) if self.condition_binds(inner) => Some(inner),
    _ => None,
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

/// The test and the body of a statement `if !test { … }` whose body ends by jumping away.
pub fn Checker.early_exit(&self, statement: syntax.Statement) -> Option[syntax.Branch] {
  if statement.kind is syntax.StatementKind.Expr(value)
    && self.tree.exprs[value].kind is Syntax.If(branches, None)
    && branches.len() == 1
  {
    let branch = self.tree.branches.at(branches, 0);
    let condition = self.negated_binder(branch.condition)?;
    if self.ends_in_jump(branch.body) { return Some(syntax.Branch{ condition, ..branch }); }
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
