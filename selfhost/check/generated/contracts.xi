// Turns `requires`, `ensures` and invariants into ordinary tests. A function with an `ensures` is
//
//   { test each requires; copy each e@pre; let result = label: { body }; test each ensures; result }
//
// where every `return` in the body breaks to the label.
module selfhost.check.generated.contracts

use selfhost.check.generated.promises;
use selfhost.check.options.Contracts;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.syntax.tree.Clause;
use selfhost.syntax.tree.ClauseKind;
use selfhost.types.shape.Ownership;
use xiom.mem;

fn ClauseKind.keyword(&self) -> Str {
  match *self {
    ClauseKind.Requires => "requires",
    ClauseKind.Ensures => "ensures",
    ClauseKind.Invariant => "invariant",
  }
}

pub fn Checker.keeps_contracts(&self) -> Bool {
  self.options.contracts == Contracts.All
    && !self.attempt.within_clause
    && self.attempt.clause.is_none()
}

pub fn Checker.check_with_contracts(
  &mut self,
  function: FunctionId,
  written: syntax.Function,
) -> ExprId {
  let block = written.body.unwrap();
  let span = self.tree.exprs[block].span;
  self.reserve_nodes(block);
  self.check_whole_body_rule(function, written);
  let invariants = self.guard_parameters(span);
  let promises = self.promises_of(function);
  if written.clauses.is_empty() && invariants.is_empty() && promises.is_empty() {
    return self.check_function_block(block);
  }

  var before = self.test_clauses(written.clauses, ClauseKind.Requires);
  let result = self.new_local(self.words.result, self.frame.body.result, LocalKind.Temporary, span);
  var snapshots = Vec[ExprId].new();
  var after = Vec[ExprId].new();
  if self.origin() != Origin.Library || self.options.doubts_library {
    after = self.test_ensures(written.clauses, result, &mut snapshots);
  }
  if self.origin() == Origin.Library && !after.is_empty() {
    var doubts = snapshots.clone();
    doubts.extend(&after);
    self.frame.body.doubts = self.frame.body.lists.add(&doubts);
  }
  for required in promises {
    let mark = self.scope.len();
    let outer = self.enter_promise(required);
    let clauses = self.written_function(self.site_of(required)).clauses;
    before.extend(&self.test_clauses(clauses, ClauseKind.Requires));
    after.extend(&self.test_ensures(clauses, result, &mut snapshots));
    self.enter(outer);
    self.close_scope(mark);
  }
  after.extend(&invariants);
  let checks_exit = self.opens_exit(&after, span);
  let body = if checks_exit && self.functions[function].traits.disposes {
    self.check_block_that_owns_arguments(block, span)
  } else {
    self.check_function_block(block)
  };

  let is_boundary = self.frame.calls_c || self.frame.body.regions.len() > 0;
  let keeps_entry = self.options.contracts == Contracts.Boundary && is_boundary;
  if self.attempt.within_clause || !(self.keeps_contracts() || keeps_entry) { before.clear(); }
  if !checks_exit { return self.block(&before, body, span); }
  before.extend(&snapshots);
  before.push(self.close_exit(body, result));
  before.extend(&after);
  self.block(&before, self.local(result, span), span)
}

/// Arguments last until after the `ensures`, unless they move into the block and so end with it.
fn Checker.check_block_that_owns_arguments(&mut self, block: SyntaxId, span: Span) -> ExprId {
  var moves = Vec[ExprId].new();
  for position in 0..self.frame.body.parameter_count {
    let argument = LocalId{ index: position as Int32 };
    let parameter = self.frame.body.locals[argument];
    let owner = self.new_local(parameter.name, parameter.type_id, LocalKind.Var, parameter.span);
    moves.push(self.initialise(owner, self.local(argument, span)));
    self.bind(parameter.name, Meaning.Local(owner));
  }
  self.block(&moves, self.check_function_block(block), span)
}

/// A closure has no clauses, but answers for the invariants of its parameters as a function does.
pub fn Checker.check_closure_with_invariants(&mut self, written: SyntaxId) -> ExprId {
  let span = self.written_span(written);
  var statements = self.guard_parameters(span);
  if !self.opens_exit(&statements, span) { return self.check_closure_body(written); }
  let body = self.check_closure_body(written);
  let result = self.new_local(self.words.blank, self.frame.body.result, LocalKind.Temporary, span);
  statements.insert(0, self.close_exit(body, result));
  self.block(&statements, self.local(result, span), span)
}

/// If any of `tests` is to run, makes each `return` from here on lead to them.
fn Checker.opens_exit(&mut self, tests: Slice[ExprId], span: Span) -> Bool {
  if self.keeps_contracts() && !tests.is_empty() { self.frame.exit = Some(self.damaged(span)); }
  self.frame.exit.is_some()
}

/// `let result = label: { body };`
fn Checker.close_exit(&mut self, body: ExprId, result: LocalId) -> ExprId {
  let labelled =
    self.rewrite(self.frame.exit.unwrap(), ExprKind.Labelled(body), self.frame.body.result);
  self.initialise(result, labelled)
}

/// A function's or closure's own block, as a value of its result type.
pub fn Checker.check_function_block(&mut self, block: SyntaxId) -> ExprId {
  let body = self.check_result(block);
  self.check_returned(body);
  self.explain_result();
  body
}

pub fn Checker.test_clauses(&mut self, clauses: Run[Clause], kind: ClauseKind) -> Vec[ExprId] {
  let outer = mem.replace(
    &mut self.attempt.clause,
    Some(ClauseScope{ snapshots: None, result: None, payload: None, is_on_entry: false }),
  );
  var tests = Vec[ExprId].new();
  for clause in self.tree.clauses.slice(clauses) {
    if clause.kind == kind { tests.push(self.test_clause(clause)); }
  }
  self.attempt.clause = outer;
  tests
}

fn Checker.test_ensures(
  &mut self,
  clauses: Run[Clause],
  result: LocalId,
  snapshots: &mut Vec[ExprId],
) -> Vec[ExprId] {
  let mark = self.scope.len();
  let first_node = self.frame.body.exprs.len();
  // A function that returns nothing in any instance may have a parameter called `result`.
  if self.frame.body.result != UNIT
    || self.attempt.function is Some(function) && self.signature(function).result != UNIT
  {
    self.bind(self.words.result, Meaning.Local(result));
  }
  self.attempt.clause = Some(ClauseScope{
    snapshots: Some(Vec.new()),
    result: Some(result),
    payload: None,
    is_on_entry: false,
  });
  var tests = Vec[ExprId].new();
  for clause in self.tree.clauses.slice(clauses) {
    if clause.kind == ClauseKind.Ensures { tests.push(self.test_clause(clause)); }
  }
  snapshots.extend(&self.attempt.clause.take().unwrap().snapshots.unwrap());
  self.close_scope(mark);
  for position in first_node..self.frame.body.exprs.len() {
    if self.kind_of(ExprId{ index: position as Int32 }) is ExprKind.Local(local) {
      self.frame.body.locals[local].copies_silently = true;
    }
  }
  tests
}

fn Checker.test_clause(&mut self, clause: Clause) -> ExprId {
  let span = clause.span;
  let condition = self.check_as(clause.condition, BOOL);
  if self.kind_of(condition) is ExprKind.Integer(1) { return NOTHING; }
  let text = self.files.text_of(span);
  let violation = match self.violation_type() {
    Some(error) if !self.frame.in_defer =>
      self.return_violation(self.construct(error, 0, [self.text(text, span)], span), span),
    _ => {
      let place = " at " + self.files.describe(span.start) + " in " + self.contract_owner();
      let message = self.text(clause.kind.keyword() + " " + text + place, span);
      let names_caller =
        self.boolean(clause.kind == ClauseKind.Requires || self.is_in_supplied(), span);
      self.call_hook("panic_contract", [message, names_caller], span)
    }
  };
  self.choice(self.negation(condition), violation, NOTHING)
}

pub fn Checker.is_in_supplied(&self) -> Bool {
  self.attempt.function is Some(function) && self.functions[function].source is Source.Supplied(_)
}

fn Checker.contract_owner(&self) -> Str {
  if !self.is_in_supplied() { return self.instances[self.attempt.instance].short_name; }
  self.types.describe(self.context.self_type.unwrap_or(ERROR), self.names)
}

/// The error type of the result, if that is the library's type called `name`.
pub fn Checker.result_error_named(&self, name: Str) -> Option[TypeId] {
  if self.form(self.frame.body.result) is Type.Data(data, arguments) && data == self.known.outcome {
    let error = self.shallow(self.types.lists.at(arguments, 1));
    let declared = self.types.data[self.types.data_of(error)?];
    if declared.in_library && self.names.text(declared.name) == name { return Some(error); }
  }
  None
}

fn Checker.violation_type(&self) -> Option[TypeId] { self.result_error_named("ContractViolation") }

/// Whether it is a field or the length of an `e@pre`, which then is all that needs to be copied.
/// The payload of an `Option` or a `Result` may not be there on entry.
#[inline]
pub fn Checker.is_part_of_previous(&self, written: SyntaxId) -> Bool {
  self.attempt.clause is Some(clause)
    && clause.snapshots.is_some()
    && !clause.is_on_entry
    && self.leads_to_previous(written)
}

fn Checker.leads_to_previous(&self, written: SyntaxId) -> Bool {
  match self.tree.exprs[written].kind {
    Syntax.Previous(_) => true,
    Syntax.Field(object, name) =>
      !(self.names.text(name.name) is "value" | "error") && self.leads_to_previous(object),
    Syntax.Call(callee, arguments) => arguments.is_empty()
      && self.tree.exprs[callee].kind is Syntax.Field(object, name)
      && self.names.text(name.name) is "len" | "is_empty"
      && self.leads_to_previous(object),
    _ => false,
  }
}

/// Gives what it was before.
fn Checker.read_on_entry(&mut self, is_on_entry: Bool) -> Bool {
  if self.attempt.clause is Some(clause) {
    mem.replace(&mut clause.is_on_entry, is_on_entry)
  } else {
    false
  }
}

/// `value@pre`: a copy made on entry.
pub fn Checker.check_previous(&mut self, value: SyntaxId, span: Span) -> ExprId {
  if !(self.attempt.clause is Some(clause) && clause.snapshots.is_some()) {
    return self.fail(span, "`@pre` can only be used in an `ensures` clause");
  }
  if self.read_on_entry(true) { return self.check(value, Wanted.Anything); }
  // Inside a closure of the clause, the copy is made by the function and then captured.
  var closures = Vec[Frame].new();
  while self.frame.is_closure {
    let function = self.outer.pop().unwrap();
    closures.push(mem.replace(&mut self.frame, function));
  }
  let current = self.peel(self.check(value, Wanted.Anything));
  self.read_on_entry(false);
  let copy = if self.is_place(current) { self.snapshot_of(current) } else { current };
  var statements = Vec[ExprId].new();
  let snapshot = self.temporary(copy, &mut statements);
  if self.attempt.clause is Some(clause) && clause.snapshots is Some(snapshots) {
    snapshots.extend(&statements);
  }
  let binding = Binding{
    name: self.words.blank,
    meaning: Meaning.Local(snapshot),
    depth: self.outer.len() as Int32,
    hidden: -1,
  };
  while closures.pop() is Some(closure) { self.outer.push(mem.replace(&mut self.frame, closure)); }
  self.value_bound(binding, span)
}

/// An implicit copy where that is the same as a clone, since it is made only if the value changes.
fn Checker.snapshot_of(&mut self, place: ExprId) -> ExprId {
  let type_id = self.type_of(place);
  let is_implicit = self.is_known_as(type_id, Ownership.Owning)
    && self.is_mere_data(type_id, &mut Set[TypeId].new())
    && !self.runs_own_clone(type_id, &mut Set[TypeId].new());
  if is_implicit { self.take(place) } else { self.clone_of(place) }
}

/// The variant that `result is Some`, `Ok` or `Err` has established, right of an implication.
pub fn Checker.established_variant(&self, premise: ExprId) -> Option[Int32] {
  match self.kind_of(premise) {
    ExprKind.And(left, right) => if self.established_variant(right) is Some(variant) {
      Some(variant)
    } else {
      self.established_variant(left)
    },
    ExprKind.Is(subject, pattern) if self.is_contract_result(subject) => {
      let matched = self.frame.body.patterns[pattern].kind;
      let is_wrapped = self.is_option_or_result(self.type_of(subject));
      if is_wrapped && matched is PatternKind.Fields(variant, fields) && fields.len() == 1 {
        Some(variant)
      } else {
        None
      }
    }
    _ => None,
  }
}

fn Checker.is_contract_result(&self, node: ExprId) -> Bool {
  let result = match self.attempt.clause {
    Some(clause) if clause.result is Some(local) => local,
    _ => return false,
  };
  match self.kind_of(node) {
    ExprKind.Local(local) => !self.frame.is_closure && local == result,
    ExprKind.Field(base, position) if self.form(self.type_of(base)) is Type.Closure(_) => {
      let binding = self.frame.captures[position].binding;
      binding.meaning == Meaning.Local(result) && binding.name == self.words.result
    }
    _ => false,
  }
}

/// What a pattern is matched against: `result`'s payload, unless the pattern is for `result`.
pub fn Checker.subject_for(&mut self, subject: ExprId, pattern: syntax.PatternId) -> ExprId {
  if !self.is_contract_result(subject) { return subject; }
  let name = match self.tree.patterns[pattern].kind {
    syntax.PatternKind.Name(name) => name,
    syntax.PatternKind.Path(path) | syntax.PatternKind.Constructor(path, _, _) =>
      self.tree.identifiers.at(path, path.len() - 1).name,
    _ => self.words.blank,
  };
  let is_own = self.types.data_of(self.type_of(subject)) is Some(data)
    && self.variant_named(data, name).is_some();
  if is_own { subject } else { self.result_payload(subject).unwrap_or(subject) }
}

/// Accepts `result` for its own payload, where a clause has established that there is one.
pub fn Checker.result_payload(&mut self, node: ExprId) -> Option[ExprId] {
  if !self.is_contract_result(node) { return None; }
  let variant = if self.attempt.clause is Some(clause) { clause.payload? } else { return None; };
  Some(self.unwrap_variant(node, variant, self.span_of(node)))
}

pub fn Checker.has_invariant(&self, id: TypeId) -> Bool {
  self.form(id) is Type.Data(data, _) && self.types.data[data].has_invariant
}

/// Notes the `&mut` parameters that have invariants, and gives their tests for the end of `body`.
fn Checker.guard_parameters(&mut self, body: Span) -> Vec[ExprId] {
  var tests = Vec[ExprId].new();
  for local in self.frame.body.locals.ids() {
    let parameter = self.frame.body.locals[local];
    if parameter.kind == LocalKind.Parameter
      && self.form(parameter.type_id) is Type.Borrow(target, true)
      && self.has_invariant(target)
    {
      self.frame.guarded.push(local);
      let borrow = self.local(local, Span{ start: body.end, end: body.end });
      tests.push(self.test_invariant(self.dereference(borrow)));
    }
  }
  tests
}

pub fn Checker.test_invariant(&mut self, place: ExprId) -> ExprId {
  let span = self.span_of(place);
  let outcome = match self.violation_type() {
    Some(error) if !self.frame.in_defer => self.types.instance(self.known.outcome, [UNIT, error]),
    _ => UNIT,
  };
  let test =
    self.call_on(self.supplied(Supplied.Invariant(outcome)), place, Slice[ExprId].empty(), span);
  if outcome == UNIT { return test; }
  let (broken, errors) = self.bind_variant(outcome, ERR, span);
  self.choice(
    self.node(ExprKind.Is(test, broken), BOOL, span),
    self.return_violation(errors[0], span),
    NOTHING,
  )
}

fn Checker.return_violation(&mut self, violation: ExprId, span: Span) -> ExprId {
  let failure = self.construct(self.frame.body.result, ERR, [violation], span);
  self.node(ExprKind.Return(failure), NEVER, span)
}

/// A struct literal, followed by the test of its invariant.
pub fn Checker.with_invariant(&mut self, literal: ExprId) -> ExprId {
  if !self.has_invariant(self.type_of(literal)) || !self.keeps_contracts() { return literal; }
  let span = self.span_of(literal);
  var statements = Vec[ExprId].new();
  let value = self.temporary(literal, &mut statements);
  statements.push(self.test_invariant(self.local(value, span)));
  self.block(&statements, self.local(value, span), span)
}

/// The body of the supplied method that tests a type's invariants, which see its fields bare.
pub fn Checker.supply_invariant(&mut self, data: DataId) -> ExprId {
  let site = self.declarations[data].site;
  self.context.generics = self.declarations[data].generics;
  self.context.arguments = self.types.arguments(self.context.self_type.unwrap());
  self.bind(self.words.self_value, Meaning.Local(LocalId{ index: 0 }));
  let item = &self.tree.items[site.item];
  if item.kind is ItemKind.Struct(record) {
    let tests = self.test_clauses(record.invariants, ClauseKind.Invariant);
    let result = self.frame.body.result;
    let kept = if result == UNIT {
      NOTHING
    } else {
      self.construct(result, OK, [NOTHING], item.span)
    };
    return self.block(&tests, kept, item.span);
  }
  NOTHING
}
