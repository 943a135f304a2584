// `if`, `match`, `is`, `return` and `?`.
module selfhost.check.statements.control

use selfhost.check.expressions.coercion.widens;
use selfhost.check.expressions.literals.constant_fits;
use selfhost.check.statements.patterns.Binder;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

/// The branches of an `if` or `match`, while their common type is being found.
type Branches = { wanted: Wanted; bodies: Vec[ExprId]; }

fn Checker.add_branch(&mut self, branches: &mut Branches, written: SyntaxId) {
  let body = match branches.wanted {
    Wanted.Nothing => self.check_for_effect(written),
    Wanted.Exactly(target) => self.check_as(written, target),
    _ => self.check(written, branches.wanted),
  };
  if branches.wanted == Wanted.Anything && self.has_say(body) {
    branches.wanted = Wanted.Hint(self.type_of(body));
  }
  branches.bodies.push(body);
}

/// False for a branch that never ends, and for a literal, which takes the others' type.
fn Checker.has_say(&self, body: ExprId) -> Bool {
  let value = self.kind_of(self.innermost_value(body));
  let is_literal = (value is ExprKind.Integer(_) && self.type_of(body) == INT)
    || (value is ExprKind.Float(_) && self.type_of(body) == FLOAT64);
  self.type_of(body) != NEVER && self.type_of(body) != ERROR && !is_literal
}

fn Checker.innermost_value(&self, node: ExprId) -> ExprId {
  if self.kind_of(node) is ExprKind.Block(_, value) && value != NOTHING {
    self.innermost_value(value)
  } else {
    node
  }
}

/// Converts the branches to one type, and gives that.
pub fn Checker.join(&mut self, branches: &mut Branches) -> TypeId {
  var common = NEVER;
  var is_firm = false;
  var decisive = NOTHING;
  for body in branches.bodies {
    let type_id = self.type_of(body);
    if type_id == ERROR { return ERROR; }
    let has_say = self.has_say(body);
    let is_wider = (common.is_integer() && type_id.is_integer() && widens(common, type_id))
      || (common.is_number() && type_id == FLOAT64);
    let is_value = self.form(common) is Type.Borrow(_, _)
      && !(self.form(type_id) is Type.Borrow(_, true))
      && type_id != NEVER;
    if common == NEVER || (has_say && !is_firm) || (has_say == is_firm && is_wider) || is_value {
      common = type_id;
      decisive = body;
    }
    is_firm = is_firm || has_say;
  }
  if common == NEVER { return common; }
  if branches.wanted is Wanted.Exactly(target) { return target; }
  for position in 0..branches.bodies.len() {
    let body = branches.bodies[position];
    if self.type_of(body) != common && !self.has_say(body) { self.retype_literal(body, common); }
    branches.bodies[position] = self.coerce(body, common);
    self.explain_expectation(
      common,
      self.span_of(self.innermost_value(decisive)),
      "this branch has that type",
    );
  }
  common
}

fn Checker.retype_literal(&mut self, node: ExprId, type_id: TypeId) -> Bool {
  let span = self.span_of(node);
  let retyped = match self.kind_of(node) {
    ExprKind.Block(_, value) if value != NOTHING && self.retype_literal(value, type_id) => node,
    ExprKind.Integer(value) if type_id.is_float() => self.float(value as Float64, type_id, span),
    ExprKind.Integer(value) if type_id.is_integer() && constant_fits(value, INT, type_id) =>
      self.integer(value, type_id, span),
    ExprKind.Float(value) if type_id.is_float() => self.float(value, type_id, span),
    _ => return false,
  };
  self.rewrite(node, self.kind_of(retyped), type_id);
  true
}

pub fn Checker.check_if(
  &mut self,
  written: Run[syntax.Branch],
  otherwise: Option[SyntaxId],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  var branches = Branches{
    wanted: if otherwise.is_some() { wanted } else { Wanted.Nothing },
    bodies: Vec.new(),
  };
  if written.len() == 1
    && otherwise is Some(last)
    && self.binds_when_false(self.tree.branches.at(written, 0).condition)
  {
    let mark = self.scope.len();
    let condition = self.check_negation(self.tree.branches.at(written, 0).condition);
    self.add_branch(&mut branches, last);
    self.close_scope(mark);
    self.add_branch(&mut branches, self.tree.branches.at(written, 0).body);
    return self.chain([condition], &mut branches, span);
  }
  var conditions = Vec[ExprId].new();
  for branch in self.tree.branches.slice(written) {
    if otherwise is Some(last)
      && written.len() == 1
      && self.compile_time_truth(branch.condition) is Some(truth)
    {
      return self.check(if truth { branch.body } else { last }, wanted);
    }
    if self.compile_time_truth(branch.condition) == Some(false) { continue; }
    let mark = self.scope.len();
    let condition = self.check_condition(branch.condition);
    conditions.push(condition);
    self.note_tested(condition, true, branch.body);
    self.add_branch(&mut branches, branch.body);
    self.close_scope(mark);
    if self.compile_time_truth(branch.condition) == Some(true) {
      conditions.pop();
      return self.chain(&conditions, &mut branches, span);
    }
  }
  match otherwise {
    Some(last) => {
      if conditions.len() == 1 { self.note_tested(conditions[0], false, last); }
      self.add_branch(&mut branches, last);
    }
    None => branches.bodies.push(NOTHING),
  }
  if otherwise.is_none()
    && wanted is Wanted.Exactly(target)
    && !self.is_damaged(target)
    && !self.unify(target, UNIT)
  {
    let message = "this `if` needs an `else`, since a value of type " + self.quote_type(target)
      + " is expected";
    return self.fail(Span{ start: span.start, end: span.start.forward(2) }, message);
  }
  self.chain(&conditions, &mut branches, span)
}

/// There is one more branch than there are conditions.
fn Checker.chain(
  &mut self,
  conditions: Slice[ExprId],
  branches: &mut Branches,
  span: Span,
) -> ExprId {
  let type_id = self.join(branches);
  var rest = branches.bodies[conditions.len()];
  for back in 1..=conditions.len() {
    let position = conditions.len() - back;
    rest =
      self.node(ExprKind.If(conditions[position], branches.bodies[position], rest), type_id, span);
  }
  rest
}

pub fn Checker.check_match(
  &mut self,
  scrutinee: SyntaxId,
  written: Run[syntax.Arm],
  wanted: Wanted,
  span: Span,
) -> ExprId {
  var subject = self.reach_subject(self.check(scrutinee, Wanted.Anything));
  if !written.is_empty() {
    subject = self.subject_for(subject, self.tree.arms.at(written, 0).pattern);
  }
  var branches = Branches{ wanted, bodies: Vec.new() };
  var arms = Vec[Arm].with_capacity(written.len());
  var is_sound = true;
  for arm in self.tree.arms.slice(written) {
    let mark = self.scope.len();
    var binder = Binder.new(LocalKind.Binding);
    let pattern = self.check_pattern(arm.pattern, self.type_of(subject), subject, &mut binder);
    is_sound = is_sound && !binder.has_failed;
    let guard = if arm.guard is Some(condition) {
      self.check_condition(condition)
    } else {
      NOTHING
    };
    if guard == NOTHING
      && arms.all(|earlier| self.frame.body.patterns[earlier.pattern].kind is PatternKind.Fields(
        NONE,
        _,
      ))
    {
      self.note_matched(subject, pattern, arm.body);
    }
    self.add_branch(&mut branches, arm.body);
    self.close_scope(mark);
    arms.push(Arm{ pattern, guard, body: NOTHING });
  }
  let type_id = self.join(&mut branches);
  for position in 0..arms.len() { arms[position].body = branches.bodies[position]; }
  if is_sound { self.check_exhaustive(subject, &arms); }
  self.node(ExprKind.Match(subject, self.frame.body.arms.add(&arms)), type_id, span)
}

/// Leaves the pattern's bindings in scope.
pub fn Checker.check_is(&mut self, value: SyntaxId, written: syntax.PatternId) -> ExprKind {
  let subject = self.subject_for(self.reach_subject(self.check(value, Wanted.Anything)), written);
  let pattern =
    self.check_pattern(written, self.type_of(subject), subject, &mut Binder.new(LocalKind.Binding));
  ExprKind.Is(subject, pattern)
}

/// A `match` that the checker makes, from pairs of a pattern and a body.
pub fn Checker.select(
  &mut self,
  subject: ExprId,
  cases: Slice[(PatternId, ExprId)],
  type_id: TypeId,
) -> ExprId {
  var arms = Vec[Arm].new();
  for (pattern, body) in cases { arms.push(Arm{ pattern, guard: NOTHING, body }); }
  self.node(
    ExprKind.Match(subject, self.frame.body.arms.add(&arms)),
    type_id,
    self.span_of(subject),
  )
}

pub fn Checker.check_return(&mut self, written: Option[SyntaxId], span: Span) -> ExprId {
  let result = self.frame.body.result;
  var value = NOTHING;
  match written {
    Some(given) if self.shallow(result) == UNIT => value = self.dropped_result(given),
    Some(given) => value = self.check_result(given),
    None if !self.unify(result, UNIT) => {
      self.fail_on(result, span, "this `return` needs a value of type " + self.quote_type(result));
    }
    None => {}
  }
  self.check_returned(value);
  self.explain_result();
  self.leave(value, span)
}

/// The value of a `return` in a function with no result. Only a call has reason to be there.
fn Checker.dropped_result(&mut self, written: SyntaxId) -> ExprId {
  let value = self.check(written, Wanted.Anything);
  let type_id = self.type_of(value);
  if type_id == NEVER || self.unify(type_id, UNIT) { return value; }
  if !(self.tree.exprs[written].kind is Syntax.Call(_, _)) {
    let help = "to return it, add `-> " + self.describe(type_id) + "` to the function";
    let message = "this value is dropped, since the function returns nothing";
    self.warn(Code.DroppedResult, self.span_of(value), message, help);
  }
  self.block([value], NOTHING, self.span_of(value))
}

/// Returns `value`, by way of the function's `ensures`.
fn Checker.leave(&mut self, value: ExprId, span: Span) -> ExprId {
  if self.frame.in_defer || (self.attempt.clause.is_some() && !self.frame.is_closure) {
    self.complain(
      span,
      "cannot return from here: a `defer`, a constant and a contract must run to their end",
    );
  }
  let kind = if self.frame.exit is Some(label) {
    ExprKind.Break(label, value)
  } else {
    ExprKind.Return(value)
  };
  self.node(kind, NEVER, span)
}

/// `value?` is `match value { Ok(payload) => payload, Err(error) => return Err(error) }`.
pub fn Checker.check_try(&mut self, written: SyntaxId, span: Span) -> ExprId {
  let subject = self.take(self.peel(self.check(written, Wanted.Anything)));
  let type_id = self.known_type_of(subject);
  if !self.is_option_or_result(type_id) {
    return self.fail_on(
      type_id,
      span,
      "`?` needs an `Option` or a `Result`, not " + self.quote_type(type_id),
    );
  }
  let data = self.types.data_of(type_id).unwrap();
  let success = if data == self.known.option { SOME } else { OK };
  let (kept, payloads) = self.bind_variant(type_id, success, span);
  let result = self.frame.body.result;
  if self.shallow(result) == ERROR || !self.unify(result, self.fresh_instance(data)) {
    let kind = self.quote(self.types.data[data].name);
    let message = "`?` on " + kind + " needs the function to return " + kind + ", but it returns "
      + self.quote_type(result);
    let advice = if data == self.known.option
      && self.types.data_of(self.shallow(result)) == Some(self.known.outcome)
    {
      "say which error a `None` is, with `.ok_or(error)?`"
    } else {
      "change the function's result, or use `match` or `.unwrap()`"
    };
    if !self.is_damaged(result) {
      self.report(Diagnostic.error(Code.T001, span, message).help(advice));
    }
    return payloads[0];
  }
  let (lost, errors) = self.bind_variant(type_id, 1 - success, span);
  var converted = Vec[ExprId].new();
  for error in errors {
    converted.push(self.convert_error(error, self.field_of(self.shallow(result), ERR, 0).type_id));
  }
  let failure = self.leave(self.construct(result, 1 - success, &converted, span), span);
  let outcome =
    self.select(subject, [(kept, payloads[0]), (lost, failure)], self.type_of(payloads[0]));
  self.frame.body.exprs[outcome].span = span;
  outcome
}

fn Checker.convert_error(&mut self, error: ExprId, target: TypeId) -> ExprId {
  let source = self.type_of(error);
  let span = self.span_of(error);
  if self.unify(source, target) { return error; }
  let wanted = self.shallow(target);
  let name = self.names.intern("from");
  let given = [Argument.Typed(error)];
  var conversion: Option[FunctionId] = None;
  if self.head_of(wanted) is Some(head) {
    conversion = self.best_conversion(self.methods.get(&(head, name)), &given);
  }
  if conversion.is_none()
    && self.declared_method(wanted, name) is Some(inherited)
    && self.functions[inherited].owner is Owner.Interface(_)
    && self.fit(inherited, &given) > 0
  {
    conversion = Some(inherited);
  }
  if conversion is Some(from) {
    return self.coerce(
      self.call(Callee.on(from, wanted), None, &given, Wanted.Anything, span),
      wanted,
    );
  }
  if wanted == self.known.text { return self.text_of(error); }
  if source.is_integer() && wanted.is_integer() { return self.coerce(error, wanted); }
  if self.is_damaged(source) || self.is_damaged(wanted) { return self.damaged(span); }
  let message =
    "`?` cannot convert the error " + self.quote_type(source) + " to " + self.quote_type(wanted);
  let help =
    "use `map_err`, or give " + self.quote_type(wanted) + " a function `from` that takes it";
  self.fail_with(Diagnostic.error(Code.T001, span, message).help(help))
}
