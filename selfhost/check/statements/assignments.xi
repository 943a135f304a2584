// `place = value` and `place op= value`.
module selfhost.check.statements.assignments

use selfhost.check.expressions.mutation.Change;
use selfhost.check.expressions.operators.operator_for;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;

pub fn Checker.check_assignment(
  &mut self,
  target: SyntaxId,
  written: SyntaxId,
  span: Span,
) -> ExprId {
  if self.tree.exprs[target].kind is Syntax.Name(name) && self.names.text(name) == "_" {
    return self.check_for_effect(written);
  }
  if self.tree.exprs[target].kind is Syntax.Tuple(targets) && targets.len() > 1 {
    return self.assign_each(targets, written, span);
  }
  let place = self.check(target, Wanted.Anything);
  if self.type_of(place) == self.known.text {
    self.frame.assigned_text = self.files.text_of(self.span_of(place));
  }
  self.assign(place, self.check_for(written, self.type_of(place)), span)
}

/// `(a, b) = (b, a)` evaluates the whole value first.
fn Checker.assign_each(&mut self, targets: Run[SyntaxId], written: SyntaxId, span: Span) -> ExprId {
  var places = Vec[ExprId].new();
  var types = Vec[TypeId].new();
  for target in self.tree.expr_lists.slice(targets) {
    places.push(self.check(target, Wanted.Anything));
    types.push(self.type_of(places[types.len()]));
  }
  var statements = Vec[ExprId].new();
  let whole = self.temporary(self.check_as(written, self.types.tuple(&types)), &mut statements);
  for position in 0..places.len() {
    let part =
      self.node(ExprKind.Field(self.local(whole, span), position as Int32), types[position], span);
    statements.push(self.assign(places[position], part, span));
  }
  self.block(&statements, NOTHING, span)
}

/// `map[key] = value` adds the key if it is new, and so is `map.insert(key, value)`.
fn Checker.store_in_map(&mut self, place: ExprId, value: ExprId, span: Span) -> Option[ExprId] {
  if self.kind_of(place) is ExprKind.Deref(lookup)
    && self.kind_of(lookup) is ExprKind.MethodCall(_, arguments)
    && self.is_library_call(lookup, "index")
    && self.kind_of(self.frame.body.lists.at(arguments, 0)) is ExprKind.Borrow(map, _)
    && self.types.data_of(self.type_of(map)) is Some(data)
    && self.names.text(self.types.data[data].name) is "Map" | "BTreeMap"
  {
    let (owner, key) = (self.type_of(map), self.frame.body.lists.at(arguments, 1));
    let insert = self.library_method(owner, self.names.intern("insert"));
    let (method, result) = self.method_instance(insert, owner, span);
    let converted = self.coerce(value, self.type_of(place));
    self.rewrite(lookup, ExprKind.Unit, UNIT);
    self.change(map, Change.Assignment);
    let given = [self.borrow(map, true), key, converted];
    let call = self.node(ExprKind.MethodCall(method, self.list(&given)), result, span);
    return Some(if result == UNIT { call } else { self.block(&[call], NOTHING, span) });
  }
  None
}

fn Checker.assign(&mut self, place: ExprId, value: ExprId, span: Span) -> ExprId {
  if self.store_in_map(place, value, span) is Some(store) { return store; }
  // Assigning a borrow to a borrow rebinds it; anything else is accepted as a write through it.
  let is_borrow = self.form(self.type_of(value)) is Type.Borrow(_, is_mutable)
    && (is_mutable || !(self.form(self.type_of(place)) is Type.Borrow(_, true)));
  let rebinds = is_borrow || self.advances_cursor(place, value);
  if self.type_of(value) == ERROR && self.form(self.type_of(place)) is Type.Borrow(_, _) {
    return value;
  }
  if !rebinds && self.is_meant_as_copy(place) { return self.damaged(span); }
  if !rebinds { place = self.peel(place); }
  let converted = self.coerce(value, self.type_of(place));
  self.change(place, Change.Assignment);
  self.guard_assignment(place, self.node(ExprKind.Assign(place, converted), UNIT, span))
}

/// A binding borrows its payload. So in `match node.next { Some(next) => node = next }`, a variable
/// that is a borrow moves on to a part of what it referred to.
fn Checker.advances_cursor(&self, place: ExprId, value: ExprId) -> Bool {
  if self.frame.body.exprs[place].type_id.is_primitive() { return false; }
  self.kind_of(place) is ExprKind.Local(cursor)
    && self.form(self.type_of(place)) is Type.Borrow(_, is_mutable)
    && (
      !is_mutable
        || (
          self.frame.body.locals[cursor].kind == LocalKind.Var
            && self.kind_of(value) is ExprKind.Local(_)
        )
    )
    && self.is_place(value)
    && self.is_reached_from(value, cursor)
}

pub fn Checker.is_reached_from(&self, place: ExprId, root: LocalId) -> Bool {
  match self.kind_of(place) {
    ExprKind.Local(local) => local == root
      || (self.frame.sources.get(&local) is Some(source) && self.is_reached_from(source, root)),
    ExprKind.Field(base, _) | ExprKind.Element(base, _) | ExprKind.Unbox(base)
    | ExprKind.Unwrap(base, _, _) | ExprKind.Deref(base) | ExprKind.Borrow(base, _) =>
      self.is_reached_from(base, root),
    ExprKind.MethodCall(_, arguments) =>
      self.is_reached_from(self.frame.body.lists.at(arguments, 0), root),
    _ => false,
  }
}

/// In `var best = limit; best += 1;` with `limit: &Int`, `best` can only be meant as a copy. True
/// if `place` is such a variable, and then the next attempt knows.
#[inline]
pub fn Checker.is_meant_as_copy(&mut self, place: ExprId) -> Bool {
  if self.frame.body.exprs[place].type_id.is_primitive() { return false; }
  self.kind_of(place) is ExprKind.Local(local)
    && self.form(self.type_of(place)) is Type.Borrow(target, false)
    && self.frame.body.locals[local].kind == LocalKind.Var
    && self.initial_value(local) is Some(value)
    && self.is_place(value)
    && self.reconsider(local, target)
}

pub fn Checker.check_update(
  &mut self,
  written: syntax.BinaryOperator,
  target: SyntaxId,
  operand: SyntaxId,
  span: Span,
) -> ExprId {
  let operator = operator_for(written);
  let named = self.check(target, Wanted.Anything);
  if self.is_meant_as_copy(named) { return self.damaged(span); }
  let place = self.peel(named);
  let is_shift = operator == BinaryOperator.ShiftLeft || operator == BinaryOperator.ShiftRight;
  let value = self.peel(self.check(
    operand,
    if is_shift { Wanted.Anything } else { Wanted.Hint(self.type_of(place)) },
  ));
  if self.is_unknown(self.type_of(place)) && !is_shift {
    self.unify(self.type_of(place), self.type_of(value));
  }
  let type_id = self.known_type_of(place);
  if type_id == ERROR { return self.damaged(span); }
  self.change(place, Change.Assignment);
  let update = if type_id == self.known.text && operator == BinaryOperator.Add {
    self.append_text(place, value, span)
  } else {
    self.update(operator, place, value, span)
  };
  self.guard_assignment(place, update)
}

fn Checker.update(
  &mut self,
  operator: BinaryOperator,
  place: ExprId,
  value: ExprId,
  span: Span,
) -> ExprId {
  let type_id = self.type_of(place);
  let result = self.combine(operator, place, value, Wanted.Anything, span);
  if self.type_of(result) == ERROR { return result; }
  if self.kind_of(result) is ExprKind.Binary(_, left, right) && left == place {
    return self.rewrite(result, ExprKind.Update(operator, place, right), UNIT);
  }
  // The operation is in another type, or is a method: the place is then named once, by a borrow.
  var statements = Vec[ExprId].new();
  let operand = self.temporary(self.take(value), &mut statements);
  let borrow = self.temporary(self.borrow(place, true), &mut statements);
  let current = self.dereference(self.local(borrow, self.span_of(place)));
  let combined = self.combine(
    operator,
    current,
    self.local(operand, self.span_of(value)),
    Wanted.Anything,
    span,
  );
  let target = self.dereference(self.local(borrow, self.span_of(place)));
  statements.push(self.assignment(target, self.coerce(combined, type_id)));
  self.block(&statements, NOTHING, span)
}

/// Follows an assignment to a field with the test of each invariant around it, except that of a
/// `&mut` parameter, which is tested when the function returns.
fn Checker.guard_assignment(&mut self, place: ExprId, assignment: ExprId) -> ExprId {
  var owners = Vec[ExprId].new();
  var part = place;
  while self.kind_of(part) is ExprKind.Field(base, _) {
    if self.has_invariant(self.type_of(base)) && !self.is_guarded(base) { owners.push(base); }
    part = base;
  }
  if owners.is_empty() || !self.keeps_contracts() { return assignment; }
  let span = self.span_of(assignment);
  var statements = Vec[ExprId].new();
  if !(self.kind_of(part) is ExprKind.Local(_) || self.kind_of(part) is ExprKind.Global(_)) {
    self.name_once(part, assignment, &mut statements);
  }
  statements.push(assignment);
  for owner in owners { statements.push(self.test_invariant(owner)); }
  self.block(&statements, NOTHING, span)
}

fn Checker.is_guarded(&self, place: ExprId) -> Bool {
  self.kind_of(place) is ExprKind.Deref(pointer)
    && self.kind_of(pointer) is ExprKind.Local(local)
    && self.frame.guarded.contains(&local)
}

/// Evaluates the assignment's value and then `root` beforehand, so that naming `root` again is
/// free.
fn Checker.name_once(&mut self, root: ExprId, assignment: ExprId, statements: &mut Vec[ExprId]) {
  let value = match self.kind_of(assignment) {
    ExprKind.Assign(_, value) | ExprKind.Update(_, _, value) => Some(value),
    ExprKind.MethodCall(_, arguments) => Some(self.frame.body.lists.at(arguments, 1)),
    _ => None,
  };
  if value is Some(node) {
    let kept = self.temporary(self.duplicate(node), statements);
    self.rewrite(node, ExprKind.Local(kept), self.type_of(node));
  }
  let borrow = self.temporary(self.borrow(self.duplicate(root), true), statements);
  self.rewrite(root, ExprKind.Deref(self.local(borrow, self.span_of(root))), self.type_of(root));
}
