// The dispatch over expressions. Types flow both ways: down as what is `Wanted`, up as a node's
// type.
module selfhost.check.expressions.dispatch

use selfhost.check.expressions.paths.Usage;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

pub fn Checker.written_span(&self, written: SyntaxId) -> Span { self.tree.exprs[written].span }

/// Most nodes are variables, literals and operators, which go by a function with a small frame.
pub fn Checker.check(&mut self, written: SyntaxId, wanted: Wanted) -> ExprId {
  let expr = &self.tree.exprs[written];
  match expr.kind {
    Syntax.Name(name) if self.own_local(name) is Some(local) => self.local(local, expr.span),
    Syntax.Integer(literal) =>
      self.check_integer(self.tree.integers[literal], false, wanted, expr.span),
    Syntax.Binary(operator, left, right) if operator < syntax.BinaryOperator.And => {
      self.check_binary(operator, left, right, wanted, expr.span)
    }
    _ => self.check_other(written, wanted),
  }
}

fn Checker.check_other(&mut self, written: SyntaxId, wanted: Wanted) -> ExprId {
  let span = self.tree.exprs[written].span;
  match self.tree.exprs[written].kind {
    Syntax.Error => self.damaged(span),
    Syntax.Integer(_) => unreachable(),
    Syntax.Float(text, suffix) => self.check_float(text, suffix, wanted, span),
    Syntax.String(text) => self.node(ExprKind.Text(text), self.known.text, span),
    Syntax.Character(value) => self.integer(value as Int, CHAR, span),
    Syntax.Boolean(value) => self.boolean(value, span),
    Syntax.SelfValue => self.self_value(span),
    Syntax.Name(_) | Syntax.Field(_, _) | Syntax.Bracket(_, _) => {
      self.value_of(self.denote(written, wanted, Usage.Value), wanted, span)
    }
    Syntax.Call(_, _) if self.is_part_of_previous(written) => self.check_previous(written, span),
    Syntax.Call(callee, arguments) => self.check_call(callee, arguments, wanted, span),
    Syntax.Labelled(label, _) => self.fail(label.span, "only a variant's payloads can be named"),
    Syntax.OpenBound =>
      self.fail(span, "only a range that slices text, an array or a `Vec` can leave an end out"),
    Syntax.Type(_) => self.fail(span, "expected a value, found a type"),
    Syntax.Intrinsic(name, arguments) => self.check_intrinsic(name, arguments, wanted, span),
    Syntax.Macro(which, arguments) => self.check_macro(which, arguments, wanted, span),
    Syntax.Try(value) => self.check_try(value, span),
    Syntax.Previous(value) => self.check_previous(value, span),
    Syntax.Unary(operator, operand) => self.check_unary(operator, operand, wanted, span),
    Syntax.Binary(_, _, _) | Syntax.Is(_, _) => {
      let mark = self.scope.len();
      let condition = self.check_condition(written);
      self.close_scope(mark);
      condition
    }
    Syntax.Range(start, end, is_inclusive) => self.check_range(start, end, is_inclusive, span),
    Syntax.Cast(value, target) => self.check_cast(value, target, span),
    Syntax.Tuple(elements) => self.check_tuple(elements, wanted, span),
    Syntax.Array(elements) => self.check_array(elements, wanted, false, span),
    Syntax.Repeat(element, count) => self.check_repeat(element, count, wanted, span),
    Syntax.Struct(literal) => self.check_struct(self.tree.struct_literals[literal], wanted, span),
    Syntax.Closure(_) =>
      self.as_function_value(self.check_closure(written, wanted.hint(), Destination.Value)),
    Syntax.Await(value) => self.check(value, wanted),
    Syntax.Comptime(value) => self.check_comptime(value, wanted, span),
    Syntax.Block(statements, value) => self.check_block(statements, value, wanted, true, span),
    Syntax.Confined(keyword, reason, body) =>
      self.check_region(keyword, reason, body, wanted, span),
    Syntax.If(branches, otherwise) => self.check_if(branches, otherwise, wanted, span),
    Syntax.Match(subject, arms) => self.check_match(subject, arms, wanted, span),
    Syntax.Loop(repetition) => self.check_loop(self.tree.loops[repetition], span),
    Syntax.Assign(place, value) => self.check_assignment(place, value, span),
    Syntax.CompoundAssign(operator, place, value) =>
      self.check_update(operator, place, value, span),
    Syntax.Return(value) => self.check_return(value, span),
    Syntax.Break(label) => self.check_jump(label, true, span),
    Syntax.Continue(label) => self.check_jump(label, false, span),
    Syntax.Spawn(body) => self.check_spawn(body, span),
    Syntax.Assembly(assembly) => self.check_assembly(self.tree.assemblies[assembly], span),
  }
}

/// Checks an expression and converts it to `target`.
pub fn Checker.check_as(&mut self, written: SyntaxId, target: TypeId) -> ExprId {
  self.coerce(self.check_for(written, target), target)
}

/// Checks an expression that will be converted to `target`.
pub fn Checker.check_for(&mut self, written: SyntaxId, target: TypeId) -> ExprId {
  let expected = self.shallow(target);
  if expected.is_number() { return self.check(written, Wanted.Exactly(expected)); }
  let referent = self.referent(expected);
  let is_slice = self.argument_of(referent, self.known.slice).is_some();
  if is_slice && self.tree.exprs[written].kind is Syntax.Array(elements) {
    return self.check_array(elements, Wanted.Hint(referent), true, self.written_span(written));
  }
  if self.form(expected) is Type.Borrow(_, true) && self.has_branches(written) {
    return self.check(written, Wanted.Exactly(expected));
  }
  // A branch cannot be borrowed from inside, where its temporaries end.
  let wanted = if self.is_unknown(referent) {
    Wanted.Anything
  } elif is_slice || referent != expected {
    Wanted.Hint(referent)
  } elif expected == UNIT {
    Wanted.Nothing
  } else {
    Wanted.Exactly(expected)
  };
  self.check(written, wanted)
}

/// Checks what a function returns. A borrow is then made inside each branch, as a `&mut` always is.
pub fn Checker.check_result(&mut self, written: SyntaxId) -> ExprId {
  let result = self.shallow(self.frame.body.result);
  let is_view =
    self.form(result) is Type.Borrow(_, _) || self.argument_of(result, self.known.slice).is_some();
  let value = if is_view && self.has_branches(written) {
    self.check(written, Wanted.Exactly(result))
  } else {
    self.check_for(written, result)
  };
  let node = self.coerce(value, result);
  if !result.is_primitive() && self.origin() == Origin.User { self.promote_constants(node); }
  node
}

fn Checker.has_branches(&self, written: SyntaxId) -> Bool {
  self.tree.exprs[written].kind is Syntax.Block(_, _) | Syntax.If(_, _) | Syntax.Match(_, _)
}

pub fn Checker.check_argument(&mut self, argument: Argument, target: TypeId) -> ExprId {
  match argument {
    Argument.Written(written) => self.check_for(written, target),
    Argument.Typed(node) => node,
  }
}

/// Checks an expression whose value, if it has one, is dropped.
pub fn Checker.check_for_effect(&mut self, written: SyntaxId) -> ExprId {
  let node = self.check(written, Wanted.Nothing);
  let type_id = self.type_of(node);
  if type_id == UNIT || type_id == NEVER {
    node
  } else {
    self.block([node], NOTHING, self.span_of(node))
  }
}

/// Checks arguments for their own errors, when the call has failed already.
pub fn Checker.abandon(&mut self, arguments: Slice[Argument], span: Span) -> ExprId {
  for argument in arguments { self.check_argument(argument, ERROR); }
  self.damaged(span)
}

/// Leaves the bindings of each `is` in scope, for the code that runs when the condition holds.
pub fn Checker.check_condition(&mut self, written: SyntaxId) -> ExprId {
  let span = self.written_span(written);
  let kind = match self.tree.exprs[written].kind {
    Syntax.Is(value, pattern) => self.check_is(value, pattern),
    Syntax.Binary(syntax.BinaryOperator.And, left, right) => {
      ExprKind.And(self.check_condition(left), self.check_condition(right))
    }
    Syntax.Binary(syntax.BinaryOperator.Or, left, right) if self.binds_when_false(left) =>
      self.check_implication(left, true, right),
    Syntax.Binary(syntax.BinaryOperator.Or, left, right) => {
      ExprKind.Or(self.check_as(left, BOOL), self.check_as(right, BOOL))
    }
    Syntax.Binary(syntax.BinaryOperator.Implies, left, _)
      if self.compile_time_truth(left) == Some(false) => return self.boolean(true, span),
    Syntax.Binary(syntax.BinaryOperator.Implies, left, right) =>
      self.check_implication(left, false, right),
    _ => return self.check_as(written, BOOL),
  };
  self.node(kind, BOOL, span)
}

fn Checker.check_implication(
  &mut self,
  left: SyntaxId,
  is_negated: Bool,
  right: SyntaxId,
) -> ExprKind {
  let mark = self.scope.len();
  let premise = if is_negated { self.check_negation(left) } else { self.check_condition(left) };
  let established = self.established_variant(premise);
  var outer: Option[Int32] = None;
  if self.attempt.clause is Some(clause) {
    outer = clause.payload;
    if established.is_some() { clause.payload = established; }
  }
  let conclusion = self.check_as(right, BOOL);
  if self.attempt.clause is Some(clause) { clause.payload = outer; }
  self.close_scope(mark);
  ExprKind.If(premise, conclusion, self.boolean(true, self.span_of(premise)))
}
