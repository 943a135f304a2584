// Blocks, and the declarations in them.
module selfhost.check.statements.blocks

use selfhost.check.statements.patterns.Binder;
use selfhost.check.statements.put_back;
use selfhost.check.vocabulary.*;
use selfhost.syntax.tree as syntax;
use selfhost.syntax.tree.StatementId;
use selfhost.syntax.tree.StatementKind;
use xiom.mem;

/// `is_lenient` accepts a last statement `value;` as the block's value, where one is required.
pub fn Checker.check_block(
  &mut self,
  written: Run[StatementId],
  tail: Option[SyntaxId],
  wanted: Wanted,
  is_lenient: Bool,
  span: Span,
) -> ExprId {
  let mark = self.scope.len();
  let statements = self.tree.statement_lists.slice(written);
  var nodes = Vec[ExprId].with_capacity(statements.len() + 1);
  let first_node = self.frame.body.exprs.len();
  let subject = mem.replace(&mut self.frame.matched, NOTHING);
  var last = tail;
  var diverges = false;
  for position in 0..statements.len() {
    let statement = self.tree.statements[statements[position]];
    let may_be_value =
      is_lenient && !diverges && tail.is_none() && position == statements.len() - 1;
    if may_be_value && self.wants_value(wanted) && statement.kind is StatementKind.Expr(value) {
      last = Some(value);
      break;
    }
    if self.early_exit(statement) is Some(exit) {
      let otherwise = self.check_for_effect(exit.body);
      let condition = self.check_negation(exit.condition);
      let rest = self.check_block(written.skip(position + 1), tail, wanted, is_lenient, span);
      self.close_scope(mark);
      return self.block(&nodes, self.choice(condition, rest, otherwise), span);
    }
    let node = self.check_statement(statement, &mut nodes);
    self.attempt.mismatch = None;
    diverges = diverges || self.diverges(node);
    if node == NOTHING { continue; }
    nodes.push(node);
    if self.origin() == Origin.User { self.spare_copy(&mut nodes, first_node, subject); }
  }
  var value = NOTHING;
  if last is Some(result) {
    let node = self.check(result, wanted);
    if wanted == Wanted.Nothing || ((diverges || tail.is_none()) && self.type_of(node) == UNIT) {
      diverges = diverges || self.diverges(node);
      nodes.push(node);
    } else {
      value = if wanted is Wanted.Exactly(target) { self.coerce(node, target) } else { node };
    }
  }
  self.close_scope(mark);
  if value == NOTHING
    && !diverges
    && wanted is Wanted.Exactly(target)
    && !self.unify(target, UNIT)
  {
    let end = Span{ start: span.end.back(1), end: span.end };
    if self.is_damaged(target) { return self.damaged(end); }
    self.attempt.mismatch = Some((self.attempt.diagnostics.len(), target));
    let message = "this block must end in a value of type " + self.quote_type(target);
    return self.fail_with(
      Diagnostic.error(Code.T001, end, message).label(end, "it can get here with none"),
    );
  }
  let type_id = if value == NOTHING && diverges { NEVER } else { self.type_of(value) };
  self.node(ExprKind.Block(self.list(&nodes), value), type_id, span)
}

/// A borrow or a slice is only hinted at, since it is made outside the block.
fn Checker.wants_value(&self, wanted: Wanted) -> Bool {
  match wanted {
    Wanted.Exactly(_) => true,
    Wanted.Hint(type_id) => self.shallow(type_id) != UNIT && !self.is_unknown(type_id),
    _ => false,
  }
}

/// An error might have hidden that a statement does not return, so it is given the benefit.
fn Checker.diverges(&self, statement: ExprId) -> Bool {
  match self.kind_of(statement) {
    ExprKind.Let(_, value) | ExprKind.Assign(_, value) => self.type_of(value) == NEVER,
    _ => self.type_of(statement) == NEVER || self.type_of(statement) == ERROR,
  }
}

/// A statement that takes several nodes adds all but the last to `nodes`.
fn Checker.check_statement(
  &mut self,
  statement: syntax.Statement,
  nodes: &mut Vec[ExprId],
) -> ExprId {
  match statement.kind {
    StatementKind.Expr(value) => self.check(value, Wanted.Nothing),
    StatementKind.Let(pattern, annotation, value, is_mutable) => {
      let kind = if is_mutable { LocalKind.Var } else { LocalKind.Let };
      self.check_let(pattern, annotation, value, kind, nodes, statement.span)
    }
    StatementKind.Defer(body) => {
      let loops = mem.replace(&mut self.frame.loops, Vec[LoopScope].new());
      let was_in_defer = mem.replace(&mut self.frame.in_defer, true);
      let action = self.check_for_effect(body);
      self.frame.in_defer = was_in_defer;
      self.frame.loops = loops;
      self.node(ExprKind.Defer(action), UNIT, statement.span)
    }
    StatementKind.Item(item) => self.check_local_item(item),
  }
}

fn Checker.check_let(
  &mut self,
  pattern: syntax.PatternId,
  annotation: Option[TypeExprId],
  written: Option[SyntaxId],
  kind: LocalKind,
  nodes: &mut Vec[ExprId],
  span: Span,
) -> ExprId {
  var declared: Option[TypeId] = None;
  if annotation is Some(present) { declared = Some(self.resolve_value_type(present)); }
  var seed: Option[TypeId] = None;
  let position = self.tree.patterns[pattern].span.start.offset;
  if !self.attempt.seeds.is_empty() && self.attempt.seeds.get(&position) is Some(earlier) {
    seed = Some(self.reopen(earlier));
  }
  var value = NOTHING;
  let type_id = match (written, declared) {
    (Some(initial), Some(target)) => {
      value = self.check_as(initial, target);
      self.explain_expectation(
        target,
        self.tree.types[annotation.unwrap()].span,
        "expected because of this",
      );
      target
    }
    (Some(initial), None) => {
      value =
        self.check(initial, if seed is Some(hint) { Wanted.Hint(hint) } else { Wanted.Anything });
      let is_copy = seed is Some(meant)
        && self.attempt.reconsidered.contains(&position)
        && self.referent(meant) == self.shallow(meant);
      if is_copy && self.is_place(value) { value = self.peel(value); }
      self.variable_type(value)
    }
    (None, _) => declared.unwrap_or(self.fresh()),
  };
  if seed is Some(earlier) { self.unify(type_id, earlier); }
  if seed.is_some() || self.types.is_open(type_id) {
    self.attempt.declared.push((position, type_id));
  }
  if written.is_none() { return self.declare_unassigned(pattern, type_id, kind, nodes, span); }
  if declared.is_none() { value = self.coerce(value, type_id); }
  // A closure's `|(a, b)|` is a `let` of its parameter.
  let keeps_borrows = self.tree.exprs[written.unwrap()].kind is Syntax.Unary(_, _)
    || self.written_span(written.unwrap()) == self.tree.patterns[pattern].span;
  let bound =
    self.check_irrefutable(pattern, type_id, &mut Binder{ keeps_borrows, ..Binder.new(kind) });
  if declared.is_none()
    && self.tree.exprs[written.unwrap()].kind is Syntax.Array(_) | Syntax.Repeat(_, _)
    && self.frame.body.patterns[bound].kind is PatternKind.Bind(local)
  {
    self.frame.literals.insert(local);
  }
  self.node(ExprKind.Let(bound, value), UNIT, span)
}

/// In `let a = [1, 2]; f(a)`, the parameter may decide that the literal is an array, or that it
/// holds bytes. True if `node` is such a variable, and then the next attempt knows.
pub fn Checker.defer_to_use(&mut self, node: ExprId, expected: TypeId) -> Bool {
  let place = if self.kind_of(node) is ExprKind.Borrow(borrowed, _) { borrowed } else { node };
  self.kind_of(place) is ExprKind.Local(local)
    && self.type_meant(local, self.referent(expected)) is Some(meant)
    && self.reconsider(local, meant)
}

/// Asks for another attempt, in which the variable is a `meant`. False if it has had its chance.
pub fn Checker.reconsider(&mut self, local: LocalId, meant: TypeId) -> Bool {
  let position = self.frame.body.locals[local].span.start.offset;
  if !self.attempt.reconsidered.insert(position) { return false; }
  self.attempt.declared.push((position, meant));
  self.attempt.stalls += 1;
  true
}

fn Checker.type_meant(&mut self, id: LocalId, expected: TypeId) -> Option[TypeId] {
  let local = self.frame.body.locals[id];
  if !(local.kind is LocalKind.Let | LocalKind.Var) || self.shallow(local.type_id).is_primitive() {
    return None;
  }
  if self.frame.literals.contains(&id) && self.form(expected) is Type.Array(_, _) {
    return Some(expected);
  }
  var meant = expected;
  if self.argument_of(expected, self.known.slice) is Some(element) {
    meant = self.types.instance(self.known.vector, [element]);
  }
  if self.differs_in_numbers(local.type_id, meant) { Some(meant) } else { None }
}

/// Whether the types are alike, but where a literal may have put `Int` or `Float64` in the first.
fn Checker.differs_in_numbers(&mut self, first: TypeId, second: TypeId) -> Bool {
  let (found, wanted) = (self.shallow(first), self.shallow(second));
  if (found == INT && wanted.is_number()) || (found == FLOAT64 && wanted.is_float()) {
    return true;
  }
  if self.could_unify(found, wanted) { return true; }
  let (ours, theirs) = (self.types.parts(self.form(found)), self.types.parts(self.form(wanted)));
  if ours.is_empty() || ours.len() != theirs.len() || self.head_of(found) != self.head_of(wanted) {
    return false;
  }
  for position in 0..ours.len() {
    if !self.differs_in_numbers(ours[position], theirs[position]) { return false; }
  }
  true
}

/// The type of a variable that starts as `value`.
fn Checker.variable_type(&mut self, value: ExprId) -> TypeId {
  let type_id = self.type_of(value);
  if self.types.kind(type_id) is Type.Dyn(_, _) {
    self.complain(self.span_of(value), "a `dyn` has no size, so a variable can only borrow it");
    return ERROR;
  }
  if type_id == NEVER { self.fresh() } else { type_id }
}

/// A `var` starts as zero where its type has one. Anything else must be assigned before it is read.
fn Checker.declare_unassigned(
  &mut self,
  written: syntax.PatternId,
  type_id: TypeId,
  kind: LocalKind,
  nodes: &mut Vec[ExprId],
  span: Span,
) -> ExprId {
  var binder = Binder.new(kind);
  let pattern = self.check_irrefutable(written, type_id, &mut binder);
  if kind == LocalKind.Var && self.zero(self.require_whole(type_id), false, span) is Some(zero) {
    return self.node(ExprKind.Let(pattern, zero), UNIT, span);
  }
  if binder.bound.is_empty() { return self.fail_on(type_id, span, "a pattern needs a value"); }
  for (_, local) in binder.bound {
    self.frame.unassigned.insert(local);
    nodes.push(self.node(ExprKind.Declare(local), UNIT, span));
  }
  nodes.pop().unwrap()
}

fn Checker.check_local_item(&mut self, id: ItemId) -> ExprId {
  let item = &self.tree.items[id];
  match item.kind {
    ItemKind.Constant(annotation, value) =>
      return self.check_local_constant(item.name, annotation, value),
    ItemKind.Function(_) => {
      let site = Site{ home: self.context.home, item: id };
      let key = (site.home.unit, id);
      if !self.local_items.contains_key(&key) {
        let outer = self.enter(Context.at(site.home));
        let function = self.declare_function(site, Owner.Free);
        self.local_items.insert(key, Item.Function(function));
        if !self.functions[function].is_imported { self.request_root(function); }
        self.enter(outer);
      }
      self.bind(item.name.name, Meaning.Item(self.local_items.get_or(&key, Item.Damaged)));
    }
    ItemKind.Error => self.bind(item.name.name, Meaning.Item(Item.Damaged)),
    _ => self.complain(item.span, "this cannot be declared inside a function"),
  }
  NOTHING
}
